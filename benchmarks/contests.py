"""oddslab and a peer take turns at the same work."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from benchmarks.timing import Timing, ask_peer, duration, in_fresh_process, print_head, print_row, timed
from benchmarks.work import WORK, MismatchError, Work

_ENOUGH_PEER_SECONDS = 20  # A peer that has run this long is not asked again: its noise is small by then.
_BARE_SCRIPT = """
from numba import njit

@njit(cache=True)
def double(number):
    return 2 * number

print(double(21))
"""


def run_contests(names: Sequence[str], peers: Mapping[str, list[str]], repeats: int) -> bool:
    """Print the table. False if any answers differ."""
    chosen = [work for work in WORK if work.name in names]
    if chosen:
        print_head("Work", "oddslab", "Peak", "Peer", "Its time", "Ratio", "Goal", "Answers")
    agreements = [_contest(work, peers.get(work.peer), repeats) for work in chosen]
    return all(agreements)


def _contest(work: Work, peer: list[str] | None, repeats: int) -> bool:
    ours: list[Timing] = []
    theirs: list[Timing] = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.jsonl")
        if work.write:
            work.write(file)
        for turns_left in range(repeats, 0, -1):
            ours.append(in_fresh_process(_our_turn, work.name, file, turns_left == 1))
            if peer and sum(turn.seconds for turn in theirs) < _ENOUGH_PEER_SECONDS:
                theirs.append(ask_peer([*peer, *(str(file) if word == "FILE" else word for word in work.peer_words)]))
    our_time = median(turn.seconds for turn in ours)
    # The first turn may have had to compile.
    start = [work.title, duration(our_time), f"{ours[-1].megabytes:.0f} MB", work.peer]
    if not theirs:
        print_row(*start, "absent", "", f"{work.target:g}×", "")
        return True
    their_time = median(turn.seconds for turn in theirs)
    ratio = their_time / our_time
    try:
        agreed, remark = True, "; ".join(filter(None, ["agree", work.compare(ours[-1].answer, theirs[0].answer)]))
    except MismatchError as mismatch:
        agreed, remark = False, f"DIFFER: {mismatch}"
    goal = f"{work.target:g}×" + ("" if ratio >= work.target else ", missed")
    with_moves = f" ({their_time / (our_time + ours[-1].reading_seconds):.2g}×)" if "solve" in work.peer_words else ""
    print_row(*start, duration(their_time), f"{ratio:.3g}×{with_moves}", goal, remark)
    return agreed


def _our_turn(name: str, file: Path, read_answer: bool) -> Timing:
    work = next(work for work in WORK if work.name == name)
    timing = timed(work.ready(file))
    reading = timed(lambda: work.answer_of(timing.answer) if read_answer else None)
    return timing._replace(answer=reading.answer, reading_seconds=reading.seconds)


def run_start_up(repeats: int) -> None:
    """Whole processes, from a cold cache and a warm one, against the least that any Numba program takes."""
    print_head("Command", "First run", "Later runs", "One cached Numba call", "Ratio", "Goal")
    for line in ("poker equity AhKh QsQc", "blackjack hand T,6 --dealer T", "solitaire solve klondike --number 1"):
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "bare.py")
            script.write_text(_BARE_SCRIPT)
            commands = (["-m", "oddslab", *line.split()], [str(script)])
            first, *later = [[_process_seconds(words, folder) for words in commands] for _ in range(2 * repeats + 1)]
        ours, bare = (median(column) for column in zip(*later, strict=True))
        goal = "at most 1.4×" + ("" if ours <= 1.4 * bare else ", missed")
        print_row(f"`{line}`", duration(first[0]), duration(ours), duration(bare), f"{ours / bare:.2f}×", goal)


def _process_seconds(words: list[str], cache: str) -> float:
    environment = os.environ | {"ODDSLAB_CACHE_DIR": cache}
    return timed(lambda: subprocess.run([sys.executable, *words], env=environment, capture_output=True, check=True))[0]
