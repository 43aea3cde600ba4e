"""What it takes to repeat a result."""

import platform
from dataclasses import dataclass, field
from typing import Any

import numba
import numpy as np
import scipy

from hubtail.version import __version__

SCHEMA_VERSION = 2
"""Of ``to_dict()`` and ``--json``. It rises when a key is removed or changes its meaning."""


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
    versions: dict[str, str] = field(default_factory=versions)
