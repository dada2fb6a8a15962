"""Whether any of several random hands lies in a range."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb, perm, prod
from typing import Any

import numpy as np

from oddslab.jit.decorator import Array
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.tally import Method, Tally
from oddslab.poker.ranges.players import Player
from oddslab.poker.rules.cardsets import SUIT_WIDTH, single_cards

_LOOKUP_NANOSECONDS = 40
_MOST_STEPS = 300_000


class _TooManyStepsError(Exception):
    pass


class Holders(Tally):
    """The chance that someone holds the range, and its square. A weight is the chance that such a hand counts."""

    def __init__(self, wanted: Player, deck: int, seats: int) -> None:
        self.wanted = wanted
        self.deals = Deals(deck, [Player.holding(0)] * seats, [wanted.held] * seats)
        self.nanoseconds = seats * _LOOKUP_NANOSECONDS

    def as_json(self) -> dict[str, Any]:
        return {"tally": "anyone", "range": self.wanted.label, "range_digest": self.wanted.digest()}

    def headline(self, means: Array) -> tuple[Array, Array]:
        return means[:1], means[1:]

    def add_block(self, hands: Array, weights: Array) -> Array:
        holdings = self.wanted.holdings
        places = holdings.searchsorted(hands).clip(max=len(holdings) - 1)
        chances = 1 - (1 - self.wanted.weights[places] * (holdings[places] == hands)).prod(axis=0)
        return np.array([(weights * chances).sum(), (weights * chances**2).sum()])

    def shortcuts(self) -> list[Method]:
        if self.wanted.held != 2:
            return []
        try:
            chance = float(_by_inclusion_and_exclusion(self.wanted, self.deals.deck, len(self.deals.hands)))
        except _TooManyStepsError:
            return []
        return [Method(0, lambda _: np.array([chance, chance]))]


def _by_inclusion_and_exclusion(wanted: Player, deck: int, seats: int) -> Fraction:
    """Add the chances that one given player holds the range, take away those for two, and so on."""
    chance = Fraction(0)
    for count, ways in enumerate(_disjoint_hands(wanted, deck, seats)[1:], 1):
        deals = prod(comb(deck.bit_count() - 2 * dealt, 2) for dealt in range(count))
        chance -= (-1) ** count * perm(seats, count) * Fraction(ways) / deals
    return chance


def _disjoint_hands(wanted: Player, deck: int, most: int) -> list[float]:
    """For each number up to `most`, the weight of the sets of that many hands from the range that share no card."""
    twins, weights = _twin_cards(wanted, deck)
    steps = 0

    def partners(first: int, left: tuple[int, ...]) -> Iterator[tuple[float, tuple[int, ...]]]:
        for other in range(first, len(left)):
            if left[other] and weights[first][other]:
                yield left[other] * weights[first][other], (*left[:other], left[other] - 1, *left[other + 1 :])

    @cache
    def ways(left: tuple[int, ...], hands: int) -> tuple[float, ...]:
        """`left` counts the cards of each kind. The first card is either left out or held with a later one."""
        nonlocal steps
        first = next((kind for kind, count in enumerate(left) if count), None)
        if first is None or not hands:
            return (1,) + (0,) * hands
        rest = (*left[:first], left[first] - 1, *left[first + 1 :])
        totals = list(ways(rest, hands))
        for weight, others in partners(first, rest):
            for count, more in enumerate(ways(others, hands - 1), 1):
                totals[count] += weight * more
            steps += hands
        if steps > _MOST_STEPS:
            raise _TooManyStepsError
        return tuple(totals)

    return list(ways(tuple(twins), most))


def _twin_cards(wanted: Player, deck: int) -> tuple[list[int], list[list[float]]]:
    """Sort the cards into kinds that the range cannot tell apart. Give each kind's size, and each two kinds' weight."""
    table = dict(zip(wanted.holdings.tolist(), wanted.weights.tolist(), strict=True))
    cards = single_cards(deck & int(np.bitwise_or.reduce(wanted.holdings)))
    kinds: list[list[int]] = []
    for card in sorted(cards, key=lambda card: (card.bit_length() - 1) % SUIT_WIDTH):
        for kind in kinds:
            if all(
                table.get(card | other) == table.get(kind[0] | other) for other in cards if other not in (card, kind[0])
            ):
                kind.append(card)
                break
        else:
            kinds.append([card])
    return [len(kind) for kind in kinds], [[table.get(one[0] | other[-1], 0) for other in kinds] for one in kinds]
