"""What standing, hitting and doubling are worth, for a list of hands against one upcard.

Where the dealer peeks, a round with a dealer's blackjack counts as 0 here, whatever the player would have done. That
keeps values additive over stakes, and lets the player draw as if the hole card were dealt last.
"""

from typing import NamedTuple

import numpy as np

from oddslab.blackjack.exact.dealer_draws import BLACKJACK, LANES, DealerDraws, Lanes, dealer_chances
from oddslab.blackjack.exact.hands import BUST, HANDS, Hands
from oddslab.jit.decorator import Array, kernel

NO_PEEK = -1


class Dealer(NamedTuple):
    draws: DealerDraws
    peeks_for: int
    """The hole card that would end the round at once, or NO_PEEK."""
    lanes: Lanes


def new_values() -> Array:
    """Rows for STAND, HIT and DOUBLE, with a column a hand."""
    return np.zeros((3, len(HANDS.size)))


@kernel
def solve(hands: Hands, dealer: Dealer, shoe: Array, listed: Array, hits: Array, choose: bool, values: Array) -> None:
    """Fill in the values of the `listed` hands, given in rising order, as drawn from `shoe`.

    After a hit, play goes on by `hits`; with `choose`, that is first set to the better play.
    """
    stand, hit, double = values[0], values[1], values[2]
    for first in range(0, len(listed), LANES):
        _stand_values(hands, dealer, shoe, listed[first : first + LANES], stand)
    cards = 0.0
    for rank in range(10):
        cards += shoe[rank]
    for place in range(len(listed) - 1, -1, -1):
        hand = listed[place]
        left = max(cards - hands.size[hand], 2.0)  # Only a hand that cannot be dealt leaves fewer.
        then_stand = then_play = 0.0
        for rank in range(10):
            copies, longer = shoe[rank] - hands.counts[hand, rank], hands.with_card[hand, rank]
            if longer == BUST:
                stood = played = _bust_value(hands, dealer.peeks_for, shoe, hand, rank, left)
            else:
                stood = stand[longer]
                played = hit[longer] if hits[longer] else stood
            then_stand += copies * stood
            then_play += copies * played
        hit[hand], double[hand] = then_play / left, 2 * then_stand / left
        if choose:
            hits[hand] = hit[hand] > stand[hand]


@kernel(inline=True)
def _bust_value(hands: Hands, peeks_for: int, shoe: Array, hand: int, drawn: int, left: float) -> float:
    if peeks_for == NO_PEEK:
        return -1.0
    partners: float = shoe[peeks_for] - hands.counts[hand, peeks_for] - (drawn == peeks_for)
    return partners / (left - 1) - 1


@kernel
def _stand_values(hands: Hands, dealer: Dealer, shoe: Array, block: Array, stand: Array) -> None:
    for lane in range(len(block)):
        for rank in range(10):
            dealer.lanes.shoes[rank, lane] = shoe[rank] - hands.counts[block[lane], rank]
    dealer_chances(dealer.draws, dealer.lanes)
    outcomes = dealer.lanes.outcomes
    for lane in range(len(block)):
        # Start from a sure win, and take off 1 for each push and 2 for each loss.
        value = 1 - outcomes[BLACKJACK, lane] * (2 if dealer.peeks_for == NO_PEEK else 1)
        total = hands.total[block[lane]]
        for made in range(17, 22):
            value -= outcomes[made - 17, lane] * ((made >= total) + (made > total))
        stand[block[lane]] = value
