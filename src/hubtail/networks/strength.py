"""The sum of each node's weights."""

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats
from hubtail.networks.simple_graph import SimpleGraph

_DIGITS = 12
_PIECE = 2**20


def strengths(
    sources: NDArray[np.int32],
    targets: NDArray[np.int32],
    weights: Floats,
    n_nodes: int,
    *,
    directed: bool,
) -> dict[str, Floats]:
    """Loops do not count, and repeated edges add up."""
    incoming, outgoing = np.zeros((2, n_nodes))
    for start in range(0, sources.size, _PIECE):
        piece = slice(start, start + _PIECE)
        counted = (sources[piece] != targets[piece]) * np.abs(weights[piece])
        np.add.at(outgoing, sources[piece], counted)
        np.add.at(incoming, targets[piece], counted)
    sums = _named(incoming, outgoing, directed)
    return {name: without_rounding_error(values) for name, values in sums.items()}


def edge_counts(graph: SimpleGraph, *, directed: bool) -> dict[str, Floats]:
    """The strengths where each edge weighs 1."""
    incoming = np.add(graph.in_degrees, graph.repeats[0], dtype=np.float64)
    outgoing = np.add(graph.out_degrees, graph.repeats[1], dtype=np.float64)
    return _named(incoming, outgoing, directed)


def _named(incoming: Floats, outgoing: Floats, directed: bool) -> dict[str, Floats]:
    by_direction = {"in_strength": incoming, "out_strength": outgoing} if directed else {}
    return {"strength": incoming + outgoing} | by_direction


def without_rounding_error(sums: Floats) -> Floats:
    """Keep twelve digits, so that sums which are equal on paper tie, in any order of the edges.

    >>> without_rounding_error(np.array([0.1 + 0.2, 0.3, 0.0])).tolist()
    [0.3, 0.3, 0.0]
    """
    inexact = (sums > 1e-250) & (sums < 10.0**_DIGITS)
    scale = 10 ** (_DIGITS - np.ceil(np.log10(sums[inexact])))
    rounded = sums.copy()
    rounded[inexact] = np.rint(sums[inexact] * scale) / scale
    return rounded
