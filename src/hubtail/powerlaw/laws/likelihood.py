"""The density that gives a tail the greatest likelihood, the Pareto edge included."""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.powerlaw.kernels import log_ratios
from hubtail.powerlaw.laws.density import Density, shape_of
from hubtail.powerlaw.laws.newton import Likelihood, Maximum, maximise
from hubtail.powerlaw.laws.quadrature import INTEGRATED, LINEAR, SUMMED, Derivatives, log_masses
from hubtail.powerlaw.laws.tail import Tail

_NO_GAIN = 1e-12  # A gain in log-likelihood that is not worth a second parameter.
_COARSE_CELLS = 2048
_STEEPEST_START = 10.0  # Holds a first Weibull's hazard at the largest value to exp(10).


class Optimum(NamedTuple):
    density: Density
    n: int
    curvature: tuple[float, float, float]

    def stderr(self, by_slope: float, by_bend: float) -> float:
        """The standard error of a parameter with these derivatives, by the delta method."""
        first, corner, second = self.curvature
        across = (by_bend - corner * by_slope) / math.sqrt(second) if self.density.shape[1] else 0.0
        return math.hypot(by_slope / math.sqrt(first), across) / math.sqrt(self.n)


def best_exponential(tail: Tail) -> Optimum:
    n = tail.n
    shares = tail.counts / n
    excess = float(shares @ (tail.typical - tail.xmin))
    centre = tail.xmin + excess
    slope = centre * math.log1p(1 / excess) if tail.discrete else centre / excess
    if tail.xmax == math.inf and tail.widths is None:
        variance = excess / centre * (excess + tail.discrete) / centre
        maximum = Maximum(slope, 0.0, 0.0, 0.0, (variance, 0.0, math.inf))
    else:
        likelihood = _likelihood(tail, tail.values, shares, LINEAR, centre, 0.0)
        maximum = maximise(likelihood, slope, 0.0, tolerance=_tolerance(n), hold_bend=True)
    return _optimum(tail, n, maximum, LINEAR, centre, 0.0)


def best_power_law(tail: Tail) -> Optimum:
    n = tail.n
    shares = tail.counts / n
    rule = SUMMED if tail.discrete else INTEGRATED
    logs = np.empty_like(tail.values)
    log_ratios(tail.typical + (0.5 if tail.discrete else 0.0), float(tail.xmin), logs)
    mean_log = float(shares @ logs)
    centre = math.exp(math.log(tail.xmin) + mean_log)
    likelihood = _likelihood(tail, tail.values, shares, rule, centre, 0.0)
    maximum = maximise(likelihood, 1 / mean_log, 0.0, tolerance=_tolerance(n), hold_bend=True)
    return _optimum(tail, n, maximum, rule, centre, 0.0)


def best_density(tail: Tail, growth: float | None) -> Optimum:
    """The best log-normal (``growth`` 0), cutoff law (1) or Weibull (``None``).

    The power law is the edge of each, where the bend is 0. It is fitted first, and is the answer
    unless the likelihood rises from there into the family.
    """
    n = tail.n
    shares = tail.counts / n
    is_cutoff = growth == 1
    rule = SUMMED if is_cutoff and tail.discrete else INTEGRATED
    # Logs from the first value keep their spread, however far below it xmin lies.
    logs = np.empty(tail.values.size + 1)
    logs[:-1], logs[-1] = tail.typical, tail.xmin
    log_ratios(logs, logs[0], logs)
    logs, log_xmin = logs[:-1], float(logs[-1])
    mean_log = float(shares @ logs)
    logs -= mean_log
    mean_log -= log_xmin
    variance = float(shares @ (logs * logs))
    # Parameters that refer to the middle of the data are the least correlated.
    centre = float(shares @ tail.typical) if is_cutoff else math.exp(math.log(tail.xmin) + mean_log)
    stages = [_likelihood(tail, tail.values, shares, rule, centre, growth)]
    is_long = logs.size > 8 * _COARSE_CELLS and tail.widths is None
    if is_long and not _is_exponential_family(tail, rule, growth):
        # Every step reads every value, so take most of the steps on a coarse copy.
        coarse = _coarsen(tail.values, shares, logs)
        stages.insert(0, _likelihood(tail, *coarse, rule, centre, growth))

    def maximum_from(slope: float, bend: float, *, hold_bend: bool) -> Maximum:
        for likelihood in stages:
            maximum = maximise(
                likelihood, slope, bend, tolerance=_tolerance(n), hold_bend=hold_bend
            )
            slope, bend = maximum.slope, maximum.bend
        return maximum

    # Just inside the edge, since on it the cutoff law's derivatives may be infinite.
    least_bend = _NO_GAIN / n / variance
    slope = 1 / (mean_log + 0.5 * tail.discrete / centre)
    edge = maximum_from(slope, least_bend, hold_bend=True)
    best = edge._replace(bend=0.0)
    # A bell as wide as the data.
    bell = 0.0, 1 / (variance + tail.discrete / centre / centre)
    starts = []
    if edge.bend_score > 0:
        # The cutoff law's curvature at the edge is so great that steps from there would crawl.
        starts.append(bell if is_cutoff else (edge.slope, edge.bend))
    if growth is None and tail.xmax < math.inf:
        # Cut at both ends, the Weibull can have a second maximum, away from the edge.
        starts.append((0.0, min(bell[1], (_STEEPEST_START / float(logs[-1])) ** 2)))
    if tail.discrete and tail.xmax == tail.xmin + 1:  # On two integers, the edge fits exactly.
        starts = []
    for start in starts:
        inside = maximum_from(*start, hold_bend=False)
        if inside.loglik - best.loglik > _NO_GAIN / n:
            best = inside
    return _optimum(tail, n, best, rule, centre, growth)


def two_point_density(tail: Tail) -> Density:
    """The observed shares of two adjacent integers, as the power law on those two alone."""
    low = float(tail.values[0])
    alpha = math.log(tail.counts[0] / tail.counts[1]) / math.log1p(1 / low)
    return Density(shape_of(alpha - 1, 0.0, 0.0), SUMMED, low, low, low + 2, True)


def _tolerance(n: int) -> float:
    return min(1e-11, 1e-6 / n)


def _coarsen(values: Floats, shares: Floats, logs: Floats) -> tuple[Floats, Floats]:
    """Merge the values in each narrow cell of ln x into their mean."""
    firsts = np.unique(logs.searchsorted(np.linspace(logs[0], logs[-1], _COARSE_CELLS)))
    merged = np.add.reduceat(shares, firsts)
    return np.add.reduceat(shares * values, firsts) / merged, merged


def _is_exponential_family(tail: Tail, rule: int, growth: float | None) -> bool:
    """Whether the data enter the likelihood through two means alone."""
    return growth is not None and tail.widths is None and (rule == SUMMED or not tail.discrete)


def _optimum(
    tail: Tail, n: int, maximum: Maximum, rule: int, centre: float, growth: float | None
) -> Optimum:
    shape = shape_of(maximum.slope, maximum.bend, growth)
    stop = float(tail.xmax + tail.discrete)
    density = Density(shape, rule, centre, float(tail.xmin), stop, tail.discrete)
    return Optimum(density, n, maximum.curvature)


def _likelihood(
    tail: Tail, values: Floats, shares: Floats, rule: int, centre: float, growth: float | None
) -> Likelihood:
    width = float(tail.discrete and rule != SUMMED) if tail.widths is None else tail.widths
    # The whole range is one more cell, whose weight of -1 normalises the others.
    cells = np.empty((4, shares.size + 1))
    starts, widths, weights, out = cells[0], cells[1], cells[2], cells[3]
    starts[:-1], starts[-1] = values, tail.xmin
    widths[:-1], widths[-1] = width, tail.xmax + tail.discrete - tail.xmin
    weights[:-1], weights[-1] = shares, -1.0

    def of_every_value(slope: float, bend: float) -> Derivatives:
        return log_masses(shape_of(slope, bend, growth), rule, centre, starts, widths, weights, out)

    if not _is_exponential_family(tail, rule, growth):
        return of_every_value

    flat = 0.0, 0.0, growth or 0.0, 0.0
    _, mean_s, mean_b, _, _, _ = log_masses(flat, rule, centre, starts[:-1], widths, weights, out)
    starts, widths, weights = starts[-1:], widths[-1:], weights[-1:]

    def of_the_means(slope: float, bend: float) -> Derivatives:
        value, s, b, ss, sb, bb = of_every_value(slope, bend)
        return value + slope * mean_s + bend * mean_b, s + mean_s, b + mean_b, ss, sb, bb

    return of_the_means
