"""Extreme-value estimators of a tail's exponent: Hill, moments and kernel."""

from hubtail.extremes.procedure import tail_index
from hubtail.extremes.result import Classification, Estimate, Spread, TailIndex

__all__ = ["Classification", "Estimate", "Spread", "TailIndex", "tail_index"]
