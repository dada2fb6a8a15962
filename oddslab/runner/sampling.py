"""Runs a sampled job to a size or a margin."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from typing import Any, TypeVar

from oddslab.errors import InputError
from oddslab.runner.job import Batch, Record, SampledJob, Task, run_task
from oddslab.runner.parallel import on_threads
from oddslab.runner.plan import Plan, new_seed
from oddslab.runner.progress import ProgressBar
from oddslab.runner.stopping import Interrupted, check_stop

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Sample:
    """The merged records of `size` trials. It is `partial` when Ctrl-C ended the run."""

    total: Record
    size: int
    seed: int
    partial: bool = False

    def summary(self, unit: str) -> dict[str, Any]:
        """The summary keys that every sampled result has."""
        return {"method": "monte-carlo", unit: self.size, "seed": self.seed, "partial": self.partial}

    def method_line(self, unit: str) -> str:
        """How the answer was got, for people."""
        stopped = "Stopped early. " if self.partial else ""
        return f"{stopped}Sampled: {self.size:,} {unit if self.size != 1 else unit[:-1]}, seed {self.seed}."


def sample(
    job: SampledJob,
    plan: Plan,
    finish: Callable[[Sample], Answer],
    *,
    default_size: int | None = None,
    default_margin: float | None = None,
) -> Answer:
    """Run the job and `finish` its sample into a result. Ctrl-C raises `Interrupted`, with the result so far."""
    if plan.size is None and plan.margin is None:
        plan = replace(plan, size=default_size, margin=default_margin)
    so_far: Sample | None = None
    try:
        with ProgressBar(job.unit.capitalize()) as bar, closing(_records(job, plan)) as records:
            for batch, record in records:
                total = job.merge(so_far.total if so_far else None, record)
                so_far = Sample(total, batch.first + batch.size, batch.seed)
                share_done = _share_done(job, plan, so_far)
                if share_done >= 1:
                    break
                bar.show(share_done)
    except KeyboardInterrupt:
        if so_far is None:
            raise
        raise Interrupted(finish(replace(so_far, partial=True))) from None
    assert so_far is not None
    return finish(so_far)


def _records(job: SampledJob, plan: Plan) -> Generator[tuple[Batch, Record], None, None]:
    """Every batch in order, with its record: from the journal if it is there, else freshly run."""
    if plan.journal is None:
        seed = new_seed() if plan.seed is None else plan.seed
        with closing(_run(job, plan, ((batch, None) for batch in _batches(job, plan, seed)))) as fresh:
            yield from zip(_batches(job, plan, seed), fresh, strict=True)
        return
    from oddslab.runner.journal import open_journal

    with open_journal(plan.journal, job, plan.seed) as journal:
        unfinished = filterfalse(journal.is_finished, _batches(job, plan, journal.seed))
        with closing(_run(job, plan, ((batch, journal.record(batch)) for batch in unfinished))) as fresh:
            for batch in _batches(job, plan, journal.seed):
                check_stop()
                record = journal.record(batch) if journal.is_finished(batch) else None
                if record is None:
                    record = next(fresh)
                    journal.append(batch, record)
                yield batch, record


def _run(job: SampledJob, plan: Plan, tasks: Iterator[Task]) -> Generator[Record, None, None]:
    if plan.cluster is None:
        one_batch = plan.size is not None and plan.size <= job.batch_size
        return on_threads(partial(run_task, job), tasks, 1 if one_batch else plan.workers)
    from oddslab.runner.cluster import on_cluster

    return on_cluster(job, tasks, plan.cluster, plan.workers)


def _batches(job: SampledJob, plan: Plan, seed: int) -> Iterator[Batch]:
    size, batch_size = plan.size or job.max_size, job.batch_size
    for number, first in enumerate(range(0, size, batch_size)):
        yield Batch(seed, number, first, min(batch_size, size - first))


def _share_done(job: SampledJob, plan: Plan, so_far: Sample) -> float:
    if plan.margin is None:
        return so_far.size / (plan.size or job.max_size)
    half_width = job.half_width(so_far.total, so_far.size)
    if not math.isfinite(half_width):
        return 0.0
    if half_width <= plan.margin:
        return 1.0
    share = (plan.margin / half_width) ** 2  # The error shrinks as the square root of the size.
    if share * job.max_size < so_far.size:
        raise InputError(
            f"A margin of {100 * plan.margin:g}% would take over the limit of {job.max_size:,} {job.unit}. "
            "Ask for a wider one."
        )
    return share
