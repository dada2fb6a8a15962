from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab import piquet
from tests.helpers import cli_error, cli_json, cli_text

ORDER = "789TJQKA"
PIPS = dict(zip(ORDER, [7, 8, 9, 10, 10, 10, 10, 11], strict=True))
PACK = [rank + suit for rank in ORDER for suit in "cdhs"]
HAND = "As Ks Qs Js 8s Ah Th 9h 8h Ad 7d Kc"


def plain_best(hand):
    """The strongest point, sequence and set, or () for none."""
    suits = ["".join(rank for rank in ORDER if rank + suit in hand) for suit in "cdhs"]
    runs = [ORDER[low:high] for low in range(6) for high in range(low + 3, 9)]
    ranks = Counter(card[0] for card in hand)
    return (
        max((len(suit), sum(map(PIPS.get, suit))) for suit in suits),
        max(((len(run), ORDER.index(run[-1])) for run in runs for suit in suits if run in suit), default=()),
        max(((ranks[rank], ORDER.index(rank)) for rank in "TJQKA" if ranks[rank] >= 3), default=()),
    )


@pytest.mark.parametrize(
    ("hand", "scores"),
    [
        (HAND, {"point": 5, "sequence": 7, "set": 3}),
        ("As Ks Qs Js Ts 9s 8s 7s Ah Ad Ac Kh", {"point": 8, "sequence": 18, "set": 14}),
        ("Ks Qs Js Ts 9s 8s 7s Kh Qh Jh Th 9h", {"point": 7, "sequence": 17 + 15, "set": 0}),
        ("As Ks Qs Js Ts 9s Kh Kd Qh Qd 9h 9d", {"point": 6, "sequence": 16, "set": 6}),
        ("As Ah Ad Ts Th Td Tc 9s 9h 9d 7c 7s", {"point": 4, "sequence": 0, "set": 17, "carte_blanche": 10}),
    ],
)
def test_scores(hand, scores):
    answer = cli_json(f"piquet declare {hand}")
    assert {row["declaration"]: row["score"] for row in answer["rows"]} == scores
    assert answer["summary"]["score"] == sum(scores.values())


def assert_agrees_with_every_other_hand(hand, removed):
    others = [plain_best(other) for other in combinations([card for card in PACK if card not in hand + removed], 12)]
    rows = piquet.declare(hand, removed=removed).rows
    for row, mine, theirs in zip(rows, plain_best(hand), zip(*others, strict=True), strict=False):
        assert row["probability"] == sum(mine > other for other in theirs) / len(others)
        assert row["equal"] == (theirs.count(mine) / len(others) if mine else 0)


@settings(max_examples=30)
@given(st.permutations(PACK), st.integers(5, 8))
def test_chances_agree_with_brute_force(pack, removed):
    assert_agrees_with_every_other_hand(pack[:12], pack[12 : 12 + removed])


@pytest.mark.slow
def test_chances_against_all_twenty_cards():
    assert_agrees_with_every_other_hand(HAND.split(), [])


def test_the_holdings_are_named():
    text = cli_text(f"piquet declare {HAND}")
    for words in ("5 spades, making 49", "quart to the ace, tierce to the ten", "trio of aces", "81.70%"):
        assert words in text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("As Ks", "12 cards, not 2"),
        (HAND.replace("7d", "6d"), "has no 6d"),
        (HAND.replace("7d", "joker"), "has no joker"),
        (f"{HAND} --removed As", "appears twice"),
        (f"{HAND} --removed 7c8c9cTcJcQcAc7h7s", "only 8 can be outside"),
    ],
)
def test_bad_input(line, reason):
    assert reason in cli_error(f"piquet declare {line}")
