"""Newton's method for a likelihood in a slope and a positive bend."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hubtail.powerlaw.laws.quadrature import Jet

Likelihood: TypeAlias = Callable[[float, float], Jet]
"""The mean log-likelihood and its derivatives, at a slope and a bend."""

_MOST_STEPS = 500  # A step can double a parameter at worst, so this spans any ratio in data.


class Summit(NamedTuple):
    slope: float
    bend: float
    height: float
    """The mean log-likelihood."""
    pull: float
    """Its derivative by the bend, with the slope kept at its best."""
    curvature: tuple[float, float, float]
    """Its negated Hessian as L D L': the first of D, the corner of L and the second of D."""


def climb(
    likelihood: Likelihood, slope: float, bend: float, *, tolerance: float, hold_bend: bool
) -> Summit:
    """Go uphill from a point until a step promises less than ``tolerance``, and take that step."""
    jet = likelihood(slope, bend)
    for _ in range(_MOST_STEPS):
        height, by_slope, by_bend, ss, sb, bb = jet
        # Binned and Weibull likelihoods are not concave everywhere: absolute pivots keep the
        # step uphill.
        first = abs(ss) or math.inf
        corner = math.copysign(1.0, ss) * sb / first
        second = abs(bb - corner * sb) or math.inf
        pull = by_bend - corner * by_slope
        bend_step, promise = 0.0, by_slope * by_slope / first
        if not hold_bend:
            bend_step = max(pull / second, -0.9 * bend)
            promise += pull * bend_step
        slope_step = by_slope / first - corner * bend_step
        if promise < tolerance:
            slope, bend, height = slope + slope_step, bend + bend_step, height + promise / 2
            break
        length, rounding = 1.0, 1e-14 * (1 + abs(height))
        while length * promise > min(tolerance, rounding) / 2:
            jet = likelihood(slope + length * slope_step, bend + length * bend_step)
            if jet[0] > height + 0.01 * length * promise - rounding and math.isfinite(sum(jet)):
                break
            length /= 3
        else:  # Rounding hides any further gain.
            break
        slope, bend = slope + length * slope_step, bend + length * bend_step
    return Summit(slope, bend, height, pull, (first, corner, second))
