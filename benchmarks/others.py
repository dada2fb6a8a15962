"""Comparisons that are not a ratio of times on one core."""

import tempfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import ask_peer, duration, print_head, print_row, timed
from benchmarks.work import write_deals
from oddslab import poker, solitaire
from oddslab.runner.intervals import wilson_interval

_HANDS = 200_000
_GAMES = 200
_CARD_NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def run_python_libraries() -> bool:
    """Evaluators from PyPI, called a hand at a time as they must be. False if one orders the hands differently."""
    hands = np.random.default_rng(1).random((_HANDS, 52)).argsort()[:, :7].astype(np.uint8)
    poker.evaluate(hands[:10], workers=1)
    ours = timed(lambda: poker.evaluate(hands, workers=1))
    print_head("Library", f"{_HANDS:,} hands", "oddslab", "Ratio", "Answers")
    agreements = []
    for name in ("pkrbot", "eval7", "phevaluator"):
        if find_spec(name) is None:
            print_row(name, "absent", duration(ours.seconds), "", "")
            continue
        theirs = timed(_library_call(name, hands.tolist()))
        agreements.append(np.array_equal(_places(ours.answer), _places(theirs.answer)))
        ratio = f"{theirs.seconds / ours.seconds:.0f}×"
        print_row(
            name, duration(theirs.seconds), duration(ours.seconds), ratio, "agree" if agreements[-1] else "DIFFER"
        )
    return all(agreements)


def _library_call(name: str, hands: list[list[int]]) -> Callable[[], list[int]]:
    library = import_module(name)
    if name == "phevaluator":
        return lambda: [-library.evaluate_cards(*hand) for hand in hands]
    cards = [library.Card(text) for text in _CARD_NAMES]
    their_hands = [[cards[card] for card in hand] for hand in hands]
    return lambda: list(map(library.evaluate, their_hands))


def _places(values: Any) -> Any:
    return np.unique(values, return_inverse=True)[1]


def run_hidden_cards(lonelybot: list[str] | None) -> None:
    """Klondike, drawing three, by players who cannot see the face-down cards."""
    ask = partial(solitaire.winrate, "klondike", player=["expert"], effort=100_000, seed=1, workers=1)
    ask(deals=1)
    ours = timed(lambda: ask(deals=_GAMES).rows[0]["won"])
    print_head("Player", "Games", "Won (95% interval)", "Time a game")
    _print_player("oddslab `expert --effort 100k`", ours.answer, ours.seconds)
    if not lonelybot:
        print_row("lonelybot", "absent", "", "")
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "deals.jsonl")
        write_deals("klondike", _GAMES, file)
        theirs = ask_peer([*lonelybot, "play", "klondike", str(file), "100"])
    _print_player("lonelybot", theirs.answer.count("won"), theirs.seconds)


def _print_player(name: str, won: int, seconds: float) -> None:
    low, high = wilson_interval(won, _GAMES)
    print_row(name, _GAMES, f"{won / _GAMES:.0%} ({low:.0%} to {high:.0%})", duration(seconds / _GAMES))
