"""`equity`: each player's expected share of the pot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from oddslab.cards.notation import Cards
from oddslab.errors import InputError
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.poker.engine.tallies.figures import ALONE, LOW_SHARE, SHARE, SHARED
from oddslab.poker.engine.trials import Effort, Estimate, Findings, parse_effort, rounded_text, share_text
from oddslab.poker.ranges.players import PlayerLike, as_players
from oddslab.poker.ranges.spots import Spot, dealable, read_spot, shown
from oddslab.poker.rules.games import MAX_PLAYERS, parse_game
from oddslab.poker.verbs.prices import Price, parse_price
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.runner.intervals import Z95
from oddslab.runner.plan import Cluster, Plan

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_STREETS = {0: "Before the flop", 3: "Flop", 4: "Turn", 5: "River"}
_PICTURE_MARGIN = 0.002


@dataclass(frozen=True)
class Equity(Result):
    _asked: Spot
    _dealt: Spot
    _price: Price | None
    _workers: int
    _findings: Findings

    def _summary(self) -> dict[str, Any]:
        spot = self._dealt
        question = {"game": spot.game.name, "board": shown(spot.board), "dead": shown(spot.dead)}
        verdict = self._price.summary(self._rows()[0]["equity"]) if self._price else {}
        return self._findings.summary() | question | verdict

    def _rows(self) -> list[dict[str, Any]]:
        means, stderr, _ = self._findings.estimates[0]
        rows = []
        for player, own, error in zip(self._dealt.players, means.T.tolist(), stderr.tolist(), strict=True):
            row = {"player": player.label, "equity": own[SHARE], "win": own[ALONE], "tie": own[SHARED], "stderr": error}
            if self._dealt.game.is_split:
                row |= {"high_share": own[SHARE] - own[LOW_SHARE], "low_share": own[LOW_SHARE], "scoop": own[ALONE]}
            rows.append(row)
        return rows

    def _page(self) -> Page:
        spot, trials = self._dealt, self._findings.estimates[0].trials
        split = {"high_share": "High", "low_share": "Low", "scoop": "Scoop", "tie": "Split"}
        columns = split if spot.game.is_split else {"win": "Win", "tie": "Tie"}
        side_text = partial(rounded_text, trials=trials)
        rows = [
            [player.described(), share_text(row["equity"], row["stderr"]), *(side_text(row[key]) for key in columns)]
            for player, row in zip(spot.players, self._rows(), strict=True)
        ]
        note = "High and Low are the parts of the equity; with no low, the whole pot counts as high."
        table = Table(["Player", "Equity", *columns.values()], rows)
        blocks = [note * spot.game.is_split, self._verdict(), self._findings.method_line()]
        return Page(f"{spot.game.heading}: equity", [spot.shown_cards(), table, *blocks])

    def _verdict(self) -> str:
        if self._price is None:
            return ""
        first = self._rows()[0]
        verdict = self._price.verdict(first["equity"], Z95 * first["stderr"])
        return f"{self._price.terms()}\nVerdict for the first player: {verdict}, if there is no more betting."

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.shares import draw_shares

        streets = self._earlier_streets() | {self._street_name(len(self._dealt.board)): self._findings.estimates[0]}
        draw_shares(figure, self._dealt, streets, self._findings.method_line())

    def _earlier_streets(self) -> dict[str, Estimate]:
        from oddslab.poker.engine.survey import survey
        from oddslab.poker.engine.tallies.showdown import Showdown

        board = self._asked.board
        sizes = [size for size in _STREETS if size < len(board)]
        tallies = [Showdown(dealable(replace(self._asked, board=board[:size]))) for size in sizes]
        plan = Plan(None, None, self._findings.summary()["seed"] or 0, self._workers, None, None)
        estimates = (
            survey(tallies, Effort(plan), lambda found: found.estimates, margin=_PICTURE_MARGIN) if sizes else []
        )
        return dict(zip(map(self._street_name, sizes), estimates, strict=True))

    def _street_name(self, size: int) -> str:
        return f"{_STREETS[size]}\n{shown(self._asked.board[size - 1 if size > 3 else 0 : size])}"


def equity(
    players: Iterable[PlayerLike],
    *,
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
    opponents: Amount | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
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
) -> Equity:
    """Each player's expected share of the pot, as in `equity(["AhKh", "QQ+,AKs"], board="Qh7h2d")`.

    A player is a hand, a part of a hand, a range or "random". `opponents` seats that many more random players; a lone
    player gets one. With `pot` and `call`, the first player gets a verdict. The answer is exact if that takes about two
    seconds or less, and else is sampled to ±0.05 points.
    """
    effort = parse_effort(exact, trials, margin, seed, workers, journal, cluster)
    price = parse_price(pot, call)
    seated = as_players(players)
    if not seated:
        raise InputError("Give at least one player: a hand, a range or random.")
    strangers = len(seated) == 1 if opponents is None else parse_count(opponents, "--opponents", 1, MAX_PLAYERS - 1)
    rules = parse_game(game, jokers, bug, wild, trips_beat_straight)
    asked = read_spot(rules, seated + ["random"] * strangers, board, dead)
    spot = dealable(asked)

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies.showdown import Showdown

    return survey([Showdown(spot)], effort, partial(Equity, asked, spot, price, effort.plan.workers))
