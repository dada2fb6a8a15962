"""The depth-first search. It can pause, and start again from the root without forgetting what it has proved."""

from typing import NamedTuple

import numpy as np
from numba import uint64

from oddslab.jit.bits import multiply_wide, popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.solitaire.klondike.board import (
    Board,
    Layout,
    load_board,
    play,
    settle,
    store_board,
    with_home,
    with_reach,
)
from oddslab.solitaire.klondike.choices import HEIGHTS_COUNT, PRIORITY_SHIFT, Scratch, list_moves, unpack_move
from oddslab.solitaire.klondike.deadlock import Deadlocks, is_stuck, new_deadlocks
from oddslab.solitaire.klondike.masks import to_heights

LOST, WON, PAUSED, TABLE_FULL, MOVES_FULL = range(5)
MAX_MOVES = 1 << 16
MAX_DEPTH = 128
"""Each card leaves its place once and, unless it can come back, goes home once."""

# A frame is a board, then where its moves begin and end in `moves`, and the one being tried.
FIRST, END, CHOSEN = 6, 7, 8
FRAME_WORDS = 9
DEPTH, NODES, BEST, ENTRIES, NOISE = range(5)
COUNTERS = 5

_USED = 1 << 62
_REDEALS_SHIFT, _REACH_SHIFT = 52, 16
_HEIGHTS = (1 << _REACH_SHIFT) - 1
_MIX, _STIR = 0x2545_F491_4F6C_DD1D, 0x5851_F42D_4C95_7F2D


class Search(NamedTuple):
    frames: Array
    moves: Array
    counters: Array
    scratch: Scratch
    deadlocks: Deadlocks


def new_search() -> Search:
    return Search(
        np.empty((MAX_DEPTH, FRAME_WORDS), np.int64),
        np.empty(MAX_MOVES, np.int64),
        np.zeros(COUNTERS, np.int64),
        Scratch(np.empty(HEIGHTS_COUNT, np.int64), np.zeros(HEIGHTS_COUNT, np.bool_)),
        new_deadlocks(),
    )


@kernel(inline=True)
def _find(table: Array, key: int, heights: int) -> int:
    """The row for a board, or the empty one where it belongs.

    A row holds all that defines a lost board, exactly, and every reach with which it is known to be lost.
    """
    mixed = (key ^ key >> 29) * _MIX + heights * _STIR
    row = multiply_wide(uint64(mixed), uint64(len(table)))[0]
    while table[row, 0] and (table[row, 0] != key or table[row, 1] & _HEIGHTS != heights):
        row = row + uint64(1) if row + uint64(1) < uint64(len(table)) else uint64(0)
    return row


@kernel(inline=True)
def _key(board: Board) -> int:
    return _USED | board.redeals << _REDEALS_SHIFT | board.left


@kernel
def copy_table(old: Array, new: Array, start: int, stop: int) -> None:
    for index in range(start, min(stop, len(old))):
        if old[index, 0]:
            row = _find(new, old[index, 0], old[index, 1] & _HEIGHTS)
            new[row, 0], new[row, 1] = old[index, 0], old[index, 1]


@kernel(inline=True)
def _record_loss(table: Array, counters: Array, board: Board) -> None:
    heights = to_heights(board.home)
    row = _find(table, _key(board), heights)
    counters[ENTRIES] += table[row, 0] == 0
    table[row, 0] = _key(board)
    table[row, 1] |= board.reach << _REACH_SHIFT | heights


@kernel(inline=True)
def _take_best(moves: Array, first: int, end: int) -> int:
    """Remove the move of highest priority, leaving the rest in moves[first : end - 1]."""
    best = moves[end - 1]
    for index in range(first, end - 1):
        best, moves[index] = max(best, moves[index]), min(best, moves[index])
    return best


@kernel(inline=True)
def begin(layout: Layout, search: Search, board: Board) -> None:
    store_board(search.frames[0], settle(layout, board))
    search.counters[DEPTH] = -1


@kernel
def run(layout: Layout, search: Search, table: Array, node_limit: int) -> int:
    """Search from the board in the first frame, until the node counter reaches the limit.

    After a win, the frames below counters[DEPTH] hold the line.
    """
    frames, moves, counters = search.frames, search.moves, search.counters
    depth = counters[DEPTH]
    while True:
        counters[DEPTH] = depth
        if counters[ENTRIES] * 4 >= len(table) * 3:
            return TABLE_FULL
        if depth >= 0 and frames[depth, FIRST] == frames[depth, END]:
            _record_loss(table, counters, load_board(frames[depth]))
            depth -= 1
            if depth < 0:
                return LOST
            continue
        if counters[NODES] >= node_limit:
            return PAUSED
        counters[NODES] += 1

        board, first, dug = load_board(frames[max(depth, 0)]), 0, True
        if depth >= 0:
            move = _take_best(moves, frames[depth, FIRST], frames[depth, END])
            first = frames[depth, END] - 1
            frames[depth, END], frames[depth, CHOSEN] = first, move
            home, bit, goes_home = unpack_move(move)
            dug = board.bases >> bit & 1 != 0
            board = settle(layout, play(layout, with_home(board, home), bit, goes_home))
        counters[BEST] = max(counters[BEST], popcount(board.home))
        if board.left == 0:
            counters[DEPTH] = depth + 1
            return WON

        lost = dug and len(search.deadlocks.known) > 0 and is_stuck(layout, search.deadlocks, board)
        if not lost:
            row = _find(table, _key(board), to_heights(board.home))
            # A win plays some stock card next, so the cards that are known to fail as that one can be left out.
            board = with_reach(board, board.reach & ~(table[row, 1] >> _REACH_SHIFT))
            lost = table[row, 0] != 0 and board.reach == 0
        if lost:
            if depth < 0:
                return LOST
            continue

        end = list_moves(layout, board, search.scratch, moves, first)
        if end < 0:
            return MOVES_FULL
        if counters[NOISE]:
            for index in range(first, end):
                moves[index] += (
                    (moves[index] + counters[NODES] * _STIR) * _MIX >> 40 & counters[NOISE]
                ) << PRIORITY_SHIFT
        depth += 1
        store_board(frames[depth], board)
        frames[depth, FIRST], frames[depth, END] = first, end
