"""What Caribbean Stud pays, in antes. The player folds, or raises by twice the ante."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from oddslab.errors import InputError, quoted
from oddslab.inputs.numbers import Amount, parse_count

Pays: TypeAlias = str | Iterable[Amount]

FOLD = -1
RAISE = 2
USUAL_PAYS = "1,2,3,4,5,7,20,50,100"
LOWEST_QUALIFIER = "Ah Kd 4c 3c 2c"

_PAID_HANDS = 9
_MAX_PAYOUT = 10_000


class Showdowns(NamedTuple):
    """How many of the dealer's possible hands end each way. The fields are numbers, or arrays with one a hand."""

    unqualified: Any
    won: Any
    tied: Any
    lost: Any

    def raise_result(self, payout: Any) -> Any:
        """The antes won by raising, over all these hands."""
        return self.unqualified + (1 + RAISE * payout) * self.won - (1 + RAISE) * self.lost


def parse_pays(pays: Pays) -> tuple[int, ...]:
    """What the raise pays to one, for each of poker's categories: a high card pays as a pair does."""
    text = " ".join(map(str, pays)) if isinstance(pays, Iterable) and not isinstance(pays, str) else str(pays)
    words = text.replace(",", " ").replace("/", " ").split()
    if len(words) != _PAID_HANDS:
        raise InputError(
            f"--pays takes {_PAID_HANDS} numbers, from a pair or less up to a royal flush, as in {USUAL_PAYS}, "
            f"not {len(words)}: {quoted(text)}."
        )
    payouts = [parse_count(word, "Each of --pays", maximum=_MAX_PAYOUT) for word in words]
    return (payouts[0], *payouts)


def rules_text(payouts: tuple[int, ...]) -> str:
    return (
        "One deck; fold, or raise by twice the ante; the dealer qualifies with ace-king; the raise pays "
        f"{'/'.join(map(str, payouts[1:]))} from a pair or less to a royal flush; no jackpot"
    )
