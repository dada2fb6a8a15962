"""The thirteen games, each a record over the one engine."""

import re
from dataclasses import dataclass, replace
from typing import Any

from oddslab.cards.notation import JOKER, RANK_PLURALS, Cards, cards_text, parse_cards, parse_ranks
from oddslab.errors import InputError, quoted, unknown_name
from oddslab.inputs.numbers import Amount, parse_count, parse_switch
from oddslab.poker.rules.cardsets import (
    ALL_RANKS,
    EVERY_SUIT,
    MAX_JOKERS,
    RANK_COUNT,
    card_set,
    cards_in,
)
from oddslab.poker.rules.strengths import CATEGORIES, FLUSH, FULL_HOUSE, STRAIGHT, TRIPS, Ranking
from oddslab.results.wording import counted, listed

MAX_PLAYERS = 13


@dataclass(frozen=True)
class Game:
    """Each player ends with `hole` cards, and all share `board`. With two `rankings`, high and low split the pot."""

    name: str
    title: str
    hole: int
    board: int = 0
    rankings: tuple[Ranking, ...] = (Ranking.HIGH,)
    plays_two: bool = False
    """Omaha's rule: exactly two hole cards and three from the board."""
    opening: int = 0
    """In stud, the cards that a player holds at the first bet."""
    lowest_rank: int = 0
    order: tuple[int, ...] = tuple(range(len(CATEGORIES)))
    """The categories of high hands, worst first."""
    jokers: int = 0
    bug: bool = False
    wild_cards: int = 0
    """The set of ordinary cards that are wild."""

    @property
    def joker_cards(self) -> int:
        return card_set(range(JOKER, JOKER + self.jokers))

    @property
    def deck(self) -> int:
        return (ALL_RANKS >> self.lowest_rank << self.lowest_rank) * EVERY_SUIT | self.joker_cards

    @property
    def has_wilds(self) -> bool:
        return bool(self.jokers or self.wild_cards)

    @property
    def is_split(self) -> bool:
        return len(self.rankings) == 2

    @property
    def is_lowball(self) -> bool:
        return self.rankings[0] is not Ranking.HIGH

    @property
    def heading(self) -> str:
        """The game with its variations, for people."""
        trips_higher = self.order.index(TRIPS) > self.order.index(STRAIGHT)
        notes = ["trips beat a straight"] * trips_higher + self._wild_notes()
        return self.title + (f" ({', '.join(notes)})" if notes else "")

    def as_json(self) -> dict[str, Any]:
        """What can differ between two games of one name."""
        return {
            "game": self.name,
            "jokers": self.jokers,
            "bug": self.bug,
            "wild": cards_text(cards_in(self.wild_cards)),
            "order": list(self.order),
        }

    def _wild_notes(self) -> list[str]:
        notes = [counted(self.jokers, "joker") + (" as the bug" if self.bug else " wild")] if self.jokers else []
        ranks = [rank for rank in range(RANK_COUNT) if (self.wild_cards >> rank) & EVERY_SUIT == EVERY_SUIT]
        singles = [card for card in cards_in(self.wild_cards) if card >> 2 not in ranks]
        wild = [RANK_PLURALS[rank] for rank in ranks] + ([cards_text(singles)] if singles else [])
        return notes + ([f"{listed(wild)} wild"] if wild else [])


def _swapped(order: tuple[int, ...], one: int, other: int) -> tuple[int, ...]:
    return tuple({one: other, other: one}.get(category, category) for category in order)


_HIGH_LOW = (Ranking.HIGH, Ranking.EIGHT_OR_BETTER)
GAMES = {
    game.name: game
    for game in (
        Game("holdem", "Texas hold'em", 2, 5),
        Game("shortdeck", "Short-deck hold'em", 2, 5, lowest_rank=4, order=_swapped(Game.order, FLUSH, FULL_HOUSE)),
        Game("omaha", "Omaha", 4, 5, plays_two=True),
        Game("omaha5", "Five-card Omaha", 5, 5, plays_two=True),
        Game("omaha-hilo", "Omaha hi-lo", 4, 5, _HIGH_LOW, plays_two=True),
        Game("omaha5-hilo", "Five-card Omaha hi-lo", 5, 5, _HIGH_LOW, plays_two=True),
        Game("stud", "Seven-card stud", 7, opening=3),
        Game("stud-hilo", "Seven-card stud hi-lo", 7, 0, _HIGH_LOW, opening=3),
        Game("five-stud", "Five-card stud", 5, opening=2),
        Game("razz", "Razz", 7, 0, (Ranking.ACE_TO_FIVE,), opening=3),
        Game("draw", "Five-card draw", 5),
        Game("draw-hilo", "Five-card draw hi-lo", 5, 0, _HIGH_LOW),
        Game("deuce-seven", "Deuce-to-seven lowball", 5, 0, (Ranking.DEUCE_TO_SEVEN,)),
    )
}
_ALIASES = {"plo": "omaha", "plo5": "omaha5", "plo8": "omaha-hilo", "hold'em": "holdem", "short-deck": "shortdeck"}


def parse_game(
    name: str,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
) -> Game:
    key = str(name).strip().lower().replace("_", "-")
    game = GAMES.get(_ALIASES.get(key, key))
    if game is None:
        raise unknown_name("game", name, GAMES)
    bug = parse_switch(bug, "--bug")
    if parse_switch(trips_beat_straight, "--trips-beat-straight"):
        if not game.lowest_rank:
            raise InputError("--trips-beat-straight is a rule of short deck alone. Give --game shortdeck.")
        game = replace(game, order=_swapped(game.order, TRIPS, STRAIGHT))
    if jokers is None and not bug and wild is None:
        return game
    count = int(bug) if jokers is None else parse_count(jokers, "--jokers", minimum=0, maximum=MAX_JOKERS)
    if bug and not count:
        raise InputError("--bug makes the jokers bugs, but --jokers is 0. Leave one of them out.")
    return replace(game, jokers=count, bug=bug, wild_cards=_parse_wild(wild, game))


def _parse_wild(wild: Cards | int | None, game: Game) -> int:
    if wild is None:
        return 0
    text = str(wild) if isinstance(wild, str | int | float) else " ".join(map(str, wild))
    wild_cards = 0
    for word in filter(None, re.split(r"[\s,;]+", text)):
        if "joker" in word.lower():
            raise InputError("Jokers are always wild. Add them to the deck with --jokers N.")
        if re.fullmatch("(10|[2-9tjqka])+", word.lower()):
            named = sum(EVERY_SUIT << rank for rank in set(parse_ranks(word)))
        else:
            named = card_set(parse_cards(word, "--wild"))
        if named & ~game.deck:
            raise InputError(f"--wild names {quoted(word)}, but the short deck has no card below a six.")
        wild_cards |= named
    return wild_cards
