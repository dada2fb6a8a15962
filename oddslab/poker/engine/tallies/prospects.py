"""What the cards to come can make of one known hand."""

from dataclasses import replace
from math import comb
from typing import NamedTuple

import numpy as np

from oddslab.poker.engine.evaluator.scoring import score_hands
from oddslab.poker.engine.tallies.showdown import Census
from oddslab.poker.ranges.spots import Spot
from oddslab.poker.rules.cardsets import card_set, cards_in
from oddslab.poker.rules.names import Ladder, ladder
from oddslab.poker.rules.strengths import NO_HAND, Ranking


class Prospects(NamedTuple):
    """For one ranking: the hand's strength now, its rung after each unseen card, and its chance to end on each rung."""

    ladder: Ladder
    strength: int
    after: dict[int, int]
    at_showdown: list[float]


def prospects(spot: Spot, workers: int) -> list[Prospects]:
    """The first player's prospects. The other players' known cards are out of the deck."""
    game, hand, board = spot.game, spot.players[0].known_cards, card_set(spot.board)
    unseen = cards_in(spot.unseen)
    alone = replace(spot, players=spot.players[:1], dead=tuple(cards_in(game.deck & ~(spot.unseen | hand | board))))
    ways = comb(len(unseen), spot.to_come)
    counts = iter(np.rint(Census(alone).exact_estimate(workers).means * ways).tolist())
    now = score_hands(game, [hand], [board])
    singles = [card_set([card]) for card in unseen]
    if game.plays_two:
        then = score_hands(game, [hand] * len(singles), [board | single for single in singles])
    else:
        then = score_hands(game, [hand | single for single in singles], [board] * len(singles))
    found = []
    for ranking, (strength,), strengths in zip(game.rankings, now, then, strict=True):
        steps = ladder(game, ranking)
        short = 5 - (hand | board).bit_count() if ranking is not Ranking.HIGH else 0  # A low takes five cards.
        after = {card: 0 if short > 1 else steps.rung(later) for card, later in zip(unseen, strengths, strict=True)}
        found.append(
            Prospects(steps, NO_HAND if short > 0 else strength, after, [next(counts) / ways for _ in steps.names])
        )
    return found
