"""oddslab solitaire"""

from typing import Annotated, Any

import typer

import oddslab
from oddslab.cli.command import command, new_group
from oddslab.cli.options import SAMPLING, WORKERS, shared_option, text_option
from oddslab.results import Result

app = new_group("Solitaire: how often a game can be won, how often a player wins it, and how to win a deal.")

_GAME_HELP = "A built-in game (see `oddslab solitaire games`) or a TOML rules file."
_Game = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP, show_default=False)]

_VARIATIONS = (
    shared_option("draw", text_option("N", "Cards turned from the stock at a time.")),
    shared_option("passes", text_option("N", "Times through the stock, or 'unlimited'.")),
    shared_option("cells", text_option("N", "Free cells.")),
    shared_option("build", text_option("RULE", "Columns build down in: alternating, suit, colour or any.")),
    shared_option("moves", text_option("RULE", "What moves together: single, runs, whole or groups.")),
    shared_option("spaces", text_option("RULE", "What fills an empty column: any, kings, waste or none.")),
    shared_option(
        "take_back",
        typer.Option("--take-back/--no-take-back", help="Whether cards may leave the foundations.", show_default=False),
        bool | None,
    ),
    shared_option("cards", text_option("N", "Accordion: the cards dealt.")),
    shared_option("lookahead", text_option("N", "Accordion: the cards that a player sees ahead.")),
)
_SEARCH = (
    shared_option("max_nodes", text_option("N", "Positions that the solver may search before a deal is undecided.")),
    shared_option("memory", text_option("SIZE", "The most that each worker's search may hold. Default: 1GB.")),
)


@command(app, examples=["solitaire games", "solitaire games canfield"], shared=_VARIATIONS)
def games(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help=_GAME_HELP, show_default=False)] = None,
    **options: Any,
) -> Result:
    """List the games, or state one game's rules."""
    return oddslab.solitaire.games(game, **options)


@command(
    app,
    examples=[
        "solitaire winrate klondike --deals 50",
        "solitaire winrate las-vegas --player greedy --player random --deals 2000",
        "solitaire winrate freecell seahaven-towers --deals 100 --plot rates.png",
    ],
    shared=(*_SEARCH, *_VARIATIONS, *SAMPLING),
    plot=True,
)
def winrate(
    game: Annotated[list[str], typer.Argument(metavar="GAME...", help=_GAME_HELP, show_default=False)],
    player: Annotated[
        list[str] | None,
        text_option("NAME", "solver, expert, greedy or random; repeat for several. Default: solver and greedy."),
    ] = None,
    deals: Annotated[str | None, text_option("N", "Deals to play. Default: about ten seconds' worth.")] = None,
    effort: Annotated[str | None, text_option("N", "Positions that the expert may search for each choice.")] = None,
    histogram: Annotated[bool, typer.Option("--histogram", help="Give a row for each number of cards played.")] = False,
    verdicts: Annotated[str | None, text_option("FILE", "Save each deal's number and verdict (csv).")] = None,
    **options: Any,
) -> Result:
    """How often a game can be won, and how often players win it."""
    own = {"player": player, "deals": deals, "effort": effort, "histogram": histogram, "verdicts": verdicts}
    return oddslab.solitaire.winrate(game, **own, **options)  # type: ignore[arg-type]


@command(
    app,
    examples=["solitaire solve klondike --number 1", "solitaire solve freecell --microsoft 11980-11985"],
    shared=(*_SEARCH, *_VARIATIONS, *WORKERS),
)
def solve(
    game: _Game,
    deal: Annotated[str | None, text_option("FILE", "Deals in JSON, or an fc-solve or PySol board.")] = None,
    number: Annotated[str | None, text_option("N[-M]", "A numbered deal, or a range of them.")] = None,
    microsoft: Annotated[str | None, text_option("N[-M]", "A Microsoft FreeCell deal, or a range.")] = None,
    **options: Any,
) -> Result:
    """Whether a deal can be won, and the moves that win it."""
    return oddslab.solitaire.solve(game, deal=deal, number=number, microsoft=microsoft, **options)


@command(
    app,
    examples=["solitaire deal klondike --number 7 --output deal.json", "solitaire deal seahaven-towers --winnable"],
    shared=(*_SEARCH, *_VARIATIONS, *WORKERS),
    saves=("json", "jsonl", "txt"),
)
def deal(
    game: _Game,
    number: Annotated[str | None, text_option("N", "The deal's number. Default: a random one.")] = None,
    microsoft: Annotated[str | None, text_option("N", "A Microsoft FreeCell deal.")] = None,
    winnable: Annotated[bool, typer.Option("--winnable", help="Go on to the first deal that can be won.")] = False,
    **options: Any,
) -> Result:
    """Lay out a deal. --output saves a deal file: JSON, or a board as text."""
    return oddslab.solitaire.deal(game, number=number, microsoft=microsoft, winnable=winnable, **options)
