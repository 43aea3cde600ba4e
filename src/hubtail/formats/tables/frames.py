"""Tables that arrive with their columns already apart: data frames and Parquet files."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from hubtail.formats import vocabulary
from hubtail.formats.build.ids import as_text
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.table import PREVIEW, Batch, Table

_BATCH = 2**18


class FrameTable(Table):
    def __init__(self, frame: pl.DataFrame, source: Source | None, hints: Hints) -> None:
        super().__init__(source, hints)
        self._frame = frame
        self.width, self.names = frame.width, frame.columns
        self.preview = _as_rows(frame.head(PREVIEW))

    def batches(self, columns: Sequence[int]) -> Iterator[Batch]:
        for column in columns:
            if not _is_simple(self._frame.dtypes[column]):
                kind = self._frame.dtypes[column]
                raise self.error(f"{self.label(column)} holds {kind}, not numbers, text or dates.")
        for start in range(0, self._frame.height, _BATCH):
            piece = self._frame.slice(start, _BATCH)
            lines = range(start + 1, start + 1 + piece.height)
            yield Batch({column: _tidy(piece.to_series(column)) for column in columns}, lines)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for start in range(0, self._frame.height, PREVIEW):
            yield from enumerate(_as_rows(self._frame.slice(start, PREVIEW)), start + 1)


def from_frame(frame: Any, hints: Hints) -> FrameTable:
    """The table in a pandas or Polars data frame."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return FrameTable(frame.lazy().collect(), None, hints)
    columns = [(str(name), column) for name, column in frame.items()]
    index = frame.index
    if _holds_labels(frame, hints):
        levels = enumerate(index.names)
        columns[:0] = [(str(name or ""), index.get_level_values(at)) for at, name in levels]
    series = [_from_pandas(column).alias(str(at)) for at, (_, column) in enumerate(columns)]
    table = FrameTable(pl.DataFrame(series), None, hints)
    table.names = [name for name, _ in columns]
    return table


def _holds_labels(frame: Any, hints: Hints) -> bool:
    """Whether a pandas index says what its rows are, and does not just number them."""
    index = frame.index
    if any(index.names) or index.dtype.kind == "O":
        return True
    if hints.named("source") or hints.named("target") or hints.column:
        return False
    names = [_text(name) for name in frame.columns]
    if names == ["variable", "value"]:  # As from melt.
        return True
    if len(index) == len(names):
        labels = [_text(label) for label in index]
        if sorted(labels) == sorted(names):  # In another order, a matrix could not do without.
            return labels != names or not vocabulary.are_serial(names)
    is_tally = names == ["count"]
    is_matrix = len(names) > 4 and all(kind.kind in "biuf" for kind in frame.dtypes)
    is_default = index.dtype.kind in "iu" and np.array_equal(index, np.arange(len(index)))
    return (is_tally or is_matrix) and index.dtype.kind in "iuf" and not is_default


def from_parquet(source: Source, hints: Hints) -> FrameTable:
    data = source.data
    try:
        return FrameTable(pl.read_parquet(data), source, hints)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise source.error(f"this Parquet file is cut short or damaged ({cause}).") from None


def _from_pandas(column: Any) -> pl.Series:
    """Convert one column. Polars' own conversion would need pyarrow."""
    if column.dtype.kind == "M":
        return pl.Series(column.to_numpy(dtype="datetime64[ms]"))
    if (values := column.to_numpy()).dtype.kind in "biuf" and not hasattr(column.dtype, "na_value"):
        return pl.Series(values)
    # As objects, since pandas would turn large integers with gaps into floats.
    cells = zip(column.astype(object).tolist(), column.isna().tolist(), strict=True)
    return pl.Series([None if absent else _text(cell) for cell, absent in cells], dtype=pl.String)


def _text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _is_simple(kind: pl.DataType) -> bool:
    return not (kind.is_nested() or kind in (pl.Object, pl.Binary, pl.Duration))


def _tidy(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Boolean:
        return column.cast(pl.Int8)
    return column.replace("", None) if column.dtype == pl.String else column


def _as_rows(frame: pl.DataFrame) -> list[list[str]]:
    columns = [
        as_text(_tidy(c)).fill_null("").to_list() if _is_simple(c.dtype) else ["?"] * frame.height
        for c in frame
    ]
    return [list(row) for row in zip(*columns, strict=True)]
