"""The rule that names the mechanism, or says why it cannot be named.

Linear attachment is mathematically the same as fixed attractiveness that favours early nodes, and
ageing can make either look like the other. So the rule assumes that attractiveness is unrelated to
the time of arrival, and declines wherever the data suggest otherwise, or show ageing.
"""

from enum import StrEnum
from typing import Literal

from hubtail.studies.growth.contrasts import Contrasts
from hubtail.studies.growth.estimate import Estimate

Mechanism = Literal["preferential", "fitness", "both", "neither", "undetermined"]

NEGLIGIBLE = 0.1
"""An exponent, or a relative difference of rates, too small to count however certain it is."""
NEGLIGIBLE_MOMENTUM = 0.2
"""Nodes of one stratum still differ a little in age and degree, which gives up to about 0.15."""
RULED_OUT = 0.25
"""An effect is called absent only if its interval excludes an exponent of this size."""
FEWEST_EVENTS = 200
LEAST_SHARE_COMPARED = 1 / 3
CLOSED_SHARE = 0.8
"""With this share of the nodes present after a quarter of the events, there is no growth."""


class Finding(StrEnum):
    """Where the rule stopped."""

    PREFERENTIAL = "preferential"
    FITNESS = "fitness"
    BOTH = "both"
    NEITHER = "neither"
    FEW_EVENTS = "few-events"
    FEW_TIMES = "few-times"
    NO_ARRIVALS = "no-arrivals"
    ARRIVALS_SLOW = "arrivals-slow"
    AGEING = "ageing"
    SENIORITY = "seniority"
    ATTACHMENT_AND_MORE = "attachment-and-more"
    WEAK_EVIDENCE = "weak-evidence"

    @property
    def mechanism(self) -> Mechanism:
        match self.value:
            case "preferential" | "fitness" | "both" | "neither" as named:
                return named
        return "undetermined"


def judge(contrasts: Contrasts, beta: float) -> Finding:
    if contrasts.share_at_start > CLOSED_SHARE:
        return Finding.NO_ARRIVALS
    if contrasts.n_events < FEWEST_EVENTS:
        return Finding.FEW_EVENTS
    if contrasts.late_arrivals is None:
        return Finding.FEW_TIMES
    if contrasts.share_compared < LEAST_SHARE_COMPARED:
        return Finding.AGEING
    if _sign(contrasts.beta_from_age) > 0:
        return _when_old_nodes_gain_faster(contrasts)
    if _sign(contrasts.beta_from_age) < 0:
        return Finding.AGEING
    if any(_sign(group.rate, neutral=1) for group in contrasts.age_groups):
        faded = _sign(contrasts.age_groups[-1].rate, neutral=1) > 0
        return Finding.AGEING if faded else Finding.WEAK_EVIDENCE
    if not _is_within(contrasts.beta_from_age, max(RULED_OUT, beta / 2)):
        return Finding.WEAK_EVIDENCE
    by_degree, by_youth = contrasts.degree_at_equal_age, contrasts.youth_at_equal_degree
    if _sign(by_degree) > 0 and _sign(by_youth) > 0:
        # Momentum is a sign of attachment that ageing hides, or of attractiveness that changes.
        changing = contrasts.momentum and contrasts.momentum.low > NEGLIGIBLE_MOMENTUM
        return Finding.WEAK_EVIDENCE if changing else Finding.FITNESS
    return Finding.NEITHER if _is_absent(by_degree) else Finding.WEAK_EVIDENCE


def _when_old_nodes_gain_faster(contrasts: Contrasts) -> Finding:
    # In a fixed pool the attractive nodes are seen first, which mimics attachment exactly.
    if _sign(contrasts.late_arrivals, neutral=1) < 0:
        return Finding.ARRIVALS_SLOW
    by_youth = contrasts.youth_at_equal_degree
    if _sign(by_youth) < 0:
        return Finding.SENIORITY
    if _sign(contrasts.degree_at_equal_age) <= 0:
        return Finding.WEAK_EVIDENCE
    if _sign(by_youth) > 0:
        has_momentum = _sign(contrasts.momentum, negligible=NEGLIGIBLE_MOMENTUM) > 0
        return Finding.BOTH if has_momentum else Finding.ATTACHMENT_AND_MORE
    return Finding.PREFERENTIAL if _is_absent(by_youth) else Finding.WEAK_EVIDENCE


def _sign(effect: Estimate | None, neutral: float = 0, negligible: float = NEGLIGIBLE) -> int:
    """1 or -1 for an effect that is both certain and not negligible, and otherwise 0."""
    if effect is None or abs(effect.value - neutral) < negligible:
        return 0
    return (effect.low > neutral) - (effect.high < neutral)


def _is_within(effect: Estimate | None, bound: float) -> bool:
    return effect is not None and -bound < effect.low and effect.high < bound


def _is_absent(effect: Estimate | None) -> bool:
    return not _sign(effect) and _is_within(effect, RULED_OUT)
