"""All the ways in which some hands can be finished from one deck, as blocks: listed in order, or drawn at random."""

from collections.abc import Sequence
from functools import cached_property
from math import comb, prod
from typing import Any, Self

import numpy as np

from oddslab.cards.seeds import seed_words
from oddslab.jit.decorator import Array
from oddslab.poker.engine.dealer.dealing import Choices, deal_missing, pair_off, pick_holdings
from oddslab.poker.engine.dealer.joining import Group, cannot_be_dealt, join_ranges
from oddslab.poker.engine.dealer.listing import list_deals
from oddslab.poker.ranges.players import Player
from oddslab.poker.ranges.spots import Spot, shown
from oddslab.poker.rules.cardsets import card_set

_PILOT_DEALS = 200
_PILOT_TRIES = 10_000_000
_LEAST_PILOT_DEALS = 10
_CARD_NANOSECONDS = 1
_PICK_NANOSECONDS = 4


class Deals:
    """A row for each of `hands`, which the deck fills up to its size."""

    def __init__(self, deck: int, hands: Sequence[Player], sizes: Sequence[int]) -> None:
        self.hands, self.sizes = tuple(hands), tuple(sizes)
        known = [hand.known_cards for hand in hands]
        self.deck = deck & ~sum(known)
        self._known = np.array(known, np.int64)
        self._missing = np.array([size - hand.held for hand, size in zip(hands, sizes, strict=True)], np.int64)
        self._ranges = {row: hand for row, hand in enumerate(hands) if hand.is_range}

    @classmethod
    def of_spot(cls, spot: Spot, board_size: int | None = None) -> Self:
        """The players' rows, then the board's."""
        sizes = [spot.game.hole] * len(spot.players) + [spot.game.board if board_size is None else board_size]
        return cls(spot.deck, [*spot.players, Player.holding(card_set(spot.board), shown(spot.board))], sizes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Deals, (self.deck, self.hands, self.sizes)  # Without the tables, which a worker can build for itself.

    def labels(self) -> str:
        return " / ".join(hand.label for hand in self.hands if hand.label)

    def as_json(self) -> list[Any]:
        return [self.deck, [hand.digest() for hand in self.hands], self.sizes]

    @cached_property
    def count(self) -> int:
        """How many deals are listed. Those in which ranges clash are among them, with no weight."""
        return prod(len(group.cards) for group in self._groups) * self._finishes

    def listed(self, first: int, count: int) -> tuple[Array, Array]:
        """A block of up to `count` deals, and their weights."""
        count = min(count, self.count - first)
        matchup, skipped = divmod(first, self._finishes)
        held, weights = self._matchups(matchup, (skipped + count - 1) // self._finishes + 1)
        hands = np.empty((len(self.hands), count), np.int64)
        list_deals(held, self._missing, self.deck, self._finishes, skipped, hands)
        ends = np.minimum(np.arange(1, len(weights) + 1) * self._finishes - skipped, count)
        return hands, np.repeat(weights, np.diff(ends, prepend=0))

    def drawn(self, state: Array, count: int) -> Array:
        """A block of independent deals."""
        taken = np.zeros(count, np.int64)
        hands = np.empty((len(self.hands), count), np.int64)
        if self._groups:
            picks = np.empty((len(self._groups), count), np.int64)
            pick_holdings(state, self._choices, 1 << 62, picks, taken)
        deal_missing(state, self.deck, self._known, self._missing, taken, hands)
        for number, group in enumerate(self._groups):
            for row, holdings in zip(group.rows, group.holdings, strict=True):
                hands[row] |= holdings.take(picks[number])
        return hands

    @cached_property
    def drawing_nanoseconds(self) -> float:
        """About what a random deal costs. Ranges that next to never fit are refused, by a trial with a fixed seed."""
        tries = 1.0
        if len(self._groups) > 1:
            state = seed_words(0)
            picks, taken = np.empty((len(self._groups), _PILOT_DEALS), np.int64), np.empty(_PILOT_DEALS, np.int64)
            filled, tried = pick_holdings(state, self._choices, _PILOT_TRIES, picks, taken)
            if filled < _LEAST_PILOT_DEALS:
                verdict = "cannot be dealt together, or in under one deal in a million"
                raise cannot_be_dealt(list(self._ranges.values()), verdict)
            tries = tried / filled
        return _CARD_NANOSECONDS * int(self._missing.sum()) + _PICK_NANOSECONDS * len(self._groups) * tries

    def never_fit(self) -> Exception:
        return cannot_be_dealt(list(self._ranges.values()))

    @cached_property
    def _groups(self) -> list[Group]:
        return join_ranges(self._ranges)

    @cached_property
    def _finishes(self) -> int:
        """The ways to deal the missing cards once each range has a hand."""
        ways, left = 1, self.deck.bit_count() - sum(hand.held for hand in self._ranges.values())
        for missing in self._missing.tolist():
            ways, left = ways * comb(left, missing), left - missing
        return ways

    @cached_property
    def _choices(self) -> Choices:
        keeps = [group.weights / group.weights.mean() for group in self._groups]
        aliases = [np.arange(len(keep)) for keep in keeps]
        for keep, alias in zip(keeps, aliases, strict=True):
            if keep.min() < 1:
                pair_off(keep, alias)
        cards = np.concatenate([group.cards for group in self._groups])
        return Choices(np.cumsum([0, *map(len, keeps)]), cards, np.concatenate(keeps), np.concatenate(aliases))

    def _matchups(self, first: int, count: int) -> tuple[Array, Array]:
        """Every row's cards before the deck is touched, and their weight. A matchup's digits pick from the groups."""
        held, weights = self._known[:, None].repeat(count, axis=1), np.ones(count)
        numbers, taken = np.arange(first, first + count), np.zeros(count, np.int64)
        for group in self._groups:
            numbers, picks = np.divmod(numbers, len(group.cards))
            held[list(group.rows)] = group.holdings[:, picks]
            weights *= group.weights[picks] * (taken & group.cards[picks] == 0)
            taken |= group.cards[picks]
        return held, weights
