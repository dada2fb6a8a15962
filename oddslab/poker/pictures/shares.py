"""Each player's share of the pot, and how it moved street by street."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oddslab.poker.engine.tallies.figures import SHARE
from oddslab.poker.engine.trials import Estimate, share_text
from oddslab.poker.ranges.spots import Spot
from oddslab.results.colours import SERIES
from oddslab.results.plotting import add_title, labelled_bars, percent_ticks
from oddslab.runner.intervals import Z95

_NAME_LENGTH = 24
_MARKERS = "os^Dv"


def draw_shares(figure: Figure, spot: Spot, streets: dict[str, Estimate], method: str) -> None:
    """The last of `streets` is the present."""
    names = [_short(player.label) for player in spot.players]
    colours = [colour for colour, _ in zip(cycle(SERIES), names, strict=False)]
    heights = [1.1 + 0.35 * len(names)] + [3.4] * (len(streets) > 1)
    figure.set_size_inches(8, sum(heights) + 0.9)
    panels = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    _draw_present(panels[0].subplots(), names, colours, [*streets.values()][-1])
    if len(streets) > 1:
        _draw_streets(panels[1].subplots(), names, colours, streets)
    sampled_before = any(estimate.trials for estimate in [*streets.values()][:-1])
    note = f"{spot.shown_cards()} {method}" + " Earlier streets are sampled, with 95% intervals." * sampled_before
    add_title(figure, f"{spot.game.heading}: equity", note.strip())


def _draw_present(axes: Axes, names: list[str], colours: list[str], now: Estimate) -> None:
    shares = now.means[SHARE].tolist()
    labels = [share_text(share, error) for share, error in zip(shares, now.stderr, strict=True)]
    labelled_bars(
        axes, names, shares, labels, half_widths=list(Z95 * now.stderr) if now.trials else None, colours=colours
    )
    axes.set_xlim(0, 1.25 * max(now.means[SHARE] + Z95 * now.stderr))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
    percent_ticks(axes.xaxis)
    axes.set_xlabel("Share of the pot")


def _draw_streets(axes: Axes, names: list[str], colours: list[str], streets: dict[str, Estimate]) -> None:
    shares = np.array([estimate.means[SHARE] for estimate in streets.values()]).T
    errors = np.array([Z95 * estimate.stderr for estimate in streets.values()]).T
    for name, colour, marker, own, error in zip(names, colours, cycle(_MARKERS), shares, errors, strict=False):
        axes.errorbar(range(len(own)), own, error if error.any() else None, color=colour, marker=marker, label=name)
    axes.set_xticks(range(len(streets)), list(streets))
    axes.set(ylim=(-0.03, 1.03), xlim=(-0.3, len(streets) - 0.7), ylabel="Share of the pot")
    percent_ticks(axes.yaxis)
    axes.grid(axis="y")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8.5)


def _short(label: str) -> str:
    return label if len(label) <= _NAME_LENGTH else label[: _NAME_LENGTH - 3] + "..."
