"""The evaluators for hands with wild cards."""

from typing import Any

from numba import int64

from oddslab.jit.bits import highest_bit, popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.bitsets import stack_rank
from oddslab.poker.engine.evaluator.high import ACE_BIT, NO_FLUSH, HighRules, high_strength, rank_layers, suits_of
from oddslab.poker.engine.evaluator.low import with_lowest_missing
from oddslab.poker.rules.cardsets import ACE, ALL_RANKS, EVERY_SUIT, SUIT_WIDTH
from oddslab.poker.rules.strengths import FIVE_OF_A_KIND, LOW_BASE, MADE_SHIFT, ROYAL_FLUSH, STRAIGHT_FLUSH, TIER_SHIFT

_FIVE_IN_A_ROW = 0b11111


@kernel(inline=True)
def _stacked(cards: int) -> Any:
    """The same ranks, with the first card of each rank in the first suit, the second in the second, and so on."""
    singles, pairs, trips, quads = rank_layers(suits_of(cards))
    return int64(singles | (pairs << SUIT_WIDTH) | (trips << 2 * SUIT_WIDTH) | (quads << 3 * SUIT_WIDTH))


@kernel
def _unsuited_strength(stack: int, rules: HighRules) -> Any:
    unsuited = HighRules(rules.low_ace, NO_FLUSH, rules.trips, rules.straight, rules.flush, rules.full_house)
    return high_strength(suits_of(stack), unsuited)


@kernel(inline=True)
def _best_set(naturals: int, wilds: int, bugs: int, rules: HighRules) -> Any:
    """Wild cards do most good when they all join the longest set. A bug is an ace."""
    if popcount(naturals & (EVERY_SUIT << ACE)) + bugs + wilds >= 5:
        return (FIVE_OF_A_KIND << TIER_SHIFT) | (ACE_BIT << MADE_SHIFT)
    stack = _stacked(naturals)
    for _ in range(bugs):
        stack = stack_rank(stack, ACE)
    fives = (stack >> (SUIT_WIDTH * (4 - wilds))) & ALL_RANKS if wilds else 0
    if fives:
        return (FIVE_OF_A_KIND << TIER_SHIFT) | (1 << highest_bit(fives) << MADE_SHIFT)
    longest = highest_bit(stack) % SUIT_WIDTH if stack else ACE
    for _ in range(wilds):
        stack = stack_rank(stack, longest)
    return _unsuited_strength(stack, rules)


@kernel
def _straight_top(ranks: int, fillers: int, low_ace: int) -> int:
    """The top rank of the best straight, as a set; empty if there is none."""
    line = (ranks << 1) | (low_ace if ranks & ACE_BIT else 0)
    for top in range(ACE, highest_bit(low_ace) + 2, -1):
        if popcount(line & (_FIVE_IN_A_ROW << (top - 3))) + fillers >= 5:
            return 1 << top
    return 0


@kernel(inline=True)
def _best_flush(suit: int, fillers: int, rules: HighRules) -> int:
    top = _straight_top(suit, fillers, rules.low_ace)
    if top:
        return ((ROYAL_FLUSH if top == ACE_BIT else STRAIGHT_FLUSH) << TIER_SHIFT) | top
    for _ in range(fillers):
        suit |= 1 << highest_bit(ALL_RANKS ^ suit)
    while popcount(suit) > 5:
        suit &= suit - 1
    return (rules.flush << TIER_SHIFT) | suit


@kernel
def rescore_wild_high(sets: Array, wild_cards: int, bug_cards: int, rules: HighRules, strengths: Array) -> None:
    """Replace the strength of each hand that holds a wild card or a bug."""
    for hand in range(len(sets)):
        naturals = sets[hand] & ~(wild_cards | bug_cards)
        wilds, bugs = popcount(sets[hand] & wild_cards), popcount(sets[hand] & bug_cards)
        if wilds + bugs == 0:
            continue
        best = _best_set(naturals, wilds, bugs, rules)
        top = _straight_top(_stacked(naturals) & ALL_RANKS, wilds + bugs, rules.low_ace)
        best = max(best, (rules.straight << TIER_SHIFT) | top if top else 0)
        for suit in range(4):
            ranks = (naturals >> (SUIT_WIDTH * suit)) & ALL_RANKS
            if popcount(ranks) + wilds + bugs >= 5:
                best = max(best, _best_flush(ranks, wilds + bugs, rules))
        strengths[hand] = best


@kernel
def rescore_wild_deuce_to_seven(sets: Array, wild_cards: int, rules: HighRules, strengths: Array) -> None:
    """A wild card breaks any flush, and the last one steps up until it makes no straight."""
    for hand in range(len(sets)):
        wilds = popcount(sets[hand] & wild_cards)
        if wilds == 0:
            continue
        stack = _stacked(sets[hand] & ~wild_cards)
        ranks = with_lowest_missing(stack & ALL_RANKS, wilds - 1)
        last = ~ranks & (ranks + 1)
        while last & ranks or ranks | last == _FIVE_IN_A_ROW * ((ranks | last) & -(ranks | last)):
            last <<= 1
        strengths[hand] = LOW_BASE - _unsuited_strength(stack | ranks | last, rules)
