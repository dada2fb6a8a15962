"""Packs of cards, named or of the user's own making."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from oddslab.cards.notation import (
    DECK,
    JOKER,
    RANK_PLURALS,
    RANKS,
    Cards,
    card_text,
    cards_text,
    check_distinct,
    parse_cards,
    parse_ranks,
    rank_of,
)
from oddslab.errors import InputError, quoted, unknown_name
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.results.wording import counted

Ranks: TypeAlias = str | Iterable[str | int]

MAX_CARDS = 1000  # The number of hands from a larger pack could overflow a float.

_RANK_SPAN = re.compile(r"(10|[2-9tjqka])\s*[-–]\s*(10|[2-9tjqka])", re.IGNORECASE)


class _Recipe(NamedTuple):
    ranks: str
    copies: int
    jokers: int
    hand_size: int


_RECIPES = {
    "standard": _Recipe("2-A", copies=1, jokers=0, hand_size=13),
    "piquet": _Recipe("7-A", copies=1, jokers=0, hand_size=12),
    "skat": _Recipe("7-A", copies=1, jokers=0, hand_size=10),
    "euchre": _Recipe("9-A", copies=1, jokers=0, hand_size=5),
    "pinochle": _Recipe("9-A", copies=2, jokers=0, hand_size=12),
    "bezique": _Recipe("7-A", copies=2, jokers=0, hand_size=8),
    "canasta": _Recipe("2-A", copies=2, jokers=4, hand_size=11),
}


@dataclass(frozen=True)
class Pack:
    """`copies` of each card of `ranks`, and `jokers`, less the `removed` cards."""

    ranks: tuple[int, ...]
    copies: int
    jokers: int
    removed: tuple[int, ...]
    usual_hand_size: int

    @property
    def supply(self) -> Counter[int]:
        """How many of each card can be dealt."""
        whole = Counter({card: self.copies for card in DECK if rank_of(card) in self.ranks} | {JOKER: self.jokers})
        return whole - Counter(self.removed)

    @property
    def size(self) -> int:
        return self.supply.total()

    def __str__(self) -> str:
        names = [RANKS[rank] for rank in self.ranks]
        unbroken = len(names) > 2 and "".join(names) in RANKS
        parts = [f"{names[0]} to {names[-1]}" if unbroken else " ".join(names)]
        parts += [f"{self.copies} of each card"] if self.copies > 1 else []
        parts += [counted(self.jokers, "joker")] if self.jokers else []
        parts += [f"without {cards_text(self.removed)}"] if self.removed else []
        return f"{counted(self.size, 'card')} ({', '.join(parts)})"


def parse_pack(
    name: str, decks: Amount, ranks: Ranks | None, copies: Amount | None, jokers: Amount | None, removed: Cards | None
) -> Pack:
    """`ranks` and `copies` change the named pack, `decks` multiplies it, and `jokers` is the number in all."""
    recipe = _RECIPES.get(str(name).strip().lower().replace("é", "e"))
    if recipe is None:
        raise unknown_name("pack", name, _RECIPES)
    deck_count = parse_count(decks, "--decks", maximum=MAX_CARDS)
    copy_count = recipe.copies if copies is None else parse_count(copies, "--copies", maximum=MAX_CARDS)
    pack = Pack(
        ranks=_parse_rank_list(recipe.ranks if ranks is None else ranks),
        copies=deck_count * copy_count,
        jokers=deck_count * recipe.jokers if jokers is None else parse_count(jokers, "--jokers", 0, MAX_CARDS),
        removed=parse_cards(removed, "--removed"),
        usual_hand_size=recipe.hand_size,
    )
    _check_removed(pack)
    if pack.size > MAX_CARDS:
        raise InputError(f"That pack has {pack.size:,} cards, and the limit is {MAX_CARDS:,}. Use fewer --decks.")
    return pack


def parse_hand_size(cards: Amount | None, pack: Pack) -> int:
    size = pack.usual_hand_size if cards is None else parse_count(cards, "--cards")
    if size > pack.size:
        raise InputError(f"A hand of {size:,} cannot be dealt from {pack}. Lower --cards, or use a larger pack.")
    return size


def _check_removed(pack: Pack) -> None:
    for card in pack.removed:
        if card != JOKER and rank_of(card) not in pack.ranks:
            raise InputError(f"Cannot remove {card_text(card)}: the pack has no {RANK_PLURALS[rank_of(card)]}.")
    check_distinct([("--removed", pack.removed)], pack.copies, pack.jokers)


def _parse_rank_list(given: Ranks) -> tuple[int, ...]:
    """Read `AKQJT9`, `9-A` or `A,2-7,J-K`."""
    text = " ".join(map(str, given)) if isinstance(given, Iterable) and not isinstance(given, str) else str(given)
    ranks = parse_ranks(_RANK_SPAN.sub(_spelled_out, text), "--ranks")
    if not ranks or re.search("[cdhs♣♧♦♢♥♡♠♤]", text.lower()):
        raise InputError(f"--ranks takes ranks without suits, as in 9-A or A,K,Q,J,T, not {quoted(text)}.")
    rank, times = Counter(ranks).most_common(1)[0]
    if times > 1:
        raise InputError(f"--ranks names the {RANK_PLURALS[rank]} more than once. For doubled cards, use --copies.")
    return tuple(sorted(ranks))


def _spelled_out(span: re.Match[str]) -> str:
    first, last = parse_ranks(span.groups())
    if RANKS[first] == "A":
        raise InputError(
            f"{quoted(span[0])} in --ranks could run up or down from the ace. "
            f"Write {RANKS[last]}-A or A,2-{RANKS[last]}."
        )
    return f" {RANKS[min(first, last) : max(first, last) + 1]} "
