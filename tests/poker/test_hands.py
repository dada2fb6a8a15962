"""`rank` and `frequencies`."""

from math import comb

import pytest

from oddslab import poker
from oddslab.poker.rules.games import GAMES
from tests.helpers import cli_error, cli_json, reference


@pytest.mark.parametrize(
    ("line", "category", "five", "description"),
    [
        ("AhKh --board QhJhTh2c2d", "royal_flush", "Ah Kh Qh Jh Th", "Royal flush"),
        ("Ah 2d 3c 4s 5h", "straight", "5h 4s 3c 2d Ah", "Straight, five high"),
        ("4h4d4cKsKh", "full_house", "4h 4d 4c Ks Kh", "Full house, fours full of kings"),
        ("QcQd --board KdKsAh4c4d", "two_pair", "Ks Kd Qd Qc Ah", "Two pair, kings and queens, ace kicker"),
        ("6h6d --board 9c8s2d", "pair", "6h 6d 9c 8s 2d", "Pair of sixes, nine kicker"),
        ("5c6h7d9c4d2sTc --wild 2", "straight", "Tc 9c 7d 6h 2s", "Straight, ten high"),
        ("'AhAdAcAs joker' --bug", "five_of_a_kind", "As Ah Ad Ac joker", "Five aces"),
        ("'KhKd7c4s joker' --bug", "pair", "Kh Kd 7c 4s joker", "Pair of kings, ace kicker"),
        ("Ah6d7s8d9h --game shortdeck", "straight", "9h 8d 7s 6d Ah", "Straight, nine high"),
        ("AhKcQdJs --board 3h5h9hTh2h --game plo", "high_card", "Ah Kc Th 9h 5h", "Ace high"),
        ("Ah2h3h4h5hKsKd --game razz", "high_card", "5h 4h 3h 2h Ah", "5-4-3-2-A low"),
        ("AsAh2d2c3s3hKd --game razz", "pair", "As Ah Kd 3s 2d", "Pair of aces, king kicker"),
        ("Ah2d3c4s5h --game deuce-seven", "high_card", "Ah 5h 4s 3c 2d", "A-5-4-3-2 low"),
    ],
)
def test_rank_names_the_best_five(line, category, five, description):
    (row,) = cli_json(f"poker rank {line}")["rows"]
    assert (row["category"], row["best_five"], row["description"]) == (category, five, description)


def test_equal_hands_share_a_place():
    rows = poker.rank(["2c3d", ["Ah", "Kd"], "AsKc"], board="Ac7d9sJh5h").rows
    assert [row["place"] for row in rows] == [3, 1, 1]


def test_rank_places_the_lows_apart():
    rows = poker.rank(["As2hKdQc", "8d8cKhKs"], board="3s4d7c8hJs", game="plo8").rows
    assert [(row["place"], row["low_place"], row["low_description"]) for row in rows] == [
        (2, 1, "7-4-3-2-A low"),
        (1, None, "No low"),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rank AhKh", "Give --board"),
        ("rank AhKhQh --board 2c3c4c", "a holdem hand has 2"),
        ("rank AhKhQhJh --game omaha", "Give --board"),
        ("rank AhKhQhJhTh9h --game draw", "takes 5"),
        ("rank AhKhQhJhTh Ah2c3c4c5c", "appears twice"),
        ("frequencies --cards 8", "from 5 to 7"),
        ("frequencies --game omaha --cards 5", "from 7 to 9"),
    ],
)
def test_bad_questions_are_refused(line, message):
    assert message in cli_error(f"poker {line}")


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("standard_5", ""),
        ("one_joker_wild_5", "--jokers 1"),
        ("joker_bug_5", "--bug"),
        ("deuces_wild_5", "--wild 2"),
        ("standard_7", "--game holdem"),
        ("shortdeck_5", "--game shortdeck --cards 5"),
        ("shortdeck_7_straight_beats_trips", "--game shortdeck"),
        ("shortdeck_7_trips_beat_straight", "--game shortdeck --trips-beat-straight"),
    ],
)
def test_reference_frequencies(table, options):
    expected, answer = reference("poker_frequencies.json")[table], cli_json(f"poker frequencies {options}")
    assert answer["summary"]["total"] == expected["total"]
    assert {row["category"]: row["count"] for row in answer["rows"]} == expected["counts"]


def test_lows_are_counted_by_their_top_card():
    draw = poker.frequencies(game="draw-hilo").summary
    assert [draw[name] * comb(52, 5) / 4**5 for name in ("five_low", "eight_low")] == pytest.approx([1, comb(7, 4)])
    lowball = poker.frequencies(game="deuce-seven")
    assert lowball.summary["seven_low"] * comb(52, 5) == pytest.approx(4 * (4**5 - 4))
    assert (lowball.rows[0]["category"], lowball.rows[0]["count"]) == ("high_card", 1_302_540 + 4**5 - 4)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_sampled(name):
    result = poker.frequencies(game=name, trials=5000, seed=1)
    assert sum(row["count"] for row in result.rows) == result.summary["total"] == 5000
    assert all(row["stderr"] > 0 for row in result.rows)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "hole"), [("omaha-hilo", 4), ("omaha5", 5)])
def test_omaha_is_counted_exactly(name, hole):
    exact, sampled = poker.frequencies(game=name), poker.frequencies(game=name, trials="2M", seed=1)
    assert sum(row["count"] for row in exact.rows) == comb(52, hole) * comb(52 - hole, 5)
    # Two of a royal's cards are in the hole and three on the board, and no deal holds two royals.
    assert exact.rows[1]["count"] == 4 * comb(5, 2) * comb(47, hole - 2) * comb(49 - hole, 2)
    for row, estimate in zip(exact.rows, sampled.rows, strict=True):
        assert abs(row["probability"] - estimate["probability"]) < 4 * estimate["stderr"]
