"""Edge records that list every pair of nodes, as a melted or stacked matrix does."""

import numpy as np
from numpy.typing import NDArray

from hubtail.formats.build.matrix import matrix_direction
from hubtail.formats.build.records import Records
from hubtail.networks.simple_graph import simple_graph

_NEARLY_ALL = 0.8
"""A list of real edges is seldom this dense. A melted matrix falls short only by missing cells."""


def lists_all_pairs(sources: NDArray[np.int32], targets: NDArray[np.int32], n_nodes: int) -> bool:
    """Whether nearly every source meets every target, in the whole or within each component.

    >>> sources, targets = np.triu_indices(5, 1)
    >>> lists_all_pairs(sources, targets, 5), lists_all_pairs(sources[:7], targets[:7], 5)
    (True, False)
    """
    graph = simple_graph(sources, targets, n_nodes, directed=False)
    n_pairs = sources.size - graph.n_loops - graph.n_repeats
    is_source, is_target = np.zeros((2, n_nodes), np.bool_)
    is_source[sources] = is_target[targets] = True
    # A star, a triangle or a set of them is complete by chance, unless the diagonal is there too.
    n_named = np.count_nonzero(is_source | is_target)
    if n_pairs <= n_named and graph.n_loops < n_named:
        return False
    starts, ends, both = (
        np.bincount(graph.components, weights=side)
        for side in (is_source, is_target, is_source & is_target)
    )
    return bool(0 < n_pairs >= _NEARLY_ALL * (starts * ends - both * (both + 1) / 2).sum())


def drop_empty_pairs(records: Records) -> None:
    """As in a matrix, a pair whose weight is zero or missing is no edge. Its nodes stay."""
    assert records.weights is not None
    is_edge = (records.weights != 0) & ~np.isnan(records.weights)
    if is_edge.all():
        return
    if records.directed is None and records.sides is None:
        # Rows are in the order in which they first come, and that shows the two triangles.
        rank = np.full(records.n_nodes, records.sources.size)
        np.minimum.at(rank, records.sources, np.arange(records.sources.size))
        rows, columns = rank[records.sources], rank[records.targets]
        graph = simple_graph(records.sources, records.targets, records.n_nodes, directed=False)
        has_both_orders = 3 * graph.n_repeats > rows.size - graph.n_loops
        if has_both_orders and matrix_direction(rows, columns):
            records.directed = matrix_direction(rows[is_edge], columns[is_edge])
    records.notes.append("A pair whose weight is zero or missing is no edge, as in a matrix.")
    records.keep(is_edge, "pairs that are no edge")
