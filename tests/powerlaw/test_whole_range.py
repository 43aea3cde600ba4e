import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from hubtail.powerlaw import best_whole_range_law
from hubtail.powerlaw.laws import Cutoff, Exponential, PowerLaw


@pytest.mark.parametrize(
    "law",
    [
        Exponential(rate=0.3, xmin=1, discrete=True),
        PowerLaw(alpha=2.2, xmin=1, discrete=True),
        Cutoff(alpha=1.2, rate=0.05, xmin=1, discrete=True),
    ],
)
def test_the_law_that_made_the_data_usually_wins(law):
    winners = [best_whole_range_law(law.rvs(300, rng=seed)).best for seed in range(20)]
    assert winners.count(law.name) >= 14


def test_aicc_matches_its_definition():
    degrees = np.array([1] * 9 + [2] * 4 + [3, 3, 5, 8, 14])
    found, n = best_whole_range_law([0, 0, *degrees]), degrees.size
    geometric = stats.geom.logpmf(degrees, 1 / degrees.mean()).sum()
    zipf = max(stats.zipf.logpmf(degrees, a).sum() for a in np.arange(1.5, 2.2, 0.002))
    assert found.aicc["exponential"] == approx(2 + 4 / (n - 2) - 2 * geometric)
    assert found.aicc["power-law"] == approx(2 + 4 / (n - 2) - 2 * zipf, abs=1e-3)
    cutoff = found.laws["cutoff"].logpmf(degrees).sum()
    assert found.aicc["cutoff"] == approx(4 + 12 / (n - 3) - 2 * cutoff)
    assert json.loads(json.dumps(found.to_dict()))["n"] == n


@pytest.mark.parametrize("degrees", [[0, 0], [3] * 9, [0, 1, 2, 3]])
def test_too_little_data_has_no_best_law(degrees):
    assert best_whole_range_law(degrees) is None


def test_two_adjacent_degrees_have_finite_scores():
    assert np.isfinite(list(best_whole_range_law([1, 1, 1, 2, 2]).aicc.values())).all()
