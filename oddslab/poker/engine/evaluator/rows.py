"""Evaluates hands that come as rows of card numbers."""

import numpy as np
from numba import uint8, uint64

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.evaluator.high import STANDARD, score_high
from oddslab.poker.rules.cardsets import SUIT_WIDTH

_HANDS_AT_ONCE = 1024


@kernel(inline=True)
def _first_five(bits: Array, start: int) -> int:
    held = 0
    for column in range(5):
        held |= 1 << (bits[uint64(start + column)] & 63)
    return held


@kernel
def _gather(bits: Array, width: int, sets: Array) -> None:
    """Join each row's bits into a set. Only a loop of known stride is vectorised, so each width has its own."""
    if width == 5:
        for row in range(len(sets)):
            sets[row] = _first_five(bits, 5 * row)
    elif width == 6:
        for row in range(len(sets)):
            sets[row] = _first_five(bits, 6 * row) | 1 << (bits[6 * row + 5] & 63)
    else:
        for row in range(len(sets)):
            sets[row] = _first_five(bits, 7 * row) | 1 << (bits[7 * row + 5] & 63) | 1 << (bits[7 * row + 6] & 63)


@kernel(allocates=True)
def score_rows(cards: Array, width: int, strengths: Array) -> bool:
    """Return whether every row held different cards of the deck. Each step is a loop of its own, to be vectorised."""
    bits, sets = np.empty(width * _HANDS_AT_ONCE, np.uint8), np.empty(_HANDS_AT_ONCE, np.int64)
    for first in range(0, len(strengths), _HANDS_AT_ONCE):
        count = min(_HANDS_AT_ONCE, len(strengths) - first)
        some_cards, highest = cards[width * first :], uint8(0)
        for position in range(width * count):
            card = some_cards[position]
            bits[position], highest = (card & 3) * SUIT_WIDTH + (card >> 2), max(highest, card)
        _gather(bits, width, sets[:count])
        different = 0
        for row in range(count):
            different += popcount(sets[row])
        if highest >= 52 or different < width * count:
            return False
        score_high(sets.view(np.uint16), STANDARD, strengths[first : first + count])
    return True
