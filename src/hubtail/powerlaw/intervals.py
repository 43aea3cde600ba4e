"""Bootstrap intervals that repeat the whole search for xmin."""

from dataclasses import dataclass, field
from numbers import Real

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import NoEstimateError, OptionError, whole_number
from hubtail.powerlaw.kernels import ALPHA, N_TAIL, XMIN
from hubtail.powerlaw.refitting import Fitted, refit
from hubtail.replicates import Seed, resolve_seed
from hubtail.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Intervals(Result):
    """Percentile intervals, as (low, high), and standard errors from resampling the data."""

    alpha: tuple[float, float]
    xmin: tuple[float, float]
    n_tail: tuple[int, int]
    alpha_stderr: float
    xmin_stderr: float
    n_tail_stderr: float
    confidence: float
    """The level asked for or, if the replicates are too few for that, the highest they allow."""
    replicates: int
    n_degenerate: int
    """Replicates with no estimate, as when all values are equal. They are left out."""
    seed: int
    alpha_draws: Floats = field(repr=False)
    xmin_draws: Floats = field(repr=False)
    n_tail_draws: Ints = field(repr=False)


def bootstrap(
    fit: Fitted, replicates: int, rng: Seed, workers: int | None, confidence: float
) -> Intervals:
    replicates, seed = whole_number("replicates", replicates, minimum=2), resolve_seed(rng)
    if not isinstance(confidence, Real) or not 0 < confidence < 1:
        raise OptionError(f"confidence must lie between 0 and 1, as 0.95 does, not {confidence!r}.")
    estimates = refit(fit, replicates, null=False, seed=seed, workers=workers)
    estimates = estimates[estimates[:, N_TAIL] > 0]
    if len(estimates) < 2:
        raise NoEstimateError(
            f"Only {len(estimates)} of {replicates} resamples had an estimate. Ask for more."
        )
    alpha, xmin = estimates[:, ALPHA].copy(), estimates[:, XMIN].copy()
    n_tail = estimates[:, N_TAIL].astype(np.int64)
    alpha.flags.writeable = xmin.flags.writeable = n_tail.flags.writeable = False
    # The k-th smallest of B draws has k / (B + 1) of their distribution below it, on average.
    confidence = min(float(confidence), (len(estimates) - 1) / (len(estimates) + 1))
    rank = int((1 - confidence) / 2 * (len(estimates) + 1) + 1e-6)
    ends = [rank - 1, -rank]
    largest = float(xmin.max())  # Squares of huge values would overflow.
    return Intervals(
        alpha=tuple(np.sort(alpha)[ends].tolist()),
        xmin=tuple(np.sort(xmin)[ends].astype(type(fit.xmin)).tolist()),
        n_tail=tuple(np.sort(n_tail)[ends].tolist()),
        alpha_stderr=float(alpha.std(ddof=1)),
        xmin_stderr=float((xmin / largest).std(ddof=1)) * largest,
        n_tail_stderr=float(n_tail.std(ddof=1)),
        confidence=confidence,
        replicates=replicates,
        n_degenerate=replicates - len(estimates),
        seed=seed,
        alpha_draws=alpha,
        xmin_draws=xmin,
        n_tail_draws=n_tail,
    )
