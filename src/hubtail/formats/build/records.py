"""Edge records on their way to becoming a network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_COLUMNS = ("sources", "targets", "weights", "layers")


@dataclass(kw_only=True)
class Edges:
    """Parallel columns, with the record of what has been decided about them and left out."""

    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    n_nodes: int
    notes: list[str]
    dropped: dict[str, int]
    weights: NDArray[np.float64] | None = None
    layers: NDArray[np.int32] | None = None
    layer_names: tuple[str, ...] = ()

    def keep(self, wanted: NDArray[np.bool_], others: str) -> None:
        """Keep the ``wanted`` records, and count the rest as dropped ``others``."""
        self.dropped[others] = wanted.size - int(np.count_nonzero(wanted))
        for name in _COLUMNS:
            if (column := getattr(self, name)) is not None:
                setattr(self, name, column[wanted])

    def add_reverses(self, chosen: NDArray[np.bool_]) -> None:
        columns = {name: getattr(self, name) for name in _COLUMNS}
        reverses = columns | {"sources": self.targets, "targets": self.sources}
        for name, column in columns.items():
            if column is not None:
                setattr(self, name, np.concatenate([column, reverses[name][chosen]]))
