"""The show: a hand's score, with the count spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from oddslab.cards.notation import Cards, card_text, cards_text, check_distinct, parse_card, rank_of
from oddslab.cribbage.scoring import HAND_SIZE, JACK, Combination, parse_hand, scoring_combinations
from oddslab.inputs.numbers import parse_switch
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import counted


def score(hand: Cards, *, starter: str, crib: bool = False) -> "HandScore":
    """Score four cards with the `starter`. In the `crib`, a flush needs all five cards.

    Summary: `points`. Rows, one for each thing that scores: `combination, cards, points, total`.
    """
    cards = parse_hand(hand, HAND_SIZE, "that you hold, without the starter")
    turned, crib = parse_card(starter, "--starter"), parse_switch(crib, "crib")
    check_distinct([("the hand", cards), ("--starter", [turned])])
    return HandScore(cards, turned, crib, tuple(scoring_combinations(cards, turned, crib)))


@dataclass(frozen=True)
class HandScore(Result):
    _hand: tuple[int, ...]
    _starter: int
    _crib: bool
    _combinations: tuple[Combination, ...]

    _columns = ("combination", "cards", "points", "total")

    def _summary(self) -> dict[str, Any]:
        return {
            "method": "exact",
            "hand": cards_text(self._hand),
            "starter": card_text(self._starter),
            "points": sum(found.points for found in self._combinations),
        }

    def _rows(self) -> Iterator[dict[str, Any]]:
        total = 0
        for name, cards, points in self._combinations:
            total += points
            yield {"combination": name, "cards": cards_text(cards), "points": points, "total": total}

    def _page(self) -> Page:
        summary = self._summary()
        rows = [[_call(row), row["cards"], str(row["points"])] for row in self._rows()]
        heels = "The dealer also pegs 2 for his heels, which is no part of this count."
        return Page(
            f"Cribbage: {summary['hand']}{' in the crib' if self._crib else ''}, "
            f"with starter {summary['starter']}, scores {counted(summary['points'], 'point')}",
            [
                Table(["Count", "Cards", "Points"], rows, align="llr") if rows else "Nothing scores.",
                heels if rank_of(self._starter) == JACK else "",
            ],
        )


def _call(row: dict[str, Any]) -> str:
    """What a player says aloud."""
    calls = {
        "fifteen": "Fifteen",
        "pair": "and a pair is",
        "run": f"and a run of {row['points']} is",
        "flush": "and a flush is",
        "nobs": "and one for his nobs is",
    }
    call = f"{calls[row['combination']]} {row['total']}"
    return call.removeprefix("and ").capitalize() if row["total"] == row["points"] else call
