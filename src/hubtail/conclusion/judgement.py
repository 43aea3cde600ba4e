"""The conclusion for one sample, with every figure on which it rests."""

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from hubtail.arrays import Floats
from hubtail.conclusion import hubs, thresholds
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.evidence import Evidence
from hubtail.conclusion.exponent import Exponent, Stretch, estimate, straight_stretch
from hubtail.conclusion.findings import ANSWERS, HEAVIEST_FIRST, Conclusion, Finding, PowerLaw
from hubtail.conclusion.oddities import Cap, PileUp
from hubtail.conclusion.ranks import Ranks
from hubtail.conclusion.rule import Check, outline, weigh
from hubtail.results import Result, presenter
from hubtail.sample import Sample, as_sample, resolve_discrete

Quantity: TypeAlias = Literal["degree", "strength", "excess strength", "value"]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Judgement(Result):
    """hubtail's own answer for one sample. ``reason`` puts it in words."""

    _exported = ("conclusion", "power_law", "close", "answer", "reason")

    finding: Finding
    quantity: Quantity
    margin: float = math.inf
    """How far the verdict is from its nearest line, on the scale of a log-likelihood."""
    exponent: Exponent | None = None
    n_positive: int
    median: float | None
    """Of the values above zero."""
    largest: float
    outliers: tuple[float, ...] = ()
    """The top few values, if they stand apart. No fit uses their sizes."""
    cap: Cap | None = None
    pile_up: PileUp | None = None
    dispersions: tuple[hubs.Dispersion, ...] = ()
    stretch: Stretch | None = None
    """If a power law is rejected, where the distribution is straight before it bends or breaks."""
    deciding: Contest | None = None
    """The tail most favourable to a power law."""
    checks: tuple[Check, ...] = ()
    """For hubs; then what that tail needs for support or, if it is rejected, to stand at all."""
    contests: tuple[Contest, ...] = field(default=(), repr=False)
    """Every tail that was tried, longest first."""
    bins: Bins | None = field(default=None, repr=False)
    sample: Sample = field(repr=False)

    @property
    def conclusion(self) -> Conclusion:
        return ANSWERS[self.finding][0]

    @property
    def power_law(self) -> PowerLaw | None:
        return ANSWERS[self.finding][1]

    @property
    def close(self) -> bool:
        """Whether the verdict is close to its line."""
        return self.margin < thresholds.CLOSE

    @property
    def clear(self) -> bool:
        """Whether it is far from its line."""
        return self.margin >= thresholds.CLEAR

    @property
    def hub_sized(self) -> bool:
        """Whether the largest value is large enough to be called a hub."""
        return any(check.met for check in self.checks if check.measure == "largest")

    @property
    def outline(self) -> Contest | None:
        """The longest tail that one of the four laws describes."""
        return outline(self.contests)

    @property
    def heaviness(self) -> tuple[int, float]:
        """Orders the sides of a network: by answer, and then by the larger hub."""
        return -HEAVIEST_FIRST.index(ANSWERS[self.finding]), self.largest

    @property
    def answer(self) -> str:
        """Yes, no or cannot tell, in one sentence."""
        return presenter("conclusion").answer(self)

    @property
    def reason(self) -> str:
        return presenter("conclusion").reason(self)


class Judged(Result):
    """A result that holds a judgement, and offers its headline as its own."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def judgement(self) -> Judgement: ...

    @property
    def conclusion(self) -> Conclusion:
        return self.judgement.conclusion

    @property
    def power_law(self) -> PowerLaw | None:
        return self.judgement.power_law

    @property
    def exponent(self) -> Exponent | None:
        return self.judgement.exponent

    @property
    def answer(self) -> str:
        return self.judgement.answer

    @property
    def reason(self) -> str:
        return self.judgement.reason


def conclude(
    data: Any,
    *,
    discrete: bool | None = None,
    quantity: Quantity = "degree",
    edges: Floats | None = None,
) -> Judgement:
    """Apply hubtail's own rule to one sample. It draws no random numbers.

    Parameters
    ----------
    data : Sample or array_like
        The degrees, or any other values that are not negative.
    discrete : bool, optional
        Whether they are counts. By default, if they are all whole.
    quantity : {"degree", "strength", "excess strength", "value"}
        What to call them.
    edges : ndarray, optional
        For binned data, the edges. Each value then stands for its bin.

    Returns
    -------
    Judgement

    Examples
    --------
    >>> judgement = conclude([4] * 100)
    >>> judgement.conclusion, judgement.power_law
    ('thin-tailed', 'rejected')
    """
    sample = as_sample(data)
    discrete = resolve_discrete(sample, discrete)
    ranks = Ranks.of(*sample.positive(), discrete)
    enough = Check("positive", ranks.n, thresholds.FEWEST_NODES, ranks.n >= thresholds.FEWEST_NODES)
    median, largest = ranks.median if ranks.n else 0.0, float(sample.values[-1])
    smallest_hub = max(thresholds.HUB_FACTOR * median, discrete * (thresholds.SMALLEST_HUB - 1))
    plain = Judgement(
        finding=Finding.TOO_FEW,
        quantity=quantity,
        n_positive=ranks.n,
        median=median or None,
        largest=largest,
        checks=(enough, Check("largest", largest, smallest_hub, largest > smallest_hub)),
        sample=sample,
    )
    if not enough.met:
        return plain
    if largest / thresholds.HUB_FACTOR <= median:
        return replace(plain, finding=Finding.NO_HUBS)
    evidence = Evidence.of(ranks, edges)
    reach = hubs.exponential_reach(evidence.ranks, sample.n_zeros)
    spread = max(dispersion.ratio / dispersion.limit for dispersion in evidence.dispersions)
    if (top := float(evidence.ranks.values[-1])) > smallest_hub:
        spread = max(spread, top / reach)
    measured = replace(
        plain,
        outliers=evidence.outliers,
        cap=evidence.cap,
        pile_up=evidence.pile_up,
        dispersions=evidence.dispersions,
        checks=(*plain.checks, Check("spread", spread, 1, spread > 1)),
    )
    if spread > 1:
        return _judge_tail(measured, evidence)
    certain = ranks.n >= thresholds.NODES_TO_RULE_OUT_HUBS
    if certain:
        measured = replace(measured, margin=min(found.margin for found in evidence.dispersions))
    if plain.hub_sized and largest > reach:
        return replace(measured, finding=Finding.ONLY_OUTLIERS if certain else Finding.NO_SHAPE)
    return replace(measured, finding=Finding.NO_HUBS if certain else Finding.HUBS_UNSURE)


def _judge_tail(measured: Judgement, evidence: Evidence) -> Judgement:
    """For values that spread more widely than an exponential tail's."""
    hub_sized = measured.hub_sized
    bins, fitted = evidence.tails()
    contests = tuple(tail for tail in fitted if tail.n_tail >= thresholds.FEWEST_NODES)
    if not contests:
        finding = Finding.NO_SHAPE if hub_sized else Finding.HUBS_UNSURE
        no_tail = Check("tails", 0, 1, False)
        return replace(measured, finding=finding, checks=(*measured.checks, no_tail))
    ruling = weigh(contests, evidence)
    rejected = ANSWERS[ruling.finding][1] == "rejected"
    if not hub_sized:
        certain = rejected and measured.n_positive >= thresholds.NODES_TO_RULE_OUT_HUBS
        return replace(measured, finding=Finding.NO_HUBS if certain else Finding.HUBS_UNSURE)
    n = measured.n_positive
    return replace(
        measured,
        finding=ruling.finding,
        margin=ruling.margin,
        exponent=None if rejected else estimate(fitted, ruling.tail, bins, evidence.ranks, n),
        stretch=straight_stretch(bins) if rejected else None,
        deciding=ruling.tail,
        checks=measured.checks + ruling.checks,
        contests=contests,
        bins=bins,
    )
