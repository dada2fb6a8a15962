"""The 169 starting hands of hold'em, and the range items that name them."""

import re
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from oddslab.cards.notation import RANKS, make_card
from oddslab.errors import InputError, quoted
from oddslab.inputs.numbers import parse_probability
from oddslab.poker.rules.cardsets import ACE, card_set
from oddslab.poker.rules.games import Game

_HAND = "([2-9tjqka])([2-9tjqka])([so]?)"
_SPAN = re.compile(f"{_HAND}(?:([+-])|-{_HAND})?")
_ANY_KICKER = re.compile("([2-9tjqkax])x([so])")
_PERCENT = re.compile(r"(?:([\d.]+)%?-)?([\d.]+)%")


class StartingHand(NamedTuple):
    """`suits` is "s" for suited, "o" for offsuit, and "" for a pair or for both."""

    high: int
    low: int
    suits: str

    @property
    def name(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suits

    def combos(self) -> tuple[int, ...]:
        return _combos(self)


def starting_hands(game: Game) -> list[StartingHand]:
    ranks = range(ACE, game.lowest_rank - 1, -1)
    unpaired = [StartingHand(high, low, suits) for high, low in combinations(ranks, 2) for suits in "so"]
    return [StartingHand(rank, rank, "") for rank in ranks] + unpaired


def named_combos(item: str, game: Game, what: str) -> list[int] | None:
    """The card sets of an item such as `77+`, `A5s-A2s` or `15%`; None if it is not of this kind."""
    if share := _PERCENT.fullmatch(item):
        start, end = sorted(parse_probability(f"{part or 0}%", f"{quoted(item)} in {what}") for part in share.groups())
        hands = _top_hands(game, end)[len(_top_hands(game, start)) :]
    elif span := _SPAN.fullmatch(item.replace("10", "t")):
        hands = _spanned(span, game, what)
    elif kicker := _ANY_KICKER.fullmatch(item.replace("10", "t")):
        rank, suits = kicker[1].upper(), kicker[2]
        hands = [hand for hand in starting_hands(game) if hand.suits == suits and rank in hand.name + "X"]
    else:
        return None
    return [combo for hand in hands for combo in hand.combos()]


@cache
def _combos(hand: StartingHand) -> tuple[int, ...]:
    suits = combinations(range(4), 2) if hand.high == hand.low else product(range(4), repeat=2)
    return tuple(
        card_set([make_card(hand.high, one), make_card(hand.low, other)])
        for one, other in suits
        if hand.suits != ("o" if one == other else "s")
    )


def _hand(one: str, other: str, suits: str) -> StartingHand:
    low, high = sorted(RANKS.index(rank.upper()) for rank in (one, other))
    return StartingHand(high, low, suits)


def _spanned(span: re.Match[str], game: Game, what: str) -> list[StartingHand]:
    first = _hand(span[1], span[2], span[3])
    paired = first.high == first.low
    if span[4]:
        low = game.lowest_rank if span[4] == "-" else ACE if paired else first.high - 1
        last = first._replace(high=low if paired else first.high, low=low)
    else:
        last = _hand(span[5], span[6], span[7]) if span[5] else first
    bottom, top = sorted([first, last])
    place = f"{quoted(span[0])} in {what}"
    if min(bottom.low, top.low) < game.lowest_rank:
        raise InputError(f"Cannot use {place}: the short deck has no card below a six.")
    if paired and first.suits:
        raise InputError(f"Cannot read {place}: a pair is neither suited nor offsuit. Write {first.name[:2]}.")
    same_gap = bottom.high - bottom.low == top.high - top.low
    if bottom.suits != top.suits or not (same_gap or bottom.high == top.high != top.low):
        raise InputError(
            f"The ends of {place} do not match. Keep the top card (A5s-A2s) or the gap (99-22, T9s-65s), "
            "and give both ends the same s or o."
        )
    steps = range(top.low - bottom.low + 1)
    return [StartingHand(bottom.high + step * same_gap, bottom.low + step, bottom.suits) for step in steps]


def _top_hands(game: Game, share: float) -> list[StartingHand]:
    """The best hands, whole, up to the nearest to that share of all combinations."""
    order = _stored_order(game.name)
    room = share * sum(len(hand.combos()) for hand in order)
    hands: list[StartingHand] = []
    for hand in order:
        if len(hand.combos()) > 2 * room and (hands or not share):
            break
        hands.append(hand)
        room -= len(hand.combos())
    return hands


@cache
def _stored_order(game_name: str) -> list[StartingHand]:
    """By equity against one random hand. The file is what `oddslab poker grid --game NAME --output FILE` saves."""
    lines = (Path(__file__).parent / f"{game_name}_order.csv").read_text(encoding="utf-8").splitlines()[1:]
    return [_hand(line[0], line[1], line[2].strip(",")) for line in lines]
