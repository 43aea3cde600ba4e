"""NumPy arrays: matrices, stacks of matrices, and the few columns of a list of edges."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.matrix import matrix_records
from hubtail.formats.build.records import Records
from hubtail.formats.hints import ROLES, Hints
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.registry import MATRICES
from hubtail.formats.source import Source
from hubtail.formats.tables.frames import FrameTable

_WIDEST_LIST = 4
"""Columns in ``u v weight time``."""


def array_table(array: NDArray[Any], source: Source | None, hints: Hints) -> FrameTable | None:
    """The array as a table without a header, unless it can only be a matrix."""
    if array.ndim != 2 or hints.format in MATRICES or array.dtype.kind not in "iufUSO":
        return None
    n_rows, n_columns = array.shape
    is_text = array.dtype.kind in "USO"
    names_columns = hints.format is not None or any(hints.named(role) for role in ROLES[:2])
    if not (names_columns or n_columns <= _WIDEST_LIST or is_text):
        return None
    if n_rows == n_columns and not (names_columns or is_text) and _may_be_matrix(array):
        return None
    if is_text:
        columns = [[None if x is None or x != x else _text(x) for x in c] for c in array.T]
    else:
        columns = list(_filled(array, np.nan).T)
    frame = pl.DataFrame({str(at): pl.Series(column) for at, column in enumerate(columns)})
    table = FrameTable(frame, source, hints)
    table.names = None
    return table


def array_records(array: NDArray[Any], format: str, hints: Hints, fail: Fail) -> Records:
    """A matrix, or a stack of square matrices, each of which is a layer."""
    if array.dtype.kind not in "biufc" or array.ndim not in (2, 3):
        raise fail(f"expected a matrix of numbers, found {array.dtype} in the shape {array.shape}.")
    array = _filled(array, 0)
    if array.ndim == 3 and array.shape[1] != array.shape[2]:
        if array.shape[0] != array.shape[1]:
            raise fail(f"expected a stack of square matrices, found the shape {array.shape}.")
        array = np.moveaxis(array, 2, 0)
    *layers, rows, columns = cells = np.nonzero(array)
    values = np.abs(array[cells]) if array.dtype.kind == "c" else array[cells]
    shape = array.shape[-2], array.shape[-1]
    if shape[0] != shape[1]:
        _check_is_incidence(values, shape, hints, fail)
    return matrix_records(
        format,
        rows,
        columns,
        values.astype(np.float64),
        shape,
        hints,
        fail,
        two_mode=hints.format == "incidence",
        layers=layers[0] if layers else None,
        first=0,
    )


def _check_is_incidence(
    values: NDArray[Any], shape: tuple[int, int], hints: Hints, fail: Fail
) -> None:
    size = f"{shape[0]:,} rows and {shape[1]:,} columns"
    if hints.format == "adjacency" or hints.bipartite is False:
        raise fail(f"an adjacency matrix must be square, but this has {size}.")
    if hints.format != "incidence" and not hints.bipartite and 5 * values.size > 4 * np.prod(shape):
        raise fail(
            f"it has {size}, and hardly any zeros, so it may not be a network's matrix.",
            advice=Advice(
                "If rows and columns are two kinds of node, pass {}. If each row is an edge, pass "
                "{}; if each column is, transpose it first. For measurements such as gene "
                "expression, use hubtail.sweep(table, powers=range(1, 21)).",
                {"format": "incidence"},
                {"source": ..., "target": ...},
            ),
        )


def _may_be_matrix(square: NDArray[Any]) -> bool:
    """Whether a tiny square is unlike as many edges."""
    is_fraction = ~np.isfinite(square[:, :2]) | (square[:, :2] != np.round(square[:, :2]))
    is_binary = ((square == 0) | (square == 1)).all()
    is_symmetric = (square == square.T).all()
    return bool(is_fraction.any() or is_binary or is_symmetric or not square.diagonal().any())


def _filled(array: NDArray[Any], masked: float) -> NDArray[Any]:
    """A plain array, with this value where it is masked."""
    if np.ma.is_masked(array):
        return np.where(np.ma.getmaskarray(array), masked, np.asarray(array))
    return np.asarray(array, array.dtype.newbyteorder("="))


def _text(cell: Any) -> str:
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell)
