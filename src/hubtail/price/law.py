"""The limiting degree distribution of de Solla Price's model, above a cutoff."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from hubtail.arrays import Floats
from hubtail.errors import OptionError, whole_number
from hubtail.price.kernels import FITTED, RHO, X, log_gamma_ratios
from hubtail.sample import LARGEST_INTEGER


@dataclass(frozen=True, slots=True)
class PriceLaw:
    """The in-degree D of an infinite de Solla Price network, given that D >= ``cutoff``.

    With rho = 1 + w / m and B the beta function, P(D >= d) is B(d + w, rho) / B(cutoff + w, rho),
    and a share rho / (d + w + rho) of that falls on d itself.

    >>> law = PriceLaw(w=1.0, m=1, cutoff=0)
    >>> law.gamma, law.at_least([0, 1, 2]).round(4).tolist()
    (3.0, [1.0, 0.3333, 0.1667])
    """

    w: float
    m: int
    cutoff: int

    def __post_init__(self) -> None:
        if not isinstance(self.w, Real) or not 0 < self.w < math.inf:
            raise OptionError(f"w must be a number above 0, not {self.w!r}.")
        whole_number("m", self.m)
        whole_number("cutoff", self.cutoff, minimum=0)

    @property
    def gamma(self) -> float:
        """The exponent: far out, P(D = d) falls as d ** -gamma."""
        return 2 + self.w / self.m

    @property
    def log_tail_share(self) -> float:
        """The logarithm of the share of all nodes that reach the cutoff."""
        return float(self._log_beta(self.cutoff) - self._log_beta(0))

    def at_least(self, degrees: ArrayLike) -> Floats:
        """P(D >= d) for each d."""
        return np.exp(self._log_sf(np.ceil(np.asarray(degrees, np.float64))))

    def logpmf(self, degrees: ArrayLike) -> Floats:
        """log P(D = d) for each d: minus infinity below the cutoff and between whole numbers."""
        d = np.asarray(degrees, np.float64)
        rho = self.gamma - 1
        log_hazard = math.log(rho) - np.log(np.maximum(d, self.cutoff) + self.w + rho)
        return np.where(
            (d < self.cutoff) | (d > np.floor(d)), -np.inf, self._log_sf(d) + log_hazard
        )

    def ceiling(self, share: float) -> int:
        """The smallest degree that at most ``share`` of the tail exceeds, up to 2**53."""
        target = self._log_beta(self.cutoff) + math.log(share)

        def reached(degree: int) -> bool:
            return bool(self._log_beta(degree + 1) <= target)

        candidates, most = range(self.cutoff, LARGEST_INTEGER), 64
        while most < len(candidates) and not reached(candidates[most]):
            most *= 16
        return self.cutoff + bisect_left(candidates[:most], True, key=reached)

    def _log_sf(self, degrees: Floats) -> Floats:
        return self._log_beta(np.maximum(degrees, self.cutoff)) - self._log_beta(self.cutoff)

    def _log_beta(self, degrees: Floats | int) -> Floats:
        """But for a constant. SciPy's own would take longer to import than a test takes."""
        points = np.asarray(degrees, np.float64)
        work = np.empty((FITTED + 1, points.size))
        work[X], work[RHO] = points.ravel() + self.w, 1 + self.w / self.m
        log_gamma_ratios(work, points.size)
        return -np.where(np.isfinite(points), work[FITTED].reshape(points.shape), points)
