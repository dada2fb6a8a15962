"""The one plot style. It leaves pyplot and the user's own matplotlib settings alone."""

import io
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter

from oddslab.results.colours import BLUE, INK, SERIES

_STYLE: Any = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#999999",
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.size": 10,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "text.color": INK,
    "text.parse_math": False,  # "$5" is money.
}
_TITLE_LETTERS_PER_INCH = 10


class StyledFigure(Figure):
    """Keeps the style for the tick labels that matplotlib makes late, and shows itself in a notebook."""

    def draw(self, renderer: Any) -> None:
        with matplotlib.rc_context(_STYLE):
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return picture_bytes(self, "png", dpi=100)


def drawn(draw: Callable[[Figure], None]) -> Figure:
    with matplotlib.rc_context(_STYLE):
        figure = StyledFigure(figsize=(8, 4.5), layout="constrained")
        draw(figure)
    return figure


def picture_bytes(figure: Figure, form: str, dpi: int = 150) -> bytes:
    """The picture as png, svg or pdf, with no date in it, so that the same answer gives the same file."""
    picture = io.BytesIO()
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(form)
    with matplotlib.rc_context({"svg.hashsalt": "oddslab"}):
        figure.savefig(picture, format=form, dpi=dpi, metadata=metadata)
    return picture.getvalue()


def add_title(figure: Figure, title: str, note: str = "") -> None:
    """A title above and a small note (rules, method, what the bars mean) below. Size the figure first."""
    letters = int(_TITLE_LETTERS_PER_INCH * figure.get_figwidth())
    figure.suptitle(_wrapped(title, letters), fontsize=12, fontweight="bold")
    if note:
        figure.supxlabel(_wrapped(note, int(1.45 * letters)), fontsize=8.5, color="#555555")


def percent_ticks(axis: Axis) -> None:
    """Label an axis of fractions in percent."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 10):zg}%"))


def labelled_bars(
    axes: Axes,
    names: Sequence[str],
    values: Sequence[float],
    labels: Sequence[str],
    *,
    half_widths: Sequence[float] | None = None,
    colours: Sequence[str] | str = BLUE,
) -> None:
    """Horizontal bars from the top down, each with its figure at its end and, if sampled, its interval."""
    places = range(len(names))
    bars = axes.barh(places, values, xerr=half_widths, color=colours, height=0.65, ecolor=INK, capsize=3)
    axes.bar_label(bars, labels, padding=4, fontsize=9)
    axes.set_yticks(places, names)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.margins(x=0.25)
    axes.grid(axis="x")


def _wrapped(text: str, letters: int) -> str:
    return "\n".join(textwrap.fill(line, letters, max_lines=4, placeholder=" ...") for line in text.splitlines())
