"""Reasons to distrust a fit, as sentences."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from hubtail.powerlaw.kernels import Counts, Floats
from hubtail.sample import Sample

SHORT_TAIL = 50
"""Below this many observations, neither the estimate nor the tests can be trusted."""
_LATTICE_VALUES = 12  # Fewer whole numbers than this may share a factor by chance.
_MANY_TIES = 10


class SuspectInputWarning(UserWarning):
    """The input looks like a table of probabilities, not like observations."""


def suspect_input(data: Any, sample: Sample) -> str | None:
    """Say why ``data`` look like a CCDF, a CDF or probabilities, if they do."""
    if sample.is_integer or sample.values[-1] > 101:
        return None
    total = sample.mean * sample.n
    if _looks_cumulative(data, sample):
        found = f"run from {sample.values[-1]:g} down to {sample.values[0]:g}, like a CCDF"
    elif abs(total - 1) < 5e-3:  # Printed probabilities are rounded.
        found = "add up to 1, like probabilities"
    elif abs(total - 100) < 1e-4:
        found = "add up to 100, like percentages"
    else:
        return None
    return (
        f"The {sample.n:,} values {found}. If they are not observations, this fit is meaningless: "
        "pass the observations, or each value with its count through Sample.from_counts."
    )


def _looks_cumulative(data: Any, sample: Sample) -> bool:
    to_one, to_hundred = (math.isclose(sample.values[-1], whole) for whole in (1, 100))
    if isinstance(data, Sample | Iterator):  # The order is lost.
        return to_one
    # P(X > x) starts below one, but it ends at zero.
    from_zero = sample.values[-1] < 1 and sample.n_zeros == 1
    if not (to_one or to_hundred or from_zero):
        return False
    values = np.asarray(data if hasattr(data, "__array__") else list(data), np.float64).ravel()
    steps = np.diff(values[np.isfinite(values)])
    return bool((steps <= 0).all() or (to_one and (steps >= 0).all()))


def tail_cautions(
    values: Floats, counts: Counts, *, whole: bool, discrete: bool, bound: float | None
) -> Iterator[str]:
    """Cautions on a tail whose first row is xmin, and whose alpha may have reached a ``bound``."""
    xmin, largest, n_tail = float(values[0]), float(values[-1]), int(counts.sum())
    if bound is not None:
        yield f"The exponent reached its bound: the tail is steeper than alpha = {bound:g}."
    if n_tail < SHORT_TAIL:
        yield (
            f"The tail holds only {n_tail} values. With fewer than {SHORT_TAIL}, alpha is "
            "uncertain and the tests can rule out very little."
        )
    if largest < 10 * xmin:
        yield (
            f"The tail runs only from {xmin:g} to {largest:g}, less than a factor of ten. "
            "Over so short a range, many distributions look like a power law."
        )
    if discrete:
        seen = values[int(counts[0] == 0) :]
        if seen.size >= _LATTICE_VALUES and (step := np.gcd.reduce(seen.astype(np.int64))) > 1:
            yield (
                f"Every value in the tail is a multiple of {step}, but the law covers all whole "
                f"numbers, which distorts alpha and the tests. Divide the values by {step}."
            )
    elif whole and xmin < 100:
        yield (
            f"Whole numbers from {xmin:g} were fitted as continuous, which biases alpha upwards. "
            "If they are counts, fit them as discrete."
        )
    elif (tied := int(counts.max())) >= max(_MANY_TIES, math.sqrt(n_tail)):
        # From here on, the step that they make is as large as the whole distance of a true law.
        yield (
            f"{tied:,} values in the tail equal {values[counts.argmax()]:g}. Ties bias a "
            "continuous fit and count against it in the tests. If the values are rounded or "
            "rescaled counts, turn them into whole numbers of their step, and fit those."
        )
