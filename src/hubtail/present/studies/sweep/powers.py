"""A sweep over powers, in words."""

from collections.abc import Iterator
from typing import Any

from hubtail.present import prose
from hubtail.present.references import Cite, Reference
from hubtail.present.studies.page import Figure, Page, Section
from hubtail.present.studies.rows import CONCLUSION_HEADER, conclusion_cells
from hubtail.present.studies.sweep import words
from hubtail.present.tables import Table
from hubtail.studies.sweep import PowerSweep
from hubtail.studies.sweep.fit_index import R2_CUT

ZHANG = Reference(
    "Zhang, B.; Horvath, S.",
    2005,
    "A general framework for weighted gene co-expression network analysis",
    "Statistical Applications in Genetics and Molecular Biology",
    4,
    "17",
    "10.2202/1544-6115.1128",
)
LANGFELDER = Reference(
    "Langfelder, P.; Horvath, S.",
    2008,
    "WGCNA: an R package for weighted correlation network analysis",
    "BMC Bioinformatics",
    9,
    "559",
    "10.1186/1471-2105-9-559",
)
NO_TEST = (
    "R² helps to choose a power, but is no test: on 10,000 simulated values it passed 0.8 for "
    "most exponential samples, which have no hubs, and for under one true power law in ten."
)
"""Measured by the check wgcna-r2 in verification/."""

_ENOUGH_SAMPLES = 15
_FIGURES = (
    Figure(
        "r2",
        "WGCNA's index at each power",
        "R², made negative where the slope is positive. Each mark shows hubtail's own answer.",
    ),
    Figure("connectivity", "Mean connectivity", "The mean over the genes, at each power."),
    Figure(
        "exponent",
        "hubtail's answer at each power",
        "Where a power law is possible, the exponent is drawn with its 95% interval.",
    ),
    Figure("ccdf", "The tails", "The share of genes at or above each connectivity."),
)


def page(result: PowerSweep) -> Page:
    steps = result.table["power"].to_list()
    lines = []
    if result.power is None:
        headline = f"No power reaches WGCNA's R² of {R2_CUT}."
    else:
        at = steps.index(result.power)
        row, judgement = result.table.row(at, named=True), result.judgements[at]
        headline = f"WGCNA's rule chooses power {result.power:g}, where R² is {row['r2']:.2f}."
        lines.append(f"Is the network scale-free there? {judgement.answer} {judgement.reason}")
        if row["slope"] > 0:
            lines.append("The slope there is positive, the opposite of a scale-free network's.")
    runs = [f"at {span}, {said}" for span, said in words.stretches(steps, result.judgements)]
    lines += [f"By hubtail's own rule: {'; '.join(runs)}.", NO_TEST]
    if result.n_samples and result.n_samples < _ENOUGH_SAMPLES:
        lines.append(f"With only {result.n_samples} samples, many correlations are due to chance.")
    reasons = [(f"{p:g}", reason) for p, reason in result.table["power", "reason"].rows()]
    return Page(
        question="Which power, and is the co-expression network scale-free?",
        subject=words.subject(result.input),
        headline=headline,
        lines=lines,
        sections=[
            Section("At each power", table=_table(result), figures=_FIGURES),
            Section("Why", facts=reasons, report_only=True),
        ],
        inputs={"": result.input},
    )


def sentences(result: PowerSweep, cite: Cite) -> Iterator[str]:
    steps = result.table["power"].to_list()
    source = "a matrix of correlations"
    if result.n_samples:
        source = f"Pearson correlations over {result.n_samples:,} samples (complete pairs)"
    yield (
        f"With hubtail {result.provenance.versions['hubtail']}, we built "
        f"{'a signed' if result.signed else 'an unsigned'} weighted co-expression network of "
        f"{result.n_genes:,} genes from {source}, raising {_similarity(result)} to "
        f"{prose.counted(len(steps), 'power')} from {steps[0]:g} to {steps[-1]:g} {cite(ZHANG)}."
    )
    index = f"scale-free topology index, computed as in WGCNA {cite(LANGFELDER)},"
    if result.power is None:
        yield f"At no power did the {index} exceed {R2_CUT}."
        runs = [f"at {span}, {said}" for span, said in words.stretches(steps, result.judgements)]
        yield f"The connectivities were judged by {words.OWN_RULE}: {'; '.join(runs)}."
        return
    at = steps.index(result.power)
    row, judgement = result.table.row(at, named=True), result.judgements[at]
    yield (
        f"The first power whose {index} exceeded {R2_CUT} was {result.power:g} (R² = "
        f"{row['r2']:.2f}, slope {row['slope']:.2f}, mean connectivity {row['mean_strength']:.3g})."
    )
    yield f"As that index is not a test, we also judged the connectivities by {words.OWN_RULE}."
    yield f"At this power its outcome was “{judgement.conclusion}”: {words.outcome(judgement)}."
    if judgement.exponent:
        yield f"The exponent, with its 95% interval, was {_cells(row)[-1]}."


def _similarity(result: PowerSweep) -> str:
    return "(1 + r)/2" if result.signed else "|r|"


def _cells(row: dict[str, Any]) -> tuple[str, ...]:
    index = ("–" if row[name] is None else f"{row[name]:z.3f}" for name in ("r2", "slope"))
    sizes = (row[f"{name}_strength"] for name in ("mean", "median", "max"))
    shown = (f"{size:,.0f}" if size >= 100 else f"{size:#.3g}" for size in sizes)
    return f"{row['power']:g}", *index, *shown, *conclusion_cells(row | {"largest_degree": 0})[1:]


def _table(result: PowerSweep) -> Table:
    header = "Power", "R²", "Slope", "Mean k", "Median k", "Max k", *CONCLUSION_HEADER[1:]
    legend = (
        f"A gene's connectivity k, or strength, is the sum of {_similarity(result)} to that power "
        f"over the other {result.n_genes - 1:,} genes."
    )
    if floored := [f"{p:g}" for p, floor in result.table["power", "floor"].rows() if floor]:
        legend += f" At {prose.listed(floored)}, the conclusion is on k above a common floor."
    rows = [_cells(row) for row in result.table.iter_rows(named=True)]
    return Table("", header, rows, tuple(range(6)), legend)
