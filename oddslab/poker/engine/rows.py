"""Evaluates hands that come as rows of card numbers."""

from typing import Any

from numba import int64, uint8, uint64

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.high import STANDARD, score_high
from oddslab.poker.rules.cardsets import STANDARD_DECK


@kernel(inline=True)
def _gather(cards: Array, width: int, sets: Array) -> Any:
    """Fill `sets`, and return whether each row held `width` different cards of the deck."""
    highest, faults = uint8(0), uint64(0)
    for position in range(width * len(sets)):
        highest = max(highest, cards[position])
    for row in range(len(sets)):
        held = uint64(0)
        for column in range(width):
            card = cards[width * row + column]
            held |= uint64(1) << uint64(uint8((card << 4) | (card >> 2)) & 63)
        sets[row] = held
        faults |= uint64(popcount(held & uint64(STANDARD_DECK)) ^ width)
    return highest < 52 and faults == 0


@kernel
def score_rows(cards: Array, width: int, sets: Array, suits: Array, strengths: Array) -> bool:
    """Return whether every row was a hand. `sets` is scratch space that fits the fastest cache; `suits` views it."""
    for first in range(0, len(strengths), len(sets)):
        count = min(len(sets), len(strengths) - first)
        some_cards, some_sets = cards[width * first :], sets[:count]
        # Only a loop of known width is vectorised, so each width gets its own copy.
        if width == 7:
            sound = _gather(some_cards, int64(7), some_sets)
        elif width == 6:
            sound = _gather(some_cards, int64(6), some_sets)
        else:
            sound = _gather(some_cards, int64(5), some_sets)
        if not sound:
            return False
        score_high(suits, STANDARD, strengths[first : first + count])
    return True
