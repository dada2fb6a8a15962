"""Solitaire: how often a game can be won, how often a player wins it, and how to win one deal."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["deal", "games", "solve", "winrate"]

if TYPE_CHECKING:
    from oddslab.solitaire.answers.catalogue import games
    from oddslab.solitaire.answers.one_deal import deal
    from oddslab.solitaire.answers.rates import winrate
    from oddslab.solitaire.answers.solving import solve
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "deal": "answers.one_deal",
            "games": "answers.catalogue",
            "solve": "answers.solving",
            "winrate": "answers.rates",
        },
    )
