"""From a path or an object to the table in it."""

import os
import sys
from typing import Any

import numpy as np

from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.table import Table
from hubtail.formats.tables.text import TextTable


def is_file(origin: Any) -> bool:
    return isinstance(origin, str | os.PathLike) or hasattr(origin, "readline")


def graph_library(origin: Any) -> str | None:
    """The library whose graph or matrix this is, if any, without importing one."""
    if isinstance(origin, np.ndarray):  # One row or column is a list of values.
        return "numpy" if sum(length > 1 for length in origin.shape) > 1 else None
    if _is_one_of(origin, ("pandas", "Series")):  # As from stack(), with a pair for each value.
        return "pandas" if origin.index.nlevels > 1 else None
    classes = {"networkx": ["Graph"], "igraph": ["Graph"], "scipy.sparse": ["sparray", "spmatrix"]}
    for library, names in classes.items():
        module = sys.modules.get(library)  # An object cannot come from a module never imported.
        if isinstance(origin, tuple(getattr(module, name, ()) for name in names)):
            return library
    return None


def is_frame(origin: Any) -> bool:
    """Whether this is a pandas or Polars data frame, without importing either."""
    return _is_one_of(
        origin, ("pandas", "DataFrame"), ("polars", "DataFrame"), ("polars", "LazyFrame")
    )


def _is_one_of(origin: Any, *classes: tuple[str, str]) -> bool:
    kinds = type(origin).__mro__
    return any((kind.__module__.partition(".")[0], kind.__name__) in classes for kind in kinds)


def container(source: Source) -> str | None:
    """The binary format that holds the table, if it is not text."""
    if source.starts_with(b"PAR1\x15", b"PAR1\x16", b"PAR1\x00"):
        return "parquet"
    return "xlsx" if source.starts_with(b"PK\x03\x04", b"\xd0\xcf\x11\xe0") else None


def open_table(origin: Any, hints: Hints, *, verbatim: bool = False) -> Table:
    """The table in a ``Source`` or a data frame. ``verbatim`` keeps each letter's form."""
    if not isinstance(origin, Source):
        from hubtail.formats.tables.frames import from_frame

        return from_frame(origin, hints)
    if container(origin) == "parquet":
        from hubtail.formats.tables.frames import from_parquet

        return from_parquet(origin, hints)
    if container(origin) == "xlsx":
        from hubtail.formats.tables.workbook import from_workbook

        return from_workbook(origin, hints)
    if not origin.head.strip() and origin.is_short:
        raise origin.error("the file is empty.")
    return TextTable(origin, hints, verbatim=verbatim)
