"""From what a parser found, and what the user asked for, to a network and its reading."""

import numpy as np

from hubtail.formats.build.attributes import assign_roles, find_sides, prefer_labels
from hubtail.formats.build.direction import settle_direction
from hubtail.formats.build.layers import settle_layers, settle_times
from hubtail.formats.build.nodes import NodeTable, check_node_count, complete_nodes
from hubtail.formats.build.pairs import drop_empty_pairs, lists_all_pairs
from hubtail.formats.build.records import Records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice, Fail, failure
from hubtail.formats.source import Source
from hubtail.networks import Network
from hubtail.reading import Reading


def assemble(
    records: Records, source: Source | None, hints: Hints, node_table: NodeTable | None
) -> Network:
    """Build a network, applying every rule and hint that is the same for all formats.

    ``source`` is None for an object in memory.
    """
    fail = source.error if source else failure(records.format)
    if records.numbering is not None:
        complete_nodes(records, records.numbering, node_table, fail)
    elif node_table is not None:
        raise fail(
            "this input lists its own nodes.", advice=Advice("Leave out {}.", {"nodes": ...})
        )
    _check_nodes(records, fail)
    prefer_labels(records)
    if records.edge_attributes is not None:
        find_sides(records, hints, fail)
        assign_roles(records, records.edge_attributes, hints, fail)
    settle_times(records, hints, fail)
    if _zero_is_no_edge(records):
        drop_empty_pairs(records)
    _drop_invalid_weights(records, hints, fail)
    _settle_sides(records, hints, fail)
    directed = settle_direction(records, hints.directed)
    _drop_equal_weights(records)
    settle_layers(records, fail)
    if source is not None:  # An object's arrays may still be its owner's.
        records.freeze()
    return Network(
        sources=records.sources,
        targets=records.targets,
        n_nodes=records.n_nodes,
        node_names=records.node_names,
        directed=directed,
        weights=records.weights,
        sides=records.sides,
        side_names=records.side_names,
        layers=records.layers,
        layer_names=records.layer_names,
        times=records.times,
        reading=Reading(
            format=records.format,
            path=source.path if source else None,
            sha256=source.sha256 if source else None,
            columns=records.columns,
            notes=tuple(records.notes),
            dropped={what: count for what, count in records.dropped.items() if count},
        ),
    )


def _check_nodes(records: Records, fail: Fail) -> None:
    check_node_count(records.n_nodes, fail, records.sources.size)
    if records.n_nodes == 0:
        raise fail("there are no nodes or edges in it.")
    for ends in (records.sources, records.targets):
        if ends.size and not 0 <= ends.min() <= ends.max() < records.n_nodes:
            raise fail(f"an edge names a node that is not among the {records.n_nodes:,} declared.")
    records.sources = np.ascontiguousarray(records.sources, np.int32)
    records.targets = np.ascontiguousarray(records.targets, np.int32)


def _zero_is_no_edge(records: Records) -> bool:
    if records.weights is None or records.zero_is_no_edge is not None:
        return records.weights is not None and bool(records.zero_is_no_edge)
    has_zeros = not records.weights.all()
    return has_zeros and lists_all_pairs(records.sources, records.targets, records.n_nodes)


def _drop_invalid_weights(records: Records, hints: Hints, fail: Fail) -> None:
    if records.weights is None:
        return
    records.weights = np.ascontiguousarray(records.weights, np.float64)
    if (valid := np.isfinite(records.weights)).all():
        return
    problem = f"{(~valid).sum():,} of {valid.size:,} edges have a missing or infinite weight."
    if 2 * np.count_nonzero(valid) < valid.size:  # What is left would be another network.
        raise fail(problem, advice=Advice("Pass {} to ignore weights.", {"weight": "none"}))
    if not hints.drop_invalid:
        raise fail(
            problem,
            advice=Advice(
                "Pass {} to ignore weights, or {} to leave those edges out.",
                {"weight": "none"},
                {"drop_invalid": True},
            ),
        )
    records.keep(valid, "edges without a valid weight")


def _drop_equal_weights(records: Records) -> None:
    if records.weights is None:
        return
    if records.weights.size == 0:
        records.weights = None
    elif records.weights.min() == records.weights.max():
        records.notes.append(f"Unweighted: every weight is {records.weights[0]:g}.")
        records.weights = None


def _settle_sides(records: Records, hints: Hints, fail: Fail) -> None:
    sides, records.sides = records.sides, None
    if hints.bipartite is False or (sides is None and hints.bipartite is None):
        return
    if sides is None:
        sides = np.zeros(records.n_nodes, np.bool_)
        sides[records.targets] = True
    if within := np.count_nonzero(sides[records.sources] == sides[records.targets]):
        if hints.bipartite:
            raise fail(
                f"{within:,} edges join two nodes of the same side, so the sides are not known.",
                advice=Advice(
                    "Leave out {}, or start every edge on the same side.", {"bipartite": True}
                ),
            )
        records.notes.append(f"One-mode: {within:,} edges join two nodes of the same side.")
    elif 0 < (n_second := np.count_nonzero(sides)) < sides.size:
        first, second = records.side_names
        records.notes.append(
            f"Bipartite: {sides.size - n_second:,} nodes in {first} and {n_second:,} in {second}."
        )
        records.sides = sides
