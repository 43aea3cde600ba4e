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
        if n_lone * _FEW_ROWS > n_rows or all(cell[-1:].isdigit() for cell in first):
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
    is_numeric = table.is_numeric(third)
    if is_numeric:
        # Weights can equal ids by chance; but then, in a tree or a star, no target recurs.
        recur = np.count_nonzero(ends.is_target) < ends.targets.size
        whole = all(map(numerals.is_whole, table.cells(third)))
        if not (whole and recur and ends.targets.size >= _FEW_ROWS):
            return
    elif ends.overlap == 0:
        raise ask_for_ends(
            table, "the first two columns share no id, and the third holds names too"
        )
    known = ends.numbering.count
    is_third, own = np.zeros(known, np.bool_), Numbering()
    for batch in table.batches([third]):
        own.add(batch.columns[third])
        numbers = ends.numbering.find(batch.columns[third])
        is_third[numbers[numbers >= 0]] = True
    for other in [ends.is_target] if is_numeric else [ends.is_target, ends.is_source]:
        shared = np.count_nonzero(is_third & other)
        overlap = shared / (own.count + np.count_nonzero(other) - shared)
        if overlap > max(0.2, 2 * ends.overlap) if is_numeric else overlap > ends.overlap:
            raise ask_for_ends(table, "the third column looks more like nodes than an earlier one")


def check_modes(table: Table, roles: dict[str, int], ends: Ends, by_position: bool) -> None:
    """Columns named for different things may number two kinds of node, each from the start."""
    columns = [roles["source"], roles["target"]]
    names = [table.label(column) for column in columns]
    if not header(table) or vocabulary.find_ends(names):
        return
    if ends.overlap == 0:
        table.notes.append(
            f"One-mode, though no id is in both {names[0]} and {names[1]}. If they are two kinds "
            f"of node, pass {spell(bipartite=True)}."
        )
    elif all(map(table.is_numeric, columns)) and (by_position or vocabulary.are_two_kinds(names)):
        raise table.error(
            f"{names[0]!r} and {names[1]!r} use some of the same numbers. If they are two kinds of "
            f"node, pass {spell(bipartite=True)}. If a number is the same node in both, pass "
            f"{spell(bipartite=False)}."
        )
