"""The Hill, moments and kernel estimators of xi, from the sums that the walks carry."""

from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.methods.tail_index.walks import DAMPING, DEGENERATE, walk_sample

BANDWIDTHS = 200
_POWERS = np.arange(0, 8, 2)
BIWEIGHT = 15 / 8 * np.array([1, -2, 1, 0])
TRIWEIGHT = 35 / 16 * np.array([1, -3, 3, -1])
"""Each kernel's coefficients of 1, v^2, v^4 and v^6."""


@dataclass(frozen=True)
class ByTailSize:
    """An estimate or its error, at each of the ascending ``k``. It is NaN where undefined."""

    k: Ints
    value: Floats


def bandwidth_grid(size: int) -> Floats:
    return np.logspace(-np.log10(size), 0, BANDWIDTHS)


def hill_and_moments(logs: Floats, k: Ints) -> tuple[ByTailSize, ByTailSize]:
    """Both estimates from the ``k`` largest values. ``logs`` and ``k`` must be sorted."""
    m1, m2 = _sums(logs, k)[:, :2].T / k
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = 1 - m1 * m1 / m2
        moments = np.where(spread > DEGENERATE, m1 + 1 - 0.5 / spread, np.nan)
    return ByTailSize(k, m1), ByTailSize(k, moments)


def kernel_of_sample(logs: Floats, widths: Floats, shape: Floats = BIWEIGHT) -> Floats:
    """The kernel estimate at each of the ascending ``widths``: bandwidths times the sample size."""
    sums = _sums(logs, last_spacings(widths))[:, 3:, None]
    return kernel_estimates(sums, widths, shape)[:, 0]


def last_spacings(widths: Floats) -> Ints:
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


def _sums(logs: Floats, k: Ints) -> Floats:
    sums = np.empty((k.size, 11))
    walk_sample(logs, k, sums)
    return sums
