"""Counts in bins half an octave wide, with the points at which a density is summed over them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.conclusion.ranks import Ranks

_MOST_BINS = 60
_WIDEST = 1e50
_NARROWEST = 1.15
"""As a ratio of edges. A narrower bin at either end joins its neighbour."""
_GAUSS_POINTS, _GAUSS_WEIGHTS = np.polynomial.legendre.leggauss(3)
_OPEN_PANELS = np.cumsum([0, 0.15, 0.3, 0.6, 1.2, 2.4, 4.8, 9.6])
"""The open bin is summed over these stretches of ln x, which reach eight decades past its edge."""
POINTS_PER_BIN = _GAUSS_POINTS.size


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Bins:
    """The last bin is open. It holds the top few values, whose sizes therefore do not matter."""

    edges: Floats
    """The lower edge of each bin. A count k stands for the stretch from k - 1/2 to k + 1/2."""
    step: float
    counts: Floats
    spare: int
    """The outliers. Each law may count them in the last bin, or not, whichever suits it."""
    log_points: Floats
    log_weights: Floats

    @classmethod
    def of(cls, ranks: Ranks, top: float, spare: int, given: Floats | None = None) -> Self:
        """Bins that are closed up to the value ``top``. Binned data offer the edges ``given``."""
        edges = _half_octaves(ranks, top) if given is None else _among(given, ranks, top)
        panels = np.concatenate((np.log(edges[:-1]), math.log(edges[-1]) + _OPEN_PANELS))
        widths = np.diff(panels)[:, None] / 2
        log_points = (panels[:-1, None] + widths * (1 + _GAUSS_POINTS)).ravel()
        return cls(
            edges=edges,
            step=ranks.step if given is None else 0.0,
            counts=-np.diff(ranks.above(edges), append=0).astype(np.float64),
            spare=spare,
            log_points=log_points,
            log_weights=np.log(widths * _GAUSS_WEIGHTS).ravel() + log_points,
        )

    def log_points_from(self, first: Ints) -> Floats:
        """A row for each tail, in units of its first edge."""
        return self.log_points - np.log(self.edges[first, None])

    def local_exponents(self, counts: Floats) -> tuple[Floats, Floats, Floats]:
        """The middle of each closed octave, the exponent there, and the error of its logarithm.

        The exponent is 1 plus the slope at which the share of larger values falls, on logarithmic
        axes. The error is of ln(exponent - 1). Octaves that ``counts`` leaves empty give NaN.
        """
        edges, reached = np.log(self.edges[::-2][::-1]), np.cumsum(counts[::-1])[::2][::-1]
        with np.errstate(divide="ignore", invalid="ignore"):
            fall = -np.diff(np.log(np.where(counts[::-2][::-1] > 0, reached, np.nan)))
            error = np.sqrt(np.diff(1 / reached)) / fall
        return np.exp((edges[1:] + edges[:-1]) / 2), 1 + fall / np.diff(edges), error


def _half_octaves(ranks: Ranks, top: float) -> Floats:
    if step := ranks.step:
        # A count of 1 says more of how the counts were rounded than of the tail.
        unit, low, high = step, max(ranks.values[0] - step / 2, 1.5 * step), top + step / 2
    else:
        unit, high = ranks.median, top * (1 + 1e-12)
        low = max(ranks.values[0] * (1 - 1e-12), unit / 4, top / _WIDEST)
    if high <= low:
        return np.array([low])
    first, last = (math.log2(end) - math.log2(unit) for end in (low, high))
    octaves = max(0.5, (last - first) / _MOST_BINS)
    powers = octaves * np.arange(math.ceil(first / octaves), last / octaves)
    inner = (
        step * (np.unique(np.rint(2**powers)) - 0.5)
        if step
        else 2 ** (powers + math.log2(unit) + 1e-9)
    )
    inner = inner[(inner > low * _NARROWEST) & (inner < high / _NARROWEST)]
    return np.concatenate(([low], inner, [high]))


def _among(given: Floats, ranks: Ranks, top: float) -> Floats:
    usable = given[np.isfinite(given) & (given > 0)]
    usable = usable[max(usable.searchsorted(ranks.values[0]) - 1, 0) : usable.searchsorted(top) + 1]
    return usable[np.diff(np.floor(2 * np.log2(usable) + 1e-9), append=np.inf) > 0]
