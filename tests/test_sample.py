import pickle
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht


@given(st.lists(st.integers(0, 30) | st.integers(0, 2**50), min_size=1))
def test_histogram_matches_a_counter(values):
    sample = ht.Sample(values)
    assert list(zip(sample.values, sample.counts, strict=True)) == sorted(Counter(values).items())
    assert (sample.n, sample.n_zeros) == (len(values), values.count(0))
    assert sample.mean == pytest.approx(sum(values) / len(values))


@pytest.mark.parametrize(
    "make", [list, tuple, iter, np.array, pd.Series, pl.Series, np.int8, np.uint64, np.float32]
)
def test_any_container_gives_the_same_sample(make):
    assert ht.Sample(make([3, 1, 1, 0])).digest() == ht.Sample([0, 1, 1, 3]).digest()


def test_counts_may_be_unordered_repeated_or_zero():
    sample = ht.Sample.from_counts([5, 1.0, 5, 9], [2, 3, 1, 0])
    assert (sample.values.tolist(), sample.counts.tolist()) == ([1, 5], [3, 3])
    assert sample.is_integer


def test_invalid_values_are_counted_in_the_error_or_dropped_on_request():
    values = [1, 2, np.nan, np.nan, np.inf, -3]
    with pytest.raises(ht.InputError, match=r"2 missing \(NaN\), 1 infinite, 1 negative"):
        ht.Sample(values)
    sample = ht.Sample(values, drop_invalid=True)
    assert (sample.n, sample.n_dropped) == (2, 4)


def test_masked_values_are_missing():
    with pytest.raises(ht.InputError, match="1 missing"):
        ht.Sample(np.ma.array([1, 2, 3], mask=[0, 1, 0]))


@pytest.mark.parametrize("bad", [[], "12", 7, {1: 2}, [[1, 2], [3, 4]], ["a"], [True], [1j]])
def test_what_is_not_a_list_of_numbers_is_refused(bad):
    with pytest.raises(ht.InputError):
        ht.Sample(bad)


@pytest.mark.parametrize("counts", [[1, -1], [1, 0.5], [1, np.nan], [1], [0, 0], [1, 1e17]])
def test_bad_counts_are_refused(counts):
    with pytest.raises(ht.InputError):
        ht.Sample.from_counts([1, 2], counts)


def test_errors_survive_the_trip_from_a_worker():
    assert str(pickle.loads(pickle.dumps(ht.InputError("line 3")))) == "line 3"


def test_values_are_distinct_once_they_are_floats():
    assert ht.Sample(np.array([2**60, 2**60 + 1])).counts.tolist() == [2]
    assert ht.Sample(np.float16([1.5, 2])).values.tolist() == [1.5, 2]


def test_drop_invalid_must_be_true_or_false():
    with pytest.raises(ht.OptionError):
        ht.Sample([1, -1], drop_invalid="no")
