"""What the test and the intervals need of a fit: replicates, each fitted as the data were."""

import math
from typing import Protocol

import numpy as np

from hubtail.arrays import Floats
from hubtail.replicates import run_replicates
from hubtail.sample import Sample


class Replicates(Protocol):
    chunk: int
    """How many to simulate in one go."""

    def estimate(self, rng: np.random.Generator, size: int, threshold: float) -> Floats:
        """Draw ``size`` replicates and fit each, into the columns that ``kernels`` names."""


class Fitted(Protocol):
    @property
    def sample(self) -> Sample: ...
    @property
    def xmin(self) -> float: ...
    @property
    def ks(self) -> float: ...

    def _replicates(self, *, null: bool) -> Replicates:
        """Replicates whose tail follows the fitted law if ``null``, and otherwise the data."""


def refit(
    fit: Fitted,
    replicates: int,
    *,
    null: bool,
    seed: int,
    workers: int | None,
    threshold: float = math.inf,
) -> Floats:
    """An estimate for each replicate. A finite ``threshold`` asks only who is below it."""
    source = fit._replicates(null=null)
    chunks = run_replicates(
        lambda rng, size: source.estimate(rng, size, threshold),
        replicates,
        chunk=source.chunk,
        seed=seed,
        label="goodness of fit" if null else "intervals",
        workers=workers,
    )
    return np.concatenate(list(chunks))
