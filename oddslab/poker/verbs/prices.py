"""`pot_odds` and `bet`: what a call or a bet must win to pay. This is plain arithmetic, and loads no kernel."""

from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple

from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount, parse_count, parse_money, parse_probability
from oddslab.results import Result
from oddslab.results.colours import YELLOW, tint
from oddslab.results.page import Cell, Page, Table
from oddslab.results.wording import chance, counted, money, odds_against, odds_text

_BET_SIZES = {"1/4": 1 / 4, "1/3": 1 / 3, "1/2": 1 / 2, "2/3": 2 / 3, "3/4": 3 / 4, "Full": 1, "1.5×": 1.5, "2×": 2}
_MOST_CARDS = 56
_ROUNDING = 1e-12


class Price(NamedTuple):
    """`pot` includes the bet being faced. `implied` is what a hit wins later."""

    pot: float
    call: float
    implied: float = 0.0

    @property
    def break_even(self) -> float:
        return self.call / (self.pot + self.call)

    def ev(self, share: float) -> float:
        ev = share * (self.pot + self.implied) - (1 - share) * self.call
        return 0.0 if abs(ev) < _ROUNDING * self.call else ev

    def decision(self, share: float) -> str:
        return "call" if self.ev(share) >= 0 else "fold"

    def summary(self, share: float | None = None) -> dict[str, Any]:
        price = {"pot": self.pot, "call": self.call, "pot_odds": self.pot / self.call, "break_even": self.break_even}
        return price if share is None else price | {"ev": self.ev(share), "decision": self.decision(share)}

    def terms(self) -> str:
        odds = odds_text(self.pot / self.call)
        return f"Calling {money(self.call)} to win {money(self.pot)} is {odds}, and needs {chance(self.break_even)}."

    def verdict(self, share: float, half_width: float = 0.0) -> str:
        """As in "call (+1.20 on average)"."""
        ev = self.ev(share)
        unsure = half_width and self.ev(share - half_width) < 0 <= self.ev(share + half_width)
        spread = f" ± {money(half_width * (self.pot + self.implied + self.call))}" if half_width else ""
        outcome = f"{money(ev, signed=True)}{spread} on average" if ev or half_width else "it breaks even"
        return f"{self.decision(share)} ({outcome}{', too close to be sure' if unsure else ''})"


def parse_price(pot: Amount | None, call: Amount | None) -> Price | None:
    if pot is None and call is None:
        return None
    if pot is None or call is None:
        raise InputError(
            f"A verdict needs both --pot and --call, but {'--pot' if pot is None else '--call'} is missing."
        )
    return Price(parse_money(pot, "--pot"), parse_money(call, "--call"))


@dataclass(frozen=True)
class PotOdds(Result):
    _price: Price
    _chance: float | None
    _source: str

    def _summary(self) -> dict[str, Any]:
        price = self._price
        summary = {"method": "exact", **price.summary(self._chance), "implied": price.implied}
        if self._chance is None:
            return summary
        against = odds_against(self._chance)
        least_pot = None if against is None else max(price.call * against - price.implied, 0.0)
        return summary | {"chance": self._chance, "odds_against": against, "break_even_pot": least_pot}

    def _rows(self) -> list[dict[str, Any]]:
        pot, call, _ = self._price
        own = call / (pot - call) if pot > call else None
        rows = [
            _size_row(f"{name} pot", size, Price(1 + size, size), own is not None and abs(size - own) < _ROUNDING)
            for name, size in _BET_SIZES.items()
        ]
        if not any(row["yours"] for row in rows):
            rows.append(_size_row("This bet" if own is None else f"{100 * own:.3g}% pot", own, self._price, True))
        return sorted(rows, key=lambda row: row["break_even"])

    def _page(self) -> Page:
        price = self._price
        lines = [price.terms()]
        if price.implied:
            needed = Price(price.pot + price.implied, price.call).break_even
            lines.append(f"With {money(price.implied)} more to win on a hit, it needs {chance(needed)}.")
        if price.call > price.pot:
            lines.append("The call is larger than the pot. --pot should include the bet that you face.")
        rows = []
        for row in self._rows():
            texts = [row["bet"], odds_text(row["pot_odds"]), chance(row["break_even"]), "← yours" * row["yours"]]
            rows.append([Cell(text, tint(YELLOW), bold=True) if row["yours"] else text for text in texts])
        table = Table(["Bet faced", "Pot odds", "Needs", ""], rows, "lrrl")
        return Page("Pot odds", ["\n".join(lines), self._verdict(), table])

    def _verdict(self) -> str:
        if self._chance is None:
            return ""
        least_pot = self._summary()["break_even_pot"]
        odds = f", odds against {odds_text(odds_against(self._chance))}" * (0 < self._chance < 1)
        return (
            f"{self._source}: {chance(self._chance)} to win{odds}.\n"
            f"Verdict: {self._price.verdict(self._chance)}, if you pay nothing more to see it through."
            + (f"\nThe call pays in a pot over {money(least_pot)}." if least_pot else "")
        )


def _size_row(name: str, size: float | None, price: Price, yours: bool) -> dict[str, Any]:
    odds = price.pot / price.call
    return {"bet": name, "share_of_pot": size, "pot_odds": odds, "break_even": price.break_even, "yours": yours}


def pot_odds(
    *,
    pot: Amount,
    call: Amount,
    outs: Amount | None = None,
    unseen: Amount | None = None,
    to_come: Amount | None = None,
    equity: Amount | None = None,
    implied: Amount | None = None,
) -> PotOdds:
    """The price of a call and, given `outs` or `equity`, whether to make it.

    `pot` is all the money in the middle, with the bet that you face. `to_come` is 1 unless given. `unseen` is that of
    hold'em unless given: 46 for one card to come, and 47 for two. `implied` is the extra money that a hit wins.
    """
    extra = 0.0 if implied is None else parse_money(implied, "--implied", allow_zero=True)
    price = Price(parse_money(pot, "--pot"), parse_money(call, "--call"), extra)
    if outs is not None and equity is not None:
        raise InputError("Give --outs or --equity, not both: each is your chance to win.")
    if outs is not None:
        return PotOdds(price, *_chance_to_hit(outs, unseen, to_come))
    if unseen is not None or to_come is not None:
        raise InputError("--unseen and --to-come describe a draw, so they need --outs.")
    return PotOdds(price, None if equity is None else parse_probability(equity, "--equity"), "Your equity")


def _chance_to_hit(outs: Amount, unseen: Amount | None, to_come: Amount | None) -> tuple[float, str]:
    draws = 1 if to_come is None else parse_count(to_come, "--to-come", maximum=_MOST_CARDS)
    if unseen is None and draws > 2:
        raise InputError(f"With {draws} cards to come, give --unseen: the number of cards that you have not seen.")
    cards = 45 + draws if unseen is None else parse_count(unseen, "--unseen", maximum=_MOST_CARDS)
    hits = parse_count(outs, "--outs", minimum=0, maximum=_MOST_CARDS)
    if max(hits, draws) > cards:
        name = "--outs" if hits > cards else "--to-come"
        raise InputError(f"{name} is {max(hits, draws)}, but only {cards} cards are unseen.")
    share = (comb(cards, draws) - comb(cards - hits, draws)) / comb(cards, draws)
    return share, f"{counted(hits, 'out')} among {cards} cards, {draws} to come"


@dataclass(frozen=True)
class Bet(Result):
    _pot: float
    _bet: float
    _equity: float
    _fold_chance: float | None

    def _summary(self) -> dict[str, Any]:
        called = self._equity * (self._pot + 2 * self._bet) - self._bet
        folds = self._fold_chance or 0.0
        return {
            "method": "exact",
            "break_even_folds": -called / (self._pot - called) if called < 0 else 0.0,
            "ev": folds * self._pot + (1 - folds) * called,
            "ev_when_called": called,
            "pot": self._pot,
            "bet": self._bet,
            "equity": self._equity,
            "fold_chance": folds,
        }

    def _page(self) -> Page:
        figures = self._summary()
        needed, called = figures["break_even_folds"], money(figures["ev_when_called"], signed=True)
        holding = f"with {chance(self._equity)} equity" if self._equity else "as a pure bluff"
        lines = [
            f"When called, {holding}, it makes {called} on average.",
            f"It breaks even if they fold {chance(needed)} of the time." if needed else "It needs no folds to pay.",
        ]
        if self._fold_chance is not None:
            ev = money(figures["ev"], signed=True)
            lines.append(f"If they fold {chance(self._fold_chance)} of the time, it makes {ev} on average.")
        note = "This is against giving up the pot, with one caller and no more betting."
        return Page(f"A bet of {money(self._bet)} into a pot of {money(self._pot)}", ["\n".join(lines), note])


def bet(*, pot: Amount, bet: Amount, equity: Amount | None = None, fold_chance: Amount | None = None) -> Bet:
    """Whether a bet or shove pays. `pot` is the money before it, and `equity` is yours when called.

    `equity` and `fold_chance` are 0 unless given.
    """
    return Bet(
        parse_money(pot, "--pot"),
        parse_money(bet, "--bet"),
        0.0 if equity is None else parse_probability(equity, "--equity"),
        None if fold_chance is None else parse_probability(fold_chance, "--fold-chance"),
    )
