"""A bar for the chance of each kind of hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from oddslab.poker.engine.trials import share_text
from oddslab.poker.rules.names import label
from oddslab.results.colours import BLUE, ORANGE
from oddslab.results.plotting import add_title, labelled_bars, percent_ticks
from oddslab.runner.intervals import Z95


def draw_chances(figure: Figure, title: str, note: str, rows: Sequence[Mapping[str, Any]], key: str, axis: str) -> None:
    """Draws, which can stand beside a made hand, get a colour of their own."""
    rows = [row for row in rows if row[key]]
    figure.set_size_inches(8, 2 + 0.3 * len(rows))
    add_title(figure, title, note)
    if not rows:
        figure.text(0.5, 0.5, "No such hand can be made.", ha="center")
        return
    axes = figure.subplots()
    errors = [row.get("stderr", 0.0) for row in rows]
    labelled_bars(
        axes,
        [label(row["category"]) for row in rows],
        [row[key] for row in rows],
        [share_text(row[key], error) for row, error in zip(rows, errors, strict=True)],
        half_widths=[Z95 * error for error in errors] if any(errors) else None,
        colours=[ORANGE if row.get("kind") == "draw" else BLUE for row in rows],
    )
    percent_ticks(axes.xaxis)
    axes.set_xlim(left=0)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
    axes.set_xlabel(axis)
