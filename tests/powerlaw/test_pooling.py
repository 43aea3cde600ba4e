"""Pools keep what the fit needs of a huge sample."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import hubtail as ht
from hubtail.powerlaw import pooling
from hubtail.powerlaw.kernels import ALPHA, FINENESS, KS
from hubtail.powerlaw.laws import PowerLaw
from hubtail.powerlaw.searching import Search, without_draws

SIZES = 1 + np.random.default_rng(1).pareto(1.5, 80_000)


def pooled(found):
    search = Search(found.sample, found.rules)
    return search, pooling.pool(search.rows(), 0)


@pytest.mark.parametrize("options", [{"xmin": 1}, {"xmin": 1, "xmax": 9}, {"xmin": 3000}])
def test_a_pooled_sample_has_the_exact_alpha_and_the_distance_of_the_definition(options):
    values = np.ceil(3000 * SIZES**2) if options["xmin"] == 3000 else SIZES
    found = ht.fit(values, **options)
    search, rows = pooled(found)
    estimate = search.fit_batch(without_draws(rows, rows.weights.astype(np.int64)[None]))[0]
    assert rows.values.size < search.values.size / 2
    assert estimate[ALPHA] == approx(found.alpha, rel=1e-9)
    above = rows.weights[::-1].cumsum()[::-1]
    gaps = np.abs(above - found.n_tail * found.law.sf(rows.values - found.discrete))
    missed = pooling.OVERSHOOT * np.maximum(np.sqrt(above / FINENESS) - 1, 0) * (rows.insets > 0)
    assert estimate[KS] * found.n_tail == approx(
        (gaps + missed).max(), abs=0.5 * found.discrete + 1e-6
    )


def test_the_largest_values_and_heavy_ties_stay_single():
    _, rows = pooled(ht.fit(np.r_[SIZES, [1.25] * 50]))
    assert (rows.values[-900:] == np.sort(SIZES)[-900:]).all()
    at = rows.values.searchsorted(1.25)
    assert (rows.values[at], rows.weights[at], rows.insets[at]) == (1.25, 50, 0)


@pytest.mark.parametrize(
    ("alpha", "start", "xmax", "discrete"),
    [
        (2.5, 2.0, math.inf, False),
        (1.005, 2.0, math.inf, False),
        (0.3, 2.0, 900.0, False),
        (1.8, 1e6, math.inf, True),
        (-1.0, 1.0, 1e7, True),
    ],
)
def test_the_pools_of_a_law_hold_its_probabilities_and_mean_logs(alpha, start, xmax, discrete):
    edges, insets, expected = pooling.law_pools(alpha, start, xmax, discrete, 1e5)
    law = PowerLaw(alpha=alpha, xmin=start, xmax=xmax, discrete=discrete)
    assert expected[::-1].cumsum()[::-1] == approx(1e5 * law.sf(edges - discrete), rel=1e-8)
    assert expected[-1] < 3 * FINENESS
    for at in 0, 1500:
        x = np.arange(*edges[at : at + 2]) if discrete else np.linspace(*edges[at : at + 2], 10**5)
        assert insets[at] == approx(np.average(np.log(x / x[0]), weights=law.pdf(x)), rel=1e-3)


@pytest.mark.parametrize("options", [{}, {"xmin": 1}, {"xmax": 50}])
def test_pooled_replicates_are_distributed_as_exact_ones(options, monkeypatch):
    found = ht.fit(SIZES[:20_000], **options)
    exact = found.goodness_of_fit(100, rng=1).null_distribution, found.bootstrap(100, rng=1)
    monkeypatch.setattr(pooling, "MOST_EXACT", 0)
    test = found.goodness_of_fit(100, rng=2)
    assert test.pvalue == (1 + np.sum(test.null_distribution >= test.statistic - 1e-11)) / 101
    assert stats.ks_2samp(exact[0], test.null_distribution).pvalue > 0.001
    draws = found.bootstrap(100, rng=2).alpha_draws
    assert stats.ks_2samp(exact[1].alpha_draws, draws).pvalue > 0.001


def test_dense_integers_are_pooled_but_for_their_heaps():
    values, counts = np.arange(1.0, 40_000), np.full(39_999, 25.0)
    counts[999] = 200
    rows = pooling.pool(pooling.Rows.single(values, np.log(values), counts), 0, dense=True)
    assert pooling.is_huge(counts) and rows.values.size < 6000
    assert rows.weights[rows.values == 1000].tolist() == [200]


def test_a_trillion_continuous_values_are_tested_at_once():
    found = ht.fit(ht.Sample.from_counts([1.5, 2.5, 9.5], [10**12] * 3))
    assert found.goodness_of_fit(19, rng=1).pvalue == 0.05
