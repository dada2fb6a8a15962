"""The evaluator and the deck sampler, to call from your own Numba functions.

A card is the number 4 * rank + suit, from 0 for the two of clubs to 51 for the ace of spades. Nothing here checks its
arguments: give `strength` at most seven different cards.
"""

from typing import Any

from numba import int64, uint64
from numba.extending import register_jitable

from oddslab.cards import seeds
from oddslab.cards.sampler import deal, start_generator
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.evaluator.high import STANDARD, high_strength, suits_of
from oddslab.poker.rules.cardsets import SUIT_WIDTH
from oddslab.poker.rules.strengths import CATEGORIES, TIER_SHIFT

__all__ = ["CATEGORIES", "card_bit", "card_set", "category", "deal", "seed_words", "start_generator", "strength"]


def seed_words(seed: int) -> Array:
    """What `start_generator` starts from. Call this outside your Numba function, and pass the array in."""
    return seeds.seed_words(seed)


@kernel(inline=True)
def card_bit(card: int) -> Any:
    """The set of one card. Join sets with `|`."""
    return int64(1) << (SUIT_WIDTH * (int64(card) & 3) + (int64(card) >> 2))


@kernel(inline=True)
def card_set(cards: Array) -> int:
    """The set of the cards in an array."""
    held = 0
    for position in range(len(cards)):
        held |= card_bit(cards[position])
    return held


@kernel(inline=True)
def strength(cards: int) -> Any:
    """The strength of the best high hand in a set of cards, as `evaluate` gives it: the greater wins."""
    return high_strength(suits_of(uint64(cards)), STANDARD)


@register_jitable  # type: ignore[untyped-decorator]
def category(strength: Any) -> Any:
    """The place in `CATEGORIES` of a strength, or of each in an array. It can be called from plain Python too."""
    return strength >> TIER_SHIFT
