"""Every showdown of one hand, and of the whole game."""

from collections.abc import Sequence
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from oddslab.cards.notation import DECK, RANKS, SUITS, make_card, parse_cards, rank_of, suit_of
from oddslab.casino.stud.rules import FOLD, LOWEST_QUALIFIER, Showdowns
from oddslab.casino.stud.sweep import HOLE_CARDS, count_weaker
from oddslab.jit.decorator import Array
from oddslab.poker import evaluate
from oddslab.poker.kernels import category
from oddslab.runner.parallel import map_in_order

_HAND_SIZE = HOLE_CARDS + 1
_HOLE_HANDS = comb(len(DECK) - _HAND_SIZE - 1, HOLE_CARDS)
_UPCARD_SUIT = len(SUITS) - 1
# Simple strategies, each by the weakest hand with which it raises.
_THRESHOLDS = {
    "A-K-J-8-3 or better": "Ah Kd Jc 8c 3c",
    "any pair or better": "2h 2d 5c 4c 3c",
    "any ace-king or better": LOWEST_QUALIFIER,
    "every hand": "7h 5d 4c 3c 2c",
}


class Totals(NamedTuple):
    """A strategy's counts over all deals."""

    deals: int
    raises: int
    wins: int
    antes_won: int


class Study(NamedTuple):
    best: Totals
    simple: dict[str, Totals]
    dealer_qualifies: float
    weakest_raise: tuple[int, ...]
    strongest_fold: tuple[int, ...]


class _Hands(NamedTuple):
    """Hands from the weakest up, each with its cards in ascending order."""

    cards: Array
    strengths: Array

    def where(self, wanted: Array) -> "_Hands":
        return _Hands(self.cards[wanted], self.strengths[wanted])


class _UpcardStudy(NamedTuple):
    totals: Array
    """A row of `Totals` for best play, then one for each threshold."""
    weakest_raise: int
    strongest_fold: int


def showdowns_of(hand: Sequence[int], upcard: int, payouts: Sequence[int]) -> tuple[Showdowns, int]:
    """How the hand fares against each hole hand, and what its raise would be paid."""
    unseen = np.array([card for card in DECK if card not in (*hand, upcard)], np.uint8)
    holes = unseen[_combinations(len(unseen), HOLE_CARDS)]
    dealers = evaluate(np.column_stack([holes, np.full(len(holes), upcard, np.uint8)]))
    mine, qualified = _strength(hand), dealers[dealers >= _strength(parse_cards(LOWEST_QUALIFIER))]
    won, tied, lost = (int(ending.sum()) for ending in (qualified < mine, qualified == mine, qualified > mine))
    return Showdowns(len(dealers) - len(qualified), won, tied, lost), payouts[category(mine)]


def study_game(payouts: Sequence[int], workers: int) -> Study:
    """Suits are alike, so the upcard is taken to be a spade, and the player's other three suits in one order."""
    cards = _combinations(len(DECK), _HAND_SIZE)
    strengths = evaluate(cards)
    order = np.argsort(strengths, kind="stable")
    every = _Hands(cards[order], strengths[order])
    weights = _suit_orders(every.cards)
    study = partial(_study_upcard, every, every.where(weights > 0), weights[weights > 0], np.array(payouts))
    upcards = [make_card(rank, _UPCARD_SUIT) for rank in range(len(RANKS))]
    parts = list(map_in_order(study, upcards, workers, "Playing every deal"))
    best, *simple = (Totals(*row) for row in (len(SUITS) * np.sum([part.totals for part in parts], axis=0)).tolist())
    weakest, strongest = min(part.weakest_raise for part in parts), max(part.strongest_fold for part in parts)
    return Study(
        best,
        simple=dict(zip(_THRESHOLDS, simple, strict=True)),
        dealer_qualifies=float(np.mean(strengths >= _strength(parse_cards(LOWEST_QUALIFIER)))),
        weakest_raise=tuple(cards[np.argmax(strengths == weakest)].tolist()),
        strongest_fold=tuple(cards[np.argmax(strengths == strongest)].tolist()),
    )


def _study_upcard(every: _Hands, players: _Hands, weights: Array, payouts: Array, upcard: int) -> _UpcardStudy:
    possible = ~_holding(players.cards, upcard)
    players, weights = players.where(possible), weights[possible].astype(np.int64)
    showdowns = _all_showdowns(players, every.where(_holding(every.cards, upcard)), upcard)
    raised, folded = showdowns.raise_result(payouts[category(players.strengths)]), FOLD * _HOLE_HANDS
    best = raised > folded
    totals = [
        Totals(
            deals=_HOLE_HANDS * weights.sum(),
            raises=_HOLE_HANDS * weights[raises].sum(),
            wins=int(weights @ np.where(raises, showdowns.unqualified + showdowns.won, 0)),
            antes_won=int(weights @ np.where(raises, raised, folded)),
        )
        for raises in [best, *(players.strengths >= _strength(parse_cards(hand)) for hand in _THRESHOLDS.values())]
    ]
    return _UpcardStudy(np.array(totals), players.strengths[best].min(), players.strengths[~best].max())


def _all_showdowns(players: _Hands, dealers: _Hands, upcard: int) -> Showdowns:
    holes = dealers.cards[dealers.cards != upcard].reshape(-1, HOLE_CARDS)
    qualifier = np.full_like(players.strengths, _strength(parse_cards(LOWEST_QUALIFIER)))
    unqualified, weaker, no_stronger = (
        count_weaker(holes, dealers.strengths, players.cards, np.maximum(limits, qualifier))
        for limits in (qualifier, players.strengths, players.strengths + 1)
    )
    return Showdowns(unqualified, weaker - unqualified, no_stronger - weaker, _HOLE_HANDS - no_stronger)


def _suit_orders(hands: Array) -> Array:
    """How many hands each stands for: none, unless its clubs, diamonds and hearts are in descending order."""
    rank_bits = np.array([[(suit_of(card) == suit) << rank_of(card) for card in DECK] for suit in range(3)], np.int16)
    clubs, diamonds, hearts = (sum(bits[column] for column in hands.T) for bits in rank_bits)
    orders_by_equal_pairs = np.array([6, 3, 1], np.int8)
    orders = orders_by_equal_pairs[np.add(clubs == diamonds, diamonds == hearts, dtype=np.int8)]
    return np.where((clubs >= diamonds) & (diamonds >= hearts), orders, 0)


def _holding(hands: Array, card: int) -> Array:
    held: Array = np.logical_or.reduce([column == card for column in hands.T])
    return held


def _combinations(items: int, size: int) -> Array:
    """Every choice of `size` numbers under `items`, an ascending row each, in order of the highest."""
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    shorter = _combinations(items - 1, size - 1)
    return np.vstack([np.insert(shorter[: comb(top, size - 1)], size - 1, top, axis=1) for top in range(items)])


def _strength(hand: Sequence[int]) -> int:
    return int(evaluate([hand])[0])
