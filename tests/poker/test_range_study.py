"""`grid`, `hits` and `anyone`."""

import random
from collections import Counter
from math import comb

import pytest

from oddslab import poker
from oddslab.cards.notation import cards_text
from oddslab.poker.engine.tallies.holders import Holders
from oddslab.poker.ranges.spots import parse_spot
from oddslab.poker.rules.features import FINER
from oddslab.poker.rules.games import GAMES
from tests.helpers import cli_error, cli_json
from tests.poker import plain


def chances(result, key="probability"):
    return {row["category"]: row[key] for row in result.rows}


@pytest.mark.parametrize(
    ("vs", "board"), [("22+,A2s+:0.5,KQo", "Ks9h4h"), ("AsKs", "2c2d7h8h"), ("random", "Ks9h4h2c2d")]
)
def test_a_cell_of_the_grid_is_that_hands_equity(vs, board):
    grid = {row["hand"]: row["equity"] for row in cli_json(["poker", "grid", "--vs", vs, "--board", board])["rows"]}
    assert len(grid) == 169
    for hand in ("AA", "KK", "AKs", "T9s", "92o", "44"):
        assert grid[hand] == pytest.approx(poker.equity([hand, vs], board=board).rows[0]["equity"], abs=1e-12)


def test_the_grid_against_one_hand_before_the_flop():
    rows = {row["hand"]: row for row in poker.grid(vs="AhKd", game="shortdeck").rows}
    for hand, combos in {"AA": 3, "AKo": 7, "JTs": 4}.items():
        share = poker.equity([hand, "AhKd"], game="shortdeck").rows[0]["equity"]
        assert (rows[hand]["equity"], rows[hand]["combos"]) == (pytest.approx(share, abs=1e-12), combos)


def test_a_hand_that_cannot_be_dealt_has_no_equity():
    result = poker.grid(vs="AA", board="Ah7d2c")
    assert [row["hand"] for row in result.rows if row["equity"] is None] == ["AA"]
    assert max(map(len, repr(result).splitlines())) <= 80


def test_a_pocket_pair_flops_a_set():
    result = poker.hits("77")
    assert chances(result)["set"] == pytest.approx(2 * (comb(48, 2) - 72) / comb(50, 3))
    assert sum(row["probability"] for row in result.rows if row["kind"] == "made") == pytest.approx(1)
    assert chances(poker.hits("AhKh"))["flush_draw"] == pytest.approx(comb(11, 2) * 39 / comb(50, 3))


@pytest.mark.parametrize(
    ("hand", "board", "features"),
    [
        ("AsAd", "Ks9h4c", "overpair"),
        ("KdQd", "Ks9h4c", "top_pair"),
        ("TsTd", "Kc9h4c", "middle_pair"),
        ("9d2d", "Ks9h4c", "middle_pair"),
        ("8s8d", "Kc9h4c", "weak_pair"),
        ("7d2d", "KsKh4c", "board_pair"),
        ("4d4s", "Kc9h4c", "set"),
        ("Kd2d", "KsKh4c", "trips"),
        ("AdQd", "9s7h2d", "high_card overcards backdoor_flush_draw"),
        ("9h8h", "7h6h2c", "high_card flush_draw open_ender combo_draw overcards"),
        ("9d7c", "Js8h5c", "high_card open_ender"),
        ("Ad2c", "3s4hKc", "high_card gutshot"),
        ("AdKc", "QsJh2c", "high_card gutshot overcards"),
        ("Kd2c", "5s6h7c8d", "high_card"),
        ("9h8h", "7h6h2cKdKs", "board_pair"),
        ("JdTc7s2s", "9h8h3c", "high_card wrap overcards"),
        ("Ah3d3cKs", "9h8h2h", "weak_pair"),
    ],
)
def test_what_one_hand_has(hand, board, features):
    found = chances(poker.hits(hand, board=board, game="holdem" if len(hand) == 4 else "omaha"))
    assert {name for name, share in found.items() if share} == set(features.split())


@pytest.mark.parametrize("name", ["holdem", "shortdeck", "omaha"])
def test_hands_and_draws_match_the_plain_reading(name):
    game, generator, seen = GAMES[name], random.Random(1), Counter()
    for _ in range(150):
        cards = generator.sample(plain.deck_of(game), game.hole + 3)
        hole, flop = tuple(cards[3:]), tuple(cards[:3])
        found = chances(poker.hits(cards_text(hole), board=cards_text(flop), game=name))
        made = plain.category(game, hole, flop)
        assert sum(found[finer] for finer in FINER.get(made, [made])) == 1
        if made in ("high_card", "pair", "two_pair", "trips"):
            after = {card: plain.category(game, hole, (*flop, card)) for card in plain.deck_of(game, cards)}
            ranks = len({card // 4 for card, category in after.items() if category == "straight"})
            draws = [found["gutshot"], found["open_ender"], found.get("wrap", 0)]
            assert draws == [ranks == 1, ranks == 2, ranks > 2]
            assert found["flush_draw"] == ("flush" in after.values())
            seen.update(straight=ranks > 0, flush=found["flush_draw"])
    assert min(seen["straight"], seen["flush"]) > 0


def test_does_anyone_have_a_set():
    exact, sampled = (
        poker.hits("random", board="Ks9h4c", opponents=2, **how) for how in ({}, {"trials": "100k", "seed": 1})
    )
    assert chances(exact, "combos")["set"] == 9
    expected = poker.anyone("KK,99,44", opponents=2, dead="Ks9h4c").summary["probability"]
    assert chances(exact, "anyone")["set"] == pytest.approx(expected)
    for row, estimate in zip(exact.rows, sampled.rows, strict=True):
        assert abs(row["anyone"] - estimate["anyone"]) < 4 * estimate["anyone_stderr"]
    assert max(map(len, repr(sampled).splitlines())) <= 80


def test_hits_without_a_board_are_the_showdowns_frequencies():
    found = chances(poker.hits("random", game="draw-hilo", jokers=1))
    counted = poker.frequencies(game="draw-hilo", jokers=1)
    assert found == pytest.approx(chances(counted) | {"low": 1 - counted.summary["no_low"]})


def test_kings_run_into_aces():
    summary = cli_json("poker anyone AA --opponents 9 --dead KsKh")["summary"]
    assert (summary["method"], summary["probability"]) == ("exact", pytest.approx(2529 / 57575, abs=1e-15))
    assert "4.39%" in repr(poker.anyone("AA", opponents=9, dead="KsKh"))


@pytest.mark.parametrize("wanted", ["QQ+,AK", "AKs,KQs:0.5,AA:0.2,AhQd", "Ax,KQo"])
def test_inclusion_and_exclusion_agrees_with_listing_every_deal(wanted):
    spot = parse_spot(GAMES["shortdeck"], [wanted], None, cards_text([*range(16, 36), 51]))
    tally = Holders(spot.players[0], spot.deck, 3)
    assert tally.shortcuts()[0].run(1)[0] == pytest.approx(tally._by_listing(1)[0], abs=1e-12)


def test_anyone_in_other_games():
    assert poker.anyone("AAxx", game="omaha").summary["probability"] == pytest.approx(6961 / comb(52, 4))
    assert poker.anyone("AA:0.5,AA,KK:0.5", game="stud").summary["probability"] == pytest.approx(1.5 * 292 / 22100)
    assert poker.anyone("Ahx", opponents=3).summary["probability"] == pytest.approx(6 / 52)
    sampled = poker.anyone("AsAh", game="draw", opponents=4, trials="200k", seed=1).summary
    assert abs(sampled["probability"] - 4 * (5 / 52) * (4 / 51)) < 4 * sampled["stderr"]


def test_a_tangled_range_is_sampled():
    assert poker.anyone("30%", opponents=9, seed=1).summary["method"] == "monte-carlo"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("grid --game omaha", "holdem or shortdeck"),
        ("hits AhKh --opponents 2", "Only one player"),
        ("hits AA --opponents 3", "cannot be dealt together"),
        ("anyone AA --opponents 14", "from 1 to 13"),
        ("anyone AA --game draw --opponents 11", "takes 55"),
        ("anyone AAKKQQ --game stud", "at most 5"),
    ],
)
def test_bad_questions_are_refused(line, message):
    assert message in cli_error(f"poker {line}")


def test_anyone_keeps_the_weight_of_a_single_hand():
    assert poker.anyone("AhKh:0.5", opponents=3).summary["probability"] == pytest.approx(0.5 * 3 / 1326)
    assert poker.hits("AhKh:0.5", board="Qh7h2d").summary["combos"] == 0.5
