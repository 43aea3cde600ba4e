"""Integrals and sums of the one density behind most laws, with derivatives in its parameters.

With u = ln(x / centre), the density in u is exp(-slope u - bend h(u)), where
h(u) = (exp(growth u) - 1 - growth u) / growth^2. Its logarithm is concave, so Gauss-Legendre panels
laid outwards from the peak reach double precision at any parameters, where the closed forms
(erfc, the incomplete gamma function, the polylogarithm) underflow or cancel.
"""

import math
from typing import TypeAlias

import numpy as np

from hubtail.arrays import Floats
from hubtail.compiled import inner_kernel, kernel
from hubtail.sample import LARGEST_INTEGER

Shape: TypeAlias = tuple[float, float, float, float]
"""Slope, bend, growth, and d(growth)/d(bend), which is 0 except in the Weibull law."""
Derivatives: TypeAlias = tuple[float, float, float, float, float, float]
"""A value, then its derivatives by slope (s) and bend (b): s, b, ss, sb, bb."""

INTEGRATED, SUMMED, LINEAR = 0, 1, 2
"""An interval's mass: the integral, the sum at integers, or the integral with u = x/centre - 1."""

_NEGLIGIBLE = 42.0  # A fall of the log-density past which nothing adds to a double.
_OUT_OF_RANGE = 1e13  # A log-density so large that its changes are lost to rounding.
_MOST_STEPS = 4000  # More panels, or terms, than the whole range of doubles needs.
_ROUGH = 0.08  # A change of the log-density between integers too fast for Gregory's formula.

# The Gauss-Legendre rules of 4, 7 and 12 nodes on [0, 1], end to end.
_RULES = np.hstack([np.polynomial.legendre.leggauss(order) for order in (4, 7, 12)])
_NODES, _WEIGHTS = (_RULES[0] + 1) / 2, _RULES[1] / 2
_SERIES = np.array([1 / math.factorial(power + 2) for power in range(8, -1, -1)])


def _gregory_weights(size: int) -> Floats:
    """Weights on f(k), f(k+1), ... that give the sum of f from k, less its integral from k."""
    series = [1.0]  # Of z / ln(1 + z), where z is the forward difference.
    for order in range(1, size + 1):
        series.append(-sum(c * (-1) ** (order - j) / (order - j + 1) for j, c in enumerate(series)))
    return np.array(
        [
            sum(series[j + 1] * (-1) ** (j - i) * math.comb(j, i) for j in range(i, size))
            for i in range(size)
        ]
    )


_GREGORY = _gregory_weights(10)


@inner_kernel
def _log_ratio(x: float, base: float, gap: float) -> float:
    """ln(x / base), given gap = x - base, accurate whether the two are close or far apart."""
    if abs(gap) < 0.5 * base:
        return math.log1p(gap / base)
    ratio = x / base
    return math.log(ratio) if 1e-300 < ratio < 1e300 else math.log(x) - math.log(base)


@inner_kernel
def _bend_term(u: float, growth: float) -> tuple[float, float, float]:
    """h(u), and its first two derivatives by growth."""
    z = growth * u
    value, first, second = 0.5, 1 / 6, 1 / 12
    if abs(z) >= 0.1:
        inverse = 1 / z
        chord = math.expm1(z) * inverse
        value = (chord - 1) * inverse
        first = (chord - 2 * value) * inverse
        second = first + (value - 3 * first) * inverse
    elif z != 0:
        value = first = second = 0.0
        for j in range(len(_SERIES)):
            second = second * z + 2 * first
            first = first * z + value
            value = value * z + _SERIES[j]
    square = u * u
    return square * value, square * u * first, square * square * second


@inner_kernel
def _profile(shape: Shape, u: float) -> tuple[float, float, float]:
    """The log-density at u, its derivative, and the square root of its curvature."""
    slope, bend, growth, _ = shape
    if bend == 0:
        return -slope * u, -slope, 0.0
    bend_term = _bend_term(u, growth)[0]
    rise = u + growth * bend_term
    return (
        -slope * u - bend * bend_term,
        -slope - bend * rise,
        math.sqrt(abs(bend + bend * growth * rise)),
    )


@inner_kernel
def _peak(slope: float, bend: float, growth: float) -> float:
    if bend == 0:
        return math.inf if slope < 0 else -math.inf
    if growth == 0:
        return -slope / bend
    return math.log1p(-growth * slope / bend) / growth if growth * slope < bend else -math.inf


@inner_kernel
def _point(shape: Shape, u: float) -> Derivatives:
    """The log-density at u."""
    slope, bend, growth, by_bend = shape
    bend_term, first, second = _bend_term(u, growth)
    height = -slope * u - (bend * bend_term if bend else 0.0)
    if by_bend == 0:
        return height, -u, -bend_term, 0.0, 0.0, 0.0
    by_slope = -growth * by_bend
    turn = first * by_bend * by_bend * by_bend
    return (
        height,
        -u - bend * first * by_slope,
        -bend_term - bend * first * by_bend,
        -bend * (second * by_slope * by_slope + 2 * bend * turn),
        -first * by_slope - bend * (second * by_slope * by_bend - slope * turn),
        -2 * first * by_bend - bend * (second * by_bend * by_bend - 2 * turn),
    )


@inner_kernel
def _add(mass: Derivatives, shape: Shape, u: float, top: float, weight: float) -> Derivatives:
    """Add ``weight`` times the density at u, in units of exp(top)."""
    height, s, b, ss, sb, bb = _point(shape, u)
    term = weight * math.exp(height - top)
    return (
        mass[0] + term,
        mass[1] + term * s,
        mass[2] + term * b,
        mass[3] + term * (ss + s * s),
        mass[4] + term * (sb + s * b),
        mass[5] + term * (bb + b * b),
    )


@inner_kernel
def _integrate(mass: Derivatives, shape: Shape, u: float, reach: float, top: float) -> Derivatives:
    """Add the integral between u and u + reach, on which the density falls away from u."""
    growth = shape[2]
    direction, left = math.copysign(1.0, reach), abs(reach)
    floor = math.nan
    for _ in range(_MOST_STEPS):
        if left <= 0:
            break
        height, gradient, curvature = _profile(shape, u)
        if math.isnan(floor):
            floor = height - _NEGLIGIBLE
        if not height >= floor:
            break
        panels_per_unit = abs(gradient) / 8 + curvature / 2.5 + growth / 2
        width = min(left, 1 / panels_per_unit)
        share = width * panels_per_unit
        first, last = (0, 4) if share < 0.02 else (4, 11) if share < 0.2 else (11, 23)
        for j in range(first, last):
            mass = _add(mass, shape, u + direction * width * _NODES[j], top, width * _WEIGHTS[j])
        u += direction * width
        left -= width
        if direction > 0:  # The derivatives weigh the density by up to exp(2 growth u).
            floor -= 2 * growth * width
    return mass


@inner_kernel
def _term(shape: Shape, centre: float, k: float) -> tuple[float, float, bool]:
    """At the integer k: u, the logarithm of the term, and whether its neighbours differ much."""
    u = _log_ratio(k, centre, k - centre)
    height, gradient, curvature = _profile(shape, u)
    return u, height - u, abs(gradient - 1) + 1.5 * curvature + 4 > _ROUGH * k


@inner_kernel
def _sum_ends(
    shape: Shape, centre: float, start: float, stop: float
) -> tuple[Derivatives, float, float, float]:
    """Reduce the sum over start <= k < stop to an integral over a part of that range.

    Rough terms at either end are added one by one, and Gregory's formula corrects for the rest.
    Returns their mass, its log-unit, and the range that is left to integrate.
    """
    peak = np.floor(centre * math.exp(_peak(shape[0] + 1, shape[1], shape[2])) + 0.5)
    peak = min(max(peak, start), stop - 1)
    u, highest, rough = _term(shape, centre, peak)
    floor, top = highest - _NEGLIGIBLE, highest + u
    mass = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    if not abs(top) < _OUT_OF_RANGE:
        return mass, top, stop, stop
    if rough:  # Then so is every earlier term: go back to the first that matters.
        first = peak
        for _ in range(_MOST_STEPS):
            if first <= start or _term(shape, centre, first - 1)[1] < floor:
                break
            first -= 1
        start = first
    for side in range(2):
        for _ in range(_MOST_STEPS):
            k = stop - 1 if side else start
            if start >= stop or k == math.inf:
                break
            u, height, rough = _term(shape, centre, k)
            if height < floor:
                if not side and k > peak:
                    start = stop
                break
            few = side == 0 and stop - start <= len(_GREGORY) and stop <= LARGEST_INTEGER
            if not (rough or few):
                for j in range(len(_GREGORY)):
                    near = k - j if side else k + j
                    u = _log_ratio(near, centre, near - centre)
                    mass = _add(mass, shape, u, top, _GREGORY[j] / near)
                stop -= side
                break
            mass = _add(mass, shape, u, top, 1 / k)
            start += 1 - side
            stop -= side
    return mass, top, start, stop


@kernel
def log_masses(
    shape: Shape,
    rule: int,
    centre: float,
    starts: Floats,
    widths: Floats,
    weights: Floats,
    out: Floats,
) -> Derivatives:
    """Put the log-mass of each [start, start + width) in ``out``; return their weighted sum.

    A width of 0 asks for the log-density in x / centre. Nothing is normalised.
    """
    total = total_s = total_b = total_ss = total_sb = total_bb = 0.0
    peak = _peak(shape[0], shape[1], shape[2])
    for i in range(len(starts)):
        start, width = starts[i], widths[i]
        mass, top = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0), math.nan
        if rule == SUMMED and width > 0:
            mass, top, start, stop = _sum_ends(shape, centre, start, start + width)
            width = stop - start if stop > start else 0.0
        gap = start - centre
        u = gap / centre if rule == LINEAR else _log_ratio(start, centre, gap)
        if widths[i] == 0:
            value, s, b, ss, sb, bb = _point(shape, u)
            value -= 0.0 if rule == LINEAR else u
        else:
            span = width / centre if rule == LINEAR else _log_ratio(start + width, start, width)
            before = min(max(peak - u, 0.0), span)
            highest, after = u + before, span - before
            if before > 0.5 and rule != LINEAR:  # So far from the start, those sums lose digits.
                end = _log_ratio(start + width, centre, start + width - centre)
                highest = min(peak, end)
                after = end - highest
            if math.isnan(top):
                top = _profile(shape, highest)[0]
            if abs(top) < _OUT_OF_RANGE:
                for side in range(2):
                    reach = after if side else -before
                    if reach != 0:
                        mass = _integrate(mass, shape, highest, reach, top)
                value = top + math.log(mass[0])
            else:
                value = top
            inverse = 1 / mass[0]
            s, b = mass[1] * inverse, mass[2] * inverse
            ss, sb = mass[3] * inverse - s * s, mass[4] * inverse - s * b
            bb = mass[5] * inverse - b * b
        out[i] = value
        weight = weights[i]
        total += weight * value
        total_s += weight * s
        total_b += weight * b
        total_ss += weight * ss
        total_sb += weight * sb
        total_bb += weight * bb
    return total, total_s, total_b, total_ss, total_sb, total_bb
