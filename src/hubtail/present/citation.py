"""A paragraph for a paper's methods section."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.analysis.inputs import Input
from hubtail.analysis.network import sides
from hubtail.conclusion import Judgement
from hubtail.present import conclusion, facts, prose, references, summary, weighing
from hubtail.present.methods.registry import VIEWS, views_of
from hubtail.present.powerlaw import fit_sentence
from hubtail.present.references import Cite, Reference


class MethodsSection(NamedTuple):
    paragraph: str
    references: list[str]
    bibtex: str

    def __str__(self) -> str:
        """The paragraph, then a blank line, then one line for each work that it cites."""
        return "\n".join((self.paragraph, "", *self.references))


def with_references(sentences: Callable[[Cite], Iterable[str]]) -> MethodsSection:
    """Join ``sentences``, and list hubtail and the works that they cite."""
    cited: set[Reference] = set()

    def cite(work: Reference) -> str:
        cited.add(work)
        return f"({work.short})"

    paragraph = " ".join(sentences(cite))
    works = sorted(cited)
    return MethodsSection(
        paragraph,
        [*(work.full for work in works), references.HUBTAIL],
        "\n\n".join([*(work.bibtex for work in works), references.HUBTAIL_BIBTEX]),
    )


def methods_paragraph(result: Analysis | SampleAnalysis) -> str:
    return str(methods_section(result))


def methods_section(result: Analysis | SampleAnalysis) -> MethodsSection:
    if isinstance(result, Analysis):
        return with_references(partial(_network, result))
    return with_references(partial(_sample, result))


def _opening(result: Analysis | SampleAnalysis, subject: str) -> str:
    version = result.provenance.versions["hubtail"]
    return f"We analysed {subject} with hubtail {version} (random seed {result.seed})."


def _comparing(judgement: Judgement) -> str:
    """So that a reader does not take a published method's exponent for the one to quote."""
    own = ", which fit other laws and tails, and so give exponents of their own"
    return f"For comparison we also ran published methods{own if judgement.exponent else ''}."


def _subject(understood: Input) -> str:
    nodes = prose.counted(understood.n_nodes, "node")
    if understood.n_edges is None:
        return f"the degrees of {nodes}"
    kind = "a directed" if understood.directed else "an undirected"
    edges = prose.counted(facts.edges_used(understood), "edge")
    return f"{'a two-mode' if understood.sides else kind} network of {nodes} and {edges}"


def _network(analysis: Analysis, cite: Cite) -> Iterator[str]:
    main, both = analysis.main, sides(analysis.sequences)
    yield _opening(analysis, _subject(analysis.input))
    if analysis.weighing:
        yield from weighing.methods_sentences(analysis.weighing, main.name, main.judgement)
    if both[1:]:
        alike = len({(side.conclusion, side.power_law) for side in both}) == 1
        because = "has the largest node" if alike else "has the heavier tail"
        yield f"We report {summary.side_name(analysis, main)}, which {because}."
    yield from conclusion.methods_sentences(main.judgement)
    for side in both:
        if side is not main:
            power_law = f" (power law {side.power_law})" if side.power_law else ""
            name = summary.side_name(analysis, side)
            yield f"For {name}, the outcome was “{side.conclusion}”{power_law}."
    yield _comparing(main.judgement)
    views = views_of(main)
    for view, _ in views:
        yield from view.network_sentences(analysis, cite)
    if len(analysis.sequences) > 1:
        yield f"The results that follow are for the sequence “{analysis.about}”."
    for view, finding in views:
        yield from view.sentences(finding, analysis.provenance.options, cite)


def _sample(result: SampleAnalysis, cite: Cite) -> Iterator[str]:
    fit = result.fit
    yield _opening(result, "the data")
    if result.judgement:
        yield from conclusion.methods_sentences(result.judgement)
        yield _comparing(result.judgement)
    start = "fixed in advance" if fit.xmin_fixed else "chosen by the Kolmogorov–Smirnov distance"
    if fit.xmin_range:
        start += f" between {fit.xmin_range[0]:g} and {fit.xmin_range[1]:g}"
    limits = f", truncated at {prose.number(fit.xmax)}" if fit.xmax else ""
    limits += f", with the exponent bounded at {fit.max_alpha:g}" if fit.max_alpha else ""
    counted = "observations, counted in bins," if fit.binned else "observations"
    yield (
        f"We fitted a {'discrete' if fit.discrete else 'continuous'} power law to {fit.n:,} "
        f"{counted} by maximum likelihood{limits}; the start of the tail was {start} "
        f"{cite(references.VIRKAR if fit.binned else references.CLAUSET)}."
    )
    yield fit_sentence(fit, result.goodness_of_fit)
    if intervals := result.intervals:
        yield (
            f"From {intervals.replicates:,} bootstrap replicates, the {intervals.confidence:.0%} "
            f"interval for that exponent is {intervals.alpha[0]:.2f} to {intervals.alpha[1]:.2f}."
        )
    tests = [
        f"{test.alternative.label} (R = {test.ratio:z,.2f}, {prose.p_is(test.pvalue)})"
        for test in result.comparisons.values()
    ]
    yield f"The log-likelihood ratios, positive for the power law, were: {prose.listed(tests)}."
    if result.tail_index:
        yield from VIEWS["tail-index"].sentences(result.tail_index, result.provenance.options, cite)
