"""WGCNA's index of a scale-free topology (Zhang and Horvath, 2005)."""

from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats

R2_CUT = 0.85
_BINS = 10


class FitIndex(NamedTuple):
    """All are ``None`` if every gene has the same connectivity."""

    r2: float | None = None
    slope: float | None = None
    truncated_r2: float | None = None
    """Adjusted, of a line that also has a term for an exponential cutoff."""


def fit_index(connectivity: Floats) -> FitIndex:
    """The line through log10 of each bin's share against log10 of its mean, empty bins included.

    >>> sizes = np.arange(1, 11)
    >>> index = fit_index(np.repeat(sizes, 2520 // sizes))
    >>> round(index.r2, 6), round(index.slope, 6)
    (1.0, -1.0)
    """
    low, high = connectivity.min(), connectivity.max()
    if high - low <= 1e-9 * high:
        return FitIndex()
    edges = np.linspace(low, high, _BINS + 1)
    bins = np.searchsorted(edges[1:-1], connectivity)
    counts, sums = np.bincount(bins, minlength=_BINS), np.bincount(bins, connectivity, _BINS)
    centres = np.where(sums > 0, sums / np.maximum(counts, 1), (edges[:-1] + edges[1:]) / 2)
    x, y = np.log10(centres), np.log10(counts / connectivity.size + 1e-9)
    if counts.min() == counts.max():
        return FitIndex(r2=0.0, slope=0.0, truncated_r2=0.0)
    r2, slope = _regress(y, x)
    bent, _ = _regress(y, x, centres / high)
    return FitIndex(r2, slope, 1 - (1 - bent) * (_BINS - 1) / (_BINS - 3))


def _regress(y: Floats, *predictors: Floats) -> tuple[float, float]:
    """R², and the first predictor's slope."""
    design, y = np.column_stack([each - each.mean() for each in predictors]), y - y.mean()
    slopes = np.linalg.lstsq(design, y)[0]
    return float(1 - ((y - design @ slopes) ** 2).sum() / (y @ y)), float(slopes[0])
