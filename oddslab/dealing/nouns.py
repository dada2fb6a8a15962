"""The things that a question can count: `aces`, `hearts`, `red courts`, `queen of spades`, `Qs`, `jokers`, `hcp`."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from oddslab.cards.notation import DECK, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, rank_of, suit_of
from oddslab.dealing.conditions import Tally
from oddslab.dealing.tokens import Tokens


class Noun(NamedTuple):
    text: str
    tally: Tally


def _noun(text: str, weight: Callable[[int], int], joker: int = 0) -> Noun:
    return Noun(text, (*(int(weight(card)) for card in DECK), joker))


def _of_ranks(text: str, ranks: str) -> Noun:
    return _noun(text, lambda card: RANKS[rank_of(card)] in ranks)


def _of_suits(text: str, suits: str) -> Noun:
    return _noun(text, lambda card: SUITS[suit_of(card)] in suits)


def _by_word(nouns: Iterable[Noun]) -> dict[str, Noun]:
    return {word: noun for noun in nouns for word in (noun.text, noun.text.removesuffix("s").replace("sixe", "six"))}


EACH_RANK = tuple(map(_of_ranks, RANK_PLURALS, RANKS))
EACH_SUIT = tuple(map(_of_suits, SUIT_NAMES, SUITS))

_ALIASES = {"deuce": "twos", "knave": "jacks", "face": "courts", "picture": "courts", "honor": "honours"}
_RANK_WORDS = _by_word([*EACH_RANK, _of_ranks("courts", "JQK"), _of_ranks("honours", "TJQKA")])
_RANK_WORDS |= {alias + ending: _RANK_WORDS[word] for alias, word in _ALIASES.items() for ending in ("", "s")}
_SUIT_WORDS = _by_word([*EACH_SUIT, _of_suits("reds", "dh"), _of_suits("blacks", "cs")])
_OTHER_WORDS = _by_word(
    [
        _noun("jokers", lambda card: 0, joker=1),
        _noun("hcp", lambda card: max(rank_of(card) - RANKS.index("T"), 0)),
    ]
)
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])")


def starts_noun(word: str) -> bool:
    return word in _RANK_WORDS or word in _SUIT_WORDS or word in _OTHER_WORDS or bool(_CARD.fullmatch(word))


def read_noun(tokens: Tokens) -> Noun:
    if not starts_noun(tokens.peek()):
        raise tokens.error(_expected_noun(tokens.peek()))
    word = tokens.take()
    if card := _CARD.fullmatch(word):
        rank = RANKS.index(card[1].replace("10", "t").upper())
        return _narrowed(EACH_RANK[rank], EACH_SUIT[SUITS.index(card[2])])
    if word in _OTHER_WORDS:
        return _OTHER_WORDS[word]
    noun = _RANK_WORDS.get(word) or _SUIT_WORDS[word]
    if word in _SUIT_WORDS and tokens.peek() in _RANK_WORDS:
        noun = _narrowed(_RANK_WORDS[tokens.take()], noun)
    tokens.accept({"card", "cards"})
    if word in _RANK_WORDS and tokens.accept({"of", "in"}):
        if tokens.peek() not in _SUIT_WORDS:
            raise tokens.error("expected a suit, as in 'queen of spades'. For three of a kind, write 'any rank >= 3'.")
        noun = _narrowed(noun, _SUIT_WORDS[tokens.take()])
    return noun


def _narrowed(ranks: Noun, suits: Noun) -> Noun:
    """The cards that are both. One card is named in full, so that nobody takes `7s` for the sevens."""
    tally = tuple(map(min, ranks.tally, suits.tally))
    if sum(tally) == 1:
        return Noun(f"{RANK_NAMES[EACH_RANK.index(ranks)]} of {suits.text}", tally)
    return Noun(f"{suits.text.removesuffix('s')} {ranks.text}", tally)


def _expected_noun(word: str) -> str:
    if re.fullmatch(f"(?:{_CARD.pattern})+", word):
        return "name one card at a time, as in 'Ah and Kh' or 'Ah + Kh >= 1'."
    nearest = get_close_matches(word[:30], [*_RANK_WORDS, *_SUIT_WORDS, *_OTHER_WORDS, "shape"], n=1, cutoff=0.7)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    return f"expected something to count, such as aces, hearts, red, courts, jokers, hcp or Qs.{hint}"
