"""Chemin de Fer, solved as a game of two players in Kemeny and Snell's model.

Player's one choice is whether to draw on 5. Banker chooses apart in each spot: a total, with Player's third card or
none. Against a given chance of drawing on 5, Banker takes the cheaper move in every spot, so Player's value is concave
in that chance, and peaks where some spot's two moves cost the same. There Banker mixes, to leave Player no better move.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from oddslab.casino.bets import edge_text
from oddslab.casino.punto_banco import NATURAL, RANK_VALUES, VALUES
from oddslab.results import Result
from oddslab.results.colours import BLUE, ORANGE, tint
from oddslab.results.page import Cell, Page, Table
from oddslab.results.wording import percent

_Spot: TypeAlias = tuple[int, int | None]

_FREE_TOTAL = 5
_THIRD_CARDS = (*VALUES, None)
_CARD = {value: Fraction(count, len(RANK_VALUES)) for value, count in Counter(RANK_VALUES).items()}
_TWO_CARDS = [sum(_CARD[first] * _CARD[(total - first) % 10] for first in VALUES) for total in VALUES]
_RULES = (
    "Cards dealt with replacement; each side sees its own total, and Banker sees Player's third card; no commission"
)


class _Line(NamedTuple):
    """What a spot adds to Player's value, as it depends on the chance of drawing on 5."""

    base: Fraction
    slope: Fraction

    def at(self, draws_on_five: Fraction) -> Fraction:
        return self.base + self.slope * draws_on_five


def chemin_de_fer() -> "MixedStrategies":
    """The best mixed strategies, with cards dealt with replacement and no commission.

    Summary: `player_ev`, its `fraction`, and `player_draws_on_5`. Rows: `side, total, third_card` (Player's, if any),
    and the `probability` and `fraction` with which that side draws.
    """
    moves = {
        spot: (_line(spot, banker_draws=False), _line(spot, banker_draws=True))
        for spot in product(range(NATURAL), _THIRD_CARDS)
    }

    def value(mix: Fraction) -> Fraction:  # Coups with a natural favour neither side, so they add nothing.
        return sum((min(stand.at(mix), draw.at(mix)) for stand, draw in moves.values()), Fraction(0))

    crossings = {
        (draw.base - stand.base) / (stand.slope - draw.slope): spot
        for spot, (stand, draw) in moves.items()
        if stand.slope != draw.slope
    }
    mix = max((mix for mix in crossings if 0 <= mix <= 1), key=value)
    banker = {spot: Fraction(draw.at(mix) < stand.at(mix)) for spot, (stand, draw) in moves.items()}
    slope = sum((draw if banker[spot] else stand).slope for spot, (stand, draw) in moves.items())
    stand, draw = moves[crossings[mix]]
    banker[crossings[mix]] = slope / (stand.slope - draw.slope)
    return MixedStrategies(value(mix), mix, banker)


def _line(spot: _Spot, banker_draws: bool) -> _Line:
    stands, draws = (_value(spot, banker_draws, highest_draw) for highest_draw in (_FREE_TOTAL - 1, _FREE_TOTAL))
    return _Line(stands, draws - stands)


def _value(spot: _Spot, banker_draws: bool, highest_draw: int) -> Fraction:
    """What the spot adds to the value of a Player who draws up to `highest_draw`."""
    banker, third = spot
    if third is None:
        player_ends = {total: _TWO_CARDS[total] for total in range(highest_draw + 1, NATURAL)}
    else:
        player_ends = {(total + third) % 10: _TWO_CARDS[total] * _CARD[third] for total in range(highest_draw + 1)}
    banker_ends = {(banker + card) % 10: _CARD[card] for card in VALUES} if banker_draws else {banker: Fraction(1)}
    lead = sum(
        player_ends[mine] * banker_ends[theirs] * ((mine > theirs) - (mine < theirs))
        for mine, theirs in product(player_ends, banker_ends)
    )
    return Fraction(_TWO_CARDS[banker] * lead)


@dataclass(frozen=True)
class MixedStrategies(Result):
    _player_ev: Fraction
    _draws_on_five: Fraction
    _banker_draws: Mapping[_Spot, Fraction]

    def _summary(self) -> dict[str, Any]:
        return {
            "method": "exact",
            "rules": _RULES,
            "player_ev": float(self._player_ev),
            "fraction": str(self._player_ev),
            "player_draws_on_5": float(self._draws_on_five),
        }

    def _rows(self) -> Iterator[dict[str, Any]]:
        player: dict[_Spot, Fraction] = {(total, None): Fraction(total < _FREE_TOTAL) for total in range(NATURAL)}
        player[_FREE_TOTAL, None] = self._draws_on_five
        for side, draws in (("player", player), ("banker", self._banker_draws)):
            for (total, third), mix in draws.items():
                yield {
                    "side": side,
                    "total": total,
                    "third_card": third,
                    "probability": float(mix),
                    "fraction": str(mix),
                }

    def _page(self) -> Page:
        headers = ["Total", *("stood" if third is None else str(third) for third in _THIRD_CARDS)]
        lines: list[list[str | Cell]] = [
            [str(total), *(_cell(self._banker_draws[total, third]) for third in _THIRD_CARDS)]
            for total in range(NATURAL)
        ]
        mixes = [_share(mix) for mix in self._banker_draws.values() if 0 < mix < 1]
        return Page(
            "Chemin de Fer: the best mixed strategies",
            [
                f"{_RULES}. Exact.",
                f"Player draws up to 4, stands on 6 or 7, and draws on 5 with chance {_share(self._draws_on_five)}.",
                Table(headers, lines, align="rc", title="Banker, by Player's third card"),
                f"D: draw. S: stand. M: draw with chance {', '.join(mixes)}.",
                f"Player's average result is {edge_text(self._player_ev)} of the stake ({self._player_ev}).",
            ],
        )


def _cell(mix: Fraction) -> Cell:
    return Cell("S") if mix == 0 else Cell("D", tint(BLUE)) if mix == 1 else Cell("M", tint(ORANGE), bold=True)


def _share(mix: Fraction) -> str:
    return f"{mix} ({percent(float(mix), 1)})"
