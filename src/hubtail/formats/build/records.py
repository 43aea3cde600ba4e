"""What every parser gives, and ``hubtail.formats.build.assemble.assemble`` takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.ids import Numbering
from hubtail.formats.build.spells import Spells
from hubtail.networks.network import DEFAULT_SIDE_NAMES

Attributes = dict[str, Callable[[], Any]]
"""For each name, a function that fetches a value (or None) for every node or every edge."""

_EDGE_COLUMNS = ("sources", "targets", "weights", "layers", "times")


@dataclass(kw_only=True)
class Records:
    """Edges as an input holds them, and what it says of them. Building changes them in place."""

    format: str
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    """Positions from 0, among the ``n_nodes`` or in the ``numbering``."""
    directed: bool | NDArray[np.bool_] | None = None
    """What the input says, perhaps for each edge, or None if it does not say."""
    direction_basis: str = "the input says"

    # An input either lists its nodes ...
    n_nodes: int = 0
    node_names: pl.Series | None = None
    node_attributes: Attributes = field(default_factory=dict)
    sides: NDArray[np.bool_] | None = None
    side_names: tuple[str, str] = DEFAULT_SIDE_NAMES

    # ... or has those that its edges name, and any that a header or a node table adds.
    numbering: Numbering | None = None
    declared: tuple[int, ...] = ()
    """The number of nodes that a header gives, in all or for each side."""
    lone: NDArray[np.int32] | None = None
    """Ids that stand by themselves, where a source would."""
    two_mode: bool = False
    """Whether a source and a target are different nodes even if they have the same id."""

    # A parser either offers the attributes of the edges, to be given their roles by name ...
    edge_attributes: Attributes | None = None
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names that a user may give an edge attribute, such as its column's position."""
    spells: Spells | None = None

    # ... or has given the roles itself.
    weights: NDArray[np.float64] | None = None
    zero_is_no_edge: bool | None = None
    """If None, it is no edge only where nearly every pair of nodes is listed."""
    layers: NDArray[np.int32] | None = None
    layer_names: tuple[str, ...] = ()
    times: NDArray[Any] | None = None

    # The start of the Reading.
    columns: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    dropped: dict[str, int] = field(default_factory=dict)

    def select(self, chosen: NDArray[Any]) -> None:
        """Keep the edges that a mask or a list of positions picks."""
        for name in (*_EDGE_COLUMNS, "directed"):
            if isinstance(column := getattr(self, name), np.ndarray):
                setattr(self, name, column[chosen])

    def keep(self, wanted: NDArray[np.bool_], others: str) -> None:
        """Keep the ``wanted`` edges, and count the rest as dropped ``others``."""
        self.dropped[others] = wanted.size - int(np.count_nonzero(wanted))
        self.select(wanted)

    def add_reverses(self, chosen: NDArray[np.bool_]) -> None:
        columns = {name: getattr(self, name) for name in _EDGE_COLUMNS}
        reverses = columns | {"sources": self.targets, "targets": self.sources}
        for name, column in columns.items():
            if column is not None:
                setattr(self, name, np.concatenate([column, reverses[name][chosen]]))

    def freeze(self) -> None:
        """Mark the arrays read-only, so that the network need not copy them."""
        for name in _EDGE_COLUMNS:
            if (column := getattr(self, name)) is not None:
                column.flags.writeable = False
