"""The chance that each declaration is good against an unseen hand."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from oddslab.cards.notation import Cards, card_text, cards_text, check_distinct, parse_cards
from oddslab.errors import InputError, quoted
from oddslab.piquet.declarations import (
    CARTE_BLANCHE_SCORE,
    DECLARATIONS,
    HAND_SIZE,
    PACK,
    Declaration,
    is_carte_blanche,
)
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, counted, number

_TALON = len(PACK) - 2 * HAND_SIZE


class _Call(NamedTuple):
    """A declaration, with the chances that it is good (`probability`) and that it is `equal`, when nobody scores."""

    declaration: str
    description: str = "none"
    cards: str = ""
    score: int = 0
    probability: float = 0.0
    equal: float = 0.0


def declare(hand: Cards, *, removed: Cards | None = None) -> "Declarations":
    """What twelve cards can declare, and the chance that each is good against twelve random cards of the rest.

    `removed` cards, such as your discards, are not in the other hand. Rows: `declaration` (point, sequence, set,
    and carte_blanche if it is held), `description, cards, score`, the `probability` that it is good, the chance that
    it is `equal`, and `ev`. Summary: `score` if all are good, and `ev`.
    """
    cards, seen = parse_cards(hand, "the hand"), parse_cards(removed, "--removed")
    _check(cards, seen)
    unseen = [card for card in PACK if card not in cards + seen]
    calls = [_call(declaration, cards, unseen) for declaration in DECLARATIONS]
    if is_carte_blanche(cards):  # Too few plain cards are left for a second blank hand, so it is always good.
        calls.append(_Call("carte_blanche", "no court card", "", CARTE_BLANCHE_SCORE, probability=1.0))
    return Declarations(cards, seen, tuple(calls))


def _check(cards: Sequence[int], seen: Sequence[int]) -> None:
    for card in (*cards, *seen):
        if card not in PACK:
            raise InputError(f"The piquet pack has no {card_text(card)}: it runs from the sevens up to the aces.")
    if len(cards) != HAND_SIZE:
        raise InputError(f"A piquet hand has {HAND_SIZE} cards, not {len(cards)}: {quoted(cards_text(cards))}.")
    check_distinct([("the hand", cards), ("--removed", seen)])
    if len(seen) > _TALON:
        raise InputError(f"--removed has {len(seen)} cards, but only {_TALON} can be outside the two hands.")


def _call(declaration: Declaration, hand: Sequence[int], unseen: Sequence[int]) -> _Call:
    holdings = declaration.holdings(hand)
    if not holdings:
        return _Call(declaration.name)
    mine = holdings[0].strength
    weaker = _hands_with_only(declaration, unseen, lambda theirs: theirs < mine)
    no_stronger = _hands_with_only(declaration, unseen, lambda theirs: theirs <= mine)
    all_hands = comb(len(unseen), HAND_SIZE)
    return _Call(
        declaration.name,
        description=", ".join(holding.description for holding in holdings),
        cards=", ".join(cards_text(holding.cards) for holding in holdings),
        score=sum(holding.score for holding in holdings),
        probability=weaker / all_hands,
        equal=(no_stronger - weaker) / all_hands,
    )


def _hands_with_only(
    declaration: Declaration, unseen: Sequence[int], allowed: Callable[[tuple[int, int]], bool]
) -> int:
    """How many hands have no holding of another strength. Each group is judged alone, so they are dealt in turn."""
    ways_by_size = Counter({0: 1})
    for group in declaration.groups(unseen):
        grown: Counter[int] = Counter()
        for taken in range(len(group) + 1):
            choices = sum(
                all(allowed(holding.strength) for holding in declaration.holdings_in(cards))
                for cards in combinations(group, taken)
            )
            for size, ways in ways_by_size.items():
                grown[size + taken] += ways * choices
        ways_by_size = grown
    return ways_by_size[HAND_SIZE]


@dataclass(frozen=True)
class Declarations(Result):
    _hand: tuple[int, ...]
    _removed: tuple[int, ...]
    _calls: tuple[_Call, ...]

    def _summary(self) -> dict[str, Any]:
        return {
            "method": "exact",
            "score": sum(call.score for call in self._calls),
            "ev": sum(row["ev"] for row in self._rows()),
        }

    def _rows(self) -> Iterator[dict[str, Any]]:
        return (call._asdict() | {"ev": call.score * call.probability} for call in self._calls)

    def _page(self) -> Page:
        summary = self._summary()
        lines = [
            [call.declaration.replace("_", " ").capitalize(), call.description, str(call.score)]
            + ([chance(call.probability), chance(call.equal)] if call.score else ["", ""])
            for call in self._calls
        ]
        unseen = len(PACK) - HAND_SIZE - len(self._removed)
        return Page(
            f"Piquet: {cards_text(self._hand)}",
            [
                f"Not in the other hand: {cards_text(self._removed)}." if self._removed else "",
                Table(["Declaration", "Holding", "Score", "Good", "Equal"], lines, align="llr"),
                f"{counted(summary['score'], 'point')} if all are good, and {number(summary['ev'], 2)} on average, "
                "before any pique or repique.",
                f"Exact, against {HAND_SIZE} random cards of the {unseen} unseen. "
                "An opponent who has exchanged well will hold better.",
            ],
        )
