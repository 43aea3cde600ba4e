"""A result as a small table in a notebook: no script, no figure and no computation."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any, NamedTuple

import numpy as np

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.conclusion import Judgement
from hubtail.present import conclusion, powerlaw, prose
from hubtail.present.html.pages import render
from hubtail.present.methods.registry import VIEWS, verdicts
from hubtail.present.methods.view import Verdict
from hubtail.results import Result, entries_of

_MOST_ITEMS = 12


class Part(NamedTuple):
    """Labelled rows, each of which holds text or a further part."""

    title: str
    rows: "list[tuple[str, str | Part]]"


def as_html(result: Result) -> str:
    if isinstance(result, Analysis):
        part = _analysis(result)
    elif isinstance(result, SampleAnalysis):
        part = _sample(result)
    else:
        part = _record(result)
    return render("notebook.html.j2", part=part)


def _analysis(analysis: Analysis) -> Part:
    rows = [(v.view.title, _said(v)) for v in verdicts(analysis)]
    if len(analysis.sequences) > 1:
        rows.append(("Sequence", f"{analysis.about} (one of {len(analysis.sequences):,})"))
    return Part(_title(analysis.main.judgement), [_why(analysis.reason), *rows, *_seed(analysis)])


def _sample(result: SampleAnalysis) -> Part:
    rows = list(powerlaw.fit_facts(result))
    rows += [("Caution", caution) for caution in result.fit.cautions]
    if result.goodness_of_fit:
        rows.append(("Goodness of fit", powerlaw.goodness_reading(result.goodness_of_fit)))
    for test in result.comparisons.values():
        rows.append((f"The {test.alternative.label}", powerlaw.comparison_reading(test)))
    if result.tail_index:
        verdict = VIEWS["tail-index"].verdict(result.tail_index)
        rows.append((verdict.view.title, _said(verdict)))
    if judgement := result.judgement:
        return Part(_title(judgement), [_why(judgement.reason), *rows, *_seed(result)])
    return Part("The power-law fit", [*rows, *_seed(result)])


def _title(judgement: Judgement) -> str:
    return f"Conclusion: {judgement.conclusion}. {judgement.answer}"


def _said(verdict: Verdict) -> str:
    return f"{verdict.outcome[0].upper()}{verdict.outcome[1:]}. {verdict.reading}"


def _why(reason: str) -> tuple[str, str]:
    return "Why", f"{reason} By {conclusion.OWN_RULE}."


def _seed(result: Analysis | SampleAnalysis) -> list[tuple[str, str]]:
    return [("Seed", str(result.seed))]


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
