"""A sequence's analysis as a row of a table: that of ``to_frame``, and of a corpus."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from hubtail.analysis.inputs import Input
from hubtail.methods.method import Column
from hubtail.methods.registry import METHODS
from hubtail.powerlaw import best_whole_range_law
from hubtail.results import plain
from hubtail.sample import BinnedSample

if TYPE_CHECKING:
    import polars as pl

Row = Mapping[str, Any]

_OWN = {
    "sequence": Column(str, ("name",)),
    "role": Column(str, ("role",)),
    "whole": Column(bool, ("whole",)),
    "votes": Column(bool, ("votes",)),
    "n": Column(int, ("n",)),
    "n_zeros": Column(int, ("n_zeros",)),
    "mean_degree": Column(float, ("mean",)),
    "largest_degree": Column(float, ("largest",)),
    "conclusion": Column(str, ("judgement", "conclusion"), headline=True),
    "power_law": Column(str, ("judgement", "power_law"), headline=True),
    **{
        name: Column(kind, ("judgement", "exponent", attribute), headline=True)
        for name, attribute, kind in (
            ("exponent", "value", float),
            ("low", "low", float),
            ("high", "high", float),
            ("exponent_xmin", "xmin", float),
            ("exponent_xmax", "xmax", float),
            ("exponent_n_tail", "n_tail", int),
            ("exponent_decades", "decades", float),
        )
    },
}
_WHOLE_RANGE = {
    "best_law": Column(str, ("best",), headline=True),
    "best_law_margin": Column(float, ("margin",)),
    "whole_range_alpha": Column(float, ("laws", "power-law", "alpha")),
}
_WORDS = {
    "answer": Column(str, ("judgement", "answer"), headline=True),
    "reason": Column(str, ("judgement", "reason")),
    "no_vote_reason": Column(str, ("no_vote_reason",)),
}
_OF_METHOD = {name: dict(method.columns) for name, method in METHODS.items()}
_OF_METHOD["broido-clauset"]["no_fit_reason"] = Column(str, ("no_fit_reason",))

COLUMNS = {
    **_OWN,
    **_WHOLE_RANGE,
    **{name: column for columns in _OF_METHOD.values() for name, column in columns.items()},
    **_WORDS,
}
KINDS: dict[str, type] = {
    **dict.fromkeys(("network", "path", "domain", "subdomain"), str),
    "main": bool,
    **{name: column.kind for name, column in COLUMNS.items()},
    **dict.fromkeys(("cautions", "format", "hints", "notes", "sha256"), str),
}
"""Every column of the table of sequences, with its type."""


def own_columns(sequence: Any) -> Row:
    """The columns of a sequence's analysis that no published method fills."""
    sample = sequence.sample
    whole_range = None if isinstance(sample, BinnedSample) else best_whole_range_law(sample)
    return _filled(_OWN | _WORDS, sequence) | _filled(_WHOLE_RANGE, whole_range)


def method_columns(method: str, finding: Any) -> Row:
    """The columns that one method fills, and its cautions."""
    if finding is None:
        return {}
    cautions = " ".join(METHODS[method].cautions(finding))
    return _filled(_OF_METHOD[method], finding) | ({"cautions": cautions} if cautions else {})


def joined(*parts: Row) -> dict[str, Any]:
    """One row from its parts, with the cautions of all."""
    cautions = " ".join(part["cautions"] for part in parts if "cautions" in part)
    row = {name: value for part in parts for name, value in part.items()}
    return row | {"cautions": cautions or None}


def input_columns(understood: Input) -> Row:
    """The columns that say how a sequence's source was understood."""
    left_out = (f"Left out {what}: {count:,}." for what, count in understood.dropped.items())
    hints = {n: PurePath(h).name if n == "nodes" else h for n, h in understood.hints.items()}
    return {
        "format": understood.format,
        "hints": json.dumps(hints, sort_keys=True) if hints else None,
        "notes": " ".join([*understood.notes, *left_out]) or None,
        "sha256": understood.sha256,
    }


def analysis_frame(understood: Input, sequences: Iterable[Any], main: Any) -> "pl.DataFrame":
    """The table of one source's sequences."""
    shared = dict(input_columns(understood))
    if understood.path:
        path = valid_text(understood.path)
        shared |= {"network": PurePath(path).name, "path": path}
    rows = [
        joined(
            shared | {"main": sequence is main},
            own_columns(sequence),
            *(method_columns(*found) for found in sequence.findings.items()),
        )
        for sequence in sequences
    ]
    return as_frame(rows, KINDS)


def as_frame(rows: Sequence[Row], kinds: Mapping[str, Any]) -> "pl.DataFrame":
    import polars as pl

    return pl.DataFrame({name: [row.get(name) for row in rows] for name in kinds}, dict(kinds))


def valid_text(text: str) -> str:
    r"""Spell out the bytes of a file name that are not UTF-8, which no table could hold.

    >>> print(valid_text("caf\udce9.txt"))
    caf\xe9.txt
    """
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _filled(columns: Mapping[str, Column], record: Any) -> dict[str, Any]:
    """As strict JSON data, without the columns that are empty."""
    values = {name: plain(column.value_in(record)) for name, column in columns.items()}
    return {name: value for name, value in values.items() if value is not None}
