"""Broido and Clauset's reduction of a network to the degree sequences of simple graphs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hubtail.networks.network import Network, measure_nodes, reduced
from hubtail.networks.nodes import Nodes
from hubtail.networks.projection import projected_degrees
from hubtail.networks.sequence import DegreeSequence, NoVote, Role, density_objection
from hubtail.networks.simple_graph import SimpleGraph, largest_component, simple_graph
from hubtail.networks.thresholds import cut_thresholds
from hubtail.sample import Sample

Steps = tuple[str, ...]
"""How a graph was derived, as the first parts of its sequences' names."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Simplification:
    """A network's degree sequences, and what was set aside to get them."""

    sequences: list[DegreeSequence]
    dropped: dict[str, int]
    """The ``"loops"`` and ``"repeated edges"`` of the whole graph, layers merged, if it had any."""
    notes: tuple[str, ...] = ()
    """Sentences on what became of the weights."""
    nodes: Nodes | None = None
    """Each node's degrees and strengths. ``None`` if only a list of degrees was given."""


def simplify(network: Network | Sample) -> Simplification:
    """Apply the rules of ``hubtail.degree_sequences``, and say what they left out.

    >>> simplify(Network.from_edges([(1, 2), (2, 1), (2, 2)])).dropped
    {'loops': 1, 'repeated edges': 1}
    """
    if isinstance(network, Sample):
        given = DegreeSequence(
            network.values, counts=network.counts, name=network.name, reading=network.reading
        )
        given.n_dropped = network.n_dropped
        return Simplification(sequences=[given], dropped={})
    graph = reduced(network)
    layered = network.layered
    obstacles = {
        "the network has layers": layered,
        "the network is bipartite": network.bipartite,
        "some edges are repeated": graph.n_repeats > 0,
    }
    obstacle = next((reason for reason, applies in obstacles.items() if applies), None)
    weighted = network.weighted and graph.n_loops < network.n_edges
    notes: tuple[str, ...] = ()
    if weighted and obstacle is None:
        sequences, notes = _weight_cuts(network, graph)
    else:
        sequences = list(
            _unweighted(network, graph, ("all layers",) if layered else (), whole=True)
        )
        if weighted:
            notes = (f"The weights were not used to cut the graph, because {obstacle}.",)
    if layered:
        for name, layer in _layers(network):
            sequences += _unweighted(layer, reduced(layer), (f"layer {name!r}",), whole=False)
    sequences.sort(key=lambda sequence: not sequence.whole)
    for sequence in sequences:
        sequence.reading = network.reading
    dropped = {"loops": graph.n_loops, "repeated edges": graph.n_repeats}
    return Simplification(
        sequences=sequences,
        dropped={kind: n for kind, n in dropped.items() if n},
        notes=notes,
        nodes=measure_nodes(network, graph),
    )


def _layers(network: Network) -> Iterator[tuple[str, Network]]:
    """Each layer that has edges, on its own nodes, in time proportional to its edges."""
    assert network.layers is not None
    # NumPy sorts 8- and 16-bit integers in linear time.
    narrow = network.layers.astype(np.min_scalar_type(len(network.layer_names)))
    order = np.argsort(narrow, kind="stable")
    groups = np.split(order, np.cumsum(np.bincount(narrow))[:-1])
    renumbered = np.empty(network.n_nodes, dtype=np.int32)
    for name, edges in zip(network.layer_names, groups, strict=False):
        if edges.size == 0:
            continue
        ends = np.concatenate([network.sources[edges], network.targets[edges]])
        # Whichever of a node's mentions is written last stands for it.
        mentions = np.arange(ends.size, dtype=np.int32)
        renumbered[ends] = mentions
        nodes = ends[renumbered[ends] == mentions]
        renumbered[nodes] = mentions[: nodes.size]
        ends = renumbered[ends]
        ends.flags.writeable = False  # Spares a copy.
        layer = Network(
            sources=ends[: edges.size],
            targets=ends[edges.size :],
            n_nodes=nodes.size,
            directed=network.directed,
            sides=None if network.sides is None else network.sides[nodes],
            side_names=network.side_names,
        )
        yield name, layer


def _unweighted(
    network: Network, graph: SimpleGraph, steps: Steps, *, whole: bool
) -> Iterator[DegreeSequence]:
    """The sequences of a graph itself and, if it is bipartite, of its sides and projections."""
    yield from _with_component(_degrees(graph, network.directed), graph.components, steps, whole)
    if network.sides is None:
        return
    sides = (~network.sides, network.sides)
    if whole:
        partners = graph
        if network.directed:
            partners = simple_graph(
                network.sources, network.targets, network.n_nodes, directed=False
            )
        for name, side in zip(network.side_names, sides, strict=True):
            yield DegreeSequence(
                partners.degrees[side],
                name=", ".join([*steps, f"{name} only", "degree"]),
                role="side",
                no_vote=NoVote("the category does not use the degrees of a single side"),
            )
    ends = network.sources, network.targets
    if (backward := network.sides[network.sources]).any():
        ends = np.where(backward, *ends[::-1]), np.where(backward, *ends)
    for name, side, (own, other) in zip(network.side_names, sides, (ends, ends[::-1]), strict=True):
        position = np.cumsum(side, dtype=np.int32) - 1
        degrees = projected_degrees(position[own], other, int(position[-1]) + 1)
        # Two nodes of a side are connected in the projection exactly if they are in the graph.
        yield from _with_component(
            {"projection": degrees},
            graph.components[side],
            (*steps, f"projection on {name}"),
            whole=False,
        )


def _weight_cuts(
    network: Network, graph: SimpleGraph
) -> tuple[list[DegreeSequence], tuple[str, ...]]:
    assert network.weights is not None
    weights = network.weights[network.sources != network.targets]
    thresholds = cut_thresholds(weights, network.n_nodes)
    lightest = weights.min()
    del weights
    complete = [cut for cut, threshold in thresholds.items() if threshold == lightest]
    degrees = _degrees(graph, network.directed)
    note = "The weights gave three graphs of the heaviest edges: a sparse, medium and dense cut."
    if complete:
        note += f" The {complete[-1]} cut keeps every edge, so it is listed as the whole graph."
        del thresholds[complete[-1]]
        sequences = list(_with_component(degrees, graph.components, (), whole=True))
    else:
        sequences = list(_named(degrees, (), whole=True))
        for sequence in sequences:
            sequence.no_vote = NoVote("a weighted network votes through its heaviest edges")
    for cut, threshold in thresholds.items():
        if cut in complete:
            heavy, kept = graph, "all weights"
        else:
            heavy, kept = reduced(network, network.weights >= threshold), f"weight >= {threshold:g}"
        degrees = _degrees(heavy, network.directed)
        sequences += _with_component(degrees, heavy.components, (f"{cut} cut ({kept})",), False)
    return sequences, (note,)


def _degrees(graph: SimpleGraph, directed: bool) -> dict[Role, NDArray[np.int32]]:
    if not directed:
        return {"degree": graph.degrees}
    return {
        "in-degree": graph.in_degrees,
        "out-degree": graph.out_degrees,
        "total degree": graph.degrees,
    }


def _with_component(
    degrees: dict[Role, NDArray[np.int32]], components: NDArray[np.int32], steps: Steps, whole: bool
) -> Iterator[DegreeSequence]:
    yield from _named(degrees, steps, whole)
    largest = largest_component(components, list(reversed(degrees.values())))
    if largest is not None:
        inside = {role: degree[largest] for role, degree in degrees.items()}
        yield from _named(inside, (*steps, "largest component"), whole=False)


def _named(
    degrees: dict[Role, NDArray[np.int32]], steps: Steps, whole: bool
) -> Iterator[DegreeSequence]:
    for role, degree in degrees.items():
        name = ", ".join([*steps, "degree" if role == "projection" else role])
        sequence = DegreeSequence(degree, name=name, role=role, whole=whole)
        sequence.no_vote = density_objection(sequence)
        yield sequence
