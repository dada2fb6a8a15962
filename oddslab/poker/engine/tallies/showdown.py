"""Who takes the pot, and with what."""

from abc import abstractmethod
from functools import partial
from math import comb
from typing import Any

import numpy as np

from oddslab.jit.decorator import Array
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.evaluator.scoring import Scores, score, scoring_nanoseconds
from oddslab.poker.engine.shortcuts.patterns import Matchups, board_kinds
from oddslab.poker.engine.shortcuts.suits import distinct_matchups, exchanges, suit_families
from oddslab.poker.engine.shortcuts.sweep import Sweep
from oddslab.poker.engine.tallies.figures import ALONE, FIGURES, SHARE, SHARED, SQUARED_SHARE
from oddslab.poker.engine.tallies.pots import SCALES, count_at_least, settle
from oddslab.poker.engine.tally import Method, Tally
from oddslab.poker.ranges.spots import Spot
from oddslab.poker.rules.names import ladder

_MAX_MATCHUPS = 3_000_000
_HANDS_IN_A_BLOCK = 12
_BLOCKS_IN_A_TASK = 8
_MATCHUP_SECONDS = 1.5e-4
"""For each player, by rank patterns."""
_SORTING_SECONDS = 1e-6


class ScoredTally(Tally):
    """Figures that depend only on the players' strengths at the showdown."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.deals = spot, Deals.of_spot(spot)
        self.nanoseconds = len(spot.players) * (scoring_nanoseconds(spot.game) + 1)

    @abstractmethod
    def add_scores(self, scores: Scores, weights: Array) -> Array: ...

    def add_block(self, hands: Array, weights: Array) -> Array:
        return self.add_scores(score(self.spot.game, hands), weights)

    def as_json(self) -> dict[str, Any]:
        return {"tally": type(self).__name__.lower(), **self.spot.game.as_json()}

    def shortcuts(self) -> list[Method]:
        spot = self.spot
        if spot.board or spot.game.board != 5 or spot.game.has_wilds:
            return []
        seconds = _MATCHUP_SECONDS * len(spot.players)
        if all(player.known_cards.bit_count() == spot.game.hole for player in spot.players):
            held = np.array([player.holdings for player in spot.players])
            return [Method(seconds, partial(self._by_patterns, held, np.ones(1)))]
        holes = Deals.of_spot(spot, board_size=0)
        if holes.count > _MAX_MATCHUPS:
            return []
        kinds = holes.count / exchanges(suit_families(spot.players, [spot.deck]))
        return [Method(kinds * seconds + holes.count * _SORTING_SECONDS, partial(self._by_matchups, holes))]

    def _by_matchups(self, holes: Deals, workers: int) -> Array:
        hands, weights = holes.listed(0, holes.count)
        if not weights.any():
            raise holes.never_fit()
        return self._by_patterns(*distinct_matchups(hands[:-1], weights, self.spot.deck), workers)

    def _by_patterns(self, held: Array, weights: Array, workers: int) -> Array:
        game, deck, holes = self.spot.game, self.spot.deck, held.T.copy()
        size = max(_HANDS_IN_A_BLOCK // len(held), 1)

        def add_task(start: int) -> tuple[Array, float]:
            sums, total = np.zeros(()), 0.0
            for first in range(start, min(start + size * _BLOCKS_IN_A_TASK, len(weights)), size):
                part = slice(first, first + size)
                sums = sums + self.add_scores(*board_kinds(game, Matchups(holes[part], weights[part], deck)))
                total += weights[part].sum()
            return sums, total * comb(deck.bit_count() - len(held) * game.hole, game.board)

        return self.weighted_mean(add_task, range(0, len(weights), size * _BLOCKS_IN_A_TASK), workers)


class Census(ScoredTally):
    """The chance that the first player ends on each rung of the game's ladder, and then of its low ladder."""

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot)
        self._floors = [np.array(ladder(spot.game, ranking).floors, np.int32) for ranking in spot.game.rankings]

    def add_scores(self, scores: Scores, weights: Array) -> Array:
        counts = []
        for strengths, floors in zip(scores.halves(), self._floors, strict=True):
            at_least = np.zeros(len(floors) + 1)
            count_at_least(strengths[0], weights, floors, at_least)
            counts.append(at_least[:-1] - at_least[1:])
        return np.concatenate(counts)


class Showdown(ScoredTally):
    """The figures of `figures`, with a column for each player."""

    def add_scores(self, scores: Scores, weights: Array) -> Array:
        sums: Array = settle(scores.main, scores.low, weights) / SCALES[:, None]
        return sums

    def headline(self, means: Array) -> tuple[Array, Array]:
        return means[SHARE], means[SQUARED_SHARE]

    def shortcuts(self) -> list[Method]:
        methods, spot = super().shortcuts(), self.spot
        unknown = any(player.known_cards.bit_count() < 2 for player in spot.players)
        if unknown and len(spot.players) == spot.game.hole == 2 and not spot.game.jokers:
            sweep = Sweep(spot)
            methods.append(Method(sweep.seconds, partial(self._by_sweep, sweep)))
        return methods

    def _by_sweep(self, sweep: Sweep, workers: int) -> Array:
        outcomes = sweep.run(workers)
        deals, wins, ties = outcomes.deals.sum(), outcomes.wins.sum(), outcomes.ties.sum()
        if deals == 0:
            raise self.deals.never_fit()
        means = np.zeros((FIGURES, 2))
        means[ALONE], means[SHARED] = (wins / deals, (deals - wins - ties) / deals), ties / deals
        means[SHARE], means[SQUARED_SHARE] = means[ALONE] + means[SHARED] / 2, means[ALONE] + means[SHARED] / 4
        return means
