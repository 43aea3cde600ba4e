"""GEXF 1.0 to 1.3, static or dynamic, flat or hierarchical."""

import re
from functools import partial

import numpy as np

from hubtail.formats.build.records import Records
from hubtail.formats.build.spells import Spells
from hubtail.formats.graphs.xml_graph import Handlers, Level, XmlGraph, root_of
from hubtail.formats.graphs.xml_items import Items, Stretch, by_key
from hubtail.formats.graphs.xml_tags import Grammar, Tags, require
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import DIRECTIONS

_OLD_TYPES = {"dir": "directed", "sim": "undirected", "simple": "undirected", "dou": "mutual"}
_TIMING = frozenset(
    {"start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals"}
)
_DRAWING = [f"viz:{name}" for name in ("color", "position", "size", "shape", "thickness")]
_PLAIN = Grammar(
    levels=(("node", "edge"), ("attvalues", *_DRAWING), ("attvalue",)),
    wanted=("id", "source", "target", "type", "weight", "kind", "label", "for", "value"),
    refused=tuple(sorted(_TIMING)),
)
_UNBOUNDED = {"", "inf", "infinity", "empty"}
# Keys for what an edge element says itself. No key of the file's can start with this character.
_OWN_KEYS = _WEIGHT, _KIND, _LABEL = "\0weight", "\0kind", "\0label"


def recognises(head: str, suffix: str) -> bool:
    return root_of(head) == "gexf" or (suffix == ".gexf" and root_of(head) is None)


def parse(source: Source, hints: Hints) -> Records:
    reader = _Gexf(source)
    records = reader.read({"gexf": lambda _: {"graph": reader.graph}})
    records.spells, attributes = reader.spells, records.edge_attributes or {}
    if "weight" in attributes:
        given = attributes["weight"]
        # Gephi leaves out a weight of 1, the format's default.
        attributes["weight"] = lambda: given().replace("", None).fill_null("1")
    changing = {reader.edges.declared[key]["title"] for key in reader.changing}
    for role in ("weight", "layer", "time"):
        if str(hints.named(role)).lower() in map(str.lower, changing):
            raise source.error(
                f"the attribute {hints.named(role)!r} changes over time, so an edge has no single "
                "value.",
                advice=Advice("Leave out {}.", {role: hints.named(role)}),
            )
    if changing:
        titles = ", ".join(map(repr, sorted(changing)))
        records.notes.append(f"Edge attributes that change over time were not used: {titles}.")
        for title in changing:
            attributes.pop(title, None)
    return records


class _Gexf(XmlGraph):
    def __init__(self, source: Source) -> None:
        super().__init__(source, "gexf")
        self.spells = Spells()
        self.changing: set[str] = set()
        """The keys for which some edge has more than one value."""
        self._directed = False
        self._own_values: dict[str, str] = {}
        """Those of the edge that is open."""
        self.edges.declared = {key: {"title": key[1:]} for key in _OWN_KEYS}
        self.nodes.declared = {_LABEL: {"title": "label"}}
        spells: Handlers = {"spell": self._spell, "slice": self._spell}
        edge_values: Handlers = {"attvalue": self._edge_value}
        self._in_edge: Handlers = {
            "attvalues": lambda _: edge_values,
            "spells": lambda _: spells,
            "slices": lambda _: spells,
        }
        self._in_edges = Level({"edge": self._edge}, _PLAIN, partial(self._in_bulk, "edge"))

    def graph(self, attributes: dict[str, str]) -> Handlers:
        self.count_graph()
        self._directed = self._is_arc(attributes.get("defaultedgetype", "undirected"))
        return {
            "attributes": self._attributes,
            "nodes": lambda _: self._nodes(),
            "edges": lambda _: self._in_edges,
            **self._nodes(),
            **self._in_edges,
        }

    def _is_arc(self, kind: str) -> bool:
        return self.choice(_OLD_TYPES.get(kind, kind), "the type of an edge", DIRECTIONS)

    def _attributes(self, attributes: dict[str, str]) -> Handlers:
        items = {"node": self.nodes, "edge": self.edges}.get(attributes.get("class", "").lower())
        return {"attribute": partial(self._declare, items or Items())}

    def _declare(self, items: Items, attributes: dict[str, str]) -> Handlers:
        key = attributes["id"]
        title = attributes.get("title", key)
        # Gephi titles its own attribute "Weight": it is the same thing as an edge's weight.
        items.declared[key] = declared = {"title": "weight" if title.lower() == "weight" else title}
        return {"default": lambda _: self.keep_text(declared, "default")}

    def _nodes(self) -> Handlers:
        """What to do inside one <nodes>. Each level of a hierarchy has its own open node."""
        values, node_at = self.nodes.values, 0

        def node(attributes: dict[str, str]) -> Handlers:
            nonlocal node_at
            node_at = self.add_node(attributes["id"])
            if "label" in attributes:
                values[_LABEL][node_at] = attributes["label"]
            return in_node

        def value(attributes: dict[str, str]) -> None:
            values[attributes.get("for") or attributes["id"]][node_at] = attributes.get("value", "")

        def group(_: dict[str, str]) -> Handlers:
            self.n_groups += 1
            return self._nodes()

        in_values: Handlers = {"attvalue": value}
        in_node: Handlers = {
            "attvalues": lambda _: in_values,
            "nodes": group,
            "edges": lambda _: self._in_edges,
        }
        return Level({"node": node}, _PLAIN, partial(self._in_bulk, "node"))

    def _in_bulk(self, kind: str, tags: Tags) -> Stretch:
        nodes, edges, values = map(tags.named, ("node", "edge", "attvalue"))
        require(not len(edges if kind == "node" else nodes))
        require(values.are_children_of(tags.named("attvalues")))
        keys, texts = values.required("for"), values.required("value")
        require((keys != "").all())
        of_edges = by_key(values, keys, texts, edges)
        require(all(np.diff(owners).all() for owners, _ in of_edges.values()))  # None changes.
        return Stretch(
            ids=nodes.required("id"),
            sources=edges.required("source"),
            targets=edges.required("target"),
            arcs=self.choices(edges, "type", DIRECTIONS, self._directed),
            node_values=by_key(values, keys, texts, nodes) | {_LABEL: nodes.optional("label")},
            edge_values=of_edges | {key: edges.optional(key[1:]) for key in _OWN_KEYS},
        )

    def _edge(self, attributes: dict[str, str]) -> Handlers:
        kind = attributes.get("type")
        is_arc = self._directed if kind is None else self._is_arc(kind)
        at = self.add_edge(attributes["source"], attributes["target"], is_arc)
        self._own_values.clear()
        if "weight" in attributes:
            self.edges.values[_WEIGHT][at] = attributes["weight"]
        if "kind" in attributes:
            self.edges.values[_KIND][at] = attributes["kind"]
        if "label" in attributes:
            self.edges.values[_LABEL][at] = attributes["label"]
        if not _TIMING.isdisjoint(attributes):
            self._spell(attributes)
        return self._in_edge

    def _edge_value(self, attributes: dict[str, str]) -> None:
        key, value = attributes.get("for") or attributes["id"], attributes.get("value", "")
        self.edges.values[key][self.edges.count - 1] = value
        if self._own_values.setdefault(key, value) != value:
            self.changing.add(key)

    def _spell(self, attributes: dict[str, str]) -> None:
        add = partial(self.spells.add, self.edges.count - 1)
        if "timestamp" in attributes or "timestamps" in attributes:
            stamps = attributes.get("timestamp") or attributes.get("timestamps", "")
            for stamp in stamps.strip("<[]> ").split(","):
                add(_bound(stamp), _bound(stamp))
        elif "intervals" in attributes:
            for interval in attributes["intervals"].strip("<> ").split(";"):
                start, _, end = re.sub(r"[\[\]()]", "", interval).partition(",")
                add(_bound(start), _bound(end), open_end=interval.rstrip().endswith(")"))
        else:
            start = attributes.get("start") or attributes.get("startopen", "")
            end = attributes.get("end") or attributes.get("endopen", "")
            add(_bound(start), _bound(end), open_end="endopen" in attributes)


def _bound(text: str) -> str | None:
    text = text.strip()
    return None if text.lstrip("+-").lower() in _UNBOUNDED else text
