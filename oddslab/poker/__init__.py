"""Poker: equity, outs, pot odds, ranges, draws and video poker, in thirteen games and with wild cards."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = [
    "anyone",
    "bet",
    "draw",
    "equity",
    "evaluate",
    "frequencies",
    "grid",
    "hits",
    "kernels",
    "outs",
    "pot_odds",
    "rank",
    "video_poker",
]

if TYPE_CHECKING:
    from oddslab.poker import kernels
    from oddslab.poker.verbs.batch import evaluate
    from oddslab.poker.verbs.census import frequencies
    from oddslab.poker.verbs.flops import hits
    from oddslab.poker.verbs.holds import draw
    from oddslab.poker.verbs.improving import outs
    from oddslab.poker.verbs.machines import video_poker
    from oddslab.poker.verbs.opponents import anyone
    from oddslab.poker.verbs.placing import rank
    from oddslab.poker.verbs.prices import bet, pot_odds
    from oddslab.poker.verbs.shares import equity
    from oddslab.poker.verbs.starting_hands import grid
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "anyone": "verbs.opponents",
            "bet": "verbs.prices",
            "draw": "verbs.holds",
            "equity": "verbs.shares",
            "evaluate": "verbs.batch",
            "frequencies": "verbs.census",
            "grid": "verbs.starting_hands",
            "hits": "verbs.flops",
            "kernels": "kernels",
            "outs": "verbs.improving",
            "pot_odds": "verbs.prices",
            "rank": "verbs.placing",
            "video_poker": "verbs.machines",
        },
    )
