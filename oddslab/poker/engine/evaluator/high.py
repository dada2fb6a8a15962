"""The evaluator for high hands of up to seven cards.

It works on one set of ranks for each suit, with no table and no jump, so a loop over hands becomes vector code. Numba
widens every result to 64 bits; casting back to uint16 at each step is what lets a register hold many hands.
"""

from typing import Any, NamedTuple

from numba import int32, uint16, uint64

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.rules.cardsets import ACE, SUIT_WIDTH
from oddslab.poker.rules.strengths import (
    FLUSH,
    FULL_HOUSE,
    MADE_SHIFT,
    QUADS,
    ROYAL_FLUSH,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TIER_SHIFT,
    TRIPS,
)

ACE_BIT = 1 << ACE
NO_FLUSH = 99
"""A `flush_length` that no hand reaches, for ranking by ranks alone."""


class HighRules(NamedTuple):
    """`low_ace` is the ace's second place among ranks shifted up by one, or 0. The last four are tiers."""

    low_ace: int = 1
    flush_length: int = 5
    trips: int = TRIPS
    straight: int = STRAIGHT
    flush: int = FLUSH
    full_house: int = FULL_HOUSE


STANDARD = HighRules()


@kernel(inline=True)
def suits_of(cards: Any) -> tuple[Any, Any, Any, Any]:
    word, width = uint64(cards), uint64(SUIT_WIDTH)
    return uint16(word), uint16(word >> width), uint16(word >> width >> width), uint16(word >> width >> width >> width)


@kernel(inline=True)
def rank_layers(suits: tuple[Any, Any, Any, Any]) -> tuple[Any, Any, Any, Any]:
    """The ranks held at least once, twice, three times and four times."""
    a, b, c, d = suits
    a_or_b, c_or_d, a_and_b, c_and_d = uint16(a | b), uint16(c | d), uint16(a & b), uint16(c & d)
    across, within = uint16(a_or_b & c_or_d), uint16(a_and_b | c_and_d)
    return uint16(a_or_b | c_or_d), uint16(across | within), uint16(across & within), uint16(a_and_b & c_and_d)


@kernel(inline=True)
def _straight_tops(ranks: Any, low_ace: int) -> Any:
    """The top rank of each straight among the ranks."""
    line = uint16(uint16(ranks << 1) | (uint16(low_ace) if uint16(ranks & ACE_BIT) else uint16(0)))
    twos = uint16(line & uint16(line << 1))
    fours = uint16(twos & uint16(twos << 2))
    return uint16(uint16(fours & uint16(line << 4)) >> 1)


@kernel(inline=True)
def _size(ranks: Any) -> Any:
    return uint16(popcount(ranks))


@kernel(inline=True)
def _drop_one_over(ranks: Any, limit: Any) -> Any:
    return uint16(ranks & uint16(ranks - 1)) if _size(ranks) > limit else ranks


@kernel(inline=True)
def _if_flush(suit: Any, length: Any) -> Any:
    return suit if _size(suit) >= length else uint16(0)


@kernel(inline=True)
def high_strength(suits: tuple[Any, Any, Any, Any], rules: HighRules) -> Any:
    """Seven cards never hold a flush beside a full house or quads, nor more than two ranks too many."""
    ranks, pairs, trips, quads = rank_layers(suits)
    made = _drop_one_over(pairs, uint16(2))
    tier = _size(made)
    spare, wanted = uint16(ranks ^ made), uint16(5 - 2 * tier)
    if trips:
        full = tier > uint16(1)
        made = _drop_one_over(trips, uint16(1))
        tier = uint16(rules.full_house) if full else uint16(rules.trips)
        spare, wanted = uint16((pairs if full else ranks) ^ made), uint16(1) if full else uint16(2)
    if quads:
        tier, made, spare, wanted = uint16(QUADS), quads, uint16(ranks ^ quads), uint16(1)

    a, b, c, d = suits
    length = uint16(rules.flush_length)
    flush = uint16(_if_flush(a, length) | _if_flush(b, length) | _if_flush(c, length) | _if_flush(d, length))
    tops = _straight_tops(flush if flush else ranks, rules.low_ace)
    straight = uint16(rules.straight)
    if flush:
        tier, made, spare, wanted = uint16(rules.flush), uint16(0), flush, uint16(5)
        straight = uint16(ROYAL_FLUSH) if tops >= uint16(ACE_BIT) else uint16(STRAIGHT_FLUSH)
    if (tops != uint16(0)) & (straight > tier):
        tier, made, spare, wanted = straight, uint16(0), tops, uint16(1)

    kickers = _drop_one_over(_drop_one_over(spare, wanted), wanted)
    return int32((tier << TIER_SHIFT) | (made << MADE_SHIFT) | kickers)


@kernel
def score_high(suits: Array, rules: HighRules, strengths: Array) -> None:
    """`suits` is an array of card sets, viewed as uint16."""
    for hand in range(len(strengths)):
        first = 4 * hand
        strengths[hand] = high_strength((suits[first], suits[first + 1], suits[first + 2], suits[first + 3]), rules)
