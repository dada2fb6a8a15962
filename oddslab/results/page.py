"""What people read, before it is laid out for a terminal, Markdown or HTML. All text here is plain, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    """A table cell that stands out. `fill` is a pale colour such as "#cfe8f7"; its text is then black."""

    text: str
    fill: str = ""
    bold: bool = False


@dataclass(frozen=True)
class Table:
    """`align` has a letter (l, c or r) a column; the last letter serves all further columns.

    Only left-aligned columns wrap to fit a terminal. A `compact` table has one space between columns, for wide grids.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    align: str = "lr"
    title: str = ""
    compact: bool = False

    def alignment(self, column: int) -> str:
        return {"l": "left", "c": "center", "r": "right"}[self.align[min(column, len(self.align) - 1)]]

    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in self.rows]


@dataclass(frozen=True)
class Preformatted:
    """Lines whose spacing matters, such as a solitaire layout."""

    text: str


@dataclass(frozen=True)
class Page:
    """A title that repeats the question, then paragraphs, tables and layouts. Empty paragraphs are left out."""

    title: str
    blocks: Sequence[str | Table | Preformatted]
