"""A measured number with its interval."""

from dataclasses import dataclass
from typing import Self

DECIMALS = 8
"""Sums depend on the order of a file's rows in their last digits, which are therefore dropped."""


@dataclass(frozen=True)
class Estimate:
    """A value and the ends of its interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, margin: float) -> Self:
        return cls(*(round(float(x), DECIMALS) for x in (value, value - margin, value + margin)))
