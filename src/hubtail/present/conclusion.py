"""Every word and table about hubtail's own conclusion. Its pictures are in plots/judgement.py."""

from collections.abc import Iterator, Sequence

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.network import sides
from hubtail.conclusion import rule
from hubtail.conclusion.evidence import Contest
from hubtail.methods.registry import METHODS
from hubtail.powerlaw.laws import Cutoff, Lognormal, Weibull
from hubtail.present import prose
from hubtail.present.methods.registry import verdicts
from hubtail.present.tables import Check, Table

OWN_RULE = "hubtail's own rule, not a published method"

CONCLUSION_MEANINGS = {
    "power-law": "a power-law tail is supported",
    "heavy-tailed": "a heavy tail, but not a power law",
    "thin-tailed": "no heavy tail to speak of",
    "undetermined": "too little data to say",
}
RIVAL_LABELS = {law.name: law.label for law in (Lognormal, Weibull, Cutoff)}
_OWN_RULE = (
    "hubtail's own summary rule, which looks for a tail wider than an exponential and then "
    "compares a shifted power law with log-normal, Weibull and cut-off power-law tails,"
)


def methods_sentence(conclusion: str) -> str:
    return f"The outcome of {_OWN_RULE} was “{conclusion}”."


def disagreement(analysis: Analysis) -> str | None:
    """A sentence on why the methods differ from each other, or from the conclusion, if they do."""
    decided = [(v.stance, v.view.asks[v.stance]) for v in verdicts(analysis) if v.stance]
    concluded = {"power-law": "supports", "undetermined": None}.get(analysis.conclusion, "rejects")
    clauses = prose.listed([clause for _, clause in decided], separator="; ")
    stances = {stance for stance, _ in decided}
    if len(stances) > 1:
        return f"The methods disagree because they ask different things: {clauses}."
    if stances and concluded is not None and concluded not in stances:
        return (
            "The conclusion differs because it sets a shifted power law against its rivals on a "
            f"long tail, whereas {clauses}."
        )
    return None


def sample_disagreement(result: SampleAnalysis) -> str | None:
    """A sentence on why the conclusion differs from the goodness-of-fit test, if it does."""
    test, judgement = result.goodness_of_fit, result.judgement
    if test is None or judgement is None:
        return None
    if test.plausible and judgement.conclusion in ("heavy-tailed", "thin-tailed"):
        return (
            f"The test below does not reject a power law on the top {result.fit.n_tail:,} values. "
            "The conclusion starts from the whole upper half, and asks if other laws do better."
        )
    if not test.plausible and judgement.conclusion == "power-law":
        return (
            "The test below rejects a pure power law. The conclusion allows a shift, which lets "
            "the start of the tail bend."
        )
    return None


def other_sides(analysis: Analysis) -> list[SequenceAnalysis]:
    """The whole graph's other side, for a directed or bipartite network."""
    return [side for side in sides(analysis.sequences) if side is not analysis.main]


def rule_checks(judgement: rule.Judgement, discrete: bool) -> Iterator[Check]:
    """What the conclusion "power-law" needs, as far as the rule went before it decided."""
    n, median, largest = judgement.n_positive, judgement.median, judgement.largest
    yield Check(
        "Values above zero", f"{rule.FEWEST_NODES} or more", f"{n:,}", n >= rule.FEWEST_NODES
    )
    if median is None or n < rule.FEWEST_NODES:
        return
    needed = f"over {rule.HUB_FACTOR} × the median ({prose.number(median)})"
    if discrete:
        needed += f", and at least {rule.SMALLEST_HUB}"
    hubs = largest / rule.HUB_FACTOR > median and largest >= rule.SMALLEST_HUB * discrete
    yield Check("Largest value", needed, prose.number(largest), hubs)
    if not judgement.dispersions:
        return
    widest = max(judgement.dispersions, key=lambda spread: spread.ratio / spread.limit)
    needed = f"over {widest.limit:.2f} × an exponential tail's"
    subject = f"Variance from {prose.number(widest.xmin)} up"
    yield Check(subject, needed, f"{widest.ratio:,.2f}", widest.ratio > widest.limit)
    if judgement.contests:
        yield from _contest_checks(judgement.contests[-1])
    elif widest.ratio > widest.limit:
        needed = f"{rule.FEWEST_NODES} or more, and three different ones"
        yield Check("Values above the median", needed, "fewer", False)


def _contest_checks(tail: Contest) -> Iterator[Check]:
    lead = tail.leads[tail.rival]
    yield Check(
        f"Values in the tail, from {prose.number(tail.xmin)} up",
        f"{rule.POWER_LAW_NODES} or more",
        f"{tail.n_tail:,}",
        tail.n_tail >= rule.POWER_LAW_NODES,
    )
    yield Check(
        "KS distance",
        f"{tail.ks_limit:.4f} or less, for the power law or its best rival",
        f"{tail.ks:.4f}",
        tail.ks <= tail.ks_limit,
    )
    yield Check(
        f"Lead of the best rival ({RIVAL_LABELS[tail.rival]})",
        f"{rule.DECISIVE_LEAD:g} or less, in log-likelihood",
        f"{lead:z,.2f}",
        lead <= rule.DECISIVE_LEAD,
    )
    gamma = prose.gamma_text(tail.gamma)
    yield Check(
        "Exponent, gamma", f"under {rule.STEEP_GAMMA:g}", gamma, tail.gamma < rule.STEEP_GAMMA
    )
    yield Check(
        "Span of the tail",
        f"a factor of {rule.POWER_LAW_SPAN} or more",
        f"{tail.span:,.2f}" if tail.span < 100 else f"{tail.span:,.0f}",
        tail.span >= rule.POWER_LAW_SPAN,
    )


def methods_checks(sequence: SequenceAnalysis) -> Iterator[Check]:
    """The rule's last step, which applies only if every method was run."""
    if sequence.findings.keys() == METHODS.keys() and sequence.judgement.contests:
        against, most = list(sequence.stances.values()).count("rejects"), len(METHODS)
        yield Check(
            "Published methods that reject it", f"fewer than {most}", str(against), against < most
        )


def contests_table(contests: Sequence[Contest]) -> Table:
    rivals = list(contests[0].leads)
    rows = [
        (
            prose.number(tail.xmin),
            f"{tail.n_tail:,}",
            prose.gamma_text(tail.gamma),
            f"{tail.shift:,.3g}" if abs(tail.shift) < 999 else f"{tail.shift:,.0f}",
            *(f"{tail.leads[rival]:z,.2f}" for rival in rivals),
            f"{tail.ks:.4f}",
            f"{tail.ks_limit:.4f}",
        )
        for tail in contests
    ]
    names = (RIVAL_LABELS[rival].removeprefix("power law ") for rival in rivals)
    header = "From", "Values", "gamma", "shift", *(f"Lead: {n}" for n in names), "KS", "KS limit"
    legend = (
        "The shifted power law falls as (x + shift) to the power −gamma. The tail is halved until "
        "some law fits it, and the last row decides."
    )
    return Table("The tails that were tried", header, rows, tuple(range(len(header))), legend)
