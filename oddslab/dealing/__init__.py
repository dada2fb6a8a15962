"""The exact chance to be dealt a hand that is described in plain terms, from any pack."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["odds"]

if TYPE_CHECKING:
    from oddslab.dealing.answer import odds
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"odds": "answer"})
