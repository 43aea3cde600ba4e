"""Differences between estimates whose 95% intervals are lopsided.

Each estimate has two standard errors, one from each end of its interval, and a comparison uses the
one that faces the other estimate.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, ndtri

from hubtail.arrays import Floats

LEVEL = 0.05
_Z = float(ndtri(1 - LEVEL / 2))


class Interval(NamedTuple):
    value: float
    low: float
    high: float


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    pvalue: float


def difference(first: Interval, second: Interval) -> Difference:
    """First minus second. The interval leaves out zero just when p is below 0.05."""
    value = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return Difference(value, value - below, value + above, equality_pvalue([first, second]))


def equality_pvalue(estimates: Sequence[Interval]) -> float:
    """Cochran's test: the least sum of squared distances, in standard errors, to a common value."""
    values, lows, highs = np.array(estimates).T
    edges = np.unique(values)
    least = math.inf if edges.size > 1 else 0.0
    # Between two neighbouring estimates the sum is one parabola.
    for left, right in pairwise(edges):
        weights = (_Z / np.where(values <= left, highs - values, values - lows).clip(1e-9)) ** 2
        common = np.clip(weights @ values / weights.sum(), left, right) if weights.any() else left
        least = min(least, weights @ (values - common) ** 2)
    return float(chdtrc(values.size - 1, least))


def holm(pvalues: Floats) -> Floats:
    """P-values adjusted so that any false alarm among them is as rare as one."""
    order = np.argsort(pvalues)
    adjusted = np.empty(order.size)
    adjusted[order] = np.maximum.accumulate(pvalues[order] * np.arange(order.size, 0, -1))
    return adjusted.clip(max=1)
