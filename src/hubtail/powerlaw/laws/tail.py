"""The observations to which laws are fitted."""

import math
from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.powerlaw.laws.quantiles import Distribution


@dataclass(frozen=True, slots=True, eq=False)
class Tail:
    """The distinct ``values`` (ascending) from ``xmin`` to ``xmax``, and their ``counts``.

    >>> Tail(np.array([2.0, 3.0, 7.0]), np.array([5, 2, 1]), 2.0, discrete=True).n
    8
    """

    values: Floats
    counts: Ints
    xmin: float
    xmax: float = math.inf
    discrete: bool = False
    widths: Floats | None = None
    """For counts in bins, which then start at ``values``. The last may be infinite."""

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def typical(self) -> Floats:
        """The values or, for first guesses, a point inside each bin."""
        if self.widths is None:
            return self.values
        reach = np.where(self.widths < math.inf, self.widths - self.discrete, self.values)
        return np.sqrt(self.values) * np.sqrt(self.values + reach)

    def log_probabilities(self, law: Distribution) -> Floats:
        """Of each value, or each bin."""
        if self.widths is None:
            return law.log_density(self.values)
        return law.log_mass(self.values, self.widths)

    def log_likelihood(self, law: Distribution) -> float:
        return float(self.counts @ self.log_probabilities(law))
