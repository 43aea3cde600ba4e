"""XGMML, as Cytoscape 2 and 3 write it."""

import re
from functools import partial

from hubtail.formats.build.records import Records
from hubtail.formats.graphs.cytoscape_exchange import BOOKKEEPING
from hubtail.formats.graphs.xml_graph import Handlers, XmlGraph, root_of
from hubtail.formats.graphs.xml_items import Items
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import FLAGS


def recognises(head: str, suffix: str) -> bool:
    return root_of(head) == "graph" or (suffix == ".xgmml" and root_of(head) is None)


def parse(source: Source, hints: Hints) -> Records:
    reader = _Xgmml(source, "xgmml")
    records = reader.read({"graph": reader.graph})
    for name in BOOKKEEPING:
        (records.edge_attributes or {}).pop(name, None)
    return records


class _Xgmml(XmlGraph):
    _directed = False
    _n_inner_networks = 0

    def repaired(self, text: str) -> str:
        """Cytoscape 2 did not escape the ampersands in names."""
        return re.sub(r"&(?!#?\w*(?:;|\Z))", "&amp;", text)

    def graph(self, attributes: dict[str, str]) -> Handlers:
        self.count_graph()
        if _is_set(attributes, "cy:view"):
            raise self.error("this is a view from a Cytoscape session. Export the network itself.")
        self._directed = self.choice(attributes.get("directed", "0"), "directed", FLAGS)
        return self._contents() | {"att": lambda _: {"graph": self._inner_network}}

    def _inner_network(self, _: dict[str, str]) -> Handlers:
        """A session keeps each network of a collection inside the outermost graph."""
        self._n_inner_networks += 1
        if self._n_inner_networks > 1:
            self.count_graph()
        return self._contents()

    def _contents(self) -> Handlers:
        return {"node": self._node, "edge": self._edge}

    def _node(self, attributes: dict[str, str]) -> Handlers | None:
        if "xlink:href" in attributes:  # A group names a member that is declared elsewhere.
            return None
        at = self.add_node(attributes.get("id") or attributes["label"])
        if "label" in attributes:
            self.nodes.values["label"][at] = attributes["label"]
        return {"att": partial(self._value, self.nodes, at)}

    def _edge(self, attributes: dict[str, str]) -> Handlers | None:
        if "xlink:href" in attributes:
            return None
        own = attributes.get("cy:directed")
        directed = self._directed if own is None else self.choice(own, "cy:directed", FLAGS)
        at = self.add_edge(attributes["source"], attributes["target"], directed)
        if "weight" in attributes:
            self.edges.values["weight"][at] = attributes["weight"]
        return {"att": partial(self._value, self.edges, at)}

    def _value(self, items: Items, at: int, attributes: dict[str, str]) -> Handlers | None:
        if "name" in attributes and "value" in attributes:
            items.values[attributes["name"]][at] = attributes["value"]
        return {"graph": self._group} if items is self.nodes else None

    def _group(self, attributes: dict[str, str]) -> Handlers | None:
        if "xlink:href" in attributes or _is_set(attributes, "cy:registered"):
            return None  # The node only points to another network.
        self.n_groups += 1
        return self._contents()


def _is_set(attributes: dict[str, str], name: str) -> bool:
    return FLAGS.get(attributes.get(name, "").lower(), False)
