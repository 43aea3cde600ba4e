"""The Hill, moments and kernel estimators of xi, from the sums that the walks carry."""

from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.methods.tail_index.walks import BIWEIGHT, DEGENERATE, Four, walk_sample

BANDWIDTHS = 200


@dataclass(frozen=True)
class ByTailSize:
    """An estimate or its error, at each of the ascending ``k``. It is NaN where undefined."""

    k: Ints
    value: Floats


def bandwidth_grid(size: int) -> Floats:
    return np.logspace(-np.log10(size), 0, BANDWIDTHS)


def hill_and_moments(logs: Floats, k: Ints) -> tuple[ByTailSize, ByTailSize]:
    """Both estimates from the ``k`` largest values. ``logs`` and ``k`` must be sorted."""
    m1, m2 = _walk(logs, k, k.astype(np.float64) + 1, BIWEIGHT)[:, :2].T / k
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = 1 - m1 * m1 / m2
        moments = np.where(spread > DEGENERATE, m1 + 1 - 0.5 / spread, np.nan)
    return ByTailSize(k, m1), ByTailSize(k, moments)


def kernel_of_sample(logs: Floats, widths: Floats, shape: Four = BIWEIGHT) -> Floats:
    """The kernel estimate at each of the ascending ``widths``: bandwidths times the sample size."""
    return _walk(logs, widths.astype(np.int64) - 1, widths, shape)[:, 2]


def _walk(logs: Floats, k: Ints, widths: Floats, shape: Four) -> Floats:
    out = np.empty((k.size, 3))
    walk_sample(logs, k, widths, shape, out)
    return out
