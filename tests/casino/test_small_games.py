"""Both Red Dogs, In-Between and Faro."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab import casino
from tests.helpers import assert_legible, cli_error, cli_json, cli_text, reference

REFERENCE = reference("other_games.json")
RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def bets(line):
    return {row["bet"]: row for row in cli_json(f"casino {line}")["rows"]}


def value(figure):
    return float(Fraction(figure["exact"]))


@pytest.mark.parametrize(("decks", "edge"), REFERENCE["red_dog"]["house_edge"].items())
def test_red_dog(decks, edge):
    summary, rows = casino.red_dog(decks=decks).summary, bets(f"red-dog --decks {decks}")
    assert (summary["fraction"], summary["raise_from"]) == (edge["exact"], 7)
    assert rows.pop("ante")["house_edge"] == value(edge)
    assert summary["house_edge"] == pytest.approx(REFERENCE["red_dog"]["published"][decks], abs=5e-5)
    assert sum(row["frequency"] for row in rows.values()) == pytest.approx(1)


@pytest.mark.parametrize(("penalty", "bet_from"), [(1, 7), (2, 8)])
def test_in_between(penalty, bet_from):
    expected, rows = REFERENCE["in_between"], bets(f"in-between --post-loses {penalty}")
    for spread, figures in expected["by_spread"].items():
        row = rows[f"spread {spread}"]
        assert (row["probability"], row["post"]) == (value(figures["win"]), value(figures["post"]))
        assert -row["house_edge"] == figures[f"ev_post_loses_{penalty}x"]
        assert (row["play"] == "bet") == (int(spread) >= bet_from)
    summary = casino.in_between(post_loses=penalty).summary
    assert (summary["fraction"], summary["bet_from"]) == (expected["p_win_betting_every_deal"]["exact"], bet_from)


def test_in_between_when_the_post_costs_too_much():
    assert "No spread gains" in cli_text("casino in-between --post-loses 10")


@given(st.permutations(DECK), st.integers(0, 46))
def test_home_red_dog_agrees_with_turning_every_card(deck, seen):
    hand, removed, unseen = deck[:5], deck[5 : 5 + seen], deck[5 + seen :]
    wins = sum(any(card[1] == up[1] and DECK.index(card) > DECK.index(up) for card in hand) for up in unseen)
    summary = casino.home_red_dog(hand, removed=removed).summary
    assert Fraction(summary["fraction"]) == Fraction(wins, len(unseen))
    assert (summary["best"] == "bet") == (2 * wins > len(unseen))


def test_home_red_dog_advises():
    text = cli_text("casino home-red-dog Ah 4h Qs 9d 3c")
    assert "29 of the 47" in text
    assert "Bet the pot" in text


def test_faro_before_the_first_turn():
    expected, rows = REFERENCE["faro"], bets("faro")
    assert {bet: row["house_edge"] for bet, row in rows.items()} == {
        "rank, 4 left": value(expected["first_turn_rank_not_soda"]["edge_per_bet"]),
        "rank, 3 left": value(expected["first_turn_rank_of_soda"]["edge_per_bet"]),
        "calling the turn": value(expected["calling_the_turn"]["three_ranks_pays_4_to_1"]),
        "cat hop": value(expected["calling_the_turn"]["cat_hop_pays_2_to_1"]),
    }
    assert [rows[f"rank, {k} left"]["turn_edge"] for k in (4, 3)] == [k * (k - 1) / (2 * 51 * 50) for k in (4, 3)]


def plain_faro_result(box, rank):
    for loser, winner in zip(box[::2], box[1::2], strict=False):
        if rank in (loser, winner):
            return -0.5 if loser == winner else 1 if winner == rank else -1
    return 0


@settings(max_examples=20)
@given(st.permutations("22223334A"), st.sampled_from([3, 5, 7]))
def test_faro_agrees_with_dealing_out_the_box(cards, size):
    boxes = set(permutations(cards[:size]))
    rows = casino.faro(removed=(Counter(RANKS * 4) - Counter(cards[:size])).elements()).rows
    for rank in set(cards[:size]):
        (row,) = (row for row in rows if rank in (row["ranks"] or ""))
        results = [plain_faro_result(box, rank) for box in boxes]
        assert row["probability"] == pytest.approx(results.count(1) / len(boxes))
        assert row["house_edge"] == pytest.approx(-fmean(results))
        assert row["turn_edge"] == pytest.approx(-fmean(plain_faro_result(box[:2], rank) for box in boxes))


@pytest.mark.parametrize(("last", "calls"), [("234", ["calling the turn"]), ("223", ["cat hop"]), ("222", [])])
def test_faro_offers_the_call_that_fits_the_last_turn(last, calls):
    rows = casino.faro(removed=(Counter(RANKS * 4) - Counter(last)).elements()).rows
    assert [row["bet"] for row in rows if row["ranks"] is None] == calls


@pytest.mark.parametrize("game", [casino.red_dog, casino.in_between, casino.faro])
def test_pictures(game):
    assert_legible(game().plot())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("red-dog --decks 1.5", "whole number"),
        ("in-between --post-loses 0", "from 1 to 10"),
        ("home-red-dog AhKh", "5 cards, not 2"),
        ("home-red-dog AhKhQhJhTh --removed Ah", "appears twice"),
        (f"home-red-dog {''.join(DECK[:5])} --removed {''.join(DECK[5:])}", "no card to turn"),
        ("faro --removed K7", "odd number"),
        (f"faro --removed {''.join(DECK[1:])}", "only the hock"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input(line, reason):
    assert reason in cli_error(f"casino {line}")
