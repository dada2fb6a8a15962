"""Reads what hands have made, and what they draw to, on a board."""

from typing import Any, NamedTuple

import numpy as np

from oddslab.jit.bits import highest_bit, popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.evaluator.high import ACE_BIT, rank_layers, suits_of
from oddslab.poker.engine.evaluator.scoring import score, scoring_nanoseconds
from oddslab.poker.engine.tallies.pots import count_flags
from oddslab.poker.engine.tally import Tally
from oddslab.poker.ranges.spots import Spot
from oddslab.poker.rules import features as words
from oddslab.poker.rules.cardsets import ALL_RANKS, SUIT_WIDTH
from oddslab.poker.rules.names import ladder
from oddslab.poker.rules.strengths import (
    FLUSH,
    HIGH_CARD,
    MADE_SHIFT,
    NO_HAND,
    PAIR,
    STRAIGHT,
    TIER_SHIFT,
    TRIPS,
)

_READING_NANOSECONDS = 35
_STRAIGHTS = 10


class Reading(NamedTuple):
    """`category` and `first_made` go by tier: its category, and the first of its made hands among the features."""

    category: Array
    first_made: Array
    made_count: int
    low_ace: int
    plays_two: bool


class Hits(Tally):
    """The chance of each flag of `features_of`, for at least one of the players. The spot's board is not added to."""

    def __init__(self, spot: Spot) -> None:
        self.game, self.deals = spot.game, Deals.of_spot(spot)
        self.nanoseconds = len(spot.players) * (scoring_nanoseconds(spot.game) + _READING_NANOSECONDS)
        self._features = words.features_of(spot.game)

    def as_json(self) -> dict[str, Any]:
        return {"tally": "hits", **self.game.as_json()}

    def add_block(self, hands: Array, weights: Array) -> Array:
        game, made_count = self.game, len(self._features.made)
        main, low = score(game, hands.copy())
        if words.reads_board(game):
            flags = np.zeros(len(weights), np.int64)
            _add_flags(hands, main, self._reading(), flags)
        else:
            rungs = np.searchsorted(ladder(game, game.rankings[0]).floors, main, "right") - 1
            flags = np.bitwise_or.reduce(1 << rungs | ((2 << rungs) - 1) << made_count, axis=0)
        if low is not None:
            flags |= (low != NO_HAND).any(axis=0).astype(np.int64) << (self._features.bits - 1)
        sums = np.empty(self._features.bits)
        count_flags(flags, weights, sums)
        return sums

    def _reading(self) -> Reading:
        game, made = self.game, self._features.made
        firsts = [made.index(words.FINER.get(name, (name,))[0]) for name in ladder(game, game.rankings[0]).names]
        return Reading(np.array(game.order), np.array(firsts), len(made), 1 << game.lowest_rank, game.plays_two)


@kernel(inline=True)
def _kind_of_pair(pair: int, board_ranks: int, board_pairs: int) -> int:
    top = 1 << highest_bit(board_ranks)
    if pair & board_pairs:
        return words.BOARD_PAIR
    if pair >= top:
        return words.TOP_PAIR if pair == top else words.OVERPAIR
    return words.MIDDLE_PAIR if 2 * pair > board_ranks ^ top else words.WEAK_PAIR


@kernel(inline=True)
def _line(ranks: int, low_ace: int) -> int:
    return (ranks << 1) | (low_ace if ranks & ACE_BIT else 0)


@kernel(inline=True)
def _straight_draw(own_ranks: int, board_ranks: int, reading: Reading) -> int:
    """By how many ranks would make a straight that uses the hole cards."""
    own, board = _line(own_ranks, reading.low_ace), _line(board_ranks, reading.low_ace)
    outs = 0
    for start in range(_STRAIGHTS):
        window = 0b11111 << start
        missing = window & ~(own | board)
        if reading.plays_two:
            enough = (popcount(window & own) >= 2) & (popcount(window & board) >= 2)
            outs |= (window & ~board if missing == 0 else missing) if enough & (popcount(missing) <= 1) else 0
        else:
            outs |= missing if (popcount(missing) == 1) & (window & own & ~board != 0) else 0
    ace = ACE_BIT << 1 if outs & reading.low_ace else 0
    ranks = popcount(outs & -(reading.low_ace << 1) | ace)  # The short deck has no rank below its low ace.
    return 0 if ranks == 0 else words.GUTSHOT if ranks == 1 else words.WRAP if ranks > 2 else words.OPEN_ENDER


@kernel(inline=True)
def _flush_draw(hole: int, board: int, plays_two: bool) -> int:
    longest = 0
    for suit in range(4):
        cards = ALL_RANKS << (SUIT_WIDTH * suit)
        own = min(popcount(hole & cards), 2)
        longest = max(longest, own + popcount(board & cards) if own > plays_two else 0)
    return words.FLUSH_DRAW if longest == 4 else words.BACKDOOR_FLUSH_DRAW if longest == popcount(board) == 3 else 0


@kernel(inline=True)
def _draws(hole: int, board: int, category: int, reading: Reading) -> int:
    own_ranks, board_ranks = rank_layers(suits_of(hole))[0], rank_layers(suits_of(board))[0]
    flush = _flush_draw(hole, board, reading.plays_two) if category < FLUSH else 0
    straight = _straight_draw(own_ranks, board_ranks, reading) if category < STRAIGHT else 0
    combo = words.COMBO_DRAW if flush == words.FLUSH_DRAW and straight else 0
    over = category == HIGH_CARD and popcount(own_ranks >> highest_bit(board_ranks)) >= 2
    return flush | straight | combo | (words.OVERCARDS if over else 0)


@kernel
def _add_flags(hands: Array, strengths: Array, reading: Reading, flags: Array) -> None:
    for player in range(len(strengths)):
        for deal in range(len(flags)):
            hole, board, strength = hands[player, deal], hands[-1, deal], strengths[player, deal]
            category, made = reading.category[strength >> TIER_SHIFT], reading.first_made[strength >> TIER_SHIFT]
            made_ranks = (strength >> MADE_SHIFT) & ALL_RANKS
            board_ranks, board_pairs, _, _ = rank_layers(suits_of(board))
            if category == PAIR:
                made += _kind_of_pair(made_ranks, board_ranks, board_pairs)
            elif category == TRIPS and not made_ranks & board_pairs:
                made += words.SET
            draws = _draws(hole, board, category, reading) if popcount(board) < 5 else 0
            flags[deal] |= (1 << made) | ((2 << made) - 1) << reading.made_count | draws << (2 * reading.made_count)
