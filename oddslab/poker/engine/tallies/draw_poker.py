"""Five-card draw: what each hold can become, and how it fares against opponents who draw too."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from oddslab.jit.bits import highest_bit, popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.evaluator.high import ACE_BIT, rank_layers, suits_of
from oddslab.poker.engine.evaluator.paying import paying_lines
from oddslab.poker.engine.evaluator.scoring import best_strengths, scoring_nanoseconds
from oddslab.poker.engine.tallies.pots import POT
from oddslab.poker.engine.tally import Tally
from oddslab.poker.ranges.players import Player
from oddslab.poker.ranges.spots import shown
from oddslab.poker.rules.cardsets import ALL_RANKS, EVERY_SUIT, SUIT_WIDTH, cards_in
from oddslab.poker.rules.games import Game
from oddslab.poker.rules.pay_tables import PayTable
from oddslab.poker.rules.strengths import CATEGORIES, STRAIGHT, TIER_SHIFT, Ranking

_OPPONENTS_DRAW = 3
_HANDS_AT_ONCE = 1 << 17
_FOUR_IN_A_ROW = 0b1111


def outcome_chances(game: Game, deck: int, hold: int, table: PayTable | None) -> tuple[Array, Array]:
    """The hold's chance of each category, and of each line of the pay table if there is one."""
    deals = Deals(deck, [Player.holding(hold)], [5])
    categories, lines = np.zeros(len(CATEGORIES)), np.zeros(len(table.lines) + 1 if table else 0)
    for first in range(0, deals.count, _HANDS_AT_ONCE):
        hands = deals.listed(first, _HANDS_AT_ONCE)[0][0]
        categories += np.bincount(best_strengths(game, Ranking.HIGH, hands) >> TIER_SHIFT, minlength=len(categories))
        if table:
            lines += np.bincount(paying_lines(table, hands), minlength=len(lines))
    ways = comb(deck.bit_count(), 5 - hold.bit_count())
    return categories / ways, lines / ways


class HoldEquities(Tally):
    """Each hold's share of the pot, and its square. All holds meet the same deals, so their order is well measured.

    A deal's rows are the opponents' hands, the cards that each may draw, and the five that we may draw.
    """

    def __init__(self, game: Game, deck: int, holds: Sequence[int], opponents: int) -> None:
        self.game, self.holds, self.opponents = game, np.array(holds), opponents
        sizes = [5] * opponents + [1] * (_OPPONENTS_DRAW * opponents + 5)
        self.deals = Deals(deck, [Player.holding(0)] * len(sizes), sizes)
        self.nanoseconds = (len(holds) + 4 * opponents) * (scoring_nanoseconds(game) + 3)

    def as_json(self) -> dict[str, Any]:
        return {
            "tally": "draw",
            **self.game.as_json(),
            "hand": shown(cards_in(int(self.holds.max()))),
            "holds": [f"{hold:x}" for hold in self.holds.tolist()],
        }

    def headline(self, means: Array) -> tuple[Array, Array]:
        return means[0], means[1]

    def add_block(self, hands: Array, weights: Array) -> Array:
        """Deals are only ever drawn at random here, so every weight is 1."""
        game, dealt = self.game, hands[: self.opponents]
        wild_cards = game.wild_cards | game.joker_cards
        _draw_by_rule(dealt, best_strengths(game, Ranking.HIGH, dealt), wild_cards, hands[self.opponents : -5])
        theirs = best_strengths(game, Ranking.HIGH, dealt)
        best = theirs.max(axis=0)
        split_shares = POT // (1 + (theirs == best).sum(axis=0))
        first_cards = np.bitwise_or.accumulate([np.zeros_like(hands[0]), *hands[-5:]], axis=0)
        ours = best_strengths(game, Ranking.HIGH, self.holds[:, None] | first_cards[5 - np.bitwise_count(self.holds)])
        sums = np.empty((2, len(ours)), np.int64)
        _add_shares(ours, best, split_shares, sums)
        scaled: Array = sums / [[POT], [POT**2]]
        return scaled


@kernel(inline=True)
def _kept(naturals: int, wilds: int) -> Any:
    """The natural cards that an opponent keeps from less than a straight."""
    ranks, pairs, _, _ = rank_layers(suits_of(naturals))
    if pairs:
        return naturals & (pairs * EVERY_SUIT)
    if not wilds:
        for suit in range(4):
            cards = naturals & (ALL_RANKS << (SUIT_WIDTH * suit))
            if popcount(cards) == 4:
                return cards
        runs = ranks & (ranks >> 1) & (ranks >> 2) & (ranks >> 3) & ((ACE_BIT >> 3) - 1)
        if runs:
            return naturals & (runs * _FOUR_IN_A_ROW * EVERY_SUIT)
    top = 1 << highest_bit(ranks)
    return naturals & ((top if wilds else top | 1 << highest_bit(ranks ^ top)) * EVERY_SUIT)


@kernel
def _draw_by_rule(hands: Array, strengths: Array, wild_cards: int, spares: Array) -> None:
    for opponent in range(len(hands)):
        for deal in range(hands.shape[1]):
            hand = hands[opponent, deal]
            if strengths[opponent, deal] >> TIER_SHIFT < STRAIGHT:
                hand = (hand & wild_cards) | _kept(hand & ~wild_cards, hand & wild_cards)
                for card in range(5 - popcount(hand)):
                    hand |= spares[_OPPONENTS_DRAW * opponent + card, deal]
            hands[opponent, deal] = hand


@kernel
def _add_shares(ours: Array, best: Array, split_shares: Array, sums: Array) -> None:
    for hold in range(len(ours)):
        shares = squares = 0
        for deal in range(len(best)):
            share = POT * (ours[hold, deal] > best[deal]) + split_shares[deal] * (ours[hold, deal] == best[deal])
            shares, squares = shares + share, squares + share * share
        sums[0, hold], sums[1, hold] = shares, squares
