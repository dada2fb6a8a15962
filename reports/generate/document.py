"""A Markdown report, with its figures and CSV tables in folders beside it."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from pandas import DataFrame

FOLDER = Path(__file__).parents[1]
SEED = 1


class Report:
    def __init__(self, name: str) -> None:
        self._name = name
        self._blocks: list[str] = []

    def text(self, text: str) -> None:
        self._blocks.append(inspect.cleandoc(text))

    def table(self, headers: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> None:
        rule = [":--" if column < text_columns else "--:" for column in range(len(headers))]
        self._blocks.append("\n".join(f"| {' | '.join(map(str, row))} |" for row in [headers, rule, *rows]))

    def data(self, name: str, rows: Sequence[Mapping[str, Any]]) -> str:
        """Save the rows at full precision, and return a link to them."""
        DataFrame(rows).to_csv(self._file(f"tables/{name}.csv"), index=False)
        return f"[CSV](tables/{name}.csv)"

    def picture(self, name: str, figure: Figure) -> str:
        """Save the figure, and return its address."""
        figure.savefig(self._file(f"figures/{name}.png"), dpi=130)
        return f"figures/{name}.png"

    def show(self, name: str, description: str, figure: Figure) -> None:
        self._blocks.append(f"![{description}]({self.picture(name, figure)})")

    def save(self) -> Path:
        footer = f"Made by `python -m reports.generate {self._name}`."
        path = self._file(f"{self._name}.md")
        path.write_text("\n\n".join([*self._blocks, footer]) + "\n", encoding="utf-8")
        return path

    def _file(self, name: str) -> Path:
        (FOLDER / name).parent.mkdir(exist_ok=True)
        return FOLDER / name
