import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hubtail import OptionError
from hubtail.compiled import kernel
from hubtail.generate import price_degrees, price_growth
from verification.check_price_growth import (
    largest_gaps,
    sampled_counts,
    thresholds_for,
    twin_counts,
)

# Python cannot call an inner kernel, so these are compiled again as ordinary ones.
beta = kernel(price_growth._beta.py_func)
binomial = kernel(price_growth._binomial.py_func)
descend = kernel(price_growth._descend.py_func)
moments_below = kernel(price_growth._moments_below.py_func)
negative_binomial = kernel(price_growth._negative_binomial.py_func)
scatter = kernel(price_growth._scatter.py_func)
stretch = kernel(price_growth._stretch.py_func)


def enumerated(n, w, m):
    """The chance of every sorted degree sequence, summed over all histories."""
    older = [1 + edge // m for edge in range((n - 1) * m)]
    chances = Counter()
    for targets in itertools.product(*map(range, older)):
        degrees, chance = [0] * n, 1.0
        for edge, target in enumerate(targets):
            chance *= (degrees[target] + w) / (edge + w * older[edge])
            degrees[target] += 1
        chances[tuple(sorted(degrees))] += chance
    return chances


def test_exact_sampler_matches_the_enumerated_distribution():
    chances, runs = enumerated(4, 1.5, 2), 20_000
    generator = np.random.default_rng(1)
    grown = price_growth.grow_tails(generator, runs, 4, 1.5, 2, cutoff=0, n_tail=4, exact=True)
    seen = Counter(map(tuple, np.repeat(grown.degrees, grown.counts).reshape(runs, 4).tolist()))
    assert seen.keys() == chances.keys()
    expected = [runs * chance for chance in chances.values()]
    assert stats.chisquare([seen[key] for key in chances], expected).pvalue > 0.001


@pytest.mark.parametrize(
    ("n", "w", "m"),
    [(5000, 0.05, 1), (3000, 1, 1), (3000, 10_000, 1), (1000, 134, 23), (200, 0.05, 1000)],
)
def test_samplers_match_the_edge_by_edge_twin(n, w, m):
    thresholds = thresholds_for(w, m, 1, (0.5, 0.2, 0.05))
    twin = twin_counts(n, w, m, 300, thresholds)
    for options in {"exact": True}, {}, {"cutoff": int(thresholds[0])}:
        assert max(largest_gaps(sampled_counts(n, w, m, 300, thresholds, **options), twin)) < 4


def test_the_comparison_notices_independent_degrees():
    thresholds = thresholds_for(134, 23, 0)
    twin = twin_counts(500, 134, 23, 300, thresholds)
    independent = np.random.default_rng(1).binomial(500, twin.mean(axis=0) / 500, twin.shape)
    means, variances = largest_gaps(independent, twin)
    assert means < 4 < variances


@pytest.mark.parametrize("shape", [0.001, 0.5, 1.0, 8.0, 10_000.0])
@pytest.mark.parametrize("odds", [1e-4, 0.3, 40.0, 1e7])
def test_negative_binomial_chances(shape, odds):
    law = stats.nbinom(shape, 1 / (1 + odds))
    for degree in {0, 10, *law.isf([0.999, 0.5, 0.01, 1e-9]).astype(int).tolist()}:
        found = negative_binomial(degree, shape, odds)
        assert found == pytest.approx((law.pmf(degree), law.sf(degree)), rel=1e-4, abs=1e-200)


@pytest.mark.parametrize(("shape", "odds", "cutoff"), [(0.3, 50.0, 10), (134.0, 0.2, 25)])
def test_moments_below_the_cutoff(shape, odds, cutoff):
    law, low = stats.nbinom(shape, 1 / (1 + odds)), np.arange(cutoff)
    mean = np.average(low, weights=law.pmf(low))
    variance = np.average((low - mean) ** 2, weights=law.pmf(low))
    found = moments_below(cutoff, law.pmf(cutoff), law.sf(cutoff - 1), shape, odds)
    assert found == pytest.approx((mean, variance))


@pytest.mark.parametrize(("shape", "odds"), [(0.01, 1e5), (3.0, 1e4), (8.0, 2.0)])
@pytest.mark.parametrize("level", [0.005, 1e-4])
def test_descent_finds_the_quantile(shape, odds, level):
    law = stats.nbinom(shape, 1 / (1 + odds))
    degree, _, _ = descend(0, law.pmf(0), law.sf(0), level, shape, odds)
    assert degree == law.isf(level)


@given(
    n=st.integers(1, 30_000),
    log_w=st.floats(-6, 6),
    m=st.integers(1, 2000),
    sampler=st.sampled_from(["exact", "blocks"]),
)
def test_every_node_and_edge_is_counted(n, log_w, m, sampler):
    sample = price_degrees(n, 10**log_w, m, rng=n, sampler=sampler)
    assert (sample.n, sample.values @ sample.counts) == (n, (n - 1) * m)


@pytest.mark.parametrize(("w", "m"), [(1, 1), (1e-6, 1000), (1e6, 1)])
def test_a_trillion_nodes(w, m):
    sample = price_degrees(10**12, w, m, rng=1)
    assert (sample.n, sample.values @ sample.counts) == (10**12, (10**12 - 1) * m)


def test_the_seed_decides_the_sample():
    digests = [price_degrees(500, 1, 2, rng=seed).digest() for seed in (1, 1, 2)]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "n must be"),
        ({"m": 1.5}, "m must be"),
        ({"w": 0}, "w must be"),
        ({"w": float("nan")}, "w must be"),
        ({"sampler": "fast"}, "sampler must be"),
        ({"n": 10**16}, "limit"),
        ({"n": 10**10, "sampler": "exact"}, "Use sampler='blocks'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(OptionError, match=message):
        price_degrees(**{"n": 10, "w": 1, "m": 1, **options})


@pytest.mark.parametrize(("a", "b"), [(0.05, 3.0), (1.0, 1.0), (2.5, 0.7), (400.0, 1e9)])
def test_beta_draws(a, b):
    rng = np.random.default_rng(1)
    draws = [beta(rng, a, b) for _ in range(4000)]
    assert stats.kstest(draws, stats.beta(a, b).cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("trials", "chance"), [(3, 0.5), (40, 0.9), (60, 0.45), (5000, 0.7), (10**15, 1e-12)]
)
def test_binomial_draws(trials, chance):
    rng, law = np.random.default_rng(1), stats.binom(trials, chance)
    draws = np.array([binomial(rng, trials, chance) for _ in range(4000)])
    uniform = law.cdf(draws) - rng.random(draws.size) * law.pmf(draws)
    assert stats.kstest(uniform, "uniform").pvalue > 0.001
    assert [binomial(rng, trials, sure) for sure in (0.0, 1.0)] == [0, trials]


@pytest.mark.parametrize(("shape", "odds"), [(0.3, 5.0), (8.0, 2.0), (1.0, 300.0)])
@pytest.mark.parametrize("nodes", [1, 7, 256])
def test_a_stretch_gives_each_node_its_quantile(shape, odds, nodes):
    law, first = stats.nbinom(shape, 1 / (1 + odds)), 10
    work, places = np.empty((2, 256)), np.empty(256, np.uint64)
    chances = law.sf(first - 1), first, law.pmf(first), law.sf(first)
    last, mass, beyond = stretch(np.random.default_rng(1), nodes, *chances, 0.0, shape, odds, work)
    assert (mass, beyond) == pytest.approx((law.pmf(last), law.sf(last)))
    table = np.zeros(300, np.int64)
    placed, total = scatter(work, places, nodes, last - first + 1, table, first)
    degrees = law.isf(work[0, :nodes]).astype(int)
    reached = degrees[degrees <= last]
    assert last == min(degrees.max(), first + 255)
    assert table.tolist() == np.bincount(reached, minlength=300).tolist()
    assert (placed, total) == (reached.size, (reached - first).sum())
