"""The figures that `odds` gives."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, factorial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab import odds
from tests.helpers import cli_json, cli_text, reference


def fraction(question, **deal):
    return Fraction(odds(question, **deal).summary["fraction"])


def test_carte_blanche():
    expected = reference("other_games.json")["piquet_carte_blanche"]
    summary = cli_json('odds "courts = 0" --pack piquet --cards 12')["summary"]
    assert summary["fraction"] == expected["probability"]["exact"]
    assert summary["probability"] == pytest.approx(expected["probability"]["value"], abs=1e-12)
    assert summary["odds_against"] + 1 == pytest.approx(expected["one_in"])
    both_players = fraction("courts = 0", pack="piquet", cards=24)
    assert 2 * Fraction(summary["fraction"]) - both_players == Fraction(expected["either_player"]["exact"])


def test_the_flattest_bridge_shape():
    assert "10.536%" in cli_text('odds "shape 4-3-3-3" --cards 13')
    assert fraction("shape 4333") == Fraction(4 * comb(13, 4) * comb(13, 3) ** 3, comb(52, 13))


@pytest.mark.parametrize(
    ("pack", "size", "hand"),
    [
        ("standard", 52, 13),
        ("piquet", 32, 12),
        ("Skat", 32, 10),
        ("euchre", 24, 5),
        ("pinochle", 48, 12),
        ("bézique", 64, 8),
        ("canasta", 108, 11),
    ],
)
def test_named_packs(pack, size, hand):
    copies = 2 if size in (48, 64, 108) else 1
    assert odds("Ah", pack=pack).summary["cards"] == hand
    assert fraction("no aces", pack=pack) == Fraction(comb(size - 4 * copies, hand), comb(size, hand))


@pytest.mark.parametrize(
    ("question", "deal", "expected"),
    [
        ("jokers", {"pack": "canasta", "decks": 2, "cards": 1}, Fraction(8, 216)),
        ("jokers", {"decks": 2, "jokers": 3, "cards": 1}, Fraction(3, 107)),
        ("jokers", {"pack": "canasta", "removed": "joker As As", "cards": 1}, Fraction(3, 105)),
        ("courts = 1", {"ranks": "A,2-7,J-K", "cards": 1}, Fraction(12, 40)),
        ("Ah", {"ranks": ["A", 10], "copies": 3, "decks": "2", "cards": 1}, Fraction(6, 48)),
        ("Qs = 2 and Jd = 2", {"pack": "pinochle"}, Fraction(comb(44, 8), comb(48, 12))),
        ("any suit = 5", {"cards": 5}, Fraction(4 * comb(13, 5), comb(52, 5))),
        ("every rank = 1 and shape 4=3=3=3", {}, Fraction(factorial(13) // (24 * 6**3), comb(52, 13))),
        ("hearts - spades >= -1", {"cards": 2}, 1 - Fraction(comb(13, 2), comb(52, 2))),
        ("-aces*3 + kings < -2", {"cards": 1}, Fraction(4, 52)),
        ("hcp = 37", {}, Fraction(4, comb(52, 13))),
        ("hearts = 13", {"cards": 52}, 1),
    ],
)
def test_figures_known_by_hand(question, deal, expected):
    assert fraction(question, **deal) == expected


def test_a_question_on_every_rank_and_suit_splits_exactly():
    parts = [fraction(f"any rank >= 3 and {suits}") for suits in ("every suit >= 2", "any suit < 2")]
    no_three = sum(
        comb(13, pairs) * 6**pairs * comb(13 - pairs, 13 - 2 * pairs) * 4 ** (13 - 2 * pairs) for pairs in range(7)
    )
    assert sum(parts) == 1 - Fraction(no_three, comb(52, 13))


def test_an_impossible_hand_is_explained():
    assert "That hand is impossible" in cli_text('odds "aces >= 5"')
    assert "The pack has no twos or jokers." in cli_text('odds "twos > 0 or joker or Ah" --pack skat')
    summary = cli_json('odds "hearts > 6 and spades > 6"')["summary"]
    assert (summary["probability"], summary["fraction"], summary["odds_against"]) == (0, "0", None)


def test_extreme_chances_never_read_as_none_or_all():
    assert "almost 100%" in repr(odds("hearts < 40", decks=4, cards=40))
    assert "5.67e+31:1" in repr(odds("hearts = 40", decks=4, cards=40))


# A random question is its text, with a plain function of a hand such as ["Ah", "joker"].
def having(ranks="9TJQKA", suits="cdhs"):
    return lambda hand: sum(card[0] in ranks and card[1] in suits for card in hand)


def lengths(hand):
    return [having(suits=suit)(hand) for suit in "shdc"]


COUNTS = {
    "aces": having("A"),
    "kings": having("K"),
    "tens": having("T"),
    "courts": having("JQK"),
    "hearts": having(suits="h"),
    "spades": having(suits="s"),
    "red": having(suits="dh"),
    "black courts": having("JQK", "cs"),
    "Kh": having("K", "h"),
    "ace of spades": having("A", "s"),
    "jokers": lambda hand: hand.count("joker"),
    "hcp": lambda hand: sum(" JQKA".find(card[0]) for card in hand if card[0] in "JQKA"),
    "2 * aces - (clubs + 1)": lambda hand: 2 * having("A")(hand) - having(suits="c")(hand) - 1,
}
SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SPECIALS = {
    "shape 2-1-x-x": lambda hand: {1, 2} <= set(lengths(hand)),
    "shape 2=x=0=x": lambda hand: lengths(hand)[::2] == [2, 0],
    "any suit >= 3": lambda hand: max(lengths(hand)) >= 3,
    "every suit < 2": lambda hand: max(lengths(hand)) < 2,
    "any rank = 2": lambda hand: 2 in Counter(card[0] for card in hand if card != "joker").values(),
    "1 <= red < 3": lambda hand: 1 <= COUNTS["red"](hand) < 3,
}


def comparison(left, sign, right):
    return f"{left} {sign} {right}", lambda hand: SIGNS[sign](
        COUNTS[left](hand), COUNTS[right](hand) if right in COUNTS else right
    )


def negation(part):
    return f"not ({part[0]})", lambda hand: not part[1](hand)


def series(word, parts):
    combine = all if word == "and" else any
    return f" {word} ".join(f"({text})" for text, _ in parts), lambda hand: combine(test(hand) for _, test in parts)


counts = st.sampled_from(list(COUNTS))
questions = st.recursive(
    st.builds(comparison, counts, st.sampled_from(list(SIGNS)), st.integers(1, 2) | st.integers(0, 5) | counts)
    | st.sampled_from(list(SPECIALS.items())),
    lambda parts: (
        st.builds(negation, parts)
        | st.builds(series, st.sampled_from(["and", "or"]), st.lists(parts, min_size=2, max_size=3))
    ),
    max_leaves=7,
)


@settings(max_examples=200)
@given(
    questions, st.sampled_from([("TKA", 1), ("KA", 2), ("JQKA", 1)]), st.integers(0, 2), st.integers(3, 4), st.data()
)
def test_random_questions_agree_with_brute_force(question, make, jokers, cards, data):
    (text, holds), (ranks, copies) = question, make
    pack = data.draw(st.permutations([rank + suit for rank in ranks for suit in "cdhs"] * copies + ["joker"] * jokers))
    kept = data.draw(st.integers(10, min(len(pack), 14)))
    expected = Fraction(sum(map(holds, combinations(pack[:kept], cards))), comb(kept, cards))
    assert fraction(text, ranks=ranks, copies=copies, jokers=jokers, cards=cards, removed=pack[kept:]) == expected


def test_many_heavy_sums_agree_with_brute_force():
    random, pack = Random(1), [rank + suit for rank in "QKA" for suit in "cdhs"]
    sums = [{card: random.randrange(99_999) for card in pack} for _ in range(6)]
    question = " and ".join(
        " + ".join(f"{n} * {card}" for card, n in weights.items()) + " - 99999 * red > 0" for weights in sums
    )
    hands = [
        all(sum(weights[card] for card in hand) > 99_999 * COUNTS["red"](hand) for weights in sums)
        for hand in combinations(pack, 5)
    ]
    assert 0 < sum(hands) < len(hands)
    assert fraction(question, ranks="QKA", cards=5) == Fraction(sum(hands), len(hands))
