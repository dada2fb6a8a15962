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


def _text(name: str, metavar: str, help: str) -> Parameter:
    return shared_option(name, text_option(metavar, help))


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
    _text("rules", "TEXT", 'Shorthand, as in "6D H17 DAS LS"; the flags below override it. Default: 6D S17 DAS 3:2.'),
    _text("decks", "N", "Decks in the shoe, 1 to 8. Default: 6."),
    _switch("h17", "--h17/--s17", "The dealer hits, or stands on, soft 17. Default: stands."),
    _switch("das", "--das/--no-das", "Double after a split. Default: allowed."),
    _text("double", "HANDS", "What may be doubled: any (default), 9-11, 10-11 or none."),
    _text("split_hands", "N", "The most hands from splits, 1 (no splitting) to 4. Default: 4."),
    _switch("resplit_aces", "--resplit-aces/--no-resplit-aces", "Split aces again. Default: no."),
    _switch("hit_split_aces", "--hit-split-aces/--no-hit-split-aces", "Draw to split aces. Default: one card each."),
    _text("surrender", "KIND", "none (default), late, early, or early10 (not against an ace)."),
    _switch("peek", "--peek/--no-peek", "The dealer checks for blackjack first. Default: yes."),
    _text("blackjack_pays", "ODDS", "As in 6:5. Default: 3:2."),
)
_EXACT = (*RULES, *WORKERS)
_COUNT = _text(
    "count",
    "SYSTEM",
    'hi-lo, ko, red-7, hi-opt-i, hi-opt-ii, omega-ii, zen, wong-halves, uston-apc, or tags: "2-6:+1,T:-1,A:-1".',
)
_ROUNDING = _text("rounding", "WAY", "Of the true count: floor (default), truncate or nearest.")
_PENETRATION = _text("penetration", "SHARE", "Where the cut card sits; 0 shuffles every round. Default: 0.75.")
_RAMP = _text("ramp", "STEPS", 'Bets as count:units, as in "1:1,2:4,3:8"; 1 unit below the first step.')
_TOP = _text("top", "N", "Only the N most valuable index plays.")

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
    cards: Annotated[list[str], typer.Argument(metavar="CARDS...", help="Your cards, as in T,6 or A,2,4.")],
    dealer: Annotated[str, text_option("CARD", "The dealer's upcard.")],
    removed: Removed = None,
    **options: Any,
) -> Result:
    """What each action is worth with these very cards."""
    return _ask(blackjack.hand, " ".join(cards), dealer=dealer, removed=removed, **options)


@command(app, examples=["blackjack dealer --h17"], shared=_EXACT, plot=True)
def dealer(removed: Removed = None, **options: Any) -> Result:
    """The chance of each final total, for each dealer's upcard."""
    return _ask(blackjack.dealer, removed=removed, **options)


@command(
    app,
    examples=["blackjack chart --s17 --output mine.csv", "blackjack grade mine.csv --h17"],
    shared=_EXACT,
    plot=True,
)
def grade(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Your chart: CSV, text, or as `chart` saves it.")],
    **options: Any,
) -> Result:
    """The exact value of your own chart, and the cost of each wrong cell."""
    return _ask(blackjack.grade, file, **options)


@command(app, examples=["blackjack removal --count zen --decks 1"], shared=(_COUNT, *_EXACT), plot=True)
def removal(**options: Any) -> Result:
    """What removing each card is worth, and how well a count follows that."""
    return _ask(blackjack.removal, **options)


@command(
    app,
    examples=['blackjack indices --top 18 --ramp "2:4,3:8,4:12"'],
    shared=(_COUNT, _ROUNDING, _PENETRATION, _RAMP, _TOP, *_EXACT),
    plot=True,
)
def indices(**options: Any) -> Result:
    """The count at which each play changes, ranked by gain."""
    return _ask(blackjack.indices, **options)


_SIMULATION = (
    _text("rounds", "N", "Rounds to deal, as in 1e9. Default: 100M, divided by the seats."),
    _PENETRATION,
    _text("seats", "N", "Players at the table, 1 to 7; you are the last. Default: 1."),
    _text("burn", "N", "Cards burnt unseen after a shuffle. Default: 1."),
    _text("strategy", "FILE", "Play your own chart. Default: the best one."),
    _text("insurance", "WHEN", "never (default), always, or the count from which to take it."),
    _COUNT,
    _ROUNDING,
    _RAMP,
    _text("spread", "N", "Find the best ramp from 1 to N units."),
    _text("sit_out_below", "COUNT", "Watch without betting below this count."),
    shared_option("deviations", typer.Option("--deviations", help="Make the plays that `indices` finds."), bool, False),
    _TOP,
    _text("bankroll", "MONEY", "What you can lose; gives the risk of ruin."),
    _text("unit", "MONEY", "The size of one betting unit. Default: 1."),
    _text("risk", "CHANCE", "Give the bankroll for this risk of ruin. Default: 5%."),
    _text("session", "ROUNDS", "Show how a sitting of this many rounds can end."),
)


@command(
    app,
    examples=[
        "blackjack simulate --rounds 5M --session 200 --bankroll 300 --unit 10",
        'blackjack simulate --rounds 10M --count hi-lo --ramp "2:4,3:8,4:12"',
    ],
    shared=(*_SIMULATION, *RULES, *SAMPLING),
    plot=True,
)
def simulate(**options: Any) -> Result:
    """Deal real shoes: win rate, card counting, risk of ruin and sessions.

    Any option that needs a count means Hi-Lo, unless --count names another.
    """
    return _ask(blackjack.simulate, **options)
