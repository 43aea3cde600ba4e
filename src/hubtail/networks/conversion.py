"""Other libraries' graphs as networks. None of those libraries is imported."""

import sys
from typing import Any

from hubtail.networks.network import Network

_KINDS = {
    "networkx": ("Graph",),
    "igraph": ("Graph",),
    "scipy.sparse": ("sparray", "spmatrix"),
}


def convert(
    obj: Any,
    *,
    directed: bool | None = None,
    bipartite: bool | None = None,
    weight: str | bool | None = None,
    layer: str | bool | None = None,
    **options: Any,
) -> Network | None:
    """Make a network of a NetworkX or igraph graph or a SciPy sparse matrix, or return ``None``.

    The object is understood as its file would be by :func:`hubtail.read`, whose options apply:
    ``weight`` and ``layer`` name edge attributes, or are ``"none"``. A square matrix is an
    adjacency matrix, unless ``bipartite`` is set; any other has rows and columns as its two sides.

    >>> from scipy.sparse import csr_array
    >>> convert(csr_array([[0, 2, 1], [2, 0, 0], [1, 0, 0]]))
    Network(3 nodes, 2 edges, undirected, weighted)
    >>> convert([1, 2, 3]) is None
    True
    """
    for library, classes in _KINDS.items():
        # An object of a library that was never imported cannot exist.
        module = sys.modules.get(library)
        if isinstance(obj, tuple(getattr(module, name, ()) for name in classes)):
            # This runs against the flow of imports, so that files and objects share their rules.
            from hubtail.formats.graph_objects import parse
            from hubtail.formats.hints import Hints

            given = {"directed": directed, "bipartite": bipartite, "weight": weight, "layer": layer}
            return parse(obj, library, Hints.of(**given, **options))
    return None
