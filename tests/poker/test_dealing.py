from collections import Counter
from itertools import combinations, permutations, product
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddslab.poker.engine.dealer.dealing import pair_off
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.shortcuts.suits import distinct_draws
from oddslab.poker.kernels import seed_words
from oddslab.poker.ranges.players import Player
from oddslab.poker.rules.cardsets import STANDARD_DECK, card_set, cards_in
from tests.poker import plain

CARDS = [0, 3, 9, 14, 26, 31, 40, 51, 52, 55]


def ranged(weights):
    return Player("range", np.array([card_set(cards) for cards in weights]), np.array(list(weights.values()), float))


def plain_deals(hands, sizes):
    """The chance of each deal from CARDS."""
    deals = Counter()
    for picks in product(*(zip(hand.holdings.tolist(), hand.weights, strict=True) for hand in hands)):
        held = [cards_in(cards) for cards, _ in picks]
        used = [card for cards in held for card in cards]
        if len(used) == len(set(used)):
            for deal in plain.finishes([card for card in CARDS if card not in used], held, sizes):
                deals[tuple(map(card_set, deal))] += np.prod([weight for _, weight in picks])
    return as_chances(deals)


def as_chances(weights):
    total = weights.total()
    return {deal: weight / total for deal, weight in weights.items() if weight}


TABLES = [
    ([Player.holding(0)] * 4, [1, 1, 1, 1]),
    ([Player.holding(card_set([9])), Player.holding(card_set([3, 51])), Player.holding(0)], [3, 2, 5]),
    (
        [
            ranged({(0, 3): 1, (9, 14): 0.5, (26, 52): 0.25}),
            Player.holding(0),
            ranged({(0, 9): 1, (31, 40): 1, (51, 55): 1, (14, 31): 1, (40, 51): 1, (31, 55): 1}),
            ranged({(40,): 0.1, (51,): 1, (3,): 0.6}),
        ],
        [2, 1, 3, 1],
    ),
]


@pytest.mark.parametrize(("hands", "sizes"), TABLES)
@pytest.mark.parametrize("block", [17, 10_000])
def test_listing_gives_every_deal_once_from_any_starting_point(hands, sizes, block):
    deals, expected, found = Deals(card_set(CARDS), hands, sizes), plain_deals(hands, sizes), Counter()
    for first in range(0, deals.count, block):
        cards, weights = deals.listed(first, block)
        for deal, weight in zip(cards.T.tolist(), weights, strict=True):
            found[tuple(deal)] += weight
    assert as_chances(found) == pytest.approx(expected)


@pytest.mark.parametrize(("hands", "sizes"), TABLES)
def test_random_deals_come_in_proportion_to_their_weights(hands, sizes):
    trials, expected = 200_001, plain_deals(hands, sizes)
    found = Counter(map(tuple, Deals(card_set(CARDS), hands, sizes).drawn(seed_words(1), trials).T.tolist()))
    assert set(found) <= set(expected)
    means = {deal: trials * chance for deal, chance in expected.items()}
    chi_square = sum((found[deal] - mean) ** 2 / mean for deal, mean in means.items())
    assert abs(chi_square - (len(means) - 1)) < 4 * (2 * len(means)) ** 0.5


def test_a_whole_deck_can_be_dealt():
    hands = Deals(STANDARD_DECK, [Player.holding(0)] * 13, [4] * 13).drawn(seed_words(2), 3000)
    assert (np.bitwise_count(hands) == 4).all()
    assert (np.bitwise_or.reduce(hands) == STANDARD_DECK).all()


@given(st.lists(st.floats(1e-6, 1), min_size=1, max_size=30))
def test_an_alias_table_gives_each_entry_its_weight(weights):
    wanted = np.array(weights) / np.mean(weights)
    keep, alias = wanted.copy(), np.arange(len(weights))
    pair_off(keep, alias)
    kept = keep.clip(0, 1)
    assert kept + np.bincount(alias, 1 - kept, len(weights)) == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize("families", [((0, 1, 2, 3),), ((0, 2), (1, 3)), ((0, 1, 3), (2,)), ((0,), (1,), (2,), (3,))])
@pytest.mark.parametrize("count", [0, 1, 4])
def test_distinct_draws_stand_for_all_draws(families, count):
    deck = range(36, 52)
    renamings = [new for new in permutations(range(4)) if all({new[s] for s in kin} == set(kin) for kin in families)]

    def kind(cards):
        return min(sorted(card - card % 4 + new[card % 4] for card in cards) for new in renamings)

    expected = Counter(tuple(kind(cards)) for cards in combinations(deck, count))
    draws, weights = distinct_draws(card_set(deck), count, families)
    found = [(tuple(kind(cards_in(draw))), weight) for draw, weight in zip(draws.tolist(), weights, strict=True)]
    assert sorted(found) == sorted(expected.items())


def test_there_are_134459_kinds_of_board():
    draws, weights = distinct_draws(STANDARD_DECK, 5, ((0, 1, 2, 3),))
    assert (len(draws), weights.sum()) == (134_459, comb(52, 5))
