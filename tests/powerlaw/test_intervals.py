import numpy as np
import pytest
from pytest import approx
from scipy import stats

import hubtail as ht
from tests.powerlaw import naive

SIZES = np.random.default_rng(1).lognormal(1, 1, 40)


@pytest.mark.parametrize("options", [{}, {"xmin": 2}, {"xmin": (1.5, 6)}, {"max_alpha": 2.2}])
def test_draws_match_resampling_and_refitting_by_the_definition(options):
    rng = np.random.default_rng(2)
    refits = [naive.fit(rng.choice(SIZES, 40), discrete=False, **options) for _ in range(400)]
    found = ht.fit(SIZES, **options).bootstrap(4000, rng=1)
    for name in "alpha", "xmin", "n_tail":
        expected = [getattr(refit, name) for refit in refits]
        assert (
            stats.ks_2samp(getattr(found, f"{name}_draws"), expected, method="asymp").pvalue > 1e-4
        )


def test_with_xmin_known_the_spread_is_the_standard_error():
    found = ht.fit(np.random.default_rng(1).zipf(2.5, 20_000), xmin=1)
    intervals = found.bootstrap(4000, rng=1)
    assert intervals.alpha_stderr == approx(found.alpha_stderr, rel=0.06)
    assert np.diff(intervals.alpha)[0] == approx(2 * 1.96 * found.alpha_stderr, rel=0.08)
    assert (intervals.xmin, intervals.n_tail) == ((1, 1), (20_000, 20_000))
    assert type(intervals.xmin[0]) is int


def test_the_ends_are_order_statistics_of_the_draws():
    intervals = ht.fit(SIZES).bootstrap(199, rng=1, confidence=0.9)
    assert intervals.alpha == tuple(np.sort(intervals.alpha_draws)[[9, 189]])


def test_constant_resamples_are_counted_and_left_out():
    intervals = ht.fit([1] * 18 + [2, 3]).bootstrap(5000, rng=1)
    assert intervals.n_degenerate / 5000 == approx(0.9**20, abs=0.015)
    assert intervals.alpha_draws.size == 5000 - intervals.n_degenerate


def test_one_seed_gives_one_answer_for_any_number_of_workers():
    found = ht.fit(np.random.default_rng(1).lognormal(size=1000))
    first = found.bootstrap(400, workers=1)
    assert found.bootstrap(400, first.seed, workers=3).to_dict() == first.to_dict()


@pytest.mark.parametrize("options", [{"replicates": 1}, {"confidence": 95}, {"confidence": "high"}])
def test_senseless_options(options):
    with pytest.raises(ht.OptionError, match=next(iter(options))):
        ht.fit(SIZES).bootstrap(**options)


def test_too_few_replicates_report_the_level_that_they_reach():
    intervals = ht.fit(SIZES).bootstrap(19, rng=1, confidence=0.99)
    assert intervals.alpha == (intervals.alpha_draws.min(), intervals.alpha_draws.max())
    assert intervals.confidence == approx(0.9)
    assert ht.fit(SIZES).bootstrap(39, rng=1).confidence == 0.95
