"""Results in plain words, for the terminal and the reports alike."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.inputs import Input
from hubtail.analysis.network import sides
from hubtail.conclusion.rule import STEEPEST_GAMMA
from hubtail.methods.broido_clauset.taxonomy import category_title
from hubtail.methods.price import PriceTest
from hubtail.methods.tail_index import TailIndex
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.powerlaw.comparison import Comparison

BROIDO_CLAUSET, PRICE, TAIL_INDEX = "Broido and Clauset", "de Solla Price test", "Tail estimators"
OWN_RULE = "hubtail's own rule, not a published method"

CONCLUSION_MEANINGS = {
    "power-law": "a power-law tail is supported",
    "heavy-tailed": "a heavy tail, but not a power law",
    "thin-tailed": "no heavy tail to speak of",
    "undetermined": "too little data to say",
}
CATEGORY_MEANINGS = {
    "strongest": "Nearly every degree sequence has a power-law tail of the classic kind.",
    "strong": "At least half of the degree sequences have a power-law tail of the classic kind.",
    "weak": "A power law cannot be rejected, on tails of 50 nodes or more.",
    "weakest": "A power law cannot be rejected, but mostly on very short tails.",
    "super-weak": "The power law is mostly rejected, but no other law fits clearly better.",
    "not-scale-free": "There is no direct or indirect evidence of a power law.",
}
CLASS_TITLES = {
    "power-law": "power law",
    "hardly-power-law": "hardly power law",
    "not-power-law": "not power law",
    "unavailable": "unavailable",
}
_WHY_THEY_DIFFER = {
    (BROIDO_CLAUSET, True): "accepts any tail that is too short to reject",
    (BROIDO_CLAUSET, False): "asks for a pure power law, in at least half of the sequences",
    (PRICE, True): "lets the tail bend",
    (PRICE, False): "asks for the exact shape that one model of growth gives",
    (TAIL_INDEX, True): "ask only that the far tail is heavy",
    (TAIL_INDEX, False): "find the far tail too steep",
}


class Verdict(NamedTuple):
    """What one published method says."""

    method: str
    outcome: str
    reading: str
    supports: bool | None
    """Whether it speaks for a power law, against one, or neither."""


def verdicts(analysis: Analysis) -> list[Verdict]:
    """The taxonomy of the network, and the other methods on the sequence of the conclusion."""
    found = []
    if taxonomy := analysis.taxonomy:
        meaning = CATEGORY_MEANINGS.get(taxonomy.category or "", "")
        supports = None if taxonomy.category is None else taxonomy.weakest
        reading = f"{meaning} {taxonomy.reason}".strip()
        found.append(Verdict(BROIDO_CLAUSET, category_title(taxonomy.category), reading, supports))
    if analysis.main.price:
        found.append(price_verdict(analysis.main.price))
    if analysis.main.tail_index:
        found.append(index_verdict(analysis.main.tail_index))
    return found


def price_verdict(test: PriceTest) -> Verdict:
    outcome, supports = test.outcome, {"supported": True, "rejected": False}.get(test.outcome)
    reading = " ".join((test.reason, *test.cautions))
    if supports and (test.gamma or 0) >= STEEPEST_GAMMA:  # The model also reaches geometric tails.
        return Verdict(PRICE, f"{outcome}, but steep", reading, None)
    return Verdict(PRICE, outcome, reading, supports)


def index_verdict(index: TailIndex) -> Verdict:
    supports = (
        None if index.classification == "unavailable" else index.classification == "power-law"
    )
    reading = " ".join((index.reason, *index.cautions))
    return Verdict(TAIL_INDEX, CLASS_TITLES[index.classification], reading, supports)


def disagreement(analysis: Analysis) -> str | None:
    """A sentence on why the methods differ from each other, or from the conclusion, if they do."""
    decided = [verdict for verdict in verdicts(analysis) if verdict.supports is not None]
    concluded = {"power-law": True, "undetermined": None}.get(analysis.conclusion, False)
    subjects = {
        BROIDO_CLAUSET: "the taxonomy",
        PRICE: "the Price test",
        TAIL_INDEX: "the estimators",
    }
    clauses = listed(
        [f"{subjects[v.method]} {_WHY_THEY_DIFFER[v.method, bool(v.supports)]}" for v in decided],
        separator="; ",
    )
    stances = {verdict.supports for verdict in decided}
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


def input_facts(understood: Input) -> Iterator[tuple[str, str]]:
    """How the input was understood, as (label, text) rows."""
    yield "Format", understood.format
    if understood.columns:
        yield "Columns", ", ".join(f"{role}: {name}" for role, name in understood.columns.items())
    if understood.n_edges is None:
        yield "Size", counted(understood.n_nodes, "value")
    else:
        traits = [
            counted(understood.n_nodes, "node"),
            counted(understood.n_edges, "edge"),
            "directed" if understood.directed else "undirected",
            "weighted" if understood.weighted else "unweighted",
        ]
        if (understood.n_layers or 1) > 1:
            traits.append(f"{understood.n_layers:,} layers")
        yield "Network", ", ".join(traits)
    if understood.sides:
        yield "Sides", listed([f"{name} ({n:,})" for name, n in understood.sides.items()])
    if understood.dropped:
        yield "Left out", "; ".join(f"{kind}: {n:,}" for kind, n in understood.dropped.items())
    if understood.notes:
        yield "Notes", " ".join(understood.notes)


def fit_facts(result: SampleAnalysis) -> Iterator[tuple[str, str]]:
    """A sample's fit, as (label, text) rows."""
    fit, intervals = result.fit, result.intervals
    alpha, xmin, n_tail = alpha_text(fit, digits=3), number(fit.xmin), f"{fit.n_tail:,}"
    if intervals:
        share = f"{intervals.confidence:.0%} interval"
        alpha += f"  ({share} {intervals.alpha[0]:.3f} to {intervals.alpha[1]:.3f})"
        n_tail += f"  ({intervals.n_tail[0]:,} to {intervals.n_tail[1]:,})"
        if not fit.xmin_fixed:
            xmin += f"  ({number(intervals.xmin[0])} to {number(intervals.xmin[1])})"
    elif not fit.at_bound:
        alpha += f"  (standard error {fit.alpha_stderr:.2g}, given xmin)"
    yield "Exponent, alpha", alpha
    yield "Start of tail, xmin", xmin + "  (fixed)" * fit.xmin_fixed
    if fit.xmax is not None:
        yield "End of tail, xmax", f"{number(fit.xmax)}  ({fit.n_above_xmax:,} above it left out)"
    yield "Values in the tail", n_tail
    zeros = f", with {counted(fit.n_zeros, 'zero')} left out of the fit" * bool(fit.n_zeros)
    yield "Values in all", f"{fit.n:,}, {'discrete' if fit.discrete else 'continuous'}{zeros}"
    yield "KS distance", f"{fit.ks:.4f}"


def goodness_reading(test: GoodnessOfFit) -> str:
    if test.plausible:
        meaning = (
            "so the power law is not rejected. A high p means that a true power law often fits "
            "no better than this; it does not rule out other laws."
        )
    else:
        meaning = (
            "so the power law is rejected. A p below 0.1 means that a true power law seldom fits "
            "as badly as this."
        )
    degenerate = f", {test.n_degenerate:,} of them constant" * bool(test.n_degenerate)
    return f"p = {pvalue_text(test.pvalue)} ({test.replicates:,} replicates{degenerate}), {meaning}"


def comparison_reading(test: Comparison) -> str:
    if test.favours is None:
        limit = test.alternative.limit == "pareto"
        return "its best fit is a power law" if limit else "cannot be told apart"
    return "fits better" if test.favours == test.alternative.name else "fits worse"


def alpha_text(fit: Fit, digits: int = 2) -> str:
    return f"steeper than {fit.alpha:g}" if fit.at_bound else f"{fit.alpha:.{digits}f}"


def gamma_text(gamma: float | None) -> str:
    if gamma is None:
        return "–"
    return "∞" if math.isinf(gamma) else f"{gamma:.2f}" if gamma < 100 else f"{gamma:,.0f}"


def pvalue_text(pvalue: float | None) -> str:
    if pvalue is None:
        return "–"
    # Enough digits that a p just under a threshold is not shown as on it.
    return "<0.0001" if pvalue < 1e-4 else f"{pvalue:.4f}" if pvalue < 0.101 else f"{pvalue:.3f}"


def pvalue_relation(pvalue: float) -> str:
    """What follows the letter p, as in "= 0.123" or "< 0.0001"."""
    text = pvalue_text(pvalue)
    return f"< {text[1:]}" if text.startswith("<") else f"= {text}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value % 1 == 0 and value < 1e15 else f"{value:,.6g}"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def listed(items: list[str], separator: str = ", ") -> str:
    if len(items) < 3:
        return (" and " if separator == ", " else separator).join(items)
    return f"{separator.join(items[:-1])}{separator}and {items[-1]}"
