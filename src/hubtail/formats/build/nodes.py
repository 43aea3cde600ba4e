"""From the ids that edges name to the whole set of nodes: two sides, and isolated nodes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.ids import Numbering, by_first_appearance
from hubtail.formats.build.records import Records
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.source import limits

_PIECE = 2**16


@dataclass(frozen=True)
class NodeTable:
    """What the option ``nodes`` gave, as columns of text."""

    columns: pl.DataFrame
    may_start_with_header: bool = False
    """If so, the first row is a header unless an edge names one of its cells."""


def check_node_count(n_nodes: int, fail: Fail, n_edges: int | None = None) -> None:
    """Refuse a declared number of nodes, before anything of that size is allocated."""
    if n_nodes > limits.MAX_NODES:
        raise fail(f"it declares {n_nodes:,} nodes, more than the limit of {limits.MAX_NODES:,}.")
    if n_edges is not None and n_nodes - 2 * n_edges > limits.MAX_ISOLATES:
        raise fail(
            f"it declares {n_nodes:,} nodes but has {n_edges:,} edges, which leaves more isolated "
            f"nodes than the limit of {limits.MAX_ISOLATES:,}. Correct the declared number, or "
            "save the edges alone: isolated nodes play no part in fitting a tail."
        )


def named_ends(sources: Any, targets: Any, lone: Any, *, two_mode: bool) -> dict[str, Any]:
    """The fields of ``Records`` for edges that name nodes by id, and any ``lone`` ids."""
    numbering = Numbering()
    return {
        "sources": numbering.add(sources),
        "targets": numbering.add(targets),
        "lone": None if lone is None else numbering.add(lone),
        "numbering": numbering,
        "two_mode": two_mode,
    }


def listed_nodes(nodes: Any, sources: Any, targets: Any, fail: Fail) -> dict[str, Any]:
    """The fields of ``Records`` for an input that lists its nodes by id."""
    numbering = Numbering()
    numbers = [numbering.add(pl.Series(ids, dtype=pl.String)) for ids in (nodes, sources, targets)]
    return numbered_nodes(numbers, numbering.ids, fail)


def numbered_nodes(numbers: list[NDArray[np.int32]], ids: pl.Series, fail: Fail) -> dict[str, Any]:
    """The same, if the nodes, sources and targets are given as positions among the ``ids``."""
    (declared, sources, targets), names = by_first_appearance(numbers, ids)
    if (again := declared != np.arange(declared.size)).any():
        twice = names[int(declared[again.argmax()])]
        raise fail(f"two nodes have the id {twice!r}. Give each its own.")
    notes = []
    if 0 < declared.size < len(names):
        extra, example = len(names) - declared.size, names[declared.size]
        problem = f"{extra:,} nodes that are not declared, such as {example!r}"
        named = np.zeros(len(names), np.bool_)
        named[sources] = named[targets] = True
        # Edges that use labels for ids would leave a twin of each node, with no edges.
        if named[declared].sum() <= min(extra, declared.size - 1):
            raise fail(f"the edges name {problem}. Name each node by its id.")
        notes.append(f"Edges name {problem}. They are counted as nodes.")
    return {
        "sources": sources,
        "targets": targets,
        "n_nodes": len(names),
        "node_names": names,
        "notes": notes,
    }


def occurs(numbers: NDArray[np.int32], count: int) -> NDArray[np.bool_]:
    """For each number below ``count``, whether it is among ``numbers``."""
    present = np.zeros(count, np.bool_)
    for start in range(0, numbers.size, _PIECE):  # NumPy is slow to index by 32-bit integers.
        present[numbers[start : start + _PIECE].astype(np.intp)] = True
    return present


def complete_nodes(
    records: Records, numbering: Numbering, table: NodeTable | None, fail: Fail
) -> None:
    """Add the nodes that a header or a node table declares, and set two modes apart."""
    ids, notes = numbering.ids, records.notes
    ends = (records.sources, records.targets) if records.two_mode else ()
    members = [occurs(column, numbering.count) for column in ends]
    if members and records.lone is not None:
        # Where the sides share no id, a lone one may just be naming a target once more.
        members[0][records.lone] |= ~members[1][records.lone] | (members[0] & members[1]).any()
    groups = [ids.filter(side) for side in members] or [ids]
    if table is not None:
        isolates = _isolates_in_table(table, numbering, members, notes, fail)
        groups = [pl.concat(both) for both in zip(groups, isolates, strict=True)]
    elif len(declared := records.declared) == len(groups):
        check_node_count(sum(declared), fail, records.sources.size)
        extra = [max(0, said - len(seen)) for said, seen in zip(declared, groups, strict=True)]
        if any(extra):
            notes.append(
                f"The header declares {sum(extra):,} more nodes than have edges: isolates."
            )
        elif sum(map(len, groups)) > sum(declared):
            notes.append(f"The header declares {sum(declared):,} nodes, but edges name more.")
        groups = [seen.extend_constant(None, n) for seen, n in zip(groups, extra, strict=True)]
    records.node_names = pl.concat(groups)
    records.n_nodes = len(records.node_names)
    if not records.two_mode:
        return
    if shared := np.count_nonzero(members[0] & members[1]):
        notes.append(f"{shared:,} ids occur on both sides, and each stands for two nodes.")
    first, second = (np.cumsum(side, dtype=np.int32) - 1 for side in members)
    records.sources = first[records.sources]
    records.targets = (second + len(groups[0]))[records.targets]
    records.sides = np.repeat([False, True], list(map(len, groups)))


def _isolates_in_table(
    node_table: NodeTable,
    numbering: Numbering,
    members: list[NDArray[np.bool_]],
    notes: list[str],
    fail: Fail,
) -> list[pl.Series]:
    """The ids in the node table that have no edge, in all or on each side."""
    table = node_table.columns
    if node_table.may_start_with_header and (numbering.find(table.row(0)) < 0).all():
        table = table.slice(1)
    if table.is_empty():
        raise fail("the node table has no rows.")
    # The ids are in the column that holds most of those that the edges use.
    found = [numbering.find(column) for column in table]
    covered = [np.unique(numbers[numbers >= 0]).size for numbers in found]
    best = int(np.argmax(covered))
    ids, numbers = table.to_series(best), found[best]
    isolated = pl.Series(numbers < 0) & ids.is_not_null()
    isolates = ids.filter(isolated).unique(maintain_order=True)
    n_isolates, unlisted = len(isolates), numbering.count - covered[best]
    lists_only_isolates = covered[best] == 0 and n_isolates < numbering.count
    if unlisted > covered[best] and n_isolates >= unlisted and not lists_only_isolates:
        raise fail(
            f"the node table has only {covered[best]:,} of the {numbering.count:,} ids that edges "
            f"use; its first id is {ids[0]!r}.",
            advice=Advice("Use the same ids in both, or leave out {}.", {"nodes": ...}),
        )
    lacks = f", and lacks {unlisted:,} that have edges" if unlisted else ""
    notes.append(f"The node table adds {n_isolates:,} isolated nodes{lacks}.")
    if not members or not n_isolates:
        return [isolates] * (len(members) or 1)
    for column in table:
        kinds = [column.filter((numbers >= 0) & side[numbers]).unique() for side in members]
        sides = [ids.filter(isolated & column.is_in(kind.implode())) for kind in kinds]
        sides = [side.unique(maintain_order=True) for side in sides]
        if sum(map(len, sides)) == n_isolates and not set(kinds[0]) & set(kinds[1]):
            return sides
    raise fail(
        "the node table does not say which side each isolated node is on. Give it a column for "
        "that, such as 'type', and give no two nodes the same id."
    )
