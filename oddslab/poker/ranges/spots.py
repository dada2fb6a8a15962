"""A spot: a game, its players, the board and the dead cards, checked against one another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from oddslab.cards.notation import JOKER, Cards, card_text, cards_text, check_distinct, parse_cards
from oddslab.errors import InputError, quoted
from oddslab.poker.ranges.players import RANDOM_WORDS, Player, PlayerLike, parse_range, player_text
from oddslab.poker.rules.cardsets import card_set, cards_in
from oddslab.poker.rules.games import MAX_PLAYERS, Game
from oddslab.results.wording import counted

_CARD = r"(?:(?:10|[2-9tjqka])[cdhs]|joker)"
_GAP = r"""[\s,;\[\]()'"]"""
_ONE_HAND = re.compile(f"(?:{_CARD}|[x*]|{_GAP})+")
_STUD_CARDS = 7
_FLOP = 3


@dataclass(frozen=True, eq=False)
class Spot:
    game: Game
    players: tuple[Player, ...]
    board: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    @property
    def deck(self) -> int:
        """The cards that players may hold."""
        return self.game.deck & ~card_set(self.board + self.dead)

    @property
    def unseen(self) -> int:
        """The deck without the players' known cards."""
        return self.deck & ~sum(player.known_cards for player in self.players)

    @property
    def to_come(self) -> int:
        """The cards that the first player has yet to see."""
        return self.game.hole + self.game.board - self.players[0].held - len(self.board)

    def narrowed(self) -> Self:
        """The spot with each range cut down to the hands that the known cards leave.

        A range that is cut to one hand makes more cards known, so the ranges are cut one at a time until none changes.
        """
        seen = ~self.unseen
        for seat, player in enumerate(self.players):
            cut = player.without(seen) if player.is_range else player
            if not len(cut.holdings):
                raise InputError(f"No hand in {quoted(player.label)} can be dealt: its cards are all elsewhere.")
            if cut is not player:
                return replace(self, players=(*self.players[:seat], cut, *self.players[seat + 1 :])).narrowed()
        return self

    def seating(self, seats: int) -> Self:
        """The spot with several players who each hold the first one's range."""
        player = self.players[0]
        if player.known_cards:
            raise InputError(f"Only one player can hold {player.label}. Give a range, or leave out --opponents.")
        return replace(self, players=(player,) * seats)

    def shown_cards(self) -> str:
        """The board and the dead cards, for people."""
        parts = {"Board": self.board, "Dead": self.dead}
        return "  ".join(f"{name}: {shown(cards)}." for name, cards in parts.items() if cards)


class CardReader:
    """Reads the cards of one question, and refuses any that the deck cannot supply."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._named: list[tuple[str, Sequence[int]]] = []
        self._taken = 0

    def cards(self, cards: Cards | None, what: str) -> tuple[int, ...]:
        """Each joker gets a number of its own."""
        named = parse_cards(cards, what)
        self._named.append((what, named))
        return tuple(self._take(card, what) for card in named)

    def board(self, cards: Cards | None) -> tuple[int, ...]:
        board = self.cards(cards, "the board")
        if board and not self.game.board:
            raise InputError(f"There is no board in {self.game.name}. Give others' exposed cards as --dead.")
        if board and not _FLOP <= len(board) <= self.game.board:
            raise InputError(f"A board has 3, 4 or 5 cards, not {len(board)}: {shown(board)}.")
        return board

    def player(self, player: PlayerLike, what: str) -> Player:
        text, label = player_text(player, what)
        if text in RANDOM_WORDS:
            return Player.holding(0, "random")
        if self._is_one_hand(text):
            return self._hand(text, label, what)
        parsed = parse_range(text, label, self.game, what)
        if parsed.is_range:
            return parsed
        hand = self._hand(shown(cards_in(parsed.known_cards)), label, what)
        return hand if parsed.weights[0] == 1 else parsed

    def _hand(self, text: str, label: str, what: str) -> Player:
        cards = self.cards(re.sub("[x*]", " ", text), what)
        places = len(cards) + len(re.findall("[x*]", text))
        if places == 1 and cards:
            lone = shown(cards)
            raise InputError(
                f"{lone} is one card, not a player. Write each hand as one word (AhKd QsQc), "
                f"or {lone}x for any hand that holds it."
            )
        if places > self.game.hole:
            raise InputError(
                f"{quoted(label)} has {places} cards, but a {self.game.name} hand has {self.game.hole}. "
                "Is --game right?"
            )
        if not cards:
            return Player.holding(0, "random")
        unknown = self.game.hole - len(cards) if self.game.board else places - len(cards)
        return Player.holding(card_set(cards), shown(cards).replace(" ", " " * (max(cards) >= JOKER)) + "x" * unknown)

    def _is_one_hand(self, text: str) -> bool:
        """`Ah Kd` and `AH,KD` are one hand, as is `AsAh KsKh` in Omaha. `AhKh QsQc` in hold'em is a range of two."""
        if not _ONE_HAND.fullmatch(text) or re.fullmatch(f"{_GAP}*", text):
            return False
        sizes = [len(re.findall(f"{_CARD}|[x*]", word)) for word in re.split(f"{_GAP}+", text) if word]
        return len(sizes) == 1 or min(sizes) == 1 or (sum(sizes) <= self.game.hole and not re.search("[,;]", text))

    def _take(self, card: int, what: str) -> int:
        if card == JOKER:
            if not self.game.jokers:
                raise InputError(f"There is a joker in {what}, but none in the deck. Add one with --jokers 1.")
            card += (self._taken & self.game.joker_cards).bit_count()
        elif not card_set([card]) & self.game.deck:
            raise InputError(f"There is a {card_text(card)} in {what}, but the short deck has no card below a six.")
        if card >= JOKER + self.game.jokers or card_set([card]) & self._taken:
            check_distinct(self._named, jokers=self.game.jokers)
        self._taken |= card_set([card])
        return card


def shown(cards: Sequence[int]) -> str:
    return cards_text(min(card, JOKER) for card in cards)


def parse_spot(game: Game, players: Sequence[PlayerLike], board: Cards | None, dead: Cards | None) -> Spot:
    return dealable(read_spot(game, players, board, dead))


def read_spot(game: Game, players: Sequence[PlayerLike], board: Cards | None, dead: Cards | None) -> Spot:
    """The spot with its ranges whole, as they were before any card was seen."""
    if len(players) > MAX_PLAYERS:
        raise InputError(f"A table seats at most {MAX_PLAYERS} players, not {len(players)}.")
    reader = CardReader(game)
    seated = tuple(reader.player(player, f"player {seat}") for seat, player in enumerate(players, 1))
    return Spot(game, seated, reader.board(board), reader.cards(dead, "the dead cards"))


def dealable(spot: Spot) -> Spot:
    """Refuse a table that the deck cannot serve, unless stud's shared last card saves it."""
    game, seats = spot.game, len(spot.players)
    supply = game.deck.bit_count() - len(spot.dead)
    needed = seats * game.hole + game.board
    if needed > supply:
        shared = replace(game, title=f"{game.title}, last card shared", hole=game.hole - 1, board=1)
        may_share = game.hole == _STUD_CARDS and all(player.held < game.hole for player in spot.players)
        if not (may_share and seats * shared.hole + 1 <= supply):
            raise InputError(
                f"Dealing {game.name} to {counted(seats, 'player')} takes {needed} cards, but the deck has {supply}"
                f"{' without the dead cards' if spot.dead else ''}."
            )
        spot = replace(spot, game=shared)
    return spot.narrowed()
