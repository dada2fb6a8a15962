"""Heat maps of equity: orange where the hand is behind, blue where it is ahead."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from oddslab.cards.notation import JOKER, RANKS, SUIT_NAMES, rank_of, suit_of
from oddslab.poker.ranges.spots import shown
from oddslab.poker.rules.cardsets import ACE
from oddslab.results.colours import BLUE, INK, ORANGE, tint
from oddslab.results.plotting import add_title, percent_ticks
from oddslab.runner.intervals import Z95

_SHADES = LinearSegmentedColormap.from_list("equity", [ORANGE, "#ffffff", tint(BLUE, 0.7)]).with_extremes(bad="#d8d8d8")

Cells = Sequence[Sequence[tuple[str, float | None]]]


def draw_starting_hands(figure: Figure, title: str, note: str, cells: Cells) -> None:
    figure.set_size_inches(8.4, 8)
    axes = _heat_map(figure, cells, decimals=1)
    axes.set(xticks=[], yticks=[])
    add_title(figure, title, note)


def draw_next_cards(
    figure: Figure, title: str, note: str, equities: Mapping[int, tuple[float, float]], winners: Collection[int]
) -> None:
    """`equities` has each card's equity and its standard error."""
    ranks = range(max(ACE, *map(rank_of, equities)), min(map(rank_of, equities)) - 1, -1)
    suits = range(3, -1, -1)
    cards = [[4 * rank + suit for rank in ranks] for suit in suits]
    cells = [[(shown([card]), equities[card][0]) if card in equities else ("", None) for card in row] for row in cards]
    figure.set_size_inches(9, 4)
    axes = _heat_map(figure, cells, decimals=0)
    axes.set_xticks(range(len(ranks)), ["Joker" if 4 * rank == JOKER else RANKS[rank] for rank in ranks])
    axes.set_yticks(range(4), [SUIT_NAMES[suit].capitalize() for suit in suits])
    axes.set_title("Equity in percent after each next card. Framed cards put the hand ahead; grey ones cannot come.")
    for card in winners:
        corner = (ranks.index(rank_of(card)) - 0.45, suits.index(suit_of(card)) - 0.45)
        axes.add_patch(Rectangle(corner, 0.9, 0.9, fill=False, edgecolor=INK, linewidth=1.5, zorder=3))
    widest = 100 * Z95 * max(error for _, error in equities.values())
    add_title(figure, title, note + (f" Each card is within ±{widest:.2g} points." if widest else ""))


def _heat_map(figure: Figure, cells: Cells, decimals: int) -> Axes:
    axes = figure.subplots()
    shares = np.array([[np.nan if share is None else share for _, share in row] for row in cells])
    reach = max(np.nanmax(np.abs(shares - 0.5)), 0.05)
    edges = (np.arange(shares.shape[1] + 1) - 0.5, np.arange(shares.shape[0] + 1) - 0.5)
    mesh = axes.pcolormesh(*edges, shares, cmap=_SHADES, vmin=0.5 - reach, vmax=0.5 + reach, edgecolors="white")
    for row, line in enumerate(cells):
        for column, (name, share) in enumerate(line):
            figure_text = "" if share is None else f"\n{100 * share:.{decimals}f}"
            axes.text(column, row, name + figure_text, ha="center", va="center", fontsize=8.5, color="black")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    percent_ticks(figure.colorbar(mesh, shrink=0.8, pad=0.02, label="Equity").ax.yaxis)
    return axes
