"""Range items that give a hand place by place, each a card, a rank or `x` for any card: `AsAh`, `AAxx`, `AAxxds`."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.cards.notation import parse_cards, parse_ranks
from oddslab.errors import InputError, quoted
from oddslab.poker.rules.cardsets import ALL_RANKS, EVERY_SUIT, SUIT_WIDTH, card_set, single_cards
from oddslab.poker.rules.games import Game

_PLACE = r"(?:10|[2-9tjqka])[cdhs]?|[x*]"
_PATTERN = re.compile(f"((?:{_PLACE})+?)(ds|ss|r)?")
_SUITED_PAIRS = {"ds": 2, "ss": 1, "r": 0}
"""How many suits have two cards or more."""


def matching_sets(item: str, game: Game, what: str) -> NDArray[Any]:
    """Each set of cards that fits, once. Without a board, `x` is a card still to come and is left out."""
    pattern = _PATTERN.fullmatch(item)
    place = f"{quoted(item)} in {what}"
    if pattern is None or (game.hole > 2 and re.fullmatch("[2-9tjqka]{2}s", item)):
        is_file_name = re.search(r"\.[a-z]+$", item)
        raise InputError(f"Cannot read {place}. {'Put @ before the name of a file.' if is_file_name else _hint(game)}")
    places = re.findall(_PLACE, pattern[1])
    if len(places) > game.hole:
        raise InputError(f"{place} has {len(places)} cards, but a {game.name} hand has {game.hole}.")
    if len(places) == 1:
        raise InputError(f"{place} is only one card. For any hand that holds it, write {places[0].capitalize()}x.")
    if pattern[2] and not game.plays_two:
        raise InputError(f"Cannot read {place}: ds, ss and r belong to Omaha. {_hint(game)}")
    choices = sorted((_choices(text, game, place) for text in places if text not in "x*"), key=int.bit_count)
    sets = sets_with(choices + [game.deck] * (game.hole - len(choices) if game.board else 0))
    if pattern[2]:
        suited = sum(np.bitwise_count(sets >> (SUIT_WIDTH * suit) & ALL_RANKS) >= 2 for suit in range(4))
        sets = sets[suited == _SUITED_PAIRS[pattern[2]]]
    if not len(sets):
        raise InputError(f"No hand fits {place}: it needs a card twice, or suits that it cannot have.")
    return sets


def sets_with(choices: list[int], start: NDArray[Any] | None = None) -> NDArray[Any]:
    """The different sets that add to `start` one new card from each of the choices."""
    sets = np.zeros(1, np.int64) if start is None else start
    for choice in choices:
        cards = np.array(single_cards(choice), np.int64)
        grown = np.sort((sets[:, None] | cards)[sets[:, None] & cards == 0])
        sets = grown[np.diff(grown, prepend=0) != 0]
    return sets


def _choices(text: str, game: Game, place: str) -> int:
    cards = card_set(parse_cards(text)) if text[-1] in "cdhs" else EVERY_SUIT << parse_ranks(text)[0]
    if cards & ~game.deck:
        raise InputError(f"Cannot use {place}: the short deck has no card below a six.")
    return cards


def _hint(game: Game) -> str:
    if game.hole == 2:
        return "Write a hand (AhKh), a range (QQ+,AKs,A5s-A2s or 15%) or random."
    if game.plays_two:
        return f"In {game.name}, write cards (AsAhKsKh or AsAh), ranks with x for any card (AAxx, AAxxds) or random."
    return f"In {game.name}, write the cards held so far (AsAh7d), their ranks (AA7) or random."
