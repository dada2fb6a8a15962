"""`outs`: the cards that improve a hand, and those that really win."""

from dataclasses import replace
from functools import partial

from oddslab.cards.notation import Cards
from oddslab.errors import InputError, quoted
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount
from oddslab.poker.engine.trials import Findings, parse_effort
from oddslab.poker.ranges.players import Player, PlayerLike
from oddslab.poker.ranges.spots import Spot, parse_spot
from oddslab.poker.rules.cardsets import card_set, cards_in
from oddslab.poker.rules.games import parse_game
from oddslab.poker.verbs.outs_result import Outs
from oddslab.poker.verbs.prices import parse_price
from oddslab.runner.plan import Cluster

_MARGIN = 0.0025
"""Each of some fifty cards has an equity of its own, so each gets fewer trials."""


def outs(
    hand: Cards,
    *,
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
    vs: PlayerLike | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
    jokers: Amount | None = None,
    bug: bool = False,
    wild: Cards | int | None = None,
    trips_beat_straight: bool = False,
    exact: bool = False,
    trials: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
) -> Outs:
    """The cards that make each better hand, and the chance of it on the next card and by the showdown.

    In stud and draw, `hand` is the cards kept so far. With `vs`, an opponent's hand or range, the answer has the cards
    that put the hand ahead. With `pot` and `call`, it has a verdict.
    """
    effort = parse_effort(exact, trials, margin, seed, workers, journal, cluster)
    price = parse_price(pot, call)
    rules = parse_game(game, jokers, bug, wild, trips_beat_straight)
    spot = parse_spot(rules, [hand] if vs is None else [hand, vs], board, dead)
    _check_drawing(spot)
    if vs is None:
        effort.refuse_sampling("without --vs the outs are counted exactly")

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies.prospects import prospects
    from oddslab.poker.engine.tallies.showdown import Showdown

    found = prospects(spot, effort.plan.workers)
    if vs is None:
        return Outs(spot, found, price, (), Findings([]))
    futures = _after_each_card(spot)
    # With a board, "ahead" means holding the better hand as the cards lie. Without one, it means being the favourite.
    frozen = [_as_it_stands(future) for future in futures.values() if spot.board and len(future.board) < rules.board]
    tallies = [Showdown(each) for each in (spot, *futures.values(), *frozen)]
    return survey(tallies, effort, partial(Outs, spot, found, price, tuple(futures)), margin=_MARGIN)


def _check_drawing(spot: Spot) -> None:
    game, hand = spot.game, spot.players[0]
    has_flop = game.board > 1
    if hand.is_range or not hand.held or (has_flop and hand.held < game.hole):
        needs = f"{game.hole} known cards" if has_flop else "known cards"
        fix = "Give an opponent as --vs. For a range, use `poker hits`."
        raise InputError(f"Outs need a hand of {needs}, not {quoted(hand.label)}. {fix}")
    if has_flop and not spot.board:
        raise InputError("Outs need a flop or a turn: give --board. For what a hand flops, use `poker hits`.")
    if not spot.to_come:
        fix = "Use `poker rank`." if has_flop else "Give only the cards that you keep, and the discards as --dead."
        raise InputError(f"No card is left to come in {game.name}, so there are no outs. {fix}")


def _after_each_card(spot: Spot) -> dict[int, Spot]:
    """The spot after each next card. One that the opponent is sure to hold cannot come."""
    hand, opponent = spot.players
    futures = {}
    for card in cards_in(spot.unseen):
        if not len(opponent.without(card_set([card])).holdings):
            continue
        if hand.held == spot.game.hole:
            future = replace(spot, board=(*spot.board, card))
        else:
            future = replace(spot, players=(Player.holding(hand.known_cards | card_set([card]), hand.label), opponent))
        futures[card] = future.narrowed()
    return futures


def _as_it_stands(spot: Spot) -> Spot:
    return replace(spot, game=replace(spot.game, board=len(spot.board)))
