import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from hubtail.methods.tail_index import resampling, walks
from hubtail.methods.tail_index.procedure import resamplers
from hubtail.methods.tail_index.resampling import EXACT_RANKS, draw_gaps, spaced_ranks
from hubtail.sample import Sample
from tests.methods.tail_index import naive

ESTIMATORS = ["hill", "moments", "kernel"]


def positions(gaps):
    sums = np.cumsum(gaps, axis=0, dtype=float)
    return sums[:-1] / sums[-1]


def test_positions_are_uniform_order_statistics():
    rng, size = np.random.default_rng(5), 1500
    ranks = spaced_ranks(np.array([129, 131]), 1200)
    shapes = np.diff(ranks, prepend=0, append=size + 1)
    drawn = np.hstack([positions(draw_gaps(rng, shapes)) for _ in range(100)])
    assert (np.diff(drawn, axis=0) >= 0).all()
    for row in 0, 2, 127, 129, 135, 150, -1:
        law = stats.beta(ranks[row], size + 1 - ranks[row])
        assert stats.kstest(drawn[row], law.cdf).pvalue > 0.001


@pytest.mark.parametrize("last", [4, 128, 129, 1025, 3_000_000])
def test_ranks_are_close_enough_and_hold_those_needed(last):
    needed = np.geomspace(2, last, 30).astype(int)
    ranks = spaced_ranks(needed, last)
    assert ranks[:EXACT_RANKS].tolist() == list(range(1, min(last, EXACT_RANKS) + 1))
    assert ranks[-1] == last and np.isin(needed, ranks).all()
    assert ((np.diff(ranks) > 0) & (np.diff(ranks) <= np.sqrt(ranks[:-1]))).all()
    assert ranks.size < EXACT_RANKS + 30 + 3 * np.sqrt(last)


@pytest.mark.parametrize("discrete", [True, False])
def test_mean_errors_match_their_definitions_on_the_same_resamples(monkeypatch, discrete):
    monkeypatch.setattr(resampling, "EXACT_RANKS", 450)
    sample = Sample(1 + np.random.default_rng(3).zipf(2.2, 450))
    resampler, _ = resamplers(sample, discrete, 5, seed=1, workers=1)
    gaps = draw_gaps(np.random.default_rng(1), resampler._shapes)
    monkeypatch.setattr(resampling, "draw_gaps", lambda *_: gaps)
    found = resampler.errors(1, ESTIMATORS)
    drawn = np.exp(resampler.logs[(450 * positions(gaps)).astype(int).T[:5]])
    # The lowest values are never searched, and so never drawn.
    drawn = [np.pad(x, (0, resampler.size - x.size), "edge") for x in drawn]
    ks = range(1, resampler.highest_k + 1)
    for name, error, points in [
        ("hill", naive.hill_error, ks),
        ("moments", naive.moments_error, ks),
        ("kernel", naive.kernel_error, resampler.bandwidths),
    ]:
        expected = [np.mean([error(x, point) for x in drawn]) for point in points]
        assert np.isfinite(expected).mean() > 0.7
        assert_allclose(found[name].value, expected, rtol=1e-6, atol=1e-20)


def test_skipping_ranks_hardly_changes_the_errors_of_the_same_resamples(monkeypatch):
    sample = Sample(np.random.default_rng(4).geometric(0.2, 12_000))
    short, full = (resamplers(sample, True, 128, seed=1, workers=1)[0] for _ in range(2))
    starts = np.append(0, short.ranks)
    monkeypatch.setattr(resampling, "EXACT_RANKS", sample.n)
    gaps = draw_gaps(np.random.default_rng(1), full._shapes)
    merged = np.add.reduceat(gaps, starts)
    monkeypatch.setattr(
        resampling, "draw_gaps", lambda _, s: merged if s is short._shapes else gaps
    )
    ours, exact = short.errors(1, ESTIMATORS), full.errors(1, ESTIMATORS)
    assert 10 * short.ranks.size < full.ranks.size
    for name in ESTIMATORS:
        assert_allclose(ours[name].value, exact[name].value[ours[name].k - 1], rtol=0.03)


def test_evenly_spread_bits_are_numpys_own_uniform_numbers():
    starts, widths = np.float32([[1, 0, 17.5], [-1, 1, 9.25]])
    bits = np.random.default_rng(1).bit_generator.random_raw((3, walks.LANES // 2)).view(np.uint32)
    walks.spread_evenly(bits, starts, widths)
    uniform = np.random.default_rng(1).random(bits.shape, np.float32)
    assert np.array_equal(bits.view(np.float32), uniform * widths[:, None] + starts[:, None])
