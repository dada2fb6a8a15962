"""The answer that most banking games give: a list of bets, and what each costs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Column(NamedTuple):
    """How people see one key of the rows."""

    key: str
    header: str
    text: Callable[[Any], str] = str


def edge_text(edge: float | Fraction) -> str:
    return percent(float(edge), 3)


BET = Column("bet", "Bet", lambda name: name[0].upper() + name[1:])
WINS = Column("probability", "Wins", chance)
HOUSE_EDGE = Column("house_edge", "House edge", edge_text)


@dataclass(frozen=True)
class Bets(Result):
    """Each of `_bets` has `bet`, `probability` and `house_edge`, and may have more. Fractions leave as floats."""

    _game: str
    _rules: str
    _headline: Mapping[str, Any]
    _bets: Sequence[Mapping[str, Any]]
    _shown: Sequence[Column]
    _advice: str

    def _summary(self) -> dict[str, Any]:
        return {"method": "exact", "rules": self._rules} | with_floats(self._headline)

    def _rows(self) -> list[dict[str, Any]]:
        return [with_floats(bet) for bet in self._bets]

    def _page(self) -> Page:
        lines = [["" if row[key] is None else text(row[key]) for key, _, text in self._shown] for row in self._rows()]
        table = Table([column.header for column in self._shown], lines)
        return Page(self._game, [f"{self._rules}. Exact.", table, self._advice])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.results.colours import GREEN, RED
        from oddslab.results.plotting import add_title, labelled_bars, percent_ticks

        names, edges = zip(*((BET.text(row["bet"]), row["house_edge"]) for row in self._rows()), strict=True)
        figure.set_size_inches(8, 2.2 + 0.3 * len(names))
        axes = figure.subplots()
        colours = [RED if edge > 0 else GREEN for edge in edges]
        labelled_bars(axes, names, edges, list(map(edge_text, edges)), colours=colours)
        axes.set_xlabel("House edge" + (" (below zero, the bet gains)" if min(edges) < 0 else ""))
        percent_ticks(axes.xaxis)
        add_title(figure, f"{self._game}: what each bet costs", f"{self._rules}. Exact.")


def with_floats(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: float(value) if isinstance(value, Fraction) else value for key, value in row.items()}
