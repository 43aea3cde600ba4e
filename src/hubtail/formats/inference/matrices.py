"""Whether a table is a matrix, where its numbers are, and whether it has one kind of node."""

import re

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table

ZEROS = frozenset(["", "0", "0.0", "0,0", "0.000000000000000000e+00", "FALSE", "False", "false"])
ONES = frozenset(["TRUE", "True", "true", "x", "X"])
DIAGONAL = numerals.MISSING | {"-", "–", "—", "."}
_SYMBOLS = ZEROS | ONES | DIAGONAL


def looks_like_matrix(table: Table) -> bool:
    """Whether the first rows are a block of numbers that an edge list would not be."""
    if len(table.filled) < 3 or len(table.preview) < 2:
        return False
    has_labels, columns = find_block(table)
    cells = [row[column] for row in table.preview[:50] for column in columns[:200]]
    others = [cell for cell in cells if cell not in _SYMBOLS]
    labels = table.cells(table.filled[0]) if has_labels else []
    if (others and not numerals.are_numbers(others)) or len(set(labels)) < len(labels) - 1:
        return False
    if labels and set(map(_key, labels)) <= set(map(_key, table.names or [])):
        return True
    names = table.header or []
    if vocabulary.find_ends(names, surely=True) or vocabulary.find_histogram(names):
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


def find_block(table: Table) -> tuple[bool, list[int]]:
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


def _key(label: str) -> str:
    """A label as it survives R, which turns ``Homo sapiens`` into ``Homo.sapiens``, 7 into X7."""
    return re.sub(r"^[xv](?=[0-9])", "", re.sub(r"[\W_]", "", label.casefold()))


def column_order(labels: list[str], names: list[str]) -> NDArray[np.int64] | None:
    """The row of each column, if rows and columns have the same labels."""
    if list(map(_key, labels)) == list(map(_key, names)):
        return np.arange(len(labels))
    for form in (str, _key):
        row_of = {form(label): row for row, label in enumerate(labels)}
        if sorted(row_of) == sorted(map(form, names)) and len(row_of) == len(labels):
            return np.array([row_of[form(name)] for name in names])
    return None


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
        if not is_square:
            raise table.error(f"an adjacency matrix must be square, but this has {size}.")
        return False
    if is_square and (order is not None or not labels or not table.header):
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
