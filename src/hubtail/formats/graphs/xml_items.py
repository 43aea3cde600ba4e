"""The nodes and edges of an XML file, packed into columns as they arrive."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import polars as pl

from hubtail.formats.build.records import Attributes
from hubtail.formats.graphs.xml_tags import Elements, Positions

Values = dict[str, tuple[Positions, pl.Series]]
"""For each key, the items that have a value, and those values."""


@dataclass
class Stretch:
    """Nodes and edges that stand together in the file."""

    ids: pl.Series
    sources: pl.Series
    targets: pl.Series
    arcs: pl.Series
    node_values: Values
    edge_values: Values


def by_key(children: Elements, keys: pl.Series, values: pl.Series, items: Elements) -> Values:
    """Sort out the values that are children of these items."""
    owners = children.owners(items)
    if not (is_inside := owners >= 0).any():
        return {}
    table = pl.DataFrame({"key": keys, "value": values, "owner": owners})
    parts = (table if is_inside.all() else table.filter(is_inside)).partition_by("key")
    return {part["key"][0]: (part["owner"].to_numpy(), part["value"]) for part in parts}


@dataclass
class Items:
    """The attribute values of nodes or of edges, filed under the keys that the file uses."""

    count: int = 0
    declared: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each key, its ``"title"`` and perhaps its ``"default"``."""
    values: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """Those that are not packed yet."""
    _packed: defaultdict[str, list[tuple[pl.Series, pl.Series]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def pack(self) -> None:
        for key, values in self.values.items():
            if values:
                texts = pl.Series(list(values.values()), dtype=pl.String)
                self._packed[key].append((pl.Series(list(values), dtype=pl.UInt32), texts))
                values.clear()

    def extend(self, count: int, values: Values) -> None:
        for key, (owners, texts) in values.items():
            if owners.size:
                self._packed[key].append(
                    (pl.Series((owners + self.count).astype(np.uint32)), texts)
                )
        self.count += count

    def attributes(self) -> Attributes:
        # NetworkX declares a key for each type of value, all with the same title.
        keys = defaultdict(list)
        for key in sorted({*self._packed, *self.declared}):
            declared = self.declared.setdefault(key, {"title": key})
            if key in self._packed or "default" in declared:
                keys[declared["title"]].append(key)
        return {title: partial(self._column, alike) for title, alike in keys.items()}

    def _column(self, keys: list[str]) -> pl.Series:
        pieces = [piece for key in keys for piece in self._packed.get(key, [])]
        default = next(filter(None, (self.declared[key].get("default") for key in keys)), None)
        # Row 0 of the texts is the default. Of two values for one item, the later counts.
        texts = pl.concat([pl.Series([default], dtype=pl.String), *(own for _, own in pieces)])
        rows, first = np.zeros(self.count, np.uint32), 1
        for owners, _ in pieces:
            rows[owners.to_numpy()] = np.arange(first, first + len(owners))
            first += len(owners)
        is_in_order = first == self.count + 1 and (rows[1:] > rows[:-1]).all() and rows.all()
        return texts[1:] if is_in_order else texts.gather(rows)
