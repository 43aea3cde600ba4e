"""GraphML, with its keys and defaults, nested graphs, and edges that set their own direction."""

from functools import partial

from hubtail.formats.build.records import Records
from hubtail.formats.graphs.xml_graph import Handlers, XmlGraph, root_of
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import FLAGS

_DEFAULTS = {"directed": True, "undirected": False}


def recognises(head: str, suffix: str) -> bool:
    return root_of(head) == "graphml" or (suffix == ".graphml" and root_of(head) is None)


def parse(source: Source, hints: Hints) -> Records:
    reader = _GraphMl(source, "graphml")
    return reader.read({"key": reader.key, "graph": reader.graph})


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
        ids, sources, targets, arcs = self.ids, self.sources, self.targets, self.arcs
        # The node and the edge that are open at this level: nested graphs have their own.
        node_at = edge_at = 0

        def node(attributes: dict[str, str]) -> Handlers:
            nonlocal node_at
            node_at = len(ids)
            ids.append(attributes["id"])
            return in_node

        def edge(attributes: dict[str, str]) -> Handlers:
            nonlocal edge_at
            edge_at = len(sources)
            sources.append(attributes["source"])
            targets.append(attributes["target"])
            own = attributes.get("directed")
            arcs.append(directed if own is None else self.choice(own, "directed", FLAGS))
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
        return {"node": node, "edge": edge, "hyperedge": self._hyperedge, "locator": self._locator}

    def _stray(self, _: dict[str, str]) -> None:
        raise self.error("a node or edge lies inside another. Close the one before it.")

    def _hyperedge(self, _: dict[str, str]) -> None:
        raise self.error(
            "hyperedges have no single meaning as degrees. Write each as a node of its own, joined "
            "to its members, and read the result as a bipartite network."
        )

    def _locator(self, _: dict[str, str]) -> None:
        raise self.error("this graph's content is in another file. Pass that file.")
