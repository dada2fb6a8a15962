"""The evaluators for low hands in which the ace is low. A wild card, or the bug, is the lowest rank not yet held."""

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.bitsets import lowest_bits
from oddslab.poker.engine.evaluator.high import rank_layers, suits_of
from oddslab.poker.rules.cardsets import ACE, ALL_RANKS
from oddslab.poker.rules.strengths import (
    FULL_HOUSE,
    LOW_BASE,
    MADE_SHIFT,
    NO_HAND,
    PAIR,
    QUADS,
    TIER_SHIFT,
    TRIPS,
    TWO_PAIR,
)

_NINE_BIT = 1 << 8


@kernel(inline=True)
def _ace_lowest(ranks: int) -> int:
    return ((ranks << 1) & ALL_RANKS) | (ranks >> ACE)


@kernel(inline=True)
def with_lowest_missing(ranks: int, wilds: int) -> int:
    for added in range(5):  # A loop of fixed length can be vectorised.
        ranks |= ranks + 1 if added < wilds else 0
    return ranks


@kernel(inline=True)
def _paired_code(ranks: int, pairs: int, trips: int) -> int:
    """The least harmful way to make five cards out of fewer than five ranks."""
    short = 5 - popcount(ranks)
    if short == 1:
        tier, made = PAIR, pairs & -pairs
    elif short == 2:
        tier, made = (TWO_PAIR, lowest_bits(pairs, 2)) if popcount(pairs) > 1 else (TRIPS, trips)
    else:
        tier, made = FULL_HOUSE if pairs == ranks else QUADS, trips & -trips
    return (tier << TIER_SHIFT) | (made << MADE_SHIFT) | (ranks ^ made)


@kernel
def score_ace_to_five(sets: Array, wild_cards: int, strengths: Array) -> None:
    for hand in range(len(sets)):
        singles, pairs, trips, _ = rank_layers(suits_of(sets[hand] & ~wild_cards))
        ranks = with_lowest_missing(_ace_lowest(singles), popcount(sets[hand] & wild_cards))
        if popcount(ranks) >= 5:
            strengths[hand] = LOW_BASE - lowest_bits(ranks, 5)
        else:
            strengths[hand] = LOW_BASE - _paired_code(ranks, _ace_lowest(pairs), _ace_lowest(trips))


@kernel
def score_eight_or_better(sets: Array, wild_cards: int, strengths: Array) -> None:
    for hand in range(len(sets)):
        singles = rank_layers(suits_of(sets[hand] & ~wild_cards))[0]
        ranks = with_lowest_missing(_ace_lowest(singles), popcount(sets[hand] & wild_cards)) & (_NINE_BIT - 1)
        strengths[hand] = LOW_BASE - lowest_bits(ranks, 5) if popcount(ranks) >= 5 else NO_HAND
