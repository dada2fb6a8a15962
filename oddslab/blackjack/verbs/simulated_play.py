"""`blackjack simulate`: real shoes, with a cut card, a count, a bankroll and a session."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from oddslab.blackjack.counting.plays import INSURANCE, IndexPlay
from oddslab.blackjack.counting.ramps import Ramp, RampSteps, parse_level, parse_ramp, parse_spread
from oddslab.blackjack.counting.systems import NO_COUNT, CountName, System, parse_system
from oddslab.blackjack.rules import Rules
from oddslab.blackjack.shoe import DEFAULT_PENETRATION
from oddslab.blackjack.shorthand import RuleOptions, parse_rules, takes_rules
from oddslab.blackjack.simulation.page import report_page
from oddslab.blackjack.simulation.report import Money, Report
from oddslab.blackjack.strategy.reading import read_chart
from oddslab.blackjack.terms import ACE
from oddslab.errors import InputError, quoted
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count, parse_money, parse_probability, parse_switch
from oddslab.results import Result
from oddslab.results.page import Page
from oddslab.runner.plan import Cluster, parse_plan
from oddslab.runner.sampling import sample

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from oddslab.blackjack.strategy.cells import Cells

MAX_SEATS = 7
MAX_BURN = 20
MAX_SESSION = 1_000_000
_DEFAULT_ROUNDS = 100_000_000
_DEFAULT_RISK = 0.05


@takes_rules
def simulate(
    *,
    rounds: Amount | None = None,
    penetration: Amount | None = None,
    seats: Amount | None = None,
    burn: Amount | None = None,
    strategy: FilePath | None = None,
    insurance: Amount | None = None,
    count: CountName | None = None,
    rounding: str | None = None,
    ramp: RampSteps | None = None,
    spread: Amount | None = None,
    sit_out_below: Amount | None = None,
    deviations: bool = False,
    top: Amount | None = None,
    bankroll: Amount | None = None,
    unit: Amount | None = None,
    risk: Amount | None = None,
    session: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
    **options: Unpack[RuleOptions],
) -> "Simulation":
    """Play real shoes by the best chart, or by the one in the file `strategy`, and report the win rate and its swings.

    A `count` drives a `ramp` of bets (or the best one for a `spread`), `deviations` (all, or the `top` so many) and
    `insurance`. `bankroll` and `unit` are money; a `session` is a number of rounds.
    """
    rules, fixed_insurance = parse_rules(options), _fixed_insurance(insurance)
    needs_count = (count, rounding, ramp, spread, sit_out_below, insurance if fixed_insurance is None else None)
    counting = parse_switch(deviations, "--deviations") or any(option is not None for option in needs_count)
    system = parse_system(count, rounding) if counting else NO_COUNT
    if ramp is not None and spread is not None:
        raise InputError("Give --ramp or --spread, not both: a spread asks for the best ramp to be found.")
    if top is not None and not deviations:
        raise InputError("--top limits the plays of --deviations, so give that too.")
    steps = parse_ramp(ramp, system, rules.decks, sit_out_below)
    top_bet = None if spread is None else parse_spread(spread)
    most_plays = None if top is None else parse_count(top, "--top")
    depth = DEFAULT_PENETRATION if penetration is None else parse_probability(penetration, "--penetration")
    players = 1 if seats is None else parse_count(seats, "--seats", maximum=MAX_SEATS)
    burnt = 1 if burn is None else parse_count(burn, "--burn", 0, MAX_BURN)
    insuring = _insurance_plays(insurance, system, rules)
    money = _parse_money(bankroll, unit, risk, steps.bets(system.counts(rules.decks)).tolist())
    sitting = None if session is None else parse_count(session, "--session", maximum=MAX_SESSION)
    own_chart = None if strategy is None else read_chart(strategy, rules).cells
    from oddslab.blackjack.simulation.game import Game
    from oddslab.blackjack.simulation.job import ShoeJob, fit_ramp
    from oddslab.blackjack.simulation.sessions import Session
    from oddslab.blackjack.strategy.best import best_chart

    plan = parse_plan(ShoeJob, rounds, margin=margin, seed=seed, workers=workers, journal=journal, cluster=cluster)
    if sitting and plan.size and plan.size < sitting:
        raise InputError(
            f"--rounds {plan.size:,} is too few for even one --session of {sitting:,}. Raise it, or drop it."
        )
    basic = best_chart(rules, plan.workers).cells
    plays = _deviations(rules, system, basic, depth, steps, plan.workers)[:most_plays] if deviations else []
    if insurance is not None:
        plays = [play for play in plays if play.row != INSURANCE] + insuring
    chart = basic if own_chart is None else own_chart
    game = Game(rules, players, depth, burnt, basic.tobytes(), chart.tobytes(), system, tuple(plays))
    if top_bet is not None:
        steps = fit_ramp(game, top_bet, steps.sit_out_below, plan.workers)
    job = ShoeJob(game, steps, None if sitting is None else Session(sitting, money.bankroll_units))
    chart_name = None if strategy is None else str(strategy)
    return sample(
        job,
        plan,
        lambda taken: Simulation(Report(job, taken, money, chart_name, top_bet)),
        default_size=_DEFAULT_ROUNDS // players,
    )


@dataclass(frozen=True, eq=False)
class Simulation(Result):
    report: Report

    def _summary(self) -> dict[str, Any]:
        return self.report.summary()

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "true_count": level.at if self.report.counting else None,
                "frequency": level.frequency,
                "ev": level.edge.value,
                "stderr": level.edge.stderr,
                "bet": level.bet,
            }
            for level in self.report.levels
        ]

    def _page(self) -> Page:
        return report_page(self.report)

    def _draw(self, figure: "Figure") -> None:
        from oddslab.blackjack.simulation.picture import draw_report

        draw_report(figure, self.report)


def _deviations(
    rules: Rules, system: System, cells: "Cells", depth: float, ramp: Ramp, workers: int
) -> list[IndexPlay]:
    from oddslab.blackjack.counting.derivation import derive

    return [finding.play for finding in derive(rules, system, cells, depth, ramp, workers)]


def _fixed_insurance(insurance: Amount | None) -> bool | None:
    """Whether insurance is always or never taken; None if it goes by the count."""
    return {"always": True, "true": True, "never": False, "false": False}.get(str(insurance).strip().lower())


def _insurance_plays(insurance: Amount | None, system: System, rules: Rules) -> list[IndexPlay]:
    fixed = _fixed_insurance(insurance)
    if insurance is None or fixed is False:
        return []
    if str(insurance).strip().isalpha() and not fixed:
        raise InputError(
            f"--insurance must be never, always, or the count from which to take it, not {quoted(insurance)}."
        )
    pivot = system.counts(rules.decks)[0] if fixed else parse_level(insurance, "--insurance", system, rules.decks)
    return [IndexPlay(INSURANCE, ACE, 0, pivot, rising=True)]


def _parse_money(bankroll: Amount | None, unit: Amount | None, risk: Amount | None, bets: list[float]) -> Money:
    money = Money(
        unit=None if unit is None else parse_money(unit, "--unit"),
        bankroll=None if bankroll is None else parse_money(bankroll, "--bankroll"),
        risk=_DEFAULT_RISK if risk is None else parse_probability(risk, "--risk"),
        risk_given=risk is not None,
    )
    if money.risk in (0, 1):
        raise InputError(f"--risk must be above 0% and below 100%, not {quoted(risk)}.")
    if not any(bets):
        raise InputError("--ramp never places a bet. Give some count a bet above 0.")
    if money.bankroll_units < min(filter(None, bets)):
        raise InputError(f"--bankroll {quoted(bankroll)} does not cover one bet. Raise it, or lower --unit.")
    return money
