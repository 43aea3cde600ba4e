"""Families that had no part in choosing the rule."""

import math
from functools import cache

import numpy as np
from numba import njit
from scipy import stats

from verification.zoo.laws import pareto, sums_of, tabulated

# Power laws


@njit(cache=True)
def _clustered_growth(n, m, triads, rng):
    neighbours, ends = [[1], [0]], [0, 1]
    for node in range(2, n):
        chosen = [ends[int(rng.random() * len(ends))]]
        for _ in range(m - 1):
            pool = neighbours[chosen[0]] if rng.random() < triads else ends
            chosen.append(pool[int(rng.random() * len(pool))])
        neighbours.append(chosen)
        for other in chosen:
            neighbours[other].append(node)
            ends.append(other)
            ends.append(node)
    return np.bincount(np.array(ends))


def clustered_growth(n, *, m, triads, rng):
    """Holme and Kim's model, in which further links close triangles. The exponent is 3."""
    return _clustered_growth(n, m, triads, rng)


@njit(cache=True)
def _reinforced_edges(n, rng):
    ends, degrees = [0, 1], np.ones(n, np.int64)
    for node in range(2, n):
        end = int(rng.random() * len(ends))
        for added in ends[end], ends[end ^ 1], ends[end], node:
            ends.append(added)
        degrees[ends[end]] += 1
    return degrees


def reinforced_edges(n, *, rng):
    """A node joins one end of an edge chosen by weight, and adds 1 to it. The exponent is 7/3."""
    return _reinforced_edges(n, rng)


@njit(cache=True)
def _two_fitnesses(n, m, rng):
    ends = np.zeros(2 * m * n, np.int64)
    for edge in range(m, m * n):
        while True:
            chosen = ends[int(rng.random() * 2 * m * (edge // m))]
            if chosen % 2 == 0 or rng.random() < 0.5:
                break
        ends[2 * edge], ends[2 * edge + 1] = edge // m, chosen
    return np.bincount(ends)


TWO_FITNESSES = 1 + (9 + math.sqrt(17)) / 8


def two_fitnesses(n, *, m, rng):
    """Bianconi and Barabási's model, in which every other node is half as fit."""
    return _two_fitnesses(n, m, rng)


def collaborators(n, *, gamma, coauthors, rng):
    """Each paper brings a Poisson number of co-authors, and papers follow Yule's law."""
    return rng.poisson(coauthors * rng.geometric(1 / pareto(n, gamma, rng)))


def bottleneck(n, *, gamma, scales, rng):
    """The smaller of two resources, each with a tail half as steep."""
    return np.ceil(np.min([scale * rng.pareto((gamma - 1) / 2, n) for scale in scales], axis=0))


def bursts(n, *, gamma, scale, rng):
    """Squared shocks whose variance grows with the last one, as in Engle's ARCH."""
    index, sizes = gamma - 1, np.zeros(n)
    feedback = (math.sqrt(math.pi) / math.gamma(index + 0.5)) ** (1 / index) / 2
    for _ in range(30):
        sizes = (1 + feedback * sizes) * rng.chisquare(1, n)
    return np.ceil(scale * sizes)


def queue(n, *, gamma, load, rng):
    """The wait in a queue whose service times have a power-law tail."""
    ahead = rng.geometric(1 - load, n) - 1
    return np.ceil(sums_of(ahead, lambda size: 2 * rng.pareto(gamma - 1, size)))


def communities(n, *, gamma, scales, rng):
    """Groups with one exponent, whose least degrees differ."""
    return np.floor(rng.choice(scales, n) * pareto(n, gamma, rng))


def tukey(n, *, gamma, scale, rng):
    normal = rng.standard_normal(n)
    return np.ceil(scale * np.abs(normal) * np.exp(normal**2 / (2 * (gamma - 1))))


def slash(n, *, gamma, scale, rng):
    return np.ceil(scale * np.abs(rng.standard_normal(n)) * pareto(n, gamma, rng))


def log_hyperbolic(n, *, gamma, roundness, rng):
    """The density is a hyperbola on logarithmic axes, with slopes of 1 and -gamma."""
    logs = np.arange(-6, 30, 0.002)
    mass = np.exp(((3 - gamma) * logs - (gamma + 1) * np.hypot(roundness, logs)) / 2)
    return np.ceil(4 * np.exp(rng.choice(logs, n, p=mass / mass.sum())))


def davis(n, *, gamma, scale, rng):
    return np.ceil(scale * rng.zipf(gamma, n) / rng.gamma(gamma, 1, n))


# Other heavy tails


def logarithmic_attachment(n, *, damping, m, rng):
    """The limit of growth at the rate k / (1 + damping ln k), which Redner found for citations."""
    degrees = np.arange(m, 50_000)
    rates, growth = degrees / (1 + damping * np.log(degrees)), 1.0
    for _ in range(40):
        reached = np.cumprod(rates / (rates + growth))
        growth *= (reached.sum() / m) ** 0.25
    return tabulated(n, -np.diff(reached, prepend=1), rng, first=m)


def sinh_normal(n, *, sigma, scale, rng):
    return np.ceil(scale * np.sinh(sigma * np.abs(rng.standard_normal(n))))


def best_of_lognormals(n, *, tries, sigma, rng):
    return np.ceil(np.exp(sigma * stats.norm.ppf(rng.power(rng.geometric(1 / tries, n)))))


def exponentiated_weibull(n, *, shape, power, scale, rng):
    return np.ceil(scale * (-np.log1p(-rng.power(power, n))) ** (1 / shape))


def stretched_cutoff(n, *, alpha, scale, rng):
    return np.floor(np.minimum(2 * pareto(n, alpha, rng), 1 + scale * rng.weibull(0.6, n)))


def shifted_cutoff(n, *, alpha, shift, scale, rng):
    degrees = np.arange(1, 40 * scale)
    return tabulated(n, (degrees + shift) ** -alpha * np.exp(-degrees / scale), rng)


def beta_binomial(n, *, trials, a, b, rng):
    return rng.binomial(trials, rng.beta(a, b, n))


@cache
def _divisor_counts():
    counts = np.zeros(2_000_000, np.int64)
    for small in range(1, math.isqrt(counts.size) + 1):
        counts[small * small :: small] += 2
        counts[small * small] -= 1
    return counts[1:]


def divisors(n, *, rng):
    """How many numbers divide a random one under two million."""
    return rng.choice(_divisor_counts(), n)


def log_triangular(n, *, mode, top, rng):
    return np.floor(np.exp(rng.triangular(0, math.log(mode), math.log(top), n)))


def log_chi(n, *, freedom, sigma, rng):
    return np.floor(np.exp(sigma * np.sqrt(rng.chisquare(freedom, n))))


def two_stretched(n, *, scales, share, rng):
    return np.ceil(np.where(rng.random(n) < share, *scales) * rng.weibull(0.7, n))
