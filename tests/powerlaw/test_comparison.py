import csv
import json
import math
import pickle

import numpy as np
import pytest
from scipy import stats

import hubtail as ht
from hubtail.powerlaw.comparison import compare_laws
from hubtail.powerlaw.laws import ALTERNATIVES, Exponential, PowerLaw, Weibull
from tests.powerlaw.laws import twins
from verification.check_powerlaw import published_sample

DEGREES = np.repeat([1, 2, 3, 4, 6, 9, 17], [60, 45, 30, 20, 12, 5, 1])


@pytest.fixture(scope="module")
def found():
    return ht.fit(DEGREES, xmin=1)


def pointwise(law):
    return twins.log_probabilities(law.name, law.parameters, DEGREES, 1, math.inf, True)


@pytest.mark.parametrize("name", ["exponential", "lognormal", "weibull", "poisson"])
def test_vuongs_test_matches_its_definition(found, name):
    test = found.compare(name)
    differences = pointwise(test.model) - pointwise(test.alternative)
    statistic = differences.sum() / differences.std(ddof=1) / math.sqrt(DEGREES.size)
    assert not test.nested
    assert test.ratio == pytest.approx(differences.sum())
    assert test.normalized_ratio == pytest.approx(statistic)
    assert test.pvalue == pytest.approx(2 * stats.norm.sf(abs(statistic)))
    assert test.favours == (name if test.pvalue < 0.1 else None)


@pytest.mark.parametrize(
    ("smaller", "larger"),
    [("power-law", "cutoff"), ("exponential", "cutoff"), ("exponential", "weibull")],
)
def test_nested_pairs_use_chi_squared_in_either_order(found, smaller, larger):
    test, reverse = found.compare(larger, against=smaller), found.compare(smaller, against=larger)
    assert test.nested
    assert test.ratio < 0
    assert test.pvalue == pytest.approx(stats.chi2.sf(-2 * test.ratio, 1))
    assert (reverse.ratio, reverse.pvalue) == (-test.ratio, test.pvalue)
    assert reverse.favours == test.favours != smaller


def test_a_rising_exponential_is_not_nested_in_the_cutoff_law():
    rising = ht.fit(np.repeat([1, 2, 3, 4, 5], [1, 2, 5, 9, 20]), xmin=1, xmax=5)
    assert not rising.compare("cutoff", against="exponential").nested


def test_a_power_law_is_favoured_over_the_exponential_on_its_own_data():
    draws = PowerLaw(alpha=2.5, xmin=1).rvs(2000, rng=1)
    assert ht.fit(draws, xmin=1).compare("exponential").favours == "power-law"


@pytest.mark.parametrize("name", ["lognormal", "weibull"])
def test_an_alternative_that_runs_off_to_the_power_law_is_not_preferred(name):
    values = [(100 / (i + 0.5)) ** (1 / 1.5) * (10 if i == 0 else 1) for i in range(100)]
    test = ht.fit(values, xmin=1).compare(name)
    assert (test.ratio, test.normalized_ratio, test.pvalue, test.favours) == (0, 0, 1, None)
    assert test.alternative.at_limit
    assert test.alternative.limit_alpha == pytest.approx(2.454789, abs=1e-6)
    assert test.alternative.logpdf(values).sum() == pytest.approx(-131.252378, abs=1e-6)


@pytest.mark.parametrize("name", [*ALTERNATIVES, "poisson", "power-law"])
def test_laws_that_coincide_are_tied(name):
    test = ht.fit([3] * 5 + [4] * 3, xmin=3, xmax=4).compare(name)
    assert (test.ratio, test.pvalue, test.favours) == (0, 1, None)


def test_a_win_by_a_steeper_pure_power_law_says_so():
    steep = ht.Sample.from_counts([1, 2, 9], [9000, 10, 1])
    assert ht.fit(steep, xmin=1).compare("cutoff").ratio == 0
    test = ht.fit(steep, xmin=1, max_alpha=6.5).compare("cutoff")
    assert (test.favours, test.alternative.rate) == ("cutoff", 0)
    assert "no evidence that the tail bends" in test.cautions[0]


def test_a_win_by_a_real_cutoff_has_no_caution(found):
    test = found.compare("cutoff")
    assert (test.favours, test.cautions) == ("cutoff", ())


@pytest.mark.parametrize("name", ALTERNATIVES)
def test_comparisons_do_not_depend_on_the_unit(name):
    values = np.random.default_rng(3).lognormal(0, 1, 400)
    plain, scaled = (ht.fit(values * unit).compare(name) for unit in (1, 1e290))
    assert (scaled.ratio, scaled.pvalue) == pytest.approx((plain.ratio, plain.pvalue), rel=1e-7)


def test_laws_must_describe_the_tail(found):
    with pytest.raises(ht.OptionError, match="xmin=1, xmax=inf and discrete=True"):
        compare_laws(found.law, Exponential(rate=1, xmin=2, discrete=True), found.tail)
    with pytest.raises(ht.OptionError, match="no probability"):
        compare_laws(found.law, Weibull(shape=900, scale=2, xmin=1, discrete=True), found.tail)
    two_points = ht.fit([1, 1, 2]).model("cutoff")
    with pytest.raises(ht.OptionError, match="no probability"):
        compare_laws(found.law, two_points, found.tail)


def test_a_comparison_is_plain_data(found):
    test = pickle.loads(pickle.dumps(found.compare("lognormal")))
    record = json.loads(json.dumps(test.to_dict(), allow_nan=False))
    assert record["ratio"] == test.ratio
    assert record["alternative"]["stderr"].keys() == {"mu", "sigma"}


def test_the_published_data_sets_compare_and_give_the_published_cutoff_ratios(data_dir):
    with (data_dir / "csn" / "published.csv").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        found = ht.fit(published_sample(row["file"]), discrete=row["kind"] == "discrete")
        assert all(0 <= found.compare(name).pvalue <= 1 for name in ALTERNATIVES)
        published = float(row["cutoff_lr_raw"])
        assert found.compare("cutoff").ratio == pytest.approx(published, rel=0.01), row["file"]
