"""How time and memory follow the size of a run, the number of workers, and a cluster."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from benchmarks.timing import Timing, duration, in_fresh_process, print_head, print_row, timed
from oddslab import Result, blackjack, poker, solitaire

_SAMPLED: dict[str, tuple[Callable[..., Result], int]] = {
    "poker equity": (lambda size, **how: poker.equity(["random"] * 6, trials=size, seed=1, **how), 50_000_000),
    "blackjack simulate": (
        lambda size, **how: blackjack.simulate(count="hi-lo", ramp="1:1,2:4,3:8", rounds=size, seed=1, **how),
        100_000_000,
    ),
    "solitaire winrate": (
        lambda size, **how: solitaire.winrate("klondike", deals=size, max_nodes=100_000, seed=1, **how),
        3000,
    ),
}
_EXACT: dict[str, Callable[..., Result]] = {
    "poker equity --exact": partial(poker.equity, ["50%", "random"], exact=True),
    "poker grid": poker.grid,
}
_CLUSTER_DEALS = 9000


def run_scaling(repeats: int) -> None:
    print_head("Command", "Size", "One worker", "Two workers gain", "Ten times the size takes", "Peak memory")
    for name, (_, size) in _SAMPLED.items():
        turns = [(size, 1), (size, 2), (size // 10, 1)]
        rounds = [[in_fresh_process(_sampled, name, *turn) for turn in turns] for _ in range(repeats)]
        one, two, tenth = (median(turn.seconds for turn in column) for column in zip(*rounds, strict=True))
        memory = f"{rounds[-1][2].megabytes:.0f} MB, then {rounds[-1][0].megabytes:.0f} MB"
        print_row(f"`{name}`", f"{size:,}", duration(one), f"{one / two:.2f}×", f"{one / tenth:.1f}×", memory)
    for name in _EXACT:
        rounds = [[in_fresh_process(_exact, name, workers) for workers in (1, 2)] for _ in range(repeats)]
        one, two = (median(turn.seconds for turn in column) for column in zip(*rounds, strict=True))
        print_row(f"`{name}`", "", duration(one), f"{one / two:.2f}×", "", f"{rounds[-1][0].megabytes:.0f} MB")


def _sampled(name: str, size: int, workers: int) -> Timing:
    ask, _ = _SAMPLED[name]
    ask(10, workers=1)
    return timed(lambda: ask(size, workers=workers).summary)


def _exact(name: str, workers: int) -> Timing:
    poker.equity(["10%", "20%"], exact=True)
    return timed(lambda: _EXACT[name](workers=workers).summary)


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
