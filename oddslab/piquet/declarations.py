"""Point, sequence and set. Each looks at groups of cards (suits or ranks), and the best group decides who scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from oddslab.cards.notation import DECK, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, rank_of, suit_of

HAND_SIZE = 12
PACK = tuple(card for card in DECK if RANKS[rank_of(card)] in "789TJQKA")
CARTE_BLANCHE_SCORE = 10

_PIPS = {"7": 7, "8": 8, "9": 9, "T": 10, "J": 10, "Q": 10, "K": 10, "A": 11}
_SEQUENCES = {
    3: ("tierce", 3),
    4: ("quart", 4),
    5: ("quint", 15),
    6: ("sixieme", 16),
    7: ("septieme", 17),
    8: ("huitieme", 18),
}
_SETS = {3: ("trio", 3), 4: ("quatorze", 14)}


class Holding(NamedTuple):
    """Something to declare. The greater `strength` is good: its length, then its pips or top rank."""

    strength: tuple[int, int]
    score: int
    cards: tuple[int, ...]
    description: str


class Declaration(NamedTuple):
    name: str
    group_of: Callable[[int], int]
    holdings_in: Callable[[Sequence[int]], list[Holding]]
    """What some cards of one group, from the highest down, can declare."""
    best_only: bool
    """Otherwise the winner scores every holding of this kind."""

    def groups(self, cards: Iterable[int]) -> list[list[int]]:
        groups = defaultdict(list)
        for card in sorted(cards, reverse=True):
            groups[self.group_of(card)].append(card)
        return list(groups.values())

    def holdings(self, hand: Iterable[int]) -> list[Holding]:
        """What the hand scores if it is good, best first."""
        found = sorted((holding for group in self.groups(hand) for holding in self.holdings_in(group)), reverse=True)
        return found[:1] if self.best_only else found


def is_carte_blanche(hand: Iterable[int]) -> bool:
    return not any(RANKS[rank_of(card)] in "JQK" for card in hand)


def _point(cards: Sequence[int]) -> list[Holding]:
    if not cards:
        return []
    pips = sum(_PIPS[RANKS[rank_of(card)]] for card in cards)
    description = f"{len(cards)} {SUIT_NAMES[suit_of(cards[0])]}, making {pips}"
    return [Holding((len(cards), pips), len(cards), tuple(cards), description)]


def _sequences(cards: Sequence[int]) -> list[Holding]:
    found = []
    # Along a run the rank falls as the position rises, so their sum stays the same.
    for _, members in groupby(enumerate(cards), key=lambda placed: placed[0] + rank_of(placed[1])):
        run = tuple(card for _, card in members)
        if len(run) in _SEQUENCES:
            (name, score), top = _SEQUENCES[len(run)], rank_of(run[0])
            found.append(Holding((len(run), top), score, run, f"{name} to the {RANK_NAMES[top]}"))
    return found


def _sets(cards: Sequence[int]) -> list[Holding]:
    if len(cards) not in _SETS or rank_of(cards[0]) < RANKS.index("T"):
        return []
    (name, score), rank = _SETS[len(cards)], rank_of(cards[0])
    return [Holding((len(cards), rank), score, tuple(cards), f"{name} of {RANK_PLURALS[rank]}")]


DECLARATIONS = (
    Declaration("point", suit_of, _point, best_only=True),
    Declaration("sequence", suit_of, _sequences, best_only=False),
    Declaration("set", rank_of, _sets, best_only=False),
)
