"""The top of the command tree."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from oddslab.cli.command import APP_SETTINGS, examples_text
from oddslab.version import __version__

GROUPS = ("poker", "blackjack", "solitaire", "odds", "casino", "cribbage", "piquet")


class _LazyGroups(TyperGroup):
    """Builds only the group that is asked for, from the module of its name."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(GROUPS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # An unknown name loads every group, so that the nearest can be suggested.
        for name in [cmd_name] if cmd_name in GROUPS else GROUPS:
            if name not in self.commands:
                self.add_command(typer.main.get_command(import_module(f"oddslab.cli.{name}").app), name)
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_LazyGroups,
    epilog=examples_text(
        [
            "poker equity AhKh QsQc",
            'blackjack chart --rules "6D H17 DAS LS"',
            "solitaire winrate klondike",
        ]
    ),
    **APP_SETTINGS,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"oddslab {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Odds and strategy for card games: exact where that is cheap, else sampled with a 95% interval."""
