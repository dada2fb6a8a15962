"""`frequencies`: how often each kind of hand is dealt."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from math import comb
from typing import TYPE_CHECKING, Any

import numpy as np

from oddslab.cards.notation import Cards
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.poker.engine.trials import Findings, parse_effort, rounded_text, share_text, stderr_of
from oddslab.poker.ranges.spots import Spot, parse_spot
from oddslab.poker.rules.games import Game, parse_game
from oddslab.poker.rules.names import label, ladder
from oddslab.poker.rules.strengths import CATEGORIES, Ranking
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import odds_against, odds_text
from oddslab.runner.plan import Cluster

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CHEAP_SECONDS = 45
"""A table of counts is wanted whole, so it is worth a longer wait than an equity."""


@dataclass(frozen=True)
class Frequencies(Result):
    _spot: Spot
    _title: str
    _findings: Findings

    def _summary(self) -> dict[str, Any]:
        lows = {row["category"]: row["probability"] for row in self._low_rows()}
        game = self._spot.game
        return self._findings.summary() | {"total": self._total(), "cards": game.hole + game.board} | lows

    def _total(self) -> int:
        game, cards = self._spot.game, self._spot.deck.bit_count()
        return self._findings.estimates[0].trials or comb(cards, game.hole) * comb(cards - game.hole, game.board)

    def _counts(self) -> list[dict[str, int]]:
        """For each ranking, the hands on each rung, best first."""
        game = self._spot.game
        counts = iter(np.rint(self._findings.estimates[0].means * self._total()).astype(int).tolist())
        worst_first = [[(name, next(counts)) for name in ladder(game, ranking).names] for ranking in game.rankings]
        return [dict(reversed(rungs)) for rungs in worst_first]

    def _rows(self) -> list[dict[str, Any]]:
        counts = self._counts()[0]
        if self._spot.game.is_lowball:
            unpaired = sum(count for name, count in counts.items() if name not in CATEGORIES)
            counts = {"high_card": unpaired} | {name: count for name, count in counts.items() if name in CATEGORIES}
        return self._table_rows(counts)

    def _low_rows(self) -> list[dict[str, Any]]:
        if self._spot.game.rankings == (Ranking.HIGH,):
            return []
        return self._table_rows({name: n for name, n in self._counts()[-1].items() if n and name not in CATEGORIES})

    def _table_rows(self, counts: dict[str, int]) -> list[dict[str, Any]]:
        total, trials = self._total(), self._findings.estimates[0].trials
        return [
            {
                "category": category,
                "count": count,
                "probability": count / total,
                "odds_against": odds_against(count / total),
                "or_better": at_least / total,
                "stderr": stderr_of(count / total, count / total, trials),
            }
            for (category, count), at_least in zip(counts.items(), accumulate(counts.values()), strict=True)
        ]

    def _page(self) -> Page:
        tables = [self._table(self._rows(), "")] + ([self._table(lows, "Lows")] if (lows := self._low_rows()) else [])
        return Page(self._title, [*tables, self._method_line()])

    def _method_line(self) -> str:
        return self._findings.method_line() if self._findings.sample else f"Exact: all {self._total():,} hands."

    def _table(self, rows: list[dict[str, Any]], title: str) -> Table:
        trials = self._findings.estimates[0].trials
        cells = [
            [
                label(row["category"]),
                f"{row['count']:,}",
                share_text(row["probability"], row["stderr"]),
                *([] if trials else [odds_text(row["odds_against"])]),
                rounded_text(row["or_better"], trials),
            ]
            for row in rows
            if row["count"]
        ]
        return Table(
            ["Hand", "Count", "Chance", *([] if trials else ["Odds against"]), "Or better"], cells, title=title
        )

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.bars import draw_chances

        rows = self._low_rows() + self._rows()[1:] if self._spot.game.is_lowball else self._rows() + self._low_rows()
        draw_chances(figure, self._title, self._method_line(), rows, "probability", "Share of hands")


def frequencies(
    *,
    game: str | None = None,
    cards: Amount | None = None,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
    exact: bool = False,
    trials: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
) -> Frequencies:
    """Count the hands of each category: five-card hands, or what a player has at a `game`'s showdown.

    `cards` is how many the player has seen, the board included: `game="holdem", cards=5` stops at the flop.
    """
    effort = parse_effort(exact, trials, margin, seed, workers, journal, cluster)
    rules = parse_game("stud" if game is None else game, jokers, bug, wild, trips_beat_straight)
    least, most = rules.hole + 3 if rules.plays_two else 5, rules.hole + rules.board
    count = (most if game else 5) if cards is None else parse_count(cards, "--cards", least, most)
    spot = parse_spot(_stopped_at(rules, count), ["random"], None, None)
    heading = (rules if game else replace(rules, title="Poker")).heading
    title = f"{heading}: " + ("five-card hands" if count == 5 else f"the best five of {count} cards")

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies.showdown import Census

    return survey([Census(spot)], effort, partial(Frequencies, spot, title), cheap_seconds=_CHEAP_SECONDS)


def _stopped_at(game: Game, cards: int) -> Game:
    """Except in Omaha, it does not matter which of the cards are on the board."""
    return replace(game, board=cards - game.hole) if game.plays_two else replace(game, hole=cards, board=0)
