"""Netzschleuder's archives of three tables: edges.csv, nodes.csv and gprops.csv."""

import re
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.nodes import occurs
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source

# A backslash escapes the next character. These stand in while the cells are cut apart.
_ESCAPES = {"\\\\": "\uf8fe", '\\"': "\uf8ff"}
_DIRECTED = re.compile(
    r"(?i)\b(un)?directed,? (?:\w+ ){0,2}?(?:network|graph|edge|link|tie)s?\b"
    r"|\b(?:edges|links|ties|network) (?:are|is) (un)?directed\b"
)


def recognises(head: str, suffix: str) -> bool:
    """Alone, edges.csv is a table like any other. The reader looks for the nodes beside it."""
    return False


def parse(source: Source, hints: Hints) -> Records:
    node_file, about = source.beside("nodes.csv"), source.beside("gprops.csv")
    if node_file is None:
        raise source.error("expected a zip archive with edges.csv and nodes.csv in it.")
    nodes, edges = _table(node_file, 1), _table(source, 2)
    if not nodes.to_series(0).equals(pl.int_range(nodes.height, dtype=pl.Int32, eager=True)):
        raise node_file.error("expected the nodes in order, numbered from 0. Download it again.")
    records = Records(
        format="netzschleuder",
        sources=edges.to_series(0).to_numpy(),
        targets=edges.to_series(1).to_numpy(),
        n_nodes=nodes.height,
        node_names=nodes.to_series(0),
        edge_attributes=_attributes(edges, 2),
        node_attributes=_attributes(nodes, 1),
    )
    # The tables record neither direction nor sides. The description often does.
    description = about.text if about else ""
    if len(said := {not any(words) for words in _DIRECTED.findall(description)}) == 1:
        records.directed, records.direction_basis = said.pop(), "its description says"
    if re.search(r"(?i)\bbipartite\b", description):
        records.sides = _sides(records)
    return records


def _table(source: Source, n_ids: int) -> pl.DataFrame:
    text = source.text
    if "\\" in text:
        for escape, stand_in in _ESCAPES.items():
            text = text.replace(escape, stand_in)
    names = [name.strip() for name in text[: text.find("\n")].lstrip("# ").split(",")]
    schema = {name: pl.Int32 if at < n_ids else pl.String for at, name in enumerate(names)}
    try:
        # Polars panics at a stray quote in a column of numbers.
        as_read = dict.fromkeys(names, pl.String) if '"' in text else schema
        table = pl.read_csv(text.encode(), has_header=False, skip_lines=1, schema=as_read)
        table = table.cast(pl.Schema(schema))
    except pl.exceptions.NoDataError:
        table = pl.DataFrame(schema=schema)
    except (pl.exceptions.PolarsError, OSError) as error:
        cause = str(error).partition("\n")[0][:100]
        raise source.error(f"this table is damaged ({cause}). Download it again.") from None
    table = table.filter(pl.any_horizontal(pl.all().is_not_null()))
    if table.width < n_ids or any(column.has_nulls() for column in table[:, :n_ids]):
        raise source.error("a row lacks the number of a node. Download it again.")
    return table


def _attributes(table: pl.DataFrame, n_ids: int) -> Attributes:
    """Names that start with an underscore are graph-tool's own, such as the layout."""
    restored = {stand_in: escape[1] for escape, stand_in in _ESCAPES.items()}
    return {
        name: partial(table[name].str.replace_many, restored)
        for name in table.columns[n_ids:]
        if not name.startswith("_")
    }


def _sides(records: Records) -> NDArray[np.bool_] | None:
    """The nodes of the first side come first, and every edge starts there."""
    sources, targets = records.sources, records.targets
    if not sources.size or min(sources.min(), targets.min()) < 0:
        return None
    if max(sources.max(), targets.max()) >= records.n_nodes:
        return None
    is_source, is_target = (occurs(ends, records.n_nodes) for ends in (sources, targets))
    if (is_source & is_target).any():
        return None
    return is_target | (~is_source & (np.arange(records.n_nodes) > sources.max()))
