"""A set of cards as one 64-bit word: sixteen bits for each suit, with the two lowest and then a place for a joker."""

from collections.abc import Iterable

SUIT_WIDTH = 16
RANK_COUNT = 13
ACE = 12
ALL_RANKS = (1 << RANK_COUNT) - 1
EVERY_SUIT = 0x0001_0001_0001_0001
"""Times a set of ranks, this gives those ranks in all four suits."""
STANDARD_DECK = ALL_RANKS * EVERY_SUIT
MAX_JOKERS = 4
"""Jokers are the cards 52 to 55: a fourteenth rank."""


def card_set(cards: Iterable[int]) -> int:
    held = 0
    for card in cards:
        held |= 1 << (SUIT_WIDTH * (card & 3) + (card >> 2))
    return held


def single_cards(held: int) -> list[int]:
    """The set split into sets of one card, lowest bit first."""
    singles = []
    while held:
        singles.append(held & -held)
        held &= held - 1
    return singles


def cards_in(held: int) -> list[int]:
    """The numbers of the cards in a set, highest first."""
    places = (divmod(single.bit_length() - 1, SUIT_WIDTH) for single in single_cards(held))
    return sorted((4 * rank + suit for suit, rank in places), reverse=True)
