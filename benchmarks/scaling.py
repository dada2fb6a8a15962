"""How time and memory follow the size of a run, the number of workers, and a cluster."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Any

from benchmarks.timing import Timing, duration, in_fresh_process, print_head, print_row, timed
from oddslab import Result, blackjack, poker, solitaire

_SAMPLED: dict[str, tuple[Callable[..., Result], int]] = {
    "poker equity": (lambda size, **how: poker.equity(["random"] * 6, trials=size, seed=1, **how), 150_000_000),
    "blackjack simulate": (
        lambda size, **how: blackjack.simulate(count="hi-lo", ramp="1:1,2:4,3:8", rounds=size, seed=1, **how),
        100_000_000,
    ),
    "solitaire winrate": (
        lambda size, **how: solitaire.winrate("klondike", deals=size, seed=1, **how),
        1000,
    ),
}
_EXACT: dict[str, Callable[..., Result]] = {
    "poker equity --exact": partial(poker.equity, ["50%", "random"], exact=True),
    "poker grid": poker.grid,
}
_CLUSTER_DEALS = 9000
_READY_SECONDS = 2.5


def run_scaling(repeats: int) -> None:
    print_head("Command", "Size", "One worker", "Two workers", "Two processes", "Ten times the size", "Peak memory")
    for name in [*_SAMPLED, *_EXACT]:
        size = _SAMPLED[name][1] if name in _SAMPLED else 0
        rounds = [_round(name, size) for _ in range(repeats)]
        one, two, both, tenth = (median(turn.seconds for turn in column) for column in zip(*rounds, strict=True))
        small, large = rounds[-1][3].megabytes, rounds[-1][0].megabytes
        growth = [f"{one / tenth:.1f}×", f"{small:.0f} MB, then {large:.0f} MB"] if size else ["", f"{large:.0f} MB"]
        gains = f"{one / two:.2f}×", f"{2 * one / both:.2f}×"
        print_row(f"`{name}`", f"{size:,}" if size else "", duration(one), *gains, *growth)


def _round(name: str, size: int) -> list[Timing]:
    """One worker; two; two separate processes at once, which shows what the cores allow; a tenth of the size."""
    one, two = (in_fresh_process(_turn, name, size, workers) for workers in (1, 2))
    start = time.time() + _READY_SECONDS
    with ThreadPoolExecutor(2) as pool:
        both = max(pool.map(lambda _: in_fresh_process(_turn, name, size, 1, start), range(2)), key=lambda t: t.seconds)
    return [one, two, both, in_fresh_process(_turn, name, size // 10, 1) if size else one]


def _turn(name: str, size: int, workers: int, start: float = 0) -> Timing:
    if size:
        _SAMPLED[name][0](10, workers=1)
    else:
        poker.equity(["QQ+", "20%"], exact=True, workers=1)
    ask = partial(_SAMPLED[name][0], size) if size else _EXACT[name]
    time.sleep(max(start - time.time(), 0))
    return timed(lambda: ask(workers=workers).summary)


def run_cluster() -> bool:
    """Threads against a local cluster, its start included, and the cost of an empty task. False if answers differ."""
    from distributed import Client, LocalCluster

    def ask(deals: int, **where: Any) -> Timing:
        return timed(lambda: solitaire.winrate("klondike", deals=deals, seed=1, workers=2, **where).rows)

    ask(10)
    threads, cluster = ask(_CLUSTER_DEALS), ask(_CLUSTER_DEALS, cluster="local")
    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as local, Client(local) as client:
        task = timed(lambda: list(client.get_executor(pure=False).map(abs, range(1000)))).seconds / 1000
    print_head("Work", "Two threads", "`--cluster local`", "Ratio", "One empty task", "Answers")
    print_row(
        f"`solitaire winrate klondike`, {_CLUSTER_DEALS:,} deals",
        *(duration(threads.seconds), duration(cluster.seconds), f"{cluster.seconds / threads.seconds:.2f}×"),
        *(duration(task), "agree" if threads.answer == cluster.answer else "DIFFER"),
    )
    return bool(threads.answer == cluster.answer)
