"""The shifted power law against three rivals that bend, on every tail of a sample."""

import math
from dataclasses import dataclass, field

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.likelihood import deviance_pvalue, fit_laws
from hubtail.conclusion.ranks import Ranks
from hubtail.conclusion.shifted import LOG_STEEPEST, Profile, fit_shifted
from hubtail.conclusion.thresholds import FEWEST_TO_FIT, RIPPLE, RIPPLE_TO_REJECT, RIPPLE_TO_SUPPORT
from hubtail.results import Result

RIVALS = {"lognormal": 0.0, "weibull": 0.4, "cutoff": 1.0}
"""The local exponent of each rises as x to this power, or for 0 as ln x."""

_FEWEST_BINS = 4
# The power law is fitted with its shift at each of three ripples, and then without it.
_SHIFTED = np.array([1.0, 1.0, 1.0, 0.0])
_RIPPLES = np.array([RIPPLE, RIPPLE_TO_SUPPORT, RIPPLE_TO_REJECT, RIPPLE])
_CHI_SQUARED_95 = 3.841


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
    least_gamma: float
    """The low end of its 95% interval."""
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
    freedom: int = field(repr=False)
    """The degrees of freedom of that deviance."""
    first_bin: int = field(repr=False)
    profile: Profile = field(repr=False)
    expected: dict[str, Floats] = field(repr=False)
    """The count that ``"power_law"`` and each rival expect in each bin."""

    @property
    def rival(self) -> str:
        return max(self.leads, key=self.leads.__getitem__)

    @property
    def lead(self) -> float:
        """The power law's, over the best rival."""
        return -max(self.leads.values())


def noticeable_bend(gamma: Floats, n: int) -> Floats:
    """A rise of the local exponent in one decade: about that of a log-normal tail as steep.

    Among n log-normal values, a tail of exponent gamma steepens by some 2(gamma - 1)^2 / ln n.
    """
    return np.clip(2 * (gamma - 1) ** 2 / math.log(n), 0.1, 1)


def hold_contests(ranks: Ranks, bins: Bins, anchor: float) -> tuple[Contest, ...]:
    """One for each bin that can start a tail, longest first. Bends are taken at ``anchor``."""
    n_tails = np.cumsum(bins.counts[::-1])[::-1]
    first = np.flatnonzero(n_tails[: 1 - _FEWEST_BINS] >= FEWEST_TO_FIT)
    if not first.size:
        return ()
    edges, freedom = bins.edges[first], bins.counts.size - first - 3
    mean = float(np.minimum(ranks.values / bins.edges[-1], 1) @ ranks.counts) / ranks.n
    profile = Profile.trace(bins, first, mean * (bins.edges[-1] / edges))
    peak = np.arange(first.size), profile.loglik.argmax(axis=1)
    stretch, guess = (
        profile.stretch[peak],
        1 + np.exp(np.minimum(profile.log_index[peak], LOG_STEEPEST)),
    )
    laws = fit_shifted(bins, first, stretch[:, None] * _SHIFTED, guess[:, None], _RIPPLES)
    loglik, gamma, pure = laws.loglik[:, 0], laws.gamma[:, 0], laws.loglik[:, 3]
    bend = noticeable_bend(gamma, ranks.n)
    rivals, rival_counts, curved = _fit_rivals(bins, first, anchor, laws.gamma[:, 3], bend)
    scatter = np.maximum(-2 * np.max([loglik, pure, curved], axis=0) / freedom, 1)
    leads = (rivals - loglik[:, None]) / scatter[:, None]
    least_gamma = _least_gamma(profile, scatter)
    starts = ranks.values[ranks.values.searchsorted(edges)]
    decades = np.log10(ranks.largest(3)) - np.log10(edges)
    return tuple(
        Contest(
            xmin=float(starts[i]),
            n_tail=int(n_tails[first[i]]),
            decades=float(decades[i]),
            gamma=float(gamma[i]),
            shift=float(np.expm1(stretch[i]) * edges[i]),
            least_gamma=float(least_gamma[i]),
            shift_gain=float(max(loglik[i] - pure[i], 0)),
            bend=float(bend[i]),
            leads=dict(zip(RIVALS, leads[i].tolist(), strict=True)),
            scatter=float(scatter[i]),
            fit_pvalue=deviance_pvalue(float(laws.loglik[i, 1]), int(freedom[i])),
            rough_fit_pvalue=deviance_pvalue(float(laws.loglik[i, 2]), int(freedom[i])),
            freedom=int(freedom[i]),
            first_bin=int(first[i]),
            profile=Profile(*(rows[i] for rows in profile)),
            expected=dict(zip(RIVALS, rival_counts[i], strict=True), power_law=laws.expected[i, 0]),
        )
        for i in range(first.size)
    )


def _fit_rivals(
    bins: Bins, first: Ints, anchor: float, gamma: Floats, bend: Floats
) -> tuple[Floats, Floats, Floats]:
    """The log-likelihoods and counts of rivals that bend noticeably, and the best for any bend."""
    log_points = bins.log_points_from(first)
    past_anchor = bins.log_points - math.log(anchor)
    # Each curve raises the local exponent by 1 over the decade that ends at the anchor.
    slopes, curves = np.empty((2, first.size, len(RIVALS), bins.log_points.size))
    slopes[:] = -log_points[:, None]
    for law, power in enumerate(RIVALS.values()):
        curves[:, law] = (
            -np.exp(np.minimum(power * past_anchor, 14)) / (power * (1 - 10**-power))
            if power
            else -(log_points**2) / (2 * math.log(10))
        )
    bend = bend[:, None]
    least = fit_laws(bins, first, slopes, gamma[:, None] - 0.3 * bend, curves=curves, bend=bend)
    free = fit_laws(bins, first, slopes, least.gamma, curves=curves, bend=bend, free_bend=True)
    further = free.bend > bend
    return (
        np.where(further, free.loglik, least.loglik),
        np.where(further[..., None], free.expected, least.expected),
        free.loglik.max(axis=1, where=free.bend > 0, initial=-np.inf),
    )


def _least_gamma(profile: Profile, scatter: Floats) -> Floats:
    """The lowest exponent that, with some shift, comes within the 95% limit of the best fit."""
    fall = profile.loglik.max(axis=1, keepdims=True) - profile.loglik
    room = _CHI_SQUARED_95 * scatter[:, None] - 2 * fall
    lows = profile.log_index - profile.error * np.sqrt(np.maximum(room, 0))
    return 1 + np.exp(lows.min(axis=1, where=room > 0, initial=LOG_STEEPEST))
