"""The tables that only the report has room for."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from hubtail.analysis import SequenceAnalysis
from hubtail.analysis.provenance import Provenance
from hubtail.conclusion import rule
from hubtail.conclusion.evidence import Contest
from hubtail.methods.broido_clauset.taxonomy import Taxonomy, category_title
from hubtail.methods.price import PriceTest
from hubtail.powerlaw import Fit
from hubtail.powerlaw.laws import Cutoff, Lognormal, Weibull
from hubtail.present import prose, tables
from hubtail.present.tables import Table

RIVAL_LABELS = {law.name: law.label for law in (Lognormal, Weibull, Cutoff)}


class Check(NamedTuple):
    """One line of a checklist."""

    subject: str
    needed: str
    found: str
    met: bool


def rule_checks(judgement: rule.Judgement, discrete: bool) -> Iterator[Check]:
    """What the conclusion "power-law" needs, as far as the rule went before it decided."""
    n, median, largest = judgement.n_positive, judgement.median, judgement.largest
    yield Check(
        "Values above zero", f"{rule.FEWEST_NODES} or more", f"{n:,}", n >= rule.FEWEST_NODES
    )
    if median is None or n < rule.FEWEST_NODES:
        return
    needed = f"over {rule.HUB_FACTOR} × the median ({prose.number(median)})"
    needed += f", and at least {rule.SMALLEST_HUB}" * discrete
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
    """The rule's last step, which applies only if all three methods gave a result."""
    test, price, index = sequence.goodness_of_fit, sequence.price, sequence.tail_index
    if test and price and index and sequence.judgement.contests:
        stances = prose.price_verdict(price).supports, prose.index_verdict(index).supports
        against = [test.plausible, *stances].count(False)
        yield Check("Published methods that reject it", "fewer than 3", str(against), against < 3)


def taxonomy_checks(taxonomy: Taxonomy) -> Iterator[Check]:
    categories = [criterion.category for criterion in taxonomy.criteria]
    for position, criterion in enumerate(taxonomy.criteria):
        name = category_title(criterion.category)
        if categories.count(criterion.category) > 1:
            name += f", part {categories[: position + 1].count(criterion.category)}"
        needed = f"{criterion.requirement}, in {criterion.percent}% of the voting sequences"
        yield Check(name, needed, f"{criterion.passing:,} of {taxonomy.n_votes:,}", criterion.met)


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


def sequences_table(sequences: Sequence[SequenceAnalysis], with_taxonomy: bool) -> Table:
    """The terminal's tables of sequences, side by side."""
    outcomes = tables.outcomes_table(sequences)
    if with_taxonomy:
        figures = tables.taxonomy_table(sequences)
        shown = range(1, len(figures.header))
    else:
        figures = tables.degrees_table([sequence.sample for sequence in sequences])
        shown = range(1, len(figures.header) - 1)  # The last is about votes.

    def joined(outcome: tuple[str, ...], figure: tuple[str, ...]) -> tuple[str, ...]:
        name, *methods, conclusion = outcome
        return name, conclusion, *(figure[column] for column in shown), *methods

    return Table(
        "Degree sequences",
        joined(outcomes.header, figures.header),
        list(map(joined, outcomes.rows, figures.rows)),
        tuple(column + 1 for column in figures.numeric),
        figures.legend,
    )


def fit_facts(fit: Fit) -> Iterator[tuple[str, str]]:
    yield "Exponent, alpha", prose.alpha_text(fit, digits=3)
    yield "Start of tail, xmin", prose.number(fit.xmin)
    yield "Nodes in the tail", f"{fit.n_tail:,} of {fit.n:,}"
    yield "KS distance", f"{fit.ks:.4f}"


def price_facts(test: PriceTest) -> Iterator[tuple[str, str]]:
    yield "Cutoff", f"degree {test.cutoff:,}"
    yield "Nodes in the tail", f"{test.n_tail:,}"
    if test.w is not None:
        yield "Fitted w and m", f"{test.w:,.5g} and {test.m:,}"
        yield "Exponent, 2 + w/m", prose.gamma_text(test.gamma)
    if test.statistic is not None:
        yield "Largest residual", f"{test.statistic:.2f}"
        yield "p", f"{prose.pvalue_text(test.pvalue)} ({test.replicates:,} grown networks)"
        for share in sorted({test.sensitivity, test.finest_sensitivity or test.sensitivity}):
            yield f"Power at {100 * share:g}%", f"{test.power[share]:.1%}"


def provenance_facts(provenance: Provenance) -> Iterator[tuple[str, str]]:
    options = dict(provenance.options)
    reading = options.pop("reading")
    yield "Seed", str(provenance.seed)
    yield "Options", _settings(options)
    if reading:
        yield "Reading options", _settings(reading)
    yield "Input SHA-256", provenance.input_sha256
    yield (
        "Software",
        ", ".join(f"{name} {version}" for name, version in provenance.versions.items()),
    )


def _settings(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={_without_folders(value)!r}" for name, value in options.items())


def _without_folders(value: Any) -> Any:
    """A report is for sending on, and the sender's folders are no part of the result."""
    if isinstance(value, str) and PurePath(value).is_absolute():
        return PurePath(value).name or value
    return value
