"""From a seed to the generator's state. It is apart from the sampler so that using it does not load Numba."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def seed_words(seed: int, spawn_key: tuple[int, ...] = ()) -> NDArray[Any]:
    """The four words for `start_generator`. Each spawn key gives the seed an independent stream."""
    return np.random.SeedSequence(seed, spawn_key=spawn_key).generate_state(4, np.uint64)
