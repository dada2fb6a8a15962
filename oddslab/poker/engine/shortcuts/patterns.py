"""Every five-card board for known hands, without visiting each.

Apart from flushes, a hand depends only on the board's ranks, of which there are 6,188 patterns. A flush depends only
on the board's ranks in its suit, and a board has three cards of one suit at most once. So the boards fall into some
tens of thousands of kinds: a pattern alone, or a pattern and the ranks in a suit that can make someone a flush.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numba import uint64

from oddslab.jit.bits import lowest_bit, popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.bitsets import stack_rank
from oddslab.poker.engine.evaluator.scoring import Scores, best_strengths, picks_of
from oddslab.poker.engine.shortcuts.scratch import reused
from oddslab.poker.rules.cardsets import ALL_RANKS, EVERY_SUIT, RANK_COUNT, SUIT_WIDTH
from oddslab.poker.rules.games import Game
from oddslab.poker.rules.strengths import Ranking

# Patterns are numbered by size, from the empty one. These are where each size starts.
ONES, TWOS, THREES, FOURS, FIVES, END = 1, 14, 105, 560, 2380, 8568
FULL = END - FIVES
_MOST_KINDS = FULL + 4 * (286 * 91 + 715 * 13 + 1287)


class Patterns(NamedTuple):
    """Each pattern is its `parent` and one more card, of `rank`, which makes `copies` of that rank.

    `grown` adds any rank to a pattern. `unpaired` lists the patterns of three or more different ranks, and `filled`
    has, for each of them in turn, the full patterns (counted from FIVES) that it makes with each filler.
    """

    parent: Array
    rank: Array
    copies: Array
    stack: Array
    grown: Array
    unpaired: Array
    filled: Array


class Kinds(NamedTuple):
    """Kinds of board: the pattern (counted from FIVES), the column of flush strengths, and the number of boards."""

    pattern: Array
    flush: Array
    weight: Array


class Room(NamedTuple):
    """Working space: each player's flush strengths, the ways to draw each pattern, and `_omaha_flush`'s answers."""

    flushes: Array
    ways: Array
    smaller_boards: Array


class Matchups(NamedTuple):
    """A row of known hands for each matchup, its weight, and the deck with those hands still in it."""

    holes: Array
    weights: Array
    deck: int


def board_kinds(game: Game, matchups: Matchups) -> tuple[Scores, Array]:
    """The players' strengths on each kind of board, for each matchup in turn, and the weight of each.

    The strengths may run on past the weights, with columns that are not used. The thread's next call reuses both.
    """
    patterns, (count, players) = _patterns(), matchups.holes.shape
    unsuited = _unsuited_strengths(game, matchups.holes.ravel(), patterns).reshape(-1, count, players, FULL)
    strengths = reused("strengths", np.int32, len(game.rankings), players, count * _MOST_KINDS)
    kinds = Kinds(
        reused("pattern", np.uint16, _MOST_KINDS),
        reused("flush", np.uint16, _MOST_KINDS),
        reused("weight", np.float64, count * _MOST_KINDS),
    )
    room = Room(
        reused("flushes", np.int32, players, 4 * len(patterns.unpaired) + 1),
        reused("ways", np.float64, END),
        reused("smaller boards", np.int32, players, 1 << RANK_COUNT),
    )
    used = _score_kinds(patterns, _flush_strengths(game), game.plays_two, matchups, unsuited, kinds, room, strengths)
    return Scores(*strengths), kinds.weight[:used]


@cache
def _patterns() -> Patterns:
    ranks = [ranks for size in range(6) for ranks in combinations_with_replacement(range(RANK_COUNT), size)]
    numbers = {pattern: number for number, pattern in enumerate(ranks)}
    parent = np.array([numbers[pattern[:-1]] for pattern in ranks], np.uint16)
    rank = np.array([0] + [pattern[-1] for pattern in ranks[1:]], np.int64)
    copies, stack = np.zeros((2, END), np.int64)
    grown = np.zeros((FIVES, RANK_COUNT), np.uint16)
    _link(parent, rank, copies, stack, grown)
    unpaired = THREES + np.flatnonzero(stack[THREES:] <= ALL_RANKS)
    threes, fours, fives = np.split(unpaired.astype(np.uint16), unpaired.searchsorted([FOURS, FIVES]))
    with_two = grown[grown[threes][:, rank[parent[TWOS:THREES]]], rank[TWOS:THREES]]
    filled = np.concatenate([with_two.ravel(), grown[fours].ravel(), fives]) - FIVES
    return Patterns(parent, rank, copies, stack, grown, unpaired.astype(np.uint16), filled)


@cache
def _flush_strengths(game: Game) -> Array:
    """By the set of ranks in one suit; 0 for fewer than five."""
    suits = np.arange(1 << RANK_COUNT)
    strengths: Array = best_strengths(game, Ranking.HIGH, suits) * (np.bitwise_count(suits) >= 5)
    return strengths


def _unsuited_strengths(game: Game, holes: Array, patterns: Patterns) -> Array:
    """For each ranking, each hand's strength on each full pattern, were there no flushes."""
    pairs = picks_of(holes, 2).ravel() if game.plays_two else holes
    boards = patterns.stack[THREES:FOURS] if game.plays_two else patterns.stack[FIVES:]
    stacks = reused("stacks", np.int64, len(pairs), len(boards))
    _stack_pairs(pairs, boards, stacks)
    strengths = reused("unsuited", np.int32, len(game.rankings), *stacks.shape)
    for half, ranking in enumerate(game.rankings):
        best_strengths(game, ranking, stacks, flushes=False, out=strengths[half])
    if not game.plays_two:
        return strengths
    on_triples = strengths.reshape(len(strengths), -1, len(holes), len(boards)).max(axis=1).reshape(-1, len(boards))
    best = np.zeros((len(on_triples), END), np.int32)
    best[:, THREES:FOURS] = on_triples
    _pass_upward(best, patterns.grown)
    return best[:, FIVES:].copy()


@kernel
def _link(parents: Array, ranks: Array, copies: Array, stack: Array, grown: Array) -> None:
    for pattern in range(ONES, END):
        parent, rank = parents[pattern], ranks[pattern]
        copies[pattern] = 1 + (copies[parent] if ranks[parent] == rank else 0)
        stack[pattern] = stack_rank(stack[parent], rank)
        grown[parent, rank] = pattern
    for pattern in range(ONES, FIVES):
        for rank in range(ranks[pattern]):
            grown[pattern, rank] = grown[grown[parents[pattern], rank], ranks[pattern]]


@kernel
def _stack_pairs(pairs: Array, boards: Array, stacks: Array) -> None:
    for row in range(len(pairs)):
        one, other = lowest_bit(pairs[row]) % SUIT_WIDTH, lowest_bit(pairs[row] & (pairs[row] - 1)) % SUIT_WIDTH
        for board in range(len(boards)):
            stacks[row, board] = stack_rank(stack_rank(boards[board], one), other)


@kernel
def _pass_upward(best: Array, grown: Array) -> None:
    """Give each pattern of four and five ranks the best strength among the triples within it."""
    for player in range(len(best)):
        own = best[player]
        for pattern in range(THREES, FIVES):
            strength = own[pattern]
            for rank in range(RANK_COUNT):
                own[grown[pattern, rank]] = max(own[grown[pattern, rank]], strength)


@kernel
def _count_ways(patterns: Patterns, deck: int, ways: Array) -> None:
    """The ways to draw each of the first patterns from the deck."""
    ways[0] = 1
    for pattern in range(ONES, len(ways)):
        left, copies = popcount(deck & (EVERY_SUIT << patterns.rank[pattern])), patterns.copies[pattern]
        ways[pattern] = ways[patterns.parent[pattern]] * max(left - copies + 1, 0) / copies


@kernel(inline=True)
def _omaha_flush(table: Array, own: int, board: int, best: Array) -> int:
    """`best` holds the answers for the same hand on smaller boards, and takes this one."""
    strength, rest = 0, board if popcount(board) > 3 else own
    while rest:
        one = rest & -rest
        rest ^= one
        if popcount(board) > 3:
            strength = max(strength, best[board ^ one])
            continue
        others = rest
        while others:
            strength = max(strength, table[board | one | (others & -others)])
            others &= others - 1
    best[board] = strength
    return strength


@kernel(inline=True)
def _add_kinds(filled: Array, ways: Array, column: int, kinds: Kinds, count: int) -> None:
    """List each way to fill a board with cards of other suits, and take those boards from the plain patterns."""
    for filler in range(len(ways)):
        kind, pattern, weight = uint64(count + filler), filled[filler], ways[filler]
        kinds.pattern[kind], kinds.flush[kind], kinds.weight[kind] = pattern, column, weight
        kinds.weight[pattern] -= weight


@kernel
def _list_kinds(
    patterns: Patterns, table: Array, holes: Array, plays_two: bool, deck: int, kinds: Kinds, room: Room
) -> int:
    """Fill `kinds`, and a column of `flushes` for each suit and set of ranks. Return the number of kinds."""
    flushes, ways, smaller_boards = room
    _count_ways(patterns, deck, ways)
    for pattern in range(FULL):
        kinds.pattern[pattern], kinds.flush[pattern], kinds.weight[pattern] = pattern, 0, ways[FIVES + pattern]
    for player in range(len(holes)):
        flushes[player, 0] = 0
    count, column = FULL, 0
    for shift in range(0, 4 * SUIT_WIDTH, SUIT_WIDTH):
        longest = 0
        for hole in holes:
            longest = max(longest, popcount((hole >> shift) & ALL_RANKS))
        least = (3 if longest >= 2 else 6) if plays_two else 5 - longest
        _count_ways(patterns, deck & ~(ALL_RANKS << shift), ways[:THREES])
        listed = 0
        for suited in patterns.unpaired:
            board = patterns.stack[suited]
            start, end = (0, ONES) if suited >= FIVES else (ONES, TWOS) if suited >= FOURS else (TWOS, THREES)
            filled, listed = patterns.filled[listed:], listed + end - start
            if popcount(board) < least or board & ~(deck >> shift):
                continue
            column += 1
            for player in range(len(holes)):
                own = (holes[player] >> shift) & ALL_RANKS
                flush = _omaha_flush(table, own, board, smaller_boards[player]) if plays_two else table[own | board]
                flushes[player, column] = flush
            _add_kinds(filled, ways[start:end], column, kinds, count)
            count += end - start
    return count


@kernel
def _take_better(unsuited: Array, flushes: Array, flushes_count: bool, kinds: Kinds, strengths: Array) -> None:
    for kind in range(len(strengths)):
        strengths[kind] = max(unsuited[kinds.pattern[kind]], flushes[kinds.flush[kind]] if flushes_count else 0)


@kernel
def _score_kinds(
    patterns: Patterns,
    table: Array,
    plays_two: bool,
    matchups: Matchups,
    unsuited: Array,
    all_kinds: Kinds,
    room: Room,
    strengths: Array,
) -> int:
    """Fill `strengths` and the weights, and return how many columns that took. Only high hands gain from a flush."""
    used = 0
    for matchup, holes in enumerate(matchups.holes):
        deck, kinds = matchups.deck, Kinds(all_kinds.pattern, all_kinds.flush, all_kinds.weight[used:])
        for hole in holes:
            deck &= ~hole
        count = _list_kinds(patterns, table, holes, plays_two, deck, kinds, room)
        for kind in range(count):
            kinds.weight[kind] *= matchups.weights[matchup]
        for half in range(len(strengths)):
            for player in range(len(holes)):
                own = strengths[half, player, used : used + count]
                _take_better(unsuited[half, matchup, player], room.flushes[player], half == 0, kinds, own)
        used += count
    return used
