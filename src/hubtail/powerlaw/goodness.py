"""The goodness-of-fit test of Clauset, Shalizi and Newman."""

import math
from dataclasses import dataclass, field

import numpy as np

from hubtail.arrays import Floats
from hubtail.errors import whole_number
from hubtail.options import FEWEST_REPLICATES
from hubtail.powerlaw.kernels import KS, N_TAIL
from hubtail.powerlaw.refitting import Fitted, refit
from hubtail.replicates import Seed, resolve_seed
from hubtail.results import Result

PLAUSIBLE_FROM = 0.1


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class GoodnessOfFit(Result):
    """Could the fitted power law have produced the data? A small ``pvalue`` says no."""

    statistic: float
    """The Kolmogorov-Smirnov distance of the data from their fit."""
    pvalue: float
    pvalue_stderr: float
    """The Monte Carlo error of ``pvalue``, which more replicates reduce."""
    plausible: bool
    """Whether ``pvalue`` is at least 0.1. That fails to reject the law; it does not confirm it."""
    replicates: int
    n_degenerate: int
    """Replicates with no estimate, as when all values are equal. Their distance is zero."""
    seed: int
    fit: Fitted = field(repr=False)
    _distances: Floats | None = field(default=None, repr=False)

    @property
    def null_distribution(self) -> Floats:
        """The distance of each replicate that the p-value counted.

        The test only asks whether each is below ``statistic``, so the first use of this property
        draws the same replicates again and fits them in full.
        """
        distances = self._distances
        if distances is None:
            estimates = refit(self.fit, self.replicates, null=True, seed=self.seed, workers=None)
            distances = estimates[:, KS].copy()
            object.__setattr__(self, "_distances", distances)
        distances.flags.writeable = False
        return distances


def goodness_of_fit(fit: Fitted, replicates: int, rng: Seed, workers: int | None) -> GoodnessOfFit:
    replicates = whole_number("replicates", replicates, minimum=FEWEST_REPLICATES)
    seed = resolve_seed(rng)
    # Small integer samples often tie with the data, and rounding must not decide those ties.
    threshold = fit.ks * (1 - 1e-9) - 1e-12
    estimates = refit(fit, replicates, null=True, seed=seed, workers=workers, threshold=threshold)
    pvalue = (1 + int(np.count_nonzero(estimates[:, KS] >= threshold))) / (1 + replicates)
    return GoodnessOfFit(
        statistic=fit.ks,
        pvalue=pvalue,
        pvalue_stderr=math.sqrt(pvalue * (1 - pvalue) / replicates),
        plausible=pvalue >= PLAUSIBLE_FROM,
        replicates=replicates,
        n_degenerate=replicates - int(np.count_nonzero(estimates[:, N_TAIL])),
        seed=seed,
        fit=fit,
    )
