"""CX, CX2 and XGMML."""

import json

import pytest

from tests.formats.graph_files import edges, read, refused

NODES = [{"@id": 5, "n": "ant"}, {"@id": 7, "n": "bee"}, {"@id": 9}]
EDGES = [{"@id": 1, "s": 5, "t": 7, "i": "pp"}, {"@id": 2, "s": 7, "t": 9, "i": "pd"}]


def cx(**aspects):
    return json.dumps(
        [{name: v} for name, v in ({"nodes": NODES, "edges": EDGES} | aspects).items()]
    )


def test_cx_names_weights_and_interactions():
    text = cx(
        nodeAttributes=[{"po": 9, "n": "name", "v": "fly"}],
        edgeAttributes=[{"po": [1, 2], "n": "score", "v": "2"}, {"po": 2, "n": "score", "v": "3"}],
    )
    network = read(text, layer="interaction")
    assert network.node_names.to_list() == ["ant", "bee", "fly"]
    assert (edges(network), network.directed) == ([(0, 1, 2, "pp"), (1, 2, 3, "pd")], False)


def test_cx_edges_may_say_whether_they_are_directed():
    text = cx(edgeAttributes=[{"po": 1, "n": "directed", "v": "false", "d": "boolean"}])
    assert edges(read(text)) == [(0, 1), (1, 0), (1, 2)]


def test_cx_collections_and_failed_exports():
    assert edges(read(cx(cySubNetworks=[{"nodes": "all", "edges": [2]}]))) == [(1, 2)]
    refused("collection of 2", cx(cySubNetworks=[{}, {}]))
    refused("out of memory", cx(status=[{"success": False, "error": "out of memory"}]))
    refused("edge number 1 has no 't'", cx(edges=[{"@id": 1, "s": 5}]))
    refused("nested too deeply", "[" * 10**5, ".cx")


def test_labels_survive_an_undeclared_node():
    network = read(cx(nodes=NODES[:2]))
    assert network.node_names.to_list() == ["ant", "bee", "9"]


def test_cx2_aliases_and_defaults():
    declared = {"nodes": {"name": {"a": "n"}}, "edges": {"weight": {"a": "w", "v": 4}, "layer": {}}}
    text = cx(
        attributeDeclarations=[declared],
        nodes=[{"id": at, "v": {"n": name}} for at, name in enumerate("xyz")],
        edges=[{"id": 0, "s": 0, "t": 1}, {"id": 1, "s": 1, "t": 2, "v": {"w": 0.5}}],
    )
    network = read(text, ".cx2")
    assert (edges(network), network.node_names.to_list()) == ([(0, 1, 4), (1, 2, 0.5)], [*"xyz"])


def xgmml(body, directed=1):
    nodes = '<node id="-1" label="R&D"/><node id="-2" label="a &amp; b"/>'
    return f'<?xml version="1.0"?><graph directed="{directed}">{nodes}{body}</graph>'


@pytest.mark.parametrize(("graph", "own"), [(0, 1), (1, 0), (1, 1)])
def test_xgmml_edges_override_the_direction(graph, own):
    network = read(xgmml(f'<edge source="-1" target="-2" cy:directed="{own}"/>', graph))
    assert (network.directed, network.node_names.to_list()) == (own, ["R&D", "a & b"])


def test_xgmml_groups_lists_and_nested_networks():
    network = read(
        xgmml(
            '<node id="g"><att><graph><node xlink:href="#-1"/><node id="m"/><edge source="m" '
            'target="-1" weight="2"/></graph></att></node><node id="p"><att><graph cy:registered='
            '"1"><node id="elsewhere"/></graph></att></node><edge source="-1" target="-2"><att '
            'type="list" name="l"><att name="weight" value="9"/></att><att name="weight" value="3"'
            '/><graphics><att name="weight" value="8"/></graphics></edge>'
        )
    )
    assert (network.n_nodes, edges(network)) == (5, [(0, 1, 3), (3, 0, 2)])
    refused("second graph", xgmml("<att><graph/></att>" * 2))
