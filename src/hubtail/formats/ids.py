"""Numbering of node ids and layer names."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray


def as_series(ids: Any) -> pl.Series:
    if isinstance(ids, pl.Series):
        return ids
    if isinstance(ids, np.ndarray) and ids.dtype.kind in "iu":
        return pl.Series(ids)
    return pl.Series([str(name) for name in ids], dtype=pl.String)


def number(*columns: Any) -> tuple[list[NDArray[np.int32]], pl.Series]:
    """Number the distinct ids of some columns from 0. Return each column's numbers, and the ids."""
    texts = [as_series(column).cast(pl.String) for column in columns]
    names = pl.concat(texts).unique(maintain_order=True)
    kind = pl.Enum(names)
    return [t.cast(kind).to_physical().cast(pl.Int32).to_numpy(writable=True) for t in texts], names


def number_in_order(column: Any) -> tuple[NDArray[np.int32], list[str]]:
    """Number names so that the order of the rows does not matter: numbers by size, then text."""
    (codes,), names = number(column)
    table = pl.DataFrame({"size": names.cast(pl.Float64, strict=False), "name": names})
    order = table.with_row_index().sort("size", "name", nulls_last=True)
    rank = np.argsort(order["index"].to_numpy()).astype(np.int32)
    return rank[codes], order["name"].cast(pl.String).to_list()
