import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubtail import HubtailError, Network
from hubtail.networks.simple_graph import two_colouring

pairs = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), min_size=1, max_size=25)


@given(pairs, st.booleans(), st.booleans())
def test_simple_degrees_match_networkx(edges, directed, as_array):
    graph = nx.Graph(edges)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    network = Network.from_edges(np.array(edges) * 10**12 if as_array else edges, directed=directed)
    assert network.simple_degrees().to_array().tolist() == sorted(dict(graph.degree).values())
    assert network.n_edges == len(edges)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=6))
def test_two_colouring_matches_networkx(edges):
    network = Network.from_edges(edges)
    graph = nx.Graph(zip(network.sources, network.targets, strict=True))
    sides = two_colouring(network.sources, network.targets, network.n_nodes)
    if nx.is_connected(graph) and nx.is_bipartite(graph):
        assert set(np.flatnonzero(sides)) in nx.bipartite.sets(graph)
    else:
        assert sides is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sources": [0, 3]}, r"sources\[1\] is 3"),
        ({"targets": [-1, 2]}, r"targets\[0\] is -1"),
        ({"sources": np.array([0, 2**32 + 1])}, r"sources\[1\] is 4294967297"),
        ({"sources": [0, 0.5]}, r"sources\[1\] is 0.5"),
        ({"sources": [0, np.nan]}, r"sources\[1\] is nan"),
        ({"sources": ["a", "b"]}, "flat sequence of numbers"),
        ({"sources": [[0], [1, 2]]}, "flat sequence of numbers"),
        ({"targets": [1]}, "2 edges, but 1 targets"),
        ({"n_nodes": 0}, "no nodes"),
        ({"n_nodes": 2**31}, "limit"),
        ({"directed": "no"}, "True or False"),
        ({"weights": [1, np.nan]}, "no weight"),
        ({"layers": [0, 1], "layer_names": ("a",)}, r"layers\[1\] is 1"),
        ({"layers": [0, 1], "layer_names": ("a", "a")}, "same name"),
        ({"sides": [False, True, True]}, "1 of its 2 edges join"),
        ({"sides": [False, True]}, "3 nodes, but 2 sides"),
        ({"sides": [1, 2, 1]}, "False for some"),
    ],
)
def test_impossible_fields_are_refused(fields, message):
    with pytest.raises(HubtailError, match=message):
        Network(**{"sources": [0, 1], "targets": [1, 2], "n_nodes": 3} | fields)


@pytest.mark.parametrize(
    "edges", [[], [(1, 2, 3)], ["ab"], np.zeros((2, 3)), 7, [(1, None)], [(1, np.nan)], [(1, [2])]]
)
def test_what_is_not_pairs_of_names_is_refused(edges):
    with pytest.raises(HubtailError):
        Network.from_edges(edges)


def test_changing_the_given_array_does_not_change_the_network():
    sources = np.array([0, 1], dtype=np.int32)
    network = Network(sources=sources, targets=[1, 2], n_nodes=3)
    sources[0] = 10**9
    assert network.sources.tolist() == [0, 1]
    assert not network.sources.flags.writeable


def test_traits_and_repr():
    plain = Network.from_edges([(1, 2), (2, 3)], weights=[1, 1], layers="aa")
    assert (plain.weighted, plain.bipartite, plain.layered) == (False, False, False)
    rich = Network.from_edges(
        [(1, 1), (2, 1)], directed=True, bipartite=True, weights=[1, 2], layers="ab"
    )
    expected = "Network(3 nodes, 2 edges, directed, weighted, bipartite, 2 layers)"
    assert repr(pickle.loads(pickle.dumps(rich))) == expected
