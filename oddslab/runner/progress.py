"""A progress bar on stderr: only on a terminal, and only once a run has lasted long enough to want one."""

import sys
import threading
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5
_one_bar_at_a_time = threading.Lock()


class ProgressBar:
    def __init__(self, label: str) -> None:
        self._label = label
        self._wanted = bool(label) and sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + _DELAY_SECONDS
        self._display: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display is not None:
            self._display.stop()
            _one_bar_at_a_time.release()

    def show(self, share_done: float) -> None:
        if self._display is None:
            if not self._wanted or time.monotonic() < self._due or not _one_bar_at_a_time.acquire(blocking=False):
                return
            self._display = _start_display(self._label)
        self._display.update(self._display.task_ids[0], completed=min(share_done, 1))


def _start_display(label: str) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    display = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=5)
    display.add_task(label, total=1)
    display.start()
    return display
