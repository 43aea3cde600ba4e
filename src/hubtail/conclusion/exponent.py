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
from hubtail.conclusion.shifted import LOG_STEEPEST, ShiftedLaw
from hubtail.results import Result

_Z = 1.96
_FAITH_IN_THE_RIPPLE = 4
"""It counts as this many bins that scatter just as it says."""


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
    law: ShiftedLaw = field(repr=False)
    """With this exponent, and the shift that then fits the range best."""

    @property
    def decades(self) -> float:
        return math.log10(self.xmax) - math.log10(self.xmin)


def estimate(
    contests: Sequence[Contest], deciding: Contest, bins: Bins, ranks: Ranks, n: int
) -> Exponent:
    """The exponent, and the longest straight part of the deciding tail as its range."""
    unbeaten = [
        tail
        for tail in contests
        if tail.xmin >= deciding.xmin or tail.lead > -thresholds.LEAD_TO_REJECT
    ]
    centre, error = _average(unbeaten, n)
    value, low, high = (1 + math.exp(min(centre + z * error, LOG_STEEPEST)) for z in (0, -_Z, _Z))
    parts = contests[contests.index(deciding) :]
    parts = [part for part in parts if part.n_tail >= thresholds.FEWEST_NODES]
    wide = [part for part in parts if is_wide(part, ranks.n)] or [deciding]
    # A small sample may have no straight part that is wide. One bin further costs it little.
    parts = parts[: parts.index(wide[-1]) + 2]
    tail = next((part for part in parts if _is_straight(part, ranks.n)), parts[-1])
    profile, edge = tail.profile, float(bins.edges[tail.first_bin])
    fit = profile.loglik - ((centre - profile.log_index) / profile.error) ** 2 / 2
    return Exponent(
        value=value,
        low=low,
        high=high,
        xmin=tail.xmin,
        xmax=float(ranks.values[-1]),
        n_tail=tail.n_tail,
        share=tail.n_tail / n,
        law=ShiftedLaw(value, math.expm1(profile.stretch[fit.argmax()]) * edge, edge),
    )


def _average(tails: Sequence[Contest], n: int) -> tuple[float, float]:
    """ln(gamma - 1) and its error, over every start and shift, each weighted by its fit.

    Any one start is a gamble: the longest tail that seems to fit holds as much of the body as
    can go unnoticed. The average moves smoothly, and its error includes that doubt.
    """
    _, log_prior, loglik, log_index, error = np.stack([tail.profile for tail in tails], axis=1)
    freedom = np.array([[tail.freedom] for tail in tails])
    # A tail that scatters more than its ripple allows still counts, but for less.
    trust = freedom + _FAITH_IN_THE_RIPPLE
    scatter = np.maximum(-2 * loglik.max(axis=1, keepdims=True) / trust, 1)
    fit = loglik / scatter - trust * np.log(scatter) / 2
    largeness = min(max(math.log10(n / 10_000), 0), 1)
    worth = thresholds.WORTH_OF_A_BIN - thresholds.WORTH_LOST * largeness
    log_weights = log_prior + fit + worth * freedom
    weights = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    centre = float(np.sum(weights * log_index))
    return centre, math.sqrt(np.sum(weights * (scatter * error**2 + (log_index - centre) ** 2)))


def _is_straight(tail: Contest, n: int) -> bool:
    return (
        tail.n_tail <= n / 2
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
