"""The work on one file: what identifies it, and the record that comes of it."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from hubtail.analysis.columns import input_columns, method_columns, own_columns
from hubtail.analysis.inputs import Input
from hubtail.analysis.network import run_analysis
from hubtail.analysis.provenance import versions
from hubtail.corpus.profiles import profile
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
    keys: dict[str, str]
    """For each method that is to be run, the key of its result."""
    path: Path
    suffix: str
    hints: dict[str, Any]
    options: Options
    threads: int
    mark: Path | None
    """See ``crashes.py``."""


def deciding_versions() -> dict[str, str]:
    return {name: number for name, number in versions().items() if name != "python"}


def recipe(options: Options) -> dict[str, Any]:
    """All but the input that decides a run. A method that is not run brings no options."""
    deciding = {n: v for method in options.methods for n, v in _affecting(options, method).items()}
    return {
        "seed": options.seed,
        "options": {"methods": list(options.methods), **deciding},
        "versions": deciding_versions(),
    }


@cache
def _affecting(options: Options, method: str) -> dict[str, Any]:
    # A corpus cannot set the others.
    return {n: value for n, value in options.affecting(method).items() if n in CORPUS_DEFAULTS}


def content_of(path: Path, member: str | None = None) -> Content:
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (never raise)
        raise InputError(f"{path}: this is a folder, pipe or device. List one file in each row.")
    source = Source(path, member=member)
    return Content(source.sha256, source.suffix)


def input_key(content: Content, hints: dict[str, Any]) -> str:
    """Equal for two files only if they are read alike. Names and dates have no part in it."""
    if "nodes" in hints:
        hints = hints | {"nodes": content_of(Path(hints["nodes"]))}
    return digest([content, hints])


def result_keys(input_key: str, options: Options) -> dict[str, str]:
    """For each method, a key that holds all that decides its result, and nothing else."""
    shared = input_key, options.seed, deciding_versions()
    return {name: digest([shared, name, _affecting(options, name)]) for name in options.methods}


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def perform(task: Task) -> Record:
    """Analyse one file, on any worker."""
    analysis = run_analysis(task.path, task.hints, task.options, task.threads)
    understood, sequences, main = analysis.input, analysis.sequences, analysis.main
    key = input_key(Content(understood.sha256, task.suffix), task.hints)
    if result_keys(key, task.options) != task.keys:
        raise InputError(
            "it changed during the run, or the worker has other versions of hubtail, NumPy, "
            "SciPy or Numba. Run the command again, with one environment everywhere."
        )
    is_graph = understood.n_edges is not None
    return {
        "input": {
            **input_columns(understood),
            "n_nodes": understood.n_nodes,
            "n_edges": understood.n_edges_used if is_graph else round(main.mean * main.n / 2),
            "directed": understood.directed,
            "bipartite": bool(understood.sides) if is_graph else None,
            "simple": _is_simple(understood) if is_graph else None,
        },
        "about": sequences.index(main),
        "reason": analysis.reason,
        "sequences": [own_columns(sequence) for sequence in sequences],
        "profile": profile(analysis),
        "methods": {
            name: {
                "key": key,
                "sequences": [method_columns(name, s.findings.get(name)) for s in sequences],
            }
            for name, key in task.keys.items()
        },
    }


def explained(error: BaseException) -> str:
    """The text for a file's ``error``."""
    if isinstance(error, HubtailError):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory for it. Try again with fewer workers."
    return f"its analysis failed unexpectedly ({type(error).__name__}: {error})."


def _is_simple(understood: Input) -> bool:
    extras = understood.directed, understood.weighted, understood.sides, understood.n_layers != 1
    return not (any(extras) or understood.dropped.keys() & {"loops", "repeated edges"})
