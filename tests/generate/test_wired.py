from collections import Counter

import numpy as np
import pytest
from scipy import stats

from hubtail.errors import InputError, OptionError
from hubtail.generate import configuration_model, erdos_renyi
from hubtail.sample import Sample


def pairs_of(network):
    ends = zip(network.sources.tolist(), network.targets.tolist(), strict=True)
    return [(min(pair), max(pair)) for pair in ends]


def degrees_of(network):
    return np.bincount(np.append(network.sources, network.targets), minlength=network.n_nodes)


@pytest.mark.parametrize("n", [2, 7, 8])
def test_the_extremes_are_complete_and_empty(n):
    every_pair = [(a, b) for a in range(n) for b in range(a + 1, n)]
    assert sorted(pairs_of(erdos_renyi(n, n - 1, rng=1))) == every_pair
    assert degrees_of(erdos_renyi(n, 0, rng=1)).tolist() == [0] * n


def test_pairs_are_joined_independently():
    graphs = Counter(frozenset(pairs_of(erdos_renyi(4, 1.2, rng=seed))) for seed in range(4000))
    expected = [4000 * 0.4 ** len(graph) * 0.6 ** (6 - len(graph)) for graph in graphs]
    assert len(graphs) == 64
    assert stats.chisquare(list(graphs.values()), expected).pvalue > 0.001


def test_a_large_random_graph_has_poisson_moments():
    degrees = degrees_of(erdos_renyi(200_000, rng=1))
    assert (degrees.mean(), degrees.var()) == pytest.approx((6, 6), rel=0.015)


def test_each_node_gets_its_own_degree():
    wanted = [0, 5, 1, 2, 0, 4]
    assert degrees_of(configuration_model(wanted, rng=1)).tolist() == wanted
    assert degrees_of(configuration_model(Sample(wanted), rng=1)).tolist() == sorted(wanted)


def test_pairings_are_equally_likely():
    runs = (configuration_model([1] * 6, rng=seed) for seed in range(1500))
    pairings = Counter(frozenset(pairs_of(network)) for network in runs)
    assert len(pairings) == 15
    assert stats.chisquare(list(pairings.values())).pvalue > 0.001


def test_an_odd_total_loses_one_end_and_says_so():
    network = configuration_model([3, 2, 2], rng=1)
    assert sorted([3, 2, 2] - degrees_of(network)) == [0, 0, 1]
    assert "odd" in network.reading.notes[1]


@pytest.mark.parametrize(
    ("law", "mean"),
    [(stats.poisson(4), 4), (stats.uniform(1, 4), 3), (Sample.from_counts([1, 9], [3, 1]), 3)],
)
def test_degrees_are_drawn_from_a_law(law, mean):
    network = configuration_model(law, n=50_000, rng=1)
    assert network.n_nodes == 50_000
    assert degrees_of(network).mean() == pytest.approx(mean, rel=0.02)
    assert np.array_equal(network.sources, configuration_model(law, n=50_000, rng=1).sources)


def test_the_note_names_the_law():
    network = configuration_model(stats.zipf(2.5, loc=1), n=10, rng=7)
    assert "zipf(2.5, loc=1), from seed 7" in network.reading.notes[0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: erdos_renyi(5, 6), OptionError, "from 0 to 4"),
        (lambda: erdos_renyi(10**6, 10**5), OptionError, "edges"),
        (lambda: configuration_model(stats.poisson(3)), OptionError, "Give n"),
        (lambda: configuration_model(stats.norm(), n=100, rng=1), InputError, "negative"),
        (lambda: configuration_model([1, 2.5]), InputError, "2.5"),
        (lambda: configuration_model([1, 1e30]), OptionError, "edges"),
        (lambda: configuration_model(Sample.from_counts([0], [10**12])), OptionError, "nodes"),
    ],
)
def test_bad_requests_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_dense_graph_drawn_in_blocks_has_binomial_degrees():
    network = erdos_renyi(4000, 200, rng=1)
    low, high = np.sort([network.sources, network.targets], axis=0)
    assert (low < high).all() and np.diff(np.sort(low * 4000 + high)).all()
    degrees = degrees_of(network)
    assert degrees.mean() == pytest.approx(200, abs=1.5)
    assert degrees.var() == pytest.approx(190, rel=0.1)


@pytest.mark.parametrize("wrap", [iter, lambda degrees: dict(enumerate(degrees)).values()])
def test_degrees_keep_their_order_in_any_container(wrap):
    assert degrees_of(configuration_model(wrap([3, 1, 2, 0]), rng=1)).tolist() == [3, 1, 2, 0]


def test_a_law_needs_its_parameters():
    with pytest.raises(OptionError, match="its parameters"):
        configuration_model(stats.zipf, n=10)
