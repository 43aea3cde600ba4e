"""Degrees drawn independently from laws whose tails are known."""

import numpy as np
from scipy import stats

import hubtail as ht


def tabulated(n, mass, rng, first=1):
    degrees = first + np.arange(mass.size)
    return ht.Sample.from_counts(degrees, rng.multinomial(n, mass / mass.sum()))


def pareto(n, gamma, rng):
    return 1 + rng.pareto(gamma - 1, n)


def with_giants(n, *, of, giants, rng, **parameters):
    """Degrees from ``of``, with a few replaced by these multiples of the largest."""
    degrees = of(n, rng=rng, **parameters)
    degrees[: len(giants)] = np.multiply(giants, degrees.max())
    return degrees


# Thin tails


def exponential(n, *, mean, rng):
    return rng.geometric(1 / mean, n)


def poisson(n, *, mean, rng):
    return rng.poisson(mean, n)


# Power laws


def zeta(n, *, gamma, rng):
    return rng.zipf(gamma, n)


def shifted_pareto(n, *, gamma, scale, rng):
    return np.ceil(scale * rng.pareto(gamma - 1, n))


def power_law_over_poisson(n, *, gamma, share, rng):
    return np.where(rng.random(n) < share, np.floor(10 * pareto(n, gamma, rng)), rng.poisson(6, n))


def power_law_over_lognormal(n, *, gamma, sigma, share, rng):
    """A log-normal body whose top ``share`` is replaced by a Pareto tail."""
    body = rng.lognormal(1.5, sigma, n)
    joint = np.quantile(body, 1 - share)
    return np.ceil(np.where(body > joint, joint * pareto(n, gamma, rng), body))


def double_pareto_lognormal(n, *, gamma, sigma, rng):
    return np.ceil(rng.lognormal(1.5, sigma, n) * pareto(n, gamma, rng) / pareto(n, 3, rng))


def rippled(n, *, gamma, depth, period, rng):
    """A density that swings about a power law by ``depth``, once in each factor of ``period``."""
    sizes = 2 * pareto(3 * n, gamma, rng)
    swing = 1 + depth * np.sin(2 * np.pi * (np.log(sizes) / np.log(period) + rng.random()))
    return np.rint(sizes[rng.random(3 * n) * (1 + depth) < swing][:n])


def heaped(n, *, gamma, share, rng):
    """A share of the degrees from 8 up is rounded, to fives, tens or hundreds."""
    degrees = np.floor(3 * pareto(n, gamma, rng))
    unit = np.select([degrees < 8, degrees < 30, degrees < 300], [1, 5, 10], 100)
    return np.where(rng.random(n) < share, unit * np.rint(degrees / unit), degrees)


def frechet(n, *, gamma, scale, rng):
    return np.ceil(scale / rng.weibull(gamma - 1, n))


def burr(n, *, gamma, knee, scale, rng):
    return np.ceil(scale * rng.pareto((gamma - 1) / knee, n) ** (1 / knee))


def student(n, *, gamma, scale, rng):
    return np.ceil(scale * np.abs(rng.standard_t(gamma - 1, n)))


def poisson_inverse_gamma(n, *, gamma, scale, rng):
    return rng.poisson(scale / rng.gamma(gamma - 1, 1, n))


def waring(n, *, gamma, shape, rng):
    """Geometric degrees whose rate has a beta law."""
    return rng.geometric(np.maximum(rng.beta(gamma - 1, shape, n), 1e-12))


def sums_of(counts, draw):
    """For each count, the sum of that many values from ``draw(size)``."""
    return np.bincount(np.repeat(np.arange(counts.size), counts), draw(counts.sum()), counts.size)


def beta_prime(n, *, gamma, shape, scale, rng):
    return np.ceil(scale * rng.gamma(shape, 1, n) / rng.gamma(gamma - 1, 1, n))


def dagum(n, *, gamma, shape, scale, rng):
    return np.ceil(scale * (rng.random(n) ** (-1 / shape) - 1) ** (-1 / (gamma - 1)))


def stable(n, *, gamma, scale, rng):
    return np.ceil(scale * np.abs(stats.levy_stable.rvs(gamma - 1, 1, size=n, random_state=rng)))


def kesten(n, *, gamma, sigma, rng):
    """Repeated multiplication by a random factor whose moment of order gamma - 1 is 1, plus 1."""
    sizes = np.ones(n)
    for _ in range(60):
        sizes = 1 + sizes * rng.lognormal(-(gamma - 1) * sigma**2 / 2, sigma, n)
    return np.floor(sizes)


def members_of_groups(n, *, gamma, groups, rng):
    """Ties through a Poisson number of groups, whose sizes follow a power law."""
    return sums_of(rng.poisson(groups, n), lambda size: np.floor(pareto(size, gamma, rng)))


# Other heavy tails


def lognormal(n, *, mu, sigma, rng):
    return np.ceil(rng.lognormal(mu, sigma, n))


def stretched(n, *, shape, scale, rng):
    return np.ceil(scale * rng.weibull(shape, n))


def cut_off(n, *, alpha, scale, rng):
    degrees = np.arange(1, 40 * scale)
    return tabulated(n, degrees**-alpha * np.exp(-degrees / scale), rng)


def lognormal_mixture(n, *, mus, sigmas, shares, rng):
    part = rng.choice(len(shares), n, p=shares)
    return np.ceil(rng.lognormal(np.take(mus, part), np.take(sigmas, part)))


def exponential_mixture(n, *, means, shares, rng):
    return rng.geometric(1 / rng.choice(means, n, p=shares))


def sublinear_attachment(n, *, beta, m, rng):
    """The limit of growth in which a node of degree k gains links at the rate k^beta."""
    rates, growth = np.arange(m, 20_000) ** beta, float(m)
    for _ in range(40):  # The growth rate at which each new node brings m links.
        reached = np.cumprod(rates / (rates + growth))
        growth *= (reached.sum() / m) ** 0.25
    return tabulated(n, -np.diff(reached, prepend=1), rng, first=m)


def capped(n, *, alpha, cap, piled, rng):
    """A power law that stops at ``cap``. Those who would pass it stay there, or are absent."""
    if piled:
        return np.minimum(rng.zipf(alpha, n), cap)
    return tabulated(n, np.arange(1.0, cap + 1) ** -alpha, rng)


def broken(n, *, alpha, knee, beyond, rng):
    """A power law whose exponent jumps to ``beyond``, too steep to count as one."""
    sizes = 2 * pareto(n, alpha, rng)
    return np.floor(np.where(sizes > knee, knee * pareto(n, beyond, rng), sizes))


def inverse_gaussian(n, *, mean, shape, rng):
    return rng.poisson(rng.wald(mean, shape, n))


def generalised_gamma(n, *, shape, power, scale, rng):
    return np.ceil(scale * rng.gamma(shape, 1, n) ** power)


def negative_binomial(n, *, size, mean, rng):
    return rng.negative_binomial(size, size / (size + mean), n)


def benini(n, *, alpha, beta, rng):
    """P(X > x) = x^-(alpha + beta ln x)."""
    return np.floor(
        2 * np.exp((np.sqrt(alpha**2 + 4 * beta * rng.exponential(1, n)) - alpha) / (2 * beta))
    )


def product_of_exponentials(n, *, factors, scale, rng):
    return np.ceil(scale * rng.exponential(1, (factors, n)).prod(axis=0))


def saturating(n, *, alpha, ceiling, rng):
    """A power law of appetites, each met only up to a soft ceiling."""
    return rng.poisson(ceiling * -np.expm1(-2 * pareto(n, alpha, rng) / ceiling))


def log_weibull(n, *, shape, scale, rng):
    return np.floor(np.exp(scale * rng.weibull(shape, n)))


def gibrat(n, *, drift, sigma, rng):
    """Proportional random growth, for a time that is uniform between nodes."""
    age = rng.random(n)
    return np.ceil(rng.lognormal(drift * age, sigma * np.sqrt(age)))


def subcritical_branching(n, *, offspring, rng):
    """The sizes of families that die out."""
    sizes = alive = np.ones(n, np.int64)
    while alive.any():
        alive = rng.poisson(offspring * alive)
        sizes = sizes + alive
    return sizes


def scaled_beta(n, *, shape, thinness, top, rng):
    return np.ceil(top * rng.beta(shape, thinness, n) ** 2)


def gaussian_cutoff(n, *, alpha, scale, rng):
    degrees = np.arange(1, 7 * scale)
    return tabulated(n, degrees**-alpha * np.exp(-((degrees / scale) ** 2)), rng)


def geometric_sums(n, *, terms, shape, rng):
    return np.ceil(sums_of(rng.geometric(1 / terms, n), lambda size: rng.weibull(shape, size)))


def log_uniform_rates(n, *, top, rng):
    return rng.geometric(top ** -(rng.random(n) ** 2))
