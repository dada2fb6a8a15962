"""Joins ranges that often clash, so that the pairs of hands which cannot be dealt together are never tried."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.errors import InputError, quoted
from oddslab.poker.ranges.players import Player
from oddslab.poker.rules.cardsets import EVERY_SUIT, RANK_COUNT
from oddslab.results.wording import listed

_MAX_PAIRS = 1 << 18
_WORTH_JOINING = 0.9
"""Two groups are joined if under this share of their pairs, by weight, can be dealt."""


class Group(NamedTuple):
    """Players whose hands are picked together. `holdings` has a row for each; `cards` is the union of each column."""

    rows: tuple[int, ...]
    holdings: NDArray[Any]
    cards: NDArray[Any]
    weights: NDArray[Any]


def join_ranges(ranges: dict[int, Player]) -> list[Group]:
    """Groups for the ranges, which are keyed by their rows. Ranges that provably never fit are refused."""
    if len(ranges) > 1 and _overdrawn(list(ranges.values())):
        raise cannot_be_dealt(list(ranges.values()))
    groups: dict[tuple[int, ...], Group] = {
        (row,): Group((row,), player.holdings[None], player.holdings, player.weights / player.weights.max())
        for row, player in ranges.items()
    }
    fits: dict[tuple[tuple[int, ...], ...], float] = {}
    while len(groups) > 1:
        pairs = list(combinations(groups, 2))
        fits |= {pair: _fit(groups[pair[0]], groups[pair[1]]) for pair in pairs if pair not in fits}
        one, other = min(pairs, key=fits.__getitem__)
        if fits[one, other] == 0:
            raise cannot_be_dealt([ranges[row] for row in sorted(one + other)])
        if fits[one, other] >= _WORTH_JOINING:
            break
        groups[one + other] = _joined(groups.pop(one), groups.pop(other))
    return list(groups.values())


def cannot_be_dealt(players: list[Player], verdict: str = "cannot be dealt together") -> InputError:
    labels = listed(quoted(player.label, 24) for player in players)
    return InputError(f"The ranges {labels} {verdict}: they need the same cards. Widen one, or seat fewer players.")


def _overdrawn(players: list[Player]) -> bool:
    """Whether the players need more cards of one rank, or of all that they use, than there are."""
    used = int(np.bitwise_or.reduce([np.bitwise_or.reduce(player.holdings) for player in players]))
    if sum(player.held for player in players) > used.bit_count():
        return True
    if sum(player.held for player in players) <= 4:
        return False
    pools = (used & EVERY_SUIT << rank for rank in range(RANK_COUNT))
    return any(
        sum(int(np.bitwise_count(player.holdings & pool).min()) for player in players) > pool.bit_count()
        for pool in pools
    )


def _fit(one: Group, other: Group) -> float:
    if len(one.cards) * len(other.cards) > _MAX_PAIRS:
        return 1.0
    apart = one.cards[:, None] & other.cards == 0
    return float((apart * other.weights).sum(axis=1).dot(one.weights) / one.weights.sum() / other.weights.sum())


def _joined(one: Group, other: Group) -> Group:
    left, right = np.nonzero(one.cards[:, None] & other.cards == 0)
    weights = one.weights[left] * other.weights[right]
    holdings = np.vstack([one.holdings[:, left], other.holdings[:, right]])
    return Group(one.rows + other.rows, holdings, one.cards[left] | other.cards[right], weights / weights.max())
