import math

import numpy as np
import pytest

import hubtail as ht
from hubtail.analysis.bins import spread_out

OCTAVES = np.r_[0, 2.0 ** np.arange(12), math.inf]
RNG = np.random.default_rng(1)
PARETO = 1 + RNG.pareto(1.5, 50_000)


def binned(values, edges=OCTAVES):
    return ht.Sample.from_bins(edges, np.histogram(values, edges)[0])


def test_spread_values_stay_in_their_bins():
    sample = binned(RNG.lognormal(2, 2, 50_000))
    assert (binned(spread_out(sample).to_array()).bin_counts == sample.bin_counts).all()


def test_a_binned_power_law_is_supported_between_two_edges():
    result = ht.analyze_sample(binned(PARETO), replicates=50, rng=1)
    assert result.power_law == "supported" and result.exponent.low < 2.5 < result.exponent.high
    assert {result.exponent.xmin, result.exponent.xmax, result.judgement.largest} <= set(OCTAVES)
    assert result.judgement.deciding in result.judgement.contests
    assert result.tail_index is None and result.to_dict()["binned"]


@pytest.mark.parametrize("edges", [OCTAVES, np.r_[0:201:10, math.inf]])
def test_binning_gives_an_exponential_tail_no_hubs(edges):
    sample = binned(1 + RNG.exponential(8, 50_000), edges)
    assert ht.analyze_sample(sample, replicates=0).conclusion == "thin-tailed"


def test_whole_decades_get_a_fit_but_no_conclusion(tmp_path):
    result = ht.analyze_sample(binned(PARETO, 10.0 ** np.arange(6)), xmin=1, replicates=0)
    assert result.conclusion is None and result.fit.alpha == pytest.approx(2.5, abs=0.05)
    result.write_report(tmp_path / "report.html")
    assert "too wide" in (tmp_path / "report.html").read_text(encoding="utf-8")
