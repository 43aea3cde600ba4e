"""The numerics and the fit of a law that is given by its survival function alone."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from hubtail.arrays import Floats


class Hazard(Protocol):
    """A survival function S, as the hazard that accumulates between two points."""

    def between(self, starts: Floats, widths: Floats | float) -> Floats:
        """ln S(start) - ln S(start + width), for finite widths."""

    def log_rate(self, x: Floats) -> Floats:
        """The log of the density over S. Only continuous laws need it."""


class Survival(NamedTuple):
    """A distribution on [start, stop). A discrete one gives k the mass of [k, k + 1)."""

    hazard: Hazard
    start: float
    stop: float
    discrete: bool

    @classmethod
    def on(cls, hazard: Hazard, xmin: float, xmax: float, discrete: bool) -> "Survival":
        return cls(hazard, float(xmin), float(xmax + discrete), discrete)

    def log_density(self, x: Floats) -> Floats:
        if self.discrete:
            return self.log_mass(x, np.ones_like(x))
        return self._log_reached(x) + self.hazard.log_rate(x)

    def log_mass(self, starts: Floats, widths: Floats) -> Floats:
        return self._log_reached(starts) + self._log_ended(starts, widths)

    def quantiles(self, p: Floats) -> None:
        return None

    def _log_reached(self, x: Floats) -> Floats:
        """ln S(x), over the mass of the whole range."""
        start = np.array([self.start])
        whole = self._log_ended(start, self.stop - start)
        return -self.hazard.between(start, x - self.start) - whole

    def _log_ended(self, starts: Floats, widths: Floats) -> Floats:
        """The log of the share of those that reach each start which end within its width."""
        logs, finite = np.zeros(starts.size), widths < math.inf
        with np.errstate(divide="ignore"):
            logs[finite] = np.log(-np.expm1(-self.hazard.between(starts[finite], widths[finite])))
        return logs


LogLikelihood: TypeAlias = Callable[[Sequence[float]], float]


def maximise_scalar(
    function: Callable[[float], float], low: float, high: float
) -> tuple[float, float]:
    """Where ``function`` is greatest from ``low`` to ``high``, and its value there."""
    from scipy.optimize import minimize_scalar  # Slow to import.

    options = {"xatol": 1e-7}
    found = minimize_scalar(lambda x: -function(x), bounds=(low, high), options=options)
    return float(found.x), -float(found.fun)


def standard_errors(loglik: LogLikelihood, best: Sequence[float]) -> list[float | None]:
    """From the observed information, by differences. The parameters should be of order one."""
    point, step = np.array(best), 1e-3
    steps = step * np.eye(point.size)

    def second_difference(a: Floats, b: Floats) -> float:
        corners = [loglik((point + move).tolist()) for move in (a + b, -a - b, a - b, b - a)]
        return (corners[0] + corners[1] - corners[2] - corners[3]) / (4 * step * step)

    information = -np.array([[second_difference(a, b) for a in steps] for b in steps])
    if not (np.isfinite(information).all() and np.linalg.eigvalsh(information).min() > 0):
        return [None] * point.size
    return np.sqrt(np.diag(np.linalg.inv(information))).tolist()
