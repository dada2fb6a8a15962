"""`draw`, `video_poker` and pay tables."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddslab import InputError, poker
from oddslab.cards.notation import parse_cards
from oddslab.poker.engine.evaluator.paying import paying_lines
from oddslab.poker.engine.tallies.draw_poker import HoldEquities
from oddslab.poker.ranges.spots import CardReader
from oddslab.poker.rules.cardsets import card_set
from oddslab.poker.rules.games import GAMES, parse_game
from oddslab.poker.rules.pay_lines import parse_pattern
from oddslab.poker.rules.pay_tables import parse_pay_table
from oddslab.poker.rules.strengths import CATEGORIES
from tests.helpers import cli_error, cli_json, reference
from tests.poker import plain

DRAW = GAMES["draw"]
TABLES = dict(
    zip(["jacks-or-better", "bonus", "deuces-wild", "joker-poker"], reference("video_poker.json"), strict=True)
)


@pytest.mark.parametrize("name", TABLES)
def test_reference_returns(name):
    answer = cli_json(f"poker video-poker {name}")
    assert answer["summary"]["expected_return"] == pytest.approx(TABLES[name]["optimal_return"], abs=1e-8)
    assert {row["category"]: row["pays"] for row in answer["rows"][:-1]} == TABLES[name]["pays_per_coin_at_max_bet"]
    assert sum(row["probability"] for row in answer["rows"]) == pytest.approx(1, abs=1e-12)


OWN_TABLE = """name = "Kickers"
[pays]
"Four of a kind" = 50
four_aces = 160
four_aces_with_2_to_4 = 400
four_2_to_4_with_A_to_4 = 160
flush = 6.5
kings_or_better = 1
"""


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        ("AhAdAcAs3c", "four_aces_with_2_to_4"),
        ("AhAdAcAs5c", "four_aces"),
        ("3h3d3c3sAc", "four_2_to_4_with_A_to_4"),
        ("3h3d3c3sKc", "Four of a kind"),
        ("AhKhQhJhTh", "flush"),
        ("3h3d3cKsKc", "kings_or_better"),
        ("QhQd3c3sAc", "nothing"),
    ],
)
def test_a_hand_is_paid_by_the_best_line_that_it_fits(tmp_path, hand, line):
    path = tmp_path / "own.toml"
    path.write_bytes(OWN_TABLE.replace("\n", "\r\n").encode("utf-8-sig"))
    table = parse_pay_table(path)
    (number,) = paying_lines(table, np.array([card_set(parse_cards(hand))]))
    assert [*(each.name for each in table.lines), "nothing"][number] == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pays]\nflush = ", "not valid TOML"),
        ("[pays]\nflush = 6\nflush = 5", "not valid TOML"),
        ("flush = 6", "go under [pays]"),
        ("name = 'x'", "1 to 40 hands"),
        ("[pays]\nflash = 6", "Unknown hand 'flash'"),
        ("[pays]\nflush = -6", "must pay a number"),
        ("[pays]\nflush = nan", "must pay a number"),
        ("[pays]\nflush = '6'", "must pay a number"),
        ("[pays]\nflush = true", "must pay a number"),
        ("[pays]\ntrips = 3\nthree_of_a_kind = 2", "the same hand"),
        ("[pays]\nfive_of_a_kind = 9", "needs wild cards"),
        ("[pays]\nflush = 6\njokers = 1", "above [pays]"),
        ("jokers = 9\n[pays]\nflush = 6", "jokers must be from 0 to 4"),
        ("bug = 'no'\n[pays]\nflush = 6", "true or false"),
        ("wild = 'z'\n[pays]\nflush = 6", "Cannot read 'z'"),
    ],
)
def test_a_bad_pay_table_is_refused(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    assert message in cli_error(["poker", "video-poker", tmp_path / "bad.toml"])


@given(st.lists(st.sampled_from(["four", "five", "to", "with", "or", "better", "aces", "2", "K", "wild", "royal"])))
def test_any_line_name_is_read_or_refused(words):
    with suppress(InputError):
        assert parse_pattern("_".join(words), parse_game("draw", wild="2"), "the table").categories


def test_each_hold_has_its_exact_chances():
    hand = parse_cards("AhKh9h4h4c")
    rows = {row["hold"]: row for row in poker.draw("AhKh9h4h4c", paytable="jacks-or-better", dead="2h").rows}
    assert len(rows) == 32
    assert all(sum(row[name] for name in CATEGORIES) == pytest.approx(1) for row in rows.values())
    for hold in ("Ah Kh 9h 4h", "Ah Kh 4c", "4h 4c"):
        kept, deck = parse_cards(hold), plain.deck_of(DRAW, hand, parse_cards("2h"))
        made = Counter(plain.category(DRAW, kept + more) for more in combinations(deck, 5 - len(kept)))
        assert [rows[hold][name] for name in CATEGORIES] == pytest.approx([made[n] / made.total() for n in CATEGORIES])
    assert rows["Ah Kh 9h 4h"]["value"] == pytest.approx((8 * 6 + 6) / 46)


@pytest.mark.parametrize(
    ("hand", "table", "best", "value"),
    [
        ("AhKhQhJh9h", "jacks-or-better", "Ah Kh Qh Jh", (800 + 7 * 6 + 3 * 4 + 12) / 47),
        ("2h2d2c2s9h", "deuces-wild", "2h 2d 2c 2s 9h", 200),
        ("joker KhKdKcKs", "joker-poker", "joker Kh Kd Kc Ks", 200),
    ],
)
def test_the_best_hold(hand, table, best, value):
    summary = cli_json(["poker", "draw", hand, "--paytable", table])["summary"]
    assert (summary["best"], summary["value"], summary["method"]) == (best, pytest.approx(value), "exact")


def plain_keep(game, hand):
    """The opponents' rule, as the answer states it."""
    wild = [card for card in hand if card >= 52]
    rest = sorted(set(hand) - set(wild), reverse=True)
    if CATEGORIES.index(plain.category(game, hand)) >= CATEGORIES.index("straight"):
        return hand
    paired = [card for card in rest if sum(other // 4 == card // 4 for other in rest) > 1]
    if paired or wild:
        return wild + (paired or rest[:1])
    fours = list(combinations(rest, 4))
    flushes = [four for four in fours if len({card % 4 for card in four}) == 1]
    runs = [four for four in fours if four[0] // 4 - four[3] // 4 == 3 and four[0] // 4 < 12]
    return (flushes + runs + [rest[:2]])[0]


def test_showdowns_after_the_draw_match_the_plain_rule():
    game, generator = parse_game("draw", jokers=2), random.Random(1)
    ours = CardReader(game).cards("9h9d5s4h2c", "the hand")
    holds = [ours, ours[:2], ()]
    tally = HoldEquities(game, game.deck & ~card_set(ours), [card_set(hold) for hold in holds], 2)
    rows, expected = [], np.zeros(3)
    for _ in range(1000):
        cards = generator.sample(plain.deck_of(game, ours), 21)
        rows.append([card_set(cards[:5]), card_set(cards[5:10]), *(card_set([card]) for card in cards[10:])])
        kept = [plain_keep(game, cards[start : start + 5]) for start in (0, 5)]
        theirs = [(*keep, *cards[10 + 3 * seat :])[:5] for seat, keep in enumerate(kept)]
        expected += [float(plain.shares(game, [(*hold, *cards[16:])[:5], *theirs], ())[0]) for hold in holds]
    assert tally.add_block(np.array(rows).T.copy(), np.ones(len(rows)))[0] == pytest.approx(expected)


def test_holds_against_opponents():
    result = poker.draw("AhAd9c5s2h", opponents=5, trials=50_000, seed=1)
    assert (result.summary["best"], result.summary["method"]) == ("Ah Ad", "monte-carlo")
    assert "Opponents stand on a straight" in repr(result)
    assert max(map(len, repr(result).splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("draw AhKhQhJh", "has 4"),
        ("draw AhKhQhJh9c --opponents 6", "from 1 to 5"),
        ("draw AhKhQhJh9c --opponents 5 --dead 2c3c4c", "leave 44"),
        ("draw AhKhQhJh9c --paytable bonus --opponents 2", "sets the whole game"),
        ("draw AhKhQhJh9c --paytable bonus --trials 2", "are exact"),
        ("video-poker jacks-or-beter", "Did you mean jacks-or-better"),
        ("video-poker missing.toml", "Cannot read the pay table"),
    ],
)
def test_bad_questions_are_refused(line, message):
    assert message in cli_error(f"poker {line}")


def test_a_pay_table_may_name_sets_with_digits(tmp_path):
    table = tmp_path / "machine.toml"
    table.write_text('[pays]\n"4 of a Kind" = 25\n"3 of a Kind" = 3\n')
    assert poker.draw("AhAdAs4h4c", paytable=table).summary["value"] == pytest.approx(3 + 22 * 46 / 1081)
