"""`hits`: what a range makes on a board, or over all flops."""

from dataclasses import dataclass, replace
from functools import partial
from math import comb
from typing import TYPE_CHECKING, Any

from oddslab.cards.notation import Cards
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.poker.engine.trials import Findings, parse_effort, rounded_text
from oddslab.poker.ranges.players import PlayerLike
from oddslab.poker.ranges.spots import Spot, dealable, parse_spot, shown
from oddslab.poker.rules.features import features_of, reads_board
from oddslab.poker.rules.games import MAX_PLAYERS, parse_game
from oddslab.poker.rules.names import label
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import number
from oddslab.runner.intervals import Z95
from oddslab.runner.plan import Cluster

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FLOP = 3


@dataclass(frozen=True)
class Hits(Result):
    _spot: Spot
    _opponents: int
    _findings: Findings
    """For one player and, if there are more, for them all."""

    def _summary(self) -> dict[str, Any]:
        spot = self._spot
        question = {"range": spot.players[0].label, "board": shown(spot.board), "opponents": self._opponents}
        return self._findings.summary() | question | {"combos": self._combos()}

    def _combos(self) -> float:
        spot, player = self._spot, self._spot.players[0]
        return float(player.weights.sum()) * comb(spot.deck.bit_count() - player.held, spot.game.hole - player.held)

    def _rows(self) -> list[dict[str, Any]]:
        game = self._spot.game
        made, extras = features_of(game)
        rows = [self._row(name, "made", bit, len(made) + bit) for bit, name in reversed(list(enumerate(made)))]
        rows += [
            self._row(name, "low" if name == "low" else "draw", bit) for bit, name in enumerate(extras, 2 * len(made))
        ]
        impossible = ["no_low"] + ["five_of_a_kind"] * (not game.has_wilds) + ["wrap"] * (not game.plays_two)
        return [row for row in rows if row["category"] not in impossible]

    def _row(self, name: str, kind: str, bit: int, or_better_bit: int | None = None) -> dict[str, Any]:
        one, table = self._findings.estimates[0], self._findings.estimates[-1]
        return {
            "category": name,
            "combos": round(one.means[bit] * self._combos(), 9),
            "probability": one.means[bit],
            "or_better": None if or_better_bit is None else one.means[or_better_bit],
            "anyone": table.means[bit],
            "anyone_or_better": None if or_better_bit is None else table.means[or_better_bit],
            "stderr": one.stderr[bit],
            "anyone_stderr": table.stderr[bit],
            "kind": kind,
        }

    def _title(self) -> str:
        spot = self._spot
        when = "on this board" if spot.board else "over all flops" if spot.game.board > 1 else "by the showdown"
        return f"{spot.game.heading}: what {spot.players[0].described()} makes {when}"

    def _page(self) -> Page:
        rows = [row for row in self._rows() if row["probability"] or row["anyone"]]
        made, extras = ([row for row in rows if (row["kind"] == "made") is wanted] for wanted in (True, False))
        tables = [self._table("Made hand", made)] + ([self._table("Also", extras)] if extras else [])
        key = f"Anyone: at least one of {self._opponents} players who each hold this range." * (self._opponents > 1)
        return Page(self._title(), [self._spot.shown_cards(), *tables, key, self._method_line()])

    def _method_line(self) -> str:
        sample, estimates = self._findings.sample, self._findings.estimates
        if sample is None:
            return "Exact."
        widest = 100 * Z95 * max(estimate.stderr.max() for estimate in estimates)
        which = "Each figure is" if estimates[0].trials else "One player's figures are exact; the others are"
        return f"{sample.method_line('trials')} {which} within ±{widest:.2g} points (95% interval)."

    def _table(self, heading: str, rows: list[dict[str, Any]]) -> Table:
        one, table = self._findings.estimates[0], self._findings.estimates[-1]
        columns = {"probability": ("Chance", one), "or_better": ("Or better", one)}
        if self._opponents > 1:
            columns |= {"anyone": ("Anyone", table), "anyone_or_better": ("Or better", table)}
        columns = {key: column for key, column in columns.items() if rows[0][key] is not None}
        cells = [
            [label(row["category"]), *(rounded_text(row[key], source.trials) for key, (_, source) in columns.items())]
            for row in rows
        ]
        headers = [heading, *(header for header, _ in columns.values())]
        if self._spot.board and not one.trials:
            headers.insert(1, "Combos")
            for line, row in zip(cells, rows, strict=True):
                line.insert(1, number(row["combos"], 1).removesuffix(".0"))
        return Table(headers, cells)

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.bars import draw_chances

        colours = "Draws are orange. " * reads_board(self._spot.game)
        note = f"{self._spot.shown_cards()} {colours}{self._findings.method_line()}".strip()
        draw_chances(figure, self._title(), note, self._rows(), "probability", "Share of the range")


def hits(
    range: PlayerLike,
    *,
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
    opponents: Amount | None = None,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
    exact: bool = False,
    trials: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
) -> Hits:
    """What a range makes on a board, or without one over all flops: top pair, a set, a flush draw and so on.

    The `anyone` column is the chance that at least one of `opponents` players, each with this range, has it.
    In stud and draw, the hands are those at the showdown.
    """
    effort = parse_effort(exact, trials, margin, seed, workers, journal, cluster)
    seats = 1 if opponents is None else parse_count(opponents, "--opponents", maximum=MAX_PLAYERS)
    spot = parse_spot(parse_game(game, jokers, bug, wild, trips_beat_straight), [range], board, dead)
    if spot.game.board > 1:
        spot = replace(spot, game=replace(spot.game, board=len(spot.board) or _FLOP))
    spots = [spot] + ([dealable(spot.seating(seats))] if seats > 1 else [])

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies import textures

    return survey([textures.Hits(each) for each in spots], effort, partial(Hits, spot, seats))
