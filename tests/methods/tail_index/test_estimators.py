import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from hubtail.methods.tail_index.double_bootstrap import (
    FEWEST_FOR_KERNEL,
    hill_factor,
    kernel_factor,
    moments_factor,
    resample_sizes,
)
from hubtail.methods.tail_index.estimators import hill_and_moments, kernel_of_sample
from hubtail.methods.tail_index.walks import TRIWEIGHT
from tests.methods.tail_index import naive

RANKS = np.arange(1, 1001)
HEAVY, BOUNDED = 1 + np.sqrt(1001 / RANKS), 2 - RANKS / 1001


@pytest.mark.parametrize(
    ("x", "k", "expected"),
    [
        (HEAVY, 10, [0.412446272, 0.122063019, 0.073614949, 0.086513782, 0.033872904]),
        (HEAVY, 100, [0.403588651, 0.399572591, 0.373156875, 0.387997978, 0.378749684]),
        (BOUNDED, 100, [0.026108825, -1.031195190, -1.023914652, -1.005523313, -1.005515641]),
    ],
)
def test_reference_values(x, k, expected):
    hill, moments = hill_and_moments(np.log(x), np.array([k]))
    width = np.array([float(k)])
    found = [
        hill.value[0],
        moments.value[0],
        naive.third_order(x, k),  # Ours exists only inside the bootstrap, which the twin checks.
        kernel_of_sample(np.log(x), width)[0],
        kernel_of_sample(np.log(x), width, TRIWEIGHT)[0],
    ]
    assert_allclose(found, expected, atol=1e-8, rtol=0)


def test_reference_constants():
    found = [hill_factor(50, 707), kernel_factor(0.1, 707)]
    found += [moments_factor(50, 707, xi) for xi in (0.5, -0.2, -1)]
    expected = [0.707720849, 0.859236079, 0.500868801, 0.282668798, 0.279382322]
    assert_allclose(found, expected, atol=1e-8, rtol=0)


@given(st.integers(2, 700), st.floats(-5, 5).map(lambda xi: round(xi, 3)))
def test_the_moments_constant_matches_its_unsimplified_form(k1, xi):
    assert moments_factor(k1, 707, xi) == pytest.approx(naive.moments_factor(k1, 707, xi))


def test_resample_sizes():
    assert resample_sizes(1000) == (707, 499)
    assert resample_sizes(FEWEST_FOR_KERNEL - 1)[1] < 200 <= resample_sizes(FEWEST_FOR_KERNEL)[1]


@given(st.lists(st.integers(1, 40), min_size=5, max_size=40), st.sampled_from([1e-200, 1, 1e200]))
def test_estimates_match_their_definitions_with_ties_and_in_any_unit(values, unit):
    x = np.sort(values)[::-1].astype(float)
    logs, k = np.log(x * unit), np.arange(1, x.size)
    hill, moments = hill_and_moments(logs, k)
    assert_allclose(hill.value, [naive.hill(x, each) for each in k], atol=1e-10)
    assert_allclose(moments.value, [naive.moments(x, each) for each in k], rtol=1e-6, atol=1e-8)
    widths = k[1:] + 0.5
    expected = [naive.kernel(x, width / x.size) for width in widths]
    assert_allclose(kernel_of_sample(logs, widths), expected, rtol=1e-6, atol=1e-8)


def test_wide_kernels_match_their_definition():
    x = np.sort(1 + np.random.default_rng(1).pareto(1.5, 6000))[::-1]
    widths = np.array([1024.5, 2047.5, 5500.5])
    expected = [naive.kernel(x, width / x.size) for width in widths]
    assert_allclose(kernel_of_sample(np.log(x), widths), expected, rtol=1e-9)


def test_nothing_cancels_when_values_are_large_and_close():
    x = np.sort(1e9 + np.random.default_rng(1).exponential(1000, 200_000))[::-1]
    k = np.array([10, 1000, 150_000])
    _, moments = hill_and_moments(np.log(x), k)
    assert_allclose(moments.value, [naive.moments(x, each) for each in k], atol=1e-6)
