"""How far to sample, and where: the options that every sampling command shares."""

import random
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from oddslab.errors import InputError
from oddslab.inputs.files import FilePath
from oddslab.inputs.numbers import Amount, parse_count, parse_probability
from oddslab.runner.job import SampledJob
from oddslab.runner.parallel import parse_workers

SEED_LIMIT = 2**53  # JSON readers hold whole numbers exactly up to here.


class DaskClient(Protocol):
    def get_executor(self) -> Executor: ...


Cluster: TypeAlias = str | Executor | DaskClient


@dataclass(frozen=True)
class Plan:
    """At most one of `size` and `margin` is set; with neither, the command's own default applies."""

    size: int | None
    margin: float | None
    seed: int | None
    workers: int
    journal: FilePath | None
    cluster: Cluster | None


def new_seed() -> int:
    return random.SystemRandom().randrange(SEED_LIMIT)


def parse_plan(
    job: type[SampledJob],
    size: Amount | None,
    *,
    margin: Amount | None,
    seed: Amount | None,
    workers: Amount | None,
    journal: FilePath | None,
    cluster: Cluster | None,
) -> Plan:
    if size is not None and margin is not None:
        raise InputError(f"Give --{job.unit} or --margin, not both: each says when to stop.")
    half_width = None if margin is None else parse_probability(margin, "--margin")
    if half_width == 0:
        raise InputError("--margin must be more than 0: sampling never removes the whole error.")
    return Plan(
        size=None if size is None else parse_count(size, f"--{job.unit}", maximum=job.max_size),
        margin=half_width,
        seed=None if seed is None else parse_count(seed, "--seed", minimum=0, maximum=SEED_LIMIT - 1),
        workers=parse_workers(workers),
        journal=journal,
        cluster=cluster,
    )
