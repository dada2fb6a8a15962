"""Renaming suits changes no poker hand, so of the cases that differ only by it, one can stand for all."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import factorial, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddslab.poker.ranges.players import Player
from oddslab.poker.rules.cardsets import ALL_RANKS, RANK_COUNT, SUIT_WIDTH

Families: TypeAlias = tuple[tuple[int, ...], ...]
"""The four suits, grouped into those that may be exchanged."""


def suit_families(players: Sequence[Player], card_sets: Sequence[int]) -> Families:
    """The suits whose exchange leaves every range and every set of cards as it is."""
    family_of = list(range(4))
    for one, other in combinations(range(4), 2):
        if (
            family_of[other] == other
            and all(_exchanged(cards, one, other) == cards for cards in card_sets)
            and all(_is_unchanged(player, one, other) for player in players)
        ):
            family_of[other] = family_of[one]
    return tuple(tuple(suit for suit in range(4) if family_of[suit] == first) for first in sorted(set(family_of)))


def evened(player: Player, families: Families) -> Player:
    """The range added to itself under every exchange of suits. To an opponent who treats them alike, it is the same."""
    holdings, weights = player.holdings, player.weights
    for family in families:
        for place, suit in enumerate(family[1:], 1):
            copies = [_exchanged(holdings, earlier, suit) for earlier in family[: place + 1]]
            holdings, kinds = np.unique(np.concatenate(copies), return_inverse=True)
            weights = np.bincount(kinds, np.tile(weights, len(copies)))
    return Player(player.label, holdings, weights)


def exchanges(families: Families) -> int:
    return prod(factorial(len(family)) for family in families)


@lru_cache(maxsize=2)
def distinct_draws(deck: int, count: int, families: Families) -> tuple[NDArray[Any], NDArray[Any]]:
    """One of each kind of draw from a deck without jokers, and how many draws each stands for.

    The draw is built suit by suit. Within a family, the suits take their sets of ranks in a fixed order.
    """
    rank_sets = np.arange(1 << RANK_COUNT)
    rank_sets = rank_sets[np.argsort(np.bitwise_count(rank_sets), kind="stable")]
    draws, weights = np.zeros(1, np.int64), np.full(1, float(exchanges(families)))
    suits_left = 4
    for family in families:
        options = rank_sets[rank_sets & ~(deck >> SUIT_WIDTH * family[0]) == 0]
        first_of_size = np.searchsorted(np.bitwise_count(options), np.arange(count + 2))
        previous = repeats = np.zeros(len(draws), np.int64)
        for place, suit in enumerate(family):
            suits_left -= 1
            room = count - np.bitwise_count(draws).astype(np.int64)
            starts = previous if suits_left else np.maximum(previous, first_of_size[room])
            lengths = np.maximum(first_of_size[room // (len(family) - place) + 1] - starts, 0)
            source = np.repeat(np.arange(len(draws)), lengths)
            chosen = np.arange(len(source)) - (lengths.cumsum() - lengths - starts)[source]
            repeats = np.where(chosen == previous[source], repeats[source], 0) + 1
            draws, weights = draws[source] | options[chosen] << SUIT_WIDTH * suit, weights[source] / repeats
            previous = chosen
    return draws, weights


def distinct_matchups(held: NDArray[Any], weights: NDArray[Any], deck: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """One column of each kind, with the weight of all that it stands for."""
    held, weights = held[:, weights > 0], weights[weights > 0]
    with_deck = np.ascontiguousarray(np.vstack([held, np.full(len(weights), deck)]))
    by_suit = with_deck.view(np.uint16).reshape(len(with_deck), -1, 4).transpose(1, 2, 0).copy()
    names = np.sort(by_suit.view(f"S{2 * len(with_deck)}")[..., 0], axis=1).view(f"S{8 * len(with_deck)}")[:, 0]
    _, firsts, kinds = np.unique(names, return_index=True, return_inverse=True)
    return held[:, firsts], np.bincount(kinds, weights)


def _exchanged(cards: Any, one: int, other: int) -> Any:
    differences = (cards >> SUIT_WIDTH * one ^ cards >> SUIT_WIDTH * other) & ALL_RANKS
    return cards ^ differences << SUIT_WIDTH * one ^ differences << SUIT_WIDTH * other


def _is_unchanged(player: Player, one: int, other: int) -> bool:
    """A range's holdings are kept in order."""
    holdings = _exchanged(player.holdings, one, other)
    order = holdings.argsort()
    return bool((holdings[order] == player.holdings).all() and (player.weights[order] == player.weights).all())
