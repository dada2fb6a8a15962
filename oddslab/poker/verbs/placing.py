"""`rank`: what each hand is, and which wins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from oddslab.cards.notation import Cards, rank_of
from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount
from oddslab.poker.ranges.spots import CardReader, shown
from oddslab.poker.rules.cardsets import ACE, card_set
from oddslab.poker.rules.games import Game, parse_game
from oddslab.poker.rules.names import describe, parts_of
from oddslab.poker.rules.strengths import NO_HAND, Ranking
from oddslab.results import Result
from oddslab.results.page import Cell, Page, Table
from oddslab.results.wording import counted
from oddslab.runner.parallel import parse_workers

_MOST_CARDS = 7


class Best(NamedTuple):
    strength: int
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Places(Result):
    _game: Game
    _hands: list[tuple[int, ...]]
    _board: tuple[int, ...]
    _bests: list[list[Best]]
    """For each ranking, each hand's best five."""

    def _summary(self) -> dict[str, Any]:
        return {"method": "exact", "game": self._game.name, "board": shown(self._board)}

    def _rows(self) -> list[dict[str, Any]]:
        game, rows = self._game, []
        for seat, hand in enumerate(self._hands):
            category = parts_of(game, game.rankings[0], self._bests[0][seat].strength).category
            row = {"hand": shown(hand), "category": category}
            row |= zip(("best_five", "description", "place"), self._standing(0, seat), strict=True)
            if game.is_split:
                row |= zip(("low_five", "low_description", "low_place"), self._standing(1, seat), strict=True)
            rows.append(row)
        return rows

    def _standing(self, half: int, seat: int) -> tuple[Any, str, Any]:
        strength, cards = self._bests[half][seat]
        description = describe(self._game, self._game.rankings[half], strength)
        if strength == NO_HAND:
            return None, description, None
        return shown(cards), description, 1 + sum(other.strength > strength for other in self._bests[half])

    def _page(self) -> Page:
        titles = ["High", "Low"] if self._game.is_split else [""]
        tables = [self._table(half, title) for half, title in enumerate(titles)]
        board = f"Board: {shown(self._board)}." if self._board else ""
        return Page(f"{self._game.heading}: {counted(len(self._hands), 'hand')} ranked", [board, *tables])

    def _table(self, half: int, title: str) -> Table:
        rows = []
        for seat, hand in enumerate(self._hands):
            five, description, place = self._standing(half, seat)
            texts = (str(place or ""), shown(hand), five or "", description)
            rows.append([Cell(text, bold=place == 1 and len(self._hands) > 1) for text in texts])
        return Table(["Place", "Hand", "Best five", "Description"], rows, "rlrl", title)


def rank(
    hands: Iterable[Cards],
    *,
    game: str = "holdem",
    board: Cards | None = None,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
    workers: Amount | None = None,
) -> Places:
    """Name each hand's best five cards, and place the hands. Without a board, give each hand five to seven cards."""
    parse_workers(workers)
    rules = parse_game(game, jokers, bug, wild, trips_beat_straight)
    reader = CardReader(rules)
    listed = [hands] if isinstance(hands, str) or not isinstance(hands, Iterable) else list(hands)
    if not listed:
        raise InputError("Give at least one hand.")
    held = [reader.cards(hand, f"hand {seat}") for seat, hand in enumerate(listed, 1)]
    if all(len(hand) == 1 for hand in held):
        held = [tuple(card for (card,) in held)]  # One hand, typed with spaces and without quotes.
    shared = reader.board(board)
    fives = [_playable_fives(rules, hand, shared) for hand in held]
    bests = [[_best(rules, ranking, options) for options in fives] for ranking in rules.rankings]
    return Places(rules, held, shared, bests)


def _playable_fives(game: Game, hand: tuple[int, ...], board: tuple[int, ...]) -> list[tuple[int, ...]]:
    has = f"The hand {shown(hand)!r} has {counted(len(hand), 'card')}"
    if game.plays_two and not board:
        raise InputError(f"A hand in {game.name} plays with three cards of the board. Give --board.")
    if board and len(hand) != game.hole:
        raise InputError(f"{has}, but a {game.name} hand has {game.hole}.")
    most = min(game.hole + game.board, _MOST_CARDS)
    if not board and not 5 <= len(hand) <= most:
        fix = (
            " Give --board." if game.board and len(hand) == game.hole else " Write each hand as one word, or in quotes."
        )
        needs = "5" if most == 5 else f"5 to {most}"
        raise InputError(f"{has}, but it takes {needs} to rank one in {game.name}.{fix * (len(hand) < 5)}")
    if game.plays_two:
        return [pair + triple for pair in combinations(hand, 2) for triple in combinations(board, 3)]
    return list(combinations(hand + board, 5))


def _best(game: Game, ranking: Ranking, fives: list[tuple[int, ...]]) -> Best:
    import numpy as np

    from oddslab.poker.engine.evaluator.scoring import best_strengths

    strengths = best_strengths(game, ranking, np.array([card_set(five) for five in fives]))
    strength, five = int(strengths.max()), fives[strengths.argmax()]
    return Best(strength, _in_calling_order(game, ranking, strength, five) if strength != NO_HAND else ())


def _in_calling_order(game: Game, ranking: Ranking, strength: int, five: tuple[int, ...]) -> tuple[int, ...]:
    """Sets first, then from the highest, with a low ace and then wild cards last."""
    category, _, kickers = parts_of(game, ranking, strength)
    low_straight = category in ("straight", "straight_flush") and kickers != [ACE]
    ace_low = low_straight or ranking in (Ranking.ACE_TO_FIVE, Ranking.EIGHT_OR_BETTER)
    copies = Counter(map(rank_of, five))

    def weight(card: int) -> tuple[bool, int, int]:
        natural = not card_set([card]) & (game.wild_cards | game.joker_cards)
        return natural, copies[rank_of(card)], -1 if ace_low and rank_of(card) == ACE else card

    return tuple(sorted(five, key=weight, reverse=True))
