"""The cards left in a shoe, for games in which suits do not matter."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from oddslab.cards.notation import RANK_NAMES, RANK_PLURALS, RANKS, SUITS, check_distinct, parse_cards, parse_ranks
from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.results.wording import counted, listed

Removed: TypeAlias = str | int | Iterable[str | int]

MAX_DECKS = 32


class Shoe(NamedTuple):
    decks: int
    left: tuple[int, ...]
    """The cards of each rank, from the twos up to the aces."""

    @property
    def size(self) -> int:
        return sum(self.left)

    def __str__(self) -> str:
        whole = self.decks * len(SUITS)
        gone = [
            counted(whole - left, RANK_NAMES[rank], RANK_PLURALS[rank])
            for rank, left in enumerate(self.left)
            if left < whole
        ]
        return counted(self.decks, "deck") + (f" without {listed(gone)} ({self.size:,} left)" if gone else "")


def parse_shoe(decks: Amount, removed: Removed | None = None) -> Shoe:
    deck_count = parse_count(decks, "--decks", maximum=MAX_DECKS)
    whole = deck_count * len(SUITS)
    if isinstance(removed, Iterable) and not isinstance(removed, str | Mapping):  # `parse_ranks` refuses a mapping.
        removed = " ".join(map(str, removed))
    gone = Counter(parse_ranks(removed, "--removed"))
    for rank, count in gone.items():
        if count > whole:
            raise InputError(f"--removed has {count} {RANK_PLURALS[rank]}, but the shoe holds only {whole}.")
    check_distinct([("--removed", _suited_cards(str(removed)))], copies=deck_count)
    return Shoe(deck_count, tuple(whole - gone[rank] for rank in range(len(RANKS))))


def _suited_cards(text: str) -> tuple[int, ...]:
    """The cards, if they were given with suits, which can show that one was typed twice."""
    try:
        return parse_cards(text)
    except InputError:
        return ()
