"""The binned fits against a twin built from SciPy's distributions, integrals and minimiser."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from hubtail.conclusion import conclude, thresholds
from hubtail.conclusion.evidence import Evidence
from hubtail.conclusion.likelihood import deviance_pvalue
from hubtail.conclusion.ranks import Ranks
from hubtail.conclusion.shifted import fit_shifted


@pytest.fixture(scope="module")
def judgement():
    return conclude(np.ceil(6 * np.random.default_rng(3).pareto(1.6, 6000)))


def loglik(counts, expected):
    size = thresholds.RIPPLE**-2

    def total(means):
        return stats.nbinom.logpmf(counts, size, size / (size + means)).sum(axis=-1)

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


def test_the_least_exponent_is_where_the_profile_likelihood_has_fallen_by_1_92(judgement):
    tail = judgement.contests[4]
    edges, counts = judgement.bins.edges[tail.first_bin :], judgement.bins.counts[tail.first_bin :]
    masses = shifted_masses(edges)
    top, _ = best(counts, masses, [2.5, 4])
    lowest, _ = best(counts, lambda shift: masses(tail.least_gamma, shift), [4])
    assert (top - lowest) / tail.scatter == pytest.approx(1.92, abs=0.2)


def test_the_exponent_is_the_average_over_starts_shifts_and_exponents(judgement):
    """The twin sums over a grid of exponents, where the product takes a parabola."""
    bins, values = judgement.bins, judgement.sample.to_array()
    mean, log_index = np.minimum(values, bins.edges[-1]).mean(), np.linspace(-1, 2, 400)
    worth = thresholds.WORTH_OF_A_BIN - thresholds.WORTH_LOST * np.log10(values.size / 10_000)
    weights = []
    _, fitted = Evidence.of(Ranks.of(*judgement.sample.positive(), True), None).tails()
    for tail in fitted:
        if tail.xmin < judgement.deciding.xmin and tail.lead <= -thresholds.LEAD_TO_REJECT:
            continue
        edges, counts = bins.edges[tail.first_bin :], bins.counts[tail.first_bin :]
        reach = min(mean / edges[0], 1)
        stretch = np.linspace(np.log1p(-min(reach, 0.6)), np.log1p(2 * reach), 15)
        prior = stats.norm.pdf(
            stretch / np.sqrt(reach), thresholds.USUAL_STRETCH, thresholds.STRETCH_SPREAD
        )
        beyond = (edges + edges[0] * np.expm1(stretch)[:, None, None]) ** -np.exp(log_index)[
            :, None
        ]
        means = -np.diff(beyond, append=0) / beyond[..., :1] * counts.sum()
        fit = np.max([loglik(counts, means * level) for level in np.arange(0.9, 1.1, 0.01)], axis=0)
        trust = counts.size - 3 + 4
        scatter = max(-2 * fit.max() / trust, 1)
        across = special.softmax(fit / scatter, axis=1)
        peak = np.exp(fit.max(axis=1) / scatter + worth * counts.size) / scatter ** (trust / 2)
        weights.append((prior / prior.sum() * peak) @ across)
    weight = np.sum(weights, axis=0)
    centre = np.average(log_index, weights=weight)
    error = np.sqrt(np.average((log_index - centre) ** 2, weights=weight))
    found = judgement.exponent
    expected = 1 + np.exp(centre + error * np.array([-1.96, 0, 1.96]))
    assert [found.low, found.value, found.high] == pytest.approx(expected, abs=0.01)


def test_a_law_counts_as_many_outliers_as_suit_it(judgement):
    bins, first = judgement.bins, np.array([judgement.contests[4].first_bin])

    def fit(count, spare):
        changed = replace(bins, counts=np.append(bins.counts[:-1], count), spare=spare)
        return fit_shifted(changed, first, np.zeros((1, 1)), 2.5).loglik[0, 0]

    for spare in 1, 3, 40:
        every_count = [fit(count, 0) for count in np.linspace(0, spare, 200)]
        assert fit(0, spare) == pytest.approx(max(every_count), abs=0.01)


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 57])
def test_the_pvalue_of_a_deviance_is_chi_squareds(freedom):
    for deviance in -1e-9, 0, 0.3, 7, 90, 1e5, np.inf:
        expected = stats.chi2.sf(deviance, freedom)
        assert deviance_pvalue(-deviance / 2, freedom) == pytest.approx(expected, rel=1e-9)


def test_local_exponents_of_an_exact_power_law(judgement):
    bins = judgement.bins
    _, exponents, _ = bins.local_exponents(1e6 * shifted_masses(bins.edges)(2.4, 0))
    assert exponents == pytest.approx(2.4)
