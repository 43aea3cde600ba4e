"""Results as rows of text, for the terminal and the reports alike."""

from collections.abc import Sequence
from typing import NamedTuple

from hubtail.analysis import SequenceAnalysis
from hubtail.methods.tail_index import TailIndex
from hubtail.networks import DegreeSequence
from hubtail.powerlaw.comparison import Comparison
from hubtail.present import prose


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    numeric: tuple[int, ...]
    """The columns that are aligned to the right."""
    legend: str = ""


def degrees_table(sequences: Sequence[DegreeSequence]) -> Table:
    rows = [
        (
            sequence.name,
            f"{sequence.n:,}",
            f"{sequence.mean:,.2f}",
            prose.number(sequence.values[-1]),
            "yes" if sequence.votes else f"no: {sequence.no_vote_reason}",
        )
        for sequence in sequences
    ]
    header = "Sequence", "Nodes", "Mean", "Largest", "Votes in the category"
    return Table("Degree sequences", header, rows, (1, 2, 3))


def taxonomy_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """Broido and Clauset's evidence on each sequence."""
    rows = []
    for sequence in sequences:
        fit, test = sequence.fit, sequence.goodness_of_fit
        evidence = "no estimate", "–", "–", "–", "–"
        if fit and test:
            evidence = (
                prose.alpha_text(fit),
                prose.number(fit.xmin),
                f"{fit.n_tail:,}",
                prose.pvalue_text(test.pvalue),
                ", ".join(_winner(sequence.comparisons[name]) for name in sequence.beaten_by)
                or "none",
            )
        rows.append((sequence.name + " *" * (not sequence.votes), f"{sequence.n:,}", *evidence))
    legend = (
        "The power law has exponent alpha, on the tail of nodes with degree xmin or more. It is "
        "rejected if p is below 0.1."
    )
    if any(sequence.fit is None for sequence in sequences):
        legend += " There is no estimate without two different degrees above zero."
    header = "Sequence", "Nodes", "alpha", "xmin", "Tail", "p", "Better laws"
    return Table(f"{prose.BROIDO_CLAUSET}, by sequence", header, rows, (1, 2, 3, 4, 5), legend)


def _winner(test: Comparison) -> str:
    """An alternative that wins at its limit shows no bend, only a different exponent."""
    return test.alternative.label.removeprefix("power law with ") + " (as a pure power law)" * (
        test.alternative.limit == "pareto"
    )


def outcomes_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """The other two methods, and the conclusion, on each sequence."""
    header = ["Sequence"]
    header += ["Price test"] * (sequences[0].price is not None)
    header += ["Tail estimators"] * (sequences[0].tail_index is not None)
    rows = []
    for sequence in sequences:
        row = [sequence.name]
        if sequence.price:
            row.append(prose.price_verdict(sequence.price).outcome)
        if sequence.tail_index:
            row.append(prose.CLASS_TITLES[sequence.tail_index.classification])
        rows.append((*row, sequence.conclusion))
    return Table("Outcomes, by sequence", (*header, "Conclusion"), rows, ())


def comparisons_table(comparisons: dict[str, Comparison]) -> Table:
    rows = [
        (
            test.alternative.label,
            f"{test.ratio:z,.2f}",
            prose.pvalue_text(test.pvalue),
            prose.comparison_reading(test),
        )
        for test in comparisons.values()
    ]
    legend = (
        "R is the log-likelihood ratio, and a positive one favours the power law. Here a low p "
        "(below 0.1) picks a winner: it means that the sign of R is unlikely to be chance."
    )
    legend = " ".join([legend, *(note for test in comparisons.values() for note in test.cautions)])
    header = "Alternative", "R", "p", "Beside the power law, it"
    return Table("Does another law fit the tail better?", header, rows, (1, 2), legend)


def estimators_table(index: TailIndex) -> Table:
    header = ["Estimator", "gamma", "xi", "k"]
    rows = []
    for estimate in index.estimates:
        row = [estimate.name.capitalize(), prose.gamma_text(estimate.gamma), "–", "–"]
        if estimate.xi is not None:
            row[2:] = f"{estimate.xi:.3f}", f"{estimate.k:,}" + " (few)" * estimate.few_points
        if index.spread:
            found = [xi for xi in getattr(index.spread, estimate.name) if xi is not None]
            row.append(f"{min(found):.3f} to {max(found):.3f}" if found else "–")
        rows.append(tuple(row))
    if index.spread:
        header.append(f"xi over {len(index.spread.seeds)} seeds")
    legend = "gamma = 1 + 1/xi is the exponent, estimated from the k largest values."
    return Table(prose.TAIL_INDEX, tuple(header), rows, (1, 2, 3), legend)
