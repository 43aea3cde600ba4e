"""What it takes to repeat a result."""

import os
import platform
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numba
import numpy as np
import scipy

from hubtail.formats.hints import Hints
from hubtail.options import DEFAULTS, METHOD_NAMES, OPTIONS
from hubtail.version import __version__

SCHEMA_VERSION = 2
"""Of ``to_dict()`` and ``--json``. It rises when a key is removed or changes its meaning."""

_SWITCHES: dict[str, tuple[str, ...]] = {
    "discrete": ("--discrete", "--continuous"),
    **{name: (f"--{name}", f"--no-{name}") for name, each in OPTIONS.items() if not each.metavar},
    **{hint.name: hint.metadata["flags"] for hint in fields(Hints) if "flags" in hint.metadata},
}


def versions() -> dict[str, str]:
    """The software on which the random streams and the last digits depend."""
    return {
        "hubtail": __version__,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "scipy": scipy.__version__,
        "numba": numba.__version__,
    }


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    seed: int
    options: dict[str, Any]
    """Every option that can change the result, as it was resolved."""
    input_sha256: str
    """Of the file as stored or, if there was none, of the histograms that were analysed."""
    command: str | None = None
    """What repeats the run in a shell. ``None`` if the input, or its node table, was no file."""
    versions: dict[str, str] = field(default_factory=versions)


def command_for(
    name: str, source: Any, seed: int, options: Mapping[str, Any], hints: Mapping[str, Any]
) -> str | None:
    """The command ``name`` with the seed, each option that is not at its default, and the hints.

    >>> command_for("analyze", "my net.csv", 1, {"replicates": 1000}, {"directed": False})
    "hubtail analyze 'my net.csv' --seed 1 --undirected"
    """
    nodes = hints.get("nodes")
    if not isinstance(source, str | os.PathLike) or (nodes and not Path(nodes).exists()):
        return None
    words = ["hubtail", name, as_argument(os.fspath(source)), "--seed", str(seed)]
    usual = DEFAULTS | {"methods": METHOD_NAMES}
    for option, value in {**options, **hints}.items():
        if value is not None and value != usual.get(option):
            words += _typed(option, value)
    return shlex.join(words)


def as_argument(file: str) -> str:
    """So that a name which starts with a dash is not taken for an option."""
    return f"./{file}" if file.startswith("-") and file != "-" else file


def _typed(option: str, value: Any) -> list[str]:
    if option in _SWITCHES:
        on, *off = (flag.replace("_", "-") for flag in _SWITCHES[option])
        return [on] if value else off
    flag = f"--{option.replace('_', '-')}"
    if value is False and option in DEFAULTS:
        return [f"--no-{flag[2:]}"]
    if option == "methods":
        return [flag, ",".join(value)]
    if isinstance(value, tuple | list):
        return [flag, ":".join("" if end is None else str(end) for end in value)]
    return [flag, "none" if value is False else "tab" if value == "\t" else str(value)]
