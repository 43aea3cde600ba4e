"""The records of a matrix, from whatever file or object its cells came."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice, Fail
from hubtail.networks.network import DEFAULT_SIDE_NAMES


def matrix_records(
    format: str,
    rows: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[np.float64] | None,
    shape: tuple[int, int],
    hints: Hints,
    fail: Fail,
    *,
    directed: bool | None = True,
    two_mode: bool = False,
    layers: Any = None,
    labels: tuple[Any, Any] = (None, None),
    first: int = 1,
    is_list: bool = False,
) -> Records:
    """Every non-zero cell is an edge. ``directed=False`` says that only one triangle is given.

    Rows and columns are separate nodes if their numbers differ, or the input or the user says so.
    ``labels`` name the rows and the columns, which are otherwise numbered from ``first``.
    ``is_list`` says that the input lists edges, and so has no triangles.
    """
    asks_sides = hints.bipartite and directed is not False and hints.format != "adjacency"
    two_mode = two_mode or shape[0] != shape[1] or bool(asks_sides)
    n_nodes = sum(shape) if two_mode else shape[0]
    check_node_count(n_nodes, fail, rows.size)
    dropped = {}
    kept: Any = slice(None)
    if values is not None:
        missing = np.isnan(values)
        if not hints.drop_invalid and (unknown := missing & (two_mode | (rows != columns))).any():
            at = int(unknown.argmax())
            raise fail(
                f"the cell in row {rows[at] + 1}, column {columns[at] + 1} is missing or no number "
                f"({unknown.sum():,} such in all).",
                advice=Advice(
                    "Correct it, or pass {} to read such cells as no edge.", {"drop_invalid": True}
                ),
            )
        zero = values == 0
        dropped = {"missing cells": int(missing.sum()), "entries of zero": int(zero.sum())}
        if any(dropped.values()):
            kept = np.flatnonzero(~(missing | zero))
    rows, columns = rows[kept], columns[kept]
    if dropped.get("missing cells") and hints.drop_invalid and not rows.size:
        raise fail("no cell of the matrix holds a number other than zero.")
    if directed and not is_list:
        directed = matrix_direction(rows, columns)
    if directed is False and hints.directed:
        # The user wants arcs, and the other triangle holds half of them.
        off = np.flatnonzero(rows != columns)
        rows, columns = np.append(rows, columns[off]), np.append(columns, rows[off])
        kept = np.arange(rows.size - off.size) if isinstance(kept, slice) else kept
        kept = np.append(kept, kept[off])

    def fetch(column: Any) -> Callable[[], Any]:
        return lambda: column[kept]

    given = {"weight": values, "layer": layers}
    return Records(
        format=format,
        sources=rows.astype(np.int32, copy=False),
        targets=(columns + shape[0] if two_mode else columns).astype(np.int32, copy=False),
        n_nodes=n_nodes,
        node_names=_node_names(labels, shape if two_mode else shape[:1], first),
        directed=False if two_mode else directed,
        edge_attributes={name: fetch(cells) for name, cells in given.items() if cells is not None},
        aliases={"3": "weight", "value": "weight"},
        sides=np.arange(n_nodes) >= shape[0] if two_mode and min(shape) else None,
        side_names=("rows", "columns") if two_mode else DEFAULT_SIDE_NAMES,
        zero_is_no_edge=False,  # They are gone already.
        dropped=dropped,
    )


def matrix_direction(rows: NDArray[Any], columns: NDArray[Any]) -> bool | None:
    """A full matrix holds arcs. But one triangle is how an undirected network is often saved."""
    return bool((rows < columns).any() and (rows > columns).any()) or None


def _node_names(labels: tuple[Any, ...], sizes: tuple[int, ...], first: int) -> pl.Series:
    """The labels of the rows and then of the columns or, for want of them, their numbers."""
    axes = [
        pl.int_range(first, first + size, eager=True)
        if given is None or len(given) != size
        else pl.Series(given)
        for given, size in zip(labels, sizes, strict=False)
    ]
    return pl.concat([a.cast(str) for a in axes] if axes[0].dtype != axes[-1].dtype else axes)


def row_and_column(
    cells: NDArray[np.intp], starts: NDArray[np.intp], lengths: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Locate positions in a stream of rows, where row i holds ``lengths[i]`` from ``starts[i]``."""
    ends = np.cumsum(lengths)
    rows = np.searchsorted(ends, cells, side="right")
    return rows, cells - (ends - lengths - starts)[rows]
