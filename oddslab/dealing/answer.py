"""The `odds` verb."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any

from oddslab.cards.notation import Cards
from oddslab.dealing.packs import Pack, Ranks, parse_hand_size, parse_pack
from oddslab.dealing.question import Question, parse_question
from oddslab.inputs.numbers import Amount
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, counted, listed, odds_text

_LONG_ODDS = 10**13  # Beyond this, powers of ten read better than rows of digits.
_MANY_HANDS = 10**30


def odds(
    question: str,
    *,
    pack: str = "standard",
    decks: Amount = 1,
    cards: Amount | None = None,
    removed: Cards | None = None,
    ranks: Ranks | None = None,
    copies: Amount | None = None,
    jokers: Amount | None = None,
) -> "DealOdds":
    """The exact chance to be dealt a hand such as `"aces >= 2 and hearts >= 5"` or `"shape 4-3-3-3"`.

    `pack` is standard, piquet, skat, euchre, pinochle, bezique or canasta; `ranks` ("9-A"), `copies` and `jokers`
    change it, and `decks` multiplies it. `cards` is the size of the hand, by default the usual one for the pack.
    `removed` cards cannot be dealt. Summary: `probability`, `fraction`, `odds_against`.
    """
    chosen = parse_pack(pack, decks, ranks, copies, jokers, removed)
    hand_size = parse_hand_size(cards, chosen)
    asked = parse_question(question, chosen, hand_size)

    from oddslab.dealing.counting import count_hands

    return DealOdds(asked, chosen, hand_size, count_hands(asked.condition, chosen.supply, hand_size))


@dataclass(frozen=True)
class DealOdds(Result):
    _question: Question
    _pack: Pack
    _hand_size: int
    _hands: int

    @property
    def _all_hands(self) -> int:
        return comb(self._pack.size, self._hand_size)

    def _summary(self) -> dict[str, Any]:
        probability = Fraction(self._hands, self._all_hands)
        return {
            "method": "exact",
            "question": self._question.text,
            "pack": str(self._pack),
            "cards": self._hand_size,
            "probability": float(probability),
            "fraction": str(probability),
            "odds_against": float(1 / probability - 1) if probability else None,
        }

    def _page(self) -> Page:
        summary = self._summary()
        figures = [
            ["Chance", _percentage(summary["probability"], summary["odds_against"])],
            ["Odds against", _odds(summary["odds_against"])],
        ]
        if self._all_hands < _MANY_HANDS:
            figures += [["Fraction", summary["fraction"]], ["Hands", f"{self._hands:,} of {self._all_hands:,}"]]
        else:
            figures += [["Fraction", "too long to show; --format json has it"]]
        absent = self._question.absent
        return Page(
            f"Deal odds: {self._question.text}",
            [
                f"{counted(self._hand_size, 'card')} dealt from {self._pack}. Exact.",
                Table(["", ""], figures, align="l"),
                f"The pack has no {listed(absent, 'or')}." if absent else "",
                "" if self._hands else "That hand is impossible: no deal of this size from this pack fits.",
            ],
        )


def _percentage(probability: float, against: float | None) -> str:
    if against and against > _LONG_ODDS:
        return f"{100 * probability:.3g}%"
    return "almost 100%" if against and 1 / against > _LONG_ODDS else chance(probability, 3)


def _odds(against: float | None) -> str:
    if against and max(against, 1 / against) > _LONG_ODDS:
        return f"{against:.3g}:1" if against > 1 else f"1:{1 / against:.3g}"
    return odds_text(against)
