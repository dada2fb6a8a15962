"""A player: a hand, a part of a hand, a range or `random`."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddslab.cards.notation import plain_suits
from oddslab.errors import InputError, quoted
from oddslab.inputs.files import read_text
from oddslab.poker.ranges.items import weighted_items
from oddslab.poker.ranges.rank_patterns import matching_sets, sets_with
from oddslab.poker.ranges.two_cards import named_combos
from oddslab.poker.rules.games import Game

PlayerLike: TypeAlias = str | os.PathLike[str] | Iterable[str] | Mapping[str, float]

RANDOM_WORDS = ("random", "any")
_MAX_TEXT = 1_000_000
_MAX_ITEMS = 20_000
_MAX_SETS = 6_000_000
_LABEL_LENGTH = 200


@dataclass(frozen=True, eq=False)
class Player:
    """Holds one of the card sets in `holdings`, all of one size, by `weights`. Other cards come from the deck."""

    label: str
    holdings: NDArray[Any]
    weights: NDArray[Any]

    @classmethod
    def holding(cls, cards: int, label: str = "") -> Self:
        return cls(label, np.array([cards], np.int64), np.ones(1))

    @property
    def held(self) -> int:
        return int(self.holdings[0]).bit_count()

    @property
    def is_range(self) -> bool:
        return len(self.holdings) > 1

    @property
    def known_cards(self) -> int:
        return 0 if self.is_range else int(self.holdings[0])

    def described(self) -> str:
        """The label and, for a range, how many combinations it came to by weight."""
        return f"{self.label} ({round(self.weights.sum(), 2):,.10g} combos)" if self.is_range else self.label

    def digest(self) -> str:
        content = self.holdings.astype("<i8").tobytes() + self.weights.astype("<f8").tobytes()
        return hashlib.sha256(content).hexdigest()[:16]

    def without(self, cards: int) -> Self:
        """The player, given that others have these cards. No holding may be left."""
        live = self.holdings & cards == 0
        return self if live.all() else replace(self, holdings=self.holdings[live], weights=self.weights[live])

    def completed(self, size: int, deck: int) -> Self:
        """The range of all hands of this size that contain one of the holdings, each with the greatest such weight."""
        if self.held == size:
            return self
        more = [deck] * (size - self.held)
        holdings = sets_with(more, self.holdings)
        weights = np.full(len(holdings), self.weights.min())
        for weight in sorted(set(self.weights.tolist()))[1:]:
            weights[holdings.searchsorted(sets_with(more, self.holdings[self.weights == weight]))] = weight
        return replace(self, holdings=holdings, weights=weights)


def as_players(players: PlayerLike | Iterable[PlayerLike]) -> list[PlayerLike]:
    """A list of players, from a list or from one alone."""
    if isinstance(players, str | os.PathLike | Mapping) or not isinstance(players, Iterable):
        return [players]
    return list(players)


def player_text(player: PlayerLike, what: str) -> tuple[str, str]:
    """The text to read, in lower case with single spaces, and a label for it."""
    if isinstance(player, Mapping):
        text = ",".join(f"{item}:{weight}" for item, weight in player.items())
    elif isinstance(player, os.PathLike):
        text = f"@{os.fspath(player)}"
    elif isinstance(player, Iterable) and not isinstance(player, str):
        items = list(player)
        if odd := [item for item in items if not isinstance(item, str)]:  # Card numbers would be read as ranks.
            raise InputError(f'The list for {what} must hold text, such as "Ah" or "QQ+", not {quoted(odd[0])}.')
        text = ",".join(items)
    else:
        text = str(player).strip()
    if len(text) > _MAX_TEXT:
        raise InputError(f"The text of {what} is over {_MAX_TEXT:,} characters long.")
    label = " ".join(text.replace("\ufeff", "").split())
    if text.startswith("@"):
        text = re.sub("#.*", "", read_text(text[1:], "range file"))
    text = " ".join(plain_suits(text).lower().split())
    return text, label if len(label) <= _LABEL_LENGTH else label[:_LABEL_LENGTH] + "..."


def parse_range(text: str, label: str, game: Game, what: str) -> Player:
    """A combination that is named twice counts once, with the later weight."""
    items = list(weighted_items(text, what))
    if not items:
        raise InputError(f"There is no hand in {what}. Give cards, a range or random.")
    if len(items) > _MAX_ITEMS:
        raise InputError(f"The range of {what} has over {_MAX_ITEMS:,} items.")
    named: list[NDArray[Any]] = []
    count = 0
    for item, _ in items:
        named.append(_item_sets(item, game, what))
        count += len(named[-1])
        if count > _MAX_SETS:
            raise InputError(f"The items of {what} name over {_MAX_SETS:,} hands. Use fewer, or random.")
    holdings = np.concatenate(named)
    weights = np.repeat([weight for _, weight in items], [len(sets) for sets in named])
    holdings, latest = np.unique(holdings[::-1], return_index=True)
    weights = weights[::-1][latest]
    if not weights.any():
        raise InputError(f"The range {quoted(label)} is empty: no hand in it has a weight above 0.")
    sizes = np.bitwise_count(holdings)
    if sizes.min() != sizes.max():
        raise InputError(f"Each hand in {quoted(label)} must name as many cards, not {sizes.min()} to {sizes.max()}.")
    return Player(label, holdings[weights > 0], weights[weights > 0])


def _item_sets(item: str, game: Game, what: str) -> NDArray[Any]:
    if item in RANDOM_WORDS:
        item = "xx"
    combos = named_combos(item, game, what) if game.hole == 2 else None
    return matching_sets(item, game, what) if combos is None else np.array(combos, np.int64)
