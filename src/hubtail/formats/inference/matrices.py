"""Whether a table is a matrix, where its numbers are, and whether it has one kind of node."""

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table
from hubtail.formats.vocabulary import label_key

ZEROS = frozenset(["", "0", "0.0", "0,0", "0.000000000000000000e+00", "FALSE", "False", "false"])
ONES = frozenset(["TRUE", "True", "true", "x", "X"])
DIAGONAL = numerals.MISSING | {"-", "–", "—", "."}
_MOST_LABELS = 4
"""Columns before the numbers, such as an id, a family, a genus and a species."""
_SYMBOLS = ZEROS | ONES | DIAGONAL


def looks_like_matrix(table: Table) -> bool:
    """Whether the first rows are a block of numbers that an edge list would not be."""
    if len(table.filled) < 3 or len(table.preview) < 2:
        return False
    label_columns, columns = find_block(table)
    has_labels = bool(label_columns)
    cells = [row[column] for row in table.preview[:50] for column in columns[:200]]
    others = [cell for cell in cells if cell not in _SYMBOLS]
    labels = table.cells(label_columns[0]) if has_labels else []
    if others and not numerals.are_numbers(others):
        return False
    is_each_once = len(set(labels)) >= min(len(labels), len(columns)) - 1
    if (
        labels
        and is_each_once
        and set(map(label_key, labels)) <= set(map(label_key, table.names or []))
    ):
        return len(columns) > 2 or len(labels) <= 2
    if len(set(labels)) < len(labels) - 1:
        return False
    names = table.header or []
    if vocabulary.find_ends(names, surely=True) or vocabulary.find_histogram(names):
        return False
    if vocabulary.describe_nodes(names) and len(table.preview) != len(columns):
        return False
    values = [0 if c in ZEROS else numerals.parse(c.replace(",", "."), ".") for c in cells]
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


def find_block(table: Table) -> tuple[list[int], list[int]]:
    """The columns that label the rows, the best for naming them first, and those of numbers."""
    if not table.filled:
        return [], []
    columns = list(range(table.filled[0], table.filled[-1] + 1))
    names = table.names or [""] * table.width
    n_labels = 0
    for count, column in enumerate(columns[: max(1, min(_MOST_LABELS, len(columns) - 3))], 1):
        cells = table.cells(column)
        n_words = sum(not (numerals.is_number(cell) or cell in _SYMBOLS) for cell in cells)
        are_names = len(cells) > 2 and set(cells) <= set(names[column + 1 :])
        is_unnamed = table.names and vocabulary.key(names[column]) in ("", "unnamed0")
        are_ids = len(set(cells)) == len(cells) and (are_names or _stands_out(table, columns))
        if count == 1 and (n_words or is_unnamed or are_ids):
            n_labels = 1
        elif 2 * n_words > len(cells):
            n_labels = count
    labels, numbers = columns[:n_labels], columns[n_labels:]
    heads = {label_key(names[column]) for column in numbers}
    labels.sort(key=lambda column: -len(heads & set(map(label_key, table.cells(column)))))
    return labels, numbers


def _stands_out(table: Table, columns: list[int]) -> bool:
    """Whether the first column holds whole numbers, and those after it only a few values."""
    if len(table.preview) < 10 or len(columns) < 5:
        return False
    others = (table.cells(column) for column in columns[1:20])
    repeat = all(2 * len(set(cells)) < len(cells) for cells in others)
    return repeat and all(map(str.isdecimal, table.cells(columns[0])))


def count_matrices(labels: list[str], width: int, hints: Hints) -> int:
    """How many square matrices of the same nodes stand one above another."""
    count, rest = divmod(len(labels), width)
    is_said = any(labels) or hints.format == "adjacency"
    return count if is_said and not rest and labels == labels[:width] * count else 1


def column_order(labels: list[str], names: list[str]) -> NDArray[np.int64] | None:
    """The row of each column, if rows and columns have the same labels."""
    if list(map(label_key, labels)) == list(map(label_key, names)):
        return np.arange(len(labels))
    for form in (str, label_key):
        row_of = {form(label): row for row, label in enumerate(labels)}
        if sorted(row_of) == sorted(map(form, names)) and len(row_of) == len(labels):
            return np.array([row_of[form(name)] for name in names])
    return None


def joint_labels(labels: list[str], names: list[str]) -> list[str] | None:
    """All the nodes of a cross-table, which has a row for each source and a column for each target.

    None if the labels are better taken for those of one square, with some slips in them.
    """
    n_aligned = sum(
        label_key(label) == label_key(name) for label, name in zip(labels, names, strict=False)
    )
    has_slips = len(labels) == len(names) and n_aligned >= len(labels) - max(1, len(labels) / 10)
    if has_slips or set(labels).isdisjoint(names):
        return None
    return list(dict.fromkeys(labels + names))


def is_incidence(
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
        if not (is_square or (labels and names and joint_labels(labels, names))):
            raise table.error(f"an adjacency matrix must be square, but this has {size}.")
        return False
    if is_square and (order is not None or not labels or not table.header):
        return False
    if labels and names and not set(map(label_key, labels)) & set(map(label_key, names)):
        return True
    remedy = (
        Advice("correct the labels or pass {}", {"format": "adjacency"})
        if is_square
        else Advice("the file is cut short")
    )
    if labels and names and joint_labels(labels, names):
        remedy = Advice(
            "pass {} to match them by label, unless the file is cut short", {"format": "adjacency"}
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
