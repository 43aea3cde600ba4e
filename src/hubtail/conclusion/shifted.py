"""The shifted power law, (x + shift)^-gamma, fitted to every tail at every shift."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.polynomial import chebyshev

from hubtail.arrays import Floats, Ints
from hubtail.conclusion import thresholds
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.likelihood import Fits, fit_laws

LOG_STEEPEST = math.log(999)
"""The most that ln(gamma - 1) is taken to be."""

# The likelihood is smooth in the shift, so a few fits and a polynomial through them trace it.
_TRIED = chebyshev.chebpts2(7)
_TRACED = np.linspace(-1, 1, 81)
_TRACE = np.linalg.solve(chebyshev.chebvander(_TRIED, 6).T, chebyshev.chebvander(_TRACED, 6).T)


@dataclass(frozen=True, slots=True)
class ShiftedLaw:
    gamma: float
    shift: float
    edge: float
    """Where it starts."""

    def beyond(self, x: Floats) -> Floats:
        """The share of its values above ``x``."""
        return ((x + self.shift) / (self.edge + self.shift)) ** (1 - self.gamma)


def fit_shifted(
    bins: Bins,
    first: Ints,
    stretch: Floats,
    guess: Floats | float,
    ripple: Floats | float = thresholds.RIPPLE,
) -> Fits:
    """``stretch`` is ln(1 + shift / edge), with a row for each tail and a column for each law."""
    past_edge = np.expm1(np.minimum(np.abs(bins.log_points_from(first)), 700))
    slopes = -np.log1p(past_edge[:, None] * np.exp(-stretch)[..., None])
    return fit_laws(bins, first, slopes, guess, ripple=ripple)


class Profile(NamedTuple):
    """The best exponent for each shift, along the last axis of every field."""

    stretch: Floats
    """ln(1 + shift / edge), in equal steps."""
    log_prior: Floats
    """How usual such a shift is. Its exponentials sum to 1."""
    loglik: Floats
    log_index: Floats
    """ln(gamma - 1), in which the likelihood is nearest to a parabola."""
    error: Floats
    """Of ``log_index``."""

    @classmethod
    def trace(cls, bins: Bins, first: Ints, reach: Floats) -> Self:
        """A row for each tail. ``reach`` is the mean value over its edge, and bounds the shift.

        A degree that is a sum is shifted down by about the mean, and a grown one up by as much.
        """
        reach = np.minimum(reach, 1)[:, None]
        low, high = np.log1p(-np.minimum(reach, 0.6)), np.log1p(2 * reach)
        middle, half = (high + low) / 2, (high - low) / 2
        tried = fit_shifted(bins, first, middle + half * _TRIED, 2.3)
        index = np.maximum(tried.gamma - 1, 0.01)
        fitted = tried.loglik, np.log(index), np.sqrt(tried.variance) / index
        stretch = middle + half * _TRACED
        oddness = stretch / np.sqrt(reach) - thresholds.USUAL_STRETCH
        prior = np.exp(-((oddness / thresholds.STRETCH_SPREAD) ** 2) / 2)
        log_prior = np.log(prior / prior.sum(axis=1, keepdims=True))
        return cls(stretch, log_prior, *(values @ _TRACE for values in fitted))
