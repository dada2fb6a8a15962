"""`oddslab blackjack`."""

from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

import typer

from oddslab import blackjack
from oddslab.cli.command import command, new_group
from oddslab.cli.options import SAMPLING, WORKERS, shared_option, text_option
from oddslab.results import Result

app = new_group("Blackjack: strategy charts, the house edge, card counting and simulation.")


def _switch(name: str, flags: str, help: str) -> Parameter:
    """A rule that is on, off or left alone. Every use is collected, so that on and off together can be refused."""

    def agreeing(sides: list[bool] | None) -> list[bool] | None:
        if len(set(sides or ())) > 1:
            raise typer.BadParameter(f"{flags.replace('/', ' and ')} contradict each other. Keep one.")
        return sides

    return shared_option(name, typer.Option(flags, help=help, show_default=False, callback=agreeing), list[bool] | None)


def _ask(verb: Callable[..., Result], *arguments: str, **options: Any) -> Result:
    return verb(*arguments, **{name: value[0] if isinstance(value, list) else value for name, value in options.items()})


RULES = (
    shared_option(
        "rules",
        text_option("TEXT", 'Shorthand, as in "6D H17 DAS LS"; the flags below override it. Default: 6D S17 DAS 3:2.'),
    ),
    shared_option("decks", text_option("N", "Decks in the shoe, 1 to 8. Default: 6.")),
    _switch("h17", "--h17/--s17", "The dealer hits, or stands on, soft 17. Default: stands."),
    _switch("das", "--das/--no-das", "Double after a split. Default: allowed."),
    shared_option("double", text_option("HANDS", "What may be doubled: any (default), 9-11, 10-11 or none.")),
    shared_option("split_hands", text_option("N", "The most hands from splits, 1 (no splitting) to 4. Default: 4.")),
    _switch("resplit_aces", "--resplit-aces/--no-resplit-aces", "Split aces again. Default: no."),
    _switch("hit_split_aces", "--hit-split-aces/--no-hit-split-aces", "Draw to split aces. Default: one card each."),
    shared_option("surrender", text_option("KIND", "none (default), late, early, or early10 (not against an ace).")),
    _switch("peek", "--peek/--no-peek", "The dealer checks for blackjack first. Default: yes."),
    shared_option("blackjack_pays", text_option("ODDS", "As in 6:5. Default: 3:2.")),
)
_EXACT = (*RULES, *WORKERS)

Removed = Annotated[str | None, text_option("CARDS", "Cards that have left the shoe, as in 5,5,T.")]


@command(
    app,
    examples=['blackjack chart --rules "6D H17 DAS LS"', "blackjack chart --decks 2 --plot chart.pdf"],
    shared=_EXACT,
    plot=True,
)
def chart(
    margins: Annotated[bool, typer.Option("--margins", help="Show how close each decision is.")] = False,
    exceptions: Annotated[
        bool, typer.Option("--exceptions", help="List the hands whose very cards call for another play.")
    ] = False,
    **options: Any,
) -> Result:
    """The basic strategy chart for a table, and its exact value."""
    return _ask(blackjack.chart, margins=margins, exceptions=exceptions, **options)


@command(app, examples=['blackjack edge --rules "2D H17 6:5"'], shared=_EXACT, plot=True)
def edge(removed: Removed = None, **options: Any) -> Result:
    """The exact house edge, and what changing each rule would be worth."""
    return _ask(blackjack.edge, removed=removed, **options)


@command(
    app,
    examples=["blackjack hand T,6 --dealer T", "blackjack hand 8,8 --dealer 6 --decks 1 --removed 5,5,5,5"],
    shared=_EXACT,
    plot=True,
)
def hand(
    cards: Annotated[str, typer.Argument(metavar="CARDS", help="Your cards, as in T,6 or A,2,4.")],
    dealer: Annotated[str, text_option("CARD", "The dealer's upcard.")],
    removed: Removed = None,
    **options: Any,
) -> Result:
    """What each action is worth with these very cards."""
    return _ask(blackjack.hand, cards, dealer=dealer, removed=removed, **options)


@command(app, examples=["blackjack dealer --h17"], shared=_EXACT, plot=True)
def dealer(removed: Removed = None, **options: Any) -> Result:
    """The chance of each final total, for each dealer's upcard."""
    return _ask(blackjack.dealer, removed=removed, **options)
