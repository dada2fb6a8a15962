"""Which players this package offers, and their default budgets. Nothing here imports Numba."""

from oddslab.solitaire.model.engine import Choice
from oddslab.solitaire.model.rules import BuildingRules, Rules

_PACKAGE = "oddslab.solitaire.building"
# The solver's default nodes for each style, and the seconds that a deal then takes.
_BUDGETS = {
    "cells": (1_000_000, 0.0003),
    "cells-in-suit": (1_000_000, 0.003),
    "open": (1_000_000, 0.02),
    "reserve": (1_000_000, 0.02),
    "face-down": (1_000_000, 0.05),
    "one-pass": (500_000, 0.08),
    "open-one-pass": (500_000, 0.15),
}


def choose(rules: Rules, player: str) -> Choice | None:
    if not isinstance(rules, BuildingRules):
        return None
    max_nodes, seconds = _BUDGETS[style_of(rules)]
    return {
        "solver": Choice(f"{_PACKAGE}.solver", "Solver", max_nodes=max_nodes, seconds=seconds),
        "expert": Choice(f"{_PACKAGE}.expert", "Expert", effort=20_000, seconds=0.1),
        "greedy": Choice(f"{_PACKAGE}.habits", "Greedy", seconds=1e-4),
        "random": Choice(f"{_PACKAGE}.habits", "Random", seconds=2e-4),
    }[player]


def style_of(rules: BuildingRules) -> str:
    """Games of one style are searched alike."""
    if rules.stock and rules.passes is not None:
        return "one-pass" if any(rules.face_down) else "open-one-pass"
    if rules.reserve:
        return "reserve"
    if rules.stock or any(rules.face_down):
        return "face-down"
    if rules.cells:
        return "cells-in-suit" if rules.build == "suit" else "cells"
    return "open"
