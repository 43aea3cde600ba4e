"""The view of every method, and what they say together."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.methods.registry import METHODS
from hubtail.present.methods.view import Verdict, View
from hubtail.present.tables import Table

VIEWS: dict[str, View[Any]] = {
    name: import_module(f"hubtail.present.methods.{method.key}.view").VIEW
    for name, method in METHODS.items()
}


def views_of(sequence: SequenceAnalysis) -> list[tuple[View[Any], Any]]:
    """The view of each method that was run, with its finding."""
    return [(VIEWS[name], finding) for name, finding in sequence.findings.items()]


def verdicts(analysis: Analysis) -> list[Verdict]:
    return [view.network_verdict(analysis) for view, _ in views_of(analysis.main)]


def outcomes_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """The conclusion on each sequence, with the outcome of each method that takes them singly."""
    views = [view for view, _ in views_of(sequences[0]) if not view.pools_sequences]
    rows = [
        (s.name, *(view.outcome(s.findings[view.method.name]) for view in views), s.conclusion)
        for s in sequences
    ]
    header = "Sequence", *(view.heading for view in views), "Conclusion"
    return Table("Outcomes, by sequence", header, rows, ())
