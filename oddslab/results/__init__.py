"""The shape of a result, and the ways in which it is shown and saved."""

from oddslab.results.result import Result

__all__ = ["Result"]
