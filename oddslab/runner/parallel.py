"""Spreads tasks over threads, or any executor, and hands their answers back in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import reduce
from typing import TypeVar

from oddslab.inputs.numbers import Amount, parse_count
from oddslab.runner.job import Record, add_records
from oddslab.runner.progress import ProgressBar
from oddslab.runner.stopping import POLL_SECONDS, check_stop, stoppable

Task = TypeVar("Task")
Answer = TypeVar("Answer")

MAX_WORKERS = 1024
_RUNNING_PER_WORKER = 3
# Finished answers wait behind a slow task; this many keep the other workers busy meanwhile, in bounded memory.
_WAITING_PER_WORKER = 256


def parse_workers(workers: Amount | None) -> int:
    """The number of threads asked for, or else of the cores that this process may use."""
    if workers is not None:
        return parse_count(workers, "--workers", maximum=MAX_WORKERS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable[[Task], Answer], tasks: Sequence[Task], workers: int, label: str = ""
) -> Generator[Answer, None, None]:
    """`map` on threads. With a label, a long run shows a progress bar."""
    with ProgressBar(label) as bar, closing(on_threads(function, tasks, min(workers, len(tasks)))) as answers:
        for done, answer in enumerate(answers, 1):
            bar.show(done / len(tasks))
            yield answer


def add_up(function: Callable[[Task], Record], tasks: Sequence[Task], workers: int, label: str = "") -> Record:
    """The sum of an exact job's records. The tasks must not depend on `workers`, or rounding could."""
    return reduce(add_records, map_in_order(function, tasks, workers, label))


def on_threads(
    function: Callable[[Task], Answer], tasks: Iterable[Task], workers: int
) -> Generator[Answer, None, None]:
    if workers <= 1:
        for task in tasks:
            check_stop()
            yield function(task)
        return
    stop = threading.Event()
    work = stoppable(function, stop)
    pool = ThreadPoolExecutor(workers, thread_name_prefix="oddslab")
    try:
        yield from in_order((pool.submit(work, task) for task in tasks), lambda: workers)
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)


def in_order(submissions: Iterable[Future[Answer]], workers: Callable[[], int]) -> Generator[Answer, None, None]:
    """The futures' results in order. `submissions` is lazy, and is drawn on only as fast as the workers need."""
    unsubmitted = iter(submissions)
    queue: deque[Future[Answer]] = deque()
    running: set[Future[Answer]] = set()
    try:
        while True:
            check_stop()
            running = {future for future in running if not future.done()}
            slots = workers()
            while len(running) < _RUNNING_PER_WORKER * slots and len(queue) < _WAITING_PER_WORKER * slots:
                future = next(unsubmitted, None)
                if future is None:
                    break
                queue.append(future)
                running.add(future)
            if not queue:
                return
            if queue[0].done():
                yield queue.popleft().result()
            else:
                wait(running, POLL_SECONDS, FIRST_COMPLETED)
    finally:
        for future in queue:
            future.cancel()
