"""Numbers as people read them."""

import math
from collections.abc import Iterable

_MAX_DECIMALS = 10


def supported_decimals(half_width: float) -> int:
    """The decimals that show an error to one significant digit, or two when it starts with 1 or 2."""
    if not 0 < half_width < math.inf:
        return 0
    return min(max(-math.floor(math.log10(half_width / 3)), 0), _MAX_DECIMALS)


def number(value: float, decimals: int, *, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}z,.{decimals}f}"


def percent(value: float, decimals: int = 2, *, signed: bool = False) -> str:
    return number(100 * value, decimals, signed=signed) + "%"


def chance(probability: float, decimals: int = 2) -> str:
    """An exact probability, with further digits where rounding would make it look impossible or certain."""
    gap = float(f"{100 * min(probability, 1 - probability):.2g}")
    if 1e-13 < gap < 10.0 ** (1 - decimals):
        decimals = 1 - math.floor(math.log10(gap))
    return percent(probability, decimals)


def plus_minus(value: float, half_width: float, *, signed: bool = False) -> str:
    """A sampled number with its 95% half-width: `12.3 ± 0.4`."""
    if not math.isfinite(half_width):
        return f"{number(value, 0, signed=signed)} ± ?"
    decimals = supported_decimals(half_width)
    return f"{number(value, decimals, signed=signed)} ± {number(half_width, decimals)}"


def percent_plus_minus(value: float, half_width: float, *, signed: bool = False) -> str:
    """A sampled share with its 95% half-width in points: `46.21% ± 0.05`."""
    return plus_minus(100 * value, 100 * half_width, signed=signed).replace(" ±", "% ±")


def percent_range(low: float, high: float) -> str:
    """An interval that need not be even about its estimate: `78% to 85%`."""
    decimals = supported_decimals(50 * (high - low))
    return f"{percent(low, decimals)} to {percent(high, decimals)}"


def odds_against(probability: float) -> float | None:
    """Misses to each hit; None for what cannot happen."""
    return (1 - probability) / probability if probability > 0 else None


def odds_text(against: float | None) -> str:
    """Odds to one: `4.22:1`, `20:1`, `649,739:1`, or `1:3` for what happens more often than not."""
    if against is None:
        return "never"
    if against <= 0:
        return "always"
    ratio = max(against, 1 / against)
    text = number(ratio, 0) if ratio >= 1000 else number(ratio, 1 if ratio >= 100 else 2).rstrip("0").rstrip(".")
    return f"{text}:1" if against >= 1 else f"1:{text}"


def money(amount: float, *, signed: bool = False) -> str:
    """Whole amounts plainly, others to the cent, and small change with enough digits to see it."""
    if abs(amount - round(amount)) < 1e-9:
        return number(amount, 0, signed=signed)
    return number(amount, max(2, 1 - math.floor(math.log10(abs(amount)))), signed=signed)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
