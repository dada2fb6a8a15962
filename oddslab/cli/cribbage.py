"""`oddslab cribbage`."""

from typing import Annotated

import typer

from oddslab import cribbage
from oddslab.cli.command import command, new_group
from oddslab.cli.options import text_option
from oddslab.results import Result

app = new_group("Cribbage: score a hand, choose a discard.")

_Crib = Annotated[bool, typer.Option("--crib", help="Count as the crib, where a flush needs all five cards.")]


@command(app, examples=['cribbage score "5h 5c 5s Jd" --starter 5d'])
def score(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="The four cards that you hold.")],
    starter: Annotated[str, text_option("CARD", "The card that was cut.")],
    crib: _Crib = False,
) -> Result:
    """Score a hand, with the count spelled out."""
    return cribbage.score(" ".join(hand), starter=starter, crib=crib)


@command(app, examples=['cribbage discard "2c 3d 5h 5s Jh Kd" --dealer'], plot=True)
def discard(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="The six cards that you were dealt.")],
    dealer: Annotated[bool, typer.Option("--dealer", help="You dealt, so the crib is yours.")] = False,
) -> Result:
    """Rank the 15 discards by the average hand, plus or minus the crib."""
    return cribbage.discard(" ".join(hand), dealer=dealer)


@command(app, examples=["cribbage frequencies"], plot=True)
def frequencies(crib: _Crib = False) -> Result:
    """How often each score comes."""
    return cribbage.frequencies(crib=crib)
