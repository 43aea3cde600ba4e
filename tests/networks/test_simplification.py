import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hubtail as ht
from hubtail import degree_sequences
from hubtail.networks import Network, projection, simplify
from tests.networks import naive

seeds = st.integers(0, 2**32)


def described(network):
    found = degree_sequences(network)
    assert len({sequence.name for sequence in found}) == len(found)
    wholes = [sequence.whole for sequence in found]
    assert wholes == sorted(wholes, reverse=True)
    return sorted((s.role, s.whole, s.votes, s.to_array().tolist()) for s in found)


def by_name(network):
    return {s.name: s.to_array().tolist() for s in degree_sequences(network)}


@settings(max_examples=150)
@given(seeds, st.booleans(), st.booleans(), st.booleans())
def test_layers_sides_and_components_match_networkx(seed, directed, bipartite, layered):
    rng = np.random.default_rng(seed)
    n, m = int(rng.integers(2, 30)), int(rng.integers(0, 70))
    edges, sides = rng.integers(0, n, (m, 2)), None
    if bipartite:
        sides = rng.permutation(n) < rng.integers(1, n)
        edges = edges[sides[edges[:, 0]] != sides[edges[:, 1]]]
    layers = rng.integers(0, 3, len(edges)) if layered else None
    weights = rng.integers(1, 4, len(edges))
    network = Network(
        sources=edges[:, 0],
        targets=edges[:, 1],
        n_nodes=n,
        directed=directed,
        weights=weights,
        sides=sides,
        layers=layers,
        layer_names=("a", "b", "c", "unused"),
    )
    assert described(network) == naive.sequences(
        n,
        edges.tolist(),
        directed=directed,
        weights=weights.tolist(),
        second_side=set(np.flatnonzero(sides).tolist()) if bipartite else None,
        layers=layers.tolist() if layered else None,
    )


@settings(max_examples=120)
@given(seeds, st.booleans(), st.sampled_from([2, 4, 1000]), st.sampled_from([4, 9, 16, 17, 25]))
def test_weight_cuts_match_networkx(seed, directed, levels, n):
    rng = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(n, rng.random(), seed=seed, directed=directed)
    edges = rng.permutation(np.array([*graph.edges, (0, 0)]))
    weights = rng.integers(-1, levels, len(edges)) / 2
    network = Network(
        sources=edges[:, 0], targets=edges[:, 1], n_nodes=n, directed=directed, weights=weights
    )
    expected = naive.sequences(n, edges.tolist(), directed=directed, weights=weights.tolist())
    assert described(network) == expected


def test_cuts_keep_the_stated_numbers_of_edges():
    edges = list(combinations(range(16), 2))
    found = simplify(Network.from_edges(edges, weights=np.random.default_rng(0).permutation(120)))
    sizes = {s.name: s.mean * s.n / 2 for s in found.sequences if "component" not in s.name}
    assert sizes == {
        "degree": 120,
        "sparse cut (weight >= 104), degree": 16,
        "medium cut (weight >= 104), degree": 16,
        "dense cut (weight >= 88), degree": 32,
    }
    assert found.sequences[0].whole and not found.sequences[0].votes


def test_a_repeated_edge_sets_weights_aside_and_says_so():
    found = simplify(Network.from_edges([(1, 2), (2, 1), (2, 3), (3, 3)], weights=[1, 2, 3, 4]))
    assert [sequence.name for sequence in found.sequences] == ["degree"]
    assert found.dropped == {"loops": 1, "repeated edges": 1}
    assert found.notes == (
        "The weights were not used to cut the graph, because some edges are repeated.",
    )


@given(seeds, st.booleans())
def test_tied_components_do_not_depend_on_order_or_numbering(seed, directed):
    rng = np.random.default_rng(seed)
    trees = [nx.random_labeled_tree(6, seed=seed + at) for at in range(5)]
    edges = rng.permuted(np.array(nx.disjoint_union_all(trees).edges), axis=1)
    shuffled = rng.permutation(30)[rng.permutation(edges)]
    first, second = (Network.from_edges(e, directed=directed) for e in (edges, shuffled))
    assert by_name(first) == by_name(second)
    assert described(first) == naive.sequences(30, edges.tolist(), directed=directed)


@given(seeds, st.sampled_from([1, 10**6]))
def test_projected_degrees_match_sets(seed, budget):
    rng = np.random.default_rng(seed)
    n_members = int(rng.choice([1, 63, 64, 65, 200]))
    members = rng.integers(0, n_members, 300, dtype=np.int32)
    groups = np.minimum(rng.zipf(1.3, 300), 90).astype(np.int32)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(projection, "WORDS_PER_CALL", budget)
        found = projection.projected_degrees(members, groups, n_members)
    assert found.tolist() == naive.projected_degrees(members.tolist(), groups.tolist(), n_members)


@pytest.mark.parametrize(
    ("n_members", "n_groups", "skew"), [(3000, 2000, 3), (1100, 300, 1), (4000, 12, 2)]
)
def test_projected_degrees_match_a_matrix_product(n_members, n_groups, skew):
    """Large enough for wide bitmaps, for twins, and for more busy members than one pass takes."""
    rng = np.random.default_rng(1)
    members, groups = (
        (n * rng.random(15_000) ** skew).astype(np.int32) for n in (n_members, n_groups)
    )
    matrix = np.zeros((n_members, n_groups), np.float32)
    matrix[members, groups] = 1
    expected = np.count_nonzero(matrix @ matrix.T, axis=1) - matrix.any(axis=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(projection, "WORDS_PER_CALL", 10_000)
        assert (projection.projected_degrees(members, groups, n_members) == expected).all()


def test_overlapping_hubs_are_projected_without_their_pairs():
    members = np.concatenate([np.arange(100_000), np.arange(50_000, 150_000)])
    edges = np.column_stack([members, np.repeat([0, 1], 100_000)])
    found = degree_sequences(Network.from_edges(edges, bipartite=True))
    (crowd,) = (s for s in found if s.name == "projection on side A, degree")
    assert (crowd.values.tolist(), crowd.counts.tolist()) == ([99_999, 149_999], [100_000, 50_000])


def test_names_say_how_each_sequence_was_derived():
    network = Network.from_edges(
        [(1, 2), (3, 4), (2, 3)], directed=True, layers=["work", "work", "home"]
    )
    names = by_name(network)
    assert list(names)[:3] == [
        "all layers, in-degree",
        "all layers, out-degree",
        "all layers, total degree",
    ]
    assert names["layer 'work', largest component, in-degree"] == [0, 1]
    assert names["layer 'home', total degree"] == [1, 1]


@pytest.mark.parametrize(
    ("graph", "reason"),
    [
        (nx.cycle_graph(9), None),
        (nx.random_regular_graph(4, 16, seed=1), None),
        (nx.path_graph(2), "too sparse: the mean degree, 1.00, is below 2"),
        (nx.star_graph(999), "too sparse: the mean degree, 1.998, is below 2"),
        (nx.complete_graph(9), "too dense: the mean degree, 8.00, is above 3.00"),
    ],
)
def test_only_a_mean_from_two_to_the_root_of_n_votes(graph, reason):
    (sequence,) = degree_sequences(graph)
    assert sequence.votes == (reason is None)
    assert sequence.votes or sequence.no_vote_reason.startswith(reason)


def test_given_degrees_are_never_filtered():
    sample = ht.Sample([1, 1, 1, np.nan], name="typed", drop_invalid=True)
    (sequence,) = pickle.loads(pickle.dumps(degree_sequences(sample)))
    assert (sequence.name, sequence.n, sequence.n_dropped) == ("typed", 3, 1)
    assert sequence.votes and sequence.whole


def test_what_is_no_network_is_refused():
    with pytest.raises(ht.InputError, match="no such file"):
        degree_sequences("edges.txt")


def test_the_authors_example_graphs_give_their_sequences(data_dir):
    example = data_dir / "broido-clauset" / "example"
    paths = sorted((example / "graphs").glob("*.gml"))
    assert len(paths) == 14
    for path in paths:
        theirs = example / "sequences" / f"{path.name}_multigraphsimplifieddistribution.txt"
        rows = np.loadtxt(theirs, delimiter=",", skiprows=1)
        (ours,) = degree_sequences(ht.read(path))
        assert ours.votes
        assert np.array_equal(np.column_stack([ours.values, ours.counts]), rows)
