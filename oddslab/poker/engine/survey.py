"""Answers some tallies together: exactly where that is cheap or asked for, and else by sampling."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import Any, TypeVar

import numpy as np

from oddslab.errors import InputError
from oddslab.poker.engine.tally import Tally
from oddslab.poker.engine.trials import Effort, Estimate, Findings, TrialsJob
from oddslab.runner.intervals import Z95
from oddslab.runner.job import Batch, Record
from oddslab.runner.sampling import Sample, sample
from oddslab.runner.stopping import check_stop

Answer = TypeVar("Answer")

DEFAULT_MARGIN = 0.0005
CHEAP_SECONDS = 2.0
_MAX_EXACT_SECONDS = 1800
_MAX_DEFAULT_SAMPLING_SECONDS = 30
_BATCH_NANOSECONDS = 10e6
_LEAST_TALLY_NANOSECONDS = 1e6
"""Shorter turns leave threads waiting for Python."""
_LEAST_BATCH = 16


@dataclass(frozen=True)
class SurveyJob(TrialsJob):
    """A trial is one deal for each tally."""

    tallies: Sequence[Tally]

    @property
    def trial_nanoseconds(self) -> float:
        return sum(tally.trial_nanoseconds for tally in self.tallies)

    @property
    def batch_size(self) -> int:
        nanoseconds = max(_BATCH_NANOSECONDS, _LEAST_TALLY_NANOSECONDS * len(self.tallies))
        return max(1 << round(np.log2(nanoseconds / self.trial_nanoseconds).clip(0)), _LEAST_BATCH)

    def question(self) -> dict[str, Any]:
        """The first tally in words, for people who read a journal, and a digest of every tally's cards and weights."""
        first, whole = self.tallies[0], json.dumps([[tally.as_json(), tally.deals.as_json()] for tally in self.tallies])
        digest = hashlib.sha256(whole.encode()).hexdigest()[:16]
        return first.as_json() | {"cards": first.deals.labels(), "digest_of_cards_and_weights": digest}

    def run_batch(self, batch: Batch) -> Record:
        state = batch.seed_words()
        record: Record = {}
        for number, tally in enumerate(self.tallies):
            ones = np.ones(min(tally.block_size(tally.trial_nanoseconds), batch.size))
            sums = np.zeros(())
            for first in range(0, batch.size, len(ones)):
                check_stop()
                weights = ones[: batch.size - first]
                sums = sums + tally.add_block(tally.deals.drawn(state, len(weights)), weights)
            record[f"tally{number}"] = sums
        return record

    def estimates(self, total: Record, size: int) -> list[Estimate]:
        return [tally.sampled_estimate(total[f"tally{number}"], size) for number, tally in enumerate(self.tallies)]

    def half_width(self, total: Record, size: int) -> float:
        return Z95 * max(float(estimate.stderr.max()) for estimate in self.estimates(total, size))


def survey(
    tallies: Sequence[Tally],
    effort: Effort,
    finish: Callable[[Findings], Answer],
    *,
    margin: float = DEFAULT_MARGIN,
    cheap_seconds: float = CHEAP_SECONDS,
) -> Answer:
    """Unless told otherwise, enumerate the cheapest tallies while they fit `cheap_seconds`, and sample the rest."""
    exact = {
        number: tallies[number].exact_estimate(effort.plan.workers)
        for number in _to_enumerate(tallies, effort, cheap_seconds)
    }
    job = SurveyJob([tally for number, tally in enumerate(tallies) if number not in exact])

    def conclude(drawn: Sample | None) -> Answer:
        sampled = iter(job.estimates(drawn.total, drawn.size) if drawn else [])
        return finish(Findings([exact.get(number) or next(sampled) for number in range(len(tallies))], drawn))

    if not job.tallies:
        return conclude(None)
    # Ranges that seldom fit make each trial slow. Then a wider interval serves better than a long wait.
    affordable = ceil(_MAX_DEFAULT_SAMPLING_SECONDS * 1e9 / job.trial_nanoseconds)
    if affordable < (Z95 / 2 / margin) ** 2:
        return sample(job, effort.plan, conclude, default_size=affordable)
    return sample(job, effort.plan, conclude, default_margin=margin)


def _to_enumerate(tallies: Sequence[Tally], effort: Effort, cheap_seconds: float) -> list[int]:
    if effort.must_sample:
        return []
    costs = [tally.exact_method.seconds for tally in tallies]
    if effort.exact and sum(costs) > _MAX_EXACT_SECONDS:
        raise InputError(
            f"An exact answer would take {_duration(sum(costs))}; the limit is {_MAX_EXACT_SECONDS // 60} minutes. "
            "Leave out --exact to sample it, or name more cards."
        )
    cheapest_first = sorted(range(len(costs)), key=costs.__getitem__)
    spent = accumulate(costs[number] for number in cheapest_first)
    return [
        number for number, total in zip(cheapest_first, spent, strict=True) if effort.exact or total <= cheap_seconds
    ]


def _duration(seconds: float) -> str:
    if seconds > 2 * 365 * 86_400:
        return "years"
    unit, length = ("days", 86_400) if seconds > 2 * 86_400 else ("hours", 3600) if seconds > 7200 else ("minutes", 60)
    return f"about {seconds / length:,.0f} {unit}"
