"""Degrees from growth, branching and mixing, whose tails are known."""

import math

import numpy as np
from numba import njit
from scipy import ndimage, stats

from verification.zoo.graphs import graph
from verification.zoo.laws import pareto, sums_of, tabulated

# Power laws


@njit(cache=True)
def _internal_edges(n, arrivals, rng):
    ends = [0, 0]
    node = 1
    while node < n:
        known = len(ends)
        ends.append(ends[int(rng.random() * known)])
        if rng.random() < arrivals:
            ends.append(node)
            node += 1
        else:
            ends.append(ends[int(rng.random() * known)])
    return np.bincount(np.array(ends))


def internal_edges(n, *, gamma, rng):
    """Preferential attachment in which some new edges join two old nodes."""
    return _internal_edges(n, 2 * (gamma - 2) / (gamma - 1), rng)


def ranking(n, *, gamma, m, rng):
    """Fortunato and colleagues' model: a node draws links by a power of its rank in age."""
    sources = np.repeat(np.arange(1, n), m)
    return graph(n, sources, sources * rng.random(sources.size) ** ((gamma - 1) / (gamma - 2)))


@njit(cache=True)
def _attachment(links, appeal, rng):
    targets, total, made = np.zeros(links.sum(), np.int64), np.cumsum(appeal), 0
    for node in range(1, links.size):
        known = made
        for _ in range(links[node]):
            at = rng.random() * (known + total[node - 1])
            targets[made] = targets[int(at)] if at < known else np.searchsorted(total, at - known)
            made += 1
    return links + np.bincount(targets[:made], minlength=links.size)


def uneven_arrivals(n, *, mean, rng):
    """Preferential attachment with a geometric number of links per node. The exponent is 3."""
    links = rng.geometric(1 / mean, n)
    return _attachment(links, links.astype(float), rng)


def additive_fitness(n, *, gamma, m, rng):
    """Each node draws links by its in-degree plus an appeal of its own, which is exponential."""
    return _attachment(np.full(n, m), rng.exponential(m * (gamma - 2), n), rng)


def birth_and_death(ages, death, rng):
    """The links of nodes of these ages, if each link copies itself at rate 1 and can be lost."""
    scale = ages if death == 1 else np.expm1((1 - death) * ages) / (1 - death)
    alive = rng.random(ages.size) * (1 + scale) > death * scale
    return alive * rng.geometric(1 / (1 + scale))


def lost_links(n, *, gamma, death, rng):
    return 1 + birth_and_death(rng.exponential(1 / ((gamma - 1) * (1 - death)), n), death, rng)


def ranges_on_a_circle(n, *, gamma, reach, rng):
    """Each node links to all within its range, and the ranges follow a power law."""
    places = np.sort(rng.random(n)) * n
    ranges = np.minimum(reach * pareto(n, gamma, rng), n / 2)
    unrolled = np.r_[places - n, places, places + n]
    first, last = unrolled.searchsorted([places - ranges, places + ranges])
    sources = np.repeat(np.arange(n), last - first)
    targets = (np.arange(sources.size) + (last - np.cumsum(last - first))[sources]) % n
    return graph(n, sources[sources != targets], targets[sources != targets])


def activity_driven(n, *, gamma, m, rounds, rng):
    """Perra and colleagues' model: when it is active, a node links to m others at random."""
    active = rng.poisson(np.minimum(rounds * pareto(n, gamma, rng), 10 * n))
    return m * active + rng.poisson(m * active.mean(), n)


def two_layers(n, *, gamma, mean, rng):
    """Friends, whose number is geometric, and followers, whose number has a power-law tail."""
    return rng.geometric(1 / mean, n) + np.floor(3 * rng.pareto(gamma - 1, n))


def sampled_edges(n, *, gamma, kept, rng):
    return rng.binomial(np.floor(10 * pareto(n, gamma, rng)).astype(np.int64), kept)


def kaniadakis(n, *, gamma, shape, scale, rng):
    kappa = shape / (gamma - 1)
    return np.ceil(scale * (np.sinh(kappa * rng.exponential(1, n)) / kappa) ** (1 / shape))


def two_exponents(n, *, gamma, steeper, share, rng):
    """A share of the nodes follows one power law, and the rest a steeper one."""
    return np.floor(2 * pareto(n, np.where(rng.random(n) < share, gamma, steeper), rng))


def product_of_paretos(n, *, gamma, steeper, rng):
    return np.floor(pareto(n, gamma, rng) * pareto(n, steeper, rng))


def cascades(n, *, gamma, offspring, rng):
    """The sizes of families that die out, if the number of children has a power-law tail."""
    sizes = alive = np.ones(n, np.int64)
    while alive.any():
        rates = sums_of(alive, lambda size: rng.pareto(gamma - 1, size))
        alive = rng.poisson(offspring * (gamma - 2) * rates)
        sizes = sizes + alive
    return sizes


def linnik(n, *, gamma, scale, rng):
    sizes = np.abs(stats.levy_stable.rvs(gamma - 1, 0, size=n, random_state=rng))
    return np.ceil(scale * sizes * rng.exponential(1, n) ** (1 / (gamma - 1)))


def shares_of_a_pareto(n, *, gamma, scale, rng):
    return rng.poisson(scale * rng.beta(0.7, 2, n) * pareto(n, gamma, rng))


# Other heavy tails


def fading_fitness(n, *, m, spread, rng):
    """The final citations in Wang, Song and Barabási's model, with half-normal fitness."""
    return rng.poisson(m * np.expm1(spread * np.abs(rng.standard_normal(n))))


def steady_turnover(n, *, lifetime, rng):
    """Links are lost as fast as they are copied, which gives a stretched exponential."""
    return 1 + birth_and_death(rng.exponential(lifetime, n), 1, rng)


@njit(cache=True)
def _limited_view(n, m, view, rng):
    degrees = np.full(n, m)
    for edge in range(m, m * n):
        chosen = total = 0
        for _ in range(view):
            seen = int(rng.random() * (edge // m))
            total += degrees[seen]
            if rng.random() * total < degrees[seen]:
                chosen = seen
        degrees[chosen] += 1
    return degrees


def limited_view(n, *, m, view, rng):
    """Mossa and colleagues' model: preference among a few random nodes, which cuts the tail."""
    return _limited_view(n, m, view, rng)


def percolation_clusters(n, *, occupied, rng):
    """The sizes of clusters on a square lattice, below the threshold of 0.593."""
    side = math.isqrt(20 * n)
    labels, _ = ndimage.label(rng.random((side, side)) < occupied)
    return np.bincount(labels.ravel())[1 : n + 1]


def kronecker(n, *, bias, mean, rng):
    """Out-degrees in an R-MAT graph, which swing about a log-normal."""
    levels = round(math.log2(n))
    ones = rng.binomial(levels, 0.5, n)
    return rng.poisson(mean * (2 * bias) ** ones * (2 - 2 * bias) ** (levels - ones))


def birnbaum_saunders(n, *, shape, scale, rng):
    return np.ceil(stats.fatiguelife.rvs(shape, scale=scale, size=n, random_state=rng))


def log_series(n, *, ratio, rng):
    return rng.logseries(ratio, n)


def fragments(n, *, breaks, whole, rng):
    """What is left of a stick after several breaks at uniform places."""
    return np.ceil(whole * rng.random((breaks, n)).prod(axis=0))


def log_skew_normal(n, *, skew, scale, rng):
    return np.ceil(np.exp(stats.skewnorm.rvs(skew, 0.5, scale, size=n, random_state=rng)))


def benktander(n, *, a, b, rng):
    """His second law: P(X > x) = x^(b - 1) exp(a (1 - x^b) / b)."""
    sizes = np.arange(1.0, 100_000)
    return tabulated(n, -np.diff(sizes ** (b - 1) * np.exp(a * (1 - sizes**b) / b)), rng)


def logit_normal(n, *, centre, sigma, top, rng):
    return np.ceil(top / (1 + rng.lognormal(-centre, sigma, n)))


def finite_history(n, *, growth, oldest, rng):
    """Yule's process, which began only so long ago."""
    ages = -np.log1p(rng.random(n) * np.expm1(-growth * oldest)) / growth
    return birth_and_death(ages, 0, rng)


def sichel(n, *, order, concentration, scale, rng):
    rates = stats.geninvgauss.rvs(order, concentration, scale=scale, size=n, random_state=rng)
    return rng.poisson(rates)


def lognormal_sums(n, *, terms, sigma, rng):
    return np.ceil(sums_of(rng.poisson(terms, n), lambda size: rng.lognormal(0, sigma, size)))


def uneven_capacity(n, *, alpha, capacity, sigma, rng):
    """A power law of appetites, each met up to a limit of its own, which is log-normal."""
    return np.floor(np.minimum(2 * pareto(n, alpha, rng), capacity * rng.lognormal(0, sigma, n)))
