"""Casino Red Dog and In-Between: bets that a third card falls between two others. Aces are high."""

from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from oddslab.cards.notation import RANKS
from oddslab.casino.bets import BET, HOUSE_EDGE, WINS, Bets, Column, edge_text
from oddslab.casino.shoe import Shoe, parse_shoe
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.results.wording import chance, counted

_RED_DOG_PAYS = {1: 5, 2: 4, 3: 2}  # Wider spreads pay even money.
_TRIPS_PAY = 11
_MAX_POST_LOSS = 10
_DEALT = Column("frequency", "Dealt", chance)
_PLAY = Column("play", "Best play")


class _Spread(NamedTuple):
    """Two cards with `width` ranks between them, and the chances for the third."""

    width: int
    frequency: Fraction
    between: Fraction
    post: Fraction


def red_dog(*, decks: Amount = 6) -> Bets:
    """The house edge of casino Red Dog for each unit of the `ante`, and when to raise.

    Rows: `bet` (`ante`, then each first two cards), `probability` to win, `house_edge` under best play, `frequency`,
    `pays` and `play` (`raise` or `stand`). Summary: `house_edge`, its `fraction`, and `raise_from`, a spread.
    """
    shoe = parse_shoe(decks)
    of_a_rank, (consecutive, *spreads) = shoe.left[0], _spreads(shoe)
    trips = Fraction(of_a_rank - 2, shoe.size - 2)
    deals = [
        _red_dog_row("pair", trips, -_TRIPS_PAY * trips, Fraction(of_a_rank - 1, shoe.size - 1), _TRIPS_PAY),
        _red_dog_row("consecutive", Fraction(0), Fraction(0), consecutive.frequency),
        *map(_best_red_dog_play, spreads),
    ]
    wins, edge = (Fraction(sum(row["frequency"] * row[key] for row in deals)) for key in ("probability", "house_edge"))
    raise_from = min(spread.width for spread in spreads if _best_red_dog_play(spread)["play"] == "raise")
    return Bets(
        "Red Dog",
        f"{shoe}; aces high; a raise doubles the bet; consecutive cards push, as does a pair unless it makes trips",
        {"house_edge": edge, "fraction": str(edge), "raise_from": raise_from},
        [_red_dog_row("ante", wins, edge, Fraction(1)), *deals],
        [BET, _DEALT, Column("pays", "Pays", "{}:1".format), WINS, HOUSE_EDGE, _PLAY],
        f"Raise on a spread of {raise_from} or more. The game then costs {edge_text(edge)} of the ante. "
        "The spread is the number of ranks between the two cards; a negative edge is your gain.",
    )


def in_between(*, decks: Amount = 1, post_loses: Amount = 1) -> Bets:
    """In-Between (Acey-Deucey): what an even-money bet on each spread is worth, from a fresh pack.

    A third card that matches either of the two hits the post, and loses `post_loses` times the bet. Rows: `bet`,
    `probability` to win, `house_edge`, `frequency`, `post` and `play` (`bet`, `pass` or `either`).
    Summary: `bet_from`, a spread, and the `probability` to win for a player who bets on every deal.
    """
    shoe = parse_shoe(decks)
    penalty = parse_count(post_loses, "--post-loses", maximum=_MAX_POST_LOSS)
    spreads = _spreads(shoe)[1:]
    edges = {spread: 1 - 2 * spread.between + (penalty - 1) * spread.post for spread in spreads}
    rows = [
        {
            "bet": f"spread {spread.width}",
            "probability": spread.between,
            "house_edge": edge,
            "frequency": spread.frequency,
            "post": spread.post,
            "play": "bet" if edge < 0 else "pass" if edge > 0 else "either",
        }
        for spread, edge in edges.items()
    ]
    wins = sum(spread.frequency * spread.between for spread in spreads)
    bet_from = min((spread.width for spread, edge in edges.items() if edge < 0), default=None)
    advice = "No spread gains." if bet_from is None else f"Bet on a spread of {bet_from} or more; otherwise pass."
    return Bets(
        "In-Between",
        f"{shoe}, freshly shuffled; aces high; even money; hitting the post loses {counted(penalty, 'bet')}",
        {"bet_from": bet_from, "probability": wins, "fraction": str(wins)},
        rows,
        [BET, _DEALT, WINS, Column("post", "Hits the post", chance), HOUSE_EDGE, _PLAY],
        f"{advice} A bet on every deal would win {chance(float(wins))} of the time. "
        "The spread is the number of ranks between the two cards; a negative edge is your gain from the pot.",
    )


def _spreads(shoe: Shoe) -> list[_Spread]:
    """Every first two cards of different ranks from a whole shoe, from consecutive ones up."""
    of_a_rank, unseen = shoe.left[0], shoe.size - 2
    return [
        _Spread(
            width,
            frequency=Fraction((len(RANKS) - 1 - width) * of_a_rank**2, comb(shoe.size, 2)),
            between=Fraction(width * of_a_rank, unseen),
            post=Fraction(2 * (of_a_rank - 1), unseen),
        )
        for width in range(len(RANKS) - 1)
    ]


def _best_red_dog_play(spread: _Spread) -> dict[str, Any]:
    pays = _RED_DOG_PAYS.get(spread.width, 1)
    edge = 1 - (pays + 1) * spread.between
    stake, play = (2, "raise") if edge < 0 else (1, "stand")
    return _red_dog_row(f"spread {spread.width}", spread.between, stake * edge, spread.frequency, pays, play)


def _red_dog_row(
    bet: str, wins: Fraction, edge: Fraction, frequency: Fraction, pays: int | None = None, play: str | None = None
) -> dict[str, Any]:
    return {"bet": bet, "probability": wins, "house_edge": edge, "frequency": frequency, "pays": pays, "play": play}
