"""The density of ``quadrature``, normalised to a range: the numerics of most laws."""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.powerlaw.laws.quadrature import LINEAR, SUMMED, Shape, log_masses


class Density(NamedTuple):
    """A distribution on [start, stop). A discrete one gives k the mass of [k, k + 1)."""

    shape: Shape
    rule: int
    centre: float
    start: float
    stop: float
    discrete: bool

    def log_density(self, x: Floats) -> Floats:
        """The log-density, or log-probability, of values inside the range."""
        if self.discrete and self.rule != SUMMED:
            return self.log_mass(x, 1.0)
        return self.log_mass(x, 0.0) - math.log(self.centre)

    def log_mass(self, starts: Floats, widths: Floats | float) -> Floats:
        """The log-probability of each [start, start + width) inside the range."""
        cells = np.empty((3, starts.size + 1))
        cells[0, :-1], cells[0, -1] = starts, self.start
        cells[1, :-1], cells[1, -1] = widths, self.stop - self.start
        # The weighted sum is not wanted, so any row will do for its weights.
        log_masses(self.shape, self.rule, self.centre, cells[0], cells[1], cells[0], cells[2])
        return cells[2, :-1] - cells[2, -1]

    def quantiles(self, p: Floats) -> Floats | None:
        """The quantiles of a continuous power law or exponential; others have no closed form."""
        slope, bend = self.shape[:2]
        if bend or self.discrete:
            return None
        linear = self.rule == LINEAR
        if linear:
            span = (self.stop - self.start) / self.centre
        else:
            span = math.log(self.stop) - math.log(self.start)
        with np.errstate(over="ignore", divide="ignore"):
            if slope == 0:
                u = p * span
            elif slope * span > -700:
                u = -np.log1p(p * math.expm1(-slope * span)) / slope
            else:
                u = span - np.log(p) / slope
            return self.start + self.centre * u if linear else self.start * np.exp(u)


def shape_of(slope: float, bend: float, growth: float | None) -> Shape:
    """With ``growth=None``, the Weibull law's: the root of growth (growth + slope) = bend."""
    if bend == 0:
        return slope, 0.0, 0.0, 0.0
    if growth is not None:
        return slope, bend, growth, 0.0
    root = math.sqrt(slope * slope + 4 * bend)
    return slope, bend, 2 * bend / (root + slope) if slope > 0 else (root - slope) / 2, 1 / root
