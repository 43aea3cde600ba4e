import numpy as np
import pytest
from numpy.testing import assert_allclose

from hubtail import OptionError
from hubtail.price import PriceLaw
from tests.price import naive

LAWS = [(1.0, 1, 0), (0.001, 1000, 10), (400.0, 51, 10), (10_000.0, 1, 3), (0.5, 3, 200)]


@pytest.mark.parametrize(("w", "m", "cutoff"), LAWS)
def test_law_matches_the_papers_formula(w, m, cutoff):
    law, degrees = PriceLaw(w, m, cutoff), np.arange(cutoff, cutoff + 300)
    share = 1 - np.exp(naive.log_weight(np.arange(cutoff), w, m)).sum()
    assert law.log_tail_share == pytest.approx(np.log(share), abs=1e-7)
    assert_allclose(law.logpmf(degrees), naive.log_weight(degrees, w, m) - np.log(share), atol=1e-7)
    assert_allclose(law.at_least(degrees), naive.survival(degrees, w, m, cutoff), rtol=1e-8)


@pytest.mark.parametrize(("w", "m", "cutoff"), LAWS)
@pytest.mark.parametrize("share", [0.011, 0.12, 0.999])
def test_ceiling_is_the_first_degree_that_few_enough_exceed(w, m, cutoff, share):
    law = PriceLaw(w, m, cutoff)
    assert law.at_least(law.ceiling(share) + 1) <= share < law.at_least(law.ceiling(share))


def test_outside_the_support():
    law = PriceLaw(1.0, 2, 10)
    assert law.at_least([-5, 0, 10, 10.5]).tolist() == [1, 1, 1, law.at_least(11)]
    assert_allclose(law.at_least([np.inf, np.nan, 1e300]), [0, np.nan, 0], atol=1e-300)
    assert law.logpmf([-5, 9, 10.5]).tolist() == [-np.inf] * 3


@pytest.mark.parametrize("parameters", [(0, 1, 1), (np.nan, 1, 1), (1, 0, 1), (1, 1, -1)])
def test_impossible_parameters(parameters):
    with pytest.raises(OptionError):
        PriceLaw(*parameters)
