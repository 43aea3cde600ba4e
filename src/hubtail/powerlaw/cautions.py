"""Reasons to distrust a fit, as sentences."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hubtail.sample import Sample

SHORT_TAIL = 50
"""Below this many observations, neither the estimate nor the tests can be trusted."""


class SuspectInputWarning(UserWarning):
    """The input looks like a table of probabilities, not like observations."""


def suspect_input(data: Any, sample: Sample) -> str | None:
    """Say why ``data`` look like a CCDF, a CDF or probabilities, if they do."""
    largest = sample.values[-1]
    if sample.is_integer or largest > 100:
        return None
    total = sample.mean * sample.n
    if largest in (1, 100) and _may_be_monotonic(data, sample):
        found = f"run up to exactly {largest:g}, like a cumulative distribution (CCDF)"
    elif abs(total - 1) < 2e-3:
        found = "add up to 1, like probabilities"
    elif abs(total - 100) < 1e-4:
        found = "add up to 100, like percentages"
    else:
        return None
    return (
        f"The {sample.n:,} values {found}. If they are not observations, this fit is meaningless: "
        "pass the observations, or each value with its count through Sample.from_counts."
    )


def _may_be_monotonic(data: Any, sample: Sample) -> bool:
    if isinstance(data, Sample | Iterator):  # The order is lost.
        return bool(sample.values[-1] == 1)
    values = np.asarray(data if hasattr(data, "__array__") else list(data), np.float64).ravel()
    steps = np.diff(values[np.isfinite(values)])
    return bool((steps <= 0).all() or ((steps >= 0).all() and sample.values[-1] == 1))


def tail_cautions(
    sample: Sample, *, discrete: bool, xmin: float, largest: float, n_tail: int, bound: float | None
) -> Iterator[str]:
    """Cautions on a tail from ``xmin`` to ``largest``, whose alpha may have reached a ``bound``."""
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
    if sample.is_integer and not discrete and xmin < 100:
        yield (
            f"Whole numbers from {xmin:g} were fitted as continuous, which biases alpha upwards. "
            "If they are counts, fit them as discrete."
        )
