"""Replicates follow the exact probabilities, and are fitted as the data are."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import hubtail as ht
from hubtail.powerlaw.kernels import ABOVE, KS, LOG, VALUE
from hubtail.powerlaw.rules import resolve_rules
from hubtail.powerlaw.searching import Search
from hubtail.powerlaw.simulation import NullModel
from tests.powerlaw import naive


def replicates(sample, alpha, start, count, **options):
    """Yield the observations of each replicate, and the distance that the search gave it."""
    options = {"discrete": None, "xmin": None, "xmax": None, "max_alpha": None} | options
    search = Search(sample, resolve_rules(sample, **options))
    model, rng = NullModel(search, alpha, float(start)), np.random.default_rng(1)
    for _ in range(count):
        table = np.full((2 * sample.n + 9, 5), np.nan)
        ks = search.fit_batch(model.draw(rng, 1), table=table)[0, KS]
        size = np.argmax(table[:, ABOVE] == 0)
        values = table[:size, VALUE]
        if not search.rules.discrete:
            values = search.origin * np.exp(table[:size, LOG])
        yield np.repeat(values, -np.diff(table[: size + 1, ABOVE]).astype(int)), ks


def pooled(*arguments, **options):
    return np.concatenate([values for values, _ in replicates(*arguments, **options)])


def discrete_pvalue(draws, alpha, xmin, xmax):
    """Chi-squared over the first integers singly, then over ever wider bins."""
    edges = xmin + np.unique(np.r_[0:12, np.geomspace(12, 1e15, 80).round()])
    edges = edges[edges <= (xmax or math.inf)]
    above = np.array([naive.discrete_sums(alpha, xmin, xmax, edge)[0] for edge in edges])
    expected = -np.diff(np.r_[above, 0]) / above[0] * draws.size
    observed = np.histogram(draws, np.r_[edges, math.inf])[0]
    rare = expected < 10
    if expected[rare].sum() > 1e-3:
        observed, expected = (np.r_[x[~rare], x[rare].sum()] for x in (observed, expected))
    else:
        observed, expected = observed[~rare], expected[~rare]
    return stats.chisquare(observed, expected, sum_check=False).pvalue


@pytest.mark.parametrize("n", [4, 2000])
@pytest.mark.parametrize(
    ("alpha", "xmin", "xmax"),
    [
        (2.5, 1, None),
        (1.2, 1, None),
        (6.5, 3, None),
        (2.0, 40, None),
        (425.0, 5000, None),
        (1e15, 4 * 10**15, None),
        (2.5, 1, 6),
        (1.0, 2, 5000),
        (0.4, 1, 30),
        (-0.5, 1, 9),
        (-3.0, 2, 3000),
    ],
)
def test_discrete_draws_have_the_exact_probabilities(alpha, xmin, xmax, n):
    sample = ht.Sample.from_counts([xmin, xmin + 1], [n - 1, 1])
    draws = pooled(sample, alpha, xmin, 1500 if n == 4 else 50, xmax=xmax)
    assert xmin <= draws.min() and draws.max() <= (xmax or math.inf)
    assert discrete_pvalue(draws, alpha, xmin, xmax) > 1e-4


def test_the_check_of_discrete_draws_fails_a_rounded_continuous_law():
    rounded = np.round(0.5 * (1 + np.random.default_rng(1).pareto(1.5, 6000)))
    assert discrete_pvalue(rounded, 2.5, 1, None) < 1e-12


@pytest.mark.parametrize(
    ("alpha", "xmax"), [(2.5, None), (1.05, None), (2.5, 9), (1.0, 9), (0.5, 9), (-4.0, 9)]
)
def test_continuous_draws_have_the_exact_distribution(alpha, xmax):
    draws = pooled(ht.Sample(np.linspace(2, 3, 500)), alpha, 2, 100, xmax=xmax)
    if xmax is None:
        law = stats.pareto(alpha - 1, scale=2)
    else:
        law = stats.loguniform(2, xmax) if alpha == 1 else stats.truncpareto(alpha - 1, 4.5, 0, 2)
    assert stats.kstest(draws, law.cdf).pvalue > 1e-4


@pytest.mark.parametrize("counts", [[2, 1, 3], [200, 100, 300]])
def test_values_below_xmin_are_drawn_from_the_data(counts):
    sample = ht.Sample.from_counts([0, 1, 2, 4, 7, 9], [50, *counts, counts[0], counts[1]])
    drawn = [values for values, _ in replicates(sample, 2.5, 7, 1000)]
    assert {values.size for values in drawn} == {sample.n - 50}
    observed = np.bincount(np.minimum(np.concatenate(drawn), 7).astype(int))[[1, 2, 4, 7]]
    expected = 1000 * np.array([*counts, counts[0] + counts[1]])
    assert stats.chisquare(observed, expected).pvalue > 1e-4
    # The size of the tail is binomial, not fixed.
    sizes = [np.sum(values >= 7) for values in drawn]
    assert np.var(sizes) == approx((sample.n - 50) * 2 / 9, rel=0.2)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize(
    "options", [{}, {"xmin": 3}, {"xmin": (2, 5)}, {"xmax": 20}, {"max_alpha": 2.0}]
)
def test_replicates_are_fitted_by_the_rules_of_the_data(discrete, options):
    sample = ht.Sample([1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 13, 30])
    for values, ks in replicates(sample, 2.2, 3, 6, discrete=discrete, **options):
        values = np.round(values, 12)
        candidates = naive.scan(values, discrete=discrete, **options)
        if "xmax" in options:  # The search ends where it did for the data.
            starts = [x for x in set(values) if x * x <= 20]
            candidates = [naive.fit(values, discrete=discrete, xmin=x, xmax=20) for x in starts]
        assert ks == approx(min(candidates).ks, abs=1e-7)
