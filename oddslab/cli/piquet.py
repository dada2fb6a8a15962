"""`oddslab piquet`."""

from typing import Annotated

import typer

from oddslab import piquet
from oddslab.cli.command import command, new_group
from oddslab.cli.options import text_option
from oddslab.results import Result

app = new_group("Piquet: the chance that a declaration is good.")


@app.callback()
def _group() -> None:
    pass  # Without a callback, Typer would turn a group of one verb into that verb.


@command(app, examples=['piquet declare "As Ks Qs Js 8s Ah Th 9h 8h Ad 7d Kc"'])
def declare(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your twelve cards.")],
    removed: Annotated[str | None, text_option("CARDS", "Cards not in the other hand, such as your discards.")] = None,
) -> Result:
    """Score point, sequences and sets, with the chance that each is good."""
    return piquet.declare(" ".join(hand), removed=removed)
