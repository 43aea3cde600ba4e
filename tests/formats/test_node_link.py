import json
import sys

import networkx as nx
import pytest

from tests.formats.graph_files import edges, read, refused

IDS = [{"id": name} for name in "abcd"]
NAMES = [{"name": name} for name in "abcd"]


def links(*pairs, keys=("source", "target")):
    return [dict(zip(keys, pair, strict=True)) for pair in pairs]


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": IDS, "links": links("ab", "ac")},
        {"nodes": IDS, "links": links((0, 1), (0, 2))},
        {"nodes": NAMES, "links": links((0, 1), (0, 2))},
        {"nodes": NAMES, "links": links("ab", "ac")},
        {"nodes": [{"id": n} for n in (1, 2, 3, 9)], "edges": links((1.0, "2"), (1, 3))},
        {"nodes": IDS, "links": links(IDS[:2], IDS[:3:2])},
        {"nodes": IDS, "edges": links("ab", "ac", keys=("from", "to"))},
        {"nodes": list("abcd"), "edges": [["a", "b"], ["a", "c"]]},
        {"graphs": [{"nodes": {n: {} for n in "abcd"}, "edges": links("ab", "ac")}]},
        {"nodes": [{"key": n} for n in "abcd"], "edges": links("ab", "ac"), "options": {}},
        {"elements": [{"data": item} for item in links("ab", "ac") + IDS]},
        {"Nodes": IDS, "Links": links("ab", "ac", keys=("Source", "Target"))},
    ],
)
def test_layouts_of_one_small_network(document):
    network = read(json.dumps(document))
    assert (network.n_nodes, edges(network)) == (4, [(0, 1), (0, 2)])


@pytest.mark.parametrize("export", [nx.node_link_data, nx.adjacency_data, nx.cytoscape_data])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_what_networkx_writes(export, kind):
    graph = kind([((0, 0), (0, 1), {"weight": 2}), ((0, 1), "c", {"weight": 3})])
    graph.add_node(7)
    network = read(json.dumps(export(graph)))
    assert (network.n_nodes, network.directed) == (4, graph.is_directed())
    assert edges(network) == [(0, 1, 2), (1, 2, 3)]


def test_nesting_near_the_parsers_own_limit_raises_only_our_errors():
    for depth in range(sys.getrecursionlimit() - 200, sys.getrecursionlimit()):
        refused("nested|must be a list", '{"links": {"a": ' + "[" * depth + "]" * depth + "}}")


def test_json_with_a_comment_is_not_taken_for_a_table():
    refused("line 1: this is not valid JSON", '// note\n{"links": [[1, 2]]}', ".json")


def test_a_bare_list_of_edges_with_keys_that_the_user_names():
    text = json.dumps(links(("x", "y", 2), ("y", "z", 3), keys=("u", "v", "value")))
    refused("only 'u', 'v', 'value'.*--source", text)
    assert edges(read(text, source="u", target="v")) == [(0, 1, 2), (1, 2, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"nodes": [],\n"links": [{"source": 1', "line 2: the JSON ends early"),
        ('{"links": [],}', "not valid JSON"),
        ('{"links": ' + "[" * 100_000, "nested too deeply"),
        ('{"links": [' + "1" * 5000 + "]}", "digits"),
        ('{"a": ["b"]}', '"links" or "edges"'),
        ('{"graphs": [{}, {}]}', "2 graphs"),
        ('{"links": [[1, 2]], "edges": [[2, 3]]}', "both"),
        ('{"links": [[1, 2], {"source": 1}]}', "edge number 2 has no 'target'"),
        ('{"links": [[1, 2]], "directed": "no"}', "true or false"),
        ('{"nodes": [{}, {}], "links": [[1, 2]]}', 'has an "id"'),
        ('{"nodes": ["a", "a"], "links": [["a", "a"]]}', "two nodes have the id"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, message):
    refused(message, text)


def test_a_bare_list_of_pairs():
    network = read("[[1, 2], [2, 3], [2, 4]]", ".json")
    assert network.simple_degrees().to_array().tolist() == [1, 1, 1, 3]


def test_vosviewer():
    items = [{"id": at, "label": name, "weights": {"Links": 1}} for at, name in enumerate("xyz", 1)]
    links = [{"source_id": 1, "target_id": 2, "strength": 3}, {"source_id": 2, "target_id": 3}]
    network = read(json.dumps({"config": {}, "network": {"items": items, "links": links}}))
    assert (edges(network), network.node_names.to_list()) == ([(0, 1, 3), (1, 2, 1)], [*"xyz"])
