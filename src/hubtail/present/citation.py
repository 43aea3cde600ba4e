"""A paragraph for a paper's methods section."""

from collections.abc import Iterator
from typing import NamedTuple

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.present import conclusion, prose, references
from hubtail.present.methods.registry import VIEWS, views_of
from hubtail.present.powerlaw import fit_sentence
from hubtail.present.references import Cite, Reference


class MethodsSection(NamedTuple):
    paragraph: str
    references: list[str]


def methods_paragraph(result: Analysis | SampleAnalysis) -> str:
    """The paragraph, then a blank line, then one line for each work that it cites."""
    paragraph, cited = methods_section(result)
    return "\n".join((paragraph, "", *cited))


def methods_section(result: Analysis | SampleAnalysis) -> MethodsSection:
    cited: set[Reference] = set()

    def cite(work: Reference) -> str:
        cited.add(work)
        return f"({work.short})"

    sentences = _network(result, cite) if isinstance(result, Analysis) else _sample(result, cite)
    version = result.provenance.versions["hubtail"]
    subject = "degree distribution" if isinstance(result, Analysis) else "data"
    opening = f"We analysed the {subject} with hubtail {version} (random seed {result.seed})."
    paragraph = " ".join((opening, *sentences))
    return MethodsSection(paragraph, sorted(work.full for work in cited))


def _network(analysis: Analysis, cite: Cite) -> Iterator[str]:
    views = views_of(analysis.main)
    for view, _ in views:
        yield from view.network_sentences(analysis, cite)
    if len(analysis.sequences) > 1:
        yield f"The results that follow are for the sequence “{analysis.about}”."
    for view, finding in views:
        yield from view.sentences(finding, analysis.provenance.options, cite)
    yield from conclusion.methods_sentences(analysis.main.judgement)


def _sample(result: SampleAnalysis, cite: Cite) -> Iterator[str]:
    fit = result.fit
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
            f"interval for the exponent is {intervals.alpha[0]:.2f} to {intervals.alpha[1]:.2f}."
        )
    tests = [
        f"{test.alternative.label} (R = {test.ratio:z,.2f}, {prose.p_is(test.pvalue)})"
        for test in result.comparisons.values()
    ]
    yield f"The log-likelihood ratios, positive for the power law, were: {prose.listed(tests)}."
    if result.tail_index:
        yield from VIEWS["tail-index"].sentences(result.tail_index, result.provenance.options, cite)
    if result.judgement:
        yield from conclusion.methods_sentences(result.judgement)
