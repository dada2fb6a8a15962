"""`oddslab odds`, a group of one command."""

from typing import Annotated, Any

import typer

import oddslab
from oddslab.cli.command import command, new_group
from oddslab.cli.options import shared_option, text_option
from oddslab.results import Result

app = new_group("The exact chance of any hand from any pack.")

_PACKS = "standard (the default), piquet, skat, euchre, pinochle, bezique or canasta."
_DEAL = (
    shared_option("pack", text_option("NAME", _PACKS), str, "standard"),
    shared_option("decks", text_option("N", "Shuffle this many such packs together. Default: 1."), str, "1"),
    shared_option("cards", text_option("N", "Cards in the hand. Default: 13, or the usual hand for the pack.")),
    shared_option("removed", text_option("CARDS", "Cards that cannot be dealt, such as your own.")),
    shared_option("ranks", text_option("RANKS", "Your own pack's ranks, as in 9-A or A,2-7,J-K.")),
    shared_option("copies", text_option("N", "Copies of each card in your own pack.")),
    shared_option("jokers", text_option("N", "Jokers in all.")),
)


@command(
    app,
    examples=[
        'odds "aces >= 2 and hearts >= 5"',
        'odds "shape 4-3-3-3 and 15 <= hcp <= 17"',
        'odds "courts = 0" --pack piquet --cards 12',
        'odds "Qs and Jd" --pack pinochle',
    ],
    shared=_DEAL,
)
def odds(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="The hand, in quotes.")], **deal: Any
) -> Result:
    """The exact chance of any hand from any pack.

    Count ranks (aces), suits (hearts), colours (red), courts, honours, jokers, hcp or named cards (Qs). Compare with
    = != < <= > >=, add with +, and join with and, or, not and brackets. Also: shape 4-3-3-3, any suit >= 7,
    any rank >= 3, every suit >= 2, no courts, at least 2 red aces.
    """
    return oddslab.odds(question, **deal)
