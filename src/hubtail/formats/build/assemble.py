"""From what a parser found, and what the user asked for, to a network and its reading."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.formats.build.direction import settle_direction
from hubtail.formats.build.records import Edges
from hubtail.formats.hints import Hints, spell
from hubtail.formats.refusals import Advice, Fail, refusal
from hubtail.formats.source import Source, limits
from hubtail.networks import Network
from hubtail.networks.network import DEFAULT_SIDE_NAMES
from hubtail.reading import Reading


def assemble(
    source: Source | None,
    hints: Hints,
    *,
    format: str,
    sources: Any,
    targets: Any,
    n_nodes: int | None = None,
    nodes: Any = None,
    directed: bool | NDArray[np.bool_] | None = None,
    weights: Any = None,
    layers: Any = None,
    layer_names: Sequence[str] | None = None,
    times: Any = None,
    sides: Any = None,
    side_names: tuple[str, str] = DEFAULT_SIDE_NAMES,
    columns: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
    dropped: Mapping[str, int] | None = None,
) -> Network:
    """Build a network, applying every rule and hint that is the same for all formats.

    Parameters
    ----------
    source
        The input, or None for an object in memory.
    sources, targets
        With ``n_nodes``, positions from 0. Without it, node ids (lists, integer arrays or Polars
        series), compared as text.
    nodes
        With ids, those of any isolated nodes.
    directed
        What the input says: a bool, one bool for each edge, or None if it does not say.
    weights, layers, times
        One for each edge, or None. ``layers`` are positions in ``layer_names`` if those are given,
        and names if not. ``times`` are numbers or dates, perhaps as text.
    sides
        With ``n_nodes``, for each node, whether it is on the second side.
    columns, notes, dropped
        The start of the :class:`~hubtail.reading.Reading`.
    """
    fail = failure(source, format)
    notes = list(notes)
    if n_nodes is None:
        sources, targets, n_nodes, sides = _number_nodes(
            sources, targets, nodes, hints, notes, fail
        )
    elif hints.nodes is not None:
        raise fail(f"this input lists its own nodes, so leave out {spell(nodes=...)}.")
    check_node_count(n_nodes, fail)
    edges = Edges(
        sources=_positions(sources, n_nodes, fail),
        targets=_positions(targets, n_nodes, fail),
        n_nodes=n_nodes,
        notes=notes,
        dropped=dict(dropped or {}),
    )
    if layers is not None and not hints.ignores("layer"):
        _set_layers(edges, layers, layer_names)
    if hints.window is not None:
        _cut_into_windows(edges, None if hints.ignores("time") else times, hints, fail)
    elif (times is not None or "time" in (columns or {})) and not hints.ignores("time"):
        notes.append(f"All times are merged. To cut them into layers, pass {spell(window=...)}.")
    if weights is not None and not hints.ignores("weight"):
        edges.weights = np.ascontiguousarray(weights, np.float64)
        if not (valid := np.isfinite(edges.weights)).all():
            _drop_invalid_weights(edges, valid, hints, fail)
            directed = directed[valid] if isinstance(directed, np.ndarray) else directed
    if n_nodes == 0:
        raise fail("there are no nodes or edges in it.")

    sides = _settle_sides(edges, sides, side_names, hints, fail)
    is_directed = settle_direction(edges, directed, hints.directed)
    _settle_weights(edges)
    _settle_layers(edges, fail)
    for array in (edges.sources, edges.targets, edges.weights, edges.layers):
        if array is not None and source is not None:
            array.flags.writeable = False  # Ours alone, so the network need not copy it.
    return Network(
        sources=edges.sources,
        targets=edges.targets,
        n_nodes=n_nodes,
        directed=is_directed,
        weights=edges.weights,
        sides=sides,
        side_names=side_names,
        layers=edges.layers,
        layer_names=edges.layer_names,
        reading=Reading(
            format=format,
            path=source.path if source else None,
            sha256=source.sha256 if source else None,
            columns={role: at for role, at in (columns or {}).items() if not _ignored(role, hints)},
            notes=tuple(edges.notes),
            dropped={what: count for what, count in edges.dropped.items() if count},
        ),
    )


def failure(source: Source | None, format: str) -> Fail:
    return (
        source.error
        if source
        else lambda problem, advice=None: refusal(f"The {format}", problem, advice)
    )


def check_node_count(n_nodes: int, fail: Fail) -> None:
    """Refuse a declared number of nodes, before anything of that size is allocated."""
    if n_nodes > limits.MAX_NODES:
        raise fail(f"it declares {n_nodes:,} nodes, more than the limit of {limits.MAX_NODES:,}.")


def _ignored(role: str, hints: Hints) -> bool:
    return role in ("weight", "layer", "time") and hints.ignores(role)


def _number_nodes(
    sources: Any, targets: Any, nodes: Any, hints: Hints, notes: list[str], fail: Fail
) -> tuple[NDArray[np.int32], NDArray[np.int32], int, NDArray[np.bool_] | None]:
    from hubtail.formats.build.ids import Numbering
    from hubtail.formats.build.nodes import complete_nodes

    numbering = Numbering()
    numbering.add([] if nodes is None else nodes)
    ends = numbering.add(sources), numbering.add(targets)
    two_mode = nodes is None and bool(hints.bipartite)
    return complete_nodes(numbering, *ends, two_mode=two_mode, hints=hints, notes=notes, fail=fail)


def _positions(ends: Any, n_nodes: int, fail: Fail) -> NDArray[np.int32]:
    ends = np.asarray(ends)
    if ends.size and not 0 <= ends.min() <= ends.max() < n_nodes:
        raise fail(f"an edge names a node that is not among the {n_nodes:,} declared.")
    return np.ascontiguousarray(ends, np.int32)


def _set_layers(edges: Edges, layers: Any, names: Sequence[str] | None) -> None:
    if names is None:
        from hubtail.formats.build.ids import Names

        numbered = Names()
        numbered.add(layers)
        layers, names = numbered.in_order()
    edges.layers, edges.layer_names = np.ascontiguousarray(layers, np.int32), tuple(names)


def _drop_invalid_weights(edges: Edges, valid: NDArray[np.bool_], hints: Hints, fail: Fail) -> None:
    if not hints.drop_invalid:
        raise fail(
            f"{(~valid).sum():,} of {valid.size:,} edges have a missing or infinite weight.",
            advice=Advice(
                "Pass {} to ignore weights, or {} to leave those edges out.",
                {"weight": "none"},
                {"drop_invalid": True},
            ),
        )
    edges.keep(valid, "edges without a valid weight")


def _settle_sides(
    edges: Edges, sides: Any, names: tuple[str, str], hints: Hints, fail: Fail
) -> NDArray[np.bool_] | None:
    if hints.bipartite is False or (sides is None and hints.bipartite is None):
        return None
    if sides is None:
        sides = np.zeros(edges.n_nodes, np.bool_)
        sides[edges.targets] = True
    sides = np.ascontiguousarray(sides, np.bool_)
    if within := np.count_nonzero(sides[edges.sources] == sides[edges.targets]):
        if hints.bipartite:
            raise fail(
                f"{within:,} edges join two nodes of the same side, so the sides are not known.",
                advice=Advice(
                    "Leave out {}, or start every edge on the same side.", {"bipartite": True}
                ),
            )
        edges.notes.append(f"One-mode: {within:,} edges join two nodes of the same side.")
        return None
    second = np.count_nonzero(sides)
    if second in (0, sides.size):
        return None
    edges.notes.append(
        f"Bipartite: {sides.size - second:,} nodes in {names[0]} and {second:,} in {names[1]}."
    )
    return sides


def _settle_weights(edges: Edges) -> None:
    if edges.weights is None:
        return
    if edges.weights.size == 0:
        edges.weights = None
    elif edges.weights.min() == edges.weights.max():
        edges.notes.append(f"Unweighted: every weight is {edges.weights[0]:g}.")
        edges.weights = None


def _cut_into_windows(edges: Edges, times: Any, hints: Hints, fail: Fail) -> None:
    """Make a layer of each window of time, or of each window of each layer."""
    from hubtail.formats.build.times import as_times, cut

    if times is None or not edges.sources.size:
        raise fail(
            "there are no times to cut into windows.",
            advice=Advice("Name them with {}.", {"time": ...}),
        )
    windows, names, note = cut(as_times(times, fail), hints.window)
    edges.notes.append(note)
    if edges.layers is not None and len(edges.layer_names) > 1:
        pairs = edges.layers.astype(np.int64) * len(names) + windows
        used = np.unique(pairs)
        _check_layer_count(used.size, fail)
        windows = np.searchsorted(used, pairs).astype(np.int32)
        both = (divmod(pair, len(names)) for pair in used.tolist())
        names = [f"{edges.layer_names[layer]} {names[window]}" for layer, window in both]
    _set_layers(edges, windows, names)


def _settle_layers(edges: Edges, fail: Fail) -> None:
    _check_layer_count(len(edges.layer_names), fail)
    if len(edges.layer_names) > 1:
        edges.notes.append(f"There are {len(edges.layer_names):,} layers.")
    else:
        edges.layers, edges.layer_names = None, ()


def _check_layer_count(count: int, fail: Fail) -> None:
    if count > limits.MAX_LAYERS:
        raise fail(
            f"there would be {count:,} layers, more than the limit of {limits.MAX_LAYERS:,}.",
            advice=Advice("Pass a longer {}, or {}.", {"window": ...}, {"layer": "none"}),
        )
