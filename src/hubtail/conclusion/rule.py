"""The second question: is the tail a power law? The rule, over the contests on every tail."""

import math
from collections.abc import Mapping, Sequence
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
_LIKE_A_LEAD_OF_ONE: dict[Measure, float] = {
    "lead": 1,
    "top": 1,
    "decades": 0.1,
    "exponent": 0.1,
    "least exponent": 0.1,
}


@dataclass(frozen=True, slots=True)
class Check:
    """One measurement, beside the limit that it must pass or stay under."""

    measure: Measure
    value: float
    limit: float
    met: bool

    @property
    def room(self) -> float:
        """How far it is inside its limit, on the scale of a lead. A count is simply in or out."""
        if self.measure == "fit":
            return math.log(max(self.value, 1e-300) / self.limit)
        unit = _LIKE_A_LEAD_OF_ONE.get(self.measure)
        distance = abs(self.value - self.limit) / unit if unit else math.inf
        return distance if self.met else -distance


@dataclass(frozen=True, slots=True)
class Ruling:
    finding: Finding
    tail: Contest
    """The one most favourable to a power law."""
    checks: tuple[Check, ...]
    margin: float = math.inf


def weigh(contests: Sequence[Contest], evidence: Evidence) -> Ruling:
    """Supported if some tail meets every check for it, and rejected if no tail stands."""
    wide = [tail for tail in contests if is_wide(tail, evidence.ranks.n)]
    support = {tail: _for_support(tail, contests, wide, evidence) for tail in wide}
    best, to_spare = _best_lead(support)
    if best is not None and to_spare > 0:
        return Ruling(Finding.STRAIGHT, best, support[best], _most_room(support))

    line = _line_of_rejection(contests)
    standing = {tail: _to_stand(tail, evidence, line) for tail in _substantial(contests, evidence)}
    viable, over_the_line = _best_lead(standing)
    # Where every tail fails outright, the shortest tells most of why.
    tail = viable or list(standing)[-1]
    if failed := {check.measure for check in standing[tail] if not check.met}:
        finding = next(_OBJECTIONS[measure] for measure in _OBJECTIONS if measure in failed)
        if finding is Finding.BREAKS:
            # A bump is no bend: a power law may yet hold above it, on too few nodes to tell.
            for above in contests:
                if above.decades >= thresholds.LEAST_DECADES and _stands(above, evidence, line):
                    checks = _for_support(above, contests, wide, evidence)
                    return Ruling(Finding.ROUGH, above, checks)
        return Ruling(finding, tail, standing[tail], -_most_room(standing))
    if best is not None and best.lead > line:
        tail = best
    checks = _for_support(tail, contests, wide, evidence)
    doubt = next(_DOUBTS[check.measure] for check in checks if not check.met)
    return Ruling(doubt, tail, checks, min(-to_spare, over_the_line))


def _best_lead(checked: Mapping[Contest, Sequence[Check]]) -> tuple[Contest | None, float]:
    """Of the tails that meet every other check, the one with most lead to spare, and how much."""
    spare = {
        tail: next(check.value - check.limit for check in checks if check.measure == "lead")
        for tail, checks in checked.items()
        if all(check.met for check in checks if check.measure != "lead")
    }
    return max(spare.items(), key=lambda item: item[1], default=(None, -math.inf))


def _most_room(checked: Mapping[Contest, Sequence[Check]]) -> float:
    """How far the best tail is inside all its limits. It is negative if every tail fails one."""
    return max(min(check.room for check in checks) for checks in checked.values())


def is_wide(tail: Contest, n: int) -> bool:
    """Whether it is more than a scrap of the ``n`` values."""
    return tail.n_tail >= _least_nodes(n) and tail.decades >= thresholds.LEAST_DECADES


def _least_nodes(n: int) -> int:
    return max(thresholds.FEWEST_NODES, math.isqrt(n))


def _for_support(
    tail: Contest, contests: Sequence[Contest], wide: Sequence[Contest], found: Evidence
) -> tuple[Check, ...]:
    n, veto = found.ranks.n, thresholds.LEAD_TO_VETO
    nodes, decades = _least_nodes(n), thresholds.LEAST_DECADES
    higher = [other.lead for other in wide if other.xmin > tail.xmin]
    # A lead won on the body does not count where a rival wins further up.
    contradiction = -min([0, *higher])
    lead = tail.lead - thresholds.WEIGHT_OF_THE_TOP * contradiction
    # The further up a tail must start, the more tails had the chance to look straight.
    retreat = max(math.log10(thresholds.UPPER_TAIL * n / tail.n_tail), 0)
    # The top of a log-normal often looks straight, but then one curve describes more of the tail.
    longer = [other.lead for other in contests if other.xmin < tail.xmin and _is_smooth(other)]
    suspicion = min(-min([0, *longer]) / 2, thresholds.MOST_SUSPICION)
    needed = thresholds.LEAD_TO_SUPPORT + retreat + suspicion
    return (
        _uncapped(tail, found, found.top_few),
        _fits(tail.fit_pvalue),
        Check("nodes", tail.n_tail, nodes, tail.n_tail >= nodes),
        Check("decades", tail.decades, decades, tail.decades >= decades),
        Check("exponent", tail.gamma, thresholds.STEEP, tail.gamma < thresholds.STEEP),
        Check("top", contradiction, veto, contradiction < veto),
        Check("lead", lead, needed, lead > needed),
    )


def outline(contests: Sequence[Contest]) -> Contest | None:
    """The longest tail that one of the four laws describes."""
    return next(filter(_is_smooth, contests), None)


def _is_smooth(tail: Contest) -> bool:
    return tail.scatter < thresholds.SMOOTH_SCATTER


def _line_of_rejection(contests: Sequence[Contest]) -> float:
    """Where one bending curve describes the whole tail, the top need only confirm it."""
    whole = outline(contests)
    bent = whole is not None and whole.lead < -thresholds.OVERWHELMING_LEAD
    return -thresholds.LEAD_TO_CONFIRM if bent else -thresholds.LEAD_TO_REJECT


def _substantial(contests: Sequence[Contest], found: Evidence) -> Sequence[Contest]:
    """The tails on which a power law must fail before it is rejected."""
    ranks = found.ranks
    nodes = min(_least_nodes(ranks.n), thresholds.NODES_TO_STAND)
    # The outliers may be part of the tail, which is then this much longer.
    third = [*found.outliers, *ranks.largest([1, 2, 3])][2]
    decades = thresholds.LEAST_DECADES - math.log10(third) + math.log10(ranks.largest(3))
    return [
        tail
        for tail in contests
        if (tail.n_tail >= nodes and tail.decades >= decades)
        or tail.n_tail >= thresholds.UPPER_TAIL * ranks.n
    ] or contests[:1]


def _to_stand(tail: Contest, found: Evidence, line: float) -> tuple[Check, ...]:
    steepness = Check("exponent", tail.gamma, thresholds.STEEPEST, tail.gamma < thresholds.STEEPEST)
    if not steepness.met:  # It may be so by chance.
        low, limit = tail.least_gamma, thresholds.SURELY_STEEP
        steepness = Check("least exponent", low, limit, low < limit)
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
