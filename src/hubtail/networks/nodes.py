"""What is known of each node. It outlives the edges, and names the hubs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import refuse_unknown, whole_number

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Nodes:
    names: "pl.Series | None"
    """If None, nodes are known by their positions."""
    measures: dict[str, NDArray[Any]]
    """Each node's "degree", and its other degrees and strengths where they apply."""
    sides: NDArray[np.bool_] | None
    side_names: tuple[str, str]
    signed: bool
    """Whether negative weights left it without strengths."""

    def table(self, n: int | None = None, *, by: str = "degree") -> "pl.DataFrame":
        """The ``n`` nodes with the most of one measure, or all. Ties keep the network's order."""
        import polars as pl

        refuse_unknown([by], self.measures, kind="column")
        rows = _largest_first(self.measures[by], None if n is None else whole_number("n", n))
        columns: dict[str, Any] = {"node": rows if self.names is None else self.names.gather(rows)}
        for name, values in self.measures.items():
            columns[name] = values[rows].astype(np.result_type(values, np.int64))
        if self.sides is not None:
            columns["side"] = pl.Series(self.side_names).gather(self.sides[rows].astype(np.int8))
        return pl.DataFrame(columns)


def _largest_first(values: NDArray[Any], n: int | None) -> NDArray[np.intp]:
    if n is None or n >= values.size:
        return np.argsort(-values, kind="stable")
    candidates = np.flatnonzero(values >= np.partition(values, -n)[-n])
    return candidates[np.argsort(-values[candidates], kind="stable")[:n]]
