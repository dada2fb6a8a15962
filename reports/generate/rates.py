"""Solitaire win rates, as the reports print them."""

from collections.abc import Mapping
from typing import Any

from oddslab.results.wording import percent, supported_decimals


def rate_text(row: Mapping[str, Any]) -> str:
    """The share won and its 95% interval: `81.9% (80.2 to 83.9)`."""
    decimals = supported_decimals(50 * (row["ci_high"] - row["ci_low"]))
    low, high = (percent(row[end], decimals).rstrip("%") for end in ("ci_low", "ci_high"))
    return f"{percent(row['rate'], decimals)} ({low} to {high})"
