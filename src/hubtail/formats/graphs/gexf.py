"""GEXF 1.0 to 1.3, static or dynamic, flat or hierarchical."""

import re
from functools import partial

from hubtail.formats.build.records import Records
from hubtail.formats.build.spells import Spells
from hubtail.formats.graphs.xml_graph import Handlers, Items, XmlGraph, root_of
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import DIRECTIONS

_OLD_TYPES = {"dir": "directed", "sim": "undirected", "simple": "undirected", "dou": "mutual"}
_TIMING = frozenset(
    {"start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals"}
)
_UNBOUNDED = {"", "inf", "infinity", "empty"}
# Keys for what an edge element says itself. No key of the file's can start with this character.
_WEIGHT, _KIND, _LABEL = "\0weight", "\0kind", "\0label"


def recognises(head: str, suffix: str) -> bool:
    return root_of(head) == "gexf" or (suffix == ".gexf" and root_of(head) is None)


def parse(source: Source, hints: Hints) -> Records:
    reader = _Gexf(source)
    records = reader.read({"graph": reader.graph})
    records.spells, attributes = reader.spells, records.edge_attributes or {}
    if "weight" in attributes:
        given = attributes["weight"]
        # Gephi leaves out a weight of 1, the format's default.
        attributes["weight"] = lambda: [weight or "1" for weight in given()]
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
        self.edges.declared = {key: {"title": key[1:]} for key in (_WEIGHT, _KIND, _LABEL)}
        self.nodes.declared = {_LABEL: {"title": "label"}}
        spells: Handlers = {"spell": self._spell, "slice": self._spell}
        edge_values: Handlers = {"attvalue": self._edge_value}
        self._in_edge: Handlers = {
            "attvalues": lambda _: edge_values,
            "spells": lambda _: spells,
            "slices": lambda _: spells,
        }
        self._in_edges: Handlers = {"edge": self._edge}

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
        ids, values, node_at = self.ids, self.nodes.values, 0

        def node(attributes: dict[str, str]) -> Handlers:
            nonlocal node_at
            node_at = len(ids)
            ids.append(attributes["id"])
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
        return {"node": node}

    def _edge(self, attributes: dict[str, str]) -> Handlers:
        at = len(self.sources)
        self.sources.append(attributes["source"])
        self.targets.append(attributes["target"])
        kind = attributes.get("type")
        self.arcs.append(self._directed if kind is None else self._is_arc(kind))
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
        if self.edges.values[key].setdefault(len(self.sources) - 1, value) != value:
            self.changing.add(key)

    def _spell(self, attributes: dict[str, str]) -> None:
        add = partial(self.spells.add, len(self.sources) - 1)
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
