"""The five cards that a player holds in home Red Dog and in Caribbean Stud."""

from oddslab.cards.notation import Cards, cards_text, parse_cards
from oddslab.errors import InputError, quoted

_HAND_SIZE = 5


def parse_five_cards(hand: Cards) -> tuple[int, ...]:
    cards = parse_cards(hand, "the hand")
    if len(cards) != _HAND_SIZE:
        raise InputError(f"The hand must have {_HAND_SIZE} cards, not {len(cards)}: {quoted(cards_text(cards))}.")
    return cards
