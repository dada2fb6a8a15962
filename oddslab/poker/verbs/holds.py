"""`draw`: which of five cards to hold."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from oddslab.cards.notation import Cards
from oddslab.errors import InputError
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.poker.engine.trials import Findings, parse_effort, share_text
from oddslab.poker.ranges.spots import CardReader, shown
from oddslab.poker.rules.cardsets import card_set
from oddslab.poker.rules.games import Game, parse_game
from oddslab.poker.rules.pay_tables import PayTable, parse_pay_table
from oddslab.poker.rules.strengths import CATEGORIES, FULL_HOUSE, PAIR
from oddslab.results import Result
from oddslab.results.page import Cell, Page, Table
from oddslab.results.wording import counted, number
from oddslab.runner.intervals import Z95
from oddslab.runner.parallel import map_in_order
from oddslab.runner.plan import Cluster

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARGIN = 0.001
_MOST_OPPONENTS = 5
_CARDS_AN_OPPONENT = 8
_HOLDS_PICTURED = 12
_RULE = (
    "Opponents stand on a straight or better. Otherwise they keep their pairs and sets; or four to a flush; or four to "
    "an open-ended straight; or their two highest cards."
)
_WILD_RULE = " With wild cards they keep those, and a pair or else their highest card."


class Hold(NamedTuple):
    """Some cards, their chance of each category and, under a pay table, of each line."""

    cards: tuple[int, ...]
    categories: list[float]
    lines: list[float]


@dataclass(frozen=True)
class Holds(Result):
    _game: Game
    _dead: tuple[int, ...]
    _holds: list[Hold]
    """The first is the whole hand."""
    _table: PayTable | None
    _opponents: int
    _findings: Findings

    def _summary(self) -> dict[str, Any]:
        best = self._rows()[0]
        ranked_by = {"paytable": self._table.name} if self._table else {"opponents": self._opponents}
        answer = {"best": best["hold"], "value": best["value"], "stderr": best["stderr"]}
        return self._findings.summary() | {"hand": shown(self._holds[0].cards)} | ranked_by | answer

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for place, hold in enumerate(self._holds):
            row: dict[str, Any] = {"hold": shown(hold.cards)}
            paid = list(zip(self._table.lines, hold.lines, strict=False)) if self._table else []
            if self._table:
                row |= {"value": sum(line.pays * share for line, share in paid), "stderr": 0.0}
            else:
                means, stderr, _ = self._findings.estimates[0]
                row |= {"value": means[0, place], "stderr": stderr[place]}
            row |= zip(CATEGORIES, hold.categories, strict=True)
            rows.append(row | {f"paid_{line.name}": share for line, share in paid})
        return sorted(rows, key=lambda row: -round(row["value"], 12))

    def _title(self) -> str:
        table, hand = self._table, shown(self._holds[0].cards)
        against = f"{self._game.heading} against {counted(self._opponents, 'opponent')}"
        return f"{table.heading if table else against}: what to hold from {hand}"

    def _value_text(self, row: dict[str, Any]) -> str:
        return number(row["value"], 4) if self._table else share_text(row["value"], row["stderr"])

    def _note(self) -> str:
        if self._table:
            return "The return is for each coin bet. Exact."
        return f"{_RULE}{_WILD_RULE * self._game.has_wilds}\n{self._findings.method_line()}"

    def _page(self) -> Page:
        rows: list[list[Cell]] = []
        for row in self._rows():
            chances = [row[name] for name in CATEGORIES[PAIR:FULL_HOUSE]]
            chances.append(sum(row[name] for name in CATEGORIES[FULL_HOUSE:]))
            texts = [row["hold"] or "(none)", self._value_text(row), *map(_brief_percent, chances)]
            rows.append([Cell(text, bold=not rows) for text in texts])
        headers = [
            "Hold",
            "Return" if self._table else "Equity",
            "Pair",
            "2 pair",
            "Trips",
            "Straight",
            "Flush",
            "Better",
        ]
        dead = f"Dead: {shown(self._dead)}." * bool(self._dead)
        key = "Each hand's column is the exact chance to end with it, in percent."
        return Page(self._title(), [dead, Table(headers, rows), f"{key}\n{self._note()}"])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.results.plotting import add_title, labelled_bars, percent_ticks

        rows = self._rows()[:_HOLDS_PICTURED]
        figure.set_size_inches(8, 5.8)
        axes = figure.subplots()
        names, values = [row["hold"] or "(none)" for row in rows], [row["value"] for row in rows]
        errors = None if self._table else [Z95 * row["stderr"] for row in rows]
        labelled_bars(axes, names, values, [self._value_text(row) for row in rows], half_widths=errors)
        axes.set_xlabel(f"{'Return' if self._table else 'Share of the pot'}, for the best {len(rows)} holds")
        if not self._table:
            percent_ticks(axes.xaxis)
        add_title(figure, self._title(), self._note())


def _brief_percent(share: float) -> str:
    return "-" if not share else "<0.1" if share < 0.0005 else number(100 * share, 1)


def draw(
    hand: Cards,
    *,
    paytable: FilePath | None = None,
    opponents: Amount | None = None,
    dead: Cards | None = None,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trials: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
) -> Holds:
    """All 32 ways to hold from five cards, best first, with the exact chance of each category.

    The `value` is the return under a video poker `paytable`, or else the sampled share of the pot in five-card draw
    against `opponents` (one unless given), who draw by a simple rule that the answer states.
    """
    effort = parse_effort(False, trials, margin, seed, workers, journal, cluster)
    table = None if paytable is None else parse_pay_table(paytable)
    if table:
        effort.refuse_sampling("returns under a pay table are exact")
        if opponents is not None or jokers is not None or bug or wild is not None:
            raise InputError("--paytable sets the whole game, so leave out --opponents, --jokers, --bug and --wild.")
    seats = 0 if table else 1 if opponents is None else parse_count(opponents, "--opponents", maximum=_MOST_OPPONENTS)
    game = table.game if table else parse_game("draw", jokers, bug, wild)
    reader = CardReader(game)
    cards, gone = reader.cards(hand, "the hand"), reader.cards(dead, "the dead cards")
    if len(cards) != 5:
        raise InputError(f"A draw starts from 5 cards, but {shown(cards)!r} has {len(cards)}.")
    deck, needed = game.deck & ~card_set(cards + gone), 5 + _CARDS_AN_OPPONENT * seats
    if needed > deck.bit_count():
        raise InputError(f"The draw may take {needed} more cards, but the dead cards leave {deck.bit_count()}.")

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies.draw_poker import HoldEquities, outcome_chances

    def outcomes(kept: tuple[int, ...]) -> Hold:
        categories, lines = outcome_chances(game, deck, card_set(kept), table)
        return Hold(kept, categories.tolist(), lines.tolist())

    choices = [kept for size in range(5, -1, -1) for kept in combinations(cards, size)]
    finish = partial(Holds, game, gone, list(map_in_order(outcomes, choices, effort.plan.workers)), table, seats)
    if table:
        return finish(Findings([]))
    tally = HoldEquities(game, deck, [card_set(kept) for kept in choices], seats)
    return survey([tally], effort, finish, margin=_MARGIN, cheap_seconds=0)
