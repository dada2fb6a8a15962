"""Two ranges of two-card hands, at a cost for each board that grows with their sum and not their product.

On a board, the strengths that occur are numbered in order as levels. A table holds the opponent's weight below each
level, in all and for each card. What a hand beats is the whole weight below it, less that of its own two cards.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numba import uint64

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.evaluator.scoring import best_strengths, scoring_nanoseconds
from oddslab.poker.engine.shortcuts.suits import distinct_draws, evened, exchanges, suit_families
from oddslab.poker.ranges.spots import Spot
from oddslab.poker.rules.cardsets import ALL_RANKS, RANK_COUNT, STANDARD_DECK, card_set
from oddslab.poker.rules.strengths import CATEGORIES, MADE_SHIFT, TIER_SHIFT, Ranking
from oddslab.runner.job import Record
from oddslab.runner.parallel import add_up

_ALL_CARDS = 52
_COLUMNS = 56  # One for each card and one for all, rounded up to whole vectors.
_HANDS_IN_A_BLOCK = 1 << 16
_BLOCKS_IN_A_TASK = 16
_BOARD_NANOSECONDS = 500
_COMBO_NANOSECONDS = 7
_MOST_SETS = (1, RANK_COUNT, comb(13, 2), comb(13, 3), comb(13, 4), comb(13, 5))
_MADE_AND_KICKERS = ((0, 5), (1, 3), (2, 1), (1, 2), (0, 1), (0, 5), (1, 1), (1, 1), (0, 1), (0, 1), (1, 0))
"""How many ranks each category has in the two parts of its strength."""


class Combos(NamedTuple):
    """The hands of both ranges: the first `heroes` are the hero's, and those from `first_villain` the opponent's."""

    cards: Array
    one: Array
    other: Array
    villain_weights: Array
    heroes: int
    first_villain: int


class Numbering(NamedTuple):
    """Packs a strength into a small number, in order: start[tier] + step[tier] * place[made] + place[kickers]."""

    start: Array
    step: Array
    place: Array


class Outcomes(NamedTuple):
    """For each of the hero's hands, the weight of the deals that it wins, ties and takes part in.

    Boards that differ only by suits which one of the ranges treats alike are played once, so only sums over hands that
    differ in that way are right.
    """

    cards: Array
    wins: Array
    ties: Array
    deals: Array


class Sweep:
    """For a spot of two players in hold'em or short deck, without jokers."""

    def __init__(self, spot: Spot) -> None:
        self._game, self._deck, self._board = spot.game, spot.deck, card_set(spot.board)
        self._to_come = spot.game.board - len(spot.board)
        ranges = [player.completed(2, spot.deck) for player in spot.players]
        fixed = [self._deck, self._board, spot.game.wild_cards]
        self._families = max((suit_families([player], fixed) for player in ranges), key=exchanges)
        self._hero, self._villain = (evened(player, self._families) for player in ranges)

    @property
    def seconds(self) -> float:
        boards = comb(self._deck.bit_count(), self._to_come) / exchanges(self._families)
        hands = (len(self._hero.holdings) + len(self._villain.holdings)) / 2
        return boards * (_BOARD_NANOSECONDS + hands * (_COMBO_NANOSECONDS + scoring_nanoseconds(self._game))) * 1e-9

    def run(self, workers: int) -> Outcomes:
        combos, numbering = self._combos(), _numbering(self._game.order)
        draws, weights = distinct_draws(self._deck, self._to_come, self._families)
        size = _HANDS_IN_A_BLOCK // len(combos.cards)

        def add_task(start: int) -> Record:
            sums = np.zeros((2, combos.heroes))
            for first in range(start, min(start + size * _BLOCKS_IN_A_TASK, len(draws)), size):
                boards = draws[first : first + size] | self._board
                strengths = best_strengths(self._game, Ranking.HIGH, boards[:, None] | combos.cards)
                _sweep(strengths, boards, weights[first : first + size], combos, numbering, sums)
            return {"sums": sums}

        tasks = range(0, len(draws), size * _BLOCKS_IN_A_TASK)
        wins, not_losses = add_up(add_task, tasks, workers, "Enumerating")["sums"]
        cards = combos.cards[: combos.heroes]
        own_weights = self._hero.weights[self._hero.holdings.searchsorted(cards)]
        deals = _weight_apart(combos) * comb(self._deck.bit_count() - 4, self._to_come)
        return Outcomes(cards, own_weights * wins, own_weights * (not_losses - wins), own_weights * deals)

    def _combos(self) -> Combos:
        hero, villain = self._hero.holdings, self._villain.holdings
        in_both = np.isin(villain, hero)
        hero_only = hero[~np.isin(hero, villain)]
        cards = np.concatenate([hero_only, villain[in_both], villain[~in_both]])
        weights = np.concatenate(
            [np.zeros(len(hero_only)), *(self._villain.weights[part] for part in (in_both, ~in_both))]
        )
        one, other = (np.bitwise_count(STANDARD_DECK & (card - 1)) for card in (cards & -cards, cards & (cards - 1)))
        return Combos(cards, one, other, weights, len(hero), len(hero_only))


def _weight_apart(combos: Combos) -> Array:
    """For each of the hero's hands, the weight of the opponent's that share no card with it. Zero is exactly zero."""

    def apart(weights: Array) -> Array:
        by_card = np.bincount(combos.one, weights, _ALL_CARDS) + np.bincount(combos.other, weights, _ALL_CARDS)
        left: Array = weights.sum() - by_card[combos.one] - by_card[combos.other] + weights
        return left[: combos.heroes]

    return np.where(apart(np.sign(combos.villain_weights)) > 0, apart(combos.villain_weights), 0)


@cache
def _numbering(order: tuple[int, ...]) -> Numbering:
    sizes = np.bitwise_count(np.arange(1 << RANK_COUNT))
    place = np.zeros(len(sizes), np.uint16)
    for size in range(len(_MOST_SETS)):
        place[sizes == size] = np.arange(_MOST_SETS[size])
    made, kickers = np.take(_MOST_SETS, [_MADE_AND_KICKERS[category] for category in order]).T
    return Numbering(np.cumsum([0, *(made * kickers)]).astype(np.uint16), kickers.astype(np.uint16), place)


@kernel
def _find_levels(
    strengths: Array, board: int, cards: Array, numbering: Numbering, seen: Array, before: Array, levels: Array
) -> int:
    """Give each hand its level, and return how many there are. Hands that clash with the board get level 0."""
    for word in range(len(seen)):
        seen[word] = 0
    for hand in range(len(cards)):
        strength = uint64(0 if cards[hand] & board else strengths[hand])
        tier, made = strength >> uint64(TIER_SHIFT), (strength >> uint64(MADE_SHIFT)) & uint64(ALL_RANKS)
        kickers = strength & uint64(ALL_RANKS)
        levels[hand] = numbering.start[tier] + numbering.step[tier] * numbering.place[made] + numbering.place[kickers]
    for hand in range(len(cards)):
        seen[levels[hand] >> 6] |= 1 << (levels[hand] & 63)
    count = 0
    for word in range(len(seen)):
        before[word] = count
        count += popcount(seen[word])
    for hand in range(len(cards)):
        word = uint64(levels[hand] >> 6)
        levels[hand] = before[word] + popcount(seen[word] & ~(-1 << (levels[hand] & 63)))
    return count


@kernel(allocates=True)
def _sweep(strengths: Array, boards: Array, weights: Array, combos: Combos, numbering: Numbering, sums: Array) -> None:
    """Add to `sums` the weight that each of the hero's hands beats, and the weight that it beats or ties."""
    cards, one, other, villain_weights, heroes, first_villain = combos
    seen = np.empty(numbering.start[len(CATEGORIES)] // 64 + 1, np.int64)
    before, levels = np.empty(len(seen), np.int64), np.empty(len(cards), np.uint16)
    below = np.empty((len(cards) + 1) * _COLUMNS)
    for number, board in enumerate(boards):
        used = (_find_levels(strengths[number], board, cards, numbering, seen, before, levels) + 1) * _COLUMNS
        for cell in range(used):
            below[cell] = 0
        for hand in range(uint64(first_villain), uint64(len(cards))):
            weight = 0.0 if cards[hand] & board else villain_weights[hand]
            row = uint64((levels[hand] + 1) * _COLUMNS)
            below[row + one[hand]] += weight
            below[row + other[hand]] += weight
            below[row + uint64(_ALL_CARDS)] += weight
        for cell in range(used - _COLUMNS):
            below[cell + _COLUMNS] += below[cell]
        for hand in range(heroes):
            weight = 0.0 if cards[hand] & board else weights[number]
            row = uint64(levels[hand] * _COLUMNS)
            sums[0, hand] += weight * _apart(below, row, one[hand], other[hand])
            # The opponent's copy of this very hand was taken away with both of its cards.
            sums[1, hand] += weight * (
                _apart(below, row + uint64(_COLUMNS), one[hand], other[hand]) + villain_weights[hand]
            )


@kernel(inline=True)
def _apart(below: Array, row: int, one: int, other: int) -> float:
    return float(below[row + uint64(_ALL_CARDS)] - below[row + one] - below[row + other])
