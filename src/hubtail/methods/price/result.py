"""The result of the de Solla Price test, and the thresholds that define its outcome."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.price.law import PriceLaw
from hubtail.results import Result, presenter
from hubtail.sample import Sample

SENSITIVITIES = (0.01, 0.015, 0.02, 0.03, 0.05, 0.1)
"""The shares of the tail whose loss the power analysis tries to detect, as in the paper."""
LEVEL = 0.05
ENOUGH_POWER = 0.8
STEEP_GAMMA = 5.0
"""The model also reaches geometric tails. From here on, a good fit says nothing of hubs."""

Outcome: TypeAlias = Literal["supported", "rejected", "inconclusive"]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class PriceTest(Result):
    """What ``price_test`` found. Where there was no fit or no test, figures are ``None``."""

    _exported = ("reason", "cautions")
    _pictured_in = "methods.price.plots"

    outcome: Outcome
    w: float | None = None
    m: int | None = None
    gamma: float | None = None
    """The fitted exponent, 2 + w / m."""
    cutoff: int
    n_tail: int
    """The number of nodes whose degree is at least the cutoff."""
    statistic: float | None = None
    pvalue: float | None = None
    preference_pvalue: float | None = None
    """Tests growth with no preference against the fit. Above 0.05, the two cannot be told apart."""
    power: dict[float, float] = field(default_factory=dict)
    """For each sensitivity, ascending, the chance of rejecting a tail that lacks that top share."""
    sensitivity: float
    """The sensitivity that was asked for."""
    finest_sensitivity: float | None = None
    """The smallest sensitivity, up to 0.1, at which the power is at least 80%."""
    at_bound: bool = False
    """Whether w is 0.001 or 10,000, or m is 1,000: the limits of the search."""
    replicates: int
    seed: int

    sample: Sample = field(repr=False)
    residual_degrees: Ints = field(repr=False, default_factory=lambda: np.empty(0, np.int64))
    residuals: Floats = field(repr=False, default_factory=lambda: np.empty(0))
    """Observed minus fitted P(D >= d) at ``residual_degrees``, in standard deviations."""
    critical_value: float | None = field(repr=False, default=None)
    """The law is rejected exactly when a residual lies further than this from zero."""
    null_statistics: Floats = field(repr=False, default_factory=lambda: np.empty(0))
    alternative_statistics: dict[float, Floats] = field(repr=False, default_factory=dict)

    def __post_init__(self) -> None:
        arrays = self.residual_degrees, self.residuals, self.null_statistics
        for array in (*arrays, *self.alternative_statistics.values()):
            array.flags.writeable = False

    @property
    def law(self) -> PriceLaw | None:
        """The fitted distribution of the tail."""
        return None if self.w is None or self.m is None else PriceLaw(self.w, self.m, self.cutoff)

    @property
    def steep(self) -> bool:
        """Whether the fitted exponent is 5 or more."""
        return self.gamma is not None and self.gamma >= STEEP_GAMMA

    @property
    def fits_without_preference(self) -> bool:
        """Whether the tail fits, but growth with no preference would do as well."""
        return self.outcome == "inconclusive" and (self.preference_pvalue or 0) > LEVEL

    @property
    def reason(self) -> str:
        """Why that outcome, in one sentence."""
        return presenter("methods.price.words").reason(self)

    @property
    def cautions(self) -> tuple[str, ...]:
        return tuple(presenter("methods.price.words").cautions(self))
