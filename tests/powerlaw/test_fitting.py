"""The fit as a user meets it. Reference values come from mpmath or a closed form."""

import json
import math
import pickle

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

import hubtail as ht
from hubtail.powerlaw import SuspectInputWarning

DEGREES = [1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25]
WITH_ZEROS = [0] * 6 + [1] * 12 + [2] * 5 + [3, 3, 4, 6, 9, 17]
COUNTS = np.array([600, 130, 52, 27, 16, 10, 7, 5, 4, 3])
CCDF = COUNTS[::-1].cumsum()[::-1] / 854
LARGE = np.r_[5e4 + 5e3 * np.arange(100), 6e5 * (100 / (np.arange(100) + 0.5)) ** (1 / 1.5)]


def digits(value):
    return approx(value, abs=6e-7)


def test_alpha_has_no_ceiling_unless_asked_and_then_it_is_flagged():
    data = [(200 / (i + 0.5)) ** (1 / 3.5) for i in range(200)]
    free, bounded = ht.fit(data, xmin=1), ht.fit(data, xmin=1, max_alpha=3)
    assert (free.alpha, free.at_bound, free.max_alpha) == (digits(4.506072), False, None)
    assert (bounded.alpha, bounded.at_bound) == (3, True)
    assert "steeper than alpha = 3" in bounded.cautions[0]
    assert not ht.fit(data, xmin=1, max_alpha=5).at_bound


def test_a_steep_tail_at_a_large_xmin_does_not_underflow():
    found = ht.fit([5000] * 8 + [5010] * 4 + [5030] * 2 + [5070], xmin=5000)
    assert (found.alpha, found.loglik) == (approx(425.4736, abs=1e-4), digits(-52.033513))


def test_a_trillion_ones_and_one_two():
    found = ht.fit(ht.Sample.from_counts([1, 2], [10**12, 1]))
    assert found.alpha == approx(math.log2(1e12), rel=1e-7)
    assert found.goodness_of_fit(200, rng=1).n_degenerate == approx(200 / math.e, abs=25)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([4] * 30, {}, "Every positive value is 4"),
        ([4] * 30, {"xmin": 1}, "Every positive value from xmin = 1 is 4"),
        ([0, 0, 2.5], {}, "Every positive value is 2.5"),
        ([0, 0], {}, "no positive value"),
        (DEGREES, {"xmin": 26}, "no positive value from xmin = 26"),
        (DEGREES, {"xmax": 1}, "up to xmax = 1 is 1"),
        ([1, 2, 9, 10], {"xmin": (3, 8)}, "No value lies in the range"),
        (DEGREES, {"xmax": 2}, "matches exactly"),
    ],
)
def test_no_estimate(data, options, message):
    with pytest.raises(ht.NoEstimateError, match=message):
        ht.fit(data, **options)


def test_zeros_are_counted_and_left_out():
    found = ht.fit(WITH_ZEROS, xmin=1)
    assert (found.alpha, found.n, found.n_zeros, found.n_tail) == (digits(1.964008), 29, 6, 23)
    assert ht.fit(WITH_ZEROS).scan().xmin[0] == 1


@pytest.mark.parametrize(
    ("bad", "kind"), [(math.nan, "missing"), (math.inf, "infinite"), (-2, "negative")]
)
def test_invalid_values_are_counted_in_an_error_unless_dropped(bad, kind):
    with pytest.raises(ht.InputError, match=f"2 {kind}"):
        ht.fit([*WITH_ZEROS, bad, bad])
    found = ht.fit([*WITH_ZEROS, bad, bad], xmin=1, drop_invalid=True)
    assert (found.alpha, found.discrete, found.n_dropped) == (digits(1.964008), True, 2)


def test_a_histogram_gives_the_fit_of_the_expanded_list():
    sample = ht.Sample.from_counts(range(1, 11), COUNTS)
    found = ht.fit(sample, xmin=1)
    assert (found.n, found.alpha) == (854, digits(2.432110))
    assert found.to_dict() == ht.fit(sample.to_array().tolist(), xmin=1).to_dict()


@pytest.mark.parametrize(
    "data",
    [
        CCDF,
        CCDF[::-1],
        100 * CCDF,
        np.r_[CCDF[1:], 0],
        ht.Sample(CCDF),
        COUNTS / 854,
        (COUNTS / 854).round(3),
        COUNTS / 8.54,
    ],
)
def test_a_ccdf_or_probabilities_draw_a_warning(data):
    with pytest.warns(SuspectInputWarning, match="Sample.from_counts") as caught:
        found = ht.fit(data)
    assert found.cautions[0] == str(caught[0].message)
    assert caught[0].filename == __file__


def test_ordinary_samples_draw_no_caution():
    sizes = 1 + np.random.default_rng(1).pareto(1.0, 1000)
    for data in sizes / sizes.max(), np.sort(sizes)[::-1], DEGREES:
        assert ht.fit(data).cautions == ()


def test_poisson_degrees_pass_on_a_short_tail_which_draws_a_caution():
    found = ht.fit(np.random.RandomState(5).poisson(8, 1000))
    assert (found.xmin, found.n_tail) == (13, 76)
    assert (found.alpha, found.ks) == (digits(11.676574), digits(0.018802))
    assert found.goodness_of_fit(rng=1).plausible
    assert "only from 13 to 18" in found.cautions[0]


@pytest.mark.parametrize("unit", [1, 1e290, 1e-290, 3e-4])
def test_the_unit_changes_only_xmin(unit):
    found, plain = ht.fit(LARGE * unit), ht.fit(LARGE)
    assert (found.xmin / unit, found.n_tail) == (approx(602008.37), 100)
    assert (found.alpha, found.ks) == (digits(2.512820), approx(plain.ks))
    assert found.loglik == approx(plain.loglik - 100 * math.log(unit))
    scaled, same = found.bootstrap(50, rng=1), plain.bootstrap(50, rng=1)
    assert (scaled.alpha, scaled.xmin_stderr / unit) == (
        approx(same.alpha),
        approx(same.xmin_stderr),
    )
    tests = (fit.goodness_of_fit(50, rng=1).null_distribution for fit in (found, plain))
    assert next(tests) == approx(next(tests))


def test_values_may_span_every_float():
    found = ht.fit([1e-320, 1e-200, 1.5, 1e100, 1e308], xmin=1e-320)
    logs = math.log(1e-200) + math.log(1.5) + 408 * math.log(10) - 4 * math.log(1e-320)
    assert found.alpha - 1 == approx(5 / logs)
    assert found.goodness_of_fit(100, rng=1).n_degenerate == 0


def test_neighbouring_huge_integers_stay_distinct():
    found = ht.fit(ht.Sample.from_counts(10**15 + np.arange(3), [4, 2, 1]), xmin=10**15)
    assert found.alpha / 1e15 == approx(math.log(1 + 7 / 4))  # The geometric law's estimate.


def test_xmax_renormalises_the_law():
    data = [(1 - (i + 0.5) / 100 * (1 - 10**-0.5)) ** -2 for i in range(100)]
    found = ht.fit([*data, 11, 50], xmin=1, xmax=10)
    assert (found.alpha, found.n, found.n_above_xmax) == (digits(1.500030), 102, 2)
    assert found.n_tail == found.tail.n == 100
    assert found.law.cdf(10) == approx(1)


@pytest.mark.parametrize("alpha", [1, 0.5, 0, -2])
def test_xmax_allows_exponents_at_or_below_one(alpha):
    values = np.arange(1, 41)
    sample = ht.Sample.from_counts(values, np.round(1e9 * values ** float(-alpha)))
    assert ht.fit(sample, xmin=1, xmax=40).alpha == approx(alpha, abs=1e-6)


def test_integers_are_discrete_unless_the_user_says_otherwise():
    found = ht.fit(np.array(DEGREES, float))
    assert (found.discrete, found.xmin, type(found.xmin)) == (True, 1, int)
    assert (found.alpha, found.ks) == (digits(2.511898), digits(0.007692))
    forced = ht.fit(DEGREES, discrete=False, xmin=1)
    assert forced.alpha == digits(4.513582)
    assert "fitted as continuous" in forced.cautions[0]
    with pytest.raises(ht.InputError, match=r"1 others, such as 2\.5"):
        ht.fit([1, 2.5, 3], discrete=True)


def test_tied_continuous_values_each_keep_their_rank():
    found = ht.fit([1.5] * 6 + [2, 2.5, 4, 6, 10, 25], xmin=1.5)
    assert (found.alpha, found.ks) == (digits(2.523585), digits(0.416667))


def test_the_smallest_xmin_wins_a_tie():
    # Every candidate of a flat histogram fits exactly, at alpha = 0.
    found = ht.fit(np.r_[[1] * 9, np.arange(2, 20_001)], xmax=20_000)
    assert (found.xmin, found.alpha) == (2, approx(0, abs=1e-9))


def test_a_range_limits_the_search():
    found = ht.fit(DEGREES, xmin=(2, 5))
    assert (found.scan().xmin.tolist(), found.xmin_range) == ([2, 3, 4, 5], (2, 5))
    assert ht.fit(DEGREES, xmin=(5, None)).scan().xmin.tolist() == [5, 6, 8, 12]
    assert ht.fit(DEGREES, xmin=[3, 3]).xmin_fixed
    assert (
        ht.fit(DEGREES, xmin=2.5, xmax=12.5).to_dict() == ht.fit(DEGREES, xmin=3, xmax=12).to_dict()
    )


@pytest.mark.parametrize(
    "options",
    [
        {"xmin": 0},
        {"xmin": -1},
        {"xmin": math.nan},
        {"xmin": math.inf},
        {"xmin": 10**400},
        {"xmin": (2.2, 2.8)},
        {"xmin": 2.2, "xmax": 2.8},
        {"xmax": 0.5},
        {"xmin": "3"},
        {"xmin": True},
        {"xmin": (5, 2)},
        {"xmin": (1, 2, 3)},
        {"xmax": 3, "xmin": 3},
        {"xmax": -1},
        {"max_alpha": 1},
        {"discrete": "yes"},
    ],
)
def test_senseless_options(options):
    with pytest.raises(ht.OptionError, match=next(iter(options))):
        ht.fit(DEGREES, **options)


@pytest.mark.parametrize("data", [DEGREES, LARGE])
@pytest.mark.parametrize("xmax", [None, 2e6])
def test_the_law_and_its_standard_error_agree_with_the_fit(data, xmax):
    found = ht.fit(data, xmax=xmax)
    law, tail = found.law, found.tail

    def loglik(alpha):
        moved = type(law)(alpha=alpha, xmin=law.xmin, xmax=law.xmax, discrete=law.discrete)
        return tail.counts @ moved.logpdf(tail.values)

    below, at, above = (loglik(found.alpha + step) for step in (-1e-3, 0, 1e-3))
    assert at == approx(found.loglik)
    assert found.alpha_stderr == approx(1e-3 / math.sqrt(2 * at - below - above), rel=1e-4)


def test_any_two_models_can_be_compared():
    found = ht.fit(DEGREES)
    direct = found.compare("exponential", against="lognormal")
    assert direct.ratio == approx(
        found.compare("exponential").ratio - found.compare("lognormal").ratio
    )
    assert found.compare("poisson").favours == "power-law"
    assert found.model("power-law").alpha == found.alpha
    with pytest.raises(ht.OptionError, match="gamma"):
        found.compare("gamma")


def test_a_long_scan_is_thinned_and_keeps_the_chosen_xmin():
    found = ht.fit(np.random.default_rng(1).lognormal(size=20_000))
    scan = found.scan(points=100)
    assert 50 < scan.xmin.size <= 101
    assert scan.xmin[scan.ks.argmin()] == scan.chosen_xmin == found.xmin


def test_results_pickle_and_export():
    found = ht.fit(DEGREES, xmin=(1, None))
    found.compare("cutoff")
    for result in found, found.scan(), found.goodness_of_fit(20), found.bootstrap(20):
        exported = json.dumps(result.to_dict(), allow_nan=False)
        assert json.dumps(pickle.loads(pickle.dumps(result)).to_dict()) == exported


@pytest.mark.parametrize("xmin", [1, None])
@pytest.mark.parametrize("spread", [1e-5, 1e-9, 1e-13])
def test_values_crowded_against_xmax_keep_their_precision(spread, xmin):
    data = np.sort(10 - spread * np.random.default_rng(1).exponential(size=60))
    found = ht.fit(data, xmin=xmin, xmax=10)
    tail = data[data >= found.xmin]
    with mpmath.workdps(50):
        rooms = [mpmath.log(10 / mpmath.mpf(x)) for x in tail]
        width, mean = mpmath.log(10 / mpmath.mpf(found.xmin)), sum(rooms) / tail.size
        span = width / mean
        rate = mpmath.findroot(lambda s: 1 / s - span / mpmath.expm1(s * span) - 1, 1) / mean
        total = -mpmath.expm1(-rate * width)
        cdf = [float(1 + mpmath.expm1(-rate * room) / total) for room in rooms]
        loglik = float(sum(mpmath.log(rate / total / 10) + (1 - rate) * room for room in rooms))
    assert found.alpha == approx(float(1 - rate), rel=1e-9)
    assert found.ks == approx(np.abs(np.arange(tail.size) / tail.size - cdf).max(), abs=1e-9)
    assert (found.loglik, found.law.logpdf(tail).sum()) == approx((loglik, loglik), abs=1e-8)
    assert found.compare("lognormal").ratio <= 1e-6


def test_counts_crowded_against_xmax_keep_their_precision():
    found = ht.fit(ht.Sample.from_counts([5, 6], [1, 10**12]), xmin=1, xmax=6)
    assert found.alpha == approx(-math.log(1e12) / math.log(6 / 5), rel=1e-9)
    assert found.loglik == approx(-math.log(1e12) - 1, abs=1e-3)


def test_neighbouring_floats_far_from_xmin_can_be_compared():
    data = [1.5, np.nextafter(1.5, 2)] * 5
    assert ht.fit(data, xmin=0.001, xmax=data[1]).compare("lognormal").ratio <= 0


def test_whole_numbers_at_the_end_of_the_floats():
    steps = np.random.default_rng(1).geometric(0.3, 50)
    with pytest.raises(ht.InputError, match="as continuous"):
        ht.fit(2**53 - steps)
    rising = ht.fit(8 * 10**15 - steps, xmin=10**12, xmax=8 * 10**15 - 1)
    assert rising.goodness_of_fit(10, rng=1).null_distribution.max() < 0.5
    found = ht.fit([1, 1, 1, 2, 3, 2**53], xmin=1, xmax=2**53)
    assert found.tail.counts @ found.law.logpmf(found.tail.values) == approx(found.loglik)


@pytest.mark.parametrize("base", [10**12, 10**15])
def test_laws_that_coincide_on_narrow_data_tie(base):
    found = ht.fit(base + np.random.default_rng(1).geometric(0.3, 5000), xmin=base + 1)
    assert (found.compare("exponential").pvalue, found.compare("poisson").pvalue) == (1, 1)


@pytest.mark.parametrize(
    ("change", "caution"),
    [
        (lambda k: k * 2, "multiple of 2"),
        (lambda k: k * 1000, "multiple of 1000"),
        (lambda k: k / k.mean(), "Ties bias"),
        (lambda k: np.r_[k, 1.5], "Ties bias"),
    ],
)
def test_counts_in_disguise_draw_a_caution(change, caution):
    counts = np.random.default_rng(1).zipf(2.3, 3000)
    assert ht.fit(counts, xmin=1).cautions == ()
    changed = change(counts)
    assert caution in ht.fit(changed, xmin=changed.min()).cautions[-1]


def test_limits_too_large_for_a_float_are_no_limits():
    assert ht.fit(DEGREES, xmax=10**400, max_alpha=10**400).to_dict() == ht.fit(DEGREES).to_dict()


def test_the_search_does_not_land_next_to_xmax():
    found = ht.fit(stats.zipfian(1.5, 60).rvs(20000, random_state=60), xmax=60)
    assert found.alpha == approx(1.5, abs=0.05)
    assert found.bootstrap(200, rng=1).alpha == approx((1.5, 1.5), abs=0.2)


def test_a_well_filled_tail_may_still_start_near_xmax():
    rng = np.random.default_rng(1)
    tail = stats.truncpareto(1.5, 4, scale=25).rvs(20000, random_state=rng)
    found = ht.fit(np.r_[rng.uniform(1, 25, 5000), tail], xmax=100)
    assert (found.xmin, found.alpha) == approx((25, 2.5), rel=0.1)
