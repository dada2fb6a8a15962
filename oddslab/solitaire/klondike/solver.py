"""The player who sees every card: a complete search, restarted in ever longer spells with its moves in a new order.

A depth-first search can spend an age below one early mistake. A restart escapes that and loses almost nothing, since
every board that was proved lost stays in the table.
"""

from collections.abc import Iterator

import numpy as np

from oddslab.jit.decorator import Array
from oddslab.runner.stopping import check_stop
from oddslab.solitaire.klondike.board import Board, Layout
from oddslab.solitaire.klondike.choices import unpack_move
from oddslab.solitaire.klondike.deadlock import new_deadlocks
from oddslab.solitaire.klondike.encoding import absent_cards, encode
from oddslab.solitaire.klondike.line import Line
from oddslab.solitaire.klondike.masks import PACK
from oddslab.solitaire.klondike.search import (
    BEST,
    CHOSEN,
    DEPTH,
    LOST,
    NODES,
    NOISE,
    PAUSED,
    TABLE_FULL,
    WON,
    Search,
    begin,
    copy_table,
    new_search,
    run,
)
from oddslab.solitaire.model.engine import Limits, Outcome, Player, Verdict
from oddslab.solitaire.model.position import Move, Position
from oddslab.solitaire.model.rules import BuildingRules

_FIRST_SPELL = 1000
_SPELL_GROWTH = 1.3
_NOISE = 31
# The deadlock test ends a lost deal before it is played out, so games that pay by the card search on without it.
_NODES_FOR_MONEY = 500_000
_NODES_PER_CALL = 400_000
_ROWS_PER_CALL = 1 << 20
_FIRST_ROWS, _ROW_BYTES, _TABLE_GROWTH = 2048, 16, 4


class Solver(Player[BuildingRules]):
    def __init__(self, rules: BuildingRules, limits: Limits) -> None:
        super().__init__(rules, limits)
        self._search = new_search()
        self._table: Array = np.zeros((0, 2), np.int64)

    def play(self, position: Position, seed: int = 0, *, with_line: bool = False) -> Outcome:
        layout, board = encode(self.rules, position)
        verdict = {WON: Verdict.WON, LOST: Verdict.LOST}.get(self._solve(layout, board), Verdict.UNDECIDED)
        line = self._line(position, layout, board) if with_line and verdict is Verdict.WON else ()
        counters = self._search.counters.tolist()
        return Outcome(verdict, counters[BEST] - absent_cards(self.rules).bit_count(), counters[NODES], line)

    def _solve(self, layout: Layout, board: Board) -> int:
        search, counters = self._search, self._search.counters
        counters[:] = 0
        self._table = np.zeros((min(_FIRST_ROWS, self.limits.memory // _ROW_BYTES), 2), np.int64)
        plain_nodes = _NODES_FOR_MONEY if self.rules.pays else _FIRST_SPELL
        for end in _spell_ends(self.limits.max_nodes):
            if search is self._search and counters[NODES] >= plain_nodes:
                search = search._replace(deadlocks=new_deadlocks(layout))
            begin(layout, search, board)
            if (status := self._run_until(layout, search, end)) != PAUSED:
                return status
            counters[NOISE] = _NOISE
        return PAUSED

    def _run_until(self, layout: Layout, search: Search, end: int) -> int:
        while True:
            check_stop()
            status = run(layout, search, self._table, min(end, int(search.counters[NODES]) + _NODES_PER_CALL))
            if not (self._grow_table() if status == TABLE_FULL else status == PAUSED and search.counters[NODES] < end):
                return status

    def _grow_table(self) -> bool:
        """Both tables exist during the copy, so both count against the cap."""
        old = self._table
        rows = min(_TABLE_GROWTH * len(old), self.limits.memory // _ROW_BYTES - len(old))
        if rows <= len(old):
            return False
        self._table = np.zeros((rows, 2), np.int64)
        for start in range(0, len(old), _ROWS_PER_CALL):
            check_stop()
            copy_table(old, self._table, start, start + _ROWS_PER_CALL)
        return True

    def _line(self, position: Position, layout: Layout, board: Board) -> tuple[Move, ...]:
        line = Line(self.rules, position, layout, board.home)
        for frame in self._search.frames[: self._search.counters[DEPTH]].tolist():
            home, bit, goes_home = unpack_move(frame[CHOSEN])
            line.shuttle(Board(*frame[: len(Board._fields)]), home)
            line.play(bit, bool(goes_home))
        line.shuttle(Board(0, 0, 0, PACK, 0, 0), PACK)
        return tuple(line.moves)


def _spell_ends(max_nodes: int) -> Iterator[int]:
    end, length = 0, _FIRST_SPELL
    while end < max_nodes:
        end += length
        length = int(length * _SPELL_GROWTH)
        yield min(end, max_nodes)
