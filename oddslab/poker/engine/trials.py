"""How hard to work on a question, and what was found. No kernel is loaded here, so bad options are refused at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.errors import InputError
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_switch
from oddslab.results.wording import chance, percent, percent_plus_minus, supported_decimals
from oddslab.runner.intervals import Z95
from oddslab.runner.job import SampledJob
from oddslab.runner.plan import Cluster, Plan, parse_plan
from oddslab.runner.sampling import Sample


class TrialsJob(SampledJob):
    command = "poker"
    unit = "trials"


class Effort(NamedTuple):
    plan: Plan
    exact: bool = False

    @property
    def sampling_options(self) -> list[str]:
        """Those given that ask for sampling."""
        plan = self.plan
        given = {"--trials": plan.size, "--margin": plan.margin, "--journal": plan.journal, "--cluster": plan.cluster}
        return [name for name, value in given.items() if value is not None]

    @property
    def must_sample(self) -> bool:
        return bool(self.sampling_options)

    def refuse_sampling(self, reason: str) -> None:
        if self.must_sample:
            raise InputError(f"{self.sampling_options[0]} is for sampling, but {reason}. Leave it out.")


class Estimate(NamedTuple):
    """The means of a tally's figures, and the standard errors of its headline ones. `trials` is 0 if it is exact."""

    means: NDArray[Any]
    stderr: NDArray[Any]
    trials: int = 0


class Findings(NamedTuple):
    """An estimate for each tally, and the sample behind those that are not exact."""

    estimates: list[Estimate]
    sample: Sample | None = None

    def summary(self) -> dict[str, Any]:
        return self.sample.summary("trials") if self.sample else {"method": "exact", "trials": None, "seed": None}

    def method_line(self) -> str:
        return f"{self.sample.method_line('trials')} ± gives the 95% interval." if self.sample else "Exact."


def stderr_of(mean: Any, mean_square: Any, trials: int) -> Any:
    """The standard error of values from 0 to 1, or 0 for an exact figure, which has no trials.

    Its 95% interval reaches the far end of Wilson's, so it stays honest even when every trial went the same way.
    """
    if not trials:
        return 0.0
    scatter = trials * np.maximum(mean_square - mean**2, 0)
    return (np.sqrt(scatter + Z95**2 / 4) + Z95 * np.abs(mean - 0.5)) / (trials + Z95**2)


def share_text(share: float, stderr: float) -> str:
    """An exact share, or a sampled one with its 95% half-width."""
    return percent_plus_minus(share, Z95 * stderr) if stderr else chance(share)


def rounded_text(share: float, trials: int) -> str:
    """An exact share, or a sampled one to the digits that its error supports, where the error is stated apart."""
    return percent(share, supported_decimals(100 * Z95 * stderr_of(0.5, 0.5, trials))) if trials else chance(share)


def parse_effort(
    exact: bool,
    trials: Amount | None,
    margin: Amount | None,
    seed: Amount | None,
    workers: Amount | None,
    journal: FilePath | None,
    cluster: Cluster | None,
) -> Effort:
    plan = parse_plan(TrialsJob, trials, margin=margin, seed=seed, workers=workers, journal=journal, cluster=cluster)  # type: ignore[type-abstract]
    effort = Effort(plan, parse_switch(exact, "--exact"))
    if exact:
        effort.refuse_sampling("--exact asks for enumeration")
    return effort
