"""The fit, written from its definition: every candidate, every point, no shortcut."""

import math
from typing import NamedTuple

import numpy as np
from scipy.integrate import quad
from scipy.optimize import brentq

TERMS = 4000


class Candidate(NamedTuple):
    ks: float
    xmin: float
    alpha: float
    n_tail: int
    loglik: float


def discrete_sums(alpha, xmin, xmax, start):
    """Sum w and w ln(k / xmin) from ``start`` on, with w proportional to k^-alpha."""
    k = start + np.arange(TERMS if xmax is None else xmax - start + 1)
    u = np.log1p((k - xmin) / xmin)
    w = np.exp(-alpha * (u - (math.log(xmax / xmin) if alpha < 0 else 0)))
    if xmax is not None:
        return w.sum(), w @ u
    # So far out, the midpoint rule is exact to about nine digits.
    edge = math.log1p((start + TERMS - 0.5 - xmin) / xmin)
    rest = xmin * math.exp(-(alpha - 1) * edge) / (alpha - 1)
    return w.sum() + rest, w @ u + rest * (edge + 1 / (alpha - 1))


def root(score, xmax, max_alpha):
    low, high = 1 + 1e-6 if xmax is None else -2.0, 4.0
    while score(high) > 0:
        high *= 2
    while score(low) < 0:
        low *= 2
    return min(brentq(score, low, high, xtol=1e-13, rtol=1e-14), max_alpha or math.inf)


def discrete_candidate(tail, xmin, xmax, max_alpha):
    u = np.log1p((tail - xmin) / xmin)

    def score(alpha):
        total, weighted = discrete_sums(alpha, xmin, xmax, xmin)
        return weighted / total - u.mean()

    alpha = root(score, xmax, max_alpha)
    total = discrete_sums(alpha, xmin, xmax, xmin)[0]
    ks = max(
        abs(np.mean(tail > k) - discrete_sums(alpha, xmin, xmax, k + 1)[0] / total)
        for k in {*tail, *(tail - 1)}
    )
    shift = math.log(xmax / xmin) if alpha < 0 else 0
    return Candidate(ks, xmin, alpha, tail.size, -(alpha * (u - shift) + math.log(total)).sum())


def continuous_candidate(tail, xmin, xmax, max_alpha):
    u = np.log(tail / xmin)
    if xmax is None:
        alpha = min(1 + 1 / u.mean(), max_alpha or math.inf)
        cdf = 1 - np.exp((1 - alpha) * u)
        log_density = np.log((alpha - 1) / xmin) - alpha * u
    else:
        width = math.log(xmax / xmin)

        def weight(t, alpha):
            return np.exp((1 - alpha) * (t - (width if alpha < 1 else 0)))

        def score(alpha):
            mass = quad(weight, 0, width, args=(alpha,))[0]
            return quad(lambda t: t * weight(t, alpha), 0, width)[0] / mass - u.mean()

        alpha = root(score, xmax, max_alpha)
        mass = quad(weight, 0, width, args=(alpha,))[0]
        cdf = np.array([quad(weight, 0, t, args=(alpha,))[0] for t in u]) / mass
        log_density = np.log(weight(u, alpha) / mass / tail)
    ks = np.abs(np.arange(tail.size) / tail.size - cdf).max()
    return Candidate(ks, xmin, alpha, tail.size, log_density.sum())


def leaves_a_span(x, first, xmax, data):
    error = math.sqrt(12 / np.sum(data >= x)) / math.log(xmax / x)
    halfway = math.sqrt(first) * math.sqrt(xmax)
    return x <= max(xmax / 10, halfway) or (2 * x <= xmax and error <= 0.05)


def scan(data, *, discrete, xmin=None, xmax=None, max_alpha=None):
    data = np.sort([x for x in np.asarray(data, float) if 0 < x <= (xmax or math.inf)])
    if np.isscalar(xmin):
        starts = [xmin] if len(set(data[data >= xmin])) > 1 else []
    else:
        low, high = xmin or (0, math.inf)
        high = min(high, xmax - 2) if discrete and xmax else high
        starts = [x for x in np.unique(data)[:-1] if low <= x <= high]
        starts = [x for x in starts if not xmax or leaves_a_span(x, starts[0], xmax, data)]
    candidate = discrete_candidate if discrete else continuous_candidate
    return [candidate(data[data >= start], start, xmax, max_alpha) for start in starts]


def fit(data, **options):
    return min(scan(data, **options), default=None)
