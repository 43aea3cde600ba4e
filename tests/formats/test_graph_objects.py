import subprocess
import sys

import igraph
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from hubtail import HubtailError, degree_sequences, read


def sequences(graph):
    return {s.name: s.to_array().tolist() for s in degree_sequences(graph)}


@pytest.mark.parametrize("directed", [False, True])
def test_three_libraries_give_one_answer(directed):
    graph = nx.gnm_random_graph(40, 70, seed=1, directed=directed)
    for at, edge in enumerate(graph.edges.values()):
        edge["weight"] = at % 7 + 1
    expected = sequences(graph)
    assert any("cut" in name for name in expected)
    whole = expected["total degree" if directed else "degree"]
    assert whole == sorted(dict(graph.degree).values())
    assert sequences(igraph.Graph.from_networkx(graph)) == expected
    matrix = nx.to_scipy_sparse_array(graph)
    for form in (matrix, matrix.todok(), sparse.csc_matrix(matrix)):
        assert sequences(form) == expected


def test_a_multigraph_keeps_repeats_isolates_and_layers():
    graph = nx.MultiGraph([((0, 0), "b", {"kind": "x"}), ((0, 0), "b", {"kind": "y"})])
    graph.add_node("alone")
    assert repr(read(graph)) == "Network(3 nodes, 2 edges, undirected)"
    assert "'kind'" in read(graph).reading.notes[0]
    assert read(graph, layer="kind").layer_names == ("x", "y")
    with pytest.raises(HubtailError, match=r"no attribute 'size'.*'kind'"):
        read(graph, weight="size")


def test_sides_come_from_each_librarys_convention():
    women = nx.davis_southern_women_graph()
    expected = sequences(women)
    assert len(expected["side A only, degree"]) == 18
    matrix = nx.bipartite.biadjacency_matrix(women, women.graph["top"])
    assert sequences(igraph.Graph.Biadjacency(matrix.toarray().tolist())) == expected
    assert sequences(matrix)["rows only, degree"] == expected["side A only, degree"]
    assert sequences(read(nx.Graph(women.edges), bipartite=True)) == expected
    assert not read(women, bipartite=False).bipartite


def test_sides_that_the_edges_do_not_settle_are_refused():
    for graph in (nx.cycle_graph(3), nx.Graph([(0, 1), (1, 2), (3, 4)])):
        with pytest.raises(HubtailError, match="attribute 'bipartite'"):
            read(graph, bipartite=True)


def test_a_matrix_sums_duplicates_drops_zeros_and_is_left_alone():
    matrix = sparse.coo_array(([1, 2, 0, 5], ([0, 0, 1, 2], [1, 1, 2, 0])), shape=(3, 3))
    network = read(matrix)
    assert (network.weights.tolist(), network.directed, matrix.nnz) == ([3, 5], True, 4)
    assert read(matrix, bipartite=True).n_nodes == 6
    assert not read(matrix, weight=False).weighted


@pytest.mark.parametrize(
    ("obj", "options", "message"),
    [
        (nx.Graph(), {}, "no nodes"),
        (nx.path_graph(3), {"directed": True}, "undirected"),
        (nx.Graph([(0, 1, {"weight": 2}), (1, 2)]), {}, "1 of 2 edges have a missing"),
        (nx.Graph([(0, 1, {"layer": 2}), (1, 2)]), {}, "have no 'layer'"),
        (sparse.coo_array((10**10, 10**10)), {}, "limit"),
        (sparse.coo_array([1, 2]), {}, "rows and columns"),
        (sparse.coo_array([[0, np.nan], [1, 0]]), {}, "row 1, column 2"),
    ],
)
def test_objects_that_cannot_be_read_are_refused(obj, options, message):
    with pytest.raises(HubtailError, match=message):
        read(obj, **options)


def test_other_objects_import_no_graph_library():
    code = (
        "import sys; import hubtail; hubtail.degree_sequences([1]); "
        "assert not {'networkx', 'igraph', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
