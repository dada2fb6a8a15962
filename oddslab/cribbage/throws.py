"""Which two of six cards to throw to the crib."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import TYPE_CHECKING, Any, NamedTuple

from oddslab.cards.notation import DECK, Cards, cards_text, rank_of, suit_of
from oddslab.cribbage.scoring import CRIB_FLUSH, JACK, parse_hand, rank_points, suit_points
from oddslab.inputs.numbers import parse_switch
from oddslab.results import Result
from oddslab.results.page import Cell, Page, Table
from oddslab.results.wording import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DEALT = 6
_THROWN = 2
_UNKNOWN_IN_CRIB = 3  # The opponent's two cards and the starter.
_METHOD = "Exact averages over every starter, with the opponent's two crib cards taken at random. Pegging is left out."


class _Throw(NamedTuple):
    thrown: tuple[int, ...]
    kept: tuple[int, ...]
    hand: Fraction
    crib: Fraction
    total: Fraction
    least: int
    most: int


def discard(hand: Cards, *, dealer: bool = False) -> "Discards":
    """Rank the 15 discards from six cards by the average hand, plus the crib for the `dealer` and else minus it.

    Rows, best first: `discard, keep, hand, crib, total`, and the `least` and `most` that the hand can score.
    """
    cards, dealer = parse_hand(hand, _DEALT, "that you were dealt"), parse_switch(dealer, "dealer")
    throws = [_weigh(cards, thrown, dealer) for thrown in combinations(cards, _THROWN)]
    return Discards(cards, dealer, tuple(sorted(throws, key=lambda throw: (-throw.total, -throw.hand))))


def _weigh(cards: Sequence[int], thrown: tuple[int, ...], dealer: bool) -> _Throw:
    kept = tuple(card for card in cards if card not in thrown)
    unseen = [card for card in DECK if card not in cards]
    scores = [
        rank_points(tuple(sorted(map(rank_of, (*kept, starter))))) + suit_points(kept, starter, crib=False)
        for starter in unseen
    ]
    hand = Fraction(sum(scores), len(scores))
    crib = _crib_rank_points(thrown, unseen) + _crib_suit_points(thrown, unseen)
    return _Throw(thrown, kept, hand, crib, hand + crib if dealer else hand - crib, min(scores), max(scores))


def _crib_rank_points(thrown: Sequence[int], unseen: Sequence[int]) -> Fraction:
    left = Counter(map(rank_of, unseen))
    total = 0
    for ranks in combinations_with_replacement(left, _UNKNOWN_IN_CRIB):
        if ways := prod(comb(left[rank], ranks.count(rank)) for rank in set(ranks)):
            total += ways * rank_points(tuple(sorted((*ranks, *map(rank_of, thrown)))))
    return Fraction(total, comb(len(unseen), _UNKNOWN_IN_CRIB))


def _crib_suit_points(thrown: Sequence[int], unseen: Sequence[int]) -> Fraction:
    left, count = Counter(map(suit_of, unseen)), len(unseen)
    points = Fraction(0)
    if len(set(map(suit_of, thrown))) == 1:
        points += CRIB_FLUSH * Fraction(comb(left[suit_of(thrown[0])], _UNKNOWN_IN_CRIB), comb(count, _UNKNOWN_IN_CRIB))
    for jack in (card for card in (*thrown, *unseen) if rank_of(card) == JACK):
        if jack in thrown:
            points += Fraction(left[suit_of(jack)], count)
        else:  # The opponent must throw it, and the starter must be another card of its suit.
            points += Fraction(_THROWN, count) * Fraction(left[suit_of(jack)] - 1, count - 1)
    return points


@dataclass(frozen=True)
class Discards(Result):
    _cards: tuple[int, ...]
    _dealer: bool
    _throws: tuple[_Throw, ...]

    def _summary(self) -> dict[str, Any]:
        best = self._throws[0]
        return {"method": "exact", "dealer": self._dealer, "best": cards_text(best.thrown), "total": float(best.total)}

    def _rows(self) -> Iterator[dict[str, Any]]:
        for throw in self._throws:
            yield {
                "discard": cards_text(throw.thrown),
                "keep": cards_text(throw.kept),
                "hand": float(throw.hand),
                "crib": float(throw.crib),
                "total": float(throw.total),
                "least": throw.least,
                "most": throw.most,
            }

    def _title(self) -> str:
        return f"Cribbage: discards from {cards_text(self._cards)} to {'your' if self._dealer else 'their'} crib"

    def _page(self) -> Page:
        rows, best = self.rows, self.summary["total"]
        lines = [
            [
                Cell(row["discard"], bold=row["total"] == best),
                row["keep"],
                f"{row['least']} to {row['most']}",
                number(row["hand"], 2),
                number(row["crib"] if self._dealer else -row["crib"], 2, signed=True),
                Cell(number(row["total"], 2), bold=row["total"] == best),
            ]
            for row in rows
        ]
        advice = " or ".join(row["discard"] for row in rows if row["total"] == best)
        table = Table(["Throw", "Keep", "Hand range", "Hand", "Crib", "Total"], lines, align="llr")
        return Page(self._title(), [f"Throw {advice}.", table, _METHOD])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.results.plotting import add_title, labelled_bars

        figure.set_size_inches(8, 5.5)
        totals = [row["total"] for row in self.rows]
        axes = figure.subplots()
        labelled_bars(axes, [row["discard"] for row in self.rows], totals, [number(total, 2) for total in totals])
        axes.set(xlabel=f"Average points: hand {'plus' if self._dealer else 'minus'} crib", ylabel="Cards thrown")
        add_title(figure, self._title(), _METHOD)
