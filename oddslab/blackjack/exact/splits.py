"""The exact value of a split, resplits included, when each hand follows a fixed strategy.

The order of the cards does not matter, so a hand's value depends on the other hands only through what is known of
their second cards: some were of the pair's rank, and some were not. Writing "not of the rank" as "any card" minus
"a card of the rank" leaves a weighted sum of one hand's value with 0 to 4 more cards of the rank removed.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from oddslab.blackjack.exact.hands import BUST, EMPTY, HANDS, Hands
from oddslab.blackjack.exact.values import Dealer, new_values, solve
from oddslab.blackjack.terms import HIT, STAND
from oddslab.jit.decorator import Array, kernel

_OTHER_RANK, _SAME_RANK = 0, 1
_UNREACHED, _REACHED, _PLAYED_ON = 0, 1, 2


def split_value(dealer: Dealer, shoe: Array, pair: int, most_hands: int, plays: Array, hits: Array) -> float:
    """`plays` is the action for each second card; `shoe` still holds the pair."""
    listed = np.empty(len(hits), np.int64)
    count = _list_reached(HANDS, pair, plays, hits, np.zeros(len(hits), np.uint8), listed)
    weights = _weights(most_hands)
    return _weighted_hands(HANDS, dealer, shoe.copy(), pair, weights, plays, listed[:count], hits, new_values())


def _courses(most_hands: int, resplits: int = 0, settled: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each sequence of second cards, as its resplits, its hands that drew another rank, and its hands left waiting."""
    waiting = 2 + resplits - settled
    if waiting == 0 or 2 + resplits == most_hands:
        yield resplits, settled, waiting
    else:
        yield from _courses(most_hands, resplits + 1, settled)
        yield from _courses(most_hands, resplits, settled + 1)


@cache
def _weights(most_hands: int) -> Array:
    """By cards of the rank removed, and by the hand's own second card: how many times that hand counts."""
    weights = np.zeros((2 * most_hands - 3, 2))
    for resplits, settled, waiting in _courses(most_hands):
        for taken in range(settled):
            weights[resplits + taken, _OTHER_RANK] += settled * (-1) ** taken * comb(settled - 1, taken)
        for taken in range(settled + 1 if waiting else 0):
            weights[resplits + taken] += waiting * (-1) ** taken * comb(settled, taken)
    return weights


@kernel
def _list_reached(hands: Hands, pair: int, plays: Array, hits: Array, marks: Array, listed: Array) -> int:
    """List the hands that a split card can grow into, which are few beside all hands, and count them."""
    for second in range(10):
        marks[hands.with_card[hands.with_card[EMPTY, pair], second]] = _PLAYED_ON
    count = 0
    for hand in range(len(marks)):
        if marks[hand] == _UNREACHED:
            continue
        listed[count] = hand
        count += 1
        action = HIT if hits[hand] and marks[hand] == _PLAYED_ON else STAND
        if hands.size[hand] == 2:
            for second in range(10):
                if hands.with_card[hands.with_card[EMPTY, pair], second] == hand:
                    action = plays[second]
        if action != STAND:
            for rank in range(10):
                longer = hands.with_card[hand, rank]
                if longer != BUST:
                    marks[longer] = max(marks[longer], _PLAYED_ON if action == HIT else _REACHED)
    return count


@kernel
def _weighted_hands(
    hands: Hands,
    dealer: Dealer,
    shoe: Array,
    pair: int,
    weights: Array,
    plays: Array,
    listed: Array,
    hits: Array,
    values: Array,
) -> float:
    value, chance, cards = 0.0, 1.0, -2.0
    for rank in range(10):
        cards += shoe[rank]
    for removed in range(len(weights)):
        shoe[pair] -= 1  # The other half of the pair, then each further card. The hand's own card stays in.
        solve(hands, dealer, shoe, listed, hits, np.bool_(False), values)
        for second in range(10):
            hand = hands.with_card[hands.with_card[EMPTY, pair], second]
            weight = weights[removed, _SAME_RANK if second == pair else _OTHER_RANK]
            value += chance * weight * (shoe[second] - (second == pair)) / cards * values[plays[second], hand]
        chance *= (shoe[pair] - 1) / cards
        cards -= 1
        if chance == 0:
            break
    return value
