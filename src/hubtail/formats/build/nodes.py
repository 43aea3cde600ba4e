"""From the ids that edges name to the whole set of nodes: two sides, and isolated nodes."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import OptionError
from hubtail.formats import vocabulary
from hubtail.formats.build.assemble import check_node_count
from hubtail.formats.build.ids import Numbering, as_text
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.source import Source
from hubtail.formats.tables.origins import is_frame, open_table

Ends = NDArray[np.int32]


def occurs(numbers: Ends, count: int) -> NDArray[np.bool_]:
    """For each number below ``count``, whether it is among ``numbers``."""
    present = np.zeros(count, np.bool_)
    present[numbers] = True
    return present


def complete_nodes(
    numbering: Numbering,
    sources: Ends,
    targets: Ends,
    *,
    two_mode: bool,
    declared: tuple[int, ...] = (),
    hints: Hints,
    notes: list[str],
    fail: Fail,
) -> tuple[Ends, Ends, int, NDArray[np.bool_] | None]:
    """Return the sources, the targets, the number of nodes, and each node's side.

    With ``two_mode``, a source and a target are different nodes even if they have the same id.
    ``declared`` is the number of nodes that a header gives, in all or for each side.
    """
    count = numbering.count
    members = [occurs(sources, count), occurs(targets, count)] if two_mode else []
    seen = [int(side.sum()) for side in members] or [count]
    if hints.nodes is not None:
        extra = _isolates_in_table(numbering, members, hints, notes, fail)
    elif len(declared) == len(seen):
        check_node_count(sum(declared), fail)
        extra = [max(0, said - found) for said, found in zip(declared, seen, strict=True)]
        if any(extra):
            notes.append(
                f"The header declares {sum(extra):,} more nodes than have edges: isolates."
            )
        elif sum(seen) > sum(declared):
            notes.append(f"The header declares {sum(declared):,} nodes, but edges name more.")
    else:
        extra = [0] * len(seen)
    n_nodes = sum(seen) + sum(extra)
    if not two_mode:
        return sources, targets, n_nodes, None
    if shared := np.count_nonzero(members[0] & members[1]):
        notes.append(f"{shared:,} ids occur on both sides, and each stands for two nodes.")
    n_first = seen[0] + extra[0]
    first, second = (np.cumsum(side, dtype=np.int32) - 1 for side in members)
    sides = np.repeat([False, True], [n_first, n_nodes - n_first])
    return first[sources], (second + n_first)[targets], n_nodes, sides


def _isolates_in_table(
    numbering: Numbering,
    members: list[NDArray[np.bool_]],
    hints: Hints,
    notes: list[str],
    fail: Fail,
) -> list[int]:
    """How many nodes of the node table have no edge, in all or on each side."""
    table = _node_table(hints, numbering)
    # The ids are in the column that holds most of those that the edges use.
    found = [numbering.find(column) for column in table]
    covered = [np.unique(numbers[numbers >= 0]).size for numbers in found]
    best = int(np.argmax(covered))
    ids, numbers = table.to_series(best), found[best]
    isolated = pl.Series(numbers < 0) & ids.is_not_null()
    n_isolates, unlisted = ids.filter(isolated).n_unique(), numbering.count - covered[best]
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
        return [n_isolates] * (len(members) or 1)
    for column in table:
        kinds = [column.filter((numbers >= 0) & side[numbers]).unique() for side in members]
        counts = [ids.filter(isolated & column.is_in(kind.implode())).n_unique() for kind in kinds]
        if sum(counts) == n_isolates and not set(kinds[0]) & set(kinds[1]):
            return counts
    raise fail(
        "the node table does not say which side each isolated node is on. Give it a column for "
        "that, such as 'type', and give no two nodes the same id."
    )


def _node_table(hints: Hints, numbering: Numbering) -> pl.DataFrame:
    origin: Any = hints.nodes
    if not (isinstance(origin, str | os.PathLike) or is_frame(origin)):
        if not isinstance(origin, Iterable) or not len(ids := as_text(list(origin))):
            raise OptionError(f"nodes must be a file, a data frame or some ids, not {origin!r}.")
        return pl.DataFrame({"id": ids})
    options = Hints(encoding=hints.encoding, comments=hints.comments)
    origin = origin if is_frame(origin) else Source(origin, encoding=hints.encoding)
    table = open_table(origin, options)
    rows = [cells for _, cells in table.rows()]
    if table.may_have_header and rows:
        names_ids = any(
            set(vocabulary.split(cell)) <= set(vocabulary.NODES)
            for cell in rows[0]
            if cell[:1].isalpha()
        )
        if names_ids and (numbering.find(rows[0]) < 0).all():
            del rows[0]
    if not rows:
        raise table.error("this node table has no rows.")
    columns = {str(column): [row[column] or None for row in rows] for column in table.data_columns}
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
