"""The positive values of a sample, looked up by rank and by size."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from hubtail.arrays import Floats, Ints


class Ranks:
    """A histogram of positive values. ``step`` is the unit of counts, and 0 for measurements."""

    def __init__(self, values: Floats, counts: Ints, step: float) -> None:
        self.values, self.counts, self.step = values, counts, step
        self._below = np.concatenate(([0], np.cumsum(counts)))
        self.n = int(self._below[-1])

    @classmethod
    def of(cls, values: Floats, counts: Ints, discrete: bool) -> Self:
        return cls(values, counts, _common_step(values, counts, discrete))

    @property
    def median(self) -> float:
        return float(self.values[self._below.searchsorted(self.n / 2) - 1])

    def largest(self, rank: ArrayLike = 1) -> Floats:
        """The value at each rank from the top. Ranks past the end give the smallest."""
        below = np.maximum(self.n - np.asarray(rank), 0)
        return self.values[self._below.searchsorted(below, "right") - 1]

    def above(self, size: ArrayLike) -> Ints:
        """How many values exceed each size."""
        return self.n - self._below[self.values.searchsorted(size, "right")]

    def start(self, size: float) -> int:
        """The position of the first distinct value that is at least ``size``."""
        return int(self.values.searchsorted(size))

    def up_to(self, size: float) -> "Ranks":
        end = self.values.searchsorted(size, "right")
        return Ranks(self.values[:end], self.counts[:end], self.step)


def _common_step(values: Floats, counts: Ints, discrete: bool) -> float:
    """The unit of even degrees, or of rounded measurements that often tie."""
    if discrete:
        return float(np.gcd.reduce(values.astype(np.int64))) or 1.0
    if not 1 < values.size <= counts.sum() / 2:
        return 0.0
    step = float(np.diff(values, prepend=0).min())
    if step < values[-1] / 1e9:
        return 0.0
    step = float(values[-1] / np.rint(values[-1] / step))  # A gap has lost digits; this has not.
    return step if np.abs(values / step - np.rint(values / step)).max() < 1e-3 else 0.0
