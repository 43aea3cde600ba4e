"""Adjacency and incidence matrices, with or without labels."""

import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.assemble import assemble
from hubtail.formats.inference.roles import header
from hubtail.formats.refusals import Advice
from hubtail.formats.table import ANY, Batch, Table
from hubtail.networks import Network

_ZEROS = frozenset(["", "0", "0.0", "0,0", "0.000000000000000000e+00", "FALSE", "False", "false"])
_ONES = frozenset(["TRUE", "True", "true", "x", "X"])
_DIAGONAL = numerals.MISSING | {"-", "–", "—", "."}
_SYMBOLS = _ZEROS | _ONES | _DIAGONAL
_BATCH = 2**16  # Cells.


def looks_like_matrix(table: Table) -> bool:
    """Whether the first rows are a block of numbers that an edge list would not be."""
    if len(table.filled) < 3 or len(table.preview) < 2:
        return False
    has_labels, columns = _shape(table)
    cells = [row[column] for row in table.preview[:50] for column in columns[:200]]
    others = [cell for cell in cells if cell not in _SYMBOLS]
    labels = table.cells(table.filled[0]) if has_labels else []
    if (others and not numerals.are_numbers(others)) or len(set(labels)) < len(labels) - 1:
        return False
    if labels and set(map(_key, labels)) <= set(map(_key, table.names or [])):
        return True
    names = header(table) or []
    if vocabulary.find_ends(names, surely=True) or vocabulary.find_histogram(names):
        return False
    values = [0 if c in _ZEROS else numerals.parse(c.replace(",", "."), ".") for c in cells]
    is_binary = all(numerals.parse(cell.replace(",", "."), ".") in (0, 1) for cell in others)
    is_sparse, is_square = 5 * values.count(0) >= len(values), len(table.preview) == len(columns)
    if len(columns) > 4:
        return is_sparse or is_square or len(columns) > 20
    # With so few columns, it could be u v w.
    if is_square:
        return is_binary or all(value == 0 for value in values[:: len(columns) + 1])
    if has_labels and not table.is_numeric(table.filled[0]):
        return is_sparse and bool(names)
    return is_binary and len(table.preview) > 2


def read_matrix(table: Table) -> Network:
    has_labels, columns = _shape(table)
    names = [table.names[column] for column in columns] if table.names else None
    if names and vocabulary.is_total(names[-1]):
        raise table.error(f"the last column, {names[-1]!r}, is a total and not a node. Delete it.")
    labels, rows, places, weights = _read_cells(table, has_labels, columns)
    n_rows, n_columns = len(labels), len(columns)
    if not n_rows or not n_columns:
        raise table.error("there is no matrix of numbers in it.")
    order = _column_order(labels, names) if has_labels and names else None
    is_incidence = _is_incidence(
        table, labels if has_labels else None, names, order, (n_rows, n_columns)
    )
    if is_incidence:
        places = places + n_rows
    elif order is not None:
        places = order[places]
    # One triangle is how an undirected network is often saved, so it says nothing of direction.
    both_triangles = bool((rows < places).any() and (rows > places).any())
    return assemble(
        table.source,
        table.hints,
        format="incidence" if is_incidence else "adjacency",
        sources=rows,
        targets=places,
        n_nodes=n_rows + n_columns * is_incidence,
        directed=False if is_incidence else both_triangles or None,
        weights=weights,
        sides=np.arange(n_rows + n_columns) >= n_rows if is_incidence else None,
        side_names=("rows", "columns"),
        notes=[*table.notes, f"A matrix of {n_rows:,} rows and {n_columns:,} columns."],
        dropped=table.dropped,
    )


def _shape(table: Table) -> tuple[bool, list[int]]:
    """Whether the first column labels the rows, and the columns of numbers."""
    if not table.filled:
        return False, []
    first, *rest = range(table.filled[0], table.filled[-1] + 1)
    cells = table.cells(first)
    has_labels = not all(numerals.is_number(cell) or cell in _SYMBOLS for cell in cells)
    if table.names and not has_labels:
        are_names = len(cells) > 2 and set(cells) <= set(table.names[first + 1 :])
        has_labels = not table.names[first] or (are_names and len(set(cells)) == len(cells))
    return has_labels, rest if has_labels else [first, *rest]


def _read_cells(
    table: Table, has_labels: bool, columns: list[int]
) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """Each row's label, and the row, column and value of each cell that is not zero."""
    import polars as pl

    labels: list[str] = []
    width, rows = len(columns), table.rows() if columns else iter(())
    places, weights = [np.empty(0, np.int64)], [np.empty(0)]
    while batch := list(islice(rows, 1 + _BATCH // max(width, 1))):
        offset, flat = len(labels) * width, []
        for line, row in batch:
            label = row[table.filled[0]] if has_labels else ""
            if label and vocabulary.is_total(label):
                raise table.error(f"the row {label!r} is a total and not a node. Delete it.", line)
            cells = row[columns[0] : columns[-1] + 1]
            if len(labels) < width and cells[len(labels)] in _DIAGONAL:
                cells[len(labels)] = ""
            labels.append(label)
            flat += cells
        text = pl.Series(flat, dtype=pl.String)
        filled = np.flatnonzero(~text.is_in(_ZEROS).to_numpy())
        text = text.gather(filled).replace(list(_ONES), "1")
        lines = np.array([line for line, _ in batch])[filled // width].tolist()
        values = table.numbers(Batch({ANY: text}, lines), ANY)
        if not (valid := np.isfinite(values)).all():
            at = int(valid.argmin())
            problem = f"the cell {text[at]!r} is not a finite number"
            table.reject(problem, lines[at], Advice("Write 0 for no edge"))
        places.append(offset + filled[values != 0])
        weights.append(values[values != 0])
    return labels, *np.divmod(np.concatenate(places), max(width, 1)), np.concatenate(weights)


def _key(label: str) -> str:
    """A label as it survives R, which turns ``Homo sapiens`` into ``Homo.sapiens``, 7 into X7."""
    return re.sub(r"^[xv](?=[0-9])", "", re.sub(r"[\W_]", "", label.casefold()))


def _column_order(labels: list[str], names: list[str]) -> NDArray[np.int64] | None:
    """The row of each column, if rows and columns have the same labels."""
    if list(map(_key, labels)) == list(map(_key, names)):
        return np.arange(len(labels))
    for form in (str, _key):
        row_of = {form(label): row for row, label in enumerate(labels)}
        if sorted(row_of) == sorted(map(form, names)) and len(row_of) == len(labels):
            return np.array([row_of[form(name)] for name in names])
    return None


def _is_incidence(
    table: Table,
    labels: list[str] | None,
    names: list[str] | None,
    order: NDArray[np.int64] | None,
    shape: tuple[int, int],
) -> bool:
    hints, is_square = table.hints, shape[0] == shape[1]
    size = f"{shape[0]:,} rows and {shape[1]:,} columns"
    if hints.format == "incidence" or (hints.bipartite and hints.format is None):
        return True
    if hints.format == "adjacency" or hints.bipartite is False:
        if not is_square:
            raise table.error(f"an adjacency matrix must be square, but this has {size}.")
        return False
    if is_square and (order is not None or not labels or not header(table)):
        return False
    if labels and names and not set(map(_key, labels)) & set(map(_key, names)):
        return True
    remedy = (
        Advice("correct the labels or pass {}", {"format": "adjacency"})
        if is_square
        else Advice("the file is cut short")
    )
    raise table.error(
        f"this matrix has {size}, and its labels do not show what they are.",
        advice=Advice(
            "If rows and columns are two kinds of node, pass {}. ", {"format": "incidence"}
        )
        + Advice("If they are the same nodes, ")
        + remedy
        + Advice(". If it is an edge list, pass {}.", {"source": ..., "target": ...}),
    )
