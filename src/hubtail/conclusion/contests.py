"""The shifted power law against three rivals that bend, on every tail of a sample."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import chdtrc

from hubtail.arrays import Floats, Ints
from hubtail.conclusion import thresholds
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.likelihood import Fits, fit_laws
from hubtail.conclusion.ranks import Ranks
from hubtail.results import Result

RIVALS = {"lognormal": 0.0, "weibull": 0.4, "cutoff": 1.0}
"""The local exponent of each rises as x to this power, or for 0 as ln x."""

_FEWEST_BINS = 4
# The likelihood is smooth in the shift, so a few fits and a polynomial through them trace it.
_TRIED = chebyshev.chebpts2(7)
_TRACED = np.linspace(-1, 1, 81)
_TRACE = np.linalg.solve(chebyshev.chebvander(_TRIED, 6).T, chebyshev.chebvander(_TRACED, 6).T)
_CHI_SQUARED_95 = 3.841
_LOG_STEEPEST = math.log(999)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Estimate:
    """A tail's exponent with its 95% interval, from a fit that is wary of a large shift."""

    value: float
    low: float
    high: float
    shift: float
    expected: Floats = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Contest(Result):
    """A power law, (x + shift)^-gamma, and its rivals, each fitted from ``xmin`` on."""

    _exported = ("rival", "lead")

    xmin: float
    n_tail: int
    decades: float
    """From ``xmin`` to the third largest value."""
    gamma: float
    shift: float
    estimate: Estimate
    shift_gain: float
    """What the shift adds to the log-likelihood of a pure power law."""
    bend: float
    """The least by which a rival's local exponent must rise in a decade: a noticeable bend."""
    leads: dict[str, float]
    """Each rival's log-likelihood less the power law's, over ``scatter``."""
    scatter: float
    """The deviance for each degree of freedom of the best law, and at least 1."""
    fit_pvalue: float
    rough_fit_pvalue: float
    """Of the power law's deviance, with the ripple allowed to support it, and to reject it."""
    first_bin: int = field(repr=False)
    expected: dict[str, Floats] = field(repr=False)
    """The count that ``"power_law"`` and each rival expect in each bin."""

    @property
    def rival(self) -> str:
        return max(self.leads, key=self.leads.__getitem__)

    @property
    def lead(self) -> float:
        """The power law's, over the best rival."""
        return -self.leads[self.rival]


def noticeable_bend(gamma: Floats, n: int) -> Floats:
    """A rise of the local exponent in one decade: about that of a log-normal tail as steep.

    Among n log-normal values, a tail of exponent gamma steepens by some 2(gamma - 1)^2 / ln n.
    """
    return np.clip(2 * (gamma - 1) ** 2 / math.log(n), 0.1, 1)


def hold_contests(ranks: Ranks, bins: Bins, anchor: float) -> tuple[Contest, ...]:
    """One for each bin that can start a tail, longest first. Bends are taken at ``anchor``."""
    n_tails = np.cumsum(bins.counts[::-1])[::-1]
    first = np.flatnonzero(n_tails[: 1 - _FEWEST_BINS] >= thresholds.FEWEST_NODES)
    if not first.size:
        return ()
    edges, freedom = bins.edges[first], bins.counts.size - first - 3
    log_points = bins.log_points - np.log(edges)[:, None]  # In units of each tail's first edge.
    mean = float(np.minimum(ranks.values / bins.edges[-1], 1) @ ranks.counts) / ranks.n
    reach = mean * (bins.edges[-1] / edges)

    def shifted(shift: Floats, guess: Floats, ripple: float = thresholds.RIPPLE) -> Fits:
        """``shift`` has a row for each tail."""
        sizes = np.exp(np.clip(log_points, 0, 700))[:, None] + shift[..., None]
        shape = -np.log(sizes / (1 + shift[..., None]))
        return fit_laws(bins, first[:, None], np.zeros(1), [shape], [guess], ripple)

    pure = shifted(np.zeros((first.size, 1)), np.full(1, 2.0))
    ends = np.log1p([-np.minimum(reach / 2, 0.6), np.minimum(2 * reach, 2)])
    middle, half = ends.mean(axis=0)[:, None], np.diff(ends, axis=0).T / 2
    tried = shifted(np.expm1(middle + half * _TRIED), pure.weights[..., 1])
    stretch, profile = middle + half * _TRACED, tried.loglik @ _TRACE
    restrained = profile - (stretch / thresholds.USUAL_SHIFT) ** 2 / 2
    peaks = np.column_stack([profile.argmax(axis=1), restrained.argmax(axis=1)])
    shifts = np.expm1(np.take_along_axis(stretch, peaks, axis=1))
    best = shifted(shifts, pure.weights[..., 1])
    shift, loglik, gamma = shifts[:, :1], best.loglik[:, 0], best.weights[:, 0, 1]
    fit_pvalue, rough_fit_pvalue = (
        chdtrc(freedom, np.maximum(-2 * shifted(shift, gamma[:, None], ripple).loglik[:, 0], 0))
        for ripple in (thresholds.RIPPLE_TO_SUPPORT, thresholds.RIPPLE_TO_REJECT)
    )
    bend = noticeable_bend(gamma, ranks.n)
    rivals, rival_counts, freest = _fit_rivals(
        bins, first, log_points, np.log(anchor / edges), pure, bend
    )
    scatter = np.maximum(-2 * np.maximum(loglik, freest) / freedom, 1)
    leads = (rivals - loglik[:, None]) / scatter[:, None]
    # Only the scatter beyond one standard error of chance widens the interval.
    excess = np.maximum(-2 * loglik / (freedom + np.sqrt(2 * freedom)), 1)
    low, high = _interval(tried, restrained, excess)
    estimate = best.weights[:, 1, 1]
    starts = ranks.values[ranks.values.searchsorted(edges)]
    decades = np.log10(ranks.largest(3)) - np.log10(edges)
    return tuple(
        Contest(
            xmin=float(starts[i]),
            n_tail=int(n_tails[first[i]]),
            decades=float(decades[i]),
            gamma=float(gamma[i]),
            estimate=Estimate(
                value=float(estimate[i]),
                low=float(min(low[i], estimate[i])),
                high=float(max(high[i], estimate[i])),
                shift=float(shifts[i, 1] * edges[i]),
                expected=best.expected[i, 1],
            ),
            shift=float(shift[i, 0] * edges[i]),
            shift_gain=float(max(loglik[i] - pure.loglik[i, 0], 0)),
            bend=float(bend[i]),
            leads=dict(zip(RIVALS, leads[i].tolist(), strict=True)),
            scatter=float(scatter[i]),
            fit_pvalue=float(fit_pvalue[i]),
            rough_fit_pvalue=float(rough_fit_pvalue[i]),
            first_bin=int(first[i]),
            expected=dict(zip(RIVALS, rival_counts[i], strict=True), power_law=best.expected[i, 0]),
        )
        for i in range(first.size)
    )


def _fit_rivals(
    bins: Bins, first: Ints, log_points: Floats, log_anchor: Floats, pure: Fits, bend: Floats
) -> tuple[Floats, Floats, Floats]:
    """The log-likelihoods and counts of rivals that bend noticeably, and the best for any bend."""
    past_anchor = log_points - log_anchor[:, None]
    # Each shape raises the local exponent by 1 over the decade that ends at the anchor.
    shapes = np.stack(
        [
            -np.exp(np.minimum(power * past_anchor, 14)) / (power * (1 - 10**-power))
            if power
            else -(log_points**2) / (2 * math.log(10))
            for power in RIVALS.values()
        ],
        axis=1,
    )
    slope, first, bend = -log_points[:, None], first[:, None], bend[:, None]
    guess = pure.weights[..., 1] - 0.3 * bend
    least = fit_laws(bins, first, bend[..., None] * shapes, [slope], [guess], thresholds.RIPPLE)
    guesses = [least.weights[..., 1], bend]
    free = fit_laws(bins, first, np.zeros(1), [slope, shapes], guesses, thresholds.RIPPLE)
    further = free.weights[..., 2] > bend
    return (
        np.where(further, free.loglik, least.loglik),
        np.where(further[..., None], free.expected, least.expected),
        np.where(free.weights[..., 2] > 0, free.loglik, pure.loglik).max(axis=1),
    )


def _interval(tried: Fits, profile: Floats, scatter: Floats) -> tuple[Floats, Floats]:
    """Every exponent that, with some shift, comes within the 95% limit of the best fit."""
    index = np.maximum(tried.weights[..., 1] - 1, 0.01)
    # The likelihood is nearest to a parabola in ln(gamma - 1).
    centre, error = np.log(index) @ _TRACE, (np.sqrt(tried.variance) / index) @ _TRACE
    room = _CHI_SQUARED_95 * scatter[:, None] - 2 * (profile.max(axis=1, keepdims=True) - profile)
    span = error * np.sqrt(np.maximum(room, 0))
    low = (centre - span).min(axis=1, where=room > 0, initial=_LOG_STEEPEST)
    high = (centre + span).max(axis=1, where=room > 0, initial=-np.inf)
    return 1 + np.exp(low), 1 + np.exp(np.minimum(high, _LOG_STEEPEST))
