"""Which games and players this package serves. Nothing here imports Numba."""

from oddslab.solitaire.model.engine import Choice
from oddslab.solitaire.model.rules import BuildingRules, Rules

_MAX_STOCK = 24
"""As in `board`, which cannot be imported without Numba."""

_SOLVER = Choice("oddslab.solitaire.klondike.solver", "Solver", max_nodes=5_000_000, seconds=0.015)


def choose(rules: Rules, player: str) -> Choice | None:
    if not isinstance(rules, BuildingRules) or not _is_like_klondike(rules):
        return None
    return {"solver": _SOLVER}.get(player)


def _is_like_klondike(rules: BuildingRules) -> bool:
    return (
        (rules.decks, rules.build, rules.moves) == (1, "alternating", "runs")
        and rules.spaces in ("kings", "any")
        and rules.foundations in ("empty", "aces")
        and not (rules.jokers or rules.cells or rules.reserve)
        and rules.stock <= _MAX_STOCK
    )
