import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht
from hubtail.conclusion.rule import CONCLUSIONS, judge, overruled


def conclude(values):
    sample = ht.Sample(values)
    return judge(sample, discrete=sample.is_integer)


def quantiles(n):
    return (np.arange(n) + 0.5) / n


def pareto(n, gamma):
    return quantiles(n) ** (-1 / (gamma - 1))


@pytest.mark.parametrize(
    ("values", "conclusion", "reason"),
    [
        ([1, 1], "undetermined", "too few"),
        ([0] * 1000, "undetermined", "too few"),
        ([4] * 1000, "thin-tailed", "no hubs"),
        ([1] * 1200 + [6] * 100 + [7] * 100 + [12] * 5, "thin-tailed", "only 12"),
        ([1] * 999 + [999], "undetermined", "too little lies above the median"),
        (np.ceil(-20 * np.log(quantiles(5000))), "thin-tailed", "exponential"),
        (np.ceil(-20 * np.log(quantiles(200))), "undetermined", "could hide"),
        (np.floor(3 * pareto(5000, 2.5)), "power-law", "exponent 2.5"),
        (np.floor(3 * pareto(300, 2.5)), "undetermined", "at least 300"),
        (np.floor(9 * pareto(5000, 4.2)), "undetermined", "steep"),
        (np.ceil(4 * np.log(quantiles(5000)) ** 2), "heavy-tailed", "stretched exponential"),
        (np.floor(9 * pareto(50000, 6)), "heavy-tailed", "too fast"),
        (np.minimum(np.floor(3 * pareto(5000, 2)), 40), "heavy-tailed", "does not fit"),
    ],
)
def test_each_branch_of_the_rule(values, conclusion, reason):
    judgement = conclude(values)
    assert judgement.conclusion == conclusion
    assert reason in judgement.reason


def test_poisson_degrees_that_pass_the_bootstrap_are_not_called_a_power_law():
    degrees = np.random.RandomState(5).poisson(8, 1000)
    result = ht.analyze_sample(degrees, rng=1)
    assert result.goodness_of_fit.plausible
    assert result.fit.n_tail > 50
    assert result.conclusion == ht.analyze(degrees, rng=1).conclusion == "thin-tailed"


@pytest.mark.parametrize("unit", [1e-200, 1e-3, 1e250])
def test_the_unit_of_measurement_does_not_matter(unit):
    values = np.random.default_rng(1).pareto(1.5, 3000) + 1
    plain, scaled = conclude(values), conclude(values * unit)
    assert scaled.conclusion == plain.conclusion == "power-law"
    assert scaled.contests[-1].gamma == pytest.approx(plain.contests[-1].gamma, rel=1e-3)
    assert scaled.contests[-1].leads == pytest.approx(plain.contests[-1].leads, abs=1e-3)


def test_dispersion_is_the_variance_over_a_geometric_laws():
    degrees = np.random.default_rng(1).zipf(2.5, 2000)
    for spread in conclude(degrees).dispersions:
        excess = degrees[degrees >= spread.xmin] - spread.xmin
        assert spread.n_tail == excess.size
        assert spread.ratio == pytest.approx(excess.var() / (excess.mean() * (1 + excess.mean())))


def test_three_rejections_overrule_only_a_power_law():
    assert overruled(conclude(np.floor(3 * pareto(5000, 2.5)))).conclusion == "heavy-tailed"
    assert overruled(conclude([4] * 1000)).conclusion == "thin-tailed"


@given(
    st.dictionaries(st.integers(0, 50) | st.integers(0, 10**12), st.integers(1, 10**6), min_size=1)
)
def test_any_histogram_gets_a_conclusion(histogram):
    judgement = judge(ht.Sample.from_counts(histogram.keys(), histogram.values()), discrete=True)
    assert judgement.conclusion in CONCLUSIONS
    assert all(np.isfinite([*c.leads.values(), c.ks, c.gamma]).all() for c in judgement.contests)


@pytest.mark.parametrize("unit", [2, 10, 0.5, 0.1, 1e-30, 1e40])
def test_counts_in_another_unit_get_the_same_conclusion(unit):
    counts = np.random.default_rng(1).zipf(2.3, 5000)
    plain, scaled = conclude(counts), conclude(counts * unit)
    assert scaled.conclusion == plain.conclusion == "power-law"
    assert scaled.contests[-1].leads == plain.contests[-1].leads
    assert scaled.contests[-1].shift == pytest.approx(unit * plain.contests[-1].shift)
