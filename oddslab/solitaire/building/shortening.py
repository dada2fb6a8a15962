"""Shortens a winning line by leaving out the moves that the win does not need."""

from collections.abc import Sequence

import numpy as np

from oddslab.runner.stopping import check_stop
from oddslab.solitaire.building.board import Board
from oddslab.solitaire.building.encoding import States, encode_board
from oddslab.solitaire.building.kernels.dropping import Workspace, drop_steps
from oddslab.solitaire.building.layout import MAX_MOVES
from oddslab.solitaire.building.tables import game_tables
from oddslab.solitaire.model.position import REDEAL, TURN, Move, Position
from oddslab.solitaire.model.rules import BuildingRules


def shortened_line(rules: BuildingRules, position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """A win that another engine found, shortened."""
    board, start = Board(rules, position), Board(rules, position)
    steps = [board.make(move) for move in line if move not in (TURN, REDEAL)]
    return tuple(start.follow(shortened_steps(rules, encode_board(start)[0], steps)).line)


def shortened_steps(rules: BuildingRules, root: States, steps: Sequence[int]) -> list[int]:
    game, line, states = game_tables(rules, "line"), np.array(steps, np.int64), np.tile(root, (3, 1))
    work = Workspace(states, states.view(np.int64), np.empty(MAX_MOVES, np.int64), np.empty_like(line))
    done, length = 0, len(line)
    while done < length:
        check_stop()
        done, length = drop_steps(game, work, line[:length], done)
    return line[:length].tolist()  # type: ignore[no-any-return]
