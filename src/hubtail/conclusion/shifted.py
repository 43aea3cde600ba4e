"""The shifted power law, (x + shift)^-gamma: the generalised Pareto law of extreme-value theory.

Growing networks give tails that reach a pure power law only slowly. One shift absorbs the bend, and
gives the power law as many parameters as its rivals.
"""

import math
from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import kernel

# The search for the bend, in units of the mean excess. The lower end is an exponential in all but
# name; the upper end leaves room for exponents near 1, whose mean dwarfs the typical value.
_LOG_BENDS = (-12.0, 60.0)
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True, slots=True, kw_only=True)
class ShiftedPowerLaw:
    """P(X >= x) = (1 + (x - xmin) / scale)^(1 - gamma). Integer k takes the mass on [k, k + 1)."""

    gamma: float
    scale: float
    xmin: float
    loglik: float

    def at_least(self, x: Floats) -> Floats:
        """P(X >= x), given X >= xmin."""
        return np.exp((1 - self.gamma) * np.log1p((x - self.xmin) / self.scale))


def fit_shifted(values: Floats, counts: Ints, discrete: bool) -> ShiftedPowerLaw:
    """Maximum likelihood on a tail of two or more distinct values, which starts at the first."""
    weights = counts / counts.sum()
    excess = values - values[0]
    unit = float(excess @ weights)
    # A density could put an infinite spike on xmin. Its shift may not pass the next value.
    highest = _LOG_BENDS[1] if discrete else math.log(unit / excess[1] + unit / values[0])
    bend, rate, mean_loglik = _maximise(
        excess / unit, weights, discrete / unit, _LOG_BENDS[0], highest, np.empty(values.size)
    )
    return ShiftedPowerLaw(
        gamma=1 + rate,
        scale=unit / bend,
        xmin=float(values[0]),
        loglik=int(counts.sum()) * (mean_loglik - (0 if discrete else math.log(unit))),
    )


@kernel
def _profile(
    excess: Floats, weights: Floats, width: float, bend: float, steps: Floats
) -> tuple[float, float]:
    """The best gamma - 1 at ``bend`` = 1/scale, and its mean log-likelihood."""
    below = middle = 0.0
    for i in range(excess.size):
        start = math.log1p(bend * excess[i])
        steps[i] = math.log1p(bend * width / (1 + bend * excess[i]))
        below += weights[i] * start
        middle += weights[i] * (start + steps[i] / 2)
    rate = 1 / middle
    if width == 0:
        return rate, math.log(rate * bend) - (rate + 1) * below
    for _ in range(100):  # The score is convex, and 1/middle is below its root: Newton climbs.
        score, curvature = -below, 0.0
        for i in range(excess.size):
            term = steps[i] / math.expm1(rate * steps[i])
            score += weights[i] * term
            curvature += weights[i] * term * (term + steps[i])
        rate += score / curvature
        if score / curvature < 1e-5 * rate:
            break
    loglik = -rate * below
    for i in range(excess.size):
        loglik += weights[i] * math.log(-math.expm1(-rate * steps[i]))
    return rate, loglik


@kernel
def _maximise(
    excess: Floats, weights: Floats, width: float, low: float, high: float, steps: Floats
) -> tuple[float, float, float]:
    """Golden-section search over the logarithm of the bend."""
    best = low + (1 - _GOLDEN) * (high - low)
    rate, loglik = _profile(excess, weights, width, math.exp(best), steps)
    while high - low > 1e-4:
        far = high if high - best > best - low else low
        trial = best + (1 - _GOLDEN) * (far - best)
        trial_rate, trial_loglik = _profile(excess, weights, width, math.exp(trial), steps)
        if trial_loglik > loglik:
            best, trial, rate, loglik = trial, best, trial_rate, trial_loglik
        if trial < best:
            low = trial
        else:
            high = trial
    return math.exp(best), rate, loglik
