"""The base of every answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from oddslab.results.data import Row, csv_text, json_text, plain_row
from oddslab.results.markup import page_html, page_html_document, page_markdown
from oddslab.results.page import Page

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Result(ABC):
    """An answer. Its public face is `summary`, `rows`, `to_frame()`, `to_markdown()` and `plot()`.

    Each command has a frozen dataclass of its own, which supplies `_summary`, `_rows`, `_page` and maybe `_draw`.
    """

    _columns: ClassVar[tuple[str, ...]] = ()
    """The columns of a result that may have no rows."""

    def __init_subclass__(cls) -> None:
        # @dataclass would put its own repr over an inherited one.
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    @property
    def summary(self) -> dict[str, Any]:
        """The headline figures and how they were got, as scalars."""
        return plain_row(self._summary())

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The table, a dict a row. An answer with no table has its summary as its one row."""
        return [plain_row(row) for row in self._rows()]

    def to_frame(self) -> "DataFrame":
        """The rows as a pandas DataFrame."""
        from pandas import DataFrame

        rows = self.rows
        return DataFrame(rows, columns=self._column_names(rows))

    def to_markdown(self) -> str:
        """What the terminal shows, as Markdown."""
        return page_markdown(self._page())

    def plot(self) -> "Figure":
        """The picture, as a matplotlib Figure; keep it with `savefig`."""
        from oddslab.results.plotting import drawn

        return drawn(self._draw)

    def __repr__(self) -> str:
        from oddslab.results.terminal import page_text

        return page_text(self._page())

    def _repr_html_(self) -> str:
        return page_html(self._page())

    @abstractmethod
    def _summary(self) -> Mapping[str, Any]: ...

    def _rows(self) -> Iterable[Mapping[str, Any]]:
        return [self._summary()]

    @abstractmethod
    def _page(self) -> Page: ...

    def _draw(self, figure: "Figure") -> None:
        raise NotImplementedError("This result has no picture; to_frame() gives its numbers.")

    def _text(self, form: str) -> str:
        """The result as a file or stream of the given form: json, csv, md or html."""
        if form == "json":
            return json_text(self.summary, self.rows)
        if form == "csv":
            rows = self.rows
            return csv_text(rows, self._column_names(rows))
        return page_html_document(self._page()) if form == "html" else self.to_markdown()

    def _file_text(self, extension: str) -> str:
        """What `--output` saves."""
        return self._text(extension)

    def _column_names(self, rows: list[Row]) -> list[str]:
        return list(dict.fromkeys(name for row in rows for name in row) or self._columns)
