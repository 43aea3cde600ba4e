"""Networks in JSON: lists of nodes and links, as NetworkX, D3, VOSviewer and others write them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from hubtail.formats.build.attributes import attribute_text, attributes_of
from hubtail.formats.build.nodes import listed_nodes
from hubtail.formats.build.records import Records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

Item = dict[str, Any]

_EDGE_LISTS = ("links", "edges")
_NODE_LISTS = ("nodes", "vertices", "items")
_ENDS = {
    "source": ("source", "from", "src", "source_id"),
    "target": ("target", "to", "dst", "target_id"),
}
_IDS = ("id", "key", "name", "label")
_WRAPPERS = ("elements", "graph", "network", "data")
_INNER = ("data", "attributes", "metadata", "properties")


def recognises(head: str, suffix: str) -> bool:
    start = "".join(head[:200].split())
    return start.startswith(('{"', '[{"')) or (
        suffix in (".json", ".cyjs") and ("{" in head or start.startswith("[["))
    )


def parse(source: Source, hints: Hints) -> Records:
    with limited_depth(source):
        return _graph(source, hints)


@contextmanager
def limited_depth(source: Source) -> Iterator[None]:
    try:
        yield
    except RecursionError:  # In the parser, or later in spelling out a value.
        raise source.error("lists are nested too deeply for this to be a network.") from None


def _graph(source: Source, hints: Hints) -> Records:
    top = _network(source, load_json(source))
    listed: Any = next((top[name] for name in _NODE_LISTS if top.get(name) is not None), [])
    if isinstance(listed, dict):
        listed = [(n if isinstance(n, dict) else {}) | {"id": id} for id, n in listed.items()]
    nodes = _items(source, listed, "nodes")
    edges = _edges(source, top, nodes)
    if "items" in top and edges and "source_id" in edges[0]:  # VOSviewer, with its defaults.
        top.setdefault("directed", False)
        for edge in edges:
            edge.setdefault("strength", 1)

    keys = {role: _end_key(source, hints, role, edges) for role in _ENDS}
    ends = [_end_values(source, edges, key) for key in keys.values()]
    attributes = attributes_of(edges)
    for name in (*keys.values(), *_INNER, "directed", "undirected", "index"):
        attributes.pop(name, None)
    return Records(
        format="json",
        **_number(source, nodes, *ends),
        directed=_direction(source, top, edges),
        edge_attributes=attributes,
        node_attributes=attributes_of(nodes),
        aliases={key.lower(): role for role, key in keys.items() if hints.named(role)},
    )


def load_json(source: Source) -> Any:
    text = source.text
    try:
        return json.loads(text, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.lower()}, column {error.colno}). Correct it"
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            cause = "the JSON ends early, so the file is cut short. Copy it"
        raise source.error(f"{cause}, or export the network again.", error.lineno) from None
    except ValueError:
        raise source.error("a number has thousands of digits. Correct it.") from None


def _network(source: Source, top: Any) -> Item:
    """Unwrap the document down to the object that holds the lists."""
    outer: Item = {}
    while isinstance(top, dict):
        top = {key.lower(): value for key, value in top.items()}
        outer |= top
        if any(name in top for name in (*_EDGE_LISTS, "adjacency")):
            return outer
        if isinstance(graphs := top.get("graphs"), list) and len(graphs) > 1:
            raise source.error(f"it holds {len(graphs)} graphs. Save each in a file of its own.")
        inner = graphs[0] if isinstance(graphs, list) and graphs else None
        top = next(filter(None, [inner, *map(top.get, _WRAPPERS)]), None)
    if isinstance(top, list) and len(top) > 2 and all(_is_pair(item) for item in top):
        return outer | {"edges": top}
    if isinstance(top, list) and top and all(isinstance(item, dict) for item in top):
        if not all(isinstance(item.get("data"), dict) for item in top):
            return outer | {"edges": top}
        # Cytoscape.js takes one list, in which the edges are those elements that have a source.
        is_edge = [
            item["group"] == "edges" if "group" in item else {"source", "target"} <= {*item["data"]}
            for item in top
        ]
        return outer | {
            "nodes": [item for item, edge in zip(top, is_edge, strict=True) if not edge],
            "edges": [item for item, edge in zip(top, is_edge, strict=True) if edge],
        }
    raise source.error(
        'expected JSON with a list of "links" or "edges", as networkx.node_link_data gives.'
    )


def _is_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2


def _items(source: Source, items: Any, kind: str) -> list[Item]:
    """Each item as one flat mapping, whether it is an object, a bare id or a list of ends."""
    if not isinstance(items, list):
        raise source.error(f"the {kind} must be a list, not {json.dumps(items)[:40]}.")
    flat = []
    for item in items:
        if isinstance(item, dict):
            for name in _INNER:
                if name in item and isinstance(inner := item[name], dict):
                    item = inner | item
        elif kind == "nodes":
            item = {"id": item}
        elif isinstance(item, list) and len(item) in (2, 3):
            third = item[2] if item[2:] else {}
            details = third if isinstance(third, dict) else {"3": third}
            item = details | {"source": item[0], "target": item[1]}
        else:
            raise source.error(f"expected an edge with two ends, found {json.dumps(item)[:40]}.")
        flat.append(item)
    return flat


def _edges(source: Source, top: Item, nodes: list[Item]) -> list[Item]:
    lists = [top[name] for name in _EDGE_LISTS if top.get(name)]
    if len(lists) == 2 and lists[0] != lists[1]:
        raise source.error('it has both "links" and "edges", which differ. Remove one of them.')
    if lists or "adjacency" not in top:
        return _items(source, lists[0] if lists else [], "edges")
    rows = top["adjacency"]
    if not isinstance(rows, list) or len(rows) != len(nodes):
        raise source.error('"adjacency" must hold one list for each node.')
    return [
        neighbour | {"source": node.get("id"), "target": neighbour.get("id")}
        for node, row in zip(nodes, rows, strict=True)
        for neighbour in _items(source, row, "nodes")
    ]


def _end_key(source: Source, hints: Hints, role: str, edges: list[Item]) -> str:
    asked = hints.named(role)
    wanted = _ENDS[role] if asked is None else (str(asked),)
    if not edges:
        return role
    for name in wanted:
        if found := [key for key in edges[0] if key.lower() == name.lower()]:
            return name if name in found else found[0]
    raise source.error(
        f"the first edge has no {wanted[0]!r}, only {', '.join(map(repr, edges[0]))[:200]}.",
        advice=Advice("Name the keys of its ends with {}.", {"source": ..., "target": ...}),
    )


def _end_values(source: Source, edges: list[Item], key: str) -> list[Any]:
    ends = [edge.get(key) for edge in edges]
    if None in ends:
        raise source.error(f"edge number {ends.index(None) + 1:,} has no {key!r}. Give it one.")
    return ends


def _number(source: Source, nodes: list[Item], sources: list[Any], targets: list[Any]) -> Item:
    """Edges name nodes by id or by position in the list, and failing those by name."""
    ends = sources + targets
    kinds = set(map(type, ends))
    if dict in kinds:  # D3 puts the node itself in place of its id.
        key = next((k for k in ("index", *_IDS) if all(k in node for node in nodes)), "id")
        ends = [end.get(key) if isinstance(end, dict) else end for end in ends]
        nodes = [node | {"id": node.get(key)} for node in nodes]
        if None in ends:
            raise source.error(f"an edge's end is an object with no {key!r}. Give it one.")
    named = as_ids(ends)
    half = len(sources)
    if not nodes:
        return listed_nodes([], named[:half], named[half:], source.error)

    others = sorted(set(nodes[0]) - {*_IDS, "index"}, key=lambda key: (key.lower() != "id", key))
    complete = [key for key in (*_IDS, *others) if all(n.get(key) is not None for n in nodes)]
    for key in complete:
        ids = as_ids([node[key] for node in nodes])
        if ids.is_unique().all() and named.is_in(ids.implode()).all():
            return listed_nodes(ids, named[:half], named[half:], source.error)
    if kinds <= {int} and all(0 <= end < len(nodes) for end in ends):
        positions = np.array(ends, np.int32)
        return {"sources": positions[:half], "targets": positions[half:], "n_nodes": len(nodes)}
    if not complete:
        raise source.error('the edges name nodes, but not every node has an "id". Give each one.')
    ids = as_ids([node[complete[0]] for node in nodes])
    return listed_nodes(ids, named[:half], named[half:], source.error)


def as_ids(values: list[Any]) -> Any:
    """Ids as text, in which 1, 1.0 and "1" are the same."""
    return attribute_text([int(v) if type(v) is float and v.is_integer() else v for v in values])


def _direction(source: Source, top: Item, edges: list[Item]) -> Any:
    options = top.get("options")
    kind = options.get("type") if isinstance(options, dict) else None
    stated = top.get("directed", kind != "undirected" if kind else None)
    arcs = [
        edge.get("directed", False if edge.get("undirected") is True else stated) for edge in edges
    ]
    if all(arc is None for arc in arcs):
        return None
    if wrong := [arc for arc in arcs if arc not in (True, False)]:
        raise source.error(
            f'"directed" must be true or false for every edge, not {json.dumps(wrong[0])[:40]}.'
        )
    return np.array(arcs, np.bool_)
