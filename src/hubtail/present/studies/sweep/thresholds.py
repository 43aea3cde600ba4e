"""A sweep over thresholds, in words."""

from collections.abc import Iterator
from typing import Any

from hubtail.present import prose
from hubtail.present.references import Cite
from hubtail.present.studies.page import Figure, Page, Section
from hubtail.present.studies.rows import CONCLUSION_HEADER, conclusion_cells
from hubtail.present.studies.sweep import words
from hubtail.present.tables import Table
from hubtail.studies.sweep import ThresholdSweep

_FIGURES = (
    Figure(
        "exponent",
        "The answer at each threshold",
        "Where a power law is possible, the exponent is drawn with its 95% interval.",
    ),
    Figure("ccdf", "The tails", "The share of linked nodes at or above each size."),
)


def page(result: ThresholdSweep) -> Page:
    runs = words.stretches(result.table["threshold"].to_list(), result.judgements)
    lines = [f"At {steps}: {said}." for steps, said in runs]
    if result.depends:
        lines.append("State your threshold, and report this range of answers beside it.")
    reasons = [(f"{t:.12g}", reason) for t, reason in result.table["threshold", "reason"].rows()]
    return Page(
        question="Does the answer depend on the threshold?",
        subject=words.subject(result.input),
        headline=_headline(result),
        lines=lines,
        sections=[
            Section("At each threshold", table=_table(result), figures=_FIGURES),
            Section("Why", facts=reasons, report_only=True),
        ],
        inputs={"": result.input},
    )


def sentences(result: ThresholdSweep, cite: Cite) -> Iterator[str]:
    steps = result.table["threshold"].to_list()
    listed = prose.listed([f"{step:.12g}" for step in steps])
    yield (
        f"With hubtail {result.provenance.versions['hubtail']}, we kept the edges of weight at "
        f"least {listed} in turn, and judged the degrees of "
        f"each graph by {words.OWN_RULE}."
    )
    by_strength = [j.quantity != "degree" for j in result.judgements]
    if weighed := [f"{step:.12g}" for step in result.table["threshold"].filter(by_strength)]:
        asked = result.provenance.options["strength"]
        why = "" if asked else ", where the degrees were saturated"
        yield f"Node strengths took the place of degrees at {prose.listed(weighed)}{why}."
    runs = [f"at {span}, {said}" for span, said in words.stretches(steps, result.judgements)]
    yield f"The outcomes were: {'; '.join(runs)}."
    yield _headline(result)


def _headline(result: ThresholdSweep) -> str:
    if result.depends is None:
        return "Too few of these thresholds give an answer to tell whether it depends on them."
    decided = [each for each in result.judgements if each.conclusion != "undetermined"]
    if not result.depends:
        if len(set(map(words.outcome, decided))) > 1:
            return "No threshold contradicts another, but the evidence is stronger at some."
        return f"Every threshold that gives an answer gives the same: {words.outcome(decided[0])}."
    if all(each.exponent for each in decided):
        return "There are hubs at each threshold that gives an answer, but the exponent changes."
    if all(each.power_law == "rejected" for each in decided):
        return "No threshold makes it scale-free, but whether it has hubs depends on the threshold."
    return "The answer depends on the threshold."


def _table(result: ThresholdSweep) -> Table:
    named = (result.table["about"] != "degree").any()

    def cells(row: dict[str, Any]) -> tuple[str, ...]:
        start = f"{row['threshold']:.12g}", f"{row['n_edges']:,}", f"{row['n_linked']:,}"
        end = conclusion_cells(row) if row["n_edges"] else ("–", "no edges", "–", "–")
        return *start, *end, *([row["about"]] if named else [])

    header = "Threshold", "Edges", "Nodes", *CONCLUSION_HEADER, *(["From"] if named else [])
    legend = "Nodes are those with an edge. The conclusions are by hubtail's own rule."
    if named and result.provenance.options["strength"] is None:
        legend += " Where degrees are saturated, strengths decide."
    rows = [cells(row) for row in result.table.iter_rows(named=True)]
    return Table("", header, rows, (0, 1, 2, 3), legend)
