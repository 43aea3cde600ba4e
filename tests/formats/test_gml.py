import pytest

from hubtail.formats.graphs import gml
from tests.formats.graph_files import edges, read, refused

NODES = "node [ id 1 ] node [ id 2 ] node [ id 3 ]"


def test_keys_are_read_only_where_they_mean_something():
    network = read(
        'Creator "graph [ node [ id 9 ] ]\nsecond line" Version 2\n# edge [ "\n'
        "Graph[ edge[target 02 graphics[source 3 value 9]source +1 value 0.5]"
        'NODE[ID 1 source "x" label"id"]node[id 2 label id]node[id 3]'
        "edge [ source 2 target 3 value 1E+1 ] # note ]\n style [ node [ id 7 ] ] directed 1 ]"
    )
    assert (network.n_nodes, network.directed) == (3, True)
    assert edges(network) == [(0, 1, 0.5), (1, 2, 10)]


def test_quoted_ids_are_text():
    network = read(
        'graph [ node [ id "01" ] node [ id "1" ] node [ id "&#233;" ] '
        'edge [ source "01" target "é" ] ]'
    )
    assert (network.n_nodes, edges(network)) == (3, [(0, 2)])


@pytest.mark.parametrize("label", [r'"a \"b c\" d"', r'"C:\data\"', r'"a\"b"', r'"x\" disk"'])
def test_backslashes_in_text(label):
    nodes = f"node [ id 1 label {label} ] node [ id 2 ] node [ id 3 label {label} ]"
    assert read(f"graph [ {nodes} ]").n_nodes == 3
    assert read(f"Creator {label} graph [ {nodes} ]", ".gml").n_nodes == 3


def test_attributes_play_the_roles_that_they_are_given():
    text = (
        f'graph [ {NODES} edge [ source 1 target 2 value "x" flow 2 kind "a" ] '
        'edge [ source 1 target 3 value "y" flow 3 kind "b" ] ]'
    )
    assert edges(read(text)) == [(0, 1), (0, 2)]
    assert edges(read(text, weight="FLOW", layer="kind")) == [(0, 1, 2, "a"), (0, 2, 3, "b")]
    assert edges(read(text, time="flow", window=1)) == [(0, 1, "2"), (0, 2, "3")]


def test_a_node_type_gives_sides_only_if_every_edge_crosses():
    nodes = 'node [ id 1 type "bee" ] node [ id 2 type "plant" ] node [ id 3 type "bee" ]'
    crossing = read(f"graph [ {nodes} edge [ source 1 target 2 ] ]")
    assert (crossing.sides.tolist(), crossing.side_names) == ([0, 1, 0], ("'bee'", "'plant'"))
    assert not read(f"graph [ {nodes} edge [ source 1 target 3 ] ]").bipartite


def test_an_undeclared_node_is_counted_and_reported():
    network = read(f"graph [ {NODES} edge [ source 1 target 2 ] edge [ source 1 target 9 ] ]")
    assert network.n_nodes == 4
    assert "not declared, such as '9'" in network.reading.notes[0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\nnode [ id 1 ]\nnode [ id 2", "line 3.*cut short"),
        ('\nnode [ id 1 label "a ] ]', "line 2.*cut short"),
        ("\n\nnode [ id ] ]", "line 3: 'id' has no value"),
        ("node [ id 1 label New York ] ]", "'York' has no value"),
        ("node [ label id 1 x 2 ] ]", "expected a key, found '1'"),
        ("] ]", "closes nothing"),
        ("] graph [ ]", "found 2"),
        ("]", "no nodes"),
        ("node 1 ]", r"expected '\['"),
        ("\nnode [ label 1 ] ]", "line 2: this node needs one 'id', but has 0"),
        (f"{NODES} edge [ source 1 target 2 target 3 ] ]", "needs one 'target', but has 2"),
        (f"{NODES} node [ id 1 ] ]", "two nodes have the id '1'"),
        (f'{NODES} edge [ source "a" target "b" ] ]', "Name each node by its id"),
        ("node [ id 1 node [ id 2 ] ] ]", "inside a node"),
        (f"directed 2 {NODES} ]", "must be 0 or 1"),
        ("a [ " * 300 + "] " * 301, "deeper than the limit"),
        (f"{NODES} edge [ source 1 target 2 weight 2 ] edge [ source 1 target 3 ] ]", "weight"),
        ("node [ id 1 bipartite 0 ] node [ id 2 bipartite 1 ] node [ id 3 ] ]", "1 nodes lack"),
    ],
)
def test_faults_are_named(body, message):
    refused(message, f"graph [ {body}")


@pytest.mark.parametrize("default", ["", "directed 0", "directed 1"])
def test_gephi_gives_each_edge_its_direction(default):
    def arcs(*flags):
        listed = "".join(f"edge [ source {u} target 9 directed {f} ]" for u, f in enumerate(flags))
        network = read(f"graph [ {default} {listed} ]")
        return network.directed, network.n_edges

    assert [arcs(1, 1), arcs(0, 0), arcs(1, 0)] == [(True, 2), (False, 2), (True, 3)]
    assert arcs('"by Varda"', 1) == (default == "directed 1", 2)


@pytest.mark.parametrize("size", [3, 17])
def test_a_block_may_end_anywhere(size, monkeypatch):
    monkeypatch.setattr(gml, "BLOCK", size)
    label = "a\n] b\n# c\nd"
    text = f'graph\n[ node [ id\n1 label "{label}" ] # "\nedge [ source 1 target 1 ]\n]'
    assert read(text).node_names.to_list() == [label]
    refused("cut short", text[:28])
