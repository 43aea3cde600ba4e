"""Results to draw, each computed once."""

from functools import cache

import numpy as np

import hubtail as ht

MARKUP = '$_$<img src=x onerror="alert(1)"></script>&amp;'
QUICK = {"replicates": 60, "rng": 1, "workers": 1}


@cache
def degrees():
    """In-degrees, so that many are zero."""
    return ht.generate.price_degrees(6000, 1.5, 3, rng=2)


@cache
def network():
    return ht.analyze(degrees(), **QUICK)


@cache
def continuous():
    rng = np.random.default_rng(3)
    values = np.r_[rng.lognormal(0, 0.6, 600), 3 * (1 + rng.pareto(1.5, 400))]
    return ht.analyze_sample(values, **QUICK)


@cache
def truncated():
    return ht.analyze_sample(np.random.default_rng(4).zipf(1.9, 2000), xmax=60, **QUICK)


@cache
def layered(layers):
    """Small stars and paths, with markup in the first layer's name."""
    edges, names = [], []
    for layer in range(layers):
        size = 4 + layer % 23
        pairs = [(0, i) for i in range(1, size)] + [(i, i + 1) for i in range(1, size // 2)]
        edges += pairs
        names += [f"day {layer}" if layer else MARKUP] * len(pairs)
    graph = ht.Network.from_edges(edges, layers=names)
    return ht.analyze(graph, methods="broido-clauset", **QUICK)


DEGENERATE = {
    "regular": [4] * 100,
    "star": [1] * 999 + [999],
    "one edge": [1, 1],
    "no edges": [0, 0, 0],
}


def write_citations(path):
    """A directed file with a power law of in-degrees. Its largest hub has markup for a name."""
    rng = np.random.default_rng(5)
    cited = np.repeat(np.arange(3000), np.sort(rng.zipf(2.2, 3000))[::-1])
    rows = [
        f"p{rng.integers(3000)}\t{f'p{paper}' if paper else MARKUP}\t{rng.zipf(2)}\tDirected\n"
        for paper in cited
    ]
    path.write_text("source\ttarget\tyear\ttype\n" + "".join(rows), encoding="utf-8")
    return path
