"""Broido and Clauset's method in the terminal, a report and a methods section."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.conclusion import Judgement
from hubtail.methods.broido_clauset.method import METHOD, FitAndTests
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA, Taxonomy
from hubtail.methods.method import Stance
from hubtail.powerlaw import Fit
from hubtail.powerlaw.comparison import Comparison
from hubtail.present import prose, references
from hubtail.present.differences import Standing, differs
from hubtail.present.methods.broido_clauset import difference
from hubtail.present.methods.broido_clauset.words import CATEGORY_MEANINGS, category_title
from hubtail.present.methods.view import Verdict, View
from hubtail.present.powerlaw import alpha_text, fit_sentence, goodness_reading
from hubtail.present.references import Cite
from hubtail.present.tables import Check, Table

_MOST_FOOTNOTES = 6


class BroidoClausetView(View[FitAndTests]):
    title = heading = "Broido and Clauset"
    pools_sequences = True

    @property
    def anchor(self) -> str:
        return "taxonomy"

    def outcome(self, found: FitAndTests) -> str:
        if found.goodness_of_fit is None:
            return "no estimate"
        return "not rejected" if found.goodness_of_fit.plausible else "rejected"

    def reading(self, found: FitAndTests) -> str:
        test = found.goodness_of_fit
        return goodness_reading(test) if test else str(found.no_fit_reason)

    def gist(self, found: FitAndTests) -> str:
        if (test := found.goodness_of_fit) is None:
            return "can fit no power law"
        return f"{'does not reject' if test.plausible else 'rejects'} a pure power law"

    def difference(self, found: FitAndTests, judgement: Judgement) -> str:
        assert found.fit and found.goodness_of_fit
        return difference.of_test(found.fit, found.goodness_of_fit, judgement)

    def asides(self, found: FitAndTests, judgement: Judgement) -> list[str]:
        return difference.asides(found.fit, found.comparisons, judgement) if found.fit else []

    def network_standing(self, analysis: Analysis) -> Standing:
        _, category, _, stance = self.network_verdict(analysis)
        if stance is None:
            return Standing(
                self.title,
                "no category, as the network is too sparse or too dense for it",
                "undecided",
            )
        verb = "does not reject" if stance == "supports" else "rejects"
        gist = f"{verb} a pure power law (its category “{category}”)"
        if differs(stance, analysis.main.judgement):
            return Standing(self.title, gist, "differs", difference.of_category(analysis))
        return Standing(self.title, gist, "agrees")

    def network_verdict(self, analysis: Analysis) -> Verdict:
        taxonomy = analysis.taxonomy
        assert taxonomy is not None
        if taxonomy.category is None:
            return Verdict(self, category_title(None), taxonomy.reason, None)
        reading = f"{CATEGORY_MEANINGS[taxonomy.category]} {taxonomy.reason}"
        stance: Stance = "supports" if taxonomy.weakest else "rejects"
        return Verdict(self, category_title(taxonomy.category), reading, stance)

    def network_sentences(self, analysis: Analysis, cite: Cite) -> Iterator[str]:
        taxonomy = analysis.taxonomy
        assert taxonomy is not None
        if analysis.input.n_edges is not None:
            sequences = prose.counted(len(analysis.sequences), "degree sequence")
            yield (
                f"The network was reduced to {sequences}, of which {taxonomy.n_votes:,} counted "
                "towards its category."
            )
        if any(sequence.fit for sequence in analysis.sequences):
            yield (
                "We fitted discrete power laws by maximum likelihood, with the exponent bounded "
                f"at {MAX_ALPHA} and the start of the tail chosen by the Kolmogorov–Smirnov "
                f"distance {cite(references.CLAUSET)}, tested each fit against "
                f"{analysis.provenance.options['replicates']:,} bootstrap replicates, and "
                "compared it with exponential, log-normal, Weibull and cut-off power-law tails by "
                "likelihood ratio."
            )
        else:
            yield "No power law could be fitted, for lack of two different degrees."
        category = (
            f"is {category_title(taxonomy.category)}" if taxonomy.category else "has no category"
        )
        yield f"In the scale-free taxonomy {cite(references.BROIDO)}, the network {category}."

    def sentences(
        self, found: FitAndTests, options: Mapping[str, Any], cite: Cite
    ) -> Iterator[str]:
        if found.fit:
            yield fit_sentence(found.fit, found.goodness_of_fit)

    def sequences_table(self, sequences: Sequence[SequenceAnalysis]) -> Table:
        rows = []
        for sequence in sequences:
            fit, test = sequence.fit, sequence.goodness_of_fit
            evidence = "no estimate", "–", "–", "–", "–"
            if fit and test:
                evidence = (
                    alpha_text(fit),
                    prose.number(fit.xmin),
                    f"{fit.n_tail:,}",
                    prose.pvalue_text(test.pvalue),
                    ", ".join(_winner(sequence.comparisons[law]) for law in sequence.beaten_by)
                    or "none",
                )
            name = sequence.name if sequence.votes else f"{sequence.name} *"
            rows.append((name, f"{sequence.n:,}", *evidence))
        legend = (
            "The power law has exponent alpha, on the tail of nodes with degree xmin or more. It "
            "is rejected if p is below 0.1."
        )
        if any(sequence.fit is None for sequence in sequences):
            legend += " There is no estimate without two different degrees above zero."
        header = "Sequence", "Nodes", "alpha", "xmin", "Tail", "p", "Better laws"
        return Table(
            f"{self.title}, by sequence",
            header,
            rows,
            (1, 2, 3, 4, 5),
            legend,
            _no_votes(sequences),
        )

    def checks(self, taxonomy: Taxonomy) -> Iterator[Check]:
        categories = [criterion.category for criterion in taxonomy.criteria]
        for position, criterion in enumerate(taxonomy.criteria):
            name = category_title(criterion.category)
            if categories.count(criterion.category) > 1:
                name += f", part {categories[: position + 1].count(criterion.category)}"
            needed = f"{criterion.requirement}, in {criterion.percent}% of the voting sequences"
            yield Check(
                name, needed, f"{criterion.passing:,} of {taxonomy.n_votes:,}", criterion.met
            )

    def facts(self, fit: Fit) -> Iterator[tuple[str, str]]:
        yield "Exponent, alpha", alpha_text(fit, digits=3)
        yield "Start of tail, xmin", prose.number(fit.xmin)
        yield "Nodes in the tail", f"{fit.n_tail:,} of {fit.n:,}"
        yield "KS distance", f"{fit.ks:.4f}"


def _winner(test: Comparison) -> str:
    """An alternative that wins at its limit shows no bend, only a different exponent."""
    label = test.alternative.label.removeprefix("power law with ")
    return f"{label} (as a pure power law)" if test.alternative.limit == "pareto" else label


def _no_votes(sequences: Sequence[SequenceAnalysis]) -> tuple[str, ...]:
    silent = [sequence for sequence in sequences if not sequence.votes]
    if len(silent) <= _MOST_FOOTNOTES:
        return tuple(f"* No vote ({s.name}): {s.no_vote_reason}." for s in silent)
    kinds = dict.fromkeys(s.sample.no_vote.kind for s in silent if s.sample.no_vote)
    return (f"* No vote: {', or '.join(kinds)}. 'hubtail degrees' gives each reason.",)


VIEW = BroidoClausetView(METHOD)
