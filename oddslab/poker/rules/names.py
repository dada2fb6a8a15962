"""Strengths in the game's own words."""

from bisect import bisect_right
from typing import NamedTuple

from oddslab.cards.notation import RANK_NAMES, RANK_PLURALS, RANKS
from oddslab.poker.rules.cardsets import ACE, ALL_RANKS, RANK_COUNT
from oddslab.poker.rules.games import Game
from oddslab.poker.rules.strengths import CATEGORIES, LOW_BASE, MADE_SHIFT, NO_HAND, TIER_SHIFT, Ranking

_LABELS = {"trips": "Three of a kind", "quads": "Four of a kind", "open_ender": "Open-ender", "ace_high": "Ace-high"}
_PAIRED_LOWS = {
    Ranking.ACE_TO_FIVE: ("quads", "full_house", "trips", "two_pair", "pair"),
    Ranking.DEUCE_TO_SEVEN: CATEGORIES[-2:0:-1],
}
_PHRASES = {
    "high_card": "{top} high",
    "pair": "Pair of {made}",
    "two_pair": "Two pair, {made}",
    "trips": "Three {made}",
    "straight": "Straight, {top} high",
    "flush": "Flush, {top} high",
    "full_house": "Full house, {made} full of {tops}",
    "quads": "Four {made}",
    "straight_flush": "Straight flush, {top} high",
    "royal_flush": "Royal flush",
    "five_of_a_kind": "Five {made}",
}
_HAS_KICKER = ("pair", "two_pair", "trips", "quads")


class Ladder(NamedTuple):
    """The kinds of hand, worst first, and the least strength of each."""

    names: tuple[str, ...]
    floors: tuple[int, ...]

    def rung(self, strength: int) -> int:
        return bisect_right(self.floors, strength) - 1


class Parts(NamedTuple):
    """A strength taken apart. Ranks are listed from the highest, and in ace-to-five lows the ace is last."""

    category: str
    made: list[int]
    kickers: list[int]


def label(category: str) -> str:
    """A category as people read it: "Three of a kind" for `trips`."""
    words = category.replace("_", " ")
    return _LABELS.get(category, words[:1].upper() + words[1:])


def ladder(game: Game, ranking: Ranking) -> Ladder:
    """High hands go by category. Unpaired lows go by their top card, as `seven_low`."""
    if ranking is Ranking.HIGH:
        names = tuple(CATEGORIES[category] for category in game.order)
        return Ladder(names, tuple(tier << TIER_SHIFT for tier in range(len(names))))
    code_limits = {name: (CATEGORIES.index(name) + 1) << TIER_SHIFT for name in _PAIRED_LOWS.get(ranking, ())}
    best = RANKS.index("7" if ranking is Ranking.DEUCE_TO_SEVEN else "5")
    worst = RANKS.index({Ranking.DEUCE_TO_SEVEN: "A", Ranking.ACE_TO_FIVE: "K"}.get(ranking, "8"))
    for rank in range(worst, best - 1, -1):
        code_limits["ace_high" if rank == ACE else f"{RANK_NAMES[rank]}_low"] = 2 << (rank + _aces_low(ranking))
    return Ladder(("no_low", *code_limits), (NO_HAND, *(LOW_BASE - limit + 1 for limit in code_limits.values())))


def parts_of(game: Game, ranking: Ranking, strength: int) -> Parts:
    code = strength if ranking is Ranking.HIGH else LOW_BASE - strength

    def ranks_in(bits: int) -> list[int]:
        return [(bit - _aces_low(ranking)) % RANK_COUNT for bit in reversed(range(RANK_COUNT)) if bits >> bit & 1]

    category = CATEGORIES[game.order[code >> TIER_SHIFT]]
    return Parts(category, ranks_in(code >> MADE_SHIFT & ALL_RANKS), ranks_in(code & ALL_RANKS))


def describe(game: Game, ranking: Ranking, strength: int) -> str:
    """As a dealer would call it: "Two pair, kings and fours, ace kicker", or "8-6-4-2-A low"."""
    if ranking is not Ranking.HIGH and strength == NO_HAND:
        return "No low"
    category, made, kickers = parts_of(game, ranking, strength)
    if ranking is not Ranking.HIGH and category == "high_card":
        return "-".join(RANKS[rank] for rank in kickers) + " low"
    top = kickers[0] if kickers else ACE
    words = {"made": " and ".join(RANK_PLURALS[rank] for rank in made), "tops": RANK_PLURALS[top]}
    phrase = _PHRASES[category].format(top=RANK_NAMES[top], **words).capitalize()
    return phrase + (f", {RANK_NAMES[top]} kicker" if kickers and category in _HAS_KICKER else "")


def _aces_low(ranking: Ranking) -> bool:
    return ranking in (Ranking.ACE_TO_FIVE, Ranking.EIGHT_OR_BETTER)
