"""Piquet: what a hand can declare, and the chance that each declaration is good."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["declare"]

if TYPE_CHECKING:
    from oddslab.piquet.chances import declare
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"declare": "chances"})
