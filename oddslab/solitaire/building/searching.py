"""Runs the search kernel within limits of nodes and memory."""

import numpy as np

from oddslab.errors import InputError
from oddslab.runner.stopping import check_stop
from oddslab.solitaire.building.costs import cost_tables
from oddslab.solitaire.building.encoding import States
from oddslab.solitaire.building.kernels import search as kernels
from oddslab.solitaire.building.layout import ID_LIMIT, MAX_MOVES
from oddslab.solitaire.building.tables import game_tables
from oddslab.solitaire.model.engine import Verdict
from oddslab.solitaire.model.rules import BuildingRules

_VERDICTS = {kernels.EXHAUSTED: Verdict.LOST, kernels.SOLVED: Verdict.WON, kernels.OUT_OF_NODES: Verdict.UNDECIDED}
_NODE_BYTES = 16
_TABLE_BYTES = 24  # The table has 8-byte entries, and from 1.5 to 3 of them for each node.
_FIXED_BYTES = 2**18
_MOST_NODES = 2**30


class Searcher:
    """One search at a time, in arrays that are reserved once; the system supplies their pages as they are used."""

    def __init__(self, rules: BuildingRules, max_nodes: int, memory: int) -> None:
        self.game, self.costs = game_tables(rules, "search"), cost_tables(rules)
        width = int(self.game.width)
        spare = MAX_MOVES + 2  # The last expansion may pass the limit.
        self.max_nodes = max(
            min(max_nodes, (memory - _FIXED_BYTES) // (width + _NODE_BYTES + _TABLE_BYTES) - spare, _MOST_NODES), 1
        )
        size = self.max_nodes + spare
        try:
            states = np.empty((size, width), np.uint8)
            nodes, table = np.empty((size, 4), np.int32), np.empty(1 << (3 * size).bit_length() - 1, np.int64)
        except MemoryError:
            raise InputError(
                "This machine has too little memory for the search. Lower --memory or --workers."
            ) from None
        waiting, uses = np.zeros(kernels.PRIORITIES, np.int32), np.zeros(ID_LIMIT**2, np.uint32)
        moves, self.tally = np.empty(MAX_MOVES, np.int64), np.zeros(kernels.TALLIES, np.int64)
        self.pool = kernels.Pool(states, states.view(np.int64), nodes, table, waiting, uses, moves, self.tally)

    def run(self, root: States, max_nodes: int | None = None) -> tuple[Verdict, int, int]:
        """The verdict, the most cards played in any position, and the positions met."""
        limit = self.max_nodes if max_nodes is None else min(max_nodes, self.max_nodes)
        self.pool.states[1] = root
        status = kernels.search(self.game, self.costs, self.pool, limit, False)
        while status == kernels.PAUSED:
            check_stop()
            status = kernels.search(self.game, self.costs, self.pool, limit, True)
        return _VERDICTS[status], self.tally.item(kernels.MOST_PLAYED), self.tally.item(kernels.SIZE)

    @property
    def best_score(self) -> int:
        return int(self.tally[kernels.BEST_SCORE])

    def best_steps(self, root: States) -> list[int]:
        """The way from the last search's root to its win, or else to the best position that it met."""
        path, node = [], self.tally.item(kernels.BEST_NODE)
        while node > 1:
            path.append(self.pool.nodes.item(node, kernels.STEP))
            node = self.pool.nodes.item(node, kernels.PARENT)
        # Each step can take back one card, which a safe move may play again.
        steps = np.empty(2 * len(path) + self.game.goal, np.int64)
        count = kernels.spell_out(self.game, root.copy(), self.pool.moves, np.array(path[::-1], np.int64), steps)
        return steps[:count].tolist()  # type: ignore[no-any-return]
