"""`grid`: the equity of every starting hand against one range."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from oddslab.cards.notation import RANKS, Cards
from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount
from oddslab.poker.ranges.players import PlayerLike
from oddslab.poker.ranges.spots import Spot, parse_spot, shown
from oddslab.poker.ranges.two_cards import StartingHand, starting_hands
from oddslab.poker.rules.cardsets import ACE
from oddslab.poker.rules.games import parse_game
from oddslab.results import Result
from oddslab.results.colours import BLUE, ORANGE, tint
from oddslab.results.page import Cell, Page, Table
from oddslab.runner.parallel import parse_workers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_KEY = "Equity in percent. Suited hands are above the diagonal of pairs, and offsuit hands below it. Exact."


@dataclass(frozen=True)
class Grid(Result):
    _spot: Spot
    _equities: dict[StartingHand, float | None]
    _combos: dict[StartingHand, int]

    def _summary(self) -> dict[str, Any]:
        spot = self._spot
        return {"method": "exact", "game": spot.game.name, "vs": spot.players[1].label, "board": shown(spot.board)}

    def _rows(self) -> list[dict[str, Any]]:
        rows = [
            {"hand": hand.name, "equity": share, "combos": self._combos[hand]} for hand, share in self._equities.items()
        ]
        return sorted(rows, key=lambda row: 1 if row["equity"] is None else -round(row["equity"], 12))

    def _layout(self) -> list[list[StartingHand]]:
        ranks = range(ACE, self._spot.game.lowest_rank - 1, -1)
        return [[_hand_at(row, column) for column in ranks] for row in ranks]

    def _title(self) -> str:
        return f"{self._spot.game.heading}: every starting hand against {self._spot.players[1].described()}"

    def _page(self) -> Page:
        layout = self._layout()
        names = [RANKS[hand.low] for hand in layout[0]]
        rows = [[Cell(name, bold=True), *map(self._cell, hands)] for name, hands in zip(names, layout, strict=True)]
        return Page(self._title(), [self._spot.shown_cards(), Table(["", *names], rows, compact=True), _KEY])

    def _cell(self, hand: StartingHand) -> Cell:
        share = self._equities[hand]
        if share is None:
            return Cell("-")
        fill = tint(BLUE if share > 0.5 else ORANGE, 1.2 * abs(share - 0.5))
        return Cell("100" if share >= 0.9995 else f"{100 * share:.1f}", fill, bold=not hand.suits)

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.grids import draw_starting_hands

        cells = [[(hand.name, self._equities[hand]) for hand in hands] for hands in self._layout()]
        draw_starting_hands(figure, self._title(), f"{self._spot.shown_cards()} {_KEY}".strip(), cells)


def _hand_at(row: int, column: int) -> StartingHand:
    return StartingHand(max(row, column), min(row, column), "" if row == column else "s" if row > column else "o")


def grid(
    *,
    vs: PlayerLike = "random",
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
    workers: Amount | None = None,
) -> Grid:
    """The exact equity of each of the 169 starting hands against one opponent, best first.

    A hand that the known cards rule out has no equity.
    """
    threads = parse_workers(workers)
    rules = parse_game(game, wild=wild, trips_beat_straight=trips_beat_straight)
    if rules.hole != 2:
        raise InputError(f"The grid is of two-card hands, so --game must be holdem or shortdeck, not {rules.name}.")
    opposed = parse_spot(rules, [vs, "random"], board, dead)
    spot = Spot(rules, opposed.players[::-1], opposed.board, opposed.dead)

    from oddslab.poker.engine.shortcuts.sweep import Sweep

    outcomes = Sweep(spot).run(threads)
    shares = dict(zip(outcomes.cards.tolist(), (outcomes.wins + outcomes.ties / 2).tolist(), strict=True))
    deals = dict(zip(outcomes.cards.tolist(), outcomes.deals.tolist(), strict=True))
    equities: dict[StartingHand, float | None] = {}
    combos = {}
    for hand in starting_hands(rules):
        own = [cards for cards in hand.combos() if cards in deals]
        combos[hand] = sum(len(spot.players[1].without(cards).holdings) > 0 for cards in own)
        share, weight = (sum(figures[cards] for cards in own) for figures in (shares, deals))
        equities[hand] = min(max(share / weight, 0.0), 1.0) if combos[hand] else None
    return Grid(spot, equities, combos)
