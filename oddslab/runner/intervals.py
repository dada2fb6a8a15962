"""Standard errors and 95% intervals."""

import math

Z95 = 1.959963984540054
"""A 95% interval reaches this many standard errors either way."""


def mean_stderr(total: float, total_of_squares: float, size: int) -> float:
    """The standard error of the mean of `size` independent values; infinite for fewer than two."""
    if size < 2:
        return math.inf
    variance = (float(total_of_squares) - float(total) ** 2 / size) / (size - 1)
    return math.sqrt(max(variance, 0.0) / size)


def share_stderr(hits: int, size: int) -> float:
    share = hits / size
    return math.sqrt(share * (1 - share) / size)


def wilson_interval(hits: float, size: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest near 0 and 1 and in small samples."""
    centre = (hits + Z95**2 / 2) / (size + Z95**2)
    reach = Z95 * math.sqrt(hits * (size - hits) / size + Z95**2 / 4) / (size + Z95**2)
    return (0.0 if hits == 0 else centre - reach), (1.0 if hits == size else centre + reach)
