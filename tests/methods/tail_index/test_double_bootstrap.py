import math

import numpy as np
import pytest

from hubtail.methods.tail_index import double_bootstrap, tail_index
from hubtail.methods.tail_index.estimators import ByTailSize
from hubtail.methods.tail_index.procedure import resamplers
from hubtail.methods.tail_index.resampling import Resampler
from hubtail.sample import Sample
from tests.methods.tail_index import naive


def test_estimates_follow_from_the_error_curves():
    sample = Sample(np.random.default_rng(1).zipf(2.3, 3000))
    found = tail_index(sample, rng=1, workers=1)
    larger, smaller = resamplers(sample, True, 500, seed=1, workers=1)
    x, n, n1 = np.exp(larger.logs[:-1]), 3000, 2121
    assert (larger.size, smaller.size) == (n1, 1499)
    assert larger.highest_k == round(n1 * (1 - sample.counts[0] / n)) - 1

    def minima(estimate, skipped=0):
        name = estimate.name
        curves = (each.errors(estimate.attempts, [name])[name] for each in (larger, smaller))
        return [double_bootstrap.best_k(curve, skipped + 1) - 1 for curve in curves]

    k1, k2 = np.add(minima(found.hill, 1 + 15 * (found.hill.attempts - 1)), 1)
    assert found.hill.k == round(double_bootstrap.hill_factor(k1, n1) * k1**2 / k2)
    assert found.hill.xi == pytest.approx(naive.hill(x, found.hill.k))

    k1, k2 = np.add(minima(found.moments), 1)
    factor = naive.moments_factor(k1, n1, naive.moments(x, math.isqrt(n)))
    assert found.moments.k == math.floor(factor * k1**2 / k2)
    assert found.moments.xi == pytest.approx(naive.moments(x, found.moments.k))

    first, second = minima(found.kernel)
    h1, h2 = larger.bandwidths[first], smaller.bandwidths[second]
    grid = np.geomspace(1 / n, 1, 200)
    h = grid[np.abs(grid - double_bootstrap.kernel_factor(h1, n1) * h1**2 / h2).argmin()]
    assert found.kernel.k == math.floor(n * h)
    assert found.kernel.xi == pytest.approx(naive.kernel(x, h))


def test_a_valley_between_edges_is_not_overlooked():
    k = np.arange(300, 1000, 20)
    error = np.minimum(1 + ((k - 410) / 10) ** 2, 1.5 + ((k - 800) / 100) ** 2)
    assert k[error.argmin()] == 800
    assert double_bootstrap.best_k(ByTailSize(k, error), lowest=2) == 410
    assert double_bootstrap.best_k(ByTailSize(k, error), lowest=500) == 800
    assert double_bootstrap.best_k(ByTailSize(k, error), lowest=850) == 850
    assert double_bootstrap.best_k(ByTailSize(k, error), lowest=1000) is None


def test_where_every_k_is_drawn_the_least_defined_error_wins():
    errors = ByTailSize(np.arange(1, 7), np.array([0, np.nan, 5, 2, 9, 3]))
    assert [double_bootstrap.best_k(errors, lowest) for lowest in (1, 2, 5)] == [1, 4, 6]


def test_retries_are_bounded_and_each_draws_afresh(monkeypatch):
    errors, seen = Resampler.errors, []

    def never_ordered(resampler, attempt, names):
        curves = errors(resampler, attempt, names)
        seen.append(curves["moments"].value[50])
        curves["moments"].value[10 if resampler.size > 400 else 20] = 0
        return curves

    monkeypatch.setattr(Resampler, "errors", never_ordered)
    found = tail_index(1 + np.random.default_rng(1).pareto(1.5, 600), rng=1, resamples=64)
    assert len(set(seen)) == 100
    assert (found.moments.attempts, found.moments.xi, found.moments.k) == (50, None, None)
    assert found.hill.available and found.kernel.available
    assert found.classification == "unavailable"
    assert "did not converge in 50 attempts" in found.reason


def test_a_small_exponential_sample_returns():
    # A loop that reuses its seed repeats one failure for ever on this sample.
    values = np.random.RandomState(1).exponential(size=300)
    runs = [tail_index(values, rng=seed).moments for seed in range(1, 9)]
    assert max(run.attempts for run in runs) > 1
    for run in runs:
        assert run.attempts <= 50
        assert abs(run.xi) < 1 if run.available else "did not converge" in run.reason
