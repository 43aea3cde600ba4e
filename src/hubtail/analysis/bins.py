"""hubtail's own conclusion, for counts in bins."""

import math
from dataclasses import replace

import numpy as np

from hubtail.conclusion import Judgement, conclude
from hubtail.sample import BinnedSample, Sample

_RANKS = 3000
_WIDEST = 4.0
"""As a ratio of edges. Wider bins cannot show whether a tail bends, or has hubs."""


def conclude_from_bins(sample: BinnedSample) -> Judgement | None:
    """Apply the rule, and give each value in its answer as the lower edge of that value's bin."""
    edges = sample.edges
    inner = edges[(edges > 0) & (edges < math.inf)]
    if inner.size < 2 or np.median(inner[1:] / inner[:-1]) > _WIDEST:
        return None

    def edge_below(value: float) -> float:
        return float(inner[max(int(inner.searchsorted(value, "right")) - 1, 0)])

    found = conclude(spread_out(sample), discrete=False, quantity="value", edges=edges)
    if exponent := found.exponent:
        xmin, xmax = edge_below(exponent.xmin), edge_below(exponent.xmax)
        exponent = replace(exponent, xmin=xmin, xmax=xmax)
    contests = {id(tail): replace(tail, xmin=edge_below(tail.xmin)) for tail in found.contests}
    return replace(
        found,
        exponent=exponent,
        median=found.median and edge_below(found.median),
        largest=edge_below(found.largest),
        contests=tuple(contests.values()),
        deciding=contests.get(id(found.deciding)),
        sample=sample,
    )


def spread_out(sample: BinnedSample) -> Sample:
    """Spread each bin's count across it, as the exponential law through its two edges would.

    Hubs are values that reach further than an exponential tail's, so this adds no evidence of
    them, as a heap in the middle of each bin would. The last bin keeps the rate of the one before.

    >>> spread_out(Sample.from_bins([0, 1, 2], [2, 2])).values.round(2).tolist()
    [0.19, 0.68, 1.19, 1.68]
    """
    filled = np.flatnonzero(sample.bin_counts)
    starts, widths, counts = sample.edges[filled], np.diff(sample.edges)[filled], sample.counts
    above = counts[::-1].cumsum()[::-1]
    rates = np.log1p(counts[:-1] / above[1:]) / widths[:-1]
    rates = np.append(rates, rates[-1])
    # Groups of ranks, counted from the top, none of which straddles an edge.
    cuts = np.unique(np.r_[0, np.geomspace(1, sample.n, _RANKS).round(), above])
    ranks = (cuts[:-1] + cuts[1:]) / 2
    at = (-above).searchsorted(-ranks) - 1
    shares = (above[at] - ranks) / counts[at]
    offsets = -np.log1p(shares * np.expm1(-rates[at] * widths[at])) / rates[at]
    return Sample(starts[at] + offsets, counts=np.diff(cuts), name=sample.name)
