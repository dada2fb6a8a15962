"""One timed call, in a process of its own, so that its peak memory is its own."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple


class Timing(NamedTuple):
    seconds: float
    answer: Any
    megabytes: float = 0
    reading_seconds: float = 0


def timed(call: Callable[[], Any]) -> Timing:
    start = time.perf_counter()
    answer = call()
    return Timing(time.perf_counter() - start, answer, _peak_megabytes())


def in_fresh_process(function: Callable[..., Timing], *arguments: Any) -> Timing:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def ask_peer(command: Sequence[str]) -> Timing:
    """A peer times itself, leaving out its start-up, and prints {"seconds": ..., "answer": ...}."""
    reply = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    return Timing(reply["seconds"], reply["answer"])


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*headers: str) -> None:
    print()
    print_row(*headers)
    print_row(*["---"] * len(headers))


def _peak_megabytes() -> float:
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    # Linux's getrusage would count the parent's peak too.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
