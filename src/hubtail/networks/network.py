"""The array-backed network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hubtail.reading import Reading


@dataclass(frozen=True, kw_only=True, eq=False)
class Network:
    """Edge records between nodes 0 to ``n_nodes - 1``. Loops, repeats and isolates are kept."""

    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    n_nodes: int
    directed: bool = False
    weights: NDArray[np.float64] | None = None
    sides: NDArray[np.bool_] | None = None
    """For each node of a bipartite network, whether it is on the second side."""
    side_names: tuple[str, str] = ("side A", "side B")
    layers: NDArray[np.int32] | None = None
    """For each edge, its position in ``layer_names``."""
    layer_names: tuple[str, ...] = ()
    reading: Reading | None = None
