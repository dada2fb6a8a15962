"""The answer of `outs`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from oddslab.cards.notation import JOKER, rank_of
from oddslab.poker.engine.tallies.figures import SHARE
from oddslab.poker.engine.trials import Estimate, Findings, share_text
from oddslab.poker.ranges.spots import Spot, shown
from oddslab.poker.rules.names import describe, label
from oddslab.poker.rules.strengths import NO_HAND
from oddslab.poker.verbs.outs_verdict import (
    Chances,
    NextCard,
    Share,
    chances_against,
    chances_alone,
    is_strong,
    own_outs,
)
from oddslab.poker.verbs.prices import Price
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, counted, odds_against, odds_text
from oddslab.runner.intervals import Z95

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from oddslab.poker.engine.tallies.prospects import Prospects

_COLUMNS = ("category", "outs", "cards", "next_card", "by_showdown", "or_better", "odds_against", "board_pairing")


@dataclass(frozen=True)
class Outs(Result):
    _spot: Spot
    _prospects: list["Prospects"]
    _price: Price | None
    _next_cards: tuple[int, ...]
    _findings: Findings
    """Against an opponent: the equity now, that after each next card, and on a flop who is ahead after each."""

    _columns = _COLUMNS

    @property
    def _unseen(self) -> int:
        return self._spot.unseen.bit_count()

    def _summary(self) -> dict[str, Any]:
        summary = self._findings.summary() | {"unseen": self._unseen, "to_come": self._spot.to_come}
        if self._next_cards:
            share, stderr = _share(self._findings.estimates[0])
            winners = self._winning_cards()
            summary |= {
                "equity": share,
                "stderr": stderr,
                "winning_outs": len(winners),
                "winning_cards": shown(winners),
            }
        if self._price:
            assumption, (all_in, _), (next_card, _) = self._chances_to_win()
            summary |= self._price.summary(all_in) | {"assumption": assumption, "chance": all_in}
            summary |= {
                "next_card_ev": self._price.ev(next_card),
                "next_card_decision": self._price.decision(next_card),
            }
        return summary

    def _rows(self) -> list[dict[str, Any]]:
        return [row for prospects in self._prospects for row, _ in self._improvements(prospects)]

    def _improvements(self, prospects: "Prospects") -> Iterator[tuple[dict[str, Any], list[int]]]:
        """A row and its cards for each better rung that can be reached, best first."""
        ladder, strength, after, at_showdown = prospects
        for rung in range(len(ladder.names) - 1, ladder.rung(strength), -1):
            cards = [card for card, reached in after.items() if reached == rung]
            if cards or at_showdown[rung]:
                next_card = len(cards) / self._unseen
                figures = (next_card, at_showdown[rung], min(sum(at_showdown[rung:]), 1.0), odds_against(next_card))
                values = (ladder.names[rung], len(cards), shown(cards), *figures, sum(map(self._pairs_board, cards)))
                yield dict(zip(_COLUMNS, values, strict=True)), cards

    def _pairs_board(self, card: int) -> bool:
        return card < JOKER and rank_of(card) in map(rank_of, self._spot.board)

    def _after_each_card(self) -> dict[int, NextCard]:
        shares, count = [_share(estimate) for estimate in self._findings.estimates], len(self._next_cards)
        return dict(zip(self._next_cards, map(NextCard, shares[1:], shares[-count:]), strict=True))

    def _winning_cards(self) -> list[int]:
        return [card for card, after in self._after_each_card().items() if after.is_ahead]

    def _main_draw(self) -> tuple[dict[str, Any], int] | None:
        """The least hand worth drawing to (a straight or a good low, if in reach), and the outs to it or better."""
        rows = [row for row, _ in self._improvements(self._prospects[0])]
        strong = [row for row in rows if is_strong(self._spot, row["category"])]
        unshared = [row for row in rows if row["outs"] > row["board_pairing"]]
        choices = [row for row in strong if row["outs"]] or unshared or strong or rows
        if not choices:
            return None
        better = rows[: rows.index(choices[-1]) + 1]
        return choices[-1], sum(row["outs"] for row in better)

    def _chances_to_win(self) -> Chances:
        if self._next_cards:
            return chances_against(self._spot, _share(self._findings.estimates[0]), self._after_each_card())
        draw = self._main_draw()
        return chances_alone(self._spot, self._prospects, draw[0]["category"] if draw else None)

    def _page(self) -> Page:
        spot, rows = self._spot, []
        for prospects in self._prospects:
            for row, cards in self._improvements(prospects):
                marked = " ".join(shown([card]) + "*" * self._pairs_board(card) for card in cards)
                chances = (chance(row[key]) for key in ("next_card", "by_showdown", "or_better"))
                rows.append([label(row["category"]), str(row["outs"]), *chances, marked])
        table = Table(["To make", "Outs", "Next card", "Showdown", "Or better", "Cards"], rows, "rrrrrl")
        starred = any(row["board_pairing"] for row in self._rows())
        blocks = [
            "* pairs the board, and so may help everybody." * starred,
            self._draw_line(),
            self._against(),
            self._verdict(),
            self._findings.method_line(),
        ]
        opening = f"{spot.shown_cards()}\n{self._standing()}".strip()
        return Page(self._title(), [opening, table if rows else "No card makes a better kind of hand.", *blocks])

    def _title(self) -> str:
        return f"{self._spot.game.heading}: outs for {self._spot.players[0].label}"

    def _standing(self) -> str:
        game = self._spot.game
        halves = zip(game.rankings, (prospects.strength for prospects in self._prospects), strict=True)
        now = [describe(game, ranking, strength) for ranking, strength in halves if strength != NO_HAND]
        to_come = f"{counted(self._spot.to_come, 'card')} to come, from {self._unseen} unseen"
        return f"Now: {'; '.join(now) or 'No low yet'}. {to_come}."

    def _draw_line(self) -> str:
        draw = self._main_draw()
        if draw is None or not draw[1]:
            return ""
        (row, outs), unseen = draw, self._unseen
        odds = f", {unseen - outs}:{outs} against ({odds_text((unseen - outs) / outs)})" * (outs < unseen)
        line = f"{label(row['category'])} or better: {counted(outs, 'out')} among {unseen}{odds} on the next card."
        own = own_outs(self._spot, self._prospects[0], row["category"])
        return line if own is None else f"{line}\nWithout the cards that only pair the board: {counted(own, 'out')}."

    def _against(self) -> str:
        if not self._next_cards:
            return ""
        cards, equity = self._after_each_card(), share_text(*_share(self._findings.estimates[0]))
        winners = self._winning_cards()
        unsure = [card for card, after in cards.items() if after.is_unsure]
        level = [card for card, after in cards.items() if not (after.is_ahead or after.is_behind or after.is_unsure)]
        lines = [
            f"Against {self._spot.players[1].described()}: {equity} equity.",
            f"The hand is {'ahead' if self._spot.board else 'the favourite'} after {_named(winners)}.",
            f"It is level after {_named(level)}." * bool(level),
            f"The sample is too small to be sure of {_named(unsure)}." * bool(unsure),
        ]
        return "\n".join(filter(None, lines))

    def _verdict(self) -> str:
        price = self._price
        if price is None:
            return ""
        assumption, all_in, next_card = self._chances_to_win()
        cases = {"With no more betting": all_in}
        if self._spot.to_come > 1:
            cases["Paying for the next card only"] = next_card
        verdicts = [
            f"{case}, {share_text(*share)}: {price.verdict(share.mean, Z95 * share.stderr)}."
            for case, share in cases.items()
        ]
        advice = [] if self._next_cards else ["To count what really wins, give the opponent's hand or range as --vs."]
        return "\n".join([price.terms(), f"If {assumption}:", *verdicts, *advice])

    def _draw(self, figure: "Figure") -> None:
        from oddslab.poker.pictures.bars import draw_chances
        from oddslab.poker.pictures.grids import draw_next_cards

        note = f"{self._spot.shown_cards()} {self._findings.method_line()}".strip()
        if not self._next_cards:
            draw_chances(figure, self._title(), note, self._rows(), "by_showdown", "Chance by the showdown")
            return
        now = _share(self._findings.estimates[0])
        title = f"{self._title()} against {self._spot.players[1].label}"
        equities = {card: after.equity for card, after in self._after_each_card().items()}
        draw_next_cards(figure, title, f"Equity now: {share_text(*now)}. {note}", equities, self._winning_cards())


def _named(cards: list[int]) -> str:
    return f"{counted(len(cards), 'card')}: {shown(cards)}" if cards else "no card"


def _share(estimate: Estimate) -> Share:
    """The first player's."""
    return Share(float(estimate.means[SHARE, 0]), float(estimate.stderr[0]))
