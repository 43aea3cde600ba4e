"""NetworkX and igraph graphs, and SciPy sparse matrices."""

from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from hubtail.errors import OptionError
from hubtail.formats.build.attributes import LABELS, attributes_of
from hubtail.formats.build.matrix import matrix_records
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Fail, failure
from hubtail.networks.labels import as_names


def parse(obj: Any, library: str, hints: Hints) -> Records:
    """Read an object of the ``library`` that has this module name."""
    if library == "scipy.sparse":
        return sparse_records(obj, "SciPy sparse matrix", hints, failure("SciPy sparse matrix"))
    if hints.directed and not obj.is_directed():
        raise OptionError(
            "This graph is undirected, so it has not kept the direction of its edges. "
            "Build it as a directed graph, or leave out directed=True."
        )
    return (_networkx if library == "networkx" else _igraph)(obj)


def _networkx(graph: Any) -> Records:
    position = {node: at for at, node in enumerate(graph)}
    sources, targets, details = [], [], []
    for source, target, record in graph.edges(data=True):
        sources.append(position[source])
        targets.append(position[target])
        details.append(record)
    about_nodes = attributes_of(list(graph.nodes.values()))  # Here a node's key is its name.
    return Records(
        format="NetworkX graph",
        sources=np.array(sources, np.int32),
        targets=np.array(targets, np.int32),
        n_nodes=len(position),
        node_names=as_names(position),
        directed=graph.is_directed(),
        edge_attributes=attributes_of(details),
        node_attributes={
            name: fetch for name, fetch in about_nodes.items() if name.lower() not in LABELS
        },
    )


def _igraph(graph: Any) -> Records:
    def attributes(items: Any) -> Attributes:
        return {name: partial(items.get_attribute_values, name) for name in items.attributes()}

    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32, 2 * graph.ecount())
    return Records(
        format="igraph graph",
        sources=ends[::2],
        targets=ends[1::2],
        n_nodes=graph.vcount(),
        directed=graph.is_directed(),
        edge_attributes=attributes(graph.es),
        node_attributes=attributes(graph.vs),
    )


def sparse_records(matrix: Any, format: str, hints: Hints, fail: Fail) -> Records:
    if matrix.ndim != 2:
        raise fail(f"expected rows and columns, found the shape {matrix.shape}.")
    cells = matrix.tocoo(copy=True)
    cells.sum_duplicates()
    values = np.abs(cells.data) if cells.dtype.kind == "c" else cells.data
    return matrix_records(
        format, cells.row, cells.col, values.astype(np.float64), cells.shape, hints, fail, first=0
    )
