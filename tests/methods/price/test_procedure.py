import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubtail import InputError, OptionError, Sample, analyze
from hubtail.generate import erdos_renyi, price_degrees
from hubtail.methods.price import SENSITIVITIES, price_test


@pytest.fixture(scope="module")
def degrees():
    return price_degrees(50_000, 3, 3, rng=1).to_array()


@pytest.fixture(scope="module")
def result(degrees):
    return price_test(degrees, rng=1, workers=1)


def test_a_large_price_network_is_supported(result, degrees):
    assert result.outcome == "supported"
    assert result.gamma == result.law.gamma == pytest.approx(3, abs=0.5)
    assert result.n_tail == (degrees >= result.cutoff).sum()
    assert tuple(result.power) == SENSITIVITIES
    assert result.finest_sensitivity == min(h for h in SENSITIVITIES if result.power[h] >= 0.8)


def test_the_arrays_for_plots_agree_with_the_figures(result):
    assert np.abs(result.residuals).max() == result.statistic <= result.critical_value
    assert result.null_statistics.size == result.replicates == 200
    for sensitivity, statistics in result.alternative_statistics.items():
        assert np.mean(statistics > result.critical_value) == result.power[sensitivity]
    assert not result.residuals.flags.writeable


def test_auto_takes_the_highest_cutoff_with_enough_power(result, degrees):
    assert result.cutoff > 10
    assert result.power[0.015] >= 0.8
    assert price_test(degrees, cutoff=result.cutoff, rng=1).to_dict() == result.to_dict()
    for cutoff in 14, 20, 28, 40, 57:
        if cutoff > result.cutoff:
            assert price_test(degrees, cutoff=cutoff, rng=1).power[0.015] < 0.8


def test_nodes_below_the_cutoff_change_nothing(result, degrees):
    tail = degrees[degrees >= result.cutoff]
    for altered in tail, np.append(tail, [0, 9, result.cutoff - 1] * 10_000):
        assert price_test(altered, rng=1).to_dict() == result.to_dict()


def test_a_seed_gives_one_answer_for_any_number_of_workers(degrees):
    first = price_test(degrees, cutoff=20, workers=1)
    again = price_test(degrees, cutoff=20, rng=first.seed, workers=3)
    assert again.to_dict() == first.to_dict()
    assert again.null_statistics.tolist() == first.null_statistics.tolist()


def test_results_pickle_and_make_strict_json(result):
    exported = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert pickle.loads(pickle.dumps(result)).to_dict() == exported
    assert exported["power"]["0.015"] == result.power[0.015]


def test_a_cut_tail_is_rejected(degrees):
    result = price_test(np.minimum(degrees, 40), rng=1)
    assert (result.outcome, result.pvalue) == ("rejected", 1 / 201)
    assert result.statistic > result.critical_value


def test_a_good_fit_without_power_is_not_support():
    result = price_test(price_degrees(300, 3, 3, rng=1), sensitivity=0.7, rng=1)
    assert result.pvalue > 0.05
    assert result.power[0.7] >= 0.8
    assert (result.outcome, result.finest_sensitivity) == ("inconclusive", None)
    assert "too few" in result.reason


def test_a_random_graph_is_no_support_for_preferential_attachment():
    analysis = analyze(erdos_renyi(5000, rng=1), methods="price", rng=1)
    result = analysis.main.price
    assert result.pvalue > 0.05 and result.finest_sensitivity
    assert (result.outcome, result.fits_without_preference) == ("inconclusive", True)
    for text in result.reason, analysis.methods_paragraph():
        assert "cannot be told from growth with no preference" in " ".join(text.split())


def test_growth_with_no_preference_is_seldom_supported():
    tails = [price_degrees(1000, 1e6, 12, rng=seed) for seed in range(20)]
    outcomes = [price_test(tail, cutoff=10, rng=1).outcome for tail in tails]
    assert outcomes.count("supported") <= 2 and outcomes.count("inconclusive") >= 15


def test_analyze_can_follow_the_advice_to_grow_more_networks(degrees):
    result = analyze(degrees, methods="price", price_replicates=450, rng=1).main.price
    assert result.null_statistics.size == 450
    assert "--price-replicates" in replace(result, pvalue=0.051).cautions[-1]


@pytest.mark.parametrize(
    ("data", "cutoff", "reason"),
    [
        ([1, 2, 3], "auto", "No node has degree 10"),
        (range(100), 10**30, "No node has degree"),
        ([1, 50], "auto", "Only 1 node has"),
        (range(19), "auto", "Only 9 nodes have"),
        ([12] * 500, "auto", "the same degree"),
        ([12, 13] * 500, 10, "only 2 different degrees"),
        ([500, 501, 502] * 10, 500, "too large to simulate"),
    ],
)
def test_no_test_is_inconclusive_and_says_why(data, cutoff, reason):
    result = price_test(data, cutoff=cutoff, rng=1)
    assert (result.outcome, result.pvalue, result.power) == ("inconclusive", None, {})
    assert reason in result.reason


@pytest.mark.parametrize(
    ("draw", "caution"),
    [
        (lambda rng: rng.poisson(12, 3000), "largest w"),
        (lambda rng: [10] * 40 + [11, 12] * 5 + [10**6] * 10, "smallest w"),
        (lambda rng: rng.zipf(1.5, 1000), "heavier than the model"),
        (lambda rng: rng.geometric(1 / 5000, 300), "largest m"),
    ],
)
def test_a_fit_at_a_bound_is_flagged(draw, caution):
    result = price_test(draw(np.random.default_rng(1)), cutoff=10, rng=1)
    assert result.at_bound
    assert result.pvalue is not None
    assert any(caution in text for text in result.cautions)


def test_a_huge_implied_network_is_tested():
    result = price_test(price_degrees(10**12, 1, 1, rng=1), cutoff=100_000, rng=1)
    assert result.pvalue > 0.01
    assert result.gamma == pytest.approx(3, abs=1)


@given(
    histogram=st.dictionaries(
        st.integers(0, 60) | st.integers(0, 2**53), st.integers(1, 300), min_size=3, max_size=12
    ),
    cutoff=st.sampled_from(["auto", 0, 10, 40]),
    sensitivity=st.sampled_from([1e-300, 0.015, 0.999]),
)
def test_any_histogram_gets_a_consistent_result(histogram, cutoff, sensitivity):
    sample = Sample.from_counts(histogram.keys(), histogram.values())
    result = price_test(sample, cutoff=cutoff, sensitivity=sensitivity, replicates=20, rng=1)
    if result.pvalue is not None:
        assert (result.outcome == "rejected") == (result.statistic > result.critical_value)
        assert np.isfinite([result.null_statistics, *result.alternative_statistics.values()]).all()
    assert result.outcome != "supported" or result.finest_sensitivity <= 0.1


def test_fractions_are_not_degrees():
    with pytest.raises(InputError, match=r"whole numbers.*2\.5"):
        price_test([1, 2.5, 30])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("sensitivity", value) for value in (0, 1, 1.5, -0.1, float("nan"), "0.1", None)],
        *[("cutoff", value) for value in (-1, 2.5, "best", None)],
        ("replicates", 18),
        ("workers", 0),
    ],
)
def test_bad_options(name, value):
    with pytest.raises(OptionError, match=name):
        price_test([1, 2, 3], **{name: value})
