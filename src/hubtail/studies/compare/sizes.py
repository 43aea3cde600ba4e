"""An allowance for networks of unequal size.

A larger network reaches further along a tail, and where that is not quite straight it shows another
exponent, though the model is the same. So each exponent is measured again on its network thinned to
the smallest one's size, and its interval is stretched by the change.
"""

from collections.abc import Sequence

import numpy as np

from hubtail.conclusion import Judgement, conclude
from hubtail.sample import Sample
from hubtail.studies.compare.differences import Interval

UNEQUAL = 2
"""The ratio of sizes from which the allowance is made."""


def allowing_for_size(judgements: Sequence[Judgement]) -> list[Interval]:
    """The intervals to test, for those that have an exponent."""
    measured = [(one, one.exponent) for one in judgements if one.exponent]
    smallest = min((one.n_positive for one, _ in measured), default=0)
    intervals = []
    for one, exponent in measured:
        change, ratio = 0.0, one.n_positive / smallest
        if ratio >= UNEQUAL:
            smaller = conclude(_thinned(one.sample, ratio)).exponent
            change = smaller.value - exponent.value if smaller else 0.0
        low, high = exponent.low + min(change, 0), exponent.high + max(change, 0)
        intervals.append(Interval(exponent.value, low, high))
    return intervals


def _thinned(sample: Sample, ratio: float) -> Sample:
    """One node in every ``ratio``, evenly down the order of degree."""
    at_least = np.rint(np.cumsum(sample.counts[::-1]) / ratio).astype(np.int64)
    return Sample.from_counts(sample.values[::-1], np.diff(at_least, prepend=0))
