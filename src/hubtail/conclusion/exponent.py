"""The one exponent to quote, and the range that it describes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from hubtail.conclusion import thresholds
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
        2 * tail.n_tail <= n
        and tail.shift_gain < thresholds.STRAIGHT_GAIN * tail.scatter
        and tail.fit_pvalue > thresholds.MISFIT_BELOW
    )
