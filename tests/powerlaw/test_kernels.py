"""The compiled search against its definition."""

import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import hubtail as ht
from hubtail.powerlaw.kernels import power_sums
from tests.powerlaw import naive


def assert_matches_definition(data, **options):
    candidates = naive.scan(data, **options)
    if not candidates:
        with pytest.raises(ht.NoEstimateError):
            ht.fit(data, **options)
        return
    found = ht.fit(data, **options)
    (same,) = [candidate for candidate in candidates if candidate.xmin == found.xmin]
    assert same.ks == approx(min(candidates).ks, abs=1e-9)
    assert (found.ks, found.xmin, found.alpha, found.n_tail, found.loglik) == approx(
        same, rel=1e-6, abs=1e-7
    )
    scan = found.scan()
    if len(candidates) <= 1000:
        assert np.c_[scan.ks, scan.xmin, scan.alpha, scan.n_tail] == approx(
            np.array(candidates)[:, :4], rel=1e-6, abs=1e-7
        )


@pytest.mark.parametrize("start", [1, 2, 7, 63, 5000, 10**12])
@pytest.mark.parametrize("alpha", [1.001, 2.5, 6.5, 30])
def test_endless_sums_match_the_hurwitz_zeta_function(alpha, start):
    with mpmath.workdps(60 + int(alpha * math.log10(start))):
        z0, z1, z2 = (mpmath.zeta(alpha, start, order) for order in range(3))
        log, scale = mpmath.log(start), mpmath.mpf(start) ** alpha
        exact = z0, -z1 - log * z0, z2 + 2 * log * z1 + log**2 * z0
        exact = [float(scale * value) for value in exact]
    assert power_sums(float(alpha), float(start), math.inf) == approx(exact, rel=1e-10, abs=0)


@given(
    alpha=st.one_of(st.floats(-8, 8), st.floats(-2000, 2000), st.sampled_from([0.0, 1.0, -1.0])),
    start=st.one_of(st.integers(1, 12), st.integers(1, 10**9)),
    span=st.one_of(st.integers(1, 12), st.integers(1, 10**5)),
)
def test_finite_sums_match_term_by_term_addition(alpha, start, span):
    pivot = start if alpha >= 0 else start + span
    v = np.log(np.arange(start, start + span + 1, dtype=np.longdouble) / pivot)
    exact = [float((np.exp(-alpha * v) * v**power).sum()) for power in range(3)]
    found = power_sums(alpha, float(start), float(start + span))
    assert found == approx(exact, rel=1e-8, abs=1e-200)


@pytest.mark.parametrize("xmin", [2, 3, 5, 10, 50, 1000])
def test_the_continuous_law_is_as_close_to_the_discrete_as_the_search_assumes(xmin):
    half_cell = 1 / (2 * xmin - 0.5)
    for alpha in 1 + np.geomspace(0.02, xmin - 1, 12):
        total, weighted = naive.discrete_sums(alpha, xmin, None, xmin)
        rate = 1 / (weighted / total + half_cell)
        for k in np.unique(np.ceil(xmin * np.exp(np.geomspace(0.01, 3, 12) / (alpha - 1)))):
            exact = naive.discrete_sums(alpha, xmin, None, k)[0] / total
            near = math.exp(-rate * (math.log((k - 0.5) / xmin) + half_cell))
            assert abs(exact - near) < (2 * (rate + 1) * half_cell) ** 2 / 16 + 1e-12


def histograms(values):
    counts = st.one_of(st.integers(1, 3), st.integers(1, 300))
    tables = st.dictionaries(values, counts, min_size=1, max_size=9)
    return tables.map(lambda table: np.repeat(list(table), list(table.values())))


degrees = st.one_of(
    histograms(st.integers(1, 12)),
    histograms(st.integers(5000, 5040)),
    histograms(st.one_of(st.integers(1, 40), st.integers(1, 10**9))),
)
xmins = st.sampled_from([None, None, 1, 3, (2, 9), (1, 4)])
bounds = st.sampled_from([None, 1.5, 6.5])


@given(degrees, xmins, bounds)
def test_discrete_fit(data, xmin, max_alpha):
    assert_matches_definition(data, discrete=True, xmin=xmin, max_alpha=max_alpha)


@given(histograms(st.integers(1, 60)), xmins, st.sampled_from([5, 12, 40, 60, 900]), bounds)
def test_discrete_fit_with_an_xmax(data, xmin, xmax, max_alpha):
    assert_matches_definition(data, discrete=True, xmin=xmin, xmax=xmax, max_alpha=max_alpha)


@given(histograms(st.integers(3, 4000).map(lambda k: k / 7 + 1.01)), xmins, bounds)
def test_continuous_fit(data, xmin, max_alpha):
    assert_matches_definition(data, discrete=False, xmin=xmin, max_alpha=max_alpha)


@given(
    st.lists(st.integers(8, 200).map(lambda k: k / 7), min_size=1, max_size=12),
    xmins,
    st.sampled_from([10, 30, 1e4]),
    bounds,
)
def test_continuous_fit_with_an_xmax(data, xmin, xmax, max_alpha):
    assert_matches_definition(data, discrete=False, xmin=xmin, xmax=xmax, max_alpha=max_alpha)


SHAPES = {
    "pareto": lambda rng, n: 1 + rng.pareto(1.5, n),
    "exponent near one": lambda rng, n: 1 + rng.pareto(0.03, n),
    "lognormal": lambda rng, n: rng.lognormal(0, 2, n),
    "exponential": lambda rng, n: rng.exponential(1e290, n),
    "uniform": lambda rng, n: rng.uniform(5, 6, n),
    "heavy ties": lambda rng, n: np.round(1 + rng.pareto(1.0, n), 1),
    "exact quantiles": lambda rng, n: (n / (np.arange(n) + 0.5)) ** 0.7,
    "geometric sequence": lambda rng, n: 1.01 ** np.arange(n),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_pruning_keeps_the_exhaustive_continuous_answer(shape):
    assert_matches_definition(SHAPES[shape](np.random.default_rng(1), 2500), discrete=False)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize("xmax", [None, 3000])
@pytest.mark.parametrize("shape", ["pareto", "lognormal", "exact quantiles"])
def test_pruning_finds_the_least_of_all_distances(shape, xmax, discrete):
    for seed in range(10):
        data = SHAPES[shape](np.random.default_rng(seed), 500 + 100 * seed) * 3 ** (seed % 5)
        found = ht.fit(np.ceil(data) if discrete else data, xmax=xmax)
        scan = found.scan(points=10_000)
        assert (found.xmin, found.ks) == (scan.xmin[scan.ks.argmin()], approx(scan.ks.min()))


def test_a_long_discrete_tail_matches_the_definition():
    assert_matches_definition(np.random.default_rng(1).zipf(1.8, 600), discrete=True)
