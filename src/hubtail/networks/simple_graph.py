"""Degrees and components of a graph, once its loops and repeated edges are gone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import kernel


@dataclass(frozen=True, slots=True, eq=False)
class SimpleGraph:
    """What is known of each node. Without direction, only the sum of in and out has meaning."""

    in_degrees: NDArray[np.int32]
    out_degrees: NDArray[np.int32]
    components: NDArray[np.int32]
    """The lowest node of each node's (weak) component."""
    repeats: NDArray[np.int32]
    """A row for the repeated edges that came in, and one for those that went out."""
    n_loops: int
    n_repeats: int

    @property
    def degrees(self) -> NDArray[np.int32]:
        return self.in_degrees + self.out_degrees


def sorted_pairs(first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int64]:
    """Pack each pair in one integer, ``first`` in the high half, and sort: repeats then touch."""
    pairs = first.astype(np.int64)
    pairs <<= 32
    pairs |= second
    pairs.sort()
    return pairs


def simple_graph(
    sources: NDArray[np.int32], targets: NDArray[np.int32], n_nodes: int, *, directed: bool
) -> SimpleGraph:
    if directed:
        pairs = sorted_pairs(sources, targets)
    else:
        pairs = sorted_pairs(np.minimum(sources, targets), np.maximum(sources, targets))
    in_degrees, out_degrees = np.zeros((2, n_nodes), dtype=np.int32)
    components = np.arange(n_nodes, dtype=np.int32)
    repeats = np.zeros((2, n_nodes), dtype=np.int32)
    n_loops, n_repeats = _count_and_join(pairs, in_degrees, out_degrees, repeats, components)
    return SimpleGraph(in_degrees, out_degrees, components, repeats, int(n_loops), int(n_repeats))


@kernel
def _count_and_join(
    pairs: NDArray[np.int64],
    in_degrees: NDArray[np.int32],
    out_degrees: NDArray[np.int32],
    repeats: NDArray[np.int32],
    parents: NDArray[np.int32],
) -> tuple[int, int]:
    """Count degrees, and find components by Rem's union-find, in which no parent tops its child."""
    n_loops = n_repeats = 0
    previous = -1
    for pair in pairs:
        source, target = pair >> 32, pair & 0xFFFFFFFF
        if source == target:
            n_loops += 1
        elif pair == previous:
            n_repeats += 1
            repeats[0, target] += 1
            repeats[1, source] += 1
        else:
            out_degrees[source] += 1
            in_degrees[target] += 1
        previous = pair
    # A loop of its own: its branches would stall the scattered writes above.
    for pair in pairs:
        low, high = pair >> 32, pair & 0xFFFFFFFF
        while parents[low] != parents[high]:
            if parents[low] > parents[high]:
                low, high = high, low
            above = parents[high]
            parents[high] = parents[low]
            high = above
    for node in range(parents.size):
        parents[node] = parents[parents[node]]
    return n_loops, n_repeats


def two_colouring(
    sources: NDArray[np.int32], targets: NDArray[np.int32], n_nodes: int
) -> NDArray[np.bool_] | None:
    """The two sides, the smaller as ``True``, if just one division lets every edge cross."""
    # Join each node to its neighbours' twins: a connected bipartite graph falls into two halves.
    ends = np.concatenate([sources, targets]), np.concatenate([targets, sources]) + n_nodes
    halves = simple_graph(*ends, 2 * n_nodes, directed=True).components
    sides = halves[:n_nodes] != 0
    if n_nodes < 2 or halves[n_nodes] == 0 or not np.isin(halves, (0, halves[n_nodes])).all():
        return None
    return sides if 2 * np.count_nonzero(sides) <= n_nodes else ~sides


def largest_component(
    components: NDArray[np.int32], degrees: list[NDArray[np.int32]]
) -> NDArray[np.bool_] | None:
    """Mark the nodes of the largest component, or return ``None`` if there is only one.

    Among components with equally many nodes, the most edges win, and then the greatest degrees,
    compared from the top down in each of ``degrees`` in turn. Components that still tie have the
    same sequences, so the numbering of nodes never matters.
    """
    sizes = np.bincount(components)
    size = sizes.max()
    if size == components.size:
        return None
    tied = sizes == size
    if size == 1:
        return components == components[0]
    if np.count_nonzero(tied) == 1:
        return components == np.argmax(tied)
    nodes = np.flatnonzero(tied[components])
    members = nodes[np.argsort(components[nodes], kind="stable")].reshape(-1, size)
    totals = degrees[0][members].sum(axis=1)
    members = members[totals == totals.max()]
    profiles = np.hstack([np.sort(degree[members], axis=1)[:, ::-1] for degree in degrees])
    # As big-endian bytes, rows compare in the order of their numbers.
    rows = profiles.astype(">i4", order="C").view(f"S{4 * profiles.shape[1]}")
    return components == components[members[np.argmax(rows), 0]]
