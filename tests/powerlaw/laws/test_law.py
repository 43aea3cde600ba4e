"""Laws built from their parameters, against their definitions."""

import dataclasses
import json
import math
import pickle

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from hubtail import InputError, OptionError
from hubtail.powerlaw.laws import Cutoff, Exponential, Lognormal, Poisson, PowerLaw, Weibull
from tests.powerlaw.laws import twins

LAWS = [
    Poisson(mu=3.5, xmin=2),
    Poisson(mu=5, xmin=5000),
    Poisson(mu=700, xmin=1),
    Poisson(mu=900, xmin=3, xmax=600),
    *(
        family(**options, discrete=discrete)
        for discrete in (True, False)
        for family, options in [
            (PowerLaw, {"alpha": 2.5, "xmin": 1}),
            (PowerLaw, {"alpha": 1.2, "xmin": 3}),
            (PowerLaw, {"alpha": 425.47, "xmin": 5000}),
            (PowerLaw, {"alpha": 1, "xmin": 2, "xmax": 10**9}),
            (PowerLaw, {"alpha": -30, "xmin": 1, "xmax": 400}),
            (Exponential, {"rate": 0.01, "xmin": 10**6}),
            (Exponential, {"rate": -0.3, "xmin": 2, "xmax": 40}),
            (Lognormal, {"mu": 3, "sigma": 0.5, "xmin": 1}),
            (Lognormal, {"mu": -2000, "sigma": 40, "xmin": 7}),
            (Lognormal, {"mu": 9, "sigma": 1, "xmin": 2, "xmax": 90}),
            (Weibull, {"shape": 0.1, "scale": 1e-9, "xmin": 4}),
            (Weibull, {"shape": 12, "scale": 300, "xmin": 1, "xmax": 320}),
            (Cutoff, {"alpha": 1.7, "rate": 1e-7, "xmin": 1}),
            (Cutoff, {"alpha": -40.5, "rate": 0.2, "xmin": 1}),
            (Cutoff, {"alpha": -5.5, "rate": 2, "xmin": 2}),
            (Cutoff, {"alpha": 0.5, "rate": 0.001, "xmin": 60, "xmax": 71}),
        ]
    ),
]
every_law = pytest.mark.parametrize("law", LAWS, ids=repr)
LEVELS = np.array([1e-6, 0.01, 0.3, 0.5, 0.9, 0.999])


def exact_logs(law, x):
    return twins.log_probabilities(law.name, law.parameters, x, law.xmin, law.xmax, law.discrete)


@every_law
def test_probabilities_match_the_definition(law):
    x = law.ppf(LEVELS)
    assert_allclose(law.logpdf(x), exact_logs(law, x), rtol=1e-11, atol=1e-11)


@every_law
def test_both_cumulative_sides_match_the_definition(law):
    x = np.unique(law.ppf(LEVELS))
    x = x[x < law.xmax]

    def mass(start, stop):
        return twins.mass(law.name, law.parameters, start, stop, law.discrete)

    with mp.workdps(60):
        total = mass(law.xmin, law.xmax + law.discrete)
        below = [float(mass(law.xmin, cut) / total) for cut in x + law.discrete]
    assert_allclose(law.cdf(x), below, rtol=1e-10)
    assert_allclose(law.sf(x), 1 - np.array(below), rtol=1e-8)


@given(
    alpha=st.floats(-60, 60).map(lambda alpha: round(alpha, 1) + 0.03),
    log_rate=st.floats(-9, 0.5),
    xmin=st.sampled_from([1, 2, 17, 55, 300, 5000]),
    span=st.sampled_from([1, 9, 11, 40, 2500, math.inf]),
)
def test_the_discrete_cutoff_law_is_normalised_by_its_sum(alpha, log_rate, xmin, span):
    law = Cutoff(alpha=alpha, rate=10**log_rate, xmin=xmin, xmax=xmin + span, discrete=True)
    assert_allclose(law.logpmf([xmin]), exact_logs(law, [xmin]), rtol=1e-11, atol=1e-11)


@every_law
def test_quantiles_invert_the_cdf(law):
    x = law.ppf(LEVELS)
    if law.discrete:
        assert np.all(law.cdf(x) >= LEVELS - 1e-12)
        assert np.all(law.cdf(x - 1) < LEVELS + 1e-12)
        assert_array_equal(law.ppf(law.cdf(x[:4])), x[:4])
    else:
        assert_allclose(law.cdf(x), LEVELS, rtol=1e-9, atol=1e-11)
    assert_array_equal(law.ppf([0, 1, -0.1, 1.1, np.nan]), [law.xmin, law.xmax, *[np.nan] * 3])


def sampling_pvalue(draws, law):
    cuts = np.unique(law.ppf(np.arange(1, 10) / 10))
    cuts = cuts[law.sf(cuts) > 1e-3]
    observed = np.bincount(np.searchsorted(cuts, draws), minlength=cuts.size + 1)
    return stats.chisquare(observed, np.diff([0, *law.cdf(cuts), 1]) * draws.size).pvalue


@pytest.mark.parametrize("law", LAWS[::2], ids=repr)
def test_draws_follow_the_law(law):
    assert sampling_pvalue(law.rvs(3000, rng=1), law) > 1e-3


def test_the_sampling_test_rejects_another_law():
    draws = PowerLaw(alpha=2.3, xmin=1, discrete=True).rvs(3000, rng=1)
    assert sampling_pvalue(draws, PowerLaw(alpha=2.5, xmin=1, discrete=True)) < 1e-3


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (PowerLaw(alpha=2.5, xmin=2), stats.pareto(1.5, scale=2)),
        (PowerLaw(alpha=2.5, xmin=1, discrete=True), stats.zipf(2.5)),
        (Exponential(rate=0.5, xmin=2), stats.expon(2, 2)),
        (
            Weibull(shape=1.5, scale=4, xmin=1, xmax=9),
            stats.truncweibull_min(1.5, 0.25, 2.25, scale=4),
        ),
    ],
)
def test_methods_mean_what_they_do_in_scipy(ours, theirs):
    x = np.array([[-1, 0, 2], [3, 7, 50]])
    assert_allclose(ours.cdf(x), theirs.cdf(x))
    assert_allclose(ours.sf(x), theirs.sf(x))
    assert_allclose(ours.pdf(x), theirs.pmf(x) if ours.discrete else theirs.pdf(x))
    assert_allclose(ours.ppf(LEVELS), theirs.ppf(LEVELS))


@every_law
def test_points_outside_the_range(law):
    x = [-np.inf, 0, law.xmin / 2, 2 * law.xmax, np.inf, np.nan]
    assert_array_equal(law.pdf(x), [0, 0, 0, 0, 0, np.nan])
    assert_array_equal(law.cdf(x), [0, 0, 0, 1, 1, np.nan])
    assert_array_equal(law.sf(x), [1, 1, 1, 0, 0, np.nan])
    assert law.cdf([]).shape == law.pdf([]).shape == law.ppf([]).shape == (0,)
    assert 0 <= law.sf(1e300) < 1e-50


def test_a_discrete_law_has_no_mass_between_integers():
    law = Lognormal(mu=1, sigma=1, xmin=1, discrete=True)
    assert law.pmf(2.5) == 0
    assert law.cdf(2.5) == law.cdf(2)


def test_logarithms_stay_finite_where_probabilities_underflow():
    law = Exponential(rate=1, xmin=1)
    assert law.sf(5001) == 0
    assert law.logsf(5001) == pytest.approx(-5000)


def test_draws_have_the_shape_type_and_seed_asked_for():
    law = Cutoff(alpha=2, rate=0.01, xmin=1, discrete=True)
    draws = law.rvs((2, 30), rng=5)
    assert draws.shape == (2, 30)
    assert draws.dtype == np.int64
    assert_array_equal(draws, law.rvs((2, 30), random_state=5))
    assert np.isscalar(law.rvs(random_state=np.random.RandomState(1)))
    assert np.isscalar(law.pdf(3))
    assert np.isscalar(law.sf(3))


def test_draws_too_large_for_an_integer_are_not_truncated():
    draws = PowerLaw(alpha=1.05, xmin=1, discrete=True).rvs(200, rng=1)
    assert draws.dtype == np.float64
    assert draws.max() > 1e30


def test_a_law_is_a_plain_value():
    law = Weibull(shape=0.5, scale=2, xmin=1)
    assert repr(law) == "Weibull(shape=0.5, scale=2, xmin=1, discrete=False)"
    assert pickle.loads(pickle.dumps(law)).sf(3) == law.sf(3)
    assert dataclasses.replace(law, shape=1).logsf(3) == pytest.approx(-1)
    record = json.loads(json.dumps(law.to_dict(), allow_nan=False))
    assert (record["name"], record["parameters"]) == ("weibull", {"shape": 0.5, "scale": 2})


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: PowerLaw(alpha=1, xmin=1), "above 1, unless xmax is given"),
        (lambda: PowerLaw(alpha="2", xmin=1), "for alpha, not '2'"),
        (lambda: PowerLaw(alpha=2, xmin=0), "above 0 for xmin"),
        (lambda: PowerLaw(alpha=2, xmin=5, xmax=5), "above 5 for xmax"),
        (lambda: PowerLaw(alpha=2, xmin=1.5, discrete=True), "whole numbers"),
        (lambda: PowerLaw(alpha=2, xmin=1e20, discrete=True), "continuous law"),
        (lambda: Exponential(rate=0, xmin=1), "for rate"),
        (lambda: Lognormal(mu=math.nan, sigma=1, xmin=1), "for mu"),
        (lambda: Lognormal(mu=0, sigma=1e-200, xmin=1), "too narrow"),
        (lambda: Weibull(shape=-1, scale=1, xmin=1), "for shape"),
        (lambda: Cutoff(alpha=0.5, rate=0, xmin=1), "for rate"),
        (lambda: Poisson(mu=2, xmin=1, discrete=False), "discrete data"),
        (lambda: Poisson(mu=2, xmin=1).rvs(-1), "size must be"),
        (lambda: Poisson(mu=2, xmin=1).rvs(10**13), "at most"),
        (lambda: PowerLaw(alpha=2, xmin=1, discrete="no"), "True or False"),
        (lambda: PowerLaw(alpha=10**400, xmin=1), "finite number"),
        (lambda: Poisson(mu=2, xmin=1).rvs(rng=1, random_state=1), "not both"),
    ],
)
def test_bad_arguments_are_named(build, message):
    with pytest.raises(OptionError, match=message):
        build()


@pytest.mark.parametrize(
    "law",
    [
        PowerLaw(alpha=1.05, xmin=1, discrete=True),
        PowerLaw(alpha=-2, xmin=1, xmax=10**7, discrete=True),
        Cutoff(alpha=1, rate=1e-6, xmin=1, discrete=True),
    ],
    ids=repr,
)
def test_many_quantiles_of_a_wide_discrete_law(law):
    levels = np.random.default_rng(1).random(30_000)
    k = law.ppf(levels)
    assert (law.cdf(k) > levels - 1e-11).all() and (law.cdf(k - 1) < levels + 1e-11).all()
    k = k[k < 1e8]
    assert_array_equal(law.ppf(law.cdf(k)), k)


@pytest.mark.parametrize("method", ["pdf", "cdf", "ppf"])
@pytest.mark.parametrize("argument", ["many", [[1, 2], [3]], 10**400], ids=type)
def test_methods_refuse_what_is_not_numbers(method, argument):
    with pytest.raises(InputError, match="array of numbers"):
        getattr(PowerLaw(alpha=2, xmin=1), method)(argument)
