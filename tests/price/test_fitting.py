import mpmath
import numpy as np
import pytest
from numba import njit
from scipy import stats

from hubtail import Sample
from hubtail.generate import price_degrees
from hubtail.generate.price_growth import grow_tails
from hubtail.price import fit_price_law, fitting, kernels
from hubtail.price.fitting import condensed, fit_tails, preference_pvalue, tail_of
from tests.price import naive

SAMPLES = {
    "small m": lambda rng: naive.grow_edge_by_edge(5000, 1.0, 2, 1),
    "large w": lambda rng: naive.grow_edge_by_edge(1000, 400.0, 51, 1),
    "heavier than the model": lambda rng: rng.zipf(1.6, 2000),
    "thinner than the model": lambda rng: rng.poisson(12, 2000),
    "lognormal": lambda rng: rng.lognormal(3, 1, 500).astype(int),
    "two humps": lambda rng: np.append(rng.poisson(10, 300), rng.poisson(900, 100)),
    "barely enough": lambda rng: [10] * 8 + [11, 40],
}


@njit
def log1p_and_exp(y, x):
    return kernels._log1p(y), kernels._exp(x)


def test_the_vector_logarithm_and_exponential_match_the_library():
    rng = np.random.default_rng(1)
    edges = np.sqrt(2.0) * 2.0 ** np.arange(5) - 1  # Where the power of two changes.
    ys = np.concatenate(
        [[0.0, 1e-300], edges, np.nextafter(edges, 0), np.exp(rng.normal(0, 20, 999))]
    )
    xs = np.append(0.0, -rng.exponential(60, ys.size - 1).clip(max=700))
    logs, powers = np.transpose([log1p_and_exp(y, x) for y, x in zip(ys, xs, strict=True)])
    assert logs == pytest.approx(np.log1p(ys), rel=1e-15, abs=0)
    assert powers == pytest.approx(np.exp(xs), rel=1e-13, abs=0)
    assert 0 <= log1p_and_exp(0.0, -1e9)[1] < 1e-300


@njit
def parts_of_log_gamma_ratio(x, rho):
    return kernels._log_gamma_ratio(x, rho), kernels._first_steps(x, rho)


@pytest.mark.parametrize("x", [0.001, 3.0, 10.0, 1e4, 1e15])
@pytest.mark.parametrize("rho", [1.000001, 2.5, 10_001.0])
def test_log_gamma_ratio(x, rho):
    with mpmath.workdps(50):
        far = mpmath.mpf(x) + rho
        expected = (
            mpmath.loggamma(far) - mpmath.loggamma(x),
            mpmath.psi(0, far) - mpmath.psi(0, x),
            mpmath.psi(0, far),
            mpmath.psi(1, far) - mpmath.psi(1, x),
            mpmath.psi(1, far),
        )
    found = np.add(*parts_of_log_gamma_ratio(x, rho))
    assert found[0] == pytest.approx(float(expected[0]), rel=1e-11)
    assert found == pytest.approx([float(value) for value in expected], rel=1e-6)


@pytest.mark.parametrize("name", SAMPLES)
def test_no_other_m_fits_better(name):
    sample = Sample(SAMPLES[name](np.random.default_rng(1)))
    law = fit_price_law(sample, 10)
    values, counts = sample.values[sample.values >= 10], sample.counts[sample.values >= 10]
    ms = {*np.geomspace(1, 1000, 40).round(), max(law.m - 1, 1), law.m, min(law.m + 1, 1000)}
    best = naive.best_loglik(values, counts, 10, ms)
    assert naive.loglik(values, counts, law.w, law.m, 10) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize(("w", "m", "cutoff"), [(1.0, 5, 10), (134.0, 23, 10), (2.0, 2, 1)])
def test_quick_refits_agree_with_the_full_search(w, m, cutoff):
    grown = grow_tails(np.random.default_rng(1), 30, 3000, w, m, cutoff=cutoff, n_tail=3000)
    parts = (np.split(column, grown.starts[1:-1]) for column in (grown.degrees, grown.counts))
    _, ws, ms = fit_tails(grown, cutoff, w, m)
    for values, counts, quick_w, quick_m in zip(*parts, ws, ms, strict=True):
        best = counts @ fit_price_law(Sample.from_counts(values, counts), cutoff).logpmf(values)
        assert best - naive.loglik(values, counts, quick_w, quick_m, cutoff) < 0.002


def test_parameters_are_recovered():
    law = fit_price_law(price_degrees(10**8, 134, 23, rng=1), 10)
    assert (law.w, law.m) == (pytest.approx(134, rel=0.01), 23)


@pytest.mark.parametrize("degrees", [[1, 2, 3], list(range(10, 19)), [10, 11] * 50])
def test_too_little_to_fit(degrees):
    assert fit_price_law(degrees, 10) is None


@pytest.mark.parametrize("cutoff", [0, 10])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_condensed_tail_has_the_same_likelihood_everywhere(name, cutoff):
    tail = tail_of(Sample(SAMPLES[name](np.random.default_rng(1))), cutoff)
    degrees, (weights,) = condensed(tail, error=1e-8)
    for w, m in (0.001, 1), (1.0, 5), (400.0, 51), (10_000.0, 1000), (10_000.0, 1):
        exact = naive.loglik(tail.degrees, tail.counts, w, m, cutoff)
        assert naive.loglik(degrees, weights, w, m, cutoff) == pytest.approx(exact, rel=1e-6)


def test_data_with_many_distinct_degrees_get_the_same_fit_condensed(monkeypatch):
    sample = Sample(np.random.default_rng(1).lognormal(7, 1.5, 8000).astype(int))
    assert sample.values.size > fitting._MOST_SUMMED_DEGREES
    quick = fit_price_law(sample, 10)
    monkeypatch.setattr(fitting, "_MOST_SUMMED_DEGREES", 10**9)
    full = fit_price_law(sample, 10)
    assert (quick.w, quick.m) == (pytest.approx(full.w, rel=1e-6), full.m)


def test_the_preference_pvalue_is_a_one_sided_likelihood_ratio():
    degrees = naive.grow_edge_by_edge(400, 134.0, 23, 1)
    law, tail = fit_price_law(degrees, 10), degrees[degrees >= 10]
    geometric = stats.geom(1 / (tail.mean() - 9), loc=9).logpmf(tail).sum()
    expected = stats.chi2(1).sf(2 * (law.logpmf(tail).sum() - geometric)) / 2
    assert 1e-6 < expected < 0.5
    assert preference_pvalue(tail_of(Sample(degrees), 10), law) == pytest.approx(expected)
