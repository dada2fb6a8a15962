"""What the search holds against a position, for each style of game."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from oddslab.solitaire.building.entry import style_of
from oddslab.solitaire.building.kernels.scoring import COST_UNIT, GAP_OFFSET, Costs
from oddslab.solitaire.building.layout import CELL, END, FACE_DOWN, FIRST_MARKER, FREE_JOKER, ID_LIMIT, SPACE
from oddslab.solitaire.building.tables import game_tables
from oddslab.solitaire.model.rules import BuildingRules

_MOST_SLOTS = 21


class Weights(NamedTuple):
    """Points against a position. They were fitted to random deals of each style, to find wins in the fewest nodes."""

    unplayed: float
    """A card that is not on a foundation."""
    laid_out: float
    """One that is out of the talon: negative, since it is then easier to play."""
    misfit: float
    """A card on one that it does not fit."""
    face_down: float
    in_cell: float
    low_bottom: float
    """For each rank by which a column's bottom card is below a king."""
    blocker: float
    """A card above a lower one."""
    suit_blocker: float
    buried: float
    """For each card above one that a foundation needs next."""
    fading: float
    """The share of that which is left for each further rank."""
    spaces: float
    """Having no empty column. Each one takes away a part."""
    no_room: float
    """Having no empty column or cell, likewise."""
    in_waste: float
    sunk: float
    """Like `buried`, in a waste that cannot be turned for ever."""
    depth: float
    reuse: float
    """For each doubling of the times that the last step has been tried."""


_STYLES = {
    "cells": Weights(10, 0, 5, 20, 5, 0.5, 10, 10, 3, 0.5, 20, 20, 5, 1, 1, 5),
    "cells-in-suit": Weights(10, 0, 5, 20, 5, 0.5, 10, 10, 3, 0.5, 20, 20, 5, 1, 1, 5),
    "open": Weights(10, 0, 5, 20, 5, 0.5, 10, 10, 3, 0.5, 60, 20, 5, 1, 1, 5),
    "reserve": Weights(20, -10, 5, 20, 5, 0.1, 5, 5, 1, 0.5, 10, 10, 5, 1, 1, 5),
    "face-down": Weights(20, -10, 5, 20, 5, 0.1, 5, 5, 1, 0.5, 10, 10, 5, 1, 1, 5),
    "one-pass": Weights(20, -10, 5, 20, 5, 0.1, 5, 5, 1, 0.5, 10, 10, 10, 1, 1, 5),
    "open-one-pass": Weights(20, -10, 5, 20, 5, 0.1, 5, 5, 1, 0.5, 60, 10, 10, 1, 1, 5),
}


_RECORD = np.dtype(
    [
        *((name, np.int64) for name in ("unplayed", "redeal", "blocker", "suit_blocker", "depth", "reuse")),
        *((name, np.int64, ID_LIMIT) for name in ("bit", "higher", "higher_in_suit")),
        *((name, np.int32, 2 * GAP_OFFSET) for name in ("buried", "sunk")),
        ("cramped", np.int32, (_MOST_SLOTS, _MOST_SLOTS)),
        ("lying", np.int16, (ID_LIMIT, 2 * ID_LIMIT)),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def cost_tables(rules: BuildingRules, weights: Weights | None = None) -> Costs:
    weights = weights or _STYLES[style_of(rules)]
    costs = np.zeros(1, _RECORD).view(np.recarray)[0]
    for name in ("unplayed", "blocker", "suit_blocker", "depth", "reuse"):
        costs[name] = COST_UNIT * getattr(weights, name)
    costs.redeal = 10 * COST_UNIT * weights.in_waste
    fading = min(weights.fading, 1) ** np.maximum(np.arange(-GAP_OFFSET, GAP_OFFSET), 0)
    costs.buried[:], costs.sunk[:] = COST_UNIT * weights.buried * fading, COST_UNIT * weights.sunk * fading
    spaces, cells = np.indices(costs.cramped.shape)
    costs.cramped[:] = COST_UNIT * (weights.spaces * 0.6**spaces + weights.no_room * 0.4 ** (spaces + cells))
    _set_card_costs(costs, rules, weights)
    return costs


def _set_card_costs(costs: Costs, rules: BuildingRules, weights: Weights) -> None:
    game = game_tables(rules, "search")
    ranks, suits = game.rank.astype(np.int64), game.suit.astype(np.int64)
    costs.bit[:] = 1 << (4 * ranks + suits)
    costs.higher[:] = -1 << (4 * ranks + 4)
    costs.higher_in_suit[:] = costs.higher & (0x1111_1111_1111_1 << suits)
    lying = np.zeros(costs.lying.shape)
    lying[:, :FIRST_MARKER] = weights.misfit * (game.fits[:, :FIRST_MARKER] == 0)
    lying[:, FACE_DOWN:] = weights.face_down
    lying[:, SPACE] = weights.low_bottom * (rules.ranks - 1 - ranks)
    lying[:, CELL] = weights.in_cell
    lying += weights.laid_out
    lying[:, END] = weights.in_waste
    if rules.jokers:
        lying[FREE_JOKER : FREE_JOKER + 2, CELL] = weights.laid_out - weights.in_cell
    costs.lying[:] = COST_UNIT * lying
