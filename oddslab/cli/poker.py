"""`oddslab poker`."""

from typing import Annotated, Any

import typer

from oddslab import poker
from oddslab.cli.command import command, new_group
from oddslab.cli.options import SAMPLING, WORKERS, shared_option, text_option
from oddslab.results import Result

app = new_group("Poker: equity, outs, pot odds, ranges, draws and video poker.")

_GAMES = (
    "holdem, shortdeck, omaha (plo), omaha5 (plo5), omaha-hilo (plo8), omaha5-hilo, stud, stud-hilo, five-stud, razz, "
    "draw, draw-hilo or deuce-seven."
)


def _flag(name: str, help: str) -> Any:
    return shared_option(name, typer.Option("--" + name.replace("_", "-"), help=help), bool, False)


_GAME = shared_option("game", text_option("NAME", f"{_GAMES} Default: holdem."), str, "holdem")
_BOARD = shared_option("board", text_option("CARDS", "The flop, and maybe the turn and river."))
_DEAD = shared_option("dead", text_option("CARDS", "Cards out of play: folded, discarded or exposed."))
_WILD = shared_option("wild", text_option("CARDS", "Wild ranks or cards, as in 2,Jh,Js."))
_WILDS = (
    shared_option("jokers", text_option("N", "Add up to 4 wild jokers to the deck.")),
    _flag("bug", "The joker is an ace, or completes a straight or flush."),
    _WILD,
)
_TRIPS = _flag("trips_beat_straight", "Short deck: three of a kind beats a straight.")
_VERDICT = (
    shared_option("pot", text_option("MONEY", "For a verdict: the pot, with the bet that you face.")),
    shared_option("call", text_option("MONEY", "For a verdict: what it costs to call.")),
)
_TRIALS = (shared_option("trials", text_option("N", "Sample this many deals, as in 10M.")), *SAMPLING)
_EFFORT = (_flag("exact", "Count every deal, even if it takes minutes."), *_TRIALS)

Text = str | None
Range = Annotated[str, typer.Argument(metavar="RANGE", help="A hand, a range, random or @file.")]


@command(
    app,
    examples=[
        "poker equity AhKh QsQc",
        'poker equity AhKh "QQ+,AKs" --board Qh7h2d --pot 100 --call 40',
        "poker equity AAxxds JdTd9c8c --game omaha --trials 100k",
    ],
    shared=(_GAME, _BOARD, _DEAD, *_VERDICT, *_WILDS, _TRIPS, *_EFFORT),
    plot=True,
)
def equity(
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help="A hand, a range, random or @file.")],
    opponents: Annotated[Text, text_option("N", "Seat this many more random players.")] = None,
    **options: Any,
) -> Result:
    """Each player's share of the pot. A lone player faces a random hand."""
    return poker.equity(players, opponents=opponents, **options)


@command(
    app,
    examples=[
        "poker outs AhKh --board Qh7h2d",
        "poker outs AhKh --board Qh7h2d --vs QsQc --pot 100 --call 30",
        'poker outs "Ah Kh 9h 4h" --game draw --dead 2c',
    ],
    shared=(_GAME, _BOARD, _DEAD, *_VERDICT, *_WILDS, _TRIPS, *_EFFORT),
    plot=True,
)
def outs(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your cards; in draw, those that you keep.")],
    vs: Annotated[Text, text_option("PLAYER", "An opponent's hand or range, to find the cards that win.")] = None,
    **options: Any,
) -> Result:
    """The cards that improve a hand, and the chance to hit one."""
    return poker.outs(hand, vs=vs, **options)


@command(app, examples=["poker pot-odds --pot 100 --call 5", "poker pot-odds --pot 22 --call 5 --outs 9 --unseen 47"])
def pot_odds(
    pot: Annotated[str, text_option("MONEY", "All the money in the middle, with the bet that you face.")],
    call: Annotated[str, text_option("MONEY", "What it costs to call.")],
    outs: Annotated[Text, text_option("N", "The cards that win for you.")] = None,
    unseen: Annotated[Text, text_option("N", "The cards not seen. Default: 46, or 47 with two to come.")] = None,
    to_come: Annotated[Text, text_option("N", "The cards that the call buys. Default: 1.")] = None,
    equity: Annotated[Text, text_option("CHANCE", "Your chance to win, in place of --outs.")] = None,
    implied: Annotated[Text, text_option("MONEY", "The extra money that you win on a hit.")] = None,
) -> Result:
    """The price of a call, and whether to pay it."""
    return poker.pot_odds(pot=pot, call=call, outs=outs, unseen=unseen, to_come=to_come, equity=equity, implied=implied)


@command(app, examples=["poker bet --pot 100 --bet 75", "poker bet --pot 100 --bet 300 --equity 35% --fold-chance 40%"])
def bet(
    pot: Annotated[str, text_option("MONEY", "The pot before your bet.")],
    bet: Annotated[str, text_option("MONEY", "Your bet or shove.")],
    equity: Annotated[Text, text_option("CHANCE", "Your equity when called. Default: 0.")] = None,
    fold_chance: Annotated[Text, text_option("CHANCE", "How often they fold.")] = None,
) -> Result:
    """Whether a bet or shove pays."""
    return poker.bet(pot=pot, bet=bet, equity=equity, fold_chance=fold_chance)


@command(
    app,
    examples=["poker rank AhKh QsQc --board Qh7h2d9h4c", "poker rank 5c6h7d9c4d2sTc --wild 2"],
    shared=(_GAME, _BOARD, *_WILDS, _TRIPS, *WORKERS),
)
def rank(
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help="Hole cards, or with no board 5 to 7 cards.")],
    **options: Any,
) -> Result:
    """What each hand is, and which wins."""
    return poker.rank(hands, **options)


@command(
    app,
    examples=["poker frequencies", "poker frequencies --wild 2", "poker frequencies --game shortdeck"],
    shared=(*_WILDS, _TRIPS, *_EFFORT),
    plot=True,
)
def frequencies(
    game: Annotated[Text, text_option("NAME", f"Count at this game's showdown: {_GAMES}")] = None,
    cards: Annotated[Text, text_option("N", "The cards seen, with the board. Default: 5, or the game's.")] = None,
    **options: Any,
) -> Result:
    """How often each kind of hand is dealt."""
    return poker.frequencies(game=game, cards=cards, **options)


@command(
    app,
    examples=['poker grid --vs "22+,A2s+,KQo" --board Ks9h4h'],
    shared=(_BOARD, _DEAD, _WILD, _TRIPS, *WORKERS),
    plot=True,
)
def grid(
    vs: Annotated[str, text_option("PLAYER", "The opponent's hand or range. Default: random.")] = "random",
    game: Annotated[str, text_option("NAME", "holdem (the default) or shortdeck.")] = "holdem",
    **options: Any,
) -> Result:
    """The equity of all 169 starting hands against a range."""
    return poker.grid(vs=vs, game=game, **options)


@command(
    app,
    examples=["poker hits 22+", "poker hits 15% --board Ks9h4h --opponents 2"],
    shared=(_GAME, _BOARD, _DEAD, *_WILDS, _TRIPS, *_EFFORT),
    plot=True,
)
def hits(
    range: Range,
    opponents: Annotated[Text, text_option("N", "Ask whether any of this many such players has it.")] = None,
    **options: Any,
) -> Result:
    """What a range makes on a board, or over all flops."""
    return poker.hits(range, opponents=opponents, **options)


@command(app, examples=["poker anyone AA --opponents 9 --dead KsKh"], shared=(_GAME, _DEAD, _WILDS[0], *_EFFORT))
def anyone(
    range: Range,
    opponents: Annotated[str, text_option("N", "The other players at the table. Default: 1.")] = "1",
    **options: Any,
) -> Result:
    """The chance that someone was dealt a hand in a range. Give yours as --dead."""
    return poker.anyone(range, opponents=opponents, **options)


_PAY_TABLES = "jacks-or-better, bonus, deuces-wild, joker-poker or a TOML file."


@command(
    app,
    examples=["poker draw AhKh9h4h4c --paytable jacks-or-better", "poker draw AhKh9h4h4c --opponents 3 --trials 100k"],
    shared=(_DEAD, *_WILDS, *_TRIALS),
    plot=True,
)
def draw(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your five cards.")],
    paytable: Annotated[Text, text_option("NAME|FILE", f"Rank by a pay table: {_PAY_TABLES}")] = None,
    opponents: Annotated[Text, text_option("N", "Rank by equity against 1 to 5 players. Default: 1.")] = None,
    **options: Any,
) -> Result:
    """Which of five cards to hold: all 32 ways, best first."""
    return poker.draw(hand, paytable=paytable, opponents=opponents, **options)


@command(app, examples=["poker video-poker jacks-or-better"], shared=WORKERS, plot=True)
def video_poker(
    paytable: Annotated[str, typer.Argument(metavar="PAYTABLE", help=_PAY_TABLES)], **options: Any
) -> Result:
    """A pay table's exact return under best play."""
    return poker.video_poker(paytable, **options)
