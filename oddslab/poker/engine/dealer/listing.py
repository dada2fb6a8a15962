"""Lists every way to finish a deal, from any point in the list."""

from math import comb

import numpy as np

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.bitsets import lowest_bits

CHOOSE = np.array([[comb(size, count) for count in range(8)] for size in range(57)])


@kernel(inline=True)
def _next_subset(cards: int, pool: int) -> int:
    """The next greater subset of the pool with as many cards, or 0 after the last (Gosper's method, over the gaps)."""
    carried = ((cards | ~pool) + (cards & -cards)) & pool
    return carried | lowest_bits(pool, popcount(cards) - popcount(carried)) if carried else 0


@kernel(inline=True)
def _subset_number(pool: int, count: int, number: int) -> int:
    """The subset that `_next_subset` reaches after `number` steps."""
    cards = 0
    for size in range(count, 0, -1):
        place = size - 1
        while CHOOSE[place + 1, size] <= number:
            place += 1
        number -= CHOOSE[place, size]
        cards |= lowest_bits(pool, place + 1) ^ lowest_bits(pool, place)
    return cards


@kernel(allocates=True)
def list_deals(held: Array, missing: Array, deck: int, ways: int, skipped: int, hands: Array) -> None:
    """Fill `hands` with the `ways` finishes of each column of `held` in turn, apart from the first `skipped`.

    The rows count like an odometer: each runs through the subsets of what the rows above it leave.
    """
    rows, count = hands.shape
    pools, drawn = np.empty(rows + 1, np.int64), np.empty(rows, np.int64)
    deal = 0
    for matchup in range(held.shape[1]):
        end = min(deal + ways - skipped, count)
        pools[0] = deck
        for row in range(rows):
            pools[0] &= ~held[row, matchup]
        step = ways
        for row in range(rows):
            step = max(step // CHOOSE[popcount(pools[row]), missing[row]], 1) if skipped else 1
            drawn[row] = _subset_number(pools[row], missing[row], skipped // step)
            pools[row + 1], skipped = pools[row] ^ drawn[row], skipped % step
        while deal < end:
            for row in range(rows):
                hands[row, deal] = held[row, matchup] | drawn[row]
            deal += 1
            turning = rows - 1
            while turning >= 0:
                drawn[turning] = _next_subset(drawn[turning], pools[turning])
                if drawn[turning]:
                    break
                turning -= 1
            for row in range(max(turning, 0) + 1, rows):
                pools[row] = pools[row - 1] ^ drawn[row - 1]
                drawn[row] = lowest_bits(pools[row], missing[row])
