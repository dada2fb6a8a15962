"""The player that sees every card."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.runner.stopping import check_stop
from oddslab.solitaire.building.board import Board
from oddslab.solitaire.building.encoding import encode_board, encode_decks
from oddslab.solitaire.building.searching import Searcher
from oddslab.solitaire.building.shortening import shortened_steps
from oddslab.solitaire.model.engine import Limits, Outcome, Player, Verdict
from oddslab.solitaire.model.position import Position
from oddslab.solitaire.model.rules import BuildingRules


class Solver(Player[BuildingRules]):
    shortens_lines = True

    def __init__(self, rules: BuildingRules, limits: Limits) -> None:
        super().__init__(rules, limits)
        self._searcher = Searcher(rules, limits.max_nodes, limits.memory)

    def play(self, position: Position, seed: int = 0, *, with_line: bool = False) -> Outcome:
        board = Board(self.rules, position)
        root = encode_board(board)[0]
        outcome = Outcome(*self._searcher.run(root))
        if not with_line or outcome.verdict != Verdict.WON:
            return outcome
        steps = shortened_steps(self.rules, root, self._searcher.best_steps(root))
        return outcome._replace(line=tuple(board.follow(steps).line))

    def play_decks(self, decks: NDArray[Any], seeds: NDArray[Any]) -> NDArray[np.int64]:
        scores = []
        for root in encode_decks(self.rules, decks):
            check_stop()
            scores.append(self._searcher.run(root))
        return np.array(scores, np.int64)
