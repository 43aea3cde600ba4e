"""Adjacency and incidence matrices, with or without labels."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import vocabulary
from hubtail.formats.build.matrix import matrix_records
from hubtail.formats.build.records import Records
from hubtail.formats.inference.matrices import (
    DIAGONAL,
    ONES,
    ZEROS,
    column_order,
    count_matrices,
    find_block,
    is_incidence,
    joint_labels,
)
from hubtail.formats.refusals import Advice
from hubtail.formats.table import ANY, Batch, Table

_BATCH = 2**16  # Cells.


def read_matrix(table: Table) -> Records:
    label_columns, columns = find_block(table)
    has_labels = bool(label_columns)
    names = [table.names[column] for column in columns] if table.names else None
    if names and vocabulary.is_total(names[-1]):
        raise table.error(f"the last column, {names[-1]!r}, is a total and not a node. Delete it.")
    labels, rows, places, weights = _read_cells(table, label_columns, columns)
    n_rows, n_columns = len(labels), len(columns)
    if not n_rows or not n_columns:
        raise table.error("there is no matrix of numbers in it.")
    layers = None
    if (n_matrices := count_matrices(labels, n_columns, table.hints)) > 1:
        n_rows //= n_matrices
        (layers, rows), labels = np.divmod(rows, n_rows), labels[:n_rows]
    order = column_order(labels, names) if has_labels and names else None
    two_mode = is_incidence(
        table, labels if has_labels else None, names, order, (n_rows, n_columns)
    )
    if order is not None and not two_mode:
        places = order[places]
    elif has_labels and names and not two_mode and (nodes := joint_labels(labels, names)):
        position = {node: at for at, node in enumerate(nodes)}
        rows = np.array([position[label] for label in labels])[rows]
        places = np.array([position[name] for name in names])[places]
        labels, n_rows, n_columns = nodes, len(nodes), len(nodes)
    records = matrix_records(
        "incidence" if two_mode else "adjacency",
        rows,
        places,
        weights,
        (n_rows, n_columns),
        table.hints,
        table.error,
        two_mode=two_mode,
        layers=None if layers is None else layers + 1,
        labels=(labels if has_labels else None if two_mode else table.header and names, names),
    )
    records.notes += [*table.notes, f"A matrix of {n_rows:,} rows and {n_columns:,} columns."]
    records.dropped |= table.dropped
    return records


def _read_cells(
    table: Table, label_columns: list[int], columns: list[int]
) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """Each row's label, and the row, column and value of each cell that is not zero."""
    import polars as pl

    labels: list[str] = []
    width, rows = len(columns), table.rows() if columns else iter(())
    places, weights = [np.empty(0, np.int64)], [np.empty(0)]
    while batch := list(islice(rows, 1 + _BATCH // max(width, 1))):
        offset, flat = len(labels) * width, []
        for line, row in batch:
            label = row[label_columns[0]] if label_columns else ""
            if label and vocabulary.is_total(label):
                raise table.error(f"the row {label!r} is a total and not a node. Delete it.", line)
            cells = row[columns[0] : columns[-1] + 1]
            if len(labels) < width and cells[len(labels)] in DIAGONAL:
                cells[len(labels)] = ""
            labels.append(label)
            flat += cells
        text = pl.Series(flat, dtype=pl.String)
        filled = np.flatnonzero(~text.is_in(ZEROS).to_numpy())
        text = text.gather(filled).replace(list(ONES), "1")
        lines = np.array([line for line, _ in batch])[filled // width].tolist()
        values = table.numbers(Batch({ANY: text}, lines), ANY)
        if not (valid := np.isfinite(values)).all():
            at = int(valid.argmin())
            problem = f"the cell {text[at]!r} is not a finite number"
            table.reject(problem, lines[at], Advice("Write 0 for no edge"))
        places.append(offset + filled[values != 0])
        weights.append(values[values != 0])
    return labels, *np.divmod(np.concatenate(places), max(width, 1)), np.concatenate(weights)
