"""The lines of a video poker pay table, and the hands that each name means."""

import re
from typing import NamedTuple

from oddslab.cards.notation import RANK_PLURALS, RANKS
from oddslab.errors import InputError, quoted
from oddslab.poker.rules.cardsets import ALL_RANKS, EVERY_SUIT
from oddslab.poker.rules.games import Game
from oddslab.poker.rules.strengths import CATEGORIES

_CONTAINED_IN = {
    "pair": ("two_pair", "trips", "full_house", "quads", "five_of_a_kind"),
    "two_pair": ("full_house",),
    "trips": ("full_house", "quads", "five_of_a_kind"),
    "straight": ("straight_flush", "royal_flush"),
    "flush": ("straight_flush", "royal_flush"),
    "quads": ("five_of_a_kind",),
    "straight_flush": ("royal_flush",),
}
_SYNONYMS = {
    "one_pair": "pair",
    "two_pairs": "two_pair",
    "three_of_a_kind": "trips",
    "3_of_a_kind": "trips",
    "four_of_a_kind": "quads",
    "4_of_a_kind": "quads",
    "5_of_a_kind": "five_of_a_kind",
}
_RANK_WORDS = (
    {word: rank for rank, word in enumerate(RANK_PLURALS)}
    | {letter.lower() + ending: rank for rank, letter in enumerate(RANKS) for ending in ("", "s")}
    | {"deuces": 0, "10": RANKS.index("T"), "10s": RANKS.index("T")}
)
_RANK = f"(?:{'|'.join(_RANK_WORDS)})"
_SPAN = f"{_RANK}(?:_to_{_RANK})?"
_OF_A_KIND = re.compile(f"(four|five)_({_SPAN})(?:_with_({_SPAN}))?")
_OR_BETTER = re.compile(f"({_RANK})_or_better")
_ROYAL = re.compile("(natural|wild)_royal(?:_flush)?")


class Pattern(NamedTuple):
    """A hand fits if its category is among `categories`, a rank that makes it is in `ranks`, a kicker is in `kickers`
    (0 means any), and it has so many wild cards."""

    categories: int
    ranks: int = 0
    kickers: int = 0
    least_wilds: int = 0
    most_wilds: int = 5


class Line(NamedTuple):
    name: str
    pays: float
    pattern: Pattern


def parse_pattern(name: str, game: Game, where: str) -> Pattern:
    key = re.sub(r"[\s-]+", "_", name.strip().lower())
    key = _SYNONYMS.get(key, key)
    if not game.has_wilds and key.startswith(("five_", "wild_")):
        raise InputError(f'{quoted(name)} in {where} needs wild cards. Add jokers = 1 or wild = "2" at the top.')
    if key in CATEGORIES[1:]:
        return Pattern(_containing(key))
    if royal := _ROYAL.fullmatch(key):
        natural = royal[1] == "natural"
        return Pattern(_containing("royal_flush"), least_wilds=0 if natural else 1, most_wilds=0 if natural else 5)
    if least := _OR_BETTER.fullmatch(key):
        return Pattern(_containing("pair"), ALL_RANKS & -(1 << _RANK_WORDS[least[1]]))
    if (kind := _OF_A_KIND.fullmatch(key)) and not (kind[1] == "five" and kind[3]):
        ranks = _ranks(kind[2])
        if kind[1] == "four" and ranks * EVERY_SUIT == game.wild_cards and not kind[3]:
            return Pattern(_containing("quads"), least_wilds=4)
        return Pattern(_containing("quads" if kind[1] == "four" else "five_of_a_kind"), ranks, _ranks(kind[3]))
    raise InputError(
        f"Unknown hand {quoted(name)} in {where}. Use a category ({', '.join(CATEGORIES[1:])}), natural_royal, "
        "wild_royal, or a name like jacks_or_better, four_aces, four_2_to_4 or four_aces_with_2_to_4."
    )


def _containing(category: str) -> int:
    return sum(1 << CATEGORIES.index(name) for name in (category, *_CONTAINED_IN.get(category, ())))


def _ranks(span: str | None) -> int:
    """A span may start from a low ace, as in `A_to_4`."""
    if span is None:
        return 0
    first, last = (_RANK_WORDS[span.split("_to_")[end]] for end in (0, -1))
    if RANKS[first] == "A" and last < RANKS.index("T"):
        return 1 << first | (2 << last) - 1
    return (2 << max(first, last)) - (1 << min(first, last))
