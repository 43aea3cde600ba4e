import random

import numpy as np
import pytest
from scipy import stats

from hubtail import generate
from hubtail.errors import OptionError


def complete(m):
    return [[other for other in range(m + 1) if other != node] for node in range(m + 1)]


def in_degrees(rows, n):
    return [sum(row.count(node) for row in rows) for node in range(n)]


def naive_attachment(n, m, p, rng):
    rows = complete(m)
    for node in range(m + 1, n):
        weights, row = in_degrees(rows, node), set()
        while len(row) < m:
            row.update(rng.choices(range(node), weights if rng.random() < p else None))
        rows.append(list(row))
    return in_degrees(rows, n)


def naive_copying(n, m, q, rng):
    rows = complete(m)
    for node in range(m + 1, n):
        row = [target for target in rng.choice(rows) if rng.random() < q]
        rows.append(row + rng.sample([t for t in range(node) if t not in row], m - len(row)))
    return in_degrees(rows, n)


def naive_barabasi_albert(n, m, rng):
    degrees = [m] * (m + 1)
    while len(degrees) < n:
        row = set()
        while len(row) < m:
            row.update(rng.choices(range(len(degrees)), degrees))
        degrees = [degree + (node in row) for node, degree in enumerate(degrees)] + [m]
    return degrees


def naive_price(n, w, m, rng):
    degrees = [0] * n
    for node in range(1, n):
        for _ in range(m):
            degrees[rng.choices(range(node), [d + w for d in degrees[:node]])[0]] += 1
    return degrees


def degrees_of(network):
    ends = network.targets if network.directed else np.append(network.sources, network.targets)
    return np.bincount(ends, minlength=network.n_nodes)


def same_law(ours, theirs):
    """Compare the oldest node's degree, a later one's, and the sum of squared degrees."""
    first, second = (
        np.column_stack([runs[:, 0], runs[:, 6], (runs**2).sum(axis=1)])
        for runs in (np.array([degrees_of(network) for network in ours]), np.array(theirs))
    )
    return stats.ttest_ind(first, second).pvalue.min() > 0.001


MODELS = {
    "attachment": (
        lambda seed, p=2 / 3: generate.preferential_attachment(20, p=p, rng=seed),
        lambda rng: naive_attachment(20, 3, 2 / 3, rng),
    ),
    "copying": (
        lambda seed: generate.vertex_copying(20, rng=seed),
        lambda rng: naive_copying(20, 3, 0.6, rng),
    ),
    "barabasi-albert": (
        lambda seed: generate.barabasi_albert(20, rng=seed),
        lambda rng: naive_barabasi_albert(20, 3, rng),
    ),
    "price": (
        lambda seed: generate.price_network(20, 1.5, 3, rng=seed),
        lambda rng: naive_price(20, 1.5, 3, rng),
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_degrees_follow_the_naive_model(name):
    ours, naive = MODELS[name]
    rng = random.Random(1)
    assert same_law(map(ours, range(1500)), [naive(rng) for _ in range(1500)])


def test_the_comparison_notices_a_wrong_parameter():
    ours, naive = MODELS["attachment"]
    rng = random.Random(1)
    assert not same_law((ours(seed, 0.6) for seed in range(1500)), [naive(rng) for _ in range(500)])


@pytest.mark.parametrize(
    "network",
    [
        lambda: generate.preferential_attachment(500, 4, rng=1),
        lambda: generate.preferential_attachment(500, 4, p=1, rng=1),
        lambda: generate.vertex_copying(500, 4, rng=1),
        lambda: generate.vertex_copying(500, 4, q=0, rng=1),
    ],
)
def test_every_node_points_to_m_different_others(network):
    network = network()
    edges = set(zip(network.sources.tolist(), network.targets.tolist(), strict=True))
    assert network.directed and len(edges) == 2000
    assert set(np.bincount(network.sources)) == {4}
    assert all(target < max(source, 5) and target != source for source, target in edges)


@pytest.mark.parametrize("m", [1, 3])
def test_barabasi_albert_is_simple_and_undirected(m):
    network = generate.barabasi_albert(300, m, rng=1)
    pairs = {frozenset(edge) for edge in zip(network.sources, network.targets, strict=True)}
    assert len(pairs) == network.sources.size == m * (m + 1) // 2 + (300 - m - 1) * m
    assert not network.directed and degrees_of(network).min() == m


@pytest.mark.parametrize("w", [1e-9, 1, 1e9])
def test_price_edges_point_to_older_nodes(w):
    network = generate.price_network(3000, w, 2, rng=1)
    assert ((network.targets >= 0) & (network.targets < network.sources)).all()


@pytest.mark.parametrize("name", MODELS)
def test_the_noted_seed_repeats_the_network(name):
    make, _ = MODELS[name]
    first = make(None)
    seed = int(first.reading.notes[0].rstrip(".").split()[-1])
    assert first.reading.format == "generated"
    assert np.array_equal(make(seed).targets, first.targets)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: generate.preferential_attachment(3), "at least 4"),
        (lambda: generate.preferential_attachment(10, p=1.5), "p must be"),
        (lambda: generate.vertex_copying(10, q=float("nan")), "q must be"),
        (lambda: generate.barabasi_albert(10, 0), "m must be"),
        (lambda: generate.barabasi_albert(10**12), "at most 100,000,000 nodes"),
        (lambda: generate.price_network(10**7, 1, 1000), "edges"),
        (lambda: generate.price_network(10, 0, 1), "w must be"),
    ],
)
def test_bad_options_are_refused(call, message):
    with pytest.raises(OptionError, match=message):
        call()
