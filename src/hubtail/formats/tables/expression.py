"""Genes by samples, or genes by genes as correlations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from hubtail.arrays import Floats
from hubtail.errors import InputError, OptionError, refuse_unknown
from hubtail.formats import numerals, vocabulary
from hubtail.formats.hints import Hints
from hubtail.formats.inference.expression import FEWEST_SAMPLES, sample_columns
from hubtail.formats.inference.matrices import column_order
from hubtail.formats.source import Source
from hubtail.formats.table import Table
from hubtail.formats.tables.frames import FrameTable
from hubtail.formats.tables.origins import is_file, is_frame, open_table
from hubtail.reading import Reading

_LAYOUT_HINTS = "delimiter", "header", "comments", "decimal", "sheet", "encoding", "drop_invalid"
_ROUNDING = 1e-3


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Expression:
    values: Floats
    """A row for each gene, with NaN for what is missing."""
    are_correlations: bool
    genes: pl.Series
    reading: Reading


def read_expression(
    origin: Any, *, samples: Any = None, genes: str | None = None, **options: Any
) -> Expression:
    """``samples`` are columns, or "FIRST:LAST". ``genes`` lie in the "rows" or the "columns"."""
    hints = Hints.of(**options)
    refuse_unknown(options, _LAYOUT_HINTS, kind="option for an expression table called")
    if genes not in (None, "rows", "columns"):
        raise OptionError(f"genes must be 'rows' or 'columns', not {genes!r}.")
    table = _open(origin, hints)
    columns = _numeric(table) if samples is None else _chosen(table, samples)
    if not columns:
        raise table.error(f"there is no matrix of numbers in it: {table.describe()}.")
    label = next((column for column in table.filled if column not in columns), None)
    values, labels = _cells(table, columns, label)
    if not len(values):
        raise table.error("there is no matrix of numbers in it: it has no rows.")
    names = [table.label(column) for column in columns]
    for last in names[-1], "" if labels is None else labels[-1] or "":
        if vocabulary.is_total(last):
            raise table.error(f"{last!r} is a total, and no gene or sample. Delete it.")
    notes = list(table.notes)
    matrix = None if genes else _as_correlations(table, values, labels, names)
    if matrix is not None:
        if len(matrix) < len(columns):  # The first column numbers the genes.
            labels = pl.Series(names[1:])
        elif labels is None and table.header:
            labels = pl.Series(names)
        values = matrix
        notes.append(f"A symmetric matrix of correlations between {len(values):,} genes.")
    elif genes == "columns":
        kept = [at for at in range(len(columns)) if not table.names or table.names[columns[at]]]
        values, labels = values[:, kept].T, pl.Series(names)[kept]
        notes += ["Columns are genes, as you asked.", *_left_out(table, [columns[k] for k in kept])]
    else:
        if genes is None and len(columns) > max(500, 5 * len(values)):
            raise table.error(
                f"it has {len(values):,} rows and {len(columns):,} columns. Which are the genes? "
                'Pass genes="rows" or genes="columns" (command line: --genes rows or columns).'
            )
        if samples is None and not isinstance(origin, np.ndarray):
            kept = sample_columns(table, columns, values)
            values, columns = values[:, kept], [columns[at] for at in kept]
        ends = " to ".join(repr(table.label(column)) for column in columns[:1] + columns[-1:])
        notes += [f"Rows are genes, and the samples run from {ends}.", *_left_out(table, columns)]
    if matrix is None and values.shape[1] < FEWEST_SAMPLES:
        raise table.error(
            f"correlations need at least {FEWEST_SAMPLES} samples, and it has {values.shape[1]}: "
            f"{table.describe()}. For a list of weighted edges, sweep thresholds and not powers."
        )
    return Expression(
        values=values,
        are_correlations=matrix is not None,
        genes=pl.int_range(len(values), eager=True) if labels is None else labels,
        reading=Reading(
            format="expression table" if matrix is None else "correlation matrix",
            path=table.source.path if table.source else None,
            sha256=table.source.sha256 if table.source else None,
            notes=tuple(notes),
            dropped={what: count for what, count in table.dropped.items() if count},
        ),
    )


class _ArrayTable(FrameTable):
    """A matrix of numbers, which need not pass through text."""

    def __init__(self, array: Any, hints: Hints) -> None:
        Table.__init__(self, None, hints)
        self.values: Floats = np.ma.filled(array.astype(np.float64, copy=False), np.nan)
        self.width, self.names = array.shape[1], None
        self.preview = [["0"] * self.width] * min(len(array), 1)


def _open(origin: Any, hints: Hints) -> Table:
    if is_file(origin):
        return open_table(Source(origin, encoding=hints.encoding), hints)
    if is_frame(origin):
        return open_table(origin, hints)
    if isinstance(origin, np.ndarray) and origin.ndim == 2 and origin.dtype.kind in "iuf":
        return _ArrayTable(origin, hints)
    raise InputError(
        "Powers need an expression table or a correlation matrix, as a file, a data frame or a "
        f"NumPy matrix of numbers. This is a {type(origin).__name__}."
    )


def _numeric(table: Table) -> list[int]:
    """The columns of numbers. One that starts with nothing but gaps may still be a sample."""
    found: list[int] = []
    for column in table.filled:
        cells = table.cells(column)[:: 1 + table.width // 500]
        if numerals.are_numbers(cells) or (found and set(cells) <= numerals.MISSING):
            found.append(column)
    return found


def _chosen(table: Table, samples: Any) -> list[int]:
    def place(wanted: Any) -> int:
        names = table.names or []
        if wanted in names:
            return names.index(wanted)
        if str(wanted).isdecimal() and 1 <= int(wanted) <= table.width:
            return int(wanted) - 1
        raise table.error(f"there is no column {wanted!r} among the samples: {table.describe()}.")

    if not isinstance(samples, str | Sequence):
        raise OptionError(f'samples must be "FIRST:LAST" or a list of columns, not {samples!r}.')
    if isinstance(samples, str) and ":" in samples:
        first, _, last = samples.partition(":")
        return list(range(place(first or 1), place(last or table.width) + 1))
    listed = samples.split(",") if isinstance(samples, str) else samples
    return sorted({place(wanted) for wanted in listed})


def _cells(table: Table, columns: list[int], label: int | None) -> tuple[Floats, pl.Series | None]:
    if isinstance(table, _ArrayTable):
        values = table.values if len(columns) == table.width else table.values[:, columns]
        return np.where(np.isfinite(values), values, np.nan), None
    blocks, labels = [np.empty((0, len(columns)))], [pl.Series([], dtype=pl.String)]
    for batch in table.batches(columns if label is None else [label, *columns]):
        block = np.column_stack([table.numbers(batch, column) for column in columns])
        blocks.append(np.where(np.isfinite(block), block, np.nan))  # Such as the log of 0.
        if label is not None:
            labels.append(pl.Series(batch.columns[label]).cast(pl.String))
    return np.concatenate(blocks), None if label is None else pl.concat(labels)


def _as_correlations(
    table: Table, values: Floats, labels: pl.Series | None, names: list[str]
) -> Floats | None:
    """The full symmetric matrix, if the numbers are one or a triangle of one."""
    n = len(values)
    if values.shape[1] not in (n, n + 1) or (values.shape[1] > n and labels is not None):
        return None
    matrix = values[:, -n:]
    same_labels = False
    if labels is not None and table.names:
        order = column_order(labels.fill_null("").to_list(), names)
        if same_labels := order is not None:
            matrix = matrix[:, np.argsort(order)]
    blank = np.isnan(matrix) | (matrix == 0)
    below = np.tri(n, k=-1, dtype=np.bool_)
    if blank[below].all() or blank[below.T].all():
        matrix = np.where(below if blank[below].all() else below.T, matrix.T, matrix)
    if (np.abs(matrix - matrix.T) > _ROUNDING).any():
        if same_labels:
            raise table.error("its rows and columns are the same genes, but it is not symmetric.")
        return None
    np.fill_diagonal(matrix, np.nan)
    if (largest := np.nanmax(np.abs(matrix), initial=0)) > 1 + _ROUNDING:
        raise table.error(
            f"this symmetric matrix reaches {largest:g}, so it does not hold correlations. For "
            "other weights, sweep thresholds and not powers."
        )
    return matrix.clip(-1, 1)


def _left_out(table: Table, used: list[int]) -> list[str]:
    others = [repr(table.label(column)) for column in sorted({*table.filled} - {*used})]
    more = f", and {len(others) - 12:,} more" if len(others) > 12 else ""
    return [f"Left out as annotations: {', '.join(others[:12])}{more}."] if others else []
