"""The array-backed network."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hubtail.errors import InputError, OptionError, whole_number
from hubtail.networks.labels import as_names, edge_ends, number_labels
from hubtail.networks.nodes import Nodes
from hubtail.networks.simple_graph import SimpleGraph, simple_graph
from hubtail.networks.strength import edge_counts, strengths
from hubtail.reading import Reading
from hubtail.sample import Sample

if TYPE_CHECKING:
    import polars as pl

MOST_NODES = 2**31 - 1
"""Nodes are numbered in 32 bits."""
DEFAULT_SIDE_NAMES = ("side A", "side B")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Network:
    """Edge records between nodes 0 to ``n_nodes - 1``. Loops, repeats and isolates are kept.

    Get one from ``hubtail.read`` or ``from_edges``. Its arrays are read-only.

    >>> Network(sources=[0, 1], targets=[1, 2], n_nodes=4, directed=True)
    Network(4 nodes, 2 edges, directed)
    """

    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    n_nodes: int
    node_names: "pl.Series | None" = None
    """Text or integers, with null for a node that has no name. If None, nodes are positions."""
    directed: bool = False
    weights: NDArray[np.float64] | None = None
    sides: NDArray[np.bool_] | None = None
    """For each node of a bipartite network, whether it is on the second side."""
    side_names: tuple[str, str] = DEFAULT_SIDE_NAMES
    layers: NDArray[np.int32] | None = None
    """For each edge, its position in ``layer_names``."""
    layer_names: tuple[str, ...] = ()
    times: NDArray[Any] | None = None
    """For each edge, a float64 or a datetime64 in UTC. NaN or NaT marks one that is not known."""
    reading: Reading | None = None

    def __post_init__(self) -> None:
        def store(**values: object) -> None:
            for name, value in values.items():
                object.__setattr__(self, name, value)

        if self.n_nodes == 0:
            raise InputError("The network has no nodes.")
        n_nodes = whole_number("n_nodes", self.n_nodes)
        if n_nodes > MOST_NODES:
            raise InputError(f"The network has {n_nodes:,} nodes. The limit is {MOST_NODES:,}.")
        if self.directed not in (True, False):
            raise OptionError(f"directed must be True or False, not {self.directed!r}.")
        store(n_nodes=n_nodes, directed=bool(self.directed))
        store(sources=_positions(self.sources, "sources", None, n_nodes, "nodes"))
        store(targets=_positions(self.targets, "targets", self.n_edges, n_nodes, "nodes"))
        if self.weights is not None:
            store(weights=_weights(self.weights, self.n_edges))
        if self.times is not None:
            store(times=_times(self.times, self.n_edges))
        if self.node_names is not None:
            store(node_names=as_names(self.node_names))
            if (n_names := len(self.node_names)) != n_nodes:
                raise InputError(f"There are {n_nodes:,} nodes, but {n_names:,} node_names.")
        if self.layers is not None:
            names = tuple(map(str, self.layer_names))
            if len(set(names)) < len(names):
                raise InputError("Two layers have the same name. Give each layer its own.")
            layers = _positions(self.layers, "layers", self.n_edges, len(names), "layer_names")
            store(layers=layers, layer_names=names)
        if self.sides is not None:
            if len(self.side_names) != 2:
                raise OptionError(f"side_names must be two names, not {self.side_names!r}.")
            first, second = map(str, self.side_names)
            store(sides=_sides(self.sides, self))
            store(side_names=(first, second) if first != second else DEFAULT_SIDE_NAMES)

    @classmethod
    def from_edges(
        cls,
        edges: ArrayLike | Iterable[tuple[Hashable, Hashable]],
        *,
        directed: bool = False,
        bipartite: bool = False,
        weights: ArrayLike | None = None,
        layers: Iterable[Hashable] | None = None,
        times: ArrayLike | None = None,
        nodes: Iterable[Hashable] | None = None,
    ) -> Self:
        """Build from (source, target) pairs, or an array with two columns, of any node names.

        Parameters
        ----------
        edges
            The pairs.
        directed
            Whether each edge runs from its source to its target.
        bipartite
            Whether sources and targets are two sides, whose names may overlap.
        weights, layers, times
            One entry for each edge. Times are numbers or dates.
        nodes
            Adds nodes that may have no edge.

        Returns
        -------
        Network

        Examples
        --------
        >>> Network.from_edges([("ant", "bee"), ("bee", "fly")], nodes=["moth"])
        Network(4 nodes, 2 edges, undirected)
        >>> Network.from_edges([(1, 1), (1, 2)], bipartite=True, weights=[0.5, 3])
        Network(3 nodes, 2 edges, undirected, weighted, bipartite)
        """
        first, second = edge_ends(edges)
        fields: dict[str, Any] = {"directed": directed, "weights": weights, "times": times}
        if bipartite:
            if nodes is not None:
                raise OptionError(
                    "nodes cannot say which side a node is on. For a bipartite network with "
                    "isolated nodes, use Network(sources=, targets=, n_nodes=, sides=)."
                )
            (sources,), left = number_labels("node", first)
            (targets,), right = number_labels("node", second)
            targets, n_nodes = targets + len(left), len(left) + len(right)
            fields["sides"] = np.arange(n_nodes) >= len(left)
            fields["node_names"] = as_names(left, right)
        else:
            extra = [] if nodes is None else [nodes]
            (sources, targets, *_), names = number_labels("node", first, second, *extra)
            n_nodes, fields["node_names"] = len(names), as_names(names)
        if layers is not None:
            (fields["layers"],), fields["layer_names"] = number_labels("layer", layers)
        return cls(sources=sources, targets=targets, n_nodes=n_nodes, **fields)

    @property
    def n_edges(self) -> int:
        """The number of edge records, loops and repeats included."""
        return self.sources.size

    @property
    def weighted(self) -> bool:
        """Whether some edge has a weight other than 1."""
        return self.weights is not None and bool((self.weights != 1).any())

    @property
    def bipartite(self) -> bool:
        return self.sides is not None

    @property
    def layered(self) -> bool:
        """Whether the edges lie in more than one layer."""
        return self.layers is not None and bool((self.layers != self.layers[:1]).any())

    def simple_degrees(self) -> Sample:
        """How many other nodes each node touches: direction, layers and repeats are ignored.

        >>> Network.from_edges([(1, 2), (2, 1), (2, 2), (2, 3)]).simple_degrees().to_array()
        array([1, 1, 2])
        """
        graph = simple_graph(self.sources, self.targets, self.n_nodes, directed=False)
        return Sample(graph.degrees, name="degree", reading=self.reading)

    @property
    def signed(self) -> bool:
        """Whether some weight is negative."""
        return self.weights is not None and bool(self.weights.min(initial=0) < 0)

    @property
    def holds_correlations(self) -> bool:
        """Whether most pairs have an undirected edge, weighing -1 to 1 in steps finer than 1/2."""
        if self.weights is None or self.directed or self.sides is not None:
            return False
        return bool(
            4 * self.n_edges > self.n_nodes * (self.n_nodes - 1)
            and -1 - 1e-6 <= self.weights.min() <= self.weights.max() <= 1 + 1e-6
            and (2 * self.weights != np.rint(2 * self.weights)).any()
        )

    def node_table(self) -> "pl.DataFrame":
        """A row for each node, from the largest degree down.

        Returns
        -------
        polars.DataFrame
            ``node`` is its name, and ``degree`` its number of neighbours, with layers merged. A
            directed network adds ``in_degree`` and ``out_degree``, whose sum is then the degree,
            and a bipartite one adds ``side``. With weights or repeated edges there is
            ``strength``, and perhaps ``in_strength`` and ``out_strength``. Correlations count by
            their absolute values, and any other negative weight leaves strengths out.

        Examples
        --------
        >>> network = Network.from_edges([("ant", "bee"), ("bee", "fly")], weights=[2, 0.5])
        >>> network.node_table().rows()
        [('bee', 2, 2.5), ('ant', 1, 2.0), ('fly', 1, 0.5)]
        """
        return measure_nodes(self, reduced(self)).table()

    def __repr__(self) -> str:
        traits = {
            "1 node" if self.n_nodes == 1 else f"{self.n_nodes:,} nodes": True,
            "1 edge" if self.n_edges == 1 else f"{self.n_edges:,} edges": True,
            "directed" if self.directed else "undirected": True,
            "weighted": self.weighted,
            "bipartite": self.bipartite,
            f"{len(self.layer_names):,} layers": self.layered,
        }
        return f"Network({', '.join(trait for trait, holds in traits.items() if holds)})"


def reduced(network: Network, keep: NDArray[np.bool_] | slice = slice(None)) -> SimpleGraph:
    """The simple graph of the edges to ``keep``, with layers merged."""
    sources, targets = network.sources[keep], network.targets[keep]
    return simple_graph(sources, targets, network.n_nodes, directed=network.directed)


def measure_nodes(network: Network, graph: SimpleGraph) -> Nodes:
    """``graph`` is the network, ``reduced``."""
    measures: dict[str, NDArray[Any]] = {"degree": graph.degrees}
    if network.directed:
        measures |= {"in_degree": graph.in_degrees, "out_degree": graph.out_degrees}
    summable = not network.signed or network.holds_correlations
    if summable and network.weights is not None and network.weighted:
        edges = network.sources, network.targets, network.weights
        measures |= strengths(*edges, network.n_nodes, directed=network.directed)
    elif summable and graph.n_repeats:
        measures |= edge_counts(graph, directed=network.directed)
    return Nodes(
        names=network.node_names,
        measures=measures,
        sides=network.sides,
        side_names=network.side_names,
        signed=not summable,
    )


def _flat(values: ArrayLike, field: str, length: int | None, unit: str = "edge") -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:  # Rows of unequal length.
        array = np.asarray(None)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "biuf"):
        raise InputError(f"{field} must be a flat sequence of numbers, one for each {unit}.")
    if length is not None and array.size != length:
        raise InputError(f"There are {length:,} {unit}s, but {array.size:,} {field}.")
    return array


def _frozen(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    # A writable array is copied, so that its owner cannot undo the checks.
    frozen = np.array(array, dtype=dtype, order="C", copy=array.flags.writeable or None)
    frozen.flags.writeable = False
    return frozen


def _positions(
    values: ArrayLike, field: str, length: int | None, bound: int, among: str
) -> NDArray[np.int32]:
    array = _flat(values, field, length)
    fractional = array.dtype.kind == "f" and (array != np.floor(array)).any()
    if array.size and (fractional or array.min() < 0 or array.max() >= bound):
        at = int(np.argmax((array != np.floor(array)) | (array < 0) | (array >= bound)))
        raise InputError(
            f"{field}[{at}] is {array[at]}, which is not a position among the {bound:,} {among}, "
            "counted from 0. Network.from_edges takes names of any kind."
        )
    return _frozen(array, np.int32)


def _weights(values: ArrayLike, length: int) -> NDArray[np.float64]:
    weights = _frozen(_flat(values, "weights", length), np.float64)
    if (missing := np.isnan(weights)).any():
        raise InputError(
            f"{missing.sum():,} of {length:,} edges have no weight (NaN). "
            "Give every edge a weight, or leave the weights out."
        )
    return weights


def _times(values: ArrayLike, length: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind == "O" and array.size and isinstance(array.flat[0], date):
        array = np.asarray(values, "datetime64[ms]")
    if array.dtype.kind != "M":
        return _frozen(_flat(values, "times", length), np.float64)
    _flat(array.view(np.int64), "times", length)
    return _frozen(array, "datetime64[ms]")


def _sides(values: ArrayLike, network: Network) -> NDArray[np.bool_]:
    array = _flat(values, "sides", network.n_nodes, "node")
    sides = _frozen(array, np.bool_)
    if (sides != array).any() or sides.all() or not sides.any():
        raise InputError("sides must be False for some nodes and True for all the others.")
    if within := np.count_nonzero(sides[network.sources] == sides[network.targets]):
        raise InputError(
            f"The network is not bipartite: {within:,} of its {network.n_edges:,} edges join two "
            "nodes of the same side. Correct the sides, or pass bipartite=False."
        )
    return sides
