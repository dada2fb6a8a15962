"""Guesses how far a state is from a win. The guess orders the search, and never decides a verdict."""

from typing import Any, TypeAlias

from numba import int64

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.solitaire.building.layout import (
    CELL,
    END,
    FIRST_MARKER,
    ID_BITS,
    PLAYED,
    REDEALS,
    SPACE,
    TALON,
    UNDER,
    WASTE,
    GameTables,
)

Costs: TypeAlias = Any
"""The record that `costs.cost_tables` builds."""

COST_UNIT = 16  # Costs are in sixteenths of a point.
GAP_OFFSET = 13


@kernel
def score(game: GameTables, costs: Costs, state: Array) -> int:
    """Lower is better."""
    total = costs.unplayed * (game.goal - int64(state[PLAYED])) + costs.redeal * int64(state[REDEALS])
    spaces = free_cells = blockers = suit_blockers = int64(0)
    for slot in range(game.first_column, game.reserve_slot + 1):
        card = int64(state[slot])
        spaces += card == SPACE
        free_cells += card == CELL
        above = depth = int64(0)
        while card < FIRST_MARKER:
            below = int64(state[UNDER + card])
            gap = GAP_OFFSET + int64(game.rank[card]) - int64(state[game.suit[card]])
            total += costs.lying[card, below] + depth * costs.buried[gap]
            blockers |= above & costs.higher[card]
            suit_blockers |= above & costs.higher_in_suit[card]
            above |= costs.bit[card]
            card, depth = below & ID_BITS, depth + 1
    total += costs.blocker * popcount(blockers) + costs.suit_blocker * popcount(suit_blockers)
    total += costs.cramped[spaces, free_cells]
    if game.redeals >= 0:
        card = int64(state[TALON])
        for depth in range(int64(state[WASTE]) - 1, -1, -1):
            gap = GAP_OFFSET + int64(game.rank[card]) - int64(state[game.suit[card]])
            total += costs.lying[card, END] + depth * costs.sunk[gap]
            card = int64(state[UNDER + card])
    return total // COST_UNIT  # type: ignore[no-any-return]
