"""Graph files beside NetworkX, and the reduction of large networks to degree sequences."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import hubtail as ht
from benchmarks.harness import Timing, benchmark, cpu_seconds


def skewed(rng, n_nodes, n_edges):
    """Ends of edges whose degrees have a tail of exponent 2.5, made in pieces to spare memory."""
    order = rng.permutation(n_nodes).astype(np.int32)
    ends = np.empty(n_edges, np.int32)
    for piece in np.array_split(ends, 1 + n_edges // 10**6):
        piece[:] = order[(n_nodes * rng.random(piece.size) ** 3).astype(np.intp)]
    ends.flags.writeable = False
    return ends


def random_network(n_edges, **fields):
    rng, n_nodes = np.random.default_rng(1), n_edges // 10
    sources, targets = (skewed(rng, n_nodes, n_edges) for _ in range(2))
    return ht.Network(sources=sources, targets=targets, n_nodes=n_nodes, **fields)


def reduction(job, network, target):
    ht.degree_sequences(ht.Network.from_edges([(0, 0), (1, 0)], bipartite=True))  # Loads kernels.
    return Timing(job, cpu_seconds(lambda: ht.degree_sequences(network)), target=target)


@benchmark
def graph_files():
    """Read GML, GraphML and GEXF with 50,000 edges, beside NetworkX."""
    import networkx as nx

    network = random_network(50_000)
    graph = nx.DiGraph(zip(network.sources.tolist(), network.targets.tolist(), strict=True))
    with TemporaryDirectory() as folder:
        for kind in ("plain", "weighted"):
            for format, name in (("gml", "GML"), ("graphml", "GraphML"), ("gexf", "GEXF")):
                path = Path(folder, f"network.{format}")
                getattr(nx, f"write_{format}")(graph, path)
                assert ht.read(path).n_edges == graph.number_of_edges()
                ours = cpu_seconds(partial(ht.read, path))
                theirs = cpu_seconds(partial(getattr(nx, f"read_{format}"), path))
                yield Timing(f"Read {name}, {kind}", ours, "NetworkX", theirs, target=3)
            for at, edge in enumerate(graph.edges.values()):
                edge["weight"] = at % 97 / 7


@benchmark
def simplification():
    """Reduce 10 million edges, bipartite hubs and 1,000 layers to degree sequences."""
    rng = np.random.default_rng(2)
    yield reduction("Degree sequences, 10M edges", random_network(10**7), 1)
    yield reduction("The same, directed", random_network(10**7, directed=True), 1)
    layered = random_network(
        10**7, layers=rng.integers(0, 1000, 10**7), layer_names=tuple(map(str, range(1000)))
    )
    yield reduction("The same, in 1,000 layers", layered, 10)
    for n_hubs in (1, 5, 20):
        hubs = [rng.choice(300_000, 100_000, replace=False) for _ in range(n_hubs)]
        members = np.concatenate([*hubs, rng.integers(0, 300_000, 10**6)])
        groups = np.append(np.repeat(range(n_hubs), 100_000), n_hubs + skewed(rng, 10**5, 10**6))
        network = ht.Network.from_edges(np.column_stack([members, groups]), bipartite=True)
        job = f"Projections, 1M edges and {n_hubs} more hub{'s' * (n_hubs > 1)} of degree 100,000"
        yield reduction(job, network, 10)


@benchmark
def simplification_at_scale():
    """Reduce 100 million edges to degree sequences."""
    yield reduction("Degree sequences, 100M edges", random_network(10**8), 15)
