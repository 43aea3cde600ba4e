"""The laws that are given by a survival function, and the registry that holds every law."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import hubtail as ht
from hubtail.powerlaw.laws import LAWS, Price, ShiftedPowerLaw, fit_law
from hubtail.price import fit_price_law
from tests.powerlaw.laws.tails import tail_of

DEGREES = ht.generate.price_degrees(5000, w=3.0, m=3, rng=1)


@pytest.mark.parametrize("xmax", [None, 60])
@pytest.mark.parametrize("name", LAWS)
def test_every_law_fits_compares_and_is_a_distribution(name, xmax):
    found = ht.fit(DEGREES, xmin=2, xmax=xmax)
    law = pickle.loads(pickle.dumps(fit_law(name, found.tail)))
    k = np.arange(2, 61)
    assert law.pmf(k).cumsum() == approx(law.cdf(k))
    assert law.pmf(k).sum() + law.sf(60) == approx(1)
    assert law.ppf(law.cdf([2, 5, 9])).tolist() == [2, 5, 9]
    ratio = found.loglik - found.tail.counts @ law.logpmf(found.tail.values)
    assert found.compare(name).ratio == approx(ratio, abs=1e-6)


def test_the_shifted_law_is_scipys_generalised_pareto():
    x = stats.genpareto(0.5, loc=2, scale=4).rvs(3000, random_state=1)
    law = fit_law("shifted", tail_of(x, xmin=2, discrete=False))
    xi, _, scale = stats.genpareto.fit(x, floc=2)
    assert (law.alpha, law.shift) == approx((1 + 1 / xi, scale / xi - 2), rel=1e-3)
    assert law.logpdf(x) == approx(stats.genpareto(xi, 2, scale).logpdf(x), abs=1e-3)
    assert law.stderr["alpha"] == approx((1 + xi) / math.sqrt(x.size) / xi**2, rel=0.1)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize("shift", [-1.5, 6])
def test_the_shifted_fit_recovers_its_parameters(discrete, shift):
    x = ShiftedPowerLaw(alpha=2.4, shift=shift, xmin=3, discrete=discrete).rvs(5000, rng=1)
    test = ht.fit(x, xmin=3).compare("shifted")
    law = test.alternative
    assert abs(law.alpha - 2.4) < 3 * law.stderr["alpha"] < 0.3
    assert abs(law.shift - shift) < 3 * law.stderr["shift"] < 3
    assert (test.favours, test.nested) == ("shifted", not discrete)


def test_a_thin_tail_takes_the_shifted_law_to_its_exponential_limit():
    found = ht.fit(np.random.default_rng(1).poisson(9, 500), xmin=8)
    assert found.model("shifted").limit == "exponential"
    assert found.compare("shifted", against="exponential").pvalue == 1


@pytest.mark.parametrize("cutoff", [1, 5])
def test_the_price_law_is_the_one_that_the_price_test_fits(cutoff):
    law, theirs = ht.fit(DEGREES, xmin=cutoff).model("price"), fit_price_law(DEGREES, cutoff)
    assert (law.w, law.m) == approx((theirs.w, theirs.m), rel=1e-4)
    k = [cutoff, 7, 10**4]
    assert Price(w=theirs.w, m=theirs.m, xmin=cutoff).logpmf(k) == approx(theirs.logpmf(k))


def test_names_from_the_powerlaw_package_are_translated():
    with pytest.raises(ht.OptionError, match="hubtail calls it 'cutoff'"):
        ht.fit(DEGREES).compare("truncated_power_law")
