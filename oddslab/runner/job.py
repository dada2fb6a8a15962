"""What a game gives the runner."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from oddslab.cards.seeds import seed_words

Record: TypeAlias = dict[str, NDArray[Any]]
"""What a batch found: small, named arrays of finite numbers."""


def add_records(total: Record | None, record: Record) -> Record:
    return record if total is None else {name: total[name] + values for name, values in record.items()}


@dataclass(frozen=True)
class Batch:
    """A run's batch `number`: `size` trials, which follow `first` earlier ones."""

    seed: int
    number: int
    first: int
    size: int

    def seed_words(self) -> NDArray[Any]:
        """The start of this batch's own random stream, for `start_generator`."""
        return seed_words(self.seed, (self.number,))


class SampledJob(ABC):
    """A question answered by sampling. It is pickled for clusters, so it holds its description and no large table."""

    command: ClassVar[str]
    """As in "poker equity"."""
    unit: ClassVar[str]
    """What is counted, which is also the size option's name: "trials", "rounds" or "deals"."""
    max_size: ClassVar[int] = 10**13
    engine: ClassVar[int] = 1
    """Raised whenever a batch's record changes for the same seed, so that journals are never mixed."""

    @property
    @abstractmethod
    def batch_size(self) -> int:
        """Depends on the question alone. Aim for 5 to 100 ms of work."""

    @abstractmethod
    def question(self) -> dict[str, Any]:
        """Everything that shapes the records except seed, size and budget, as JSON values."""

    @abstractmethod
    def run_batch(self, batch: Batch) -> Record:
        """Called from many threads at once. A batch that can last long calls `check_stop` between kernel calls."""

    @abstractmethod
    def half_width(self, total: Record, size: int) -> float:
        """The widest 95% half-width among the rows, after `size` trials; infinite while it is too early to tell."""

    def merge(self, total: Record | None, record: Record) -> Record:
        return add_records(total, record)

    @property
    def budget(self) -> int:
        """A search limit that a resumed run may raise, or 0 if there is none."""
        return 0

    def retry(self, batch: Batch, record: Record) -> Record:
        """Improve on a record that was made under a smaller budget."""
        return self.run_batch(batch)


Task: TypeAlias = tuple[Batch, Record | None]
"""A batch to run, with its record from a smaller budget if a journal holds one."""


def run_task(job: SampledJob, task: Task) -> Record:
    batch, earlier = task
    return job.run_batch(batch) if earlier is None else job.retry(batch, earlier)
