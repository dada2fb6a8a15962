"""Faro. After the soda, cards come in turns of a loser and a winner; the last card, the hock, is not played."""

from fractions import Fraction
from itertools import permutations
from math import perm
from typing import Any

from oddslab.cards.notation import RANKS, SUITS
from oddslab.casino.bets import BET, HOUSE_EDGE, WINS, Bets, Column, edge_text
from oddslab.casino.shoe import Removed, Shoe, parse_shoe
from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount

_LAST_TURN = 3
# By the number of different ranks among the last three cards: the name of a call on their order, and what it pays.
_CALLS = {3: ("calling the turn", 4), 2: ("cat hop", 2)}
_RULES = "a bet on a rank stays until that rank shows; a split loses half; the hock is not played"


def faro(*, decks: Amount = 1, removed: Removed | None = None) -> Bets:
    """The house edge of a bet on a rank, by how many of it are left, and of calling the last turn.

    `removed` is every card shown so far, the soda included; without it, the bets are made before the first turn.
    Rows: `bet`, `probability` to win, `house_edge`, `turn_edge` (if left for one turn only), `pays` and `ranks`.
    """
    shoe = parse_shoe(decks, removed)
    whole = shoe.decks * len(SUITS)
    if min(shoe.left) == whole:
        unseen, setting = shoe.size - 1, f"{shoe}, after the soda"
        ranks_by_left = {whole: "not the soda's", whole - 1: "the soda's"}
    else:
        _check_between_turns(shoe)
        unseen, setting = shoe.size, str(shoe)
        ranks_by_left = {left: _ranks_with(shoe, left) for left in sorted(set(shoe.left) - {0}, reverse=True)}
    rows = [_rank_bet(left, unseen, ranks) for left, ranks in ranks_by_left.items()]
    best = min(rows, key=lambda row: row["house_edge"])
    rows += [_call(different) for different in _CALLS if unseen > _LAST_TURN or different == sum(map(bool, shoe.left))]
    columns = [Column("ranks", "Ranks"), Column("pays", "Pays", "{}:1".format), WINS, HOUSE_EDGE]
    return Bets(
        "Faro",
        f"{setting}; {_RULES}",
        {"unseen": unseen, "best": best["bet"], "house_edge": best["house_edge"]},
        rows,
        [BET, *columns, Column("turn_edge", "One turn", edge_text)],
        f"The best rank to back is one with {best['bet'].removeprefix('rank, ')}. "
        "The last card of a rank cannot be split, so the house has no edge on it. "
        "'One turn' is the edge on a bet that is taken back after one turn.",
    )


def _check_between_turns(shoe: Shoe) -> None:
    if shoe.size % 2 == 0:
        raise InputError("--removed must be the soda and two cards for each turn played, which is an odd number.")
    if shoe.size < _LAST_TURN:
        raise InputError("--removed leaves only the hock, so the deal is over.")


def _ranks_with(shoe: Shoe, left: int) -> str:
    return "".join(name for name, count in zip(RANKS, shoe.left, strict=True) if count == left)


def _rank_bet(left: int, unseen: int, ranks: str) -> dict[str, Any]:
    undecided, wins, splits = Fraction(1), Fraction(0), Fraction(0)
    for cards in range(unseen, max(left - 1, 1), -2):
        others, turns = cards - left, perm(cards, 2)
        wins += undecided * Fraction(others * left, turns)
        splits += undecided * Fraction(perm(left, 2), turns)
        undecided *= Fraction(perm(others, 2), turns)
    # A lone card is as likely to lose as to win, so the whole edge is the half taken on a split.
    return _row(f"rank, {left} left", wins, splits / 2, Fraction(perm(left, 2), perm(unseen, 2)) / 2, 1, ranks)


def _call(different_ranks: int) -> dict[str, Any]:
    name, pays = _CALLS[different_ranks]
    last_cards = [card % different_ranks for card in range(_LAST_TURN)]
    wins = Fraction(1, len(set(permutations(last_cards))))
    edge = 1 - (pays + 1) * wins
    return _row(name, wins, edge, edge, pays, None)


def _row(bet: str, wins: Fraction, edge: Fraction, turn_edge: Fraction, pays: int, ranks: str | None) -> dict[str, Any]:
    return {"bet": bet, "probability": wins, "house_edge": edge, "turn_edge": turn_edge, "pays": pays, "ranks": ranks}
