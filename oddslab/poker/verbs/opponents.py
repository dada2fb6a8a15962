"""`anyone`: the chance that somebody was dealt a hand in a range."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from oddslab.cards.notation import Cards
from oddslab.errors import InputError, quoted
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.poker.engine.trials import Findings, parse_effort, share_text
from oddslab.poker.ranges.players import PlayerLike
from oddslab.poker.ranges.spots import Spot, parse_spot, shown
from oddslab.poker.rules.games import MAX_PLAYERS, parse_game
from oddslab.results import Result
from oddslab.results.page import Page
from oddslab.results.wording import counted, odds_against, odds_text
from oddslab.runner.plan import Cluster

_MOST_CARDS = 5


@dataclass(frozen=True)
class Anyone(Result):
    _spot: Spot
    _opponents: int
    _cards: int
    _findings: Findings

    def _summary(self) -> dict[str, Any]:
        means, stderr, _ = self._findings.estimates[0]
        answer = {"probability": means[0], "stderr": stderr[0], "odds_against": odds_against(means[0])}
        question = {"range": self._spot.players[0].label, "opponents": self._opponents, "dead": shown(self._spot.dead)}
        return answer | self._findings.summary() | question

    def _page(self) -> Page:
        spot, figures = self._spot, self.summary
        who = f"At least one of {self._opponents} opponents" if self._opponents > 1 else "One opponent"
        among = "" if spot.game.board else f" among the first {self._cards} cards"
        has_exact_odds = 0 < figures["probability"] < 1 and not self._findings.sample
        odds = f", odds against {odds_text(figures['odds_against'])}" * has_exact_odds
        answer = f"{who} is dealt it{among}: {share_text(figures['probability'], figures['stderr'])}{odds}."
        title = f"{spot.game.heading}: does anyone have {spot.players[0].described()}?"
        return Page(title, [spot.shown_cards(), answer, self._findings.method_line()])


def anyone(
    range: PlayerLike,
    *,
    opponents: Amount = 1,
    game: str = "holdem",
    dead: Cards | None = None,
    jokers: Amount | None = None,
    exact: bool = False,
    trials: Amount | None = None,
    margin: Amount | None = None,
    seed: Amount | None = None,
    workers: Amount | None = None,
    journal: FilePath | None = None,
    cluster: Cluster | None = None,
) -> Anyone:
    """The chance that at least one of `opponents` was dealt a hand in the range. Give your own cards as `dead`."""
    effort = parse_effort(exact, trials, margin, seed, workers, journal, cluster)
    seats = parse_count(opponents, "--opponents", maximum=MAX_PLAYERS)
    spot = parse_spot(parse_game(game, jokers), [range], None, dead)
    wanted = spot.players[0]
    size = max(spot.game.opening or spot.game.hole, wanted.held)
    if size > _MOST_CARDS:
        raise InputError(f"{quoted(wanted.label)} names {size} cards, but a starting hand has at most {_MOST_CARDS}.")
    if seats * size > spot.deck.bit_count():
        raise InputError(
            f"Dealing {size} cards to {counted(seats, 'opponent')} takes {seats * size}, "
            f"but the deck has {spot.deck.bit_count()}."
        )

    from oddslab.poker.engine.survey import survey
    from oddslab.poker.engine.tallies.holders import Holders

    tally = Holders(wanted.completed(size, spot.deck), spot.deck, seats)
    return survey([tally], effort, partial(Anyone, spot, seats, size))
