"""Blackjack: exact strategy and house edge, card counting, and simulation of real shoes."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["Rules", "chart", "dealer", "edge", "grade", "hand", "indices", "removal", "simulate"]

if TYPE_CHECKING:
    from oddslab.blackjack.rules import Rules
    from oddslab.blackjack.verbs.best_chart import chart
    from oddslab.blackjack.verbs.dealer_totals import dealer
    from oddslab.blackjack.verbs.graded_chart import grade
    from oddslab.blackjack.verbs.hand_values import hand
    from oddslab.blackjack.verbs.house_edge import edge
    from oddslab.blackjack.verbs.index_plays import indices
    from oddslab.blackjack.verbs.removal_effects import removal
    from oddslab.blackjack.verbs.simulated_play import simulate
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "Rules": "rules",
            "chart": "verbs.best_chart",
            "dealer": "verbs.dealer_totals",
            "edge": "verbs.house_edge",
            "grade": "verbs.graded_chart",
            "hand": "verbs.hand_values",
            "indices": "verbs.index_plays",
            "removal": "verbs.removal_effects",
            "simulate": "verbs.simulated_play",
        },
    )
