"""GraphML, with its keys and defaults, nested graphs, and edges that set their own direction."""

from collections.abc import Callable
from functools import partial

import polars as pl

from hubtail.formats.build.attributes import LABELS
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.xml_graph import Handlers, Level, XmlGraph, root_of
from hubtail.formats.graphs.xml_items import Stretch, by_key
from hubtail.formats.graphs.xml_tags import Grammar, Tags
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import FLAGS

_HEXADECIMAL = r"^-?0x[0-9a-f](?:\.[0-9a-f]*)?p[-+]?[0-9]{1,4}$"
_PLAIN = Grammar((("node", "edge"), ("data",)), ("id", "source", "target", "directed", "key"))
_DEFAULTS = {"directed": True, "undirected": False}


def recognises(head: str, suffix: str) -> bool:
    return root_of(head) == "graphml" or (suffix == ".graphml" and root_of(head) is None)


def parse(source: Source, hints: Hints) -> Records:
    reader = _GraphMl(source, "graphml")
    records = reader.read({"graphml": lambda _: {"key": reader.key, "graph": reader.graph}})
    edges, nodes = records.edge_attributes or {}, records.node_attributes
    records.edge_attributes = {name: partial(_in_decimal, fetch) for name, fetch in edges.items()}
    if "graphics" in nodes and not {name.lower() for name in nodes} & {*LABELS}:
        # The only text in yEd's drawing of a node is its label, and further labels after that.
        nodes["label"] = lambda: nodes["graphics"]().str.replace(r"(?s)\n\s.*", "")
    return records


def _in_decimal(fetch: Callable[[], pl.Series]) -> pl.Series:
    """graph-tool writes 3.0 as ``0x1.8p+1``."""
    values = fetch()
    if not (at := values.str.contains(_HEXADECIMAL).arg_true()).len():
        return values
    return values.scatter(at, [_from_hexadecimal(text) for text in values.gather(at)])


def _from_hexadecimal(text: str) -> str:
    try:
        return repr(float.fromhex(text))
    except OverflowError:
        return "inf"


class _GraphMl(XmlGraph):
    def key(self, attributes: dict[str, str]) -> Handlers:
        key, scope = attributes["id"], attributes.get("for", "all")
        # yEd's keys for drawing have a type instead of a name.
        title = attributes.get("attr.name", "graphics" if "yfiles.type" in attributes else key)
        declared = {"title": title}
        for kind, items in (("node", self.nodes), ("edge", self.edges)):
            if scope in (kind, "all"):
                items.declared[key] = declared
        return {"default": lambda _: self.keep_text(declared, "default")}

    def graph(self, attributes: dict[str, str]) -> Handlers:
        self.count_graph()
        return self._contents(None, attributes)

    def _contents(self, directed: bool | None, attributes: dict[str, str]) -> Handlers:
        if "edgedefault" in attributes:
            directed = self.choice(attributes["edgedefault"], "edgedefault", _DEFAULTS)
        # The node and the edge that are open at this level: nested graphs have their own.
        node_at = edge_at = 0

        def node(attributes: dict[str, str]) -> Handlers:
            nonlocal node_at
            node_at = self.add_node(attributes["id"])
            return in_node

        def edge(attributes: dict[str, str]) -> Handlers:
            nonlocal edge_at
            own = attributes.get("directed")
            is_arc = directed if own is None else self.choice(own, "directed", FLAGS)
            edge_at = self.add_edge(attributes["source"], attributes["target"], is_arc)
            return in_edge

        def node_data(attributes: dict[str, str]) -> None:
            self.keep_text(self.nodes.values[attributes["key"]], node_at)

        def edge_data(attributes: dict[str, str]) -> None:
            self.keep_text(self.edges.values[attributes["key"]], edge_at)

        def group(attributes: dict[str, str]) -> Handlers:
            self.n_groups += 1
            return self._contents(directed, attributes)

        in_node: Handlers = {
            "data": node_data,
            "graph": group,
            "node": self._stray,
            "edge": self._stray,
        }
        in_edge: Handlers = in_node | {
            "data": edge_data,
            "graph": partial(self._contents, directed),
        }
        refused: Handlers = {"hyperedge": self._hyperedge, "locator": self._locator}
        return Level(
            {"node": node, "edge": edge} | refused, _PLAIN, partial(self._in_bulk, directed)
        )

    def _in_bulk(self, directed: bool | None, tags: Tags) -> Stretch:
        nodes, edges, data = map(tags.named, ("node", "edge", "data"))
        keys, values = data.required("key"), data.texts()
        return Stretch(
            ids=nodes.required("id"),
            sources=edges.required("source"),
            targets=edges.required("target"),
            arcs=self.choices(edges, "directed", FLAGS, directed),
            node_values=by_key(data, keys, values, nodes),
            edge_values=by_key(data, keys, values, edges),
        )

    def _stray(self, _: dict[str, str]) -> None:
        raise self.error("a node or edge lies inside another. Close the one before it.")

    def _hyperedge(self, _: dict[str, str]) -> None:
        raise self.error(
            "hyperedges have no single meaning as degrees. Write each as a node of its own, joined "
            "to its members, and read the result as a bipartite network."
        )

    def _locator(self, _: dict[str, str]) -> None:
        raise self.error("this graph's content is in another file. Pass that file.")
