"""Counts in bins, against the likelihood written from its definition."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special, stats

import hubtail as ht
from hubtail.powerlaw.laws import LAWS, Cutoff, Exponential, Lognormal, Weibull

OCTAVES = 2.0 ** np.arange(10)
BIOMASS = ht.Sample.from_bins(OCTAVES, [528, 228, 113, 75, 33, 14, 6, 2, 1])


def binned(values, edges, **options):
    return ht.Sample.from_bins(edges, np.histogram(values, edges)[0], **options)


def naive_candidate(edges, counts, discrete, bounded):
    """The distance, xmin, alpha and log-likelihood from the first edge."""

    def at_least(alpha):
        if discrete and bounded:
            terms = np.arange(edges[0], edges[-1]) ** -alpha
            mass = np.array([terms[int(edge - edges[0]) :].sum() for edge in edges])
        elif discrete:
            mass = np.array([special.zeta(alpha, e) if e < math.inf else 0 for e in edges])
        else:
            mass = edges ** (1 - alpha) - (edges[-1] ** (1 - alpha) if bounded else 0)
        return mass / mass[0]

    def loss(alpha):
        return -special.xlogy(counts, np.maximum(-np.diff(at_least(alpha)), 1e-300)).sum()

    bounds = (-8, 40) if bounded else (1 + 1e-9, 40)
    best = optimize.minimize_scalar(loss, bounds=bounds, options={"xatol": 1e-10})
    seen = 1 - np.r_[0, counts.cumsum()] / counts.sum()
    return np.abs(seen - at_least(best.x)).max(), edges[0], best.x, -best.fun


def naive_scan(sample, bounded=False):
    edges, counts = sample.edges, sample.bin_counts
    filled = np.flatnonzero(counts)
    firsts = [at for at in filled if at + 2 <= filled[-1] and edges[at] > 0]
    if edges[-1] == math.inf:
        firsts = [at for at in firsts if at == firsts[0] or counts[-1] <= counts[at:-1].sum()]
    return [naive_candidate(edges[at:], counts[at:], sample.is_integer, bounded) for at in firsts]


def test_the_published_reference_value():
    assert ht.fit(BIOMASS, xmin=1, xmax=512).alpha == approx(2.03503, abs=5e-6)


@given(
    st.lists(st.one_of(st.integers(0, 3), st.integers(0, 900)), min_size=4, max_size=9),
    st.sampled_from([0, 1, 3]),
    st.booleans(),
    st.booleans(),
)
def test_the_fit_matches_its_definition(counts, start, is_open, discrete):
    assume(any(counts))
    edges = np.r_[start, 4 * 2.0 ** np.arange(len(counts))]
    edges[-1] = math.inf if is_open else edges[-1]
    sample = ht.Sample.from_bins(edges, counts, discrete=discrete)
    if not (candidates := naive_scan(sample)):
        with pytest.raises(ht.NoEstimateError, match="three bins"):
            ht.fit(sample)
        return
    found = ht.fit(sample)
    (same,) = [candidate for candidate in candidates if candidate[1] == found.xmin]
    assert same[0] == approx(min(candidates)[0], abs=1e-6)
    assert (found.ks, found.xmin, found.alpha, found.loglik) == approx(same, rel=1e-5, abs=1e-6)
    assert found.scan().ks == approx([candidate[0] for candidate in candidates], abs=1e-6)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize("alpha", [-1.5, 0.5, 2.5])
def test_a_bounded_fit_matches_its_definition(alpha, discrete):
    values = stats.truncpareto(alpha - 1, 64).rvs(900, random_state=1)
    sample = binned(values, OCTAVES[:7], discrete=discrete)
    found = ht.fit(sample, xmin=1, xmax=64 - discrete)
    expected = naive_scan(sample, bounded=True)[0]
    assert (found.ks, found.xmin, found.alpha, found.loglik) == approx(expected, abs=1e-5)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize("xmax", [None, 300])
def test_pruning_among_many_bins_finds_the_least_of_all_distances(discrete, xmax):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        values = rng.lognormal(2, 1.3, 3000) if seed % 2 else 5 * rng.pareto(1.3, 3000)
        sample = binned(values, np.r_[0:400:2, math.inf], discrete=discrete)
        found = ht.fit(sample, xmax=xmax and xmax - discrete)
        scan = found.scan()
        assert (found.xmin, found.ks) == (scan.xmin[scan.ks.argmin()], approx(scan.ks.min()))


def test_pareto_values_in_octaves_give_their_exponent():
    values = 1 + np.random.default_rng(1).pareto(1.5, 20_000)
    found = pickle.loads(pickle.dumps(ht.fit(binned(values, np.r_[OCTAVES, math.inf]))))
    low, high = found.bootstrap(rng=1).alpha
    assert low < 2.5 < high < low + 0.2
    assert found.goodness_of_fit(rng=1).plausible
    assert (found.binned, found.discrete, found.cautions) == (True, False, ())
    assert found.alpha_stderr == approx(1.5 / math.sqrt(found.n_tail), rel=0.1)


@pytest.mark.parametrize("discrete", [True, False])
@pytest.mark.parametrize(
    ("family", "parameters"),
    [
        (Lognormal, {"mu": 1.5, "sigma": 1.2}),
        (Weibull, {"shape": 0.6, "scale": 8.0}),
        (Cutoff, {"alpha": 1.3, "rate": 0.02}),
        (Exponential, {"rate": 0.05}),
    ],
)
def test_rivals_are_fitted_and_compared_on_their_bin_probabilities(family, parameters, discrete):
    truth = family(**parameters, xmin=1, discrete=discrete)
    sample = binned(truth.rvs(5000, rng=1), np.r_[OCTAVES[:7], math.inf], discrete=discrete)
    found = ht.fit(sample, xmin=1)
    test = found.compare(family.name)
    law = test.alternative
    for name, value in parameters.items():
        assert abs(law.parameters[name] - value) < 4 * law.stderr[name] < value
    shares = -np.diff(law.sf(sample.edges - discrete))
    assert test.ratio == approx(found.loglik - sample.bin_counts @ np.log(shares))
    assert test.favours == family.name and not found.goodness_of_fit(99, rng=1).plausible


@given(
    st.lists(st.one_of(st.integers(0, 3), st.integers(0, 10**6)), min_size=3, max_size=6),
    st.sampled_from([(math.inf, None), (999, None), (999, 999)]),
    st.booleans(),
)
def test_any_counts_give_finite_comparisons(counts, ends, discrete):
    assume(np.count_nonzero(counts) > 1 and any(counts[2:]))
    last, xmax = ends
    sample = ht.Sample.from_bins([*OCTAVES[: len(counts)], last], counts, discrete=discrete)
    found = ht.fit(sample, xmin=1, xmax=xmax and xmax - discrete)
    for name in "exponential", "lognormal", "weibull", "cutoff":
        assert math.isfinite(found.compare(name).ratio)
    assert found.compare("cutoff").ratio < 1e-4


@pytest.mark.parametrize("name", LAWS)
def test_every_law_takes_bins(name):
    assert math.isfinite(ht.fit(BIOMASS, discrete=True).compare(name).ratio)


def test_a_bin_from_zero_is_part_of_the_body():
    found = ht.fit(ht.Sample.from_bins([0, 1, 2, 4, 8], [500, 80, 30, 9]))
    assert (found.xmin, found.n, found.n_zeros, found.n_above_xmax) == (1, 619, 0, 0)
    assert "only 3 bins" in found.cautions[-1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ht.Sample.from_bins([1, 2, 4], [5, 3, 1]), "3 counts need 4 edges"),
        (lambda: ht.Sample.from_bins([1, 4, 2], [5, 3]), "2 follows 4"),
        (lambda: ht.Sample.from_bins([1, math.nan, 4], [5, 3]), "must rise"),
        (lambda: ht.Sample.from_bins([-1, 2, 4], [5, 3]), "0 or more"),
        (lambda: ht.Sample.from_bins([1, 2, 4], [0.7, 0.3]), "not its share"),
        (lambda: ht.Sample.from_bins([1, 2.5, 4], [7, 3], discrete=True), "found 2.5"),
        (lambda: ht.fit(BIOMASS, xmin=5), "nearest to 5 is 4"),
        (lambda: ht.fit(BIOMASS, xmax=500), "nearest to 500 is 512"),
        (lambda: ht.fit(BIOMASS, xmin=(5, 7)), "No bin"),
        (lambda: ht.tail_index(BIOMASS), "needs exact values"),
        (lambda: ht.price_test(BIOMASS), "needs exact values"),
    ],
)
def test_what_cannot_be_done_is_explained(call, message):
    with pytest.raises(ht.HubtailError, match=message):
        call()
