from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar

from hubtail.studies.growth import contrasts
from hubtail.studies.growth.exponent import Likelihood, fit_beta
from hubtail.studies.growth.free_kernel import estimate_kernel
from hubtail.studies.growth.history import first_links, trace
from tests.studies.growth import naive

cases = pytest.mark.parametrize(("seed", "directed"), [(1, True), (2, False), (3, True)])


def history_of(rows, directed):
    sources, targets, times = np.ascontiguousarray(rows.T, np.int32)
    links = first_links(sources, targets, times, rows[:, :2].max() + 1, directed=directed)
    return trace(links, directed=directed)


@cases
def test_events_match_the_definition(seed, directed):
    rows = naive.messy_rows(seed)
    history = history_of(rows, directed)
    steps = list(naive.steps(rows.tolist(), directed))
    found = history.degrees_before(np.arange(len(steps)))
    for step, (degrees, (expected, chosen)) in enumerate(zip(found, steps, strict=True)):
        assert sorted(degrees) == sorted(expected.values())
        events = history.event_degrees[history.gains_in(step, step + 1)]
        assert sorted(events[events >= 0]) == sorted(expected[node] for node in chosen)


@cases
@pytest.mark.parametrize("cap", [4, 1000, None])
def test_derivatives_match_the_naive_likelihood(seed, directed, cap):
    rows = naive.messy_rows(seed)
    history = history_of(rows, directed)
    caps = np.full(history.periods.size - 1, cap) if cap else None
    limits = (cap, history.periods) if cap else ()
    score, information = Likelihood(history, 0.5).derivatives(0.7, caps).sum(axis=1)
    below, at, above = (
        naive.log_likelihood(rows.tolist(), directed, 0.7 + h, 0.5, *limits)
        for h in (-1e-3, 0, 1e-3)
    )
    assert score == pytest.approx((above - below) / 2e-3, rel=1e-5, abs=1e-5)
    assert information == pytest.approx((2 * at - above - below) / 1e-6, rel=1e-4)


@cases
def test_beta_maximises_the_naive_likelihood(seed, directed):
    rows = naive.messy_rows(seed)
    history = history_of(rows, directed)
    best = minimize_scalar(lambda beta: -naive.log_likelihood(rows.tolist(), directed, beta, 2))
    assert fit_beta(history, 2, history.born_before).beta.value == pytest.approx(best.x, abs=1e-5)


@cases
def test_the_kernel_matches_the_naive_iteration(seed, directed):
    rows = naive.messy_rows(seed, edges=120)
    table = estimate_kernel(history_of(rows, directed), 1, 0.5)
    expected = naive.kernel(rows.tolist(), directed, lambda k: int(2 * np.log2(k + 1)))
    assert_allclose(table["rate"] / table["rate"][0], expected / expected[0], rtol=1e-4)


def test_a_contrast_has_the_variance_of_all_shuffles():
    x, gains = np.array([0.1, 0.5, 2.0, 3.0, 3.5]), (0, 1, 7, 2, 0)
    strata = np.zeros(5, np.int32)
    shuffles = np.array(
        [contrasts._covariation(strata, x, np.array(y, np.int32)) for y in permutations(gains)]
    )
    assert shuffles[:, 0].mean() == pytest.approx(0, abs=1e-12)
    assert shuffles[:, 0].var() == pytest.approx(shuffles[0, 2])


def test_a_contrast_is_the_slope_within_strata():
    rng = np.random.default_rng(1)
    strata = rng.integers(0, 4, 200_000, np.int32)
    x = rng.normal(strata)
    gains = rng.poisson(np.exp(0.2 * x - strata)).astype(np.int32)
    slope = contrasts._slope(*contrasts._covariation(strata, x, gains))
    assert slope.low < 0.2 < slope.high < 0.22


def test_rises_and_tallies_match_their_definitions():
    past = [np.array(degrees, np.int32) for degrees in ([0, 3], [2, 3, 0], [5, 3, 1, 0])]
    summed, lived, rises = np.zeros((3, 4))
    for degrees in past:
        contrasts._update_rises(degrees, summed, lived, rises)
    for node, rise in enumerate(rises):
        seen = [degrees for degrees in past if node < degrees.size]
        mean = np.average([k[node] + 1 for k in seen], weights=[1 / k.size for k in seen])
        assert rise == pytest.approx(np.log((past[-1][node] + 1) / mean))
    bins, gains = np.array([[0, 1, 1, 0, 1], [4, 1, 2, 0, 7]], np.int32)
    sizes, totals = contrasts._tally(np.array([0, 3, 5]), bins, gains)
    assert (sizes.tolist(), totals.tolist()) == ([[1, 2], [1, 1]], [[4, 3], [0, 7]])
