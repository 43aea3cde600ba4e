import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.stats import lomax

from hubtail.conclusion.shifted import fit_shifted


def naive_loglik(gamma, scale, data, discrete):
    law = lomax(gamma - 1, loc=data.min(), scale=scale)
    with np.errstate(all="ignore"):
        if not discrete:
            return law.logpdf(data).sum()
        start, stop = law.logsf(data), law.logsf(data + 1)
        return (start + np.log(-np.expm1(stop - start))).sum()


@given(st.floats(1.4, 6), st.floats(0.5, 300), st.booleans(), st.integers(0, 1000))
def test_fit_is_the_maximum_of_the_likelihood(gamma, scale, discrete, seed):
    data = 3 + scale * np.random.default_rng(seed).pareto(gamma - 1, 200)
    data = np.floor(data) if discrete else data
    assume(np.unique(data).size >= 3)
    law = fit_shifted(*np.unique(data, return_counts=True), discrete)
    assert law.loglik == pytest.approx(naive_loglik(law.gamma, law.scale, data, discrete), abs=1e-3)
    naive = minimize(
        lambda logs: -naive_loglik(1 + np.exp(logs[0]), np.exp(logs[1]), data, discrete),
        np.log([gamma - 1, scale]),
        method="Nelder-Mead",
        bounds=[(-5, 8), (-5, 14)],
        options={"maxfev": 60},
    )
    assert law.loglik >= -naive.fun - 1e-3


def test_a_thin_tail_gives_a_huge_exponent():
    values, counts = np.unique(np.random.default_rng(1).poisson(3, 1000), return_counts=True)
    assert fit_shifted(values[3:].astype(float), counts[3:], True).gamma > 1000
