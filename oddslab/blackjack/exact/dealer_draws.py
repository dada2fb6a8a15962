"""The chance of each of the dealer's totals, for many shoes at once.

The dealer's draws are a fixed list of multisets, each with its number of orderings. Walking them as a tree costs one
multiplication a multiset, and doing so for a row of shoes side by side turns the work into vector instructions.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from oddslab.blackjack.exact.hands import BUST, HANDS, orderings
from oddslab.blackjack.terms import ACE, HARD_TOTAL
from oddslab.jit.decorator import Array, kernel

# Outcomes 0 to 4 are the totals 17 to 21. Whatever chance these and a blackjack leave is a bust.
BLACKJACK = 5
_STILL_DRAWING = 6
LANES = 64
_MOST_DRAWS = 20


class DealerDraws(NamedTuple):
    """A step for each multiset on the way to a total from 17 to 21, in depth-first order."""

    rank: Array
    same_rank_before: Array
    depth: Array
    outcome: Array
    orders: Array


class Lanes(NamedTuple):
    """Work space with a column a shoe. Fill `shoes`, call `dealer_chances`, and read `outcomes`."""

    shoes: Array
    per_card: Array
    path: Array
    outcomes: Array


def new_lanes() -> Lanes:
    return Lanes(*(np.ones((rows, LANES)) for rows in (10, _MOST_DRAWS, _MOST_DRAWS, _STILL_DRAWING + 1)))


@cache
def dealer_draws(upcard: int, h17: bool) -> DealerDraws:
    hard = (HANDS.code & HARD_TOTAL) + upcard + 1
    soft = ((HANDS.counts[:, ACE] > 0) | (upcard == ACE)) & (hard <= 11)
    total = hard + 10 * soft
    draws = (total < 17) | (h17 & soft & (total == 17))
    orders = orderings(draws)
    ends = ~draws & (total <= 21) & (orders > 0)
    outcome = np.where(ends, np.where((total == 21) & (HANDS.size == 1), BLACKJACK, total - 17), _STILL_DRAWING)
    steps = _with_ancestors(ends)
    rank = HANDS.top_rank[steps]
    return DealerDraws(rank, HANDS.counts[steps, rank] - 1, HANDS.size[steps], outcome[steps], orders[steps])


@cache
def _parents() -> Array:
    parents = np.zeros_like(HANDS.size)
    hand, rank = np.nonzero((HANDS.with_card != BUST) & (HANDS.top_rank[HANDS.with_card] == np.arange(10)))
    parents[HANDS.with_card[hand, rank]] = hand
    return parents


def _with_ancestors(marked: Array) -> Array:
    kept, generation = marked.copy(), np.flatnonzero(marked)
    while generation.any():
        generation = _parents()[generation]
        kept[generation] = True
    return np.flatnonzero(kept)[1:]


@kernel
def dealer_chances(draws: DealerDraws, lanes: Lanes) -> None:
    shoes, per_card, path, outcomes = lanes
    width = shoes.shape[1]
    for lane in range(width):
        per_card[0, lane] = 0.0
    for rank in range(10):
        for lane in range(width):
            per_card[0, lane] += shoes[rank, lane]
    for depth in range(1, _MOST_DRAWS):
        for lane in range(width):
            # A shoe that is used up has no path left to weigh, so any finite number will do for it.
            per_card[depth, lane] = 1 / max(per_card[0, lane] - depth + 1, 1.0)
    for outcome in range(len(outcomes)):
        for lane in range(width):
            outcomes[outcome, lane] = 0.0
    for step in range(len(draws.rank)):
        rank, depth, outcome = draws.rank[step], draws.depth[step], draws.outcome[step]
        gone, orders = draws.same_rank_before[step], draws.orders[step]
        for lane in range(width):
            chance = path[depth - 1, lane] * (shoes[rank, lane] - gone) * per_card[depth, lane]
            path[depth, lane] = chance
            outcomes[outcome, lane] += orders * chance


def final_totals(shoe: Array, upcard: int, h17: bool) -> Array:
    """The chances of 17 to 21, a blackjack and a bust, from a shoe that the upcard has left."""
    lanes = new_lanes()
    lanes.shoes[:] = shoe[:, None]
    dealer_chances(dealer_draws(upcard, h17), lanes)
    made = lanes.outcomes[:_STILL_DRAWING, 0]
    return np.append(made, max(1 - made.sum(), 0))
