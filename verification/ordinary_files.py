"""Edge lists as people ordinarily have them, each with the degrees that it should give."""

from collections.abc import Iterator

import networkx as nx
import numpy as np


def _crawl(n, rng):
    """Nodes are numbered as they are found, and only the first of them have been visited."""
    graph = nx.barabasi_albert_graph(3 * n, 3, seed=rng)
    visited = list(nx.bfs_tree(graph, int(rng.integers(n))))
    number = {node: at for at, node in enumerate(visited)}
    links = ((u, v) for u in visited[: n // 3] for v in graph[u])
    return [(number[u], number[v]) for u, v in links if rng.random() < 0.8]


def _configuration(n, rng):
    stubs = rng.permutation(np.repeat(np.arange(n), rng.zipf(2.3, n).clip(max=n // 2)))
    return list(zip(stubs[::2].tolist(), stubs[1::2].tolist(), strict=False))


MODELS = {
    "preferential": lambda n, rng: nx.barabasi_albert_graph(n, 2, seed=rng).edges(),
    "citations": lambda n, rng: [e[::-1] for e in nx.barabasi_albert_graph(n, 3, seed=rng).edges],
    "tree": lambda n, rng: nx.gn_graph(n, seed=rng).edges(),
    "web": lambda n, rng: nx.scale_free_graph(n, seed=rng).edges(),
    "random": lambda n, rng: nx.gnm_random_graph(n, 2 * n, seed=rng).edges(),
    "random arcs": lambda n, rng: nx.gnm_random_graph(n, 3 * n, seed=rng, directed=True).edges(),
    "fragments": lambda n, rng: nx.gnm_random_graph(2 * n, n, seed=rng).edges(),
    "small world": lambda n, rng: nx.watts_strogatz_graph(n, 4, 0.1, seed=rng).edges(),
    "configuration": _configuration,
    "crawl": _crawl,
}


def _words(n, rng, letters, length):
    words = set()
    while len(words) < n:
        words.add("".join(rng.choice(list(letters), length)))
    return rng.permutation(sorted(words)).tolist()


IDS = {
    "from 0": lambda n, rng: range(n),
    "from 1": lambda n, rng: range(1, n + 1),
    "shuffled": lambda n, rng: rng.permutation(n),
    "scattered": lambda n, rng: np.sort(rng.choice(10**7, n, replace=False)),
    "codes": lambda n, rng: [f"n{at}" for at in range(n)],
    "symbols": lambda n, rng: [f"A{word}" for word in _words(n, rng, "BCDFGKMPRST123", 4)],
    "names": lambda n, rng: [word.title() for word in _words(n, rng, "abdeilmnorsu", 6)],
}
WEIGHTS = {
    "none": None,
    "counts": lambda m, rng: rng.geometric(0.4, m),
    "small integers": lambda m, rng: rng.integers(1, 10, m),
    "scores": lambda m, rng: rng.integers(150, 1000, m),
    "ratings": lambda m, rng: rng.integers(0, 6, m),
    "fractions": lambda m, rng: rng.random(m).round(3),
}
HEADERS = [None, None, None, "source target weight", "from to count", "node1 node2 score"]


def ordinary_files(count: int, seed: int = 0) -> Iterator[tuple[str, str, list[int]]]:
    """A description of each file, its text, and the sorted degrees of its simple graph."""
    rng = np.random.default_rng(seed)

    def pick(choices):
        return list(choices)[rng.integers(len(choices))]

    for _ in range(count):
        model, style, weighting, header = map(pick, (MODELS, IDS, WEIGHTS, HEADERS))
        n, order = pick([12, 30, 100, 300, 1000]), pick(["as made", "sorted", "shuffled"])
        edges = list(MODELS[model](n, rng))
        edges = sorted(edges) if order == "sorted" else edges
        edges = rng.permutation(edges).tolist() if order == "shuffled" else edges
        ids = IDS[style](1 + int(np.max(edges)), rng)
        columns = [[ids[edge[end]] for edge in edges] for end in (0, 1)]
        if weigh := WEIGHTS[weighting]:
            columns.append(weigh(len(edges), rng))
        rows = [header.split()[: len(columns)]] if header else []
        rows += zip(*columns, strict=True)
        delimiter = pick(",\t ")
        text = "".join(delimiter.join(map(str, row)) + "\n" for row in rows)
        graph = nx.Graph(edges)
        degrees = sorted(len(set(graph[node]) - {node}) for node in graph)
        yield f"{model} of {n}, {style}, {order}, weights {weighting}, {header}", text, degrees
