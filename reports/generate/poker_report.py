"""Outs and pot odds on one page, hand frequencies, and the starting hands."""

from oddslab import poker
from reports.generate.document import Report

DRAWS = {
    2: "Pocket pair to a set",
    4: "Gutshot",
    5: "Pair to two pair or trips",
    6: "Two overcards",
    8: "Open-ender",
    9: "Flush draw",
    12: "Flush draw and gutshot",
    15: "Flush draw and open-ender",
}
PACKS = {"No wild cards": {}, "The bug": {"bug": True}, "One joker": {"jokers": 1}, "Deuces wild": {"wild": "2"}}
NAMES = {"trips": "Three of a kind", "quads": "Four of a kind"}


def write(report: Report) -> None:
    report.text("# Poker odds\n\nEvery figure here is exact.")
    _outs_and_prices(report)
    _frequencies(report)
    _starting_hands(report)


def _outs_and_prices(report: Report) -> None:
    def chance(outs: int, unseen: int, to_come: int) -> float:
        return float(poker.pot_odds(pot=1, call=1, outs=outs, unseen=unseen, to_come=to_come).summary["chance"])

    rows = [
        {"outs": outs, "turn": chance(outs, 47, 1), "river": chance(outs, 46, 1), "both": chance(outs, 47, 2)}
        for outs in range(1, 16)
    ]
    prices = [row for row in poker.pot_odds(pot=2, call=1).rows if row["share_of_pot"]]
    report.text(f"""
        ## Outs and pot odds in hold'em

        Call when your chance to hit ({report.data("outs", rows)}) is above what the bet needs
        ({report.data("pot-odds", prices)}). On the flop, use the last column only if no more betting can follow.
        """)
    report.table(
        ["Outs", "For example", "Flop to turn", "Turn to river", "Flop to river"],
        [
            [row["outs"], DRAWS.get(int(row["outs"]), "")]
            + [f"{row[key]:.1%} ({1 / row[key] - 1:.1f}:1)" for key in ("turn", "river", "both")]
            for row in rows
        ],
        text_columns=2,
    )

    def outs_needed(price: float, key: str) -> object:
        return next((row["outs"] for row in rows if row[key] >= price), "over 15")

    report.table(
        ["They bet", "You get", "You need", "Outs, one card to come", "Outs, all in on the flop"],
        [
            [row["bet"], f"{row['pot_odds']:.3g}:1", f"{row['break_even']:.1%}"]
            + [outs_needed(row["break_even"], key) for key in ("river", "both")]
            for row in prices
        ],
    )


def _frequencies(report: Report) -> None:
    results = {pack: poker.frequencies(**options) for pack, options in PACKS.items()}  # type: ignore[arg-type]
    results["Hold'em, 7 cards"] = poker.frequencies(game="holdem")
    rows = [{"pack": pack, **row} for pack, result in results.items() for row in result.rows]
    chances = {(row["pack"], row["category"]): row["probability"] for row in rows}
    deuces = {category: chances["Deuces wild", category] for category in ("two_pair", "trips", "flush", "quads")}
    report.text(f"""
        ## How often each hand is dealt

        Five cards, but for the last column ({report.data("hand-frequencies", rows)}). Wild cards upset the ranking:
        with deuces wild, three of a kind is {deuces["trips"] / deuces["two_pair"]:.1f} times as common as the two pair
        that it beats, and four of a kind {deuces["quads"] / deuces["flush"]:.1f} times as common as a flush.
        """)
    report.table(
        ["Hand", *results],
        [
            [NAMES.get(category, category.replace("_", " ").capitalize())]
            + [_frequency(chances.get((pack, category), 0)) for pack in results]
            for category in (row["category"] for row in results["One joker"].rows)
        ],
    )


def _frequency(chance: float) -> str:
    return "" if not chance else f"{chance:.1%}" if chance > 0.01 else f"1 in {1 / chance:,.0f}"


def _starting_hands(report: Report) -> None:
    grid = poker.grid()
    best, *_, worst = grid.rows
    report.text(f"""
        ## The starting hands

        All in before the flop against one random hand ({report.data("preflop-grid", grid.rows)}), the best is
        {best["hand"]} with {best["equity"]:.1%} and the worst {worst["hand"]} with {worst["equity"]:.1%}.
        """)
    report.show("preflop-grid", "The equity of all 169 starting hands", grid.plot())
