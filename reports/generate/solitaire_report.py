"""Every game's win rate for each player, beside the published figures."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from oddslab import solitaire
from oddslab.results.colours import BLUE, GREEN, GREY, INK, ORANGE, tint
from oddslab.results.plotting import add_title, drawn, percent_ticks
from reports.generate.document import FOLDER, SEED, Report
from reports.generate.rates import rate_text

Rates = Mapping[str, Mapping[str, Mapping[str, Any]]]  # By game, then by player.

DEALS = {"solver": 2000, "expert": 300, "greedy": 20_000, "random": 20_000}
FEWER_DEALS = {  # Where a deal takes long.
    **{(game, "solver"): 1000 for game in ("las-vegas", "golf", "klondike-traditional", "joker-solitaire")},
    **{(game, "solver"): 500 for game in ("canfield", "canfield-aces", "canfield-partial-runs", "forty-thieves")},
    **{(game, "expert"): 150 for game in ("joker-solitaire", "forty-thieves")},
}
NOTHING_HIDDEN = {
    "beleaguered-castle",
    "black-hole",
    "devils-grip",
    "freecell",
    "seahaven-towers",
    "streets-and-alleys",
}
MARKS = {"solver": (BLUE, "o"), "expert": (GREEN, "D"), "greedy": (ORANGE, "s"), "random": (GREY, "^")}


def write(report: Report) -> None:
    published = _published()
    rates = {row["game"]: _rates_of(row["game"]) for row in solitaire.games().rows}
    rates = dict(sorted(rates.items(), key=lambda item: -item[1]["solver"]["rate"]))
    rows = [
        {**row, "published": published.get(game) if player == "solver" else None}
        for game in rates
        for player, row in rates[game].items()
    ]
    report.text(f"""
        # Solitaire win rates

        The `solver` sees every card, so its rate is the share of deals that can be won. The others see only what a
        person sees: `expert` plans ahead, `greedy` makes the obvious move, and `random` any legal one. Where nothing is
        hidden, the solver is the expert. The [manual](../docs/solitaire.md) has each game's rules.

        Brackets are 95% intervals, which count undecided deals both ways. All runs use seed {SEED} and the default
        budgets ({report.data("solitaire", rows)}).
        """)
    report.show("solitaire", "Each game's win rate for each player", drawn(partial(_draw, rates, published)))
    report.text("""
        ## How many deals can be won

        The published figures are from Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience
        Games", JAIR 85 (2026). We know of none for the other games.
        """)
    solved = {game: players["solver"] for game, players in rates.items()}
    report.table(
        ["Game", "Deals", "Can be won", "Undecided", "Published"],
        [
            [
                f"`{game}`",
                f"{row['deals']:,}",
                rate_text(row),
                f"{row['undecided'] / row['deals']:.1%}",
                f"{100 * published[game]:.6g}%" if game in published else "",
            ]
            for game, row in solved.items()
        ],
    )
    players = [player for player in DEALS if player != "solver"]
    report.text("## How many a player wins")
    report.table(
        ["Game", *(f"`{player}`" for player in players)],
        [[f"`{game}`", *(rate_text(rates[game][p]) if p in rates[game] else "" for p in players)] for game in rates],
    )


def _published() -> dict[str, float]:
    lines = (FOLDER.parent / "tests" / "data" / "solitaire_winnability.jsonl").read_text().splitlines()
    return {row["game"]: row["percent"] / 100 for row in map(json.loads, lines)}


def _rates_of(game: str) -> dict[str, Mapping[str, Any]]:
    return {
        player: solitaire.winrate(game, player=player, deals=FEWER_DEALS.get((game, player), deals), seed=SEED).rows[0]
        for player, deals in DEALS.items()
        if player != "expert" or game not in NOTHING_HIDDEN
    }


def _draw(rates: Rates, published: Mapping[str, float], figure: Figure) -> None:
    figure.set_size_inches(8.5, 8.5)
    axes = figure.subplots()
    for order, (player, (colour, marker)) in enumerate(MARKS.items()):
        rows = {
            place + 0.19 * (order - 1.5): game[player] for place, game in enumerate(rates.values()) if player in game
        }
        won = [row["rate"] for row in rows.values()]
        reach = [[abs(row[end] - row["rate"]) for row in rows.values()] for end in ("ci_low", "ci_high")]
        axes.errorbar(won, list(rows), xerr=reach, fmt=marker, color=colour, markersize=4.5, label=player)
    known = {place - 0.285: published[game] for place, game in enumerate(rates) if game in published}
    axes.plot(list(known.values()), list(known), "|", color=INK, markersize=11, label="published", zorder=3)
    for place in range(0, len(rates), 2):
        axes.axhspan(place - 0.5, place + 0.5, color=tint(GREY, 0.1), zorder=0, linewidth=0)
    axes.set_yticks(range(len(rates)), list(rates))
    axes.set(ylim=(len(rates) - 0.5, -0.5), xlim=(-0.02, 1.02), xlabel="Deals won")
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    percent_ticks(axes.xaxis)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=5)
    add_title(figure, "Which solitaire can be won?", "Lines are 95% intervals, which count undecided deals both ways.")
