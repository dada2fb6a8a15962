"""What a drawing hand is taken to win, for the verdict of `outs`."""

from collections.abc import Sequence
from math import comb, hypot
from typing import TYPE_CHECKING, NamedTuple

from oddslab.cards.notation import JOKER, RANKS, rank_of
from oddslab.poker.ranges.spots import Spot
from oddslab.poker.rules.cardsets import ACE, card_set, cards_in
from oddslab.poker.rules.names import label
from oddslab.poker.rules.strengths import CATEGORIES, STRAIGHT
from oddslab.runner.intervals import Z95

if TYPE_CHECKING:
    from oddslab.poker.engine.tallies.prospects import Prospects

_GOOD_LOWS = ("nine_low", "eight_low", "seven_low", "six_low", "five_low")
_ROUNDING = 1e-12


class Share(NamedTuple):
    """A share of the pot."""

    mean: float
    stderr: float = 0.0


class NextCard(NamedTuple):
    """Against an opponent, the hand's equity after a card, and its standing: over a half if it is then ahead."""

    equity: Share
    standing: Share

    @property
    def is_ahead(self) -> bool:
        return self.standing.mean > 0.5 + _ROUNDING

    @property
    def is_behind(self) -> bool:
        return self.standing.mean < 0.5 - _ROUNDING

    @property
    def is_unsure(self) -> bool:
        return abs(self.standing.mean - 0.5) < Z95 * self.standing.stderr


class Chances(NamedTuple):
    """What is taken to win; the share with no more betting; and the share if a miss on the next card folds."""

    assumption: str
    all_in: Share
    next_card: Share


def is_strong(spot: Spot, category: str) -> bool:
    """A straight or better, or in lowball a nine low or better."""
    return category in (_GOOD_LOWS if spot.game.is_lowball else CATEGORIES[STRAIGHT:])


def chances_against(spot: Spot, equity: Share, next_cards: dict[int, NextCard]) -> Chances:
    """A card comes as often as the opponent does not hold it. The hand goes on unless it is then behind."""
    opponent = spot.players[1]
    assumption = f"the opponent has {opponent.label}"
    if spot.to_come == 1:
        return Chances(assumption, equity, equity)
    weights = [float(opponent.without(card_set([card])).weights.sum()) for card in next_cards]
    cards = [(weight / sum(weights), after) for weight, after in zip(weights, next_cards.values(), strict=True)]
    played = [(chance, after.equity) for chance, after in cards if not after.is_behind]
    # A card that the sample may have put on the wrong side counts whole or not at all, so all of it is in doubt.
    doubt = sum(chance * after.equity.mean for chance, after in cards if after.is_unsure)
    stderr = hypot(*(chance * share.stderr for chance, share in played)) + doubt / Z95
    return Chances(assumption, equity, Share(sum(chance * share.mean for chance, share in played), stderr))


def chances_alone(spot: Spot, prospects: Sequence["Prospects"], drawn_to: str | None) -> Chances:
    """A strong hand is taken to win as it is. Any other has to make the category that it is drawn to."""
    main = prospects[0]
    held = main.ladder.names[main.ladder.rung(main.strength)]
    needed = held if is_strong(spot, held) else drawn_to
    if needed is None:
        return Chances("the hand must improve to win, and it cannot", Share(0.0), Share(0.0))
    winner, shares = f"{label(needed).lower()} or better", [_reaching(main, main.ladder.names.index(needed))]
    own = own_outs(spot, main, needed)
    if own is not None:
        unseen = len(main.after)
        winner = "an out that does more than pair the board"
        shares = [(1 - comb(unseen - own, spot.to_come) / comb(unseen, spot.to_come), own / unseen)]
    assumption = f"{winner} takes the pot and less loses"
    if _may_split(spot):
        assumption = f"{winner} takes half the pot, and any low the other half"
        shares.append(_reaching(prospects[1], 1))
    all_in, next_card = (Share(sum(halves) / len(halves)) for halves in zip(*shares, strict=True))
    return Chances(assumption, all_in, next_card)


def own_outs(spot: Spot, prospects: "Prospects", category: str) -> int | None:
    """The outs to a category or better, without those that only pair the board. None if there are none to leave out."""
    names = prospects.ladder.names
    held = {rank_of(card) for card in cards_in(spot.players[0].known_cards)}
    others = {rank_of(card) for card in spot.board if card < JOKER} - held
    outs = {card: names[rung] for card, rung in prospects.after.items() if rung >= names.index(category)}
    own = sum(is_strong(spot, made) or rank_of(card) not in others for card, made in outs.items())
    return own if own < len(outs) else None


def _reaching(prospects: "Prospects", rung: int) -> tuple[float, float]:
    """The chance to stand on this rung or higher at the showdown, and after the next card."""
    hits = sum(reached >= rung for reached in prospects.after.values())
    return 1.0 if hits == len(prospects.after) else sum(prospects.at_showdown[rung:]), hits / len(prospects.after)


def _may_split(spot: Spot) -> bool:
    """In Omaha nobody makes a low unless the board comes to three low ranks."""
    game = spot.game
    if not (game.is_split and game.plays_two):
        return game.is_split
    naturals = [rank_of(card) for card in spot.board if not card_set([card]) & (game.wild_cards | game.joker_cards)]
    lows = {rank for rank in naturals if rank == ACE or rank <= RANKS.index("8")}
    return len(lows) + game.board - len(naturals) >= 3
