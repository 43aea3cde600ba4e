"""Newton's method for a likelihood in a slope and a positive bend."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hubtail.powerlaw.laws.quadrature import Derivatives

Likelihood: TypeAlias = Callable[[float, float], Derivatives]
"""The mean log-likelihood and its derivatives, at a slope and a bend."""

_MOST_STEPS = 500  # A step can double a parameter at worst, so this spans any ratio in data.


class Maximum(NamedTuple):
    slope: float
    bend: float
    loglik: float
    """The mean log-likelihood."""
    bend_score: float
    """Its derivative by the bend, with the slope kept at its best."""
    curvature: tuple[float, float, float]
    """Its negated Hessian as L D L': the first of D, the corner of L and the second of D."""


def maximise(
    likelihood: Likelihood, slope: float, bend: float, *, tolerance: float, hold_bend: bool
) -> Maximum:
    """Go uphill until Newton's decrement is below ``tolerance``, and take that step."""
    trial = likelihood(slope, bend)
    for _ in range(_MOST_STEPS):
        loglik, by_slope, by_bend, ss, sb, bb = trial
        # Binned and Weibull likelihoods are not concave everywhere: absolute pivots keep the
        # step uphill.
        first = abs(ss) or math.inf
        corner = math.copysign(1.0, ss) * sb / first
        second = abs(bb - corner * sb) or math.inf
        bend_score = by_bend - corner * by_slope
        bend_step, decrement = 0.0, by_slope * by_slope / first
        if not hold_bend:
            bend_step = max(bend_score / second, -0.9 * bend)
            decrement += bend_score * bend_step
        slope_step = by_slope / first - corner * bend_step
        if decrement < tolerance:
            slope, bend, loglik = slope + slope_step, bend + bend_step, loglik + decrement / 2
            break
        length, rounding = 1.0, 1e-14 * (1 + abs(loglik))
        while length * decrement > min(tolerance, rounding) / 2:
            trial = likelihood(slope + length * slope_step, bend + length * bend_step)
            if trial[0] > loglik + 0.01 * length * decrement - rounding and math.isfinite(
                sum(trial)
            ):
                break
            length /= 3
        else:  # Rounding hides any further gain.
            break
        slope, bend = slope + length * slope_step, bend + length * bend_step
    return Maximum(slope, bend, loglik, bend_score, (first, corner, second))
