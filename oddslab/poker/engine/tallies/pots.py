"""Adds up what a block of scored deals is worth."""

from typing import Any

import numpy as np
from numba import float32, int32, types
from numba.extending import intrinsic

from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.tallies.figures import FIGURES
from oddslab.poker.rules.strengths import NO_HAND

POT = 360_360
"""Shares are counted in these parts, which any number of winners up to 13 divides. Sums of them are then exact, so a
sample's totals do not depend on the order in which a machine's vector units add."""

SCALES = np.array([2 * POT, (2 * POT) ** 2, 1, 1, 2 * POT], np.float64)
"""What each figure comes to for a player who takes the whole pot."""

_DEALS_AT_ONCE = 1024


def _add_in_any_order(_typing: Any, total: Any, term: Any) -> Any:
    """Addition that the compiler may regroup, without which a sum of floats is never vectorised."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fadd(*arguments, flags=["reassoc"])

    return types.float64(types.float64, types.float64), generate


add = intrinsic(_add_in_any_order)


@kernel
def _find_winners(strengths: Array, first: int, best: Array, prizes: Array) -> None:
    """For each deal from `first` on, the best strength and what each player who has it takes."""
    for deal in range(len(best)):
        best[deal], prizes[deal] = NO_HAND, 0
    for player in range(len(strengths)):
        own = strengths[player, first:]
        for deal in range(len(best)):
            strength, leader, leaders = own[deal], best[deal], prizes[deal]
            prizes[deal] = int32(1) if strength > leader else int32(leaders + (strength == leader))
            best[deal] = max(leader, strength)
    for deal in range(len(best)):
        prizes[deal] = int32(float32(POT) / float32(prizes[deal]))


@kernel(allocates=True)
def settle(main: Array, low: Array | None, weights: Array) -> Array:
    """The weighted sums of each figure for each player. The pot has two halves; with no low, both go to `main`."""
    sums = np.zeros((FIGURES, len(main)))
    scratch = np.empty((4, _DEALS_AT_ONCE), np.int32)
    for first in range(0, len(weights), _DEALS_AT_ONCE):
        some_weights = weights[first : first + _DEALS_AT_ONCE]
        count = len(some_weights)
        best, prizes, best_low, low_prizes = (
            scratch[0, :count],
            scratch[1, :count],
            scratch[2, :count],
            scratch[3, :count],
        )
        _find_winners(main, first, best, prizes)
        if low is not None:
            _find_winners(low, first, best_low, low_prizes)
        for player in range(len(main)):
            own = main[player, first:]
            own_low = own if low is None else low[player, first:]
            shares = squares = alone = shared = low_shares = 0.0
            for deal in range(count):
                weight, half = some_weights[deal], int32(prizes[deal] * (own[deal] == best[deal]))
                other_half = half
                if low is not None:
                    low_half = int32(low_prizes[deal] * (own_low[deal] == best_low[deal]) * (own_low[deal] != NO_HAND))
                    other_half = half if best_low[deal] == NO_HAND else low_half
                    low_shares = add(low_shares, weight * low_half)
                share = int32(half + other_half)
                shares, squares = add(shares, weight * share), add(squares, weight * share * share)
                alone = add(alone, weight if share == 2 * POT else 0.0)
                shared = add(shared, weight if (share > 0) & (share < 2 * POT) else 0.0)
            for figure, value in enumerate((shares, squares, alone, shared, low_shares)):
                sums[figure, player] += value
    return sums


@kernel
def count_flags(flags: Array, weights: Array, sums: Array) -> None:
    """The weight of the deals in which each bit is set."""
    for bit in range(len(sums)):
        flag, total = 1 << bit, 0.0
        for deal in range(len(flags)):
            total = add(total, weights[deal] if flags[deal] & flag else 0.0)
        sums[bit] = total


@kernel
def count_at_least(strengths: Array, weights: Array, floors: Array, sums: Array) -> None:
    """The weight of the strengths that reach each floor."""
    for rung in range(len(floors)):
        floor, total = floors[rung], 0.0
        for deal in range(len(weights)):
            total = add(total, weights[deal] if strengths[deal] >= floor else 0.0)
        sums[rung] = total
