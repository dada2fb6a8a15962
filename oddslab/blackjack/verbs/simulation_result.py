"""What a simulation found, for programs and for people."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from oddslab.blackjack.counting.plays import INSURANCE
from oddslab.blackjack.counting.systems import NO_COUNT
from oddslab.blackjack.rules import rules_line
from oddslab.blackjack.simulation import columns
from oddslab.blackjack.simulation.estimates import Estimate, LongRun
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import (
    counted,
    money,
    number,
    percent,
    percent_plus_minus,
    plus_minus,
    supported_decimals,
)
from oddslab.runner.intervals import Z95
from oddslab.runner.sampling import Sample

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from oddslab.blackjack.simulation.job import ShoeJob
    from oddslab.blackjack.simulation.sessions import Outlook

RAREST_SHOWN = 0.002
_PERCENTILES = {
    5: "1 session in 20 ends at or below",
    25: "1 in 4 at or below",
    50: "Half at or below",
    75: "1 in 4 at or above",
    95: "1 in 20 at or above",
}


class Money(NamedTuple):
    unit: float | None
    bankroll: float | None
    risk: float
    risk_given: bool

    @property
    def per_unit(self) -> float:
        return self.unit or 1.0

    @property
    def bankroll_units(self) -> float:
        return math.inf if self.bankroll is None else self.bankroll / self.per_unit

    @property
    def measure(self) -> str:
        return "units" if self.unit is None else "money"

    def of(self, units: Estimate) -> Estimate:
        return Estimate(*(figure * self.per_unit for figure in units))


@dataclass(frozen=True, eq=False)
class Simulation(Result):
    job: "ShoeJob"
    sample: Sample
    money: Money
    chart_name: str | None
    spread: int | None

    @property
    def _counting(self) -> bool:
        return self.job.game.system != NO_COUNT

    @cached_property
    def _long_run(self) -> LongRun:
        return self.job.long_run(self.sample.total)

    @cached_property
    def _outlook(self) -> "Outlook | None":
        session = self.job.session
        return None if session is None else session.outlook(self.sample.total, self._long_run.bets)

    @cached_property
    def _figures(self) -> dict[str, Estimate]:
        """Every figure that has an error, by its summary key."""
        run, cash, outlook = self._long_run, self.money, self._outlook
        figures = {"sd": run.sd(), "win_rate": cash.of(Estimate(*(100 * part for part in run.mean())))}
        if self._counting:
            figures |= {"score": run.score(), "n0": run.n0()}
        if cash.bankroll is not None:
            figures["risk_of_ruin"] = run.risk_of_ruin(cash.bankroll_units)
        if self._counting or cash.risk_given:
            figures["bankroll_needed"] = cash.of(run.bankroll_needed(cash.risk))
        if outlook is not None:
            figures["chance_ahead"] = outlook.ahead
            if cash.bankroll is not None:
                figures["chance_broke"] = outlook.broke
            figures["session_mean"] = cash.of(outlook.mean)
            figures |= {f"session_p{at}": cash.of(outlook.results.percentile(at / 100)) for at in _PERCENTILES}
            figures["longest_losing_streak"] = outlook.streaks.percentile(0.5)
            figures["longest_losing_streak_p95"] = outlook.streaks.percentile(0.95)
        return figures

    def _summary(self) -> dict[str, Any]:
        game, run, mean = self.job.game, self._long_run, self._long_run.mean()
        summary = self.sample.summary("rounds") | {"rules": str(game.rules), "penetration": game.penetration}
        summary |= {"seats": game.seats, "unit": self.money.per_unit, "player_ev": mean.value, "stderr": mean.stderr}
        summary |= run.outcomes()
        if self._counting:
            summary |= {"count": game.system.name, "ramp": str(self.job.ramp) or None}
            summary |= {"average_bet": run.average_bet, "played": run.played / run.rounds}
        if "bankroll_needed" in self._figures:
            summary["risk"] = self.money.risk
        if self._outlook is not None:
            summary |= {"session": self._outlook.session.rounds, "sessions": self._outlook.sittings}
        for name, figure in self._figures.items():
            summary |= {name: figure.value, f"{name}_stderr": figure.stderr}
        return summary

    def _rows(self) -> Iterator[dict[str, Any]]:
        run = self._long_run
        for level, count in enumerate(self.job.game.counts):
            if rounds := run.by_level[level, columns.ROUNDS]:
                edge = run.edge_at(level)
                yield {
                    "true_count": count if self._counting else None,
                    "frequency": rounds / run.rounds,
                    "ev": edge.value,
                    "stderr": edge.stderr,
                    "bet": run.bets[level],
                }

    def _title(self) -> str:
        mean = self._long_run.mean()
        if not math.isfinite(mean.stderr):
            return "Blackjack: too few shoes to tell the long run"
        result = percent_plus_minus(abs(mean.value), mean.half_width)
        return f"Blackjack: you {'win' if mean.value > 0 else 'lose'} {result} of a unit a round"

    def _page(self) -> Page:
        return Page(
            self._title(),
            [
                rules_line(self.job.game.rules),
                "\n".join(self._setting()),
                Table(["In the long run", "Estimate, 95% interval"], list(self._long_run_lines()), align="l"),
                *self._count_blocks(),
                *self._session_blocks(),
                self.sample.method_line("rounds"),
            ],
        )

    def _setting(self) -> Iterator[str]:
        game, cash = self.job.game, self.money
        shuffle = f"cut card at {100 * game.penetration:g}%" if game.penetration else "shuffled before every round"
        seats = "alone" if game.seats == 1 else f"last of {game.seats} seats"
        yield f"Table: {seats}, {shuffle}, {counted(game.burn, 'card')} burnt."
        chart = "the best basic chart" if self.chart_name is None else f"the chart in {self.chart_name}"
        changes = sum(play.row != INSURANCE for play in game.plays)
        yield f"Play: {chart}{f' with {changes} index plays' if changes else ''}, {self._insurance_words()}."
        if self._counting:
            yield game.system.describe(game.rules.decks)
        fitted = "" if self.spread is None else f" (the best ramp for a spread of {self.spread})"
        yield f"Bets: {self.job.ramp.describe()}{fitted}." + (f" A unit is {money(cash.unit)}." if cash.unit else "")

    def _insurance_words(self) -> str:
        for play in self.job.game.plays:
            if play.row == INSURANCE:
                always = play.pivot == self.job.game.counts[0]
                return "always insuring" if always else f"insuring {'from' if play.rising else 'below'} {play.pivot:+d}"
        return "never insuring"

    def _long_run_lines(self) -> Iterator[list[str]]:
        run, cash, figures = self._long_run, self.money, self._figures
        yield [f"Win per 100 rounds, in {cash.measure}", _even(figures["win_rate"], signed=True)]
        yield ["Standard deviation a round, in units", _even(figures["sd"])]
        if run.played:
            decimals = supported_decimals(50 * Z95 / math.sqrt(run.played))
            shares = ", ".join(percent(share, decimals) for share in run.outcomes().values())
            yield ["Rounds won, pushed, lost", shares]
        if self._counting and run.played:
            played = f", on {percent(run.played / run.rounds, 1)} of rounds" if run.played < run.rounds else ""
            yield ["Average bet, in units", number(run.average_bet, 2) + played]
        names = {
            "score": "SCORE",
            "n0": "N0, in rounds",
            "risk_of_ruin": f"Risk of ever losing {money(cash.bankroll or 0)}",
            "bankroll_needed": f"Bankroll for a {100 * cash.risk:g}% risk, in {cash.measure}",
        }
        for key in (key for key in names if key in figures):
            if run.mean().high < 0:
                yield [names[key], f"{'certain' if key == 'risk_of_ruin' else 'none'}: the game loses"]
            else:
                yield [names[key], _uneven(figures[key], as_percent=key == "risk_of_ruin")]

    def _count_blocks(self) -> list[str | Table]:
        if not self._counting:
            return []
        rows = [
            [
                f"{row['true_count']:+d}".replace("+0", "0"),
                percent(row["frequency"], 1),
                percent_plus_minus(row["ev"], Z95 * (row["stderr"] or math.inf), signed=True),
                f"{row['bet']:g}",
            ]
            for row in self.rows
            if row["frequency"] >= RAREST_SHOWN
        ]
        headers = [self.job.game.system.count_name.capitalize(), "Rounds", "Your edge, 95% interval", "Bet"]
        left_out = f"Counts rarer than {100 * RAREST_SHOWN:g}% are left out; --format csv lists all."
        return [Table(headers, rows, align="r"), left_out if len(rows) < len(self.rows) else ""]

    def _session_blocks(self) -> list[str | Table]:
        if self._outlook is None:
            return []
        figures, cash = self._figures, self.money
        rows = [["Chance to end ahead", _uneven(figures["chance_ahead"], as_percent=True)]]
        if cash.bankroll is not None:
            rows += [
                [f"Chance to go broke from {money(cash.bankroll)}", _uneven(figures["chance_broke"], as_percent=True)]
            ]
        rows += [[f"Average result, in {cash.measure}", _even(figures["session_mean"], signed=True)]]
        rows += [
            [words, _span(figures[f"session_p{at}"], lambda amount: money(amount, signed=True))]
            for at, words in _PERCENTILES.items()
        ]
        rows += [
            ["Longest run of losses, typically", _span(figures["longest_losing_streak"], money)],
            ["Longest run of losses, 1 session in 20", _span(figures["longest_losing_streak_p95"], money)],
        ]
        heading = f"In a session of {counted(self._outlook.session.rounds, 'round')}"
        return [
            Table([heading, "Estimate, 95% interval"], rows, align="l"),
            f"From {counted(self._outlook.sittings, 'session')}, each starting at a shuffle.",
        ]

    def _draw(self, figure: "Figure") -> None:
        from oddslab.blackjack.verbs.simulation_picture import draw_simulation

        draw_simulation(figure, self)


def _even(figure: Estimate, *, signed: bool = False) -> str:
    return plus_minus(figure.value, figure.half_width, signed=signed)


def _uneven(figure: Estimate, *, as_percent: bool = False) -> str:
    """A figure whose interval is lopsided, with no more digits than the interval's nearer end supports."""
    scale = 100 if as_percent else 1
    gaps = [gap for gap in (figure.value - figure.low, figure.high - figure.value) if 0 < gap < math.inf]
    gap = scale * min(gaps, default=1)
    place = min(-math.floor(math.log10(gap / 3)), 4)

    def text(value: float) -> str:
        return number(round(scale * value, place), max(place, 0)) + ("%" if as_percent else "")

    return _span(figure, text)


def _span(figure: Estimate, text: Callable[[float], str]) -> str:
    value, low, high = (text(part) if math.isfinite(part) else "no limit" for part in (figure.value, *figure[2:]))
    return value if low == value == high else f"{value} ({low} to {high})"
