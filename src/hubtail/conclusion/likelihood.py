"""Fit many laws to binned tails at once, allowing each bin's count some ripple.

The logarithm of every density here is a constant, plus gamma times a slope, plus a bend times a
curve. A bin's count is negative binomial: its variance is mean + (ripple * mean)^2.
"""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import kernel
from hubtail.conclusion import thresholds
from hubtail.conclusion.bins import POINTS_PER_BIN, Bins


class Fits(NamedTuple):
    """A row for each tail, and a column for each law."""

    loglik: Floats
    """Less that of a law which matched every bin exactly: minus half the deviance."""
    gamma: Floats
    bend: Floats
    variance: Floats
    """Of gamma."""
    expected: Floats
    """The count in each bin, and 0 below the tail."""


def fit_laws(
    bins: Bins,
    first: Ints,
    slopes: Floats,
    gamma: Floats | float,
    *,
    curves: Floats | None = None,
    bend: Floats | float = 0.0,
    free_bend: bool = False,
    ripple: Floats | float = thresholds.RIPPLE,
) -> Fits:
    """Maximum likelihood on the bins from each ``first`` on, starting at ``gamma`` and ``bend``.

    ``slopes`` and ``curves`` are laid out by tail, law and point of the bins.
    """
    figures = np.ones((5, *slopes.shape[:2]))
    figures[1], figures[2], figures[4] = gamma, bend, np.power(ripple, -2.0)
    expected = np.zeros((*slopes.shape[:2], bins.counts.size))
    _maximise(
        bins.counts,
        float(bins.spare),
        bins.log_weights,
        first,
        slopes,
        slopes if curves is None else curves,
        float(free_bend),
        figures,
        expected,
    )
    return Fits(figures[0], figures[1], figures[2], figures[3], expected)


def deviance_pvalue(loglik: float, freedom: int) -> float:
    """The upper tail of chi-squared, as a finite sum. Loading SciPy's would slow every run."""
    half = -loglik
    if not 0 < half < math.inf:
        return float(half <= 0)
    powers = (freedom / 2 - term for term in range(1, freedom // 2 + 1))
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return sum(terms) + freedom % 2 * math.erfc(math.sqrt(half))


@kernel
def _maximise(
    counts: Floats,
    spare: float,
    log_weights: Floats,
    first: Ints,
    slopes: Floats,
    curves: Floats,
    free: float,
    figures: Floats,
    expected: Floats,
) -> None:
    """Gauss and Newton's method. ``figures`` has the first four of ``Fits``, and 1 / ripple^2.

    The sums are named for the constant (c), the slope (s) and the curve (v).
    """
    last = counts.size - 1
    for case in range(first.size * slopes.shape[1]):
        tail, law = case // slopes.shape[1], case % slopes.shape[1]
        level, gamma, bend = 0.0, figures[1, tail, law], figures[2, tail, law]
        size, best, retreats = figures[4, tail, law], -math.inf, 0
        step_c = step_s = step_v = 0.0
        for attempt in range(100):
            loglik = observed = predicted = score_c = score_s = score_v = cs = cv = sv = 0.0
            cc = ss = vv = 1e-9
            for here in range(first[tail], last + 1):
                mean, s, v = 1e-300, 0.0, 0.0
                end = POINTS_PER_BIN * (here + 1) if here < last else log_weights.size
                for point in range(POINTS_PER_BIN * here, end):
                    slope, curve = slopes[tail, law, point], curves[tail, law, point]
                    mass = math.exp(log_weights[point] + level + gamma * slope + bend * curve)
                    mean, s, v = mean + mass, s + mass * slope, v + mass * curve
                count, expected[tail, law, here] = counts[here], mean
                observed, predicted = observed + count, predicted + mean
                if attempt == 0:
                    continue
                if here == last and mean > count:
                    count = mean if mean < count + spare else count + spare
                excess = (mean + size) / (count + size)
                loglik -= (count + size) * math.log(excess)
                if count > 0:
                    loglik += count * math.log(mean / count)
                damping, s, v = size / (size + mean), s / mean, free * v / mean
                pull, weight = (count - mean) * damping, mean * damping / excess
                score_c, score_s, score_v = score_c + pull, score_s + pull * s, score_v + pull * v
                cc, cs, cv = cc + weight, cs + weight * s, cv + weight * v
                ss, sv, vv = ss + weight * s * s, sv + weight * s * v, vv + weight * v * v
            if attempt == 0:  # Start from the right number of nodes.
                level = math.log(observed / predicted)
                continue
            if not loglik >= best:
                retreats += 1
                if retreats > 20 or attempt == 1:
                    break
                level, gamma, bend = level - 0.7 * step_c, gamma - 0.7 * step_s, bend - 0.7 * step_v
                step_c, step_s, step_v = 0.3 * step_c, 0.3 * step_s, 0.3 * step_v
                continue
            best, retreats = loglik, 0
            ss, sv, vv = ss - cs * cs / cc, sv - cs * cv / cc, vv - cv * cv / cc
            score_s, score_v = score_s - score_c * cs / cc, score_v - score_c * cv / cc
            ss, score_s = ss - sv * sv / vv, score_s - score_v * sv / vv
            figures[3, tail, law] = 1 / ss
            if not score_c * score_c / cc + score_v * score_v / vv + score_s * score_s / ss > 2e-4:
                break
            step_s = score_s / ss
            step_v = (score_v - sv * step_s) / vv
            step_c = (score_c - cs * step_s - cv * step_v) / cc
            level, gamma, bend = level + step_c, gamma + step_s, bend + step_v
        figures[0, tail, law], figures[1, tail, law], figures[2, tail, law] = best, gamma, bend
