"""Extreme-value estimators of a tail's exponent: Hill, moments and kernel."""

from hubtail.methods.tail_index.procedure import tail_index
from hubtail.methods.tail_index.result import Classification, Estimate, Spread, TailIndex

__all__ = ["Classification", "Estimate", "Spread", "TailIndex", "tail_index"]
