"""Three things that card books say, put to the test. Each verdict is worked out from the figures."""

from collections.abc import Mapping
from typing import Any

from oddslab import poker, solitaire
from reports.generate.document import SEED, Report
from reports.generate.rates import rate_text


def write(report: Report) -> None:
    report.text(f"""
        # Are the card books right?

        Three claims from the books. Sampled figures use seed {SEED}, and their brackets are 95% intervals.
        """)
    _four_flush(report)
    _seahaven(report)
    _accordion(report)


def _against(claim: float, row: Mapping[str, Any]) -> str:
    return "above" if row["ci_low"] > claim else "below" if row["ci_high"] < claim else "in line with"


def _four_flush(report: Report) -> None:
    outs = poker.outs("Ah Kh 9h 4h", game="draw", dead="2c")
    flush, unseen = next(row for row in outs.rows if row["category"] == "flush"), outs.summary["unseen"]
    call = poker.pot_odds(pot=20, call=5, outs=flush["outs"], unseen=unseen).summary
    report.text(f"""
        ## "A four-card flush is 4 to 1"

        In draw poker {flush["outs"]} of the {unseen} unseen cards fill it, which is {flush["odds_against"]:.2f} to 1
        against. The rule of thumb says to call 5 in a pot of 20. That call makes {call["ev"]:+.2f} on average, so it
        is a {call["decision"]}: the pot must be over {call["break_even_pot"]:.2f}, unless you win more when you hit.
        """)


def _seahaven(report: Report) -> None:
    result = solitaire.winrate("seahaven-towers", player=["solver", "greedy", "random"], deals=4000, seed=SEED)
    solver, greedy, random = result.rows
    report.text(f"""
        ## "Skilled play wins Seahaven Towers more than three times in four, and average play one in three"

        Every card is in view, so perfect play wins each deal that can be won: {rate_text(solver)} of
        {solver["deals"]:,} deals, which is {_against(3 / 4, solver)} three in four. To reach the book's mark, a player
        must find {0.75 / solver["rate"]:.0%} of the wins that exist.

        "Average play" has no definition. Our greedy player, who makes the obvious move and never looks ahead, wins
        {rate_text(greedy)}, {_against(1 / 3, greedy)} one in three. Random moves win {rate_text(random)}
        ({report.data("seahaven-towers", result.rows)}).
        """)
    report.show("seahaven-towers", "Seahaven Towers win rates", result.plot())


def _accordion(report: Report) -> None:
    ways: dict[str, dict[str, Any]] = {
        "Any legal move, as soon as there is one": {"player": "random", "deals": 200_000},
        "The obvious move, as soon as there is one": {"player": "greedy", "deals": 200_000},
        "Planning, with no cards laid out ahead": {"player": "expert", "deals": 300},
        "Planning, with ten cards laid out ahead": {"player": "expert", "deals": 300, "lookahead": 10},
        "Perfect play, with all 52 in view": {"player": "solver", "deals": 300},
    }
    rows = [{"way": way, **solitaire.winrate("accordion", seed=SEED, **how).rows[0]} for way, how in ways.items()]
    report.text(f"""
        ## "Accordion comes out once in a hundred"

        It depends almost wholly on how you play, and on how many cards you lay out before you move
        ({report.data("accordion", rows)}).
        """)
    report.table(
        ["Way of playing", "Against 1 in 100", "Deals", "Won"],
        [[row["way"], _against(0.01, row).capitalize(), f"{row['deals']:,}", rate_text(row)] for row in rows],
        text_columns=2,
    )
