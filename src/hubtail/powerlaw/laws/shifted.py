"""The shifted power law: the generalised Pareto law of extreme-value theory.

Growing networks give tails that reach a pure power law only slowly. One shift absorbs the bend, and
gives the power law as many parameters as its rivals.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.powerlaw.laws.families import Exponential
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.survival import (
    Survival,
    maximise_scalar,
    standard_errors,
)
from hubtail.powerlaw.laws.tail import Tail

_WIDEST_SCALE = 1e6
"""In units of the mean excess over xmin. Such a law is an exponential in all but name."""
_LOG_RATES = -12.0, 20.0


class _Hazard(NamedTuple):
    rate: float
    """alpha - 1."""
    scale: float
    """xmin + shift."""
    xmin: float

    def between(self, starts: Floats, widths: Floats | float) -> Floats:
        with np.errstate(over="ignore"):
            return self.rate * np.log1p(widths / (starts - self.xmin + self.scale))

    def log_rate(self, x: Floats) -> Floats:
        return math.log(self.rate) - np.log(x - self.xmin + self.scale)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class ShiftedPowerLaw(Law):
    """A density proportional to (x + shift)^-alpha, with alpha above 1 and shift above -xmin.

    The discrete law gives k the probability of [k, k + 1).

    >>> print(ShiftedPowerLaw(alpha=2, shift=3, xmin=1).sf([5, 13]).round(4))
    [0.5  0.25]
    """

    name = "shifted"
    label = "shifted power law"
    _parameter_names = ("alpha", "shift")
    _nests = ("exponential",)

    alpha: float = field(repr=False)
    shift: float = field(repr=False)

    def _build(self) -> Survival:
        alpha, shift = self._number("alpha", above=1), self._number("shift", above=-self.xmin)
        hazard = _Hazard(alpha - 1, self.xmin + shift, self.xmin)
        return Survival.on(hazard, self.xmin, self.xmax, self.discrete)

    def contains(self, other: Law) -> bool:
        # On the integers, a shift of 0 leaves a binned Pareto law, which is not k^-alpha.
        if other.name == "power-law":
            return not self.discrete and other.parameters["alpha"] > 1
        return Law.contains(self, other)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        def numerics(logs: Sequence[float]) -> Survival:
            hazard = _Hazard(math.exp(logs[0]), math.exp(logs[1]), tail.xmin)
            return Survival.on(hazard, tail.xmin, tail.xmax, tail.discrete)

        def loglik(logs: Sequence[float]) -> float:
            return tail.log_likelihood(numerics(logs))

        excess, shares = tail.typical - tail.xmin, tail.counts / tail.n
        in_cells = tail.discrete or tail.widths is not None

        def best_log_rate(log_scale: float) -> tuple[float, float]:
            if in_cells or tail.xmax < math.inf:
                return maximise_scalar(lambda at: loglik((at, log_scale)), *_LOG_RATES)
            log_rate = -math.log(shares @ np.log1p(excess / math.exp(log_scale)))
            return log_rate, loglik((log_rate, log_scale))

        # A density could put an infinite spike on xmin, so the scale stays near the first gap.
        nearest = min(float(excess[excess > 0][0]), tail.xmin)
        least = math.log(nearest) - (12 if in_cells else math.log(2))
        most = math.log(shares @ excess) + math.log(_WIDEST_SCALE)
        log_scale = maximise_scalar(lambda at: best_log_rate(at)[1], least, most)[0]
        log_rate, greatest = best_log_rate(log_scale)

        limit = Exponential._fit(tail)
        if limit.parameters["rate"] > 0 and tail.log_likelihood(limit._numerics) >= greatest:
            endless = dict.fromkeys(cls._parameter_names, math.inf)
            stderr = dict.fromkeys(cls._parameter_names)
            return cls._fitted(tail, limit._numerics, limit="exponential", stderr=stderr, **endless)
        rate, scale = math.exp(log_rate), math.exp(log_scale)
        of_rate, of_scale = standard_errors(loglik, (log_rate, log_scale))
        return cls._fitted(
            tail,
            numerics((log_rate, log_scale)),
            alpha=1 + rate,
            shift=scale - tail.xmin,
            stderr={"alpha": of_rate and of_rate * rate, "shift": of_scale and of_scale * scale},
        )
