"""The view of every method, and what they say together."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.methods.registry import METHODS
from hubtail.present import prose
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


def brief(sequence: SequenceAnalysis) -> tuple[str, str]:
    """Yes, no or cannot tell, and the exponent."""
    answer = {"supported": "yes", "rejected": "no"}.get(sequence.power_law or "", "cannot tell")
    return answer, prose.gamma_text(sequence.exponent.value if sequence.exponent else None)


def answers_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    rows = [(each.name, each.conclusion, *brief(each)) for each in sequences]
    header = "Sequence", "Conclusion", "Scale-free?", "Exponent"
    return Table("The answer, by sequence", header, rows, (3,))


def outcomes_table(sequences: Sequence[SequenceAnalysis]) -> Table | None:
    """The outcome of each method that takes the sequences singly."""
    views = [view for view, _ in views_of(sequences[0]) if not view.pools_sequences]
    rows = [
        (s.name, *(view.outcome(s.findings[view.method.name]) for view in views)) for s in sequences
    ]
    header = "Sequence", *(view.heading for view in views)
    return Table("Outcomes, by sequence", header, rows, ()) if views else None
