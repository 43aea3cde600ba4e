import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import betainc

from hubtail import Sample
from hubtail.generate import price_degrees
from hubtail.generate.price_growth import Histograms
from hubtail.methods.price import SENSITIVITIES, bootstrap, price_test
from hubtail.price import PriceLaw
from hubtail.price.fitting import fit_tails
from tests.price import naive
from verification import check_price


def histograms(tails):
    parts = [np.unique(np.asarray(tail, np.int64), return_counts=True) for tail in tails]
    starts = np.cumsum([0] + [values.size for values, _ in parts])
    return Histograms(starts, *map(np.concatenate, zip(*parts, strict=True)))


@pytest.mark.parametrize(("n", "w", "m", "cutoff"), [(1500, 1.0, 5, 10), (200, 134.0, 23, 2)])
def test_statistics_match_the_definition(monkeypatch, n, w, m, cutoff):
    grown = [naive.grow_edge_by_edge(n, w, m, seed) for seed in range(40)]
    data, *tails = [degrees[degrees >= cutoff] for degrees in grown]
    monkeypatch.setattr(bootstrap, "grow_tails", lambda *_, **__: histograms(tails))
    result = price_test(data, cutoff=cutoff, replicates=39, rng=1)

    _, ws, ms = fit_tails(histograms(tails), cutoff, result.w, result.m)
    at = np.arange(cutoff, np.max(grown) + 2)
    null = np.array(
        [naive.residuals(t, at, w, m, cutoff) for t, w, m in zip(tails, ws, ms, strict=True)]
    )
    own = naive.residuals(data, at, result.w, result.m, cutoff)
    own /= np.sqrt(np.mean(np.vstack([null, own]) ** 2, axis=0) + 1 / data.size)
    null /= np.sqrt(np.mean(null**2, axis=0) + 1 / data.size)

    def steps(tail):
        return (np.isin(at, tail) | np.isin(at, tail + 1)) & (at > cutoff)

    statistics = np.array([np.abs(g[steps(t)]).max() for g, t in zip(null, tails, strict=True)])
    assert result.residual_degrees.tolist() == at[steps(data)].tolist()
    assert_allclose(result.residuals, own[steps(data)], atol=1e-6)
    assert_allclose(result.null_statistics, statistics, rtol=1e-6)
    assert result.pvalue == (1 + np.sum(statistics >= np.abs(own[steps(data)]).max())) / 40
    assert result.critical_value == pytest.approx(np.sort(statistics)[-2])


def test_interpolated_variances_hardly_move_the_statistics(monkeypatch):
    degrees = price_degrees(10**6, 1, 5, rng=1, sampler="blocks")
    thinned = price_test(degrees, cutoff=300, rng=1)
    monkeypatch.setattr(bootstrap, "_LARGEST_FULL_GRID", 10**9)
    full = price_test(degrees, cutoff=300, rng=1)
    change = np.abs(thinned.null_statistics / full.null_statistics - 1)
    assert 0 < change.mean() < 0.005
    assert thinned.statistic == full.statistic


@pytest.mark.parametrize(("w", "m"), [(0.2, 1), (1.0, 1), (1.0, 5), (8.0, 8), (134.0, 23)])
def test_the_variance_share_follows_its_exact_formula(w, m):
    degrees = np.array([10, 50, 1000])
    shape = w * (degrees + w) / degrees
    exact = 1 - 2 * betainc(shape + 1 + w / m, shape, 0.5)
    assert_allclose(bootstrap.variance_share(degrees, w, 1 + w / m), exact, rtol=0.06)


def test_the_statistics_of_other_tails_match_their_definition():
    sample = Sample(naive.grow_edge_by_edge(2000, 1.0, 5, 1))
    judge = check_price.bootstrap_for(sample, 10, 1)
    grown = (naive.grow_edge_by_edge(2000, 1.0, 5, seed) for seed in range(2, 12))
    tails = [np.minimum(degrees[degrees >= 10], 133) for degrees in grown]
    fits = fit_tails(histograms(tails), 10, 1.0, 5)
    law, grid = judge.law, judge._grid[::-1]
    free = judge._squares[::-1] / bootstrap.variance_share(grid, law.w, law.gamma - 1)
    expected = []
    for tail, w, m in zip(tails, fits.ws, fits.ms, strict=True):
        at = np.append(tail, tail + 1)
        squares = np.interp(PriceLaw(w, m, 10).at_least(at), law.at_least(grid), free)
        squares *= bootstrap.variance_share(np.tile(tail, 2), w, 1 + w / m)
        g = naive.residuals(tail, at, w, m, 10)
        expected.append(np.max(np.abs(g) / np.sqrt((squares + g**2) / 201 + 1 / judge.n_tail)))
    assert_allclose(judge._statistics_of(fits), expected, rtol=0.005)


def test_power_does_not_depend_on_the_order_in_which_it_is_asked():
    sample = Sample(naive.grow_edge_by_edge(3000, 1.0, 5, 1))
    first, second = (check_price.bootstrap_for(sample, 10, 1) for _ in range(2))
    shares = [0.005, *SENSITIVITIES, 0.3]
    assert [first.power(h) for h in shares] == [second.power(h) for h in shares[::-1]][::-1]


def test_truncation_lowers_degrees_within_each_tail():
    tails = [[], [10, 12, 15, 15, 90], [12, 30], [], [40], [10, 11], []]
    found = bootstrap.truncated(histograms(tails), 12)
    expected = histograms([np.minimum(tail, 12) for tail in tails])
    assert [part.tolist() for part in found] == [part.tolist() for part in expected]


@pytest.mark.parametrize("first", [[], [10, 11, 11, 25]])
def test_empty_and_tiny_replicate_tails(monkeypatch, first):
    tails = histograms([first] + [[]] * 9 + [first[:1]] + [[]] * 9)
    monkeypatch.setattr(bootstrap, "grow_tails", lambda *_, **__: tails)
    result = price_test(range(10, 30), replicates=20, rng=1)
    assert result.null_statistics[1:10].tolist() == [0] * 9
    assert np.isfinite([result.null_statistics, *result.alternative_statistics.values()]).all()


def test_the_level_check_fails_if_replicates_are_drawn_independently(monkeypatch):
    def independent(generator, networks, n, w, m, *, cutoff, n_tail):
        degrees = np.arange(cutoff, 3000)
        chances = np.exp(PriceLaw(w, m, cutoff).logpmf(degrees))
        return histograms(generator.choice(degrees, (networks, n_tail), p=chances / chances.sum()))

    monkeypatch.setattr(bootstrap, "grow_tails", independent)
    (found,) = check_price.price_level(quick=True)
    assert found.value > found.high


@pytest.mark.parametrize("cutoff", [10, None])
def test_the_checks_shortcut_gives_the_public_result(cutoff):
    degrees = naive.grow_edge_by_edge(2000, 134.0, 23, 1)
    result = price_test(Sample(degrees), cutoff=cutoff or "auto", rng=5)
    assert check_price.pvalue_and_cutoff(degrees, cutoff, 5) == (result.pvalue, result.cutoff)
