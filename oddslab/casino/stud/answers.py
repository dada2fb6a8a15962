"""The `caribbean_stud` verb. It loads the compiled code only once the question has been read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddslab.cards.notation import RANKS, Cards, card_text, cards_text, check_distinct, parse_card, rank_of
from oddslab.casino.bets import BET, HOUSE_EDGE, WINS, Bets, Column, edge_text
from oddslab.casino.hands import parse_five_cards
from oddslab.casino.stud.rules import FOLD, RAISE, USUAL_PAYS, Pays, Showdowns, parse_pays, rules_text
from oddslab.errors import InputError, quoted
from oddslab.inputs.numbers import Amount, parse_count
from oddslab.results import Result
from oddslab.results.page import Page, Table
from oddslab.results.wording import chance, number
from oddslab.runner.parallel import parse_workers


def caribbean_stud(
    hand: Cards | None = None,
    *,
    dealer: str | None = None,
    decks: Amount = 1,
    pays: Pays = USUAL_PAYS,
    workers: Amount | None = None,
) -> Result:
    """The exact house edge for each unit of the `ante`; or, given a `hand` and the `dealer`'s upcard, raise or fold.

    `pays` is what the raise pays, from a pair or less up to a royal flush. For the game, the rows are best play and
    then simpler strategies: `bet, probability, house_edge, raises, total_loss`. For a hand they are `action, ev`, and
    the summary has `best` and the chances `unqualified, win, tie, loss`.
    """
    if parse_count(decks, "--decks") != 1:
        raise InputError(f"Caribbean Stud is dealt from one deck, so --decks cannot be {quoted(decks)}.")
    payouts, threads = parse_pays(pays), parse_workers(workers)
    if hand is None and dealer is None:
        return _whole_game(payouts, threads)
    if hand is None or dealer is None:
        raise InputError('Give both a hand and the upcard, as in "Ah Kd Jc 8s 3h" --dealer Qs, or neither.')
    cards, upcard = parse_five_cards(hand), parse_card(dealer, "--dealer")
    check_distinct([("the hand", cards), ("--dealer", [upcard])])

    from oddslab.casino.stud.showdowns import showdowns_of

    return RaiseOrFold(cards, upcard, rules_text(payouts), *showdowns_of(cards, upcard, payouts))


def _whole_game(payouts: tuple[int, ...], workers: int) -> Bets:
    from oddslab.casino.stud.showdowns import study_game

    study = study_game(payouts, workers)
    strategies = {"ante": study.best} | {f"ante, raising {name}": totals for name, totals in study.simple.items()}
    rows = [
        {
            "bet": bet,
            "probability": totals.wins / totals.deals,
            "house_edge": -totals.antes_won / totals.deals,
            "raises": totals.raises / totals.deals,
            "total_loss": -totals.antes_won,
        }
        for bet, totals in strategies.items()
    ]
    edge = Fraction(-study.best.antes_won, study.best.deals)
    return Bets(
        "Caribbean Stud",
        rules_text(payouts),
        {
            "house_edge": edge,
            "fraction": str(edge),
            "total": study.best.deals,
            "dealer_qualifies": study.dealer_qualifies,
        },
        rows,
        [BET, Column("raises", "Raises", chance), WINS, HOUSE_EDGE],
        f"The first row is best play, with an edge of {edge_text(edge)} of the ante. It always folds below "
        f"{_ranks_text(study.weakest_raise)} and always raises above {_ranks_text(study.strongest_fold)}. "
        "Between them it depends on the upcard: give the hand and --dealer. "
        f"The dealer qualifies {chance(study.dealer_qualifies)} of the time.",
    )


def _ranks_text(cards: Sequence[int]) -> str:
    return "-".join(RANKS[rank_of(card)] for card in sorted(cards, reverse=True))


def _antes(ev: float) -> str:
    return f"{number(ev, 4, signed=True)} antes"


@dataclass(frozen=True)
class RaiseOrFold(Result):
    _hand: tuple[int, ...]
    _upcard: int
    _rules: str
    _showdowns: Showdowns
    _payout: int

    def _rows(self) -> Iterator[dict[str, Any]]:
        values = {"fold": float(FOLD), "raise": self._showdowns.raise_result(self._payout) / sum(self._showdowns)}
        return ({"action": action, "ev": values[action]} for action in sorted(values, key=lambda key: -values[key]))

    def _summary(self) -> dict[str, Any]:
        best, total = next(self._rows()), sum(self._showdowns)
        endings = zip(("unqualified", "win", "tie", "loss"), self._showdowns, strict=True)
        chances = {ending: count / total for ending, count in endings}
        return {"method": "exact", "rules": self._rules, "best": best["action"], "ev": best["ev"], **chances}

    def _page(self) -> Page:
        summary, (best, other) = self._summary(), self._rows()
        endings = [
            ["Dealer does not qualify", chance(summary["unqualified"]), "+1"],
            ["You win", chance(summary["win"]), f"+{1 + RAISE * self._payout:,}"],
            ["Tie", chance(summary["tie"]), "0"],
            ["You lose", chance(summary["loss"]), f"-{1 + RAISE}"],
        ]
        return Page(
            f"Caribbean Stud: {cards_text(self._hand)} against {card_text(self._upcard)}",
            [
                f"{best['action'].capitalize()}. On average a {best['action']} is worth {_antes(best['ev'])}, "
                f"and a {other['action']} {_antes(other['ev'])}.",
                Table(["After a raise", "Chance", "Antes"], endings),
                f"{self._rules}. Exact.",
            ],
        )
