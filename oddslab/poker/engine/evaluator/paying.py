"""Which line of a pay table pays each hand."""

import numpy as np

from oddslab.jit.bits import popcount
from oddslab.jit.decorator import Array, kernel
from oddslab.poker.engine.evaluator.scoring import best_strengths
from oddslab.poker.rules.cardsets import ALL_RANKS
from oddslab.poker.rules.pay_lines import Line
from oddslab.poker.rules.pay_tables import PayTable
from oddslab.poker.rules.strengths import FULL_HOUSE, MADE_SHIFT, PAIR, TIER_SHIFT, Ranking


def paying_lines(table: PayTable, hands: Array) -> Array:
    """The number of each hand's line; one past the last for a hand that is not paid."""
    order = sorted(range(len(table.lines)), key=lambda number: _precedence(table.lines[number]))
    patterns = np.array([table.lines[number].pattern for number in order])
    places = np.empty(len(hands), np.uint8)
    strengths = best_strengths(table.game, Ranking.HIGH, hands)
    _find_first_fit(hands, strengths, table.game.wild_cards | table.game.joker_cards, patterns, places)
    return np.array([*order, len(order)], np.uint8)[places]


def pays_of(table: PayTable) -> Array:
    return np.array([*(line.pays for line in table.lines), 0], np.float64)


def _precedence(line: Line) -> tuple[float, ...]:
    """The best pay first; among equals, the higher and then the narrower hand."""
    categories, ranks, kickers, least_wilds, most_wilds = line.pattern
    return -line.pays, -(categories & -categories), most_wilds - least_wilds, not kickers, not ranks


@kernel
def _find_first_fit(hands: Array, strengths: Array, wild_cards: int, patterns: Array, places: Array) -> None:
    for hand, strength in enumerate(strengths):
        category, wilds = strength >> TIER_SHIFT, popcount(hands[hand] & wild_cards)
        made, spare = (strength >> MADE_SHIFT) & ALL_RANKS, strength & ALL_RANKS
        places[hand] = len(patterns)
        for place in range(len(patterns)):
            categories, ranks, kickers = patterns[place, 0], patterns[place, 1], patterns[place, 2]
            if not (categories >> category) & 1 or not patterns[place, 3] <= wilds <= patterns[place, 4]:
                continue
            own_ranks = made | spare if category == FULL_HOUSE and (categories >> PAIR) & 1 else made
            if (ranks == 0 or ranks & own_ranks) and (kickers == 0 or kickers & spare):
                places[hand] = place
                break
