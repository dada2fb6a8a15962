"""`video_poker`: a pay table's return under best play."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount
from oddslab.poker.rules.names import label
from oddslab.poker.rules.pay_tables import PayTable, parse_pay_table
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, money, number, odds_against, odds_text, percent
from oddslab.runner.parallel import parse_workers

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class VideoPoker(Result):
    _table: PayTable
    _chances: list[float]

    def _summary(self) -> dict[str, Any]:
        rows = self._rows()
        mean = sum(row["contribution"] for row in rows)
        variance = sum(row["probability"] * (row["pays"] - mean) ** 2 for row in rows)
        figures = {"expected_return": mean, "variance": variance, "house_edge": 1 - mean}
        return {"method": "exact", "paytable": self._table.name} | figures

    def _rows(self) -> list[dict[str, Any]]:
        lines = [(line.name, line.pays) for line in self._table.lines] + [("nothing", 0)]
        return [
            {"category": name, "pays": pays, "probability": share, "contribution": pays * share}
            for (name, pays), share in zip(lines, self._chances, strict=True)
        ]

    def _headline(self) -> str:
        figures = self._summary()
        paid, variance = percent(figures["expected_return"], 4), number(figures["variance"], 2)
        return f"Return: {paid} of each coin bet. Variance: {variance}.\nExact, with the best hold on every deal."

    def _page(self) -> Page:
        rows = [
            [
                label(row["category"]),
                money(row["pays"]),
                chance(row["probability"], 4),
                odds_text(odds_against(row["probability"])),
                percent(row["contribution"], 4),
            ]
            for row in self._rows()
        ]
        table = Table(["Hand", "Pays", "Chance", "Odds against", "Return"], rows)
        return Page(f"Video poker: {self._table.heading}", [table, self._headline()])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.bars import draw_chances

        title = f"Video poker: {self._table.heading}"
        draw_chances(figure, title, self._headline(), self._rows(), "contribution", "Return from each hand")


def video_poker(paytable: FilePath, *, workers: Amount | None = None) -> VideoPoker:
    """The exact return of jacks-or-better, bonus, deuces-wild, joker-poker or a TOML file, under best play."""
    threads = parse_workers(workers)
    table = parse_pay_table(paytable)

    from oddslab.poker.engine.shortcuts.best_play import line_chances

    return VideoPoker(table, line_chances(table, threads).tolist())
