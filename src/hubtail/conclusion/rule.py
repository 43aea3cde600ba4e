"""The second question: is the tail a power law? The rule, over the contests on every tail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from hubtail.conclusion import thresholds
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.evidence import Evidence
from hubtail.conclusion.findings import Finding

Measure: TypeAlias = Literal[
    "positive",
    "largest",
    "spread",
    "tails",
    "cap",
    "fit",
    "nodes",
    "decades",
    "exponent",
    "least exponent",
    "top",
    "lead",
    "floor",
]

_DOUBTS: dict[Measure, Finding] = {
    "cap": Finding.CUT_SHORT,
    "fit": Finding.ROUGH,
    "nodes": Finding.SHORT,
    "decades": Finding.SHORT,
    "exponent": Finding.STEEP,
    "top": Finding.TOP_BENDS,
    "lead": Finding.RIVAL_FITS,
}
_OBJECTIONS: dict[Measure, Finding] = {
    "cap": Finding.CAPPED,
    "lead": Finding.BENDS,
    "least exponent": Finding.TOO_STEEP,
    "fit": Finding.BREAKS,
}


@dataclass(frozen=True, slots=True)
class Check:
    """One measurement, beside the limit that it must pass or stay under."""

    measure: Measure
    value: float
    limit: float
    met: bool


@dataclass(frozen=True, slots=True)
class Ruling:
    finding: Finding
    tail: Contest
    """The one most favourable to a power law."""
    checks: tuple[Check, ...]
    close: bool


def weigh(contests: Sequence[Contest], evidence: Evidence) -> Ruling:
    """Supported if some tail meets every check for it, and rejected if no tail stands."""
    wide = [tail for tail in contests if is_wide(tail, evidence.ranks.n)]
    support = {tail: _for_support(tail, contests, wide, evidence) for tail in contests}
    sound = [tail for tail, checks in support.items() if all(c.met for c in checks[:-1])]
    margin = {tail: checks[-1].value - checks[-1].limit for tail, checks in support.items()}
    best = max(sound, key=margin.__getitem__, default=None)
    nearly_supported = best is not None and abs(margin[best]) < thresholds.CLOSE
    if best is not None and margin[best] > 0:
        return Ruling(Finding.STRAIGHT, best, support[best], nearly_supported)

    # Setting a hub aside itself bends the tail, by about one unit of log-likelihood.
    line = _line_of_rejection(contests) - len(evidence.outliers)
    standing = {tail: _to_stand(tail, evidence, line) for tail in _substantial(contests, evidence)}
    viable = [tail for tail, checks in standing.items() if all(c.met for c in checks[:-1])]
    # Where every tail fails outright, the shortest tells most of why.
    tail = max(viable, key=lambda tail: tail.lead, default=list(standing)[-1])
    nearly_rejected = bool(viable) and abs(tail.lead - line) < thresholds.CLOSE
    if failed := {check.measure for check in standing[tail] if not check.met}:
        finding = next(_OBJECTIONS[measure] for measure in _OBJECTIONS if measure in failed)
        if finding is Finding.BREAKS:
            # A bump is no bend: a power law may yet hold above it, on too few nodes to tell.
            for above in contests:
                if above.decades >= thresholds.LEAST_DECADES and _stands(above, evidence, line):
                    return Ruling(Finding.ROUGH, above, support[above], False)
        return Ruling(finding, tail, standing[tail], nearly_rejected)
    if best is not None and best.lead > line:
        tail = best
    doubt = next(_DOUBTS[check.measure] for check in support[tail] if not check.met)
    return Ruling(doubt, tail, support[tail], nearly_supported or nearly_rejected)


def is_wide(tail: Contest, n: int) -> bool:
    """Whether it is more than a scrap of the ``n`` values."""
    return all(check.met for check in _extent(tail, n))


def _extent(tail: Contest, n: int) -> tuple[Check, Check]:
    nodes = max(thresholds.FEWEST_NODES, math.isqrt(n))
    decades = thresholds.LEAST_DECADES
    return (
        Check("nodes", tail.n_tail, nodes, tail.n_tail >= nodes),
        Check("decades", tail.decades, decades, tail.decades >= decades),
    )


def _for_support(
    tail: Contest, contests: Sequence[Contest], wide: Sequence[Contest], found: Evidence
) -> tuple[Check, ...]:
    n, veto = found.ranks.n, thresholds.LEAD_TO_VETO
    higher = [other.lead for other in wide if other.xmin > tail.xmin]
    # A lead won on the body does not count where a rival wins further up.
    contradiction = min([0, *higher])
    lead = tail.lead + contradiction
    # The further up a tail must start, the more tails had the chance to look straight.
    retreat = max(math.log10(thresholds.UPPER_TAIL * n / tail.n_tail), 0)
    needed = thresholds.LEAD_TO_SUPPORT + retreat
    # The top of a log-normal often looks straight, but then one curve describes more of the tail.
    if any(_is_bent(c, thresholds.LEAD_TO_SUSPECT) for c in contests if c.xmin < tail.xmin):
        needed += 1
    return (
        _uncapped(tail, found, found.top_few),
        _fits(tail.fit_pvalue),
        *_extent(tail, n),
        Check("exponent", tail.gamma, thresholds.STEEP, tail.gamma < thresholds.STEEP),
        Check("top", -contradiction, veto, -contradiction < veto),
        Check("lead", lead, needed, lead > needed),
    )


def outline(contests: Sequence[Contest]) -> Contest | None:
    """The longest tail that one of the four laws describes."""
    return next((tail for tail in contests if tail.scatter < thresholds.SMOOTH_SCATTER), None)


def _is_bent(tail: Contest, lead: float) -> bool:
    """Whether a curve describes it, and leads the power law by more than ``lead``."""
    return tail.scatter < thresholds.SMOOTH_SCATTER and tail.lead < -lead


def _line_of_rejection(contests: Sequence[Contest]) -> float:
    """Where one bending curve describes the whole tail, the top need only confirm it."""
    whole = outline(contests)
    bent = whole is not None and _is_bent(whole, thresholds.OVERWHELMING_LEAD)
    return -thresholds.LEAD_TO_CONFIRM if bent else -thresholds.LEAD_TO_REJECT


def _substantial(contests: Sequence[Contest], found: Evidence) -> Sequence[Contest]:
    """The tails on which a power law must fail before it is rejected."""
    n = found.ranks.n
    upper = thresholds.UPPER_TAIL * n
    return [tail for tail in contests if is_wide(tail, n) or tail.n_tail >= upper] or contests[:1]


def _to_stand(tail: Contest, found: Evidence, line: float) -> tuple[Check, ...]:
    steepness = Check("exponent", tail.gamma, thresholds.STEEPEST, tail.gamma < thresholds.STEEPEST)
    if not steepness.met:  # It may be so by chance.
        low = tail.estimate.low
        steepness = Check("least exponent", low, thresholds.STEEP, low < thresholds.STEEP)
    return (
        _uncapped(tail, found, max(10, 2 * found.top_few)),
        _fits(tail.rough_fit_pvalue),
        steepness,
        Check("lead", tail.lead, line, tail.lead > line),
    )


def _stands(tail: Contest, found: Evidence, line: float) -> bool:
    return all(check.met for check in _to_stand(tail, found, line))


def _uncapped(tail: Contest, found: Evidence, limit: int) -> Check:
    held_back = found.cap.n_missing if found.cap and tail.xmin <= found.cap.at else 0
    return Check("cap", held_back, limit, held_back < limit)


def _fits(pvalue: float) -> Check:
    return Check("fit", pvalue, thresholds.MISFIT_BELOW, pvalue > thresholds.MISFIT_BELOW)
