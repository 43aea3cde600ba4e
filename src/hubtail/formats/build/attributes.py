"""What graph files and graph objects have in common: declared nodes, and named attributes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.assemble import assemble, check_node_count, failure
from hubtail.formats.build.ids import number
from hubtail.formats.build.spells import Spells
from hubtail.formats.graphs.words import as_numbers
from hubtail.formats.hints import Hints, spell
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.source import Source
from hubtail.networks import Network
from hubtail.networks.network import DEFAULT_SIDE_NAMES
from hubtail.networks.simple_graph import two_colouring

Attributes = dict[str, Callable[[], Any]]
"""For each name, a function that fetches a value (or None) for every node or every edge."""

_COSMETIC = {"id", "key", "label", "name", "graphics", "color", "colour", "networkx_key"}
_TRUTHS = {"0", "1", "0.0", "1.0", "false", "true"}


@dataclass(kw_only=True)
class Graph:
    """What a parser found, before the user's options are applied to it."""

    format: str
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    n_nodes: int
    directed: bool | NDArray[np.bool_] | None
    edge_attributes: Attributes = field(default_factory=dict)
    node_attributes: Attributes = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names that a user may give an edge attribute, such as its column's position."""
    sides: NDArray[np.bool_] | None = None
    side_names: tuple[str, str] = DEFAULT_SIDE_NAMES
    spells: Spells | None = None
    notes: list[str] = field(default_factory=list)
    dropped: dict[str, int] = field(default_factory=dict)

    def build(self, source: Source | None, hints: Hints) -> Network:
        fail = failure(source, self.format)
        check_node_count(self.n_nodes, fail)
        if self.n_nodes == 0:
            raise fail("there are no nodes or edges in it.")
        for role in ("source", "target", "column"):
            if (given := getattr(hints, role)) is not None and str(given).lower() != role:
                raise fail(f"this input has no such column, so leave out {spell(**{role: given})}.")
        if self.sides is None and hints.bipartite is not False:
            self._find_sides(hints, fail)

        columns: dict[str, str] = {}
        details: dict[str, Any] = {"sources": self.sources, "targets": self.targets}
        usual = {
            "weight": ("weight", "weights", "value"),
            "layer": ("layer",),
            # A `time` may as well be a duration, so it counts only when windows are asked for.
            "time": ("timestamp", "time", "date") if hints.window and not self.spells else (),
        }
        for role, names in usual.items():
            if (name := self._choose(role, names, hints, fail)) is None:
                continue
            values = self.edge_attributes[name]()
            if role == "weight":
                values = _as_weights(values, hints, fail)
                if hints.weight is None and name.lower() == "value" and np.isnan(values).any():
                    continue
            elif (values := attribute_text(values)).has_nulls():
                raise fail(
                    f"{values.null_count():,} of {len(values):,} edges have no {name!r}.",
                    advice=Advice("Give every edge one, or pass {}.", {role: "none"}),
                )
            columns[role], details[f"{role}s"] = name, values
        self._note_unused(columns, hints)

        directed = self.directed
        if self.spells and hints.time is None:
            times: Any = self.spells.bounds
            if hints.window is not None:
                records, times = self.spells.records(self.sources.size, hints.window, fail)
                details = {name: column[records] for name, column in details.items()}
                directed = directed[records] if isinstance(directed, np.ndarray) else directed
                self.notes.append("An edge is in each window that its lifetime touches.")
            details["times"] = times
        return assemble(
            source,
            hints,
            format=self.format,
            n_nodes=self.n_nodes,
            directed=directed if self.sources.size else False,
            sides=self.sides,
            side_names=self.side_names,
            columns=columns,
            notes=self.notes,
            dropped=self.dropped,
            **details,
        )

    def _choose(self, role: str, usual: tuple[str, ...], hints: Hints, fail: Fail) -> str | None:
        """The edge attribute that plays a role: the one asked for, or one with a usual name."""
        if hints.ignores(role):
            return None
        if (asked := hints.named(role)) is None:
            taken = {str(hints.named(other)).lower() for other in ("weight", "layer", "time")}
            found = (_find(name, self.edge_attributes) for name in usual if name not in taken)
            return next(filter(None, found), None)
        if name := _find(self.aliases.get(str(asked).lower(), str(asked)), self.edge_attributes):
            return name
        raise fail(
            f"the edges have no attribute {asked!r} (they have {_listed(self.edge_attributes)}).",
            advice=Advice("Correct or leave out {}.", {role: asked}),
        )

    def _note_unused(self, columns: dict[str, str], hints: Hints) -> None:
        unused = [
            name
            for name in self.edge_attributes
            if name not in columns.values() and name.lower() not in _COSMETIC
        ]
        if unused and hints.weight is None and hints.layer is None:
            self.notes.append(
                f"Edge attributes that were not used: {_listed(unused)}. To use one, pass "
                f"{spell(weight=...)} or {spell(layer=...)}."
            )

    def _find_sides(self, hints: Hints, fail: Fail) -> None:
        """Take the sides from a node attribute whose two values every edge crosses."""
        usual = [_find(name, self.node_attributes) for name in ("bipartite", "type")]
        others = sorted(self.node_attributes) if hints.bipartite else []
        for name in filter(None, [*usual, *others]):
            values = attribute_text(self.node_attributes[name]())
            lacking = self.n_nodes - values.count()
            if lacking and name.lower() == "bipartite" and values.drop_nulls().n_unique() == 2:
                raise fail(
                    f"{lacking:,} nodes lack the attribute {name!r} that gives the others their "
                    "side.",
                    advice=Advice("Give it to them, or pass {}.", {"bipartite": False}),
                )
            if lacking or values.n_unique() != 2:
                continue
            first, second = values.unique().sort()
            sides = (values == second).to_numpy()
            crossed = self.sources.size and (sides[self.sources] != sides[self.targets]).all()
            if crossed or name.lower() == "bipartite":
                self.sides = sides
                if not {first.lower(), second.lower()} <= _TRUTHS:
                    self.side_names = repr(first), repr(second)
                self.notes.append(f"The sides come from the node attribute {name!r}.")
                return
        if hints.bipartite:
            self.sides = self._sides_from_edges(fail)

    def _sides_from_edges(self, fail: Fail) -> NDArray[np.bool_]:
        is_source, is_target = np.zeros((2, self.n_nodes), np.bool_)
        is_source[self.sources] = is_target[self.targets] = True
        if (is_source != is_target).all():
            return is_target
        if (sides := two_colouring(self.sources, self.targets, self.n_nodes)) is None:
            raise fail(
                "the edges do not divide the nodes into two sides in just one way.",
                advice=Advice(
                    "Give each node the attribute 'bipartite' (0 or 1), or leave out {}.",
                    {"bipartite": True},
                ),
            )
        return sides


def number_nodes(source: Source, nodes: Any, sources: Any, targets: Any) -> dict[str, Any]:
    """The fields of a :class:`Graph` whose edges name nodes by id. Declared nodes come first."""
    texts = (pl.Series(ids, dtype=pl.String) for ids in (nodes, sources, targets))
    (declared, sources, targets), names = number(*texts)
    if (again := declared != np.arange(declared.size)).any():
        twice = names[int(declared[again.argmax()])]
        raise source.error(f"two nodes have the id {twice!r}. Give each its own.")
    notes = []
    if 0 < declared.size < len(names):
        extra, example = len(names) - declared.size, names[declared.size]
        problem = f"{extra:,} nodes that are not declared, such as {example!r}"
        named = np.zeros(len(names), np.bool_)
        named[sources] = named[targets] = True
        # Edges that use labels for ids would leave a twin of each node, with no edges.
        if named[declared].sum() <= min(extra, declared.size - 1):
            raise source.error(f"the edges name {problem}. Name each node by its id.")
        notes.append(f"Edges name {problem}. They are counted as nodes.")
    return {"sources": sources, "targets": targets, "n_nodes": len(names), "notes": notes}


def attributes_of(records: Sequence[Mapping[Any, Any]]) -> Attributes:
    """The attributes of nodes or edges that are each a mapping."""

    def fetch(name: Any) -> list[Any]:
        return [record.get(name) for record in records]

    return {str(name): partial(fetch, name) for name in set(chain.from_iterable(records))}


def attribute_text(values: Any) -> pl.Series:
    """Attribute values as text, with null for None and NaN."""
    if isinstance(values, pl.Series | np.ndarray):
        return pl.Series(values).cast(pl.String)
    texts = [None if v is None or (isinstance(v, float) and v != v) else str(v) for v in values]
    try:
        return pl.Series(texts, dtype=pl.String)
    except UnicodeError:  # JSON can spell half of a surrogate pair.
        return attribute_text(
            [text and text.encode(errors="backslashreplace").decode() for text in texts]
        )


def _as_weights(values: Any, hints: Hints, fail: Fail) -> NDArray[np.float64]:
    if isinstance(values, np.ndarray):
        return values.astype(np.float64, copy=False)
    if isinstance(values, list) and set(map(type, values)) <= {float, bool, np.float64}:
        return np.array(values, np.float64)
    return as_numbers(attribute_text(values), hints.decimal, fail)


def _find(name: str, attributes: Attributes) -> str | None:
    alike = (other for other in sorted(attributes) if other.lower() == name.lower())
    return name if name in attributes else next(alike, None)


def _listed(names: Any) -> str:
    shown = [repr(name[:40]) for name in sorted(names)]
    return ", ".join(shown[:8] + ["..."] * (len(shown) > 8)) or "none"
