from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab import InputError, cribbage
from tests.helpers import assert_legible, cli_error, cli_json, cli_text, reference

ORDER = "A23456789TJQK"
DECK = [rank + suit for rank in ORDER for suit in "cdhs"]


def plain_score(hand, starter, crib=False):
    places = [ORDER.index(card[0]) + 1 for card in [*hand, starter]]
    subsets = [sorted(subset) for size in (2, 3, 4, 5) for subset in combinations(places, size)]
    fifteens = sum(sum(min(place, 10) for place in subset) == 15 for subset in subsets)
    pairs = sum(one == other for one, other in combinations(places, 2))
    runs = [len(run) for run in subsets if len(run) >= 3 and run == list(range(run[0], run[0] + len(run)))]
    suits = {card[1] for card in hand}
    flush = 5 if suits == {starter[1]} else 4 if len(suits) == 1 and not crib else 0
    return 2 * (fifteens + pairs) + sum(run for run in runs if run == max(runs)) + flush + ("J" + starter[1] in hand)


@pytest.mark.parametrize(
    ("question", "points"),
    [
        ("5h 5c 5s Jd --starter 5d", 29),
        ("5h5c5s5d --starter Jd", 28),
        ("4h 4c 5s 5d --starter 6d", 24),
        ("Qh Kc As 2d --starter 8d", 0),
        ("2h 4h 6h 8h --starter Kd", 4),
        ("2h 4h 6h 8h --starter Kd --crib", 0),
        ("2h 4h 6h 8h --starter Kh --crib", 5),
        ("2h 4h 6h 8d --starter Kh", 0),
    ],
)
def test_known_hands(question, points):
    assert cli_json(f"cribbage score {question}")["summary"]["points"] == points


def test_the_count_is_spelled_out():
    text = cli_text('cribbage score "4h 5h 6h Jh" --starter 4d')
    calls = ["Fifteen 2", "Fifteen 6", "a pair is 8", "a run of 3 is 14", "a flush is 18"]
    assert [text.index(call) for call in calls] == sorted(text.index(call) for call in calls)
    assert "One for his nobs is 1" in cli_text('cribbage score "2c 4d 8s Jh" --starter Kh')
    assert cli_text('cribbage score "Qh Kc As 2d" --starter 8d --format csv') == "combination,cards,points,total\n"


@settings(max_examples=200)
@given(st.lists(st.sampled_from(DECK) | st.sampled_from(DECK[::4]), min_size=5, max_size=5, unique=True), st.booleans())
def test_scores_agree_with_a_plain_count(cards, crib):
    *hand, starter = cards
    assert cribbage.score(hand, starter=starter, crib=crib).summary["points"] == plain_score(hand, starter, crib)


def test_frequencies_match_the_reference():
    expected, answer = reference("other_games.json")["cribbage"], cli_json("cribbage frequencies")
    assert {str(row["points"]): row["count"] for row in answer["rows"]} == expected["counts"]
    assert answer["summary"]["total"] == expected["total"]
    assert answer["summary"]["mean"] == pytest.approx(expected["mean"]["value"], abs=1e-12)


def test_a_crib_loses_only_the_four_card_flush():
    hand, crib = (cribbage.frequencies(crib=crib).summary for crib in (False, True))
    four_card_flushes = 4 * 715 * 39
    assert hand["mean"] - crib["mean"] == pytest.approx(4 * four_card_flushes / hand["total"])


def test_a_discard_agrees_with_dealing_every_crib():
    cards = ["2c", "3d", "5h", "5s", "Jh", "Kd"]
    unseen = [card for card in DECK if card not in cards]
    row = next(row for row in cribbage.discard(cards, dealer=True).rows if row["discard"] == "5h Jh")
    hands = [plain_score(row["keep"].split(), starter) for starter in unseen]
    cribs = [
        plain_score(["5h", "Jh", *theirs], starter, crib=True)
        for theirs in combinations(unseen, 2)
        for starter in unseen
        if starter not in theirs
    ]
    assert (row["least"], row["most"]) == (min(hands), max(hands))
    assert (row["hand"], row["crib"]) == pytest.approx((fmean(hands), fmean(cribs)), abs=1e-12)


@pytest.mark.parametrize(("flag", "sign", "best"), [("--dealer", 1, "2c 3d"), ("", -1, "2c Kd")])
def test_the_crib_counts_for_the_dealer_and_against_the_other(flag, sign, best):
    answer = cli_json(f"cribbage discard 2c 3d 5h 5s Jh Kd {flag}")
    totals = [row["hand"] + sign * row["crib"] for row in answer["rows"]]
    assert len({row["discard"] for row in answer["rows"]}) == 15
    assert [row["total"] for row in answer["rows"]] == pytest.approx(sorted(totals, reverse=True))
    assert answer["summary"]["best"] == best
    assert f"Throw {best}." in cli_text(f"cribbage discard 2c 3d 5h 5s Jh Kd {flag}")


def test_pictures():
    assert_legible(cribbage.discard("2c 3d 5h 5s Jh Kd").plot())
    assert_legible(cribbage.frequencies().plot())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("score 5h5c5sJd5d --starter 2c", "Give the 4 cards"),
        ("score 5h5c5sJd --starter 5h", "appears twice"),
        ("score 5h5c5sJd --starter 2c3c", "one card"),
        ("score 5h 5c 5s joker --starter 2c", "has none"),
        ("discard 5h5c5sJd2c", "Give the 6 cards"),
        ("discard 5h5c5sJd2c2c", "appears twice"),
    ],
)
def test_bad_input(line, reason):
    assert reason in cli_error(f"cribbage {line}")


def test_text_is_no_switch():
    with pytest.raises(InputError, match="True or False"):
        cribbage.discard("2c 3d 5h 5s Jh Kd", dealer="no")
