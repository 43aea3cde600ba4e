import numpy as np
import pytest
from scipy import stats

from hubtail.powerlaw.urn import Urn


@pytest.mark.parametrize("n", [5, 300, 10**15])
@pytest.mark.parametrize(
    "weights", [[1.0], [0, 1, 0], [1, 1, 1, 1], [900, 0, 60, 3, 0.2, 36, 0], 1 / np.arange(1, 60)]
)
def test_counts_are_multinomial(n, weights):
    weights = np.array(weights, float)
    counts = Urn(n, weights).draw(np.random.default_rng(1), 20_000)
    assert (counts.sum(axis=1) == n).all()
    assert not counts[:, weights == 0].any()
    # Pearson's statistic has the same mean for any n, and notices wrong means or correlations.
    counts, expected = counts[:, weights > 0], n * weights[weights > 0] / weights.sum()
    pearson = ((counts - expected) ** 2 / expected).sum(axis=1)
    assert abs(pearson.mean() - (expected.size - 1)) <= 4.5 * stats.sem(pearson)
    errors = (counts - expected).mean(axis=0) / np.sqrt(expected / 20_000)
    assert np.abs(errors).max() < 4.5
