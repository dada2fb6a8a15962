"""A job that needs no compiler: how often does a die show a six?"""

from dataclasses import dataclass

import numpy as np

from oddslab.runner.intervals import Z95, share_stderr
from oddslab.runner.job import SampledJob
from oddslab.runner.plan import parse_plan
from oddslab.runner.sampling import sample


@dataclass(frozen=True)
class Dice(SampledJob):
    sides: int = 6
    command = "dice"
    unit = "trials"
    batch_size = 1000

    def question(self):
        return {"sides": self.sides}

    def run_batch(self, batch):
        rolls = np.random.default_rng(batch.seed_words()).random(batch.size) * self.sides
        # The float sum shows up any change in the order of merging.
        return {"sixes": np.array([np.sum(rolls < 1)]), "pips": np.array(rolls.sum())}

    def half_width(self, total, size):
        return Z95 * share_stderr(total["sixes"][0], size)


def roll(trials=None, job=None, margin=None, seed=None, workers=1, journal=None, cluster=None):
    plan = parse_plan(Dice, trials, margin=margin, seed=seed, workers=workers, journal=journal, cluster=cluster)
    return sample(job or Dice(), plan, as_dict, default_size=5000)


def as_dict(run):
    return {**run.summary("trials"), "sixes": int(run.total["sixes"][0]), "pips": float(run.total["pips"])}
