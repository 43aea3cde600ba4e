"""The compiled loops of the test: likelihood, fit and residuals, over many histograms at once.

They share this file because all rest on one function, the logarithm of a ratio of gammas.
"""

import math
from typing import Any

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import inner_kernel, kernel
from hubtail.powerlaw.laws.price import LARGEST_M, LARGEST_W, SMALLEST_W

_LONGEST_WALK = 12
"""Past this many degrees, a survival probability is cheaper afresh than by recurrence."""


@inner_kernel
def _log_gamma_ratio(x: float, rho: float) -> tuple[float, float, float, float, float]:
    """F = log(Gamma(x + rho) / Gamma(x)), and its derivatives F_x, F_rho, F_xx and F_rho,rho.

    The mixed derivative equals the last. Stirling's series is arranged so that nothing large
    cancels.
    """
    value = by_x = by_rho = by_xx = by_rho_rho = 0.0
    while x < 10.0:
        near, far = 1.0 / x, 1.0 / (x + rho)
        value += math.log(x * far)
        by_x += near - far
        by_rho -= far
        by_xx += far * far - near * near
        by_rho_rho += far * far
        x += 1.0
    near, far = 1.0 / x, 1.0 / (x + rho)
    near2, far2 = near * near, far * far
    log_far = math.log(x + rho)
    step = rho * near
    rounded = 1.0 + step
    log_step = math.log(rounded) + (step - (rounded - 1.0)) * x * far  # A faster log1p.

    value += (x - 0.5) * log_step + rho * (log_far - 1.0)
    value += far * (1 / 12 - far2 * (1 / 360 - far2 * (1 / 1260 - far2 * (1 / 1680))))
    value -= near * (1 / 12 - near2 * (1 / 360 - near2 * (1 / 1260 - near2 * (1 / 1680))))
    digamma_far = far * 0.5 + far2 * (1 / 12 - far2 * (1 / 120 - far2 * (1 / 252)))
    digamma_near = near * 0.5 + near2 * (1 / 12 - near2 * (1 / 120 - near2 * (1 / 252)))
    trigamma_far = far + far2 * (0.5 + far * (1 / 6 - far2 * (1 / 30)))
    trigamma_near = near + near2 * (0.5 + near * (1 / 6 - near2 * (1 / 30)))
    return (
        value,
        by_x + log_step - digamma_far + digamma_near,
        by_rho + log_far - digamma_far,
        by_xx + trigamma_far - trigamma_near,
        by_rho_rho + trigamma_far,
    )


@inner_kernel
def _likelihood(
    degrees: Floats, counts: Floats, tail: int, cutoff: int, w: float, m: int
) -> tuple[float, float, float, float, float, float]:
    """The log-likelihood L, then L_u, L_t, L_uu, L_ut and L_tt, for u = log w and t = log m."""
    excess = w / m
    rho = 1.0 + excess
    n = value = by_w = by_rho = by_ww = mixed = 0.0
    for at in range(degrees.size):
        count = counts[tail, at]
        f, f_x, f_rho, f_xx, f_mixed = _log_gamma_ratio(degrees[at] + w, rho + 1.0)
        n += count
        value -= count * f
        by_w -= count * f_x
        by_rho -= count * f_rho
        by_ww -= count * f_xx
        mixed -= count * f_mixed
    f, f_x, f_rho, f_xx, f_mixed = _log_gamma_ratio(cutoff + w, rho)
    value += n * (f + math.log(rho))
    by_w += n * f_x
    by_rho += n * (f_rho + 1.0 / rho)
    by_ww += n * f_xx
    mixed += n * f_mixed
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
    degrees: Floats,
    counts: Floats,
    tail: int,
    cutoff: int,
    w: float,
    m: int,
    tolerance: float,
) -> tuple[float, float, float, float, float]:
    """Maximise over w, from ``w``, with ``m`` fixed.

    Return w, the maximum, the maximum's two derivatives in log m, and d(log w) / d(log m).
    """
    low, high = 0.0, math.inf
    while True:
        w = min(max(w, SMALLEST_W), LARGEST_W)
        value, by_u, by_t, by_uu, by_ut, by_tt = _likelihood(degrees, counts, tail, cutoff, w, m)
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
    cutoff: int,
    first_w: float,
    first_m: int,
    tolerance: float,
    ws: Floats,
    ms: Ints,
    logliks: Floats,
) -> None:
    """Climb to within about ``tolerance`` of a maximum of the log-likelihood of each row of counts.

    The first climb starts from the values given, and each later one from the mean maximum so far.
    """
    log_w, log_m = math.log(first_w), math.log(first_m)
    for tail in range(ws.size):
        w, m = math.exp(log_w), int(math.exp(log_m) + 0.5)
        ws[tail], ms[tail] = w, m
        low, high = 1, LARGEST_M  # The values of m that may yet be better.
        logliks[tail] = -math.inf
        nodes = 0.0
        for at in range(degrees.size):
            nodes += counts[tail, at]
        while nodes > 0.5:
            w, value, slope, curvature, follows = _profile(
                degrees, counts, tail, cutoff, w, m, tolerance
            )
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


@kernel
def add_chebyshev_sums(starts: Ints, places: Floats, counts: Ints, sums: Floats) -> None:
    """For each histogram, add up every Chebyshev polynomial over its ``places`` in [-1, 1]."""
    for tail in range(starts.size - 1):
        for at in range(starts[tail], starts[tail + 1]):
            twice = 2.0 * places[at]
            term, following = float(counts[at]), counts[at] * places[at]
            for order in range(sums.shape[1]):
                sums[tail, order] += term
                term, following = following, twice * following - term


@inner_kernel
def _survival(known: float, at: int, to: int, w: float, rho: float, log_scale: float) -> float:
    """P(D >= to), from ``known`` = P(D >= at)."""
    gap, middle = float(to - at), 0.5 * (at + to - 1 + rho) + w
    if (gap + 1.0) * rho < 0.04 * middle:
        # Far out, a short series gives the drop in log P, and a Padé fraction its exponential.
        near = 1.0 / middle
        drop = rho * gap * near * (1.0 + (gap * gap + rho * rho - 1.0) * near * near * (1 / 12))
        even = 2.0 + drop * drop * (1 / 6)
        return known * ((even - drop) / (even + drop))
    if gap > _LONGEST_WALK:
        return math.exp(log_scale - _log_gamma_ratio(to + w, rho)[0])
    for degree in range(at, to):
        known *= (degree + w) / (degree + w + rho)
    return known


@inner_kernel
def _law_and_size(
    starts: Ints, counts: Ints, cutoff: int, ws: Floats, ms: Ints, sample: int
) -> tuple[float, float, float, float]:
    """One histogram's w, rho and log scale, as ``_survival`` takes them, and its node count."""
    w, rho = ws[sample], 1.0 + ws[sample] / ms[sample]
    n = 0.0
    for at in range(starts[sample], starts[sample + 1]):
        n += counts[at]
    return w, rho, _log_gamma_ratio(cutoff + w, rho)[0], n


@kernel
def add_squared_residuals(
    starts: Ints,
    degrees: Ints,
    counts: Ints,
    cutoff: int,
    ws: Floats,
    ms: Ints,
    grid: Ints,
    squares: Floats,
) -> None:
    """Add every histogram's squared residual at each degree of ``grid`` to ``squares``."""
    for sample in range(ws.size):
        at, end = starts[sample], starts[sample + 1]
        w, rho, log_scale, n = _law_and_size(starts, counts, cutoff, ws, ms, sample)
        reaching, fitted, degree = n, 1.0, cutoff
        weight = 1.0 / max(n, 1.0)
        for point in range(grid.size):
            fitted = _survival(fitted, degree, grid[point], w, rho, log_scale)
            degree = grid[point]
            while at < end and degrees[at] < degree:
                reaching -= counts[at]
                at += 1
            surplus = reaching - n * fitted
            squares[point] += surplus * surplus * weight


def variance_share(degree: Any, w: float, rho: float) -> Any:
    """The variance of the number of nodes past a degree, as a share of independent draws'.

    A node's age fixes its degree but for a gamma factor of some shape a, so only the nodes of
    about the right age are in doubt. That leaves 1 - 2 I(1/2; a + rho, a) of the variance, where I
    is the incomplete beta function. This is a cheap stand-in for that. It leaves out that the
    number of edges is fixed, so use it only to compare similar fits.
    """
    scaled = rho * rho * (degree + 0.5)
    return np.sqrt(scaled / (scaled + math.pi * w * (degree + 0.5 + w)))


_variance_share = inner_kernel(variance_share)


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
    largest: Floats,
) -> None:
    """Each histogram's largest standardised residual, over each of its degrees d and d + 1.

    Variances come from ``by_step``, which has one for each of those. If it is empty they come from
    ``by_share``, at even steps in the fourth root of the fitted P(D >= d), times the histogram's
    own ``variance_share``. Each gains ``own_weight`` of its squared residual, and ``floor``.
    """
    for sample in range(ws.size):
        w, rho, log_scale, n = _law_and_size(starts, counts, cutoff, ws, ms, sample)
        reaching, fitted, degree, best, weight = n, 1.0, cutoff, 0.0, 1.0 / n
        for step in range(2 * starts[sample], 2 * starts[sample + 1]):
            at, after = step >> 1, step & 1
            fitted = _survival(fitted, degree, degrees[at] + after, w, rho, log_scale)
            degree = degrees[at] + after
            reaching -= after * counts[at]
            surplus = reaching - n * fitted
            square = surplus * surplus * weight
            if square <= best * floor:
                continue
            if by_step.size:
                variance = by_step[step]
            else:
                place = math.sqrt(math.sqrt(min(fitted, 1.0))) * (by_share.size - 1)
                low = min(int(place), by_share.size - 2)
                variance = by_share[low] + (place - low) * (by_share[low + 1] - by_share[low])
                variance *= _variance_share(float(degrees[at]), w, rho)
            best = max(best, square / (variance + own_weight * square + floor))
        largest[sample] = math.sqrt(best)
