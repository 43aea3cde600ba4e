"""The binned fits against a twin built from SciPy's distributions, integrals and minimiser."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from hubtail.conclusion import conclude, thresholds


@pytest.fixture(scope="module")
def judgement():
    return conclude(np.ceil(6 * np.random.default_rng(3).pareto(1.6, 6000)))


def loglik(counts, expected):
    size = thresholds.RIPPLE**-2

    def total(means):
        return stats.nbinom.logpmf(counts, size, size / (size + means)).sum()

    return total(expected) - total(np.maximum(counts, 1e-12))


def best(counts, masses, start, bounds=None):
    """The greatest log-likelihood of ``masses(*parameters)`` times any factor, and where."""

    def cost(point):
        shares = masses(*point[1:])
        return -loglik(counts, np.exp(point[0]) * counts.sum() * shares / shares.sum())

    limits = bounds and [(None, None), *bounds]
    found = optimize.minimize(cost, [0, *start], method="Nelder-Mead", bounds=limits, tol=1e-5)
    return -found.fun, found.x[1:]


def shifted_masses(edges):
    return lambda gamma, shift: -np.diff((edges + shift) ** (1 - gamma), append=0)


@pytest.mark.parametrize("position", [2, 4])
def test_the_power_law_and_the_lognormal_match_the_twin(judgement, position):
    tail = judgement.contests[position]
    edges, counts = judgement.bins.edges[tail.first_bin :], judgement.bins.counts[tail.first_bin :]
    top, (gamma, shift) = best(counts, shifted_masses(edges), [2.5, 4])
    assert tail.gamma == pytest.approx(gamma, abs=0.01)
    assert tail.shift == pytest.approx(shift, abs=0.1)

    def lognormal(mu, sigma):
        return -np.diff(stats.norm.sf(np.log(edges), mu, sigma), append=0)

    widest = np.sqrt(np.log(10) / tail.bend)
    rival, _ = best(counts, lognormal, [0, 1.2], [(None, None), (0.1, widest)])
    assert tail.leads["lognormal"] * tail.scatter == pytest.approx(rival - top, abs=0.02)


def test_the_cutoff_matches_the_twin(judgement):
    tail = judgement.contests[2]
    edges, counts = judgement.bins.edges[tail.first_bin :], judgement.bins.counts[tail.first_bin :]
    anchor = np.sort(judgement.sample.to_array())[-15 - len(judgement.outliers)]

    def cutoff(alpha, rise):
        def density(x):
            return x**-alpha * np.exp(-rise * x / (0.9 * anchor))

        ends = zip(edges, [*edges[1:], 200 * edges[-1]], strict=True)
        return np.array([integrate.quad(density, low, high)[0] for low, high in ends])

    rival, _ = best(counts, cutoff, [2, 1], [(None, None), (tail.bend, 50)])
    found = loglik(counts, tail.expected["cutoff"][tail.first_bin :])
    assert found == pytest.approx(rival, abs=0.02)


def test_the_interval_ends_where_the_profile_likelihood_has_fallen_by_1_92(judgement):
    tail = judgement.exponent.tail
    edges, counts = judgement.bins.edges[tail.first_bin :], judgement.bins.counts[tail.first_bin :]
    mean = np.minimum(judgement.sample.to_array(), edges[-1]).mean()

    def profile(gamma):
        def cost(shift):
            fitted, _ = best(counts, lambda: shifted_masses(edges)(gamma, shift), [])
            return (np.log1p(shift / edges[0]) / thresholds.USUAL_SHIFT) ** 2 / 2 - fitted

        return -optimize.minimize_scalar(cost, bounds=(-mean / 2, 2 * mean)).fun

    estimate = tail.estimate
    falls = [profile(estimate.value) - profile(end) for end in (estimate.low, estimate.high)]
    assert falls == pytest.approx([1.92, 1.92], abs=0.2)


def test_local_exponents_of_an_exact_power_law(judgement):
    bins = judgement.bins
    _, exponents, _ = bins.local_exponents(1e6 * shifted_masses(bins.edges)(2.4, 0))
    assert exponents == pytest.approx(2.4)
