"""The one exponent to quote, and the range that it describes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hubtail.conclusion import thresholds
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.ranks import Ranks
from hubtail.conclusion.rule import is_wide
from hubtail.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Exponent(Result):
    """The exponent of the density far out in the tail, with its 95% interval and its range."""

    _exported = ("decades",)

    value: float
    low: float
    high: float
    xmin: float
    xmax: float
    """The largest value, outliers aside."""
    n_tail: int
    share: float
    """Of the positive values, those in the range."""
    tail: Contest = field(repr=False)

    @property
    def decades(self) -> float:
        return math.log10(self.xmax) - math.log10(self.xmin)


def estimate(contests: Sequence[Contest], deciding: Contest, ranks: Ranks, n: int) -> Exponent:
    """From the longest straight part of the deciding tail that leaves out the body.

    A shift would absorb much of the body's curve, but not all, and the rest biases the exponent.
    """
    parts = [part for part in contests if part.xmin >= deciding.xmin]
    wide = [part for part in parts if is_wide(part, ranks.n)] or [deciding]
    # A small sample may have no straight part that is wide. One bin further costs it little.
    parts = parts[: parts.index(wide[-1]) + 2]
    tail = next((part for part in parts if _is_straight(part, ranks.n)), parts[-1])
    return Exponent(
        value=tail.estimate.value,
        low=tail.estimate.low,
        high=tail.estimate.high,
        xmin=tail.xmin,
        xmax=float(ranks.values[-1]),
        n_tail=tail.n_tail,
        share=tail.n_tail / n,
        tail=tail,
    )


def _is_straight(tail: Contest, n: int) -> bool:
    return (
        tail.n_tail <= min(n / 2, thresholds.MOST_ROOTS * math.sqrt(n))
        and tail.shift_gain < thresholds.STRAIGHT_GAIN * tail.scatter
        and tail.fit_pvalue > thresholds.MISFIT_BELOW
    )


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Stretch(Result):
    """A range below the top on which the distribution is straight, though its tail is not."""

    xmin: float
    xmax: float
    slope: float
    """The median local exponent."""


def straight_stretch(bins: Bins) -> Stretch | None:
    """The longest run of four octaves or more whose local exponents are surely all alike."""
    middles, slopes, errors = bins.local_exponents(bins.counts)
    precise = np.where((slopes - 1) * errors < thresholds.LEVEL / 2, slopes, np.nan)
    for length in range(slopes.size, 3, -1):
        spreads = np.ptp(sliding_window_view(precise, length), axis=1)
        if (level := np.flatnonzero(spreads < thresholds.LEVEL)).size:
            run = slice(level[-1], level[-1] + length)
            low, high = middles[run][[0, -1]] * 2.0 ** np.array([-0.5, 0.5])
            return Stretch(xmin=float(low), xmax=float(high), slope=float(np.median(slopes[run])))
    return None
