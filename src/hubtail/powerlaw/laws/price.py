"""The degree distribution of de Solla Price's model of growth, as a law on a tail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.errors import whole_number
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.survival import (
    Survival,
    maximise_scalar,
    standard_errors,
)
from hubtail.powerlaw.laws.tail import Tail

SMALLEST_W = 1e-3
LARGEST_W = 1e4
LARGEST_M = 1000


def log_share_from(degrees: Floats | float, w: float, m: float) -> Floats:
    """ln P(D >= d), but for a constant: the log of the beta function B(d + w, 1 + w / m)."""
    from scipy.special import betaln  # Slow to import.

    return betaln(degrees + w, 1 + w / m)


class _Hazard(NamedTuple):
    w: float
    m: float

    def between(self, starts: Floats, widths: Floats | float) -> Floats:
        across = log_share_from(starts, *self) - log_share_from(starts + widths, *self)
        # Far out, that difference would lose all of one step to rounding.
        return np.where(widths == 1, np.log1p((1 + self.w / self.m) / (starts + self.w)), across)

    def log_rate(self, x: Floats) -> Floats:
        return np.log(self.between(x, 1.0))


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Price(Law):
    """The in-degrees of a network whose newcomers each cite ``m`` nodes, in proportion to k + w.

    P(X >= k) is proportional to the beta function B(k + w, 1 + w / m). A fit covers real w from
    0.001 to 10,000 and whole m from 1 to 1,000.

    >>> law = Price(w=1, m=1, xmin=1)
    >>> print(law.gamma, law.pmf([1, 2]).round(4))
    3.0 [0.5 0.2]
    """

    name = "price"
    label = "de Solla Price law"
    _parameter_names = ("w", "m")
    whole_numbers_only = True

    w: float = field(repr=False)
    m: int = field(repr=False)
    discrete: bool = True

    @property
    def gamma(self) -> float:
        """The exponent: far out, P(X = k) falls as k^-gamma."""
        return 2 + self.w / self.m

    def _build(self) -> Survival:
        hazard = _Hazard(self._number("w", above=0), whole_number("m", self.m))
        return Survival.on(hazard, self.xmin, self.xmax, True)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        def numerics(log_w: float, m: float) -> Survival:
            return Survival.on(_Hazard(math.exp(log_w), m), tail.xmin, tail.xmax, True)

        @cache
        def best_log_w(m: float) -> tuple[float, float]:
            return maximise_scalar(
                lambda log_w: tail.log_likelihood(numerics(log_w, m)),
                math.log(SMALLEST_W),
                math.log(LARGEST_W),
            )

        def profile(m: float) -> float:
            return best_log_w(m)[1]

        # Data far from the law can have several local maxima, so a coarse scan comes first.
        rough = math.log(max((1, 4, 16, 64, 256, LARGEST_M), key=profile))
        low, high = max(rough - math.log(4), 0.0), min(rough + math.log(4), math.log(LARGEST_M))
        real = math.exp(maximise_scalar(lambda at: profile(math.exp(at)), low, high)[0])
        m = max(math.floor(real), min(math.ceil(real), LARGEST_M), key=profile)
        log_w = best_log_w(m)[0]

        def loglik(logs: Sequence[float]) -> float:
            return tail.log_likelihood(numerics(logs[0], m))

        w = math.exp(log_w)
        inside = 1.001 * SMALLEST_W < w < 0.999 * LARGEST_W
        relative = standard_errors(loglik, [log_w])[0] if inside else None
        stderr = {"w": relative and relative * w, "m": None}
        return cls._fitted(tail, numerics(log_w, m), w=w, m=m, stderr=stderr)
