"""Printable charts for common tables, and what each rule costs."""

from oddslab import blackjack
from reports.generate.document import Report

TABLES = {
    "6D S17 DAS LS": "Six decks, stands on soft 17, surrender",
    "6D S17 DAS": "Six decks, stands on soft 17",
    "6D H17 DAS LS": "Six decks, hits soft 17, surrender",
    "8D H17 DAS": "Eight decks, hits soft 17",
    "6D S17 DAS D9 ENHC": "European: no hole card, double on 9 to 11",
    "2D H17 DAS": "Two decks, hits soft 17",
    "1D H17 NDAS": "One deck, hits soft 17, no double after split",
    "1D H17 NDAS 6:5": "The same, but blackjack pays 6:5",
}


def write(report: Report) -> None:
    report.text("""
        # Blackjack charts and rules

        Every figure here is exact, for the first round of a fresh shoe. Unless a table says otherwise, you may double
        on any two cards and after a split, and split to four hands; the dealer peeks, and blackjack pays 3:2.

        ## Charts to print
        """)
    report.table(["Table", "`--rules`", "Chart", "House edge"], [_chart_row(report, rules) for rules in TABLES], 3)
    edge = blackjack.edge()
    report.text(f"""
        ## What each rule costs

        Starting from six decks with the dealer standing on soft 17, where the house edge is
        {edge.summary["house_edge"]:.3%} under the best play for the very cards held
        ({report.data("rule-costs", edge.rows)}):
        """)
    report.show("rule-costs", "What each change of rule is worth to the player", edge.plot())


def _chart_row(report: Report, rules: str) -> list[str]:
    chart = blackjack.chart(rules=rules)
    name = "chart-" + rules.lower().replace(" ", "-").replace(":", "to")
    links = f"[Picture]({report.picture(name, chart.plot())}), {report.data(name, chart.rows)}"
    return [TABLES[rules], f"`{rules}`", links, f"{-chart.summary['player_ev']:.2%}"]
