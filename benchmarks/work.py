"""The work that is timed: what oddslab is asked, what its peer is asked, and what counts as the same answer."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from oddslab import blackjack, poker, solitaire

A = "QQ+,AKs,AKo"
B = "22+,A2s+,KTs+,QJs,ATo+,KQo"
C = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,87s,76s,A8o+,KTo+,QTo+,JTo"
HANDS = 5_000_000
TRIALS = 20_000_000
ROUNDS = 10_000_000
_WARM_SECONDS = 0.5  # Longer than loading the kernels, so that the quickest questions are asked many times.
# `fc-solve -l lg` wins this deal by putting a nine in a space. Its complete scan, `-to 01ABCDE`, finds it lost.
_FALSE_WINS = {("seahaven-towers", 379)}


@dataclass(frozen=True)
class Work:
    """`ready(file)` loads the kernels with another question, so no answer can be remembered, and returns the call to
    time. `compare(ours, theirs)` raises MismatchError, or returns a remark. `write` makes the file that both read.
    """

    name: str
    title: str
    peer: str
    target: float
    ready: Callable[[Path], Callable[[], Any]]
    peer_words: Sequence[str]
    compare: Callable[[Any, Any], str]
    write: Callable[[Path], None] | None = None
    answer_of: Callable[[Any], Any] = lambda answer: answer


class MismatchError(Exception):
    pass


def within(tolerance: float, ours: float, theirs: float) -> str:
    if abs(ours - theirs) > tolerance:
        raise MismatchError(f"{ours} against {theirs}")
    return ""


def same_verdicts(game: str, ours: list[str], theirs: list[str]) -> str:
    for number, verdicts in enumerate(zip(ours, theirs, strict=True), 1):
        if set(verdicts) == {"won", "lost"} and (game, number) not in _FALSE_WINS:
            raise MismatchError(f"deal {number} is {verdicts[0]} against {verdicts[1]}")
    our_open, their_open = ours.count("undecided"), theirs.count("undecided")
    if our_open > their_open:
        raise MismatchError(f"{our_open} undecided against {their_open}")
    return f"{our_open} v {their_open} undecided"


def _write_hands(file: Path) -> None:
    decks = np.tile(np.arange(52, dtype=np.uint8), (HANDS, 1))
    np.random.default_rng(1).permuted(decks, axis=1, out=decks)[:, :7].copy().tofile(file)


def _ready_to_evaluate(file: Path) -> Callable[[], Any]:
    hands = np.fromfile(file, np.uint8).reshape(-1, 7)
    # Neither side is timed allocating its answers.
    strengths = poker.evaluate(hands[::-1].copy(), workers=1)
    return partial(poker.evaluate, hands, out=strengths, workers=1)


def _equity(
    name: str,
    title: str,
    target: float,
    players: list[str],
    warm_up: list[str],
    *,
    board: str = "",
    trials: int = 0,
    game: str = "holdem",
) -> Work:
    def ready(_: Path) -> Callable[[], Any]:
        method: dict[str, Any] = {"trials": trials, "seed": 1} if trials else {"exact": True}
        ask = partial(poker.equity, board=board, game=game, workers=1, **method)
        warm_until = time.perf_counter() + _WARM_SECONDS
        while time.perf_counter() < warm_until:
            ask(warm_up)
        return lambda: ask(players).rows[0]["equity"]

    peer = "ompeval" if game == "holdem" else "pokerhandevaluator"
    tolerance = 4 / trials**0.5 if trials else 1e-9  # Wide, as OMPEval's trials are not independent.
    return Work(name, title, peer, target, ready, ["equity", str(trials), board, *players], partial(within, tolerance))


def _ready_for_edge(_: Path) -> Callable[[], Any]:
    _ = blackjack.edge(rules="4D", workers=1).summary
    return lambda: blackjack.edge(rules="6D", workers=1).summary["player_ev"]


def _ready_to_simulate(_: Path) -> Callable[[], Any]:
    ask = partial(blackjack.simulate, count="hi-lo", ramp="1:1", penetration=0.75, seed=1, workers=1)
    ask(rules="4D", rounds=1000)
    return lambda: ask(rules="6D", rounds=ROUNDS).summary["player_ev"]


def _numbered(game: str, number: int | str) -> dict[str, Any]:
    return {"microsoft" if game == "freecell" else "number": number}


def write_deals(game: str, count: int, file: Path) -> None:
    file.write_text(
        "".join(solitaire.deal(game, **_numbered(game, n)).summary["deal"] + "\n" for n in range(1, count + 1))
    )


def _solving(name: str, game: str, peer: str, target: float, deals: int, our_budget: int, their_budget: int) -> Work:
    def ready(file: Path) -> Callable[[], Any]:
        ask = partial(solitaire.solve, game, max_nodes=our_budget, workers=1)
        ask(**_numbered(game, f"{deals + 1}-{deals + 5}"))

        def solve_all() -> Any:
            result = ask(deal=file)
            assert result.summary["deals"] == deals  # The summary needs every verdict; rows also spell out the moves.
            return result

        return solve_all

    def verdicts(result: Any) -> list[str]:
        return [row["verdict"] for row in result.rows]

    title = f"Solve {deals:,} deals of `{game}`"
    words = ["solve", game, "FILE", str(their_budget)]
    return Work(
        name,
        title,
        peer,
        target,
        ready,
        words,
        partial(same_verdicts, game),
        partial(write_deals, game, deals),
        verdicts,
    )


WORK = [
    Work(
        "evaluate",
        "Evaluate 5M random 7-card hands",
        "ompeval",
        1,
        _ready_to_evaluate,
        ["evaluate", "FILE"],
        partial(within, 0),
        _write_hands,
        answer_of=lambda values: int(np.sum(values[1:] > values[:-1])),
    ),
    _equity("exact-hands", "Exact `AhKh` v `QsQc`", 4, ["AhKh", "QsQc"], ["AdQd", "JsJc"]),
    _equity("exact-ranges", "Exact A v B", 3, [A, B], ["JJ+,AQs+", "55+,ATs+,KJs+,AJo+"]),
    _equity("exact-wide", "Exact C v random", 25, [C, "random"], [B, "random"]),
    _equity("exact-flop", "Exact random v random on `Ks9h4h`", 40, ["random"] * 2, [C, "random"], board="Ks9h4h"),
    _equity("sample-2", "Sample 2 random hands, 20M trials", 1.25, ["random"] * 2, ["random"] * 2, trials=TRIALS),
    _equity("sample-6", "Sample 6 random hands, 20M trials", 1.25, ["random"] * 6, ["random"] * 3, trials=TRIALS),
    _equity("sample-ranges", "Sample A v B v B, 20M trials", 1, [A, B, B], [A, C, C], trials=TRIALS),
    _equity("omaha", "Exact Omaha, two hands", 30, ["AsAhKsKh", "JdTd9c8c"], ["AdAcQdQc", "9s8s7h6h"], game="omaha"),
    Work(
        "edge", "Exact blackjack edge, 6 decks", "possibly-wrong", 1, _ready_for_edge, ["edge"], partial(within, 1e-9)
    ),
    Work(
        "rounds",
        "Blackjack with Hi-Lo, 10M rounds",
        "freebj",
        4.5,
        _ready_to_simulate,
        ["simulate", str(ROUNDS)],
        partial(within, 4 * 1.15 * (2 / ROUNDS) ** 0.5),  # Four standard errors of the difference.
    ),
    _solving("klondike-quick", "klondike", "lonelybot", 1, 1000, 30_000, 300_000),
    _solving("klondike-deep", "klondike", "lonelybot", 1, 300, 3_000_000, 10_000_000),
    _solving("canfield", "canfield-partial-runs", "solvitaire", 10, 100, 100_000, 500),
    _solving("seahaven", "seahaven-towers", "fc-solve", 1, 500, 1_000_000, 1_000_000),
    _solving("castle", "beleaguered-castle", "fc-solve", 1, 200, 1_000_000, 500_000),
    _solving("freecell", "freecell", "fc-solve", 1, 5000, 1_000_000, 1_000_000),
]
