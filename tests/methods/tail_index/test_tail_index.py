import json
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubtail.errors import InputError, OptionError
from hubtail.methods.tail_index import Estimate, tail_index
from hubtail.methods.tail_index.classes import classify, diverges
from hubtail.sample import Sample

ZETA = np.random.default_rng(1).zipf(2.5, 5000)


def test_caida_has_the_published_exponents(data_dir):
    table = np.loadtxt(data_dir / "voitalov" / "ASCAIDA07_degseq.dat")
    found = tail_index(Sample.from_counts(*table.T), rng=1)
    assert [e.gamma for e in found.estimates] == pytest.approx([2.10, 2.11, 2.11], abs=0.05)
    assert (found.classification, found.divergent_second_moment) == ("power-law", True)
    assert found.cautions == ()


def test_an_estimate_from_a_few_points_is_flagged(data_dir):
    table = np.loadtxt(data_dir / "voitalov" / "EmailURoviraIVirgili_degseq.dat")
    found = tail_index(Sample.from_counts(*table.T), rng=1)
    assert found.classification == "not-power-law"
    assert found.hill.few_points
    assert f"The Hill estimate rests on only the {found.hill.k} largest values." in found.cautions


@pytest.mark.parametrize(
    ("xis", "expected", "divergent"),
    [
        ((0.6, 0.7, 0.51), "power-law", True),
        ((0.6, 0.7, 0.5), "power-law", False),
        ((0.6, 0.25, 0.6), "hardly-power-law", False),
        ((0.6, 0.1, 0.0), "not-power-law", False),
        ((0.1, None, -0.2), "not-power-law", False),
        ((0.6, None, 0.6), "unavailable", False),
    ],
)
def test_classes(xis, expected, divergent):
    estimates = [
        Estimate(name=name, xi=xi, attempts=1)
        for name, xi in zip(("hill", "moments", "kernel"), xis, strict=True)
    ]
    assert (classify(estimates), diverges(estimates)) == (expected, divergent)


def test_a_bounded_tail_is_not_a_power_law():
    found = tail_index(1 + np.random.default_rng(1).random(5000), rng=1)
    assert (found.classification, found.discrete) == ("not-power-law", False)
    assert found.moments.xi == pytest.approx(-1, abs=0.3)
    assert found.moments.gamma == math.inf


def test_the_spread_over_seeds_is_reported_and_repeatable():
    values = np.ceil(np.random.RandomState(0).lognormal(1, 1, 1000))
    found = tail_index(values, rng=0, seeds=8)
    singly = [tail_index(values, rng=seed) for seed in range(8)]
    assert found.spread.seeds == tuple(run.seed for run in singly)
    for at, xis in enumerate([found.spread.hill, found.spread.moments, found.spread.kernel]):
        assert xis == tuple(run.estimates[at].xi for run in singly)
        assert len(set(xis)) == 8
        assert (found.estimates[at].xi, found.estimates[at].k > 1) == (xis[0], True)
    classes = [run.classification for run in singly]
    assert all(n == classes.count(name) for name, n in found.spread.classifications.items())
    assert any("depends on the seed" in text for text in found.cautions) == (len(set(classes)) > 1)
    assert singly[0].spread is None


def test_the_reported_seed_repeats_the_run_on_any_number_of_workers():
    values = np.random.default_rng(2).poisson(4, 20_000)
    first = tail_index(values, workers=1)
    assert tail_index(values, rng=first.seed, workers=3).to_dict() == first.to_dict()


def test_zeros_are_counted_and_change_nothing():
    plain, padded = tail_index(ZETA, rng=1), tail_index(np.append(ZETA, [0] * 900), rng=1)
    assert padded.to_dict() == plain.to_dict() | {"n_zeros": 900}


def test_curves_hold_the_chosen_point():
    for estimate in tail_index(ZETA, rng=1).estimates:
        assert 100 < estimate.curve_k.size <= 402
        assert (np.diff(estimate.curve_k) > 0).all() and np.isfinite(estimate.curve_xi).all()
        assert estimate.curve_xi[estimate.curve_k == estimate.k].tolist() == [estimate.xi]
        assert not estimate.curve_xi.flags.writeable


def test_results_pickle_and_become_strict_json():
    found = tail_index(np.random.default_rng(1).poisson(8, 2000), rng=1, seeds=2)
    text = json.dumps(pickle.loads(pickle.dumps(found)).to_dict(), allow_nan=False)
    assert json.loads(text) == found.to_dict()
    assert {"xi", "gamma", "k", "few_points", "available"} <= set(found.to_dict()["hill"])
    assert "curve" not in text


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([4] * 3000, "Every value is 4"),
        ([0] * 50 + [2.5] * 3000, "Every non-zero value is 2.5"),
        ([0] * 1000, "Too few values are above zero (0)"),
        (range(1, 31), "Too few values are above zero (30)"),
        ([1] * 5000 + [5000], "10 values above 1, and found 1"),
        (Sample.from_counts([1, 2], [10**12, 10**12]), "at most 50,000,000"),
    ],
)
def test_hopeless_samples_are_unavailable_with_the_reason(data, reason):
    found = tail_index(data, rng=1)
    assert found.classification == "unavailable" and reason in found.reason
    assert not found.divergent_second_moment
    for estimate in found.estimates:
        assert (estimate.available, estimate.xi, estimate.gamma, estimate.k) == (False, *[None] * 3)
        assert estimate.reason == found.reason


def test_a_sample_too_small_for_the_kernel_has_estimates_but_no_class():
    values = 1 + np.random.default_rng(1).random(402)
    found = tail_index(values[:401], rng=1)
    assert found.hill.available and found.moments.xi < 0 and not found.kernel.available
    assert found.classification == "unavailable" and "402" in found.reason
    assert tail_index(values, rng=1).kernel.available


def test_ties_treated_as_continuous_get_a_caution():
    found = tail_index(ZETA, discrete=False, rng=1)
    assert any("tied" in caution for caution in found.cautions)


@given(
    st.dictionaries(
        st.sampled_from([0, 1, 2, 3, 1000, 2**53, 0.5, 5e-324, 1e308]),
        st.sampled_from([1, 2, 10, 450]),
        min_size=1,
    ),
    st.sampled_from([None, False]),
)
def test_lumpy_samples_give_an_answer_or_a_reason(histogram, discrete):
    sample = Sample.from_counts(histogram.keys(), histogram.values())
    for estimate in tail_index(sample, rng=1, discrete=discrete, resamples=20).estimates:
        if estimate.available:
            assert math.isfinite(estimate.xi) and 2 <= estimate.k < sample.n
        else:
            assert estimate.reason


@pytest.mark.parametrize(
    "options", [{"resamples": 0}, {"seeds": 1.5}, {"workers": 0}, {"discrete": "yes"}, {"rng": -1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        tail_index([1, 2, 3], **options)


def test_bad_data_are_refused():
    with pytest.raises(InputError, match="whole numbers"):
        tail_index([1.5, 2.5], discrete=True)
    with pytest.raises(InputError, match="1 negative"):
        tail_index([-1, 2])


@pytest.mark.parametrize("values", [ZETA, 1 + np.random.default_rng(1).pareto(1.5, 2000)])
def test_a_class_that_a_few_points_decide_says_so(values):
    assert "rests on" not in tail_index(values, rng=1).reason
    capped = tail_index(np.minimum(values, 10), rng=1)
    assert (capped.hill.k, capped.moments.xi > 1 / 4) == (2, True)
    assert capped.classification != "power-law"
    assert "this class rests on only the 2 largest values" in capped.reason
