"""The Poisson law on a tail, which may lie so far from the mean that its probability underflows."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.quadrature import INTEGRATED, log_masses
from hubtail.powerlaw.laws.survival import maximise_scalar, standard_errors
from hubtail.powerlaw.laws.tail import Tail

_SUMMED_BELOW = 256  # An interval of fewer integers is summed term by term.
_MOST_TERMS = 2**15


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Poisson(Law):
    """p(k) proportional to mu^k / k!, where ``mu`` is the mean before the cut to the tail.

    >>> print(Poisson(mu=1, xmin=1).pmf([1, 2]).round(4))
    [0.582 0.291]
    """

    name = "poisson"
    label = "Poisson"
    _parameter_names = ("mu",)
    whole_numbers_only = True

    mu: float = field(repr=False)
    discrete: bool = True

    def _build(self) -> "_Terms":
        return _Terms.on(self._number("mu", above=0), self.xmin, self.xmax + 1)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        """The maximum of the likelihood: the mu at which the law's mean is the tail's."""
        from scipy.optimize import brentq  # Slow to import.

        start, stop = float(tail.xmin), float(tail.xmax) + 1
        excess = float(tail.counts / tail.n @ (tail.typical - start))
        mean = start + excess
        if tail.widths is not None:
            return cls._fit_bins(tail, mean)

        def surplus(log_ratio: float) -> float:
            return _moments(mean * math.exp(log_ratio), start, stop)[0] - excess

        reach = 1 / math.sqrt(mean)
        while surplus(-reach) > 0 or surplus(reach) < 0:
            reach *= 2
        mu = mean * math.exp(brentq(surplus, -reach, reach, xtol=1e-15))
        stderr = {"mu": mu / math.sqrt(tail.n * _moments(mu, start, stop)[1])}
        return cls._fitted(tail, _Terms.on(mu, start, stop), mu=mu, stderr=stderr)

    @classmethod
    def _fit_bins(cls, tail: Tail, mean: float) -> Law:
        def numerics(log_mu: float) -> _Terms:
            return _Terms.on(math.exp(log_mu), float(tail.xmin), float(tail.xmax) + 1)

        def loglik(log_mu: float) -> float:
            return tail.log_likelihood(numerics(log_mu))

        best = maximise_scalar(loglik, math.log(mean) - 20, math.log(mean) + 5)[0]
        (relative,) = standard_errors(lambda point: loglik(point[0]), [best])
        stderr = {"mu": relative and relative * math.exp(best)}
        return cls._fitted(tail, numerics(best), mu=math.exp(best), stderr=stderr)


class _Terms(NamedTuple):
    """The law on [start, stop). If ``mu`` lies outside, terms are scaled to be modest inside."""

    mu: float
    start: float
    stop: float
    log_total: float = 0.0
    discrete: bool = True

    @classmethod
    def on(cls, mu: float, start: float, stop: float) -> "_Terms":
        return cls(mu, start, stop, cls(mu, start, stop)._log_interval(start, stop))

    def log_density(self, x: Floats) -> Floats:
        return self._log_scaled(x) - self.log_total

    def log_mass(self, starts: Floats, widths: Floats) -> Floats:
        logs = self._log_scaled(starts)
        for i in np.flatnonzero(widths > 1):
            logs[i] = self._log_interval(float(starts[i]), float(starts[i] + widths[i]))
        return logs - self.log_total

    def quantiles(self, p: Floats) -> None:
        return None

    def _log_scaled(self, k: Floats) -> Floats:
        """The terms, as a tilt of the Poisson law whose mean is the nearest point of the range."""
        nearest = min(max(self.mu, self.start), self.stop)
        gap = (self.mu - nearest) / nearest
        tilt = math.log1p(gap) if gap > -0.5 else math.log(self.mu) - math.log(nearest)
        with np.errstate(over="ignore"):
            return _log_terms(nearest, k) + (k - nearest) * tilt

    def _log_interval(self, start: float, stop: float) -> float:
        """The terms from ``start`` to before ``stop``, as a difference of the two smaller tails."""
        if 0 < stop - start < _SUMMED_BELOW:
            return float(np.logaddexp.reduce(self._log_scaled(start + np.arange(stop - start))))
        if start > self.mu or stop == math.inf:
            whole, part = self._log_side(start, upper=True), self._log_side(stop, upper=True)
        else:
            whole, part = self._log_side(stop, upper=False), self._log_side(start, upper=False)
        return whole + math.log(-math.expm1(part - whole)) if part < whole else whole

    def _log_side(self, k: float, *, upper: bool) -> float:
        """The terms from k on, or below k: incomplete gamma functions, so cutoff-law integrals."""
        if k == math.inf:
            return -math.inf
        if upper != (k > self.mu):  # The range then holds mu, so the terms add up to 1.
            return math.log1p(-math.exp(self._log_side(k, upper=not upper)))
        term = float(self._log_scaled(np.array([k]))[0])
        # The integrand is t^k exp(-mu (t - 1)) in ln t, on t < 1 or on t > 1. A start of 2^-53 has
        # an exact distance from 1, and below it lies nothing that matters.
        start, width = (2.0**-53, 1 - 2.0**-53) if upper else (1.0, math.inf)
        cell = np.array([[start], [width], [1.0], [0.0]])
        shape = self.mu - k, self.mu, 1.0, 0.0
        return term + math.log(k) + log_masses(shape, INTEGRATED, 1.0, *cell)[0]


def _moments(mu: float, start: float, stop: float) -> tuple[float, float]:
    """The mean less ``start``, and the variance, by sums: their closed forms cancel."""
    peak = min(max(math.floor(mu), start), stop - 1)
    decay = abs(math.log(mu / peak)) if abs(mu - peak) > 1 else 0.0
    reach = math.ceil(30 + 45 / max(decay, 4 / math.sqrt(peak)))
    low, high = max(start, peak - reach), min(stop, peak + reach)
    # Terms that span a long range change slowly, so that one can stand for a stride of them.
    count = int(min(high - low, _MOST_TERMS))
    stride = (high - low) / count
    firsts = stride * np.arange(count)
    logs = stride * np.cumsum(np.log(mu / (low + firsts)))
    weights = np.exp(logs - logs.max())
    weights /= weights.sum()
    mean = float(weights @ firsts)
    return low - start + (stride - 1) / 2 + mean, float(weights @ (firsts - mean) ** 2)


def _log_terms(mu: float, k: Floats) -> Floats:
    """ln(mu^k exp(-mu) / k!), in Stirling's form, whose parts do not cancel at large k."""
    from scipy.special import gammaln

    small, inverse = np.minimum(k, 30), 1 / k
    square = inverse * inverse
    remainder = np.where(
        k < 30,
        gammaln(small + 1) - (small + 0.5) * np.log(small) + small - math.log(math.tau) / 2,
        inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680))),
    )
    gap = (mu - k) / k
    log_ratio = np.where(gap > -0.5, np.log1p(np.maximum(gap, -0.5)), math.log(mu) - np.log(k))
    with np.errstate(over="ignore"):
        return k * (log_ratio - gap) - (math.log(math.tau) + np.log(k)) / 2 - remainder
