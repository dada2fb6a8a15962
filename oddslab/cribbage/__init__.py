"""Cribbage: what a hand scores, what to throw to the crib, and how often each score comes."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["discard", "frequencies", "score"]

if TYPE_CHECKING:
    from oddslab.cribbage.distribution import frequencies
    from oddslab.cribbage.show import score
    from oddslab.cribbage.throws import discard
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"score": "show", "discard": "throws", "frequencies": "distribution"})
