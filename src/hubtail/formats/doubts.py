"""Checks, on the whole of an edge table, of what was assumed from its first rows.

Each stops with the option to pass if the rows fit another reading better.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.hints import spell
from hubtail.formats.ids import Numbering
from hubtail.formats.nodes import occurs
from hubtail.formats.roles import ask_for_ends, header
from hubtail.formats.table import Table

_FEW_ROWS = 10
"""Below this, coincidences are too likely to count as evidence."""


@dataclass(frozen=True)
class Ends:
    numbering: Numbering
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]

    @cached_property
    def is_source(self) -> NDArray[np.bool_]:
        return occurs(self.sources, self.numbering.count)

    @cached_property
    def is_target(self) -> NDArray[np.bool_]:
        return occurs(self.targets, self.numbering.count)

    @property
    def overlap(self) -> float:
        """The share of ids that occur in both columns."""
        return np.count_nonzero(self.is_source & self.is_target) / self.numbering.count

    def repeat(self) -> bool:
        """Whether some pair is in more than one row."""
        pairs = np.sort(self.sources.astype(np.int64) << 32 | self.targets)
        return bool((pairs[1:] == pairs[:-1]).any())


def check_first_row(table: Table, roles: dict[str, int], ends: Ends) -> None:
    """A first row that was taken for an edge may be names that we do not know, or two counts."""
    if not table.may_have_header:
        return
    first = [table.preview[0][roles[role]] for role in ("source", "target")]
    n_rows, n_nodes = ends.sources.size, ends.numbering.count
    if all(cell.isdecimal() and len(cell) < 12 for cell in first):
        fits = int(first[1]) == n_rows - 1 and int(first[0]) >= n_nodes - 1
        if not (fits and len(table.filled) == 2 and n_rows >= max(n_nodes, 5)):
            return
        other = "the numbers of nodes and edges"
    else:
        if n_rows < _FEW_ROWS or any(map(numerals.is_number, table.preview[0])):
            return
        for end in (ends.sources[0], ends.targets[0]):
            if np.count_nonzero(ends.sources == end) + np.count_nonzero(ends.targets == end) > 1:
                return
        uses = np.bincount(ends.sources, minlength=n_nodes) + np.bincount(
            ends.targets, minlength=n_nodes
        )
        n_lone = np.count_nonzero((uses[ends.sources] == 1) & (uses[ends.targets] == 1))
        are_codes = all(cell[-1:].isdigit() for cell in first) and not vocabulary.find_ends(first)
        if n_lone * _FEW_ROWS > n_rows or are_codes:
            return
        other = "the names of the columns, since they occur nowhere else"
    raise table.error(
        f"{first[0]!r} and {first[1]!r} in the first row may be an edge, or {other}. Pass "
        f"{spell(header=True)} to skip the row, or {spell(header=False)} to read it."
    )


def check_third_column(table: Table, roles: dict[str, int], ends: Ends) -> None:
    """The first two columns are not the ends in ``layer u v``, ``t i j`` or ``u relation v``."""
    later = [column for column in table.data_columns if column > roles["target"]]
    if not later or ends.overlap > 0.4:
        return
    third = later[0]
    role = next((role for role, column in roles.items() if column == third), None)
    if role and (role != "weight" or header(table) or table.hints.weight is not None):
        return
    if table.is_numeric(third):
        if _may_be_ids(table, third, ends):
            # Small weights can equal the ids of hubs by chance, but no pair recurs in u v w.
            overlap = _overlaps(table, third, ends)[1]
            if overlap > 0.2 + 3 * ends.overlap or (
                overlap > max(0.2, 2 * ends.overlap) and ends.repeat()
            ):
                raise ask_for_ends(table, "the third column looks more like nodes than the first")
    elif ends.overlap == 0 or max(_overlaps(table, third, ends)) > ends.overlap:
        raise ask_for_ends(table, "the third column holds names too, and they may be the nodes")


def _may_be_ids(table: Table, third: int, ends: Ends) -> bool:
    is_star = np.count_nonzero(ends.is_target) in (1, ends.targets.size)  # Or a tree.
    is_short = ends.targets.size < _FEW_ROWS and ends.overlap > 0
    return not (is_star or is_short) and all(map(numerals.is_whole, table.cells(third)))


def _overlaps(table: Table, column: int, ends: Ends) -> list[float]:
    """A column's Jaccard similarity with the sources, and with the targets."""
    is_there, own = np.zeros(ends.numbering.count, np.bool_), Numbering()
    for batch in table.batches([column]):
        own.add(batch.columns[column])
        numbers = ends.numbering.find(batch.columns[column])
        is_there[numbers[numbers >= 0]] = True
    elsewhere = own.count - is_there.sum()
    sides = ends.is_source, ends.is_target
    return [(is_there & side).sum() / ((is_there | side).sum() + elsewhere) for side in sides]


def check_modes(table: Table, roles: dict[str, int], ends: Ends, by_position: bool) -> None:
    """Columns named for different things may number two kinds of node, each from the start."""
    columns = [roles["source"], roles["target"]]
    names = [table.label(column) for column in columns]
    may_differ = bool(header(table)) and not vocabulary.find_ends(names)
    if ends.overlap == 0:
        if may_differ or min(ends.is_source.sum(), ends.is_target.sum()) >= _FEW_ROWS:
            table.notes.append(
                f"One-mode, though no id is in both {names[0]} and {names[1]}. If they are two "
                f"kinds of node, pass {spell(bipartite=True)}."
            )
    elif not may_differ:
        return
    elif all(map(table.is_numeric, columns)) and (by_position or vocabulary.are_two_kinds(names)):
        raise table.error(
            f"{names[0]!r} and {names[1]!r} use some of the same numbers. If they are two kinds of "
            f"node, pass {spell(bipartite=True)}. If a number is the same node in both, pass "
            f"{spell(bipartite=False)}."
        )
