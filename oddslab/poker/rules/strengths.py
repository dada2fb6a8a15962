"""A hand's strength: one integer, greater for the better hand.

From the top it holds a tier (the category's place in the game's order), the set of ranks that make the hand, and the
set of ranks that break ties. A straight keeps only its top rank. A low hand's strength is `LOW_BASE` less that code.
"""

from enum import Enum

CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "trips",
    "straight",
    "flush",
    "full_house",
    "quads",
    "straight_flush",
    "royal_flush",
    "five_of_a_kind",
)
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH, FIVE_OF_A_KIND = (
    range(len(CATEGORIES))
)

MADE_SHIFT = 13
TIER_SHIFT = 26
LOW_BASE = len(CATEGORIES) << TIER_SHIFT
NO_HAND = 0
"""The strength of a hand that does not qualify for low."""


class Ranking(Enum):
    HIGH = "high"
    ACE_TO_FIVE = "ace-to-five low"
    EIGHT_OR_BETTER = "eight-or-better low"
    DEUCE_TO_SEVEN = "deuce-to-seven low"
