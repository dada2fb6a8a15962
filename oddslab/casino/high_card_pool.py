"""Home Red Dog, or High Card Pool: a bet that one of five cards beats the turned card in its suit."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddslab.cards.notation import DECK, SUIT_NAMES, Cards, card_text, cards_text, check_distinct, parse_cards, suit_of
from oddslab.casino.hands import parse_five_cards
from oddslab.errors import InputError
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, number, odds_against

_ADVICE = {"bet": "Bet the pot", "pass": "Pass, or bet the least allowed", "either": "Bet or pass"}


def home_red_dog(hand: Cards, *, removed: Cards | None = None) -> "TurnedCard":
    """The chance that five cards hold one that beats the turned card in its suit. `removed` cards have been seen.

    Summary: `probability, fraction, odds_against`, the `ev` of a bet of 1 at even money, and the `best` play
    (`bet`, `pass` or `either`). Rows: `suit`, your `highest` card, and how many it `beats` of those `unseen`.
    """
    cards, seen = parse_five_cards(hand), parse_cards(removed, "--removed")
    check_distinct([("the hand", cards), ("--removed", seen)])
    if len(cards) + len(seen) == len(DECK):
        raise InputError("--removed leaves no card to turn.")
    return TurnedCard(cards, seen)


@dataclass(frozen=True)
class TurnedCard(Result):
    _hand: tuple[int, ...]
    _removed: tuple[int, ...]

    def _rows(self) -> Iterator[dict[str, Any]]:
        for suit, name in enumerate(SUIT_NAMES):
            unseen = [card for card in DECK if suit_of(card) == suit and card not in self._hand + self._removed]
            highest = max((card for card in self._hand if suit_of(card) == suit), default=None)
            yield {
                "suit": name,
                "highest": None if highest is None else card_text(highest),
                "beats": 0 if highest is None else sum(card < highest for card in unseen),
                "unseen": len(unseen),
            }

    def _counts(self) -> tuple[int, int]:
        return sum(row["beats"] for row in self._rows()), sum(row["unseen"] for row in self._rows())

    def _summary(self) -> dict[str, Any]:
        wins = Fraction(*self._counts())
        ev = 2 * wins - 1
        return {
            "method": "exact",
            "probability": float(wins),
            "fraction": str(wins),
            "odds_against": odds_against(float(wins)),
            "ev": float(ev),
            "best": "bet" if ev > 0 else "pass" if ev < 0 else "either",
        }

    def _page(self) -> Page:
        summary, (beaten, unseen) = self._summary(), self._counts()
        lines = [
            [row["suit"].capitalize(), row["highest"] or "none", f"{row['beats']} of {row['unseen']}"]
            for row in self._rows()
        ]
        return Page(
            f"Home Red Dog: {cards_text(self._hand)}",
            [
                f"Already seen: {cards_text(self._removed)}." if self._removed else "",
                Table(["Suit", "Your highest", "Beats"], lines),
                f"You beat {beaten} of the {unseen} unseen cards: {chance(summary['probability'])}. Exact; aces high.\n"
                f"{_ADVICE[summary['best']]}: each unit bet makes {number(summary['ev'], 3, signed=True)} on average.",
            ],
        )
