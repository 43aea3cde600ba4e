"""The compiled loops of the test: likelihood, fit and residuals, over many histograms at once.

They share this file because all rest on one function, the logarithm of a ratio of gammas.
"""

import math
from typing import Any

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import inner_kernel, kernel, vector_kernel
from hubtail.powerlaw.laws.price import LARGEST_M, LARGEST_W, SMALLEST_W

VECTOR = 4
"""Loops work on this many numbers at once, and are fastest when none is left over."""
_STIRLING_FROM = 10.0
_LONGEST_WALK = 6
"""Past this many degrees, a survival probability is cheaper afresh than by recurrence."""

WORKING_ROWS = 9
X, RHO, LOG_SCALE, FITTED, REACHING, SIZE, UPCOMING, VARIANCE, NEXT_VARIANCE = range(WORKING_ROWS)
"""The rows of working space. A column holds a point d + w of one law, with that law's rho and
F(cutoff + w), its P(D >= d), how many nodes reach d, of how many, the next degree that
occurs, and the variances of the residuals at d and d + 1."""

Five = tuple[float, float, float, float, float]

_LOG_2 = math.log(2)
_ROOT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(np.int64))
_ATANH_SERIES = tuple(2 / power for power in range(19, 0, -2))
_EXP_SERIES = tuple(1 / math.factorial(power) for power in range(12, -1, -1))


def padded(size: int) -> int:
    """The next multiple of ``VECTOR`` above ``size``."""
    return (size // VECTOR + 1) * VECTOR


_padded = vector_kernel(padded)


def working_space(starts: Ints) -> Floats:
    """Room for the longest of some histograms."""
    return np.empty((WORKING_ROWS, padded(int((starts[1:] - starts[:-1]).max()) + 1)))


# The library's logarithm and exponential take one number at a time, and three times as long.
@vector_kernel
def _log1p(y: float) -> float:
    """log(1 + y) for finite y >= 0, as a power of two and a series for the factor that is left."""
    bits = np.float64(1.0 + y).view(np.int64)
    power = (bits - _ROOT_HALF_BITS) >> 52
    rest = np.int64(bits - (power << 52)).view(np.float64) - 1.0 if power else y
    s, total = rest / (2.0 + rest), 0.0
    for coefficient in _ATANH_SERIES:
        total = total * (s * s) + coefficient
    return np.int32(power) * _LOG_2 + s * total


@vector_kernel
def _exp(x: float) -> float:
    """exp(x) for x < 700, likewise. It stops falling at exp(-700)."""
    x = x if x > -700.0 else -700.0
    power = np.floor(x * (1 / _LOG_2) + 0.5)
    rest, total = x - power * _LOG_2, 0.0
    for coefficient in _EXP_SERIES:
        total = total * rest + coefficient
    return total * np.int64((np.int32(power) + 1023) << 52).view(np.float64)


@vector_kernel
def _log_gamma_ratio(x: float, rho: float) -> Five:
    """F = log(Gamma(x + rho) / Gamma(x)), and its derivatives F_x, F_rho, F_xx and F_rho,rho.

    The mixed derivative equals the last. Stirling's series is arranged so that nothing large
    cancels. A small x is first raised by whole steps, for which the caller adds ``_first_steps``.
    """
    x += np.ceil(_STIRLING_FROM - x) if x < _STIRLING_FROM else 0.0
    near, far = 1.0 / x, 1.0 / (x + rho)
    near2, far2 = near * near, far * far
    log_far, log_step = _log1p(x + rho - 1.0), _log1p(rho * near)

    value = (x - 0.5) * log_step + rho * (log_far - 1.0)
    value += far * (1 / 12 - far2 * (1 / 360 - far2 * (1 / 1260 - far2 * (1 / 1680))))
    value -= near * (1 / 12 - near2 * (1 / 360 - near2 * (1 / 1260 - near2 * (1 / 1680))))
    digamma_far = far * 0.5 + far2 * (1 / 12 - far2 * (1 / 120 - far2 * (1 / 252)))
    digamma_near = near * 0.5 + near2 * (1 / 12 - near2 * (1 / 120 - near2 * (1 / 252)))
    trigamma_far = far + far2 * (0.5 + far * (1 / 6 - far2 * (1 / 30)))
    trigamma_near = near + near2 * (0.5 + near * (1 / 6 - near2 * (1 / 30)))
    return (
        value,
        log_step - digamma_far + digamma_near,
        log_far - digamma_far,
        trigamma_far - trigamma_near,
        trigamma_far,
    )


@inner_kernel
def _first_steps(x: float, rho: float) -> Five:
    """What ``_log_gamma_ratio`` leaves out, which is nothing from x = 10 on."""
    value = by_x = by_rho = by_xx = by_rho_rho = 0.0
    while x < _STIRLING_FROM:
        near, far = 1.0 / x, 1.0 / (x + rho)
        value += math.log(x * far)
        by_x += near - far
        by_rho -= far
        by_xx += far * far - near * near
        by_rho_rho += far * far
        x += 1.0
    return value, by_x, by_rho, by_xx, by_rho_rho


@vector_kernel
def _less(sums: Five, count: float, terms: Five) -> Five:
    a, b, c, d, e = sums
    f, g, h, i, j = terms
    return a - count * f, b - count * g, c - count * h, d - count * i, e - count * j


@vector_kernel
def _likelihood(
    degrees: Floats, counts: Floats, tail: int, w: float, m: int
) -> tuple[float, float, float, float, float, float]:
    """The log-likelihood L, then L_u, L_t, L_uu, L_ut and L_tt, for u = log w and t = log m."""
    excess = w / m
    rho = 1.0 + excess
    cutoff, n = degrees[0], -counts[tail, 0]
    inverse = 1.0 / (cutoff + w + rho)
    slope, bend = n * inverse, n * inverse * inverse
    sums = n * math.log(rho * inverse), -slope, n / rho - slope, bend, bend
    for at in range(degrees.size):
        sums = _less(sums, counts[tail, at], _log_gamma_ratio(degrees[at] + w, rho + 1.0))
    for at in range(degrees.size if cutoff + w < _STIRLING_FROM else 0):
        sums = _less(sums, counts[tail, at], _first_steps(degrees[at] + w, rho + 1.0))
    value, by_w, by_rho, by_ww, mixed = sums
    by_u = w * by_w + excess * by_rho
    by_tt = excess * (excess * (mixed - n / (rho * rho)) + by_rho)
    cross = w * excess * mixed
    by_uu = w * (w * by_ww + by_w) + 2.0 * cross + by_tt
    return value, by_u, -excess * by_rho, by_uu, -cross - by_tt, by_tt


@inner_kernel
def _uphill(slope: float, curvature: float) -> float:
    """Newton's step, lengthened where the likelihood levels off towards a bound."""
    step = slope / -curvature if curvature < 0.0 else math.copysign(2.0, slope)
    return step if abs(step) < 0.8 else math.copysign(min(2.0 * abs(step), 2.5), step)


@inner_kernel
def _profile(
    degrees: Floats, counts: Floats, tail: int, w: float, m: int, tolerance: float
) -> Five:
    """Maximise over w, from ``w``, with ``m`` fixed.

    Return w, the maximum, the maximum's two derivatives in log m, and d(log w) / d(log m).
    """
    low, high = 0.0, math.inf
    while True:
        w = min(max(w, SMALLEST_W), LARGEST_W)
        value, by_u, by_t, by_uu, by_ut, by_tt = _likelihood(degrees, counts, tail, w, m)
        if by_u > 0.0:
            low = w
        else:
            high = w
        if low == LARGEST_W or high == SMALLEST_W or high < low * (1.0 + 1e-9):
            return w, value, by_t, by_tt, 0.0
        step = _uphill(by_u, by_uu)
        w *= math.exp(step)
        # The last step is taken on trust, and leaves an error far below its own gain.
        if abs(step) < 0.15 and step * by_u < 20.0 * tolerance and SMALLEST_W < w < LARGEST_W:
            follows = -by_ut / by_uu
            top = value + 0.5 * step * by_u
            return w, top, by_t + step * by_ut, by_tt + follows * by_ut, follows
        if not low < w < high:
            w = math.sqrt(low * high)


@kernel
def fit_each(
    degrees: Floats,
    counts: Floats,
    first_w: float,
    first_m: int,
    tolerance: float,
    ws: Floats,
    ms: Ints,
    logliks: Floats,
) -> None:
    """Climb to within about ``tolerance`` of a maximum of the log-likelihood of each row of counts.

    The first of ``degrees`` is the cutoff, and its count is minus the size of the tail.
    The first climb starts from the values given, and each later one from the mean maximum so far.
    """
    log_w, log_m = math.log(first_w), math.log(first_m)
    for tail in range(ws.size):
        w, m = math.exp(log_w), int(math.exp(log_m) + 0.5)
        ws[tail], ms[tail] = w, m
        low, high = 1, LARGEST_M  # The values of m that may yet be better.
        logliks[tail] = -math.inf
        while counts[tail, 0] < -0.5:
            w, value, slope, curvature, follows = _profile(degrees, counts, tail, w, m, tolerance)
            if value > logliks[tail]:
                ws[tail], ms[tail], logliks[tail] = w, m, value
            if slope > 0.0:
                low = m + 1
            else:
                high = m - 1
            step = _uphill(slope, curvature)
            aim = m * math.exp(step)
            nearest = abs(aim - m) < 0.2 and abs(step) < 0.1
            if low > high or nearest or step * slope < tolerance:
                break
            following = min(max(int(aim + 0.5), low), high)
            overshoots = (aim > high + 1 and high < LARGEST_M) or (aim < low - 1 and low > 1)
            if overshoots:
                following = int(math.sqrt(low * high) + 0.5)
            w *= math.exp(min(max(follows * math.log(following / m), -3.0), 3.0))
            m = following
        log_w += (math.log(ws[tail]) - log_w) / (tail + 1)
        log_m += (math.log(ms[tail]) - log_m) / (tail + 1)


@vector_kernel
def _add_polynomials(work: Floats, size: int, sums: Floats, tail: int) -> None:
    """Each column of ``work`` holds a place, and its terms of one order and the next."""
    for order in range(sums.shape[1]):
        total = 0.0
        for at in range(size):
            place, term, following = work[0, at], work[1, at], work[2, at]
            work[1, at], work[2, at] = following, 2.0 * place * following - term
            total += term
        sums[tail, order] += total


@kernel
def add_chebyshev_sums(
    starts: Ints,
    degrees: Ints,
    counts: Ints,
    middle: float,
    reach: float,
    work: Floats,
    sums: Floats,
) -> None:
    """For each histogram, add up every Chebyshev polynomial over the places of its degrees.

    A place is log(degree + SMALLEST_W), less ``middle`` and over ``reach``.
    """
    for tail in range(starts.size - 1):
        first, size = starts[tail], starts[tail + 1] - starts[tail]
        columns = _padded(size)
        for at in range(size):
            work[0, at], work[1, at] = degrees[first + at], counts[first + at]
        for at in range(size, columns):
            work[0, at] = work[1, at] = 0.0
        for at in range(columns):
            log = _log1p(work[0, at] * (1 / SMALLEST_W)) + math.log(SMALLEST_W)
            work[0, at] = (log - middle) * (1 / reach)
            work[2, at] = work[0, at] * work[1, at]
        _add_polynomials(work, columns, sums, tail)


@kernel
def log_gamma_ratios(work: Floats, size: int) -> None:
    """Put F in the row FITTED, for the first ``size`` points."""
    for at in range(size):
        work[FITTED, at] = _log_gamma_ratio(work[X, at], work[RHO, at])[0]
    for at in range(size):
        if work[X, at] < _STIRLING_FROM:
            work[FITTED, at] += _first_steps(work[X, at], work[RHO, at])[0]


@inner_kernel
def _to_survivals(work: Floats, size: int) -> None:
    """Turn each F into P(D >= d)."""
    for at in range(size):
        work[FITTED, at] = _exp(work[LOG_SCALE, at] - work[FITTED, at])


@vector_kernel
def _sum_of_squares(work: Floats, size: int) -> float:
    total = 0.0
    for at in range(size):
        n = work[SIZE, at]
        surplus = work[REACHING, at] - n * work[FITTED, at]
        total += surplus * surplus / (n if n > 1.0 else 1.0)
    return total


@kernel
def add_squared_residuals(
    starts: Ints,
    degrees: Ints,
    counts: Ints,
    cutoff: int,
    ws: Floats,
    ms: Ints,
    grid: Ints,
    cursors: Ints,
    work: Floats,
    squares: Floats,
) -> None:
    """Add every histogram's squared residual at each degree of ``grid`` to ``squares``.

    They go up the grid side by side, each in a column of ``work``, which starts as zeros, and each
    with a cursor, which starts at its first entry.
    """
    size, degree = ws.size, cutoff
    for at in range(size):
        for entry in range(starts[at], starts[at + 1]):
            work[SIZE, at] += counts[entry]
        work[X, at], work[RHO, at] = cutoff + ws[at], 1.0 + ws[at] / ms[at]
    log_gamma_ratios(work, size)
    for at in range(size):
        work[LOG_SCALE, at], work[FITTED, at] = work[FITTED, at], 1.0
        work[REACHING, at] = work[SIZE, at]
    for point in range(grid.size):
        if grid[point] - degree > _LONGEST_WALK:
            degree = grid[point]
            for at in range(size):
                work[X, at] = degree + ws[at]
            log_gamma_ratios(work, size)
            _to_survivals(work, size)
        while degree < grid[point]:
            for at in range(size):
                work[FITTED, at] *= (degree + ws[at]) / (degree + ws[at] + work[RHO, at])
            degree += 1
        for at in range(size):
            if work[UPCOMING, at] < degree:
                entry, end = cursors[at], starts[at + 1]
                while entry < end and degrees[entry] < degree:
                    work[REACHING, at] -= counts[entry]
                    entry += 1
                cursors[at], work[UPCOMING, at] = entry, degrees[entry] if entry < end else math.inf
        squares[point] += _sum_of_squares(work, size)


def variance_share(degree: Any, w: float, rho: float) -> Any:
    """The variance of the number of nodes past a degree, as a share of independent draws'.

    A node's age fixes its degree but for a gamma factor of some shape a, so only the nodes of
    about the right age are in doubt. That leaves 1 - 2 I(1/2; a + rho, a) of the variance, where I
    is the incomplete beta function. This is a cheap stand-in for that. It leaves out that the
    number of edges is fixed, so use it only to compare similar fits.
    """
    scaled = rho * rho * (degree + 0.5)
    return np.sqrt(scaled / (scaled + math.pi * w * (degree + 0.5 + w)))


_variance_share = vector_kernel(variance_share)


@vector_kernel
def _vary_by_share(work: Floats, size: int, w: float, by_share: Floats) -> None:
    """Fill the rows of variances from ``by_share``, as ``largest_residuals`` describes."""
    rho, last = work[RHO, 0], by_share.size - 1
    for at in range(size):
        x, fitted = work[X, at], work[FITTED, at]
        work[VARIANCE, at] = math.sqrt(math.sqrt(fitted)) * last
        work[NEXT_VARIANCE, at] = math.sqrt(math.sqrt(fitted * x / (x + rho))) * last
    for row in range(VARIANCE, NEXT_VARIANCE + 1):
        for at in range(size):
            low = min(int(work[row, at]), last - 1)
            below, above = by_share[np.uint64(low)], by_share[np.uint64(low + 1)]
            work[row, at] = below + (work[row, at] - low) * (above - below)
    for at in range(size):
        share = _variance_share(work[X, at] - w, w, rho)
        work[VARIANCE, at] *= share
        work[NEXT_VARIANCE, at] *= share


@vector_kernel
def _largest_square(work: Floats, size: int, own_weight: float, floor: float) -> float:
    """The largest squared residual of the histogram whose degrees are in columns 1 to ``size``."""
    n, rho, best = work[REACHING, 1], work[RHO, 0], 0.0
    for at in range(size):
        x, expected = work[X, at + 1], n * work[FITTED, at + 1]
        here = (work[REACHING, at + 1] - expected) ** 2
        after = (work[REACHING, at + 2] - expected * x / (x + rho)) ** 2
        here /= n * (work[VARIANCE, at + 1] + floor) + own_weight * here
        after /= n * (work[NEXT_VARIANCE, at + 1] + floor) + own_weight * after
        larger = here if here > after else after
        best = larger if larger > best else best
    return best


@kernel
def largest_residuals(
    starts: Ints,
    degrees: Ints,
    counts: Ints,
    cutoff: int,
    ws: Floats,
    ms: Ints,
    by_step: Floats,
    by_share: Floats,
    own_weight: float,
    floor: float,
    work: Floats,
    largest: Floats,
) -> None:
    """Each histogram's largest standardised residual, over each of its degrees d and d + 1.

    Variances come from ``by_step``, which has one for each of those. If it is empty they come from
    ``by_share``, at even steps in the fourth root of the fitted P(D >= d), times the histogram's
    own ``variance_share``. Each gains ``own_weight`` of its squared residual, and ``floor``.
    """
    for sample in range(ws.size):
        first, size = starts[sample], starts[sample + 1] - starts[sample]
        w, rho, reaching = ws[sample], 1.0 + ws[sample] / ms[sample], 0.0
        columns, work[REACHING, size + 1] = _padded(size), 0.0
        for at in range(columns):  # The first stays at the cutoff, and so do the spare ones.
            work[X, at], work[RHO, at] = cutoff + w, rho
        for at in range(size, 0, -1):
            reaching += counts[first + at - 1]
            work[X, at], work[REACHING, at] = degrees[first + at - 1] + w, reaching
        log_gamma_ratios(work, columns)
        log_scale = work[FITTED, 0]
        for at in range(columns):
            work[LOG_SCALE, at] = log_scale
        _to_survivals(work, columns)
        if by_step.size:
            for at in range(size):
                work[VARIANCE, at + 1] = by_step[2 * (first + at)]
                work[NEXT_VARIANCE, at + 1] = by_step[2 * (first + at) + 1]
        else:
            _vary_by_share(work, columns, w, by_share)
        largest[sample] = math.sqrt(_largest_square(work, size, own_weight, floor))


@kernel
def lower_to(ceiling: int, starts: Ints, degrees: Ints, counts: Ints) -> None:
    """Lower every degree above ``ceiling`` to it, in place. The histograms may get shorter."""
    at = end = 0
    for sample in range(1, starts.size):
        lowered = 0
        while at < starts[sample]:
            if degrees[at] < ceiling:
                degrees[end], counts[end] = degrees[at], counts[at]
                end += 1
            else:
                lowered += counts[at]
            at += 1
        if lowered:
            degrees[end], counts[end] = ceiling, lowered
            end += 1
        starts[sample] = end
