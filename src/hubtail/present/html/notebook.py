"""A result as a small table in a notebook: no script, no figure and no computation."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any, NamedTuple

import numpy as np

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.present import conclusion, powerlaw, prose, summary
from hubtail.present.html.pages import render
from hubtail.results import Result, entries_of

_MOST_ITEMS = 12


class Part(NamedTuple):
    """Labelled rows, each of which holds text or a further part."""

    title: str
    rows: "list[tuple[str, str | Part]]"
    lines: Sequence[str] = ()
    """Between the title and the rows."""


def as_html(result: Result) -> str:
    whole = isinstance(result, Analysis | SampleAnalysis)
    return render("notebook.html.j2", part=_summary(result) if whole else _record(result))


def sequences_html(sequences: Sequence[SequenceAnalysis]) -> str:
    return render("table_notebook.html.j2", table=summary.sequences_table(sequences))


def _summary(result: Any) -> Part:
    opening = summary.opening(result)
    rows: list[tuple[str, str | Part]] = [*opening.rows]
    if result.conclusion:
        rows.append(("Conclusion", f"“{result.conclusion}”, by {conclusion.OWN_RULE}."))
    rows += [(s.title, s.text[0].upper() + s.text[1:]) for s in summary.standings(result)]
    if isinstance(result, SampleAnalysis):
        rows.append(("Details", Part("The power-law fit", [*powerlaw.fit_facts(result)])))
    rows.append(("Seed", str(result.seed)))
    return Part(opening.answer, rows, (opening.exponent, opening.read))


def _record(record: Any) -> Part:
    """The attributes that ``to_dict()`` has, under their own names."""
    rows = [(name, _shown(value)) for name, value in entries_of(record).items()]
    return Part(type(record).__name__, [(name, cell) for name, cell in rows if cell])


def _shown(value: Any) -> str | Part:
    if is_dataclass(value):
        return _record(value)
    if isinstance(value, Mapping):
        return _collection([(str(key), _shown(item)) for key, item in value.items()], named=True)
    if isinstance(value, tuple | list | np.ndarray):
        if len(value) > _MOST_ITEMS:
            return prose.counted(len(value), "value")
        return _collection([(str(at), _shown(item)) for at, item in enumerate(value)], named=False)
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _collection(rows: list[tuple[str, str | Part]], *, named: bool) -> str | Part:
    if any(isinstance(cell, Part) for _, cell in rows):
        return Part(prose.counted(len(rows), "item"), rows)
    return ", ".join(f"{name}: {cell}" if named else str(cell) for name, cell in rows)
