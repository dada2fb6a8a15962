"""How often each score comes, over every four cards and starter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, product
from typing import TYPE_CHECKING, Any

from oddslab.cards.notation import RANKS, SUITS, make_card
from oddslab.cribbage.scoring import HAND_SIZE, JACK, rank_points, suit_points
from oddslab.inputs.numbers import parse_switch
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, number, odds_against, odds_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def frequencies(*, crib: bool = False) -> "ScoreFrequencies":
    """The scores of all 12,994,800 hands with a starter. In the `crib`, a flush needs all five cards.

    Summary: `total, mean`. Rows: `points, count, probability, or_better, odds_against`.
    """
    crib = parse_switch(crib, "crib")
    counts: Counter[int] = Counter()
    for held in combinations_with_replacement(range(len(RANKS)), HAND_SIZE):
        for starter in range(len(RANKS)):
            ranks = (*held, starter)
            for bonus, ways in _suit_bonuses(_pattern(ranks), crib).items():
                counts[rank_points(tuple(sorted(ranks))) + bonus] += ways
    return ScoreFrequencies(crib, tuple(counts[points] for points in range(max(counts) + 1)))


def _pattern(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """Stand-in ranks that keep all that matters to suits: which ranks are equal, and which is the jack."""
    return tuple(JACK if rank == JACK else ranks.index(rank) for rank in ranks)


@cache
def _suit_bonuses(ranks: tuple[int, ...], crib: bool) -> Counter[int]:
    """The points for a flush and nobs, over every way to give suits to these ranks. The starter's is last."""
    *held, starter_rank = ranks
    groups = [combinations(_cards_of(rank), count) for rank, count in Counter(held).items()]
    hands = [tuple(chain(*parts)) for parts in product(*groups)]
    deals = product(hands, _cards_of(starter_rank))
    return Counter(suit_points(hand, starter, crib) for hand, starter in deals if starter not in hand)


def _cards_of(rank: int) -> list[int]:
    return [make_card(rank, suit) for suit in range(len(SUITS))]


@dataclass(frozen=True)
class ScoreFrequencies(Result):
    _crib: bool
    _counts: tuple[int, ...]

    def _summary(self) -> dict[str, Any]:
        total = sum(self._counts)
        mean = sum(points * count for points, count in enumerate(self._counts)) / total
        return {"method": "exact", "total": total, "mean": mean}

    def _rows(self) -> Iterator[dict[str, Any]]:
        total = sum(self._counts)
        for points, count in enumerate(self._counts):
            yield {
                "points": points,
                "count": count,
                "probability": count / total,
                "or_better": sum(self._counts[points:]) / total,
                "odds_against": odds_against(count / total),
            }

    def _title(self) -> str:
        return f"Cribbage: the score of a random {'crib' if self._crib else 'four-card hand'} with the starter"

    def _method(self) -> str:
        summary = self._summary()
        return f"Exact, over {summary['total']:,} deals with no choice of discard. Mean: {number(summary['mean'], 3)}."

    def _page(self) -> Page:
        lines = [
            [
                str(row["points"]),
                f"{row['count']:,}",
                chance(row["probability"]),
                chance(row["or_better"]),
                odds_text(row["odds_against"]),
            ]
            for row in self._rows()
        ]
        table = Table(["Points", "Deals", "Chance", "Or better", "Odds against"], lines, align="r")
        return Page(self._title(), [table, self._method()])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.results.plotting import add_title, percent_ticks

        scores = range(len(self._counts))
        axes = figure.subplots()
        axes.bar(scores, [row["probability"] for row in self._rows()])
        axes.set(xlabel="Points", ylabel="Share of deals", xticks=scores, xlim=(-1, len(scores)))
        axes.grid(axis="y")
        percent_ticks(axes.yaxis)
        add_title(figure, self._title(), self._method())
