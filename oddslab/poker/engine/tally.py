"""Something to count over deals, and the estimate that comes of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from oddslab.jit.decorator import Array
from oddslab.poker.engine.dealer.deals import Deals
from oddslab.poker.engine.trials import Estimate, stderr_of
from oddslab.runner.job import Record
from oddslab.runner.parallel import add_up

Task = TypeVar("Task")

_HANDS_IN_A_BLOCK = 1 << 17
"""Enough to hide Python's share of the work, and few enough to stay in the processor's cache."""
_BLOCK_NANOSECONDS = 20e6
_LISTING_NANOSECONDS = 3


class Method(NamedTuple):
    """A way to the exact means. `seconds` is worked out from the question alone, never from the clock."""

    seconds: float
    run: Callable[[int], Array]


class Tally(ABC):
    """Figures that lie from 0 to 1 in each deal."""

    deals: Deals
    nanoseconds: float
    """About what `add_block` costs for one deal."""

    @abstractmethod
    def add_block(self, hands: Array, weights: Array) -> Array:
        """The weighted sum of each figure. The block may be used up."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """All that shapes the figures, apart from the deals."""

    def headline(self, means: Array) -> tuple[Array, Array]:
        """The mean and the mean square of the figures that need an error bar. By default each is 0 or 1."""
        return means, means

    def shortcuts(self) -> list[Method]:
        return []

    @cached_property
    def exact_method(self) -> Method:
        seconds = self.deals.count * (self.nanoseconds + _LISTING_NANOSECONDS * len(self.deals.hands)) * 1e-9
        return min([Method(seconds, self._by_listing), *self.shortcuts()], key=lambda method: method.seconds)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "exact_method"}

    @property
    def trial_nanoseconds(self) -> float:
        return self.deals.drawing_nanoseconds + self.nanoseconds

    def block_size(self, nanoseconds: float) -> int:
        return max(min(_HANDS_IN_A_BLOCK // len(self.deals.hands), int(_BLOCK_NANOSECONDS / nanoseconds)), 1)

    def exact_estimate(self, workers: int) -> Estimate:
        means = self.exact_method.run(workers).clip(0, 1)
        return Estimate(means, np.zeros_like(self.headline(means)[0]))

    def sampled_estimate(self, sums: Array, trials: int) -> Estimate:
        return Estimate(sums / trials, stderr_of(*self.headline(sums / trials), trials), trials)

    def weighted_mean(
        self, add_task: Callable[[Task], tuple[Array, float]], tasks: Sequence[Task], workers: int
    ) -> Array:
        """Run tasks that each give their sums and their weight."""

        def record(task: Task) -> Record:
            sums, weight = add_task(task)
            return {"sums": sums, "weight": np.asarray(weight)}

        total = record(tasks[0]) if len(tasks) == 1 else add_up(record, tasks, workers, "Enumerating")
        if total["weight"] == 0:
            raise self.deals.never_fit()
        means: Array = total["sums"] / total["weight"]
        return means

    def _by_listing(self, workers: int) -> Array:
        size = self.block_size(self.nanoseconds)
        task_size = size * max(int(_BLOCK_NANOSECONDS / 2 / size / (self.nanoseconds + _LISTING_NANOSECONDS)), 1)

        def add_task(start: int) -> tuple[Array, float]:
            sums, weight = np.zeros(()), 0.0
            for first in range(start, min(start + task_size, self.deals.count), size):
                hands, weights = self.deals.listed(first, size)
                sums, weight = sums + self.add_block(hands, weights), weight + weights.sum()
            return sums, weight

        return self.weighted_mean(add_task, range(0, self.deals.count, task_size), workers)
