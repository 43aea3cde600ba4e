"""The Hill, moments and kernel estimators of xi, from the sums that the walks carry."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hubtail.extremes.walks import DAMPING, DEGENERATE, walk_sample

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

BANDWIDTHS = 200
_POWERS = np.arange(0, 8, 2)
BIWEIGHT = 15 / 8 * np.array([1, -2, 1, 0])
TRIWEIGHT = 35 / 16 * np.array([1, -3, 3, -1])
"""Each kernel's coefficients of 1, v^2, v^4 and v^6."""


@dataclass(frozen=True)
class Curve:
    """An estimate or its error, at each of the ascending ``k``. It is NaN where undefined."""

    k: Integers
    value: Floats


def bandwidth_grid(size: int) -> Floats:
    return np.logspace(-np.log10(size), 0, BANDWIDTHS)


def hill_and_moments(logs: Floats, k: Integers) -> tuple[Curve, Curve]:
    """Both estimates from the ``k`` largest values. ``logs`` and ``k`` must be sorted."""
    m1, m2 = _sums(logs, k)[:, :2].T / k
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = 1 - m1 * m1 / m2
        moments = np.where(spread > DEGENERATE, m1 + 1 - 0.5 / spread, np.nan)
    return Curve(k, m1), Curve(k, moments)


def kernel_of_sample(logs: Floats, widths: Floats, shape: Floats = BIWEIGHT) -> Floats:
    """The kernel estimate at each of the ascending ``widths``: bandwidths times the sample size."""
    sums = _sums(logs, last_spacings(widths))[:, 3:, None]
    return kernel_estimates(sums, widths, shape)[:, 0]


def last_spacings(widths: Floats) -> Integers:
    return widths.astype(np.int64) - 1


def kernel_estimates(sums: Floats, widths: Floats, shape: Floats) -> Floats:
    """Turn spacing sums, indexed by (width, power, sample), into estimates by (width, sample)."""
    terms = shape * widths[:, None] ** -_POWERS
    weights = np.zeros((widths.size, 3, 8))
    weights[:, 0, :4] = terms / widths[:, None]
    weights[:, 1, 4:] = terms
    weights[:, 2, 4:] = terms * (1 + DAMPING + _POWERS)
    positive_part, q1, q2 = (weights @ sums).transpose(1, 0, 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(q1 > 0, positive_part - 1 + q2 / q1, np.nan)


def _sums(logs: Floats, k: Integers) -> Floats:
    sums = np.empty((k.size, 11))
    walk_sample(logs, k, sums)
    return sums
