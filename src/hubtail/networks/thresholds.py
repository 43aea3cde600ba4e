"""Every node's degree and strength at many thresholds, from one pass over the edges."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats
from hubtail.networks.network import Network
from hubtail.networks.nodes import Nodes
from hubtail.networks.strength import without_rounding_error


class Level(NamedTuple):
    """The graph of the edges that weigh at least ``threshold``."""

    threshold: float
    n_edges: int
    """Without loops and repeats."""
    nodes: Nodes


def cut_thresholds(weights: Floats, n: int) -> dict[str, float]:
    """The lightest weight kept by each of Broido and Clauset's cuts. Sorts ``weights`` in place."""
    weights.sort()

    def ranked(rank: int) -> float:
        return float(weights[-min(rank, weights.size)]) + 0.0  # Adding 0 turns -0 into 0.

    # In integers: n^(5/4) / 2 rounded up, and n^(3/2) / 2 rounded down.
    medium = math.isqrt(math.isqrt(n**5 - 1)) // 2 + 1
    dense = math.isqrt(n**3) // 2
    if dense < weights.size:
        # Leave out the whole group of the first edge that does not fit, unless it is the only one.
        dense = max(weights.size - int(np.searchsorted(weights, ranked(dense + 1), "right")), 1)
    return {"sparse": ranked(n), "medium": ranked(medium), "dense": ranked(dense)}


def levels(network: Network, thresholds: Iterable[float]) -> Iterator[Level]:
    """From the highest threshold down, each adding its edges to those of the one before.

    Layers are merged, and a pair is joined if any of its edges is heavy enough. Where negative
    weights could be kept there are no strengths.
    """
    assert network.weights is not None
    rising = np.unique(np.fromiter(thresholds, np.float64))
    # Band 0 holds the edges of the highest threshold, and the last band those of none.
    bands = np.full(network.n_edges, rising.size, np.min_scalar_type(rising.size))
    for threshold in rising:
        bands -= network.weights >= threshold
    bands[network.sources == network.targets] = rising.size
    ends = np.cumsum(np.bincount(bands, minlength=rising.size))[: rising.size]
    order = np.argsort(bands, kind="stable")[: ends[-1]]  # In linear time, for narrow integers.
    sources, targets = network.sources[order], network.targets[order]
    weights = network.weights[order]
    del order
    directed = network.directed and not network.bipartite
    fresh = _first_mentions(sources, targets, directed)
    degrees, sums = np.zeros((2, network.n_nodes), np.int64), np.zeros((2, network.n_nodes))
    for threshold, start, end in zip(rising[::-1], [0, *ends], ends, strict=False):
        band = slice(start, end)
        for row, nodes in enumerate((targets[band], sources[band])):
            np.add.at(degrees[row], nodes if fresh is None else nodes[fresh[band]], 1)
            np.add.at(sums[row], nodes, weights[band])
        measures = _measures("degree", degrees, directed)
        signed = threshold < 0 and bool(weights[:end].min(initial=0) < 0)
        if not signed:
            strengths = _measures("strength", sums, directed)
            measures |= {name: without_rounding_error(each) for name, each in strengths.items()}
        yield Level(
            float(threshold),
            int(degrees[0].sum()),
            Nodes(
                names=network.node_names,
                measures=measures,
                sides=network.sides,
                side_names=network.side_names,
                signed=signed,
            ),
        )


def _measures(name: str, both: NDArray[np.generic], directed: bool) -> dict[str, Floats]:
    incoming, outgoing = both
    each_way = {f"in_{name}": incoming.copy(), f"out_{name}": outgoing.copy()} if directed else {}
    return {name: incoming + outgoing, **each_way}


def _first_mentions(
    sources: NDArray[np.int32], targets: NDArray[np.int32], directed: bool
) -> NDArray[np.bool_] | None:
    """Whether each edge is the first between its nodes, or ``None`` if all are."""
    if not directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    pairs = sources.astype(np.int64) << 32 | targets
    in_order = np.sort(pairs)
    repeated = in_order[1:][in_order[1:] == in_order[:-1]]
    if not repeated.size:
        return None
    import polars as pl

    # Looking among the repeated pairs alone keeps the hash tables small.
    doubtful = np.flatnonzero(pl.Series(pairs).is_in(pl.Series(repeated).implode()).to_numpy())
    first = np.ones(pairs.size, np.bool_)
    first[doubtful] = pl.Series(pairs[doubtful]).is_first_distinct().to_numpy()
    return first
