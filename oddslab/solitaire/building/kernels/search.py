"""Best-first search. Every position that it meets is kept under its exact key, so running out of them proves a loss."""

from typing import NamedTuple

from numba import int64

from oddslab.jit.bits import highest_bit
from oddslab.jit.decorator import Array, kernel
from oddslab.solitaire.building.kernels.fields import copy_words, key_hash
from oddslab.solitaire.building.kernels.listing import find_move, list_moves
from oddslab.solitaire.building.kernels.making import make_move, safe_move
from oddslab.solitaire.building.kernels.scoring import COST_UNIT, Costs, score
from oddslab.solitaire.building.layout import ID_LIMIT, MAX_MOVES, NO_MOVE, ONTO, PLAYED, STEP_BITS, GameTables

EXHAUSTED, SOLVED, OUT_OF_NODES, PAUSED = range(4)
PRIORITIES = 1 << 14
FIRST_TABLE_SIZE = 1 << 11
_EXPANSIONS_A_CALL = 40_000
_NODE_BITS = (1 << 32) - 1

# Columns of `Pool.nodes`, and entries of `Pool.tally`.
PARENT, STEP, NEXT_WAITING, DEPTH = range(4)
SIZE, TABLE_SIZE, FIRST_PRIORITY, LAST_PRIORITY, BEST_NODE, BEST_SCORE, MOST_PLAYED = range(7)
TALLIES = 7


class Pool(NamedTuple):
    """A search's memory. Node 0 is scratch and stands for "none"; node 1 is the root."""

    states: Array
    words: Array
    """The states again, as int64."""
    nodes: Array
    table: Array
    """Open addressing: the high half of a key's hash, over its node."""
    waiting: Array
    """For each priority, the latest node that is still to be expanded."""
    uses: Array
    """How many nodes were reached by putting each card on each other."""
    moves: Array
    tally: Array


@kernel
def search(game: GameTables, costs: Costs, pool: Pool, max_nodes: int, resume: bool) -> int:
    """Search from the state in node 1, or go on after PAUSED. A win leaves its last node in BEST_NODE."""
    tally = pool.tally
    if not resume:
        _reset(game, pool)
        _keep_if_new(game, costs, pool, int64(0), int64(0))
    for _ in range(_EXPANSIONS_A_CALL):
        if tally[MOST_PLAYED] == game.goal:
            return SOLVED
        while tally[FIRST_PRIORITY] <= tally[LAST_PRIORITY] and pool.waiting[tally[FIRST_PRIORITY]] == 0:
            tally[FIRST_PRIORITY] += 1
        if tally[FIRST_PRIORITY] > tally[LAST_PRIORITY]:
            return EXHAUSTED
        if tally[SIZE] >= max_nodes:
            return OUT_OF_NODES
        parent = int64(pool.waiting[tally[FIRST_PRIORITY]])
        pool.waiting[tally[FIRST_PRIORITY]] = pool.nodes[parent, NEXT_WAITING]
        count = list_moves(game, pool.states[parent], pool.moves)
        if 2 * (tally[SIZE] + count) > tally[TABLE_SIZE] and tally[TABLE_SIZE] < len(pool.table):
            _grow_table(game, pool)
        for index in range(count):
            child = tally[SIZE] + 1
            copy_words(pool.words[child], pool.words[parent])
            make_move(game, pool.states[child], pool.moves[index])
            _keep_if_new(game, costs, pool, parent, pool.moves[index] & STEP_BITS)
    return PAUSED


@kernel(inline=True)
def _reset(game: GameTables, pool: Pool) -> None:
    tally = pool.tally
    for priority in range(tally[FIRST_PRIORITY], tally[LAST_PRIORITY] + 1):
        pool.waiting[priority] = 0
    for index in range(game.ids * ID_LIMIT):
        pool.uses[index] = 0
    for index in range(FIRST_TABLE_SIZE):
        pool.table[index] = 0
    tally[SIZE] = tally[LAST_PRIORITY] = tally[MOST_PLAYED] = pool.nodes[0, DEPTH] = 0
    tally[TABLE_SIZE], tally[FIRST_PRIORITY], tally[BEST_SCORE] = FIRST_TABLE_SIZE, PRIORITIES, 1 << 62


@kernel(inline=True)
def _keep_if_new(game: GameTables, costs: Costs, pool: Pool, parent: int, step: int) -> None:
    """Make the safe moves in the state after the last node, and queue it unless it has been met before."""
    tally = pool.tally
    node = tally[SIZE] + 1
    state = pool.states[node]
    while True:
        move = safe_move(game, state)
        if move == NO_MOVE:
            break
        make_move(game, state, move)
    if not _claim(game, pool, node):
        return
    tally[SIZE] = node
    tally[MOST_PLAYED] = max(tally[MOST_PLAYED], int64(state[PLAYED]))
    guess = -(1 << 62) if state[PLAYED] == game.goal else score(game, costs, state)
    if guess < tally[BEST_SCORE]:
        tally[BEST_NODE], tally[BEST_SCORE] = node, guess
    # A step that has been tried in many positions waits longer, so the search leaves a plateau for something new.
    use = (step & 255) * ID_LIMIT + ((step >> ONTO) & 255)
    pool.uses[use] += 1
    depth = pool.nodes[parent, DEPTH] + 1
    delay = (costs.depth * depth + costs.reuse * highest_bit(pool.uses[use])) // COST_UNIT
    priority = min(max(guess + delay, 0), PRIORITIES - 1)
    pool.nodes[node, PARENT], pool.nodes[node, STEP], pool.nodes[node, DEPTH] = parent, step, depth
    pool.nodes[node, NEXT_WAITING], pool.waiting[priority] = pool.waiting[priority], node
    tally[FIRST_PRIORITY] = min(tally[FIRST_PRIORITY], priority)
    tally[LAST_PRIORITY] = max(tally[LAST_PRIORITY], priority)


@kernel(inline=True)
def _claim(game: GameTables, pool: Pool, node: int) -> bool:
    """Enter the node in the table, unless another has the same key."""
    mixed, last = key_hash(game, pool.words[node]), pool.tally[TABLE_SIZE] - 1
    place = (mixed >> 32) & last
    while pool.table[place] != 0:
        if pool.table[place] >> 32 == mixed >> 32:
            other, difference = pool.table[place] & _NODE_BITS, 0
            for index in range(game.key_words):
                difference |= pool.words[node, index] ^ pool.words[other, index]
            if difference == 0:
                return False
        place = (place + 1) & last
    pool.table[place] = mixed & ~_NODE_BITS | node
    return True


@kernel(inline=True)
def _grow_table(game: GameTables, pool: Pool) -> None:
    pool.tally[TABLE_SIZE] = min(max(4 * pool.tally[TABLE_SIZE], 2 * MAX_MOVES), len(pool.table))
    for index in range(pool.tally[TABLE_SIZE]):
        pool.table[index] = 0
    for node in range(1, pool.tally[SIZE] + 1):
        _claim(game, pool, node)


@kernel
def spell_out(game: GameTables, state: Array, moves: Array, path: Array, steps: Array) -> int:
    """Play a path of a search from its start, writing down its steps and the safe moves between them."""
    count = 0
    for index in range(-1, len(path)):
        move = safe_move(game, state) if index < 0 else find_move(game, state, moves, int64(path[index]))
        while move != NO_MOVE:
            make_move(game, state, move)
            steps[count] = move & STEP_BITS
            count += 1
            move = safe_move(game, state)
    return count
