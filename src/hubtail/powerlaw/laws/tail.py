"""The observations to which laws are fitted."""

import math
from dataclasses import dataclass

from hubtail.arrays import Floats, Ints


@dataclass(frozen=True, slots=True, eq=False)
class Tail:
    """The distinct ``values`` (ascending) from ``xmin`` to ``xmax``, and their ``counts``.

    >>> import numpy as np
    >>> Tail(np.array([2.0, 3.0, 7.0]), np.array([5, 2, 1]), 2.0, discrete=True).n
    8
    """

    values: Floats
    counts: Ints
    xmin: float
    xmax: float = math.inf
    discrete: bool = False

    @property
    def n(self) -> int:
        return int(self.counts.sum())
