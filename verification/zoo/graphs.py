"""Random graphs, and growth processes, whose tails are known."""

import numpy as np
from numba import njit
from scipy.spatial import Delaunay, KDTree

import hubtail as ht
from hubtail import generate


def graph(n, sources, targets):
    return ht.Network(
        sources=np.asarray(sources, np.int32), targets=np.asarray(targets, np.int32), n_nodes=n
    )


def lattice(n, *, dimensions, kept, rng):
    side = round(n ** (1 / dimensions))
    nodes = np.arange(side**dimensions).reshape((side,) * dimensions)
    ends = [
        np.concatenate([np.delete(nodes, end, axis).ravel() for axis in range(dimensions)])
        for end in (0, -1)
    ]
    present = rng.random(ends[0].size) < kept
    return graph(nodes.size, ends[0][present], ends[1][present])


def small_world(n, *, neighbours, share, rewire, rng):
    sources = np.repeat(np.arange(n), neighbours)
    targets = (sources + np.tile(np.arange(1, neighbours + 1), n)) % n
    chosen = rng.random(sources.size) < share
    far = rng.integers(n, size=chosen.sum())
    if rewire:
        targets[chosen] = far
        return graph(n, sources, targets)
    return graph(n, np.r_[sources, sources[chosen]], np.r_[targets, far])


def geometric_graph(n, *, dimensions, mean, rng):
    unit_ball = np.pi if dimensions == 2 else 4 * np.pi / 3
    radius = (mean / (n * unit_ball)) ** (1 / dimensions)
    return graph(
        n, *KDTree(rng.random((n, dimensions))).query_pairs(radius, output_type="ndarray").T
    )


def triangulation(n, *, rng):
    return np.diff(Delaunay(rng.random((n, 2))).vertex_neighbor_vertices[0])


def uniform_attachment(n, *, m, rng):
    sources = np.repeat(np.arange(1, n), m)
    return graph(n, sources, rng.integers(sources))


def weighted_graph(weights, mean, rng):
    """Chung and Lu's model: both ends of each edge are drawn by weight, and repeats merge."""
    ends = rng.choice(weights.size, (2, round(mean * weights.size / 2)), p=weights / weights.sum())
    return graph(weights.size, *ends)


def two_blocks(n, *, rng):
    return weighted_graph(np.where(np.arange(n) < n // 4, 3.0, 1.0), 6, rng)


def chung_lu(n, *, gamma, mean, ranked, rng):
    quantiles = np.arange(1, n + 1) / n if ranked else 1 - rng.random(n)
    return weighted_graph(quantiles ** (-1 / (gamma - 1)), mean, rng)


def lognormal_graph(n, *, sigma, mean, rng):
    return weighted_graph(rng.lognormal(0, sigma, n), mean, rng)


def wired_zeta(n, *, gamma, rng):
    return generate.configuration_model(np.minimum(rng.zipf(gamma, n), n - 1), rng=rng)


def thinned(n, *, kept, m, rng):
    """What a random share of the nodes of a Barabási–Albert graph have among themselves."""
    whole = generate.barabasi_albert(round(n / kept), m=m, rng=rng)
    inside = rng.permutation(whole.n_nodes) < n
    present = inside[whole.sources] & inside[whole.targets]
    return graph(whole.n_nodes, whole.sources[present], whole.targets[present])


def shared_groups(n, *, groups_each, group_size, rng):
    """Ties through groups, as of co-authors. Memberships are log-normal and sizes geometric."""
    memberships = np.ceil(rng.lognormal(0, groups_each, n)).astype(np.int64)
    return memberships + rng.negative_binomial(memberships, 1 / group_size)


@njit(cache=True)
def _apollonian(n, rng):
    degrees = np.full(n, 3)
    faces = np.empty((2 * n, 3), np.int64)
    faces[0], degrees[:3] = (0, 1, 2), 2
    for node in range(3, n):
        used = 2 * node - 5
        face = int(rng.random() * used)
        for corner in range(3):
            degrees[faces[face, corner]] += 1
        faces[used] = faces[used + 1] = faces[face]
        faces[face, 0] = faces[used, 1] = faces[used + 1, 2] = node
    return degrees


def apollonian(n, *, rng):
    """Each new node splits a random triangle. The exponent is 3."""
    return _apollonian(n, rng)


@njit(cache=True)
def _redirection(n, share, rng):
    parents, degrees = np.zeros(n, np.int64), np.ones(n, np.int64)
    for node in range(1, n):
        chosen = int(rng.random() * node)
        parents[node] = parents[chosen] if rng.random() < share else chosen
        degrees[parents[node]] += 1
    return degrees


def redirection(n, *, gamma, rng):
    """Krapivsky and Redner's tree: link to a random node or, by chance, to its parent."""
    return _redirection(n, 1 / (gamma - 1), rng)


@njit(cache=True)
def _edge_splitting(n, rng):
    ends = np.zeros((2 * n - 3, 2), np.int64)
    ends[0, 1] = 1
    for node in range(2, n):
        chosen = int(rng.random() * (2 * node - 3))
        for side in range(2):
            ends[2 * node - 3 + side] = node, ends[chosen, side]
    return np.bincount(ends.ravel())


def triangle_growth(n, *, rng):
    """Each new node links to both ends of a random edge. The exponent is 3."""
    return _edge_splitting(n, rng)


@njit(cache=True)
def _tiring_hubs(n, m, stamina, rng):
    ends, degrees = np.zeros(2 * m * n, np.int64), np.full(n, m)
    for edge in range(m, m * n):
        node = edge // m
        chosen = ends[int(rng.random() * 2 * m * node)]
        while rng.random() * (1 + degrees[chosen] / stamina) > 1:
            chosen = ends[int(rng.random() * 2 * m * node)]
        ends[2 * edge], ends[2 * edge + 1] = node, chosen
        degrees[chosen] += 1
    return degrees


def tiring_hubs(n, *, m, stamina, rng):
    """Attachment at the rate k / (1 + k / stamina), which levels off, and cuts the tail."""
    return _tiring_hubs(n, m, stamina, rng)
