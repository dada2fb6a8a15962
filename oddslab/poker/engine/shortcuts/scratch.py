"""Working arrays that outlive a call. For work that takes microseconds, fresh memory costs more in page faults."""

import threading
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

_per_thread = threading.local()


def reused(name: str, dtype: type, *shape: int) -> NDArray[Any]:
    """This thread's array of that name, holding whatever it held last. A name always has the same type."""
    arrays: dict[str, NDArray[Any]] = vars(_per_thread)
    size = prod(shape)
    if name not in arrays or len(arrays[name]) < size:
        arrays[name] = np.empty(size, dtype)
    return arrays[name][:size].reshape(shape)
