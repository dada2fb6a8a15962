"""What a hand can have on a board, in players' words: one made hand, and any number of draws."""

from typing import NamedTuple

from oddslab.poker.rules.games import Game
from oddslab.poker.rules.names import ladder

FINER = {"pair": ("board_pair", "weak_pair", "middle_pair", "top_pair", "overpair"), "trips": ("trips", "set")}
"""The categories that are told apart further, each from the worst."""
BOARD_PAIR, WEAK_PAIR, MIDDLE_PAIR, TOP_PAIR, OVERPAIR = range(5)
SET = 1

DRAWS = ("combo_draw", "flush_draw", "wrap", "open_ender", "gutshot", "backdoor_flush_draw", "overcards")
COMBO_DRAW, FLUSH_DRAW, WRAP, OPEN_ENDER, GUTSHOT, BACKDOOR_FLUSH_DRAW, OVERCARDS = (1 << n for n in range(len(DRAWS)))


class Features(NamedTuple):
    """A hand's flags are, from the lowest bit: its made hand, each made hand that it has or betters, and the extras."""

    made: tuple[str, ...]
    extras: tuple[str, ...]

    @property
    def bits(self) -> int:
        return 2 * len(self.made) + len(self.extras)


def reads_board(game: Game) -> bool:
    """Words such as top pair need a flop, and lose their meaning among wild cards."""
    return game.board >= 3 and not game.has_wilds


def features_of(game: Game) -> Features:
    rungs, low = ladder(game, game.rankings[0]).names, ("low",) * game.is_split
    if not reads_board(game):
        return Features(rungs, low)
    return Features(tuple(name for rung in rungs for name in FINER.get(rung, (rung,))), DRAWS + low)
