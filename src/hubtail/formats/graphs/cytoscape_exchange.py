"""CX and CX2, the JSON of Cytoscape and NDEx: a list of fragments, each of one "aspect"."""

import re
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.formats.build.attributes import attributes_of
from hubtail.formats.build.nodes import listed_nodes
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.graphs.node_link import Item, as_ids, limited_depth, load_json
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.vocabulary import FLAGS

BOOKKEEPING = ("selected", "SUID", "shared name", "shared interaction", "canonicalName")
"""Columns that Cytoscape gives every edge."""

_START = re.compile(
    r'\s*\[\s*\{\s*"(?:CXVersion|hasFragments|numberVerification"'
    r'|(?:metaData|nodes|edges|@context|networkAttributes|attributeDeclarations)"\s*:\s*\[\s*[]{])'
)
_SHORT_NAMES = {"node": {"n": "name", "r": "represents"}, "edge": {"i": "interaction"}}


def recognises(head: str, suffix: str) -> bool:
    return bool(_START.match(head)) or suffix in (".cx", ".cx2")


def parse(source: Source, hints: Hints) -> Records:
    with limited_depth(source):
        return _records(source, _Aspects(source))


def _records(source: Source, aspects: "_Aspects") -> Records:
    nodes, edges = aspects.members("node"), aspects.members("edge")
    ids = as_ids(aspects.required(nodes, "node", aspects.id_key))
    sources, targets = (as_ids(aspects.required(edges, "edge", end)) for end in "st")
    attributes = aspects.attributes(edges, "edge")
    for name in BOOKKEEPING:
        attributes.pop(name, None)
    return Records(
        format="cx",
        **listed_nodes(ids, sources, targets, source.error),
        directed=_direction(attributes),
        edge_attributes=attributes,
        node_attributes=aspects.attributes(nodes, "node"),
    )


def _direction(attributes: Attributes) -> NDArray[np.bool_] | None:
    """Cytoscape gives every edge a source, so only NDEx's attribute shows that this is meant."""
    if "directed" not in attributes:
        return None
    given = attributes["directed"]()
    flags = [True if flag is None else FLAGS.get(str(flag).lower()) for flag in given]
    if None in flags:
        return None
    del attributes["directed"]
    return np.array(flags, np.bool_)


class _Aspects:
    def __init__(self, source: Source) -> None:
        self._fail = source.error
        fragments = load_json(source)
        if not _are_objects(fragments):
            raise self._fail('expected CX: a list of objects such as {"nodes": [...]}.')
        self._elements: defaultdict[str, list[Any]] = defaultdict(list)
        for fragment in fragments:
            for aspect, elements in fragment.items():
                self._elements[aspect] += elements if isinstance(elements, list) else [elements]
        first = self._of("nodes")[:1]
        self._is_cx2 = "CXVersion" in self._elements or any("@id" not in node for node in first)
        self.id_key = "id" if self._is_cx2 else "@id"
        for status in self._of("status"):
            if status.get("success") is False:
                raise self._fail(
                    f"the program that wrote it failed ({str(status.get('error'))[:80]!r}), so it "
                    "may be incomplete. Export the network again."
                )

    def _of(self, aspect: str) -> list[Item]:
        if not _are_objects(elements := self._elements.get(aspect, [])):
            raise self._fail(f"{aspect!r} must be a list of objects. Export the network again.")
        return elements

    def members(self, kind: str) -> list[Item]:
        """The nodes or edges. A collection also keeps some that are in none of its networks."""
        items, networks = self._of(f"{kind}s"), self._of("cySubNetworks") + self._of("subNetworks")
        if len(networks) > 1:
            raise self._fail(
                f"this is a collection of {len(networks)} networks. In Cytoscape, export one alone."
            )
        if networks and isinstance(listed := networks[0].get(f"{kind}s"), list):
            kept = set(map(str, listed))
            return [item for item in items if str(item.get(self.id_key)) in kept]
        return items

    def required(self, items: list[Item], kind: str, key: str) -> list[Any]:
        if None in (values := [item.get(key) for item in items]):
            at = values.index(None) + 1
            raise self._fail(f"{kind} number {at:,} has no {key!r}. Give it one.")
        return values

    def attributes(self, items: list[Item], kind: str) -> Attributes:
        return (self._declared if self._is_cx2 else self._listed_apart)(items, kind)

    def _declared(self, items: list[Item], kind: str) -> Attributes:
        """In CX2 an item holds its values, perhaps under short aliases and without defaults."""
        values = [item.get("v") or {} for item in items]
        blocks = [block.get(f"{kind}s") or {} for block in self._of("attributeDeclarations")]
        if not _are_objects(values + blocks) or not all(
            _are_objects([*b.values()]) for b in blocks
        ):
            raise self._fail(f"the attributes of the {kind}s must be objects. Export it again.")
        declared = {name: about for block in blocks for name, about in block.items()}

        def fetch(name: str, key: str, default: Any) -> list[Any]:
            found = (own.get(key, own.get(name)) for own in values)
            return [default if value is None else value for value in found]

        attributes, named = attributes_of(values), {}
        used = set(attributes)
        for name, about in declared.items():
            key = str(about.get("a") or name)
            attributes.pop(key, None)
            if key in used or name in used or about.get("v") is not None:
                named[name] = partial(fetch, name, key, about.get("v"))
        return attributes | named

    def _listed_apart(self, items: list[Item], kind: str) -> Attributes:
        """In CX each value is an element of its own, which points to its owners."""
        ids = [str(item.get("@id")) for item in items]
        columns: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for element in self._of(f"{kind}Attributes"):
            column, owners = columns[str(element.get("n"))], element.get("po")
            for owner in owners if isinstance(owners, list) else [owners]:
                column[str(owner)] = element.get("v")
        for key, name in _SHORT_NAMES[kind].items():
            if own := {id: item[key] for id, item in zip(ids, items, strict=True) if key in item}:
                columns[name] |= own

        def fetch(column: dict[str, Any]) -> list[Any]:
            return list(map(column.get, ids))

        return {name: partial(fetch, column) for name, column in columns.items()}


def _are_objects(items: Any) -> bool:
    return isinstance(items, list) and set(map(type, items)) <= {dict}
