"""Fits against a slow optimiser, and at the limits of each family."""

import json
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from hubtail import NoEstimateError, OptionError
from hubtail.powerlaw.laws import ALTERNATIVES, Cutoff, fit_law
from tests.powerlaw.laws import twins
from tests.powerlaw.laws.tails import tail_of

CURVED = "lognormal", "weibull", "cutoff"
LEVELS = (np.arange(24) + 0.5) / 24
SKEWED = 1 + (-np.log(LEVELS)) ** 1.3 * 4
TAILS = {
    "degrees with a gap": tail_of({1: 134, 3: 167, 4: 41, 5: 18, 6: 5, 7: 1, 8: 1, 18: 1}),
    "steep at 5000": tail_of({5000: 8, 5010: 4, 5030: 2, 5070: 1}),
    "two values apart": tail_of({4: 1, 6: 1000}),
    "one huge degree": tail_of({1: 50, 2: 20, 5: 4, 10**9: 1}),
    "xmin below the data": tail_of({20: 3, 22: 7, 25: 4, 31: 1}, xmin=2),
    "integers, falling to xmax": tail_of(np.floor(1 + 40 * LEVELS**2), xmax=40),
    "integers, rising to xmax": tail_of(np.ceil(30 * LEVELS**0.4), xmin=1, xmax=30),
    "continuous": tail_of(SKEWED, xmin=1, discrete=False),
    "two continuous values": tail_of([1, 2.5], discrete=False),
    "alpha 1 with xmax": tail_of(100**LEVELS, xmin=1, xmax=100, discrete=False),
    "alpha 0.5 with xmax": tail_of(1 + 99 * LEVELS**2, xmin=1, xmax=100, discrete=False),
    "alpha 1.1": tail_of(LEVELS**-10, xmin=1, discrete=False),
}


def loglik(law, tail):
    return tail.counts @ law.logpdf(tail.values)


def assert_is_the_maximum(name, tail):
    law = fit_law(name, tail)
    assert loglik(law, tail) == pytest.approx(twins.loglik_of(law, tail), rel=1e-10, abs=1e-9)
    assert twins.slow_maximum(name, tail) < loglik(law, tail) + 1e-7


@pytest.mark.parametrize("name", ALTERNATIVES)
@pytest.mark.parametrize("tail", TAILS)
def test_no_slow_search_beats_the_fit(name, tail):
    assert_is_the_maximum(name, TAILS[tail])


@pytest.mark.parametrize("tail", [*list(TAILS)[:3], *list(TAILS)[4:7]])
def test_no_slow_search_beats_the_poisson_fit(tail):
    assert_is_the_maximum("poisson", TAILS[tail])


@settings(max_examples=25)
@given(
    counts=st.dictionaries(st.integers(0, 60), st.integers(1, 300), min_size=3, max_size=6),
    xmin=st.sampled_from([1, 3, 40]),
    room=st.sampled_from([0, 25, math.inf]),
    discrete=st.booleans(),
    name=st.sampled_from(ALTERNATIVES),
)
def test_no_slow_search_beats_the_fit_to_any_histogram(counts, xmin, room, discrete, name):
    histogram = {xmin + step: counts[step] for step in sorted(counts)}
    assert_is_the_maximum(name, tail_of(histogram, xmin, max(histogram) + room, discrete=discrete))


@pytest.mark.parametrize("name", ALTERNATIVES)
def test_the_slow_search_finds_an_inner_maximum_too(name):
    tail = TAILS["degrees with a gap"]
    assert twins.slow_maximum(name, tail) == pytest.approx(loglik(fit_law(name, tail), tail))


def test_a_weibull_cut_at_both_ends_finds_the_higher_of_two_maxima():
    tail = tail_of({7: 5, 33: 4, 39: 10}, xmax=78, discrete=False)
    assert not fit_law("weibull", tail).at_limit
    assert_is_the_maximum("weibull", tail)


def test_a_long_tail_solves_the_weibulls_likelihood_equations():
    x = 1 + np.random.default_rng(1).lognormal(0, 1, 50_000)
    law = fit_law("weibull", tail_of(x, xmin=1, discrete=False))
    powers = x**law.shape
    assert law.scale**law.shape == pytest.approx(np.mean(powers - 1), rel=1e-9)
    weighted = np.mean(powers * np.log(x)) / np.mean(powers - 1)
    assert 1 / law.shape == pytest.approx(weighted - np.log(x).mean(), rel=1e-9)


@pytest.mark.parametrize("name", CURVED)
def test_a_tail_that_bends_upwards_is_fitted_by_the_pareto_limit(name):
    tail = tail_of([1, 1.01, 1.02, 1.05, 1.1, 1.1, 1.2, 9], discrete=False)
    law = fit_law(name, tail)
    alpha = 1 + tail.n / (tail.counts @ np.log(tail.values))
    assert (law.at_limit, law.limit) == (True, "pareto")
    assert law.limit_alpha == pytest.approx(alpha, rel=1e-10)
    assert law.sf(3) == pytest.approx(3 ** (1 - alpha))
    limits = {
        "lognormal": {"mu": -math.inf, "sigma": math.inf},
        "weibull": {"shape": 0, "scale": 0},
        "cutoff": {"alpha": law.limit_alpha, "rate": 0},
    }
    assert law.parameters == limits[name]
    json.dumps(law.to_dict(), allow_nan=False)


def test_the_weibull_limit_below_alpha_one_has_an_infinite_scale():
    law = fit_law("weibull", tail_of({1: 1, 90: 9, 100: 9}, xmax=100, discrete=False))
    assert law.limit_alpha < 1
    assert law.parameters == {"shape": pytest.approx(1 - law.limit_alpha), "scale": math.inf}


@pytest.mark.parametrize("name", CURVED)
@pytest.mark.parametrize(("low", "xmin"), [(1, 1), (5000, 5000), (9, 2)])
def test_two_adjacent_integers_are_fitted_by_their_own_shares(name, low, xmin):
    law = fit_law(name, tail_of({low: 9, low + 1: 3}, xmin))
    assert law.limit == "two-point"
    assert_allclose(law.pmf(low + np.arange(-1, 3)), [0, 0.75, 0.25, 0])
    assert set(law.rvs(50, rng=1)) == {low, low + 1}
    assert set(law.stderr.values()) == {None}


@pytest.mark.parametrize("name", [*ALTERNATIVES, "poisson"])
def test_every_law_fits_a_range_of_two_integers_exactly(name):
    assert_allclose(fit_law(name, tail_of({3: 5, 4: 3}, xmax=4)).pmf([3, 4]), [5 / 8, 3 / 8])


@pytest.mark.parametrize("name", ALTERNATIVES)
@pytest.mark.parametrize("unit", [1e290, 1e-290])
@pytest.mark.parametrize("xmax", [math.inf, 40])
def test_fits_do_not_depend_on_the_unit(name, unit, xmax):
    plain, scaled = (
        fit_law(name, tail_of(SKEWED * u, u, xmax * u, discrete=False)) for u in (1, unit)
    )
    assert not scaled.at_limit
    assert_allclose(scaled.logpdf(SKEWED * unit) + math.log(unit), plain.logpdf(SKEWED), atol=1e-9)
    for parameter, error in plain.stderr.items():
        factor = {"rate": 1 / unit, "scale": unit}.get(parameter, 1)
        assert scaled.stderr[parameter] / factor == pytest.approx(error)


@pytest.mark.parametrize("name", [*ALTERNATIVES, "poisson"])
@pytest.mark.parametrize(
    "counts",
    [
        {10**15: 3, 10**15 + 2: 2, 10**15 + 7: 1},
        {10**15: 3, 10**15 + 2000: 2, 10**15 + 17000: 1},
        {1: 50, 2: 20, 10**9: 3, 9 * 10**15: 1},
        {1: 10**9, 2: 1, 3: 1},
        {5000: 1, 5001: 10**6, 5002: 1},
    ],
)
def test_extreme_integers_have_a_finite_fit(name, counts):
    tail = tail_of(counts)
    law = fit_law(name, tail)
    saturated = tail.counts @ np.log(tail.counts / tail.n)
    assert -math.inf < loglik(law, tail) < saturated + 1e-6
    assert all(error is None or 0 < error < math.inf for error in law.stderr.values())
    assert law.cdf(law.ppf(0.999)) >= 0.999 - 1e-12


@pytest.mark.parametrize("mean", [10**6, 10**12])
def test_a_poisson_law_far_above_xmin_has_the_sample_mean(mean):
    law = fit_law("poisson", tail_of([mean - 900, mean + 100, mean + 800], xmin=1))
    assert law.mu == pytest.approx(mean, rel=1e-13)
    assert law.stderr["mu"] == pytest.approx(math.sqrt(mean / 3))


@pytest.mark.parametrize("name", [*ALTERNATIVES, "poisson"])
@pytest.mark.parametrize("xmax", [math.inf, 30])
def test_standard_errors_come_from_the_curvature_of_the_likelihood(name, xmax):
    for discrete in [True] if name == "poisson" else [True, False]:
        tail = tail_of({2: 30, 3: 41, 4: 20, 6: 22, 9: 7, 17: 2}, xmax=xmax, discrete=discrete)
        law = fit_law(name, tail)
        errors = np.array(list(law.stderr.values()))
        steps = np.diag(errors * 1e-4)

        def at(shift, law=law, tail=tail):
            moved = np.array(list(law.parameters.values())) + shift
            return twins.loglik(name, dict(zip(law.parameters, moved, strict=True)), tail)

        hessian = [[at(a + b) - at(a - b) - at(b - a) + at(-a - b) for a in steps] for b in steps]
        variances = np.diag(np.linalg.inv(-np.array(hessian) / 4e-8))
        assert_allclose(variances, 1, rtol=1e-3)


def test_a_fitted_law_is_the_law_of_its_parameters():
    law = pickle.loads(pickle.dumps(fit_law("cutoff", TAILS["continuous"])))
    assert_allclose(law.cdf(SKEWED), Cutoff(**law.parameters, xmin=1).cdf(SKEWED))


def test_what_cannot_be_fitted_is_explained():
    with pytest.raises(OptionError, match=r"'gamma'.*'exponential'.*'cutoff', 'poisson'"):
        fit_law("gamma", TAILS["continuous"])
    with pytest.raises(OptionError, match="discrete data"):
        fit_law("poisson", TAILS["continuous"])
    with pytest.raises(NoEstimateError, match="two distinct"):
        fit_law("weibull", tail_of([4] * 30))


def test_the_four_alternatives_leave_scipys_optimisers_unloaded():
    program = (
        "import sys, hubtail; found = hubtail.fit([1, 1, 1, 2, 2, 5, 9]);"
        f"[found.compare(name) for name in {ALTERNATIVES}];"
        "sys.exit('scipy.optimize' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
