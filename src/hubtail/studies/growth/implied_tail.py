"""What a kernel implies for the tail, if degree alone decided and growth went on in the same way.

The tail follows from the kernel at large degrees, which beta at a fixed offset misjudges: the
Barabási–Albert model, which is exactly linear, has beta = 1.1 at offset 1. So the offset is freed.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import ndtri

from hubtail.studies.growth.estimate import DECIMALS, Estimate
from hubtail.studies.growth.exponent import BetaFit
from hubtail.studies.growth.mechanism import NEGLIGIBLE

Regime = Literal["uniform", "sublinear", "linear", "superlinear", "unclear"]

NEAR_LINEAR = 0.05
"""An exponent this close to 1 cannot be told from it by a tail of any real size."""
WIDEST_LINEAR = 0.25
"""An interval that reaches further from 1 is too wide to call the kernel linear."""
_FEWEST_BINS = 5
_BINNING_ERROR = 0.02
"""Of a log rate, from letting one degree stand for a whole bin."""
_SHIFTS = np.geomspace(0.02, 30, 200)


@dataclass(frozen=True, kw_only=True)
class ImpliedTail:
    regime: Regime
    beta: Estimate | None
    """With the offset fitted too, and a rough 95% interval. None if there are too few bins."""


def implied_tail(kernel: pl.DataFrame, fit: BetaFit) -> ImpliedTail:
    free = _beta_at_best_offset(kernel)
    if free and fit.settled:  # The kernel is distorted by the same nodes as beta is.
        change = fit.settled.value - fit.beta.value
        low, high = free.low + min(change, 0), free.high + max(change, 0)
        free = replace(free, low=round(low, DECIMALS), high=round(high, DECIMALS))
    regime: Regime = "unclear"
    if fit.beta.high < NEGLIGIBLE:
        regime = "uniform"
    elif free and free.high < 1 - NEGLIGIBLE:
        regime = "sublinear"
    elif free and free.low > 1 + NEGLIGIBLE:
        regime = "superlinear"
    elif free and _is_linear(free):
        regime = "linear"
    return ImpliedTail(regime=regime, beta=free)


def _is_linear(beta: Estimate) -> bool:
    reaches_one = beta.low < 1 + NEAR_LINEAR and beta.high > 1 - NEAR_LINEAR
    return reaches_one and max(1 - beta.low, beta.high - 1) < WIDEST_LINEAR


def _beta_at_best_offset(kernel: pl.DataFrame) -> Estimate | None:
    """Weighted least squares on the log rates, profiled over the offset. A poor fit widens it."""
    if kernel.height < _FEWEST_BINS:
        return None
    degrees, rates, high = kernel.select("degree", "rate", "high").to_numpy().T
    z = ndtri(0.975)
    weights = 1 / ((np.log(high / rates) / z) ** 2 + _BINNING_ERROR**2)
    x, y = np.log(degrees - degrees[0] + _SHIFTS[:, None]), np.log(rates)
    x -= np.average(x, axis=1, weights=weights, keepdims=True)
    y -= np.average(y, weights=weights)
    spreads = x**2 @ weights
    slopes = x @ (weights * y) / spreads
    misfits = (y - slopes[:, None] * x) ** 2 @ weights
    room = misfits.min() + z**2 * max(1, misfits.min() / (kernel.height - 3)) - misfits
    within = room > 0
    margins = np.sqrt(room[within] / spreads[within])
    ends = (slopes[within] - margins).min(), (slopes[within] + margins).max()
    return Estimate(*(round(float(b), DECIMALS) for b in (slopes[misfits.argmin()], *ends)))
