"""The histogram on which every method works."""

import hashlib
import statistics
from collections.abc import Iterable, Mapping
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hubtail.arrays import Floats, Ints
from hubtail.errors import InputError, OptionError
from hubtail.reading import Reading

LARGEST_INTEGER = 2**53
"""Past this, a float cannot tell neighbouring integers apart."""
_FEWEST_LABELS, _MOST_LABELS = 5, 200


class Sample:
    """Non-negative numbers, held as their distinct ``values`` (ascending) and ``counts``.

    Whole numbers are stored as int64, and anything else as float64.

    Parameters
    ----------
    values : array_like
        The observations, in any order.
    counts : array_like, optional
        How often each occurs.
    name : str
        What the values are, for figures.
    drop_invalid : bool
        Leave out NaN, infinite and negative values, and count them in ``n_dropped``.
    reading : Reading, optional
        How a file was understood.

    Examples
    --------
    >>> sample = Sample([3, 1, 1, 0])
    >>> sample.values.tolist(), sample.counts.tolist(), sample.n
    ([0, 1, 3], [1, 2, 1], 4)
    """

    values: NDArray[Any]
    counts: Ints
    n: int
    """The number of observations, zeros included."""
    n_dropped: int
    name: str
    reading: Reading | None

    def __init__(
        self,
        values: ArrayLike | Iterable[float],
        *,
        counts: ArrayLike | Iterable[float] | None = None,
        name: str = "values",
        drop_invalid: bool = False,
        reading: Reading | None = None,
    ) -> None:
        if not isinstance(drop_invalid, bool | np.bool_):
            raise OptionError(f"drop_invalid must be True or False, not {drop_invalid!r}.")
        if counts is None and _is_value_counts(values):
            values, counts = cast(Any, values).index, values
        numbers = _numbers(values, "values")
        distinct, tally = _tally(numbers) if counts is None else _merge(numbers, counts)
        valid = np.isfinite(distinct) & (distinct >= 0)
        self.n_dropped = 0
        if not valid.all():
            if not drop_invalid:
                raise InputError(_describe_invalid(distinct, tally))
            self.n_dropped = int(tally[~valid].sum())
            distinct, tally = distinct[valid], tally[valid]
        if distinct.size == 0:
            raise InputError("There are no values to analyse.")
        whole = distinct[-1] <= LARGEST_INTEGER and bool((distinct == np.floor(distinct)).all())
        self.values = distinct.astype(np.int64 if whole else np.float64, copy=False)
        self.counts = tally.astype(np.int64, copy=False)
        self.values.flags.writeable = self.counts.flags.writeable = False
        self.n = int(self.counts.sum())
        self.name = name
        self.reading = reading

    @classmethod
    def from_counts(
        cls,
        values: ArrayLike | Iterable[float],
        counts: ArrayLike | Iterable[float],
        **options: Any,
    ) -> Self:
        """Build from a histogram, in any order. The counts of a repeated value are added.

        Parameters
        ----------
        values, counts : array_like
            Each value, and how often it occurs.
        **options
            As for ``Sample``.

        Returns
        -------
        Sample

        Examples
        --------
        >>> Sample.from_counts([1, 2, 7], [70, 20, 1]).n
        91
        """
        return cls(values, counts=counts, **options)

    @staticmethod
    def from_bins(
        edges: ArrayLike | Iterable[float],
        counts: ArrayLike | Iterable[float],
        *,
        discrete: bool = False,
        name: str = "values",
    ) -> "BinnedSample":
        """Build from counts in bins, for ``hubtail.fit`` and ``hubtail.analyze_sample``.

        Parameters
        ----------
        edges
            Ascending, and one more than the counts. A bin holds its lower edge, but not its upper.
            The first may be 0, and the last ``inf``.
        counts
            How many values lie in each bin.
        discrete
            Whether the values were whole numbers, so that the bin from 4 to 8 holds 4, 5, 6 and 7.
        name
            What the values are, for figures.

        Returns
        -------
        BinnedSample

        Examples
        --------
        >>> Sample.from_bins([1, 2, 4, 8, np.inf], [70, 20, 7, 3])
        BinnedSample('values', n=100, 4 bins from 1 to inf)
        """
        return BinnedSample(edges, counts, discrete=discrete, name=name)

    @property
    def is_integer(self) -> bool:
        return self.values.dtype.kind == "i"

    @property
    def n_zeros(self) -> int:
        return int(self.counts[0]) if self.values[0] == 0 else 0

    @property
    def mean(self) -> float:
        """The mean, zeros included."""
        if self.is_integer:
            return float((self.values.astype(np.float64) * self.counts).sum() / self.n)
        return float((self.values * (self.counts / self.n)).sum())  # The plain sum may overflow.

    def positive(self) -> tuple[Floats, Ints]:
        """Fresh copies of the values above zero and their counts, in the types kernels take."""
        start = int(self.values[0] == 0)
        return self.values[start:].astype(np.float64), self.counts[start:].copy()

    def to_array(self) -> NDArray[Any]:
        """Every observation, ascending."""
        return np.repeat(self.values, self.counts)

    def digest(self) -> str:
        """A SHA-256 of the histogram alone: equal samples have equal digests."""
        content = self.values.astype("<f8").tobytes() + self.counts.astype("<i8").tobytes()
        return hashlib.sha256(content).hexdigest()

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({self.name!r}, n={self.n}, "
            f"{self.values.size} distinct from {self.values[0]:g} to {self.values[-1]:g})"
        )


class BinnedSample(Sample):
    """Values known only by their bins: ``bin_counts[i]`` lie from ``edges[i]`` to below the next.

    ``values`` and ``counts`` are the lower edges and counts of the bins that are not empty, so
    they give P(X >= x) exactly at those edges. Make one with ``Sample.from_bins``.
    """

    edges: Floats
    bin_counts: Ints

    def __init__(
        self,
        edges: ArrayLike | Iterable[float],
        counts: ArrayLike | Iterable[float],
        *,
        discrete: bool = False,
        name: str = "values",
    ) -> None:
        self.edges, tally = _numbers(edges, "edges").astype(np.float64), _numbers(counts, "counts")
        if self.edges.size != tally.size + 1:
            raise InputError(
                f"{tally.size} counts need {tally.size + 1} edges, but there are "
                f"{self.edges.size}. Give each bin's lower edge and then the upper edge of the "
                "last, which is inf if that bin is open."
            )
        if not self.edges[0] >= 0:
            raise InputError(f"The first edge must be 0 or more, not {self.edges[0]:g}.")
        if not (rising := self.edges[1:] > self.edges[:-1]).all():
            low, high = self.edges[rising.argmin() :][:2]
            raise InputError(f"The edges must rise, but {high:g} follows {low:g}.")
        super().__init__(self.edges[:-1], counts=tally, name=name)
        self.bin_counts = tally.astype(np.int64)
        if not resolve_discrete(self, discrete or False):
            self.values = self.values.astype(np.float64)
        for array in self.edges, self.bin_counts, self.values:
            array.flags.writeable = False

    def to_array(self) -> NDArray[Any]:
        raise InputError("A binned sample does not know its values. Use .edges and .bin_counts.")

    def digest(self) -> str:
        content = self.edges.astype("<f8").tobytes() + self.bin_counts.astype("<i8").tobytes()
        return hashlib.sha256(content).hexdigest()

    def __repr__(self) -> str:
        return (
            f"BinnedSample({self.name!r}, n={self.n}, {self.bin_counts.size} bins "
            f"from {self.edges[0]:g} to {self.edges[-1]:g})"
        )


def as_sample(data: Any, *, drop_invalid: bool = False, allow_bins: bool = False) -> Sample:
    """Pass a ``Sample`` through, and make one of any other numbers."""
    if isinstance(data, BinnedSample) and not allow_bins:
        raise InputError(
            "These are counts in bins, and this analysis needs exact values. Use hubtail.fit or "
            "hubtail.analyze_sample (command line: hubtail fit), which fit the bins."
        )
    return data if isinstance(data, Sample) else Sample(data, drop_invalid=drop_invalid)


def resolve_discrete(sample: Sample, discrete: bool | None) -> bool:
    """Whether to treat the sample as counts: by default, if its values are all whole."""
    if discrete is None:
        return sample.is_integer
    if not isinstance(discrete, bool | np.bool_):
        raise OptionError(f"discrete must be True, False or None, not {discrete!r}.")
    if discrete and isinstance(sample, BinnedSample):
        _check_whole_edges(sample.edges)
    elif discrete and not sample.is_integer:
        wrong = (sample.values % 1 != 0) | (sample.values > LARGEST_INTEGER)
        raise InputError(
            f"discrete=True needs whole numbers up to {LARGEST_INTEGER:,}, but found "
            f"{sample.counts[wrong].sum():,} others, such as {float(sample.values[wrong][0])}. "
            "Round them, or pass discrete=False."
        )
    return bool(discrete)


def is_geometric_series(values: NDArray[Any]) -> bool:
    """Whether ascending values are 1, 2, 4, 8, ... or 1, 2, 5, 10, ..., as labels of bins are.

    They may be rounded, and a few may be missing.
    """
    positive = values[values > 0].astype(np.float64)
    if not _FEWEST_LABELS <= positive.size <= _MOST_LABELS:
        return False
    logs = np.log10(positive)
    gaps, span = logs[1:] - logs[:-1], logs[-1] - logs[0]
    if not (span >= 1 and gaps.min() > 0):
        return False
    if 3 * span < 1.25 * logs.size and {*(10 ** (logs % 1)).round(6).tolist()} <= {1, 2, 5, 10}:
        return True
    step = statistics.median(gaps[logs.size // 3 :].tolist())
    steps = gaps / step
    if np.count_nonzero(abs(steps - 1) < 0.03) < max(4, 0.6 * steps.size):
        return False
    rounding = 0.5 / positive[:-1] / step if (positive % 1 == 0).all() else 0.0
    return bool((np.abs(steps - np.maximum(steps.round(), 1)) < 0.03 + rounding).all())


def is_even_series(values: NDArray[Any]) -> bool:
    """Whether ascending values are 0, 10, 20, ... or 1.5, 2.5, 3.5, ..., not plain counts."""
    gaps = values[1:] - values[:-1]
    if values.size < _FEWEST_LABELS or not (step := gaps.min()) > 0:
        return False
    # Degrees may be doubled or tripled, as when each edge is listed twice.
    if step < 5 and not (values % 1).any():
        return False
    steps = gaps / step
    return bool((np.abs(steps - steps.round()) < 1e-3).all() and (steps[:4] < 1.5).all())


def _is_value_counts(data: Any) -> bool:
    """Whether this is a pandas series that holds values in its index, and how often each occurs.

    The same method counts the edges of each node, and then the counts are the values.
    """
    index: Any = getattr(data, "index", None)
    if getattr(index, "nlevels", 0) != 1 or data.ndim != 1 or index.dtype.kind not in "iuf":
        return False
    key = str(index.name or "").lower()
    if data.name not in ("count", "proportion", None) or not (index.is_unique and len(index) > 2):
        return False
    if "degree" in key or key in ("k", "value", "size"):
        return True
    is_sorted = index.is_monotonic_increasing or data.is_monotonic_decreasing
    if key or data.name is None or not is_sorted or type(index).__name__ == "RangeIndex":
        return False
    counts = _numbers(data.sort_index(), "counts")
    tapers = 2 * counts[-counts.size // 4 :].mean() < counts.mean()
    runs_on = 2 * counts.size > index.max()  # As the numbers of nodes or rows do.
    # No node has more neighbours than there are nodes.
    outnumbers = counts.max() >= counts.size or data.name == "proportion"
    if runs_on and (counts.size >= 100 or not outnumbers):
        return False
    if outnumbers and tapers and counts[-1] <= max(3, counts.max() / 10):
        return True
    if tapers or counts.size < 100:
        raise InputError(
            "This series may hold values, or count how often each number in its index occurs. For "
            "the first, pass series.to_numpy(); for the second, "
            "hubtail.Sample.from_counts(series.index, series)."
        )
    return False


def _numbers(data: Any, role: str) -> NDArray[Any]:
    if isinstance(data, Mapping):
        raise InputError(
            "A mapping is ambiguous. For node -> degree, pass its .values(); for value -> count, "
            "pass Sample.from_counts(mapping.keys(), mapping.values())."
        )
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise InputError(
            f"Expected a sequence of numbers for the {role}, found {type(data).__name__}. "
            "Use hubtail.read for a file, and hubtail.degree_sequences for a network."
        )
    if isinstance(data, np.ma.MaskedArray):
        data = np.ma.filled(data.astype(np.float64), np.nan)
    try:
        array = np.asarray(data if hasattr(data, "__array__") else list(data))
        if array.dtype.kind in "OUS":
            array = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The {role} must be a flat sequence of numbers: {error}.") from None
    if array.dtype.kind not in "iuf":
        raise InputError(f"The {role} must be real numbers, not {array.dtype}.")
    if array.dtype.kind == "f" or (array.size and array.max() > LARGEST_INTEGER):
        array = array.astype(np.float64, copy=False)  # Now, since it may make values equal.
    if sum(length > 1 for length in array.shape) > 1:
        raise InputError(
            f"Expected one column of {role}, found an array of shape {array.shape}. "
            "For (value, count) rows use Sample.from_counts, and for edges Network.from_edges."
        )
    return array.ravel()


def _check_whole_edges(edges: Floats) -> None:
    finite = edges[edges < np.inf]
    if (wrong := finite[(finite % 1 != 0) | (finite > LARGEST_INTEGER)]).size:
        raise InputError(
            f"discrete=True needs edges that are whole numbers up to {LARGEST_INTEGER:,}, but "
            f"found {float(wrong[0])}. Give each bin's first whole number as its lower edge."
        )


def _tally(numbers: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    # Degrees are small integers, which can be counted without sorting.
    small = numbers.dtype.kind in "iu" and numbers.size and numbers.max() < 4 * numbers.size
    if small and numbers.min() >= 0:
        tally = np.bincount(numbers.astype(np.intp, copy=False))
        distinct = np.flatnonzero(tally)
        return distinct, tally[distinct]
    return np.unique(numbers, return_counts=True)


def _merge(numbers: NDArray[Any], counts: Any) -> tuple[NDArray[Any], Ints]:
    weights = _numbers(counts, "counts").astype(np.float64)
    if weights.size != numbers.size:
        raise InputError(f"There are {numbers.size} values but {weights.size} counts.")
    wrong = ~np.isfinite(weights) | (weights < 0) | (weights != np.floor(weights))
    if wrong.any():
        first = int(np.argmax(wrong))
        raise InputError(
            f"The count of value {numbers[first]:g} is {weights[first]:g}. Counts must be whole "
            "numbers, zero or more: pass how often each value occurs, not its share."
        )
    if weights.sum() > LARGEST_INTEGER:
        raise InputError(f"The counts add up to more than the limit of {LARGEST_INTEGER:,}.")
    numbers, weights = numbers[weights > 0], weights[weights > 0]
    if not (numbers[1:] > numbers[:-1]).all():
        numbers, position = np.unique(numbers, return_inverse=True)
        return numbers, np.bincount(position, weights).astype(np.int64)
    return numbers, weights.astype(np.int64)


def _describe_invalid(distinct: NDArray[Any], tally: Ints) -> str:
    kinds = {
        "missing (NaN)": np.isnan(distinct),
        "infinite": np.isinf(distinct),
        "negative": np.isfinite(distinct) & (distinct < 0),
    }
    found = ", ".join(f"{tally[at].sum():,} {kind}" for kind, at in kinds.items() if at.any())
    return (
        f"Among {tally.sum():,} values, found {found}. Correct them, or leave them out with "
        "drop_invalid=True (command line: --drop-invalid)."
    )
