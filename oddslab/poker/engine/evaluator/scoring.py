"""Strengths under any game's rules, for arrays of card sets."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from oddslab.jit.decorator import Array
from oddslab.poker.engine.evaluator.high import NO_FLUSH, HighRules, score_high
from oddslab.poker.engine.evaluator.low import score_ace_to_five, score_eight_or_better
from oddslab.poker.engine.evaluator.omaha import pick_cards
from oddslab.poker.engine.evaluator.wild import rescore_wild_deuce_to_seven, rescore_wild_high
from oddslab.poker.rules.games import Game
from oddslab.poker.rules.strengths import FLUSH, FULL_HOUSE, LOW_BASE, STRAIGHT, TRIPS, Ranking

_NO_LOW_ACE = HighRules(low_ace=0)
_NANOSECONDS = {Ranking.HIGH: 1.5, Ranking.DEUCE_TO_SEVEN: 2, Ranking.EIGHT_OR_BETTER: 2, Ranking.ACE_TO_FIVE: 8}
_WILD_NANOSECONDS = 12
_OMAHA_DEALS_AT_ONCE = 2048


class Scores(NamedTuple):
    """Strengths with a row for each player: for the pot or its high half, and in a split game for the low half."""

    main: Array
    low: Array | None = None

    def halves(self) -> list[Array]:
        """One array for each of the game's rankings."""
        return [strengths for strengths in self if strengths is not None]


def high_rules(game: Game, flushes: bool = True) -> HighRules:
    tiers = map(game.order.index, (TRIPS, STRAIGHT, FLUSH, FULL_HOUSE))
    return HighRules(1 << game.lowest_rank, 5 if flushes else NO_FLUSH, *tiers)


def best_strengths(game: Game, ranking: Ranking, sets: Array, flushes: bool = True, out: Array | None = None) -> Array:
    """The strength of the best five cards in each set. Only high hands may have fewer than five."""
    flat, strengths = sets.ravel(), np.empty(sets.size, np.int32) if out is None else out.reshape(-1)
    wild_cards = game.wild_cards | game.joker_cards
    if ranking is Ranking.HIGH:
        rules, bug_cards = high_rules(game, flushes), game.joker_cards * game.bug
        score_high(flat.view(np.uint16), rules, strengths)
        if wild_cards:
            rescore_wild_high(flat, wild_cards & ~bug_cards, bug_cards, rules, strengths)
    elif ranking is Ranking.DEUCE_TO_SEVEN:
        score_high(flat.view(np.uint16), _NO_LOW_ACE, strengths)
        np.subtract(LOW_BASE, strengths, out=strengths)
        if wild_cards:
            rescore_wild_deuce_to_seven(flat, wild_cards, _NO_LOW_ACE, strengths)
    else:
        (score_ace_to_five if ranking is Ranking.ACE_TO_FIVE else score_eight_or_better)(flat, wild_cards, strengths)
    return strengths.reshape(sets.shape)


def score(game: Game, hands: Array) -> Scores:
    """Score a block of deals, whose last row is the board. The block is used up."""
    holes, boards = hands[:-1], hands[-1]
    if game.plays_two:
        return _score_omaha(game, holes, boards)
    if game.board:
        holes |= boards
    return Scores(*(best_strengths(game, ranking, holes) for ranking in game.rankings))


def score_hands(game: Game, holes: Sequence[int], boards: Sequence[int]) -> list[list[int]]:
    """For each ranking, the strength of each hole with its board."""
    return [strengths[0].tolist() for strengths in score(game, np.array([holes, boards], np.int64)).halves()]


def scoring_nanoseconds(game: Game) -> float:
    """About what one player's hand costs."""
    fives = comb(game.hole, 2) * comb(game.board, 3) if game.plays_two else 1
    return fives * (sum(_NANOSECONDS[ranking] for ranking in game.rankings) + _WILD_NANOSECONDS * game.has_wilds)


def picks_of(sets: Array, count: int) -> Array:
    """A row for each way to take `count` cards from the sets, which all have the same size."""
    choices = _choices(int(sets[0]).bit_count(), count)
    picks = np.empty((len(choices), len(sets)), np.int64)
    pick_cards(sets, choices, picks)
    return picks


@cache
def _choices(size: int, count: int) -> Array:
    return np.array([sum(1 << place for place in places) for places in combinations(range(size), count)])


def _score_omaha(game: Game, holes: Array, boards: Array) -> Scores:
    strengths = np.empty((len(game.rankings), *holes.shape), np.int32)
    for first in range(0, len(boards), _OMAHA_DEALS_AT_ONCE):
        part = slice(first, first + _OMAHA_DEALS_AT_ONCE)
        triples = picks_of(boards[part], 3)
        for player, hole in enumerate(holes):
            fives = picks_of(hole[part], 2)[:, None] | triples
            for half, ranking in enumerate(game.rankings):
                best_strengths(game, ranking, fives).max(axis=(0, 1), out=strengths[half, player, part])
    return Scores(*strengths)
