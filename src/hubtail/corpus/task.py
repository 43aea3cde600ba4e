"""The work on one file: what identifies it, and the record that comes of it."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from hubtail.analysis.columns import sequence_row
from hubtail.analysis.inputs import Input, load_network
from hubtail.analysis.network import heaviest_side
from hubtail.analysis.provenance import versions
from hubtail.analysis.sequence import analyze_sequences
from hubtail.errors import HubtailError, InputError
from hubtail.formats.source import Source
from hubtail.options import CORPUS_DEFAULTS, Options

Record: TypeAlias = dict[str, Any]
"""JSON data, laid out as docs/corpus.md describes. It does not name the file."""


class Content(NamedTuple):
    sha256: str | None
    suffix: str
    """It can decide how the bytes are read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    key: str
    path: Path
    suffix: str
    hints: dict[str, Any]
    options: Options
    threads: int


def recipe(options: Options) -> dict[str, Any]:
    """All but the input that decides a result. A method that is not run brings no options."""
    deciding = {
        name: value
        for method in options.methods
        for name, value in options.affecting(method).items()
        if name in CORPUS_DEFAULTS  # A corpus cannot set the others.
    }
    return {
        "seed": options.seed,
        "options": {"methods": list(options.methods), **deciding},
        "versions": {name: number for name, number in versions().items() if name != "python"},
    }


def content_of(path: Path) -> Content:
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (never raise)
        raise InputError(f"{path}: this is a folder, pipe or device. List one file in each row.")
    source = Source(path)
    return Content(source.sha256, source.suffix)


def result_key(content: Content, hints: dict[str, Any], recipe: dict[str, Any]) -> str:
    """Equal for two files only if their results must be. Names and dates have no part in it."""
    if "nodes" in hints:
        hints = hints | {"nodes": content_of(Path(hints["nodes"]))}
    return digest([content, hints, recipe])


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def perform(task: Task) -> Record | str:
    """Analyse one file, on any worker. If it is the file that is at fault, return the message."""
    try:
        understood, degrees = load_network(task.path, **task.hints)
        content = Content(understood.sha256, task.suffix)
        if result_key(content, task.hints, recipe(task.options)) != task.key:
            raise InputError(
                "it changed during the run, or the worker has other versions of hubtail, NumPy, "
                "SciPy or Numba. Run the command again, with one environment everywhere."
            )
        sequences = analyze_sequences(degrees, task.options, task.threads)
    except HubtailError as error:
        return str(error)
    main = heaviest_side(sequences)
    return {
        "input": {
            "format": understood.format,
            "sha256": understood.sha256,
            "n_nodes": understood.n_nodes,
            "n_edges": understood.n_edges or round(main.mean * main.n / 2),
            "simple": _is_simple(understood),
            "notes": [
                *understood.notes,
                *(f"Left out {what}: {count:,}." for what, count in understood.dropped.items()),
            ],
        },
        "about": sequences.index(main),
        "sequences": [sequence_row(sequence) for sequence in sequences],
    }


def _is_simple(understood: Input) -> bool | None:
    if understood.n_edges is None:
        return None
    extras = understood.directed, understood.weighted, understood.sides, understood.n_layers != 1
    return not (any(extras) or understood.dropped.keys() & {"loops", "repeated edges"})
