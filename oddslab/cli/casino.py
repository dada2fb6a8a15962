"""`oddslab casino`."""

from typing import Annotated, Any

import typer

from oddslab import casino
from oddslab.casino.stud.rules import USUAL_PAYS
from oddslab.cli.command import command, new_group
from oddslab.cli.options import WORKERS, text_option
from oddslab.results import Result

app = new_group("Banking games: what each bet costs, and the best play.")

_Decks = Annotated[str, typer.Option(metavar="N", help="Decks in the shoe.")]


@command(app, examples=["casino baccarat", 'casino baccarat --decks 6 --tie-pays 9 --removed "4 4 K 7"'], plot=True)
def baccarat(
    decks: _Decks = "8",
    commission: Annotated[str, typer.Option(metavar="SHARE", help="Taken from a banker win.")] = "5%",
    tie_pays: Annotated[str, typer.Option(metavar="N", help="What a tie pays, to one.")] = "8",
    removed: Annotated[str | None, text_option("CARDS", "Cards that have left the shoe; suits are optional.")] = None,
) -> Result:
    """The edge on banker, player and tie."""
    return casino.baccarat(decks=decks, commission=commission, tie_pays=tie_pays, removed=removed)


@command(app, examples=["casino chemin-de-fer"])
def chemin_de_fer() -> Result:
    """The best mixed strategies for Player and Banker."""
    return casino.chemin_de_fer()


@command(app, examples=["casino red-dog --decks 8"], plot=True)
def red_dog(decks: _Decks = "6") -> Result:
    """Casino Red Dog: the edge, and when to raise."""
    return casino.red_dog(decks=decks)


@command(app, examples=["casino in-between --post-loses 2"], plot=True)
def in_between(
    decks: _Decks = "1",
    post_loses: Annotated[str, typer.Option(metavar="N", help="Bets lost when the third card matches an end.")] = "1",
) -> Result:
    """In-Between (Acey-Deucey): which spreads to bet on."""
    return casino.in_between(decks=decks, post_loses=post_loses)


@command(app, examples=['casino home-red-dog "Ah 4h Qs 9d 3c"'])
def home_red_dog(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your five cards.")],
    removed: Annotated[str | None, text_option("CARDS", "Other cards that you have seen.")] = None,
) -> Result:
    """The chance to beat the turned card in its suit."""
    return casino.home_red_dog(" ".join(hand), removed=removed)


@command(app, examples=["casino faro", 'casino faro --removed "K 7 7 K 2 K 9"'], plot=True)
def faro(
    decks: _Decks = "1",
    removed: Annotated[str | None, text_option("CARDS", "Every card shown so far, the soda included.")] = None,
) -> Result:
    """The edge on a rank and on calling the turn."""
    return casino.faro(decks=decks, removed=removed)


@command(app, examples=['casino caribbean-stud "Ah Kd Jc 8s 3h" --dealer Qs'], shared=WORKERS)
def caribbean_stud(
    hand: Annotated[list[str] | None, typer.Argument(metavar="HAND", help="Your five cards, for advice.")] = None,
    dealer: Annotated[str | None, text_option("CARD", "The dealer's upcard.")] = None,
    decks: Annotated[str, typer.Option(metavar="N", help="The game has one deck.")] = "1",
    pays: Annotated[str, typer.Option(metavar="LIST", help="The raise's odds, from a pair to a royal.")] = USUAL_PAYS,
    **options: Any,
) -> Result:
    """The exact edge, or raise-or-fold for a hand.

    Without a hand it plays every deal, which takes a few seconds.
    """
    return casino.caribbean_stud(" ".join(hand) if hand else None, dealer=dealer, decks=decks, pays=pays, **options)
