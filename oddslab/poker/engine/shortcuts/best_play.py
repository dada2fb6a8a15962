"""Video poker under best play, over every deal.

First count, for each set of up to five cards, the hands that contain it, by their pay line. The hands that a hold can
draw to are those that contain the held cards and none of the discards, which inclusion and exclusion give.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.dealer.listing import CHOOSE
from oddslab.poker.engine.evaluator.paying import paying_lines, pays_of
from oddslab.poker.ranges.players import Player
from oddslab.poker.rules.pay_tables import PayTable
from oddslab.runner.job import Record
from oddslab.runner.parallel import add_up, map_in_order

HOLDS = 32
_ALL_FIVE = HOLDS - 1
_HANDS_IN_A_TASK = 1 << 16


class Subsets(NamedTuple):
    """The sets of up to four cards, numbered by size from `starts`: the hands that contain each, and their pay."""

    deck: int
    starts: Array
    counts: Array
    pay: Array


def line_chances(table: PayTable, workers: int) -> Array:
    """The chance of each line, and last of no pay."""
    deck, pays = table.game.deck, pays_of(table)
    deals = Deals(deck, [Player.holding(0)], [5])
    starts = np.cumsum([0, *(comb(deck.bit_count(), size) for size in range(5))])
    subsets = Subsets(deck, starts, np.zeros((starts[-1], len(pays)), np.int32), np.zeros(starts[-1]))
    tasks = range(0, deals.count, _HANDS_IN_A_TASK)

    def paid_hands(first: int) -> tuple[Array, Array]:
        hands = deals.listed(first, _HANDS_IN_A_TASK)[0][0]
        return hands, paying_lines(table, hands)

    blocks = []
    for hands, lines in map_in_order(paid_hands, tasks, workers):
        _count_subsets(hands, lines, subsets)
        blocks.append((hands, lines))
    subsets.pay[:] = np.einsum("sl,l->s", subsets.counts, pays)
    draws = np.array([comb(deck.bit_count() - 5, 5 - size) for size in range(6)], np.float64)

    def play(block: tuple[Array, Array]) -> Record:
        outcomes = np.zeros((6, len(pays)), np.int64)
        _play_best(*block, pays, draws, subsets, outcomes)
        return {"outcomes": outcomes}

    outcomes = add_up(play, blocks, workers, "Playing every deal")["outcomes"]
    chances: Array = (outcomes / draws[:, None]).sum(axis=0) / deals.count
    return chances


@kernel(inline=True)
def _number_subsets(hand: int, subsets: Subsets, numbers: Array) -> None:
    """Number each hold of the hand among the sets of its size, in colexicographic order."""
    numbers[0] = 0
    for card in range(5):
        place = popcount(subsets.deck & ((hand & -hand) - 1))
        hand &= hand - 1
        for hold in range(1 << card):
            size = popcount(hold)
            step = subsets.starts[size + 1] - subsets.starts[size]
            numbers[hold | (1 << card)] = numbers[hold] + CHOOSE[place, size + 1] + step


@kernel(allocates=True)
def _count_subsets(hands: Array, lines: Array, subsets: Subsets) -> None:
    numbers = np.empty(HOLDS, np.int64)
    for deal, hand in enumerate(hands):
        _number_subsets(hand, subsets, numbers)
        for hold in range(_ALL_FIVE):
            subsets.counts[numbers[hold], lines[deal]] += 1


@kernel(allocates=True)
def _play_best(hands: Array, lines: Array, pays: Array, draws: Array, subsets: Subsets, outcomes: Array) -> None:
    """Count what the best hold draws to, by the number of cards held and the line."""
    numbers, totals = np.empty(HOLDS, np.int64), np.empty(HOLDS)
    for deal, hand in enumerate(hands):
        _number_subsets(hand, subsets, numbers)
        for hold in range(_ALL_FIVE):
            totals[hold] = subsets.pay[numbers[hold]]
        totals[_ALL_FIVE] = pays[lines[deal]]
        for card in range(5):
            for hold in range(HOLDS):
                if not hold & (1 << card):
                    totals[hold] -= totals[hold | (1 << card)]
        best, best_value = _ALL_FIVE, totals[_ALL_FIVE]
        for hold in range(_ALL_FIVE - 1, -1, -1):
            value = totals[hold] / draws[popcount(hold)]
            if value > best_value:
                best, best_value = hold, value
        held, hold = popcount(best), best
        while hold != _ALL_FIVE:
            sign = 1 - 2 * (popcount(hold ^ best) & 1)
            for line in range(len(pays)):
                outcomes[held, line] += sign * subsets.counts[numbers[hold], line]
            hold = (hold + 1) | best
        outcomes[held, lines[deal]] += 1 - 2 * ((5 - held) & 1)
