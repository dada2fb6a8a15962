"""Odds and strategy for card games. The command `oddslab GROUP VERB` is the function `oddslab.GROUP.verb()`."""

from typing import TYPE_CHECKING

from oddslab.errors import InputError
from oddslab.lazy import lazy_exports
from oddslab.version import __version__ as __version__

__all__ = ["InputError", "Result", "blackjack", "casino", "cribbage", "odds", "piquet", "poker", "solitaire"]

if TYPE_CHECKING:
    from oddslab import blackjack, casino, cribbage, piquet, poker, solitaire
    from oddslab.dealing import odds
    from oddslab.results import Result
else:
    _GAMES = ("poker", "blackjack", "solitaire", "casino", "cribbage", "piquet")
    __getattr__, __dir__ = lazy_exports(
        __name__, {"Result": "results", "odds": "dealing", **{game: game for game in _GAMES}}
    )
