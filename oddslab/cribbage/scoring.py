"""What four cards and the starter score. Ranks and suits score apart, so that each can be counted on its own."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from oddslab.cards.notation import RANKS, Cards, check_distinct, make_card, parse_cards, rank_of, suit_of
from oddslab.errors import InputError, quoted

HAND_SIZE = 4
JACK = RANKS.index("J")
CRIB_FLUSH = HAND_SIZE + 1

_PLACES = tuple("A23456789TJQK".index(rank) + 1 for rank in RANKS)  # Aces are low.


class Combination(NamedTuple):
    name: str
    cards: tuple[int, ...]
    points: int


def parse_hand(hand: Cards, size: int, purpose: str) -> tuple[int, ...]:
    """The cards from the ace up."""
    cards = parse_cards(hand, "the hand")
    if len(cards) != size:
        raise InputError(f"Give the {size} cards {purpose}, not {len(cards)}: {quoted(hand)}.")
    check_distinct([("the hand", cards)])
    return ace_low(cards)


def ace_low(cards: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(cards, key=lambda card: (_place(card), card)))


def scoring_combinations(hand: Sequence[int], starter: int, crib: bool) -> list[Combination]:
    """Everything that scores, in the order in which players count it."""
    return [*_rank_combinations(ace_low([*hand, starter])), *_suit_combinations(hand, starter, crib)]


@cache
def rank_points(ranks: tuple[int, ...]) -> int:
    """Fifteens, pairs and runs among five ranks. Sort them, to share the cache."""
    return sum(found.points for found in _rank_combinations(ace_low([make_card(rank, 0) for rank in ranks])))


def suit_points(hand: Sequence[int], starter: int, crib: bool) -> int:
    """The flush and his nobs."""
    return sum(found.points for found in _suit_combinations(hand, starter, crib))


def _place(card: int) -> int:
    return _PLACES[rank_of(card)]


def _rank_combinations(cards: Sequence[int]) -> Iterator[Combination]:
    """The cards must be in order from the ace up."""
    places = [_place(card) for card in cards]
    pips = [min(place, 10) for place in places]
    for size in range(2, len(cards) + 1):
        for chosen, values in zip(combinations(cards, size), combinations(pips, size), strict=True):
            if sum(values) == 15:
                yield Combination("fifteen", chosen, 2)
    for pair in combinations(cards, 2):
        if rank_of(pair[0]) == rank_of(pair[1]):
            yield Combination("pair", pair, 2)
    for length in (5, 4, 3):
        choices = zip(combinations(cards, length), combinations(places, length), strict=True)
        runs = [chosen for chosen, steps in choices if steps[-1] - steps[0] + 1 == length == len(set(steps))]
        if runs:  # Shorter runs lie inside these.
            yield from (Combination("run", run, length) for run in runs)
            return


def _suit_combinations(hand: Sequence[int], starter: int, crib: bool) -> Iterator[Combination]:
    suits = {suit_of(card) for card in hand}
    if suits == {suit_of(starter)}:
        yield Combination("flush", ace_low([*hand, starter]), CRIB_FLUSH)
    elif len(suits) == 1 and not crib:
        yield Combination("flush", tuple(hand), HAND_SIZE)
    if (nobs := make_card(JACK, suit_of(starter))) in hand:
        yield Combination("nobs", (nobs,), 1)
