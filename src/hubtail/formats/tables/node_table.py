"""The table of nodes that the option ``nodes`` names."""

import os
from collections.abc import Iterable

import polars as pl

from hubtail.errors import OptionError
from hubtail.formats import vocabulary
from hubtail.formats.build.float_ids import as_plain
from hubtail.formats.build.ids import as_text
from hubtail.formats.build.nodes import NodeTable
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.tables.origins import is_frame, open_table


def read_node_table(hints: Hints) -> NodeTable:
    origin = hints.nodes
    if not (isinstance(origin, str | os.PathLike) or is_frame(origin)):
        if not isinstance(origin, Iterable) or not len(ids := as_text(list(origin))):
            raise OptionError(f"nodes must be a file, a data frame or some ids, not {origin!r}.")
        return NodeTable(pl.DataFrame({"id": ids}))
    options = Hints(encoding=hints.encoding, comments=hints.comments)
    origin = origin if is_frame(origin) else Source(origin, encoding=hints.encoding)
    table = open_table(origin, options)
    if not (rows := [cells for _, cells in table.rows()]):
        raise table.error("this node table has no rows.")
    names_ids = any(vocabulary.names_node(cell) for cell in rows[0] if cell[:1].isalpha())
    columns = {str(column): [row[column] or None for row in rows] for column in table.data_columns}
    return NodeTable(
        pl.DataFrame(
            {name: as_plain(pl.Series(cells, dtype=pl.String)) for name, cells in columns.items()}
        ),
        may_start_with_header=table.may_have_header and names_ids,
    )
