import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddslab import InputError
from oddslab.cards.notation import JOKER, card_text, cards_text, check_distinct, parse_cards, parse_ranks


@pytest.mark.parametrize(
    "text", ["AhTd", "ah td", "AH,TD", "Ah 10d", "A♥T♦", "A♡ 10♢", "A♥️ T♦️", "[Ah Td]", "['Ah', 'Td']", ["Ah", "10D"]]
)
def test_cards_read_as_people_type_them(text):
    assert cards_text(parse_cards(text)) == "Ah Td"


@given(st.lists(st.integers(0, JOKER)), st.sampled_from(["", " ", ",", ", ", "\n"]), st.booleans())
def test_written_cards_read_back(cards, separator, capitals):
    text = separator.join(map(card_text, cards))
    assert parse_cards(text.upper() if capitals else text) == tuple(cards)


@given(st.text("AKT102hdx♥ ,-joker", max_size=12))
def test_no_letter_is_silently_dropped(text):
    try:
        cards = parse_cards(text)
    except InputError:
        return
    typed = text.replace(" ", "").replace(",", "").replace("10", "T").replace("♥", "h")
    assert "".join(map(card_text, cards)).lower() == typed.lower()


@pytest.mark.parametrize(("text", "named"), [("Ah Zx", "'Zx'"), ("AhK", "needs a suit"), ("1h", "'1h'"), ([3], "suit")])
def test_a_bad_card_is_named(text, named):
    with pytest.raises(InputError, match=named):
        parse_cards(text)


@pytest.mark.parametrize("text", ["T,6", "10 6", "t6", "106", "Th 6c", [10, 6]])
def test_ranks_need_no_suit(text):
    assert parse_ranks(text) == (8, 4)


def test_counts_of_cards_are_not_taken_for_one_of_each():
    with pytest.raises(InputError, match="List each card"):
        parse_ranks({"5": 4})


def test_a_doubled_card_is_named_with_its_places():
    groups = [("player 1", parse_cards("AhKd")), ("the board", parse_cards("2c Ah"))]
    check_distinct(groups, copies=2)
    with pytest.raises(InputError, match="Ah appears twice in player 1 and the board"):
        check_distinct(groups)
