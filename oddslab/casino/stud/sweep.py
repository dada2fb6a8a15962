"""Counts, for many player hands at once, the weaker dealer hands that share no card with each.

Both sides go by in order of strength. A table holds, for every set of up to four cards, how many of the dealer's hole
hands so far contain it. Inclusion and exclusion over the subsets of a player's hand then leaves those that avoid it:
31 look-ups in place of 163,185 showdowns.
"""

from math import comb

import numpy as np

from oddslab.jit.bits import highest_bit, popcount
from oddslab.jit.decorator import Array, kernel

HOLE_CARDS = 4
_CARDS = 52
_SETS = sum(comb(_CARDS, size) for size in range(HOLE_CARDS + 1))
# Adding a higher card to a set of `size` cards moves its place in the table by _STEPS[size, card]: past the sets of
# the old size, and on by the combinatorial number system.
_STEPS = np.array([[comb(_CARDS, size) + comb(card, size + 1) for card in range(_CARDS)] for size in range(HOLE_CARDS)])


def count_weaker(holes: Array, hole_strengths: Array, hands: Array, limits: Array) -> Array:
    """For each hand, the hole hands that avoid its cards and are under its limit.

    Each row of cards must ascend, and so must `hole_strengths` and `limits`.
    """
    counts = np.empty(len(hands), np.int64)
    holes_under = np.searchsorted(hole_strengths, limits)
    _sweep(holes, holes_under, hands, np.zeros(_SETS, np.int32), np.zeros(2 ** hands.shape[1], np.int64), counts)
    return counts


@kernel
def _sweep(holes: Array, holes_under: Array, hands: Array, containing: Array, places: Array, counts: Array) -> None:
    entered = 0
    for hand in range(len(hands)):
        while entered < holes_under[hand]:
            containing[0] += 1
            for subset in range(1, 2**HOLE_CARDS):
                containing[_place(holes[entered], subset, places)] += 1
            entered += 1
        avoiding = containing[0]
        for subset in range(1, 2 ** (HOLE_CARDS + 1) - 1):  # No hole hand can contain all five cards.
            sign = -1 if popcount(subset) & 1 else 1
            avoiding += sign * containing[_place(hands[hand], subset, places)]
        counts[hand] = avoiding


@kernel(inline=True)
def _place(cards: Array, subset: int, places: Array) -> int:
    """The table place of the cards that the bits of `subset` pick. Ask in order: it builds on earlier `places`."""
    top = highest_bit(subset)
    rest = subset - (1 << top)
    place: int = places[rest] + _STEPS[popcount(rest), cards[top]]
    places[subset] = place
    return place
