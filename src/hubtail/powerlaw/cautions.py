"""Reasons to distrust a fit, as records. ``present.cautions`` words them."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from hubtail.powerlaw.laws import Tail
from hubtail.results import presenter
from hubtail.sample import BinnedSample, Sample, is_geometric_series

SHORT_TAIL = 50
"""Below this many observations, neither the estimate nor the tests can be trusted."""
_LATTICE_VALUES = 12  # Fewer whole numbers than this may share a factor by chance.
_MANY_TIES = 10
_ENOUGH_BINS = 5
_FEW_LABELS = 40  # More, as of earthquakes by magnitude, are rounded values with many ties.


class SuspectInputWarning(UserWarning):
    """The input looks like probabilities or the labels of bins, not like observations."""


class NotObservations(NamedTuple):
    resembles: Literal["ccdf", "probabilities", "percentages"]
    n: int
    smallest: float
    largest: float


class BinLabels(NamedTuple):
    first: tuple[float, ...]


class AtBound(NamedTuple):
    max_alpha: float


class FewValues(NamedTuple):
    n_tail: int


class ShortRange(NamedTuple):
    xmin: float
    largest: float


class FewBins(NamedTuple):
    n_bins: int


class CommonFactor(NamedTuple):
    step: int


class CountsAsContinuous(NamedTuple):
    xmin: float


class ManyTies(NamedTuple):
    tied: int
    value: float


class SteeperPowerLaw(NamedTuple):
    """An alternative won by being a pure power law with another exponent."""

    label: str
    limit_alpha: float
    alpha: float


Caution: TypeAlias = (
    NotObservations
    | BinLabels
    | AtBound
    | FewValues
    | ShortRange
    | FewBins
    | CommonFactor
    | CountsAsContinuous
    | ManyTies
    | SteeperPowerLaw
)


def sentences(cautions: tuple[Caution, ...]) -> tuple[str, ...]:
    return tuple(map(presenter("cautions").sentence, cautions))


def suspect_input(data: Any, sample: Sample) -> NotObservations | BinLabels | None:
    """Whether ``data`` look like a CCDF, a CDF, probabilities or the labels of bins."""
    # A file's reader has asked already, and a network's degrees are exact.
    unvouched = type(sample) is Sample and sample.reading is None
    is_coarse = sample.values.size <= _FEW_LABELS and sample.n >= SHORT_TAIL
    if unvouched and is_coarse and is_geometric_series(sample.values):
        return BinLabels(tuple(sample.values[:4].tolist()))
    if sample.is_integer or isinstance(sample, BinnedSample) or sample.values[-1] > 101:
        return None
    total = sample.mean * sample.n
    extent = sample.n, float(sample.values[0]), float(sample.values[-1])
    if _looks_cumulative(data, sample):
        return NotObservations("ccdf", *extent)
    if abs(total - 1) < 5e-3:  # Printed probabilities are rounded.
        return NotObservations("probabilities", *extent)
    if abs(total - 100) < 1e-4:
        return NotObservations("percentages", *extent)
    return None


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


def tail_cautions(tail: Tail, *, whole: bool, bound: float | None) -> Iterator[Caution]:
    """Cautions on a tail, of ``whole`` numbers or not, whose alpha may have reached a ``bound``."""
    values, counts = tail.values, tail.counts
    xmin, largest, n_tail = tail.xmin, float(tail.typical[-1]), tail.n
    if bound is not None:
        yield AtBound(bound)
    if n_tail < SHORT_TAIL:
        yield FewValues(n_tail)
    if largest < 10 * xmin:
        yield ShortRange(xmin, largest)
    if tail.widths is not None:
        if values.size < _ENOUGH_BINS:
            yield FewBins(values.size)
    elif tail.discrete:
        if values.size >= _LATTICE_VALUES and (step := np.gcd.reduce(values.astype(np.int64))) > 1:
            yield CommonFactor(int(step))
    elif whole and xmin < 100:
        yield CountsAsContinuous(xmin)
    elif (tied := int(counts.max())) >= max(_MANY_TIES, math.sqrt(n_tail)):
        # From here on, the step that they make is as large as the whole distance of a true law.
        yield ManyTies(tied, float(values[counts.argmax()]))
