"""The largest nodes, by name."""

from typing import TYPE_CHECKING, Any

from hubtail.present import prose
from hubtail.present.tables import Table

if TYPE_CHECKING:
    import polars as pl

_LONGEST_NAME = 60


def hubs_table(hubs: "pl.DataFrame", by: str) -> Table:
    """``hubs`` are the top rows of a node table, ranked ``by`` one of its columns."""
    rows = [tuple(_cell(*cell) for cell in row.items()) for row in hubs.iter_rows(named=True)]
    header = tuple(_spoken(column).capitalize() for column in hubs.columns)
    numeric = tuple(at for at, name in enumerate(hubs.columns) if name not in ("node", "side"))
    return Table(f"The largest nodes, by {_spoken(by)}", header, rows, numeric)


def hubs_line(hubs: "pl.DataFrame", by: str) -> str:
    """The same in a sentence.

    >>> import polars as pl
    >>> hubs_line(pl.DataFrame({"node": ["TP53", "MYC"], "degree": [1204, 877]}), "degree")
    'By degree: TP53 (1,204) and MYC (877).'
    """
    named = []
    for hub in hubs.iter_rows(named=True):
        side = f", in {_name(hub['side'])}" if "side" in hub else ""
        name = _name(hub["node"])
        name = f"node {name}" if name.isdecimal() else name
        named.append(f"{name} ({prose.number(hub[by])}{side})")
    return f"By {_spoken(by)}: {prose.listed(named)}."


def _cell(column: str, value: Any) -> str:
    return _name(value) if column in ("node", "side") else prose.number(value)


def _name(node: object) -> str:
    name = "(no name)" if node is None else str(node)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _spoken(column: str) -> str:
    return column.replace("_", "-")
