"""Baccarat as casinos deal it, with every draw fixed by the tableau."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import perm

from oddslab.cards.notation import RANKS
from oddslab.casino.bets import BET, HOUSE_EDGE, WINS, Bets, Column, edge_text
from oddslab.casino.shoe import Removed, Shoe, parse_shoe
from oddslab.errors import InputError, quoted
from oddslab.inputs.numbers import Amount, parse_number, parse_probability

VALUES = range(10)
NATURAL = 8
RANK_VALUES = tuple(int(rank) if rank.isdigit() else int(rank == "A") for rank in RANKS)

_LONGEST_COUP = 6
_HIGHEST_DRAW = 5
_MAX_PAYOUT = 1000
# After Player has drawn, Banker draws on these totals against these third cards.
_BANKER_DRAWS: dict[int, Sequence[int]] = {
    0: VALUES,
    1: VALUES,
    2: VALUES,
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


def baccarat(
    *, decks: Amount = 8, commission: Amount = "5%", tie_pays: Amount = 8, removed: Removed | None = None
) -> Bets:
    """The exact chance and house edge of the `banker`, `player` and `tie` bets on the next coup.

    `commission` is taken from a banker win, `tie_pays` is to one, and `removed` cards have left the shoe.
    Rows: `bet, probability, house_edge, pays`, and the `count` of winning orders of the next six cards.
    """
    shoe = parse_shoe(decks, removed)
    if shoe.size < _LONGEST_COUP:
        raise InputError(f"A coup may need {_LONGEST_COUP} cards, but --removed leaves only {shoe.size}.")
    cut, tie_payout = Fraction(str(parse_probability(commission, "--commission"))), _parse_payout(tie_pays)
    wins, total = _count_coups(shoe), perm(shoe.size, _LONGEST_COUP)
    terms = {  # What each bet pays, and how many coups it loses. A tie returns the other two bets.
        "banker": (1 - cut, wins["player"]),
        "player": (Fraction(1), wins["banker"]),
        "tie": (tie_payout, total - wins["tie"]),
    }
    edges = {bet: (losses - pays * wins[bet]) / total for bet, (pays, losses) in terms.items()}
    rows = [
        {"bet": bet, "probability": wins[bet] / total, "house_edge": edges[bet], "pays": pays, "count": wins[bet]}
        for bet, (pays, _) in terms.items()
    ]
    best = min(edges, key=edges.__getitem__)
    return Bets(
        "Baccarat",
        f"{shoe}; {float(100 * cut):g}% commission; a tie pays {float(tie_payout):g}:1 and returns the other bets",
        {"best": best, "house_edge": edges[best], "total": total},
        rows,
        [BET, Column("pays", "Pays", "{:g}:1".format), WINS, HOUSE_EDGE],
        f"The best bet is {best}: it {'gains' if edges[best] < 0 else 'costs'} {edge_text(abs(edges[best]))} "
        "of the stake on average.",
    )


def _parse_payout(pays: Amount) -> Fraction:
    payout = parse_number(re.sub(r"(:|/|to)\s*1$", "", str(pays).strip()), "--tie-pays")
    if not 0 < payout <= _MAX_PAYOUT:
        raise InputError(f"--tie-pays must be over 0 and at most {_MAX_PAYOUT:,}, as in 8 or 9:1, not {quoted(pays)}.")
    return Fraction(str(payout))


def _count_coups(shoe: Shoe) -> Counter[str]:
    """The winner of every order of the next six cards, used or not."""
    left = [sum(count for count, worth in zip(shoe.left, RANK_VALUES, strict=True) if worth == v) for v in VALUES]
    unused_orders = [perm(shoe.size - 4 - drawn, 2 - drawn) for drawn in range(3)]
    wins: Counter[str] = Counter()
    for player, player_ways in _deal(left, 2):
        for banker, banker_ways in _deal(left, 2):
            for lead, drawn, ways in _endings(left, player, banker):
                winner = "tie" if lead == 0 else "player" if lead > 0 else "banker"
                wins[winner] += player_ways * banker_ways * ways * unused_orders[drawn]
    return wins


def _deal(left: list[int], count: int) -> Iterator[tuple[int, int]]:
    """The total of one or two cards, and the ways to deal them. They are out of `left` until the next is asked for."""
    for values in combinations_with_replacement(VALUES, count):
        ways = len(set(values))  # Two different values can come in either order.
        for value in values:
            ways *= left[value]
            left[value] -= 1
        if ways:
            yield sum(values) % 10, ways
        for value in values:
            left[value] += 1


def _endings(left: list[int], player: int, banker: int) -> Iterator[tuple[int, int, int]]:
    """Each way in which a coup goes on from two totals: Player's final lead, the cards drawn, and the ways."""
    if max(player, banker) >= NATURAL or min(player, banker) > _HIGHEST_DRAW:
        yield player - banker, 0, 1
    elif player > _HIGHEST_DRAW:
        yield from ((player - (banker + card) % 10, 1, left[card]) for card in VALUES)
    else:
        for third, ways in _deal(left, 1):
            final = (player + third) % 10
            if third in _BANKER_DRAWS[banker]:
                yield from ((final - (banker + card) % 10, 2, ways * left[card]) for card in VALUES)
            else:
                yield final - banker, 1, ways
