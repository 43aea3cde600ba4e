import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from hubtail.methods.tail_index import walks
from hubtail.methods.tail_index.procedure import resamplers
from hubtail.methods.tail_index.resampling import block_ranks
from hubtail.methods.tail_index.walks import GENERATORS, LANES
from hubtail.sample import Sample
from tests.methods.tail_index import naive


def draw_block(size, edges, generators):
    scratch = np.empty(size * GENERATORS, np.uint64)
    walks.draw_block(size, edges.ravel(), generators, np.zeros(walks.STATE_SIZE), scratch)
    return scratch.view(np.uint32).reshape(size, LANES)


def resample_indices(ranks, edges, generators):
    """One column for each lane's resample."""
    sizes = enumerate(np.diff(ranks))
    return np.vstack([draw_block(size, edges[at : at + 2], generators) for at, size in sizes])


def draw_edges(rng, ranks, size, n):
    edges = np.empty((len(ranks) + 1, LANES))
    walks.draw_edges(rng, np.diff(ranks, append=size + 1), n, edges.ravel())
    return edges[:-1]


def fresh_generators(rng):
    return rng.integers(2**64, size=3 * GENERATORS + 1, dtype=np.uint64)


def test_a_block_is_normalised_exponentials_from_numpys_sfc64():
    generators = fresh_generators(np.random.default_rng(1))
    words = []
    for g in range(GENERATORS):
        reference = np.random.SFC64()
        state = reference.state
        state["state"]["state"] = np.append(generators[g:-1:GENERATORS], generators[-1])
        reference.state = state
        words.append(reference.random_raw(100))
    uniform = (np.stack(words, axis=1).view(np.uint32) % 2**31 + 0.5) / 2**31
    sums = np.cumsum(-np.log(uniform), axis=0)
    edges = np.repeat([[5e8], [1.5e9]], LANES, axis=1)
    assert_allclose(draw_block(100, edges, generators), 5e8 + 1e9 * sums / sums[-1], rtol=1e-6)


def test_edges_are_uniform_order_statistics():
    rng, ranks, size = np.random.default_rng(5), [0, 1, 3, 19, 531], 531
    edges = np.hstack([draw_edges(rng, ranks, size, 1) for _ in range(1000)])
    assert (edges[0] == 0).all()
    for rank, positions in zip(ranks[1:], edges[1:], strict=True):
        assert stats.kstest(positions, stats.beta(rank, size + 1 - rank).cdf).pvalue > 0.001


def test_resamples_are_sorted_draws_with_replacement():
    rng, n, size, groups = np.random.default_rng(2), 900, 1300, 8
    ranks = block_ranks(size)
    edges = [draw_edges(rng, ranks, size, n) for _ in range(groups)]
    indices = np.hstack([resample_indices(ranks, each, fresh_generators(rng)) for each in edges])
    assert (np.diff(indices.astype(int), axis=0) >= 0).all()
    counts = np.array([np.bincount(column, minlength=n) for column in indices.T])
    assert stats.chisquare(counts.sum(axis=0)).pvalue > 0.001
    repeats = np.bincount(np.minimum(counts.ravel(), 7))
    law = stats.binom(size, 1 / n)
    expected = np.append(law.pmf(np.arange(7)), law.sf(6)) * counts.size
    assert stats.chisquare(repeats, expected).pvalue > 0.001
    for rank in 20, 128, 256, 700:  # Inside the first block, on an edge, and inside a later block.
        positions = (indices[rank - 1] + rng.random(indices.shape[1])) / n
        assert stats.kstest(positions, stats.beta(rank, size + 1 - rank).cdf).pvalue > 0.001


@pytest.mark.parametrize("last", [4, 256, 257, 1025, 70_000, 3_000_000])
def test_blocks_cover_the_ranks_and_fit_the_scratch_space(last):
    ranks = block_ranks(last)
    assert (ranks[0], ranks[-1]) == (0, last)
    assert 0 < np.diff(ranks).min() <= np.diff(ranks).max() <= walks.LONGEST_BLOCK


@pytest.mark.parametrize("discrete", [True, False])
def test_mean_errors_match_their_definitions_on_the_same_resamples(monkeypatch, discrete):
    sample = Sample(1 + np.random.default_rng(3).zipf(2.2, 450))
    resampler, _ = resamplers(sample, discrete, 5, seed=1, workers=1)
    walk, drawn = walks.walk_resamples, []

    def recording(logs, ranks, edges, blocks, used, generators, *outputs):
        indices = resample_indices(ranks, edges.reshape(-1, LANES), generators.copy())
        drawn.extend(np.exp(logs[indices.T[:used]]))
        walk(logs, ranks, edges, blocks, used, generators, *outputs)

    monkeypatch.setattr(walks, "walk_resamples", recording)
    found = resampler.errors(1, ["hill", "moments", "kernel"])
    # The lowest values are never searched, and so never drawn.
    drawn = [np.pad(x, (0, resampler.size - x.size), "edge") for x in drawn]
    ks = range(1, resampler.highest_k + 1)
    assert len(drawn) == 5
    for name, error, points in [
        ("hill", naive.hill_error, ks),
        ("moments", naive.moments_error, ks),
        ("kernel", naive.kernel_error, resampler.bandwidths),
    ]:
        expected = [np.mean([error(x, point) for x in drawn]) for point in points]
        assert np.isfinite(expected).mean() > 0.7
        assert_allclose(found[name], expected, rtol=1e-6, atol=1e-20)


@pytest.mark.parametrize("name", ["hill", "moments"])
def test_a_sketch_follows_the_full_curve_of_its_own_attempt(name):
    sample = Sample(np.random.default_rng(4).geometric(0.2, 12_000))
    resampler, _ = resamplers(sample, True, 500, seed=1, workers=1)
    sketch = resampler.sketch(2, name, exact_to=700)
    full, other = (resampler.errors(attempt, [name])[name][sketch.k - 1] for attempt in (2, 3))
    assert_array_equal(sketch.k[:700], np.arange(1, 701))
    assert_array_equal(sketch.value[:700], full[:700])
    assert_allclose(sketch.value[700:], full[700:], rtol=0.01)
    assert not np.allclose(sketch.value[700:], other[700:], rtol=0.01, atol=0)
