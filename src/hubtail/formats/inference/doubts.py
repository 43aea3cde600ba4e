"""Checks, on the whole of an edge table, of what was assumed from its first rows.

Each stops with the option to pass if the rows fit another reading better.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.ids import Numbering, as_text
from hubtail.formats.build.nodes import occurs
from hubtail.formats.hints import spell
from hubtail.formats.inference.roles import ask_for_ends
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table
from hubtail.networks.simple_graph import sorted_pairs

_TRAITS = ("label", "name", "group", "class", "type", "category", "module", "size")
FEW_ROWS = 10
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
        return np.count_nonzero(self.is_source & self.is_target) / max(self.numbering.count, 1)

    def repeat(self) -> bool:
        """Whether some pair is in more than one row."""
        pairs = sorted_pairs(self.sources, self.targets)
        return bool((pairs[1:] == pairs[:-1]).any())


def check_first_row(table: Table, roles: dict[str, int], ends: Ends) -> None:
    """A first row that was taken for an edge may be names that we do not know, or two counts."""
    if not table.may_have_header:
        return
    first = [table.preview[0][roles[role]] for role in ("source", "target")]
    if _may_be_sizes(table, ends):
        other = "the numbers of nodes and edges"
    elif _may_be_numbered_columns(table):
        other = "the numbers that pandas gives to columns"
        row, *rest = table.preview
        # Many an edge list starts 0,1. So it takes an odd weight or a lone edge to raise doubt.
        is_odd = len(row) > 2 and len(rest) >= FEW_ROWS and all(r[2] != row[2] for r in rest)
        if not is_odd and not _is_first_edge_alone(ends):
            table.notes.append(
                f"The first row is an edge. If it is {other}, pass {spell(header=True)}."
            )
            return
    elif _may_be_title(first, ends):
        other = "a title"
    elif _may_be_names(table, first) and _is_first_edge_alone(ends):
        other = "the names of the columns, since they occur nowhere else"
    else:
        return
    raise table.error(
        f"{first[0]!r} and {first[1]!r} in the first row may be an edge, or {other}.",
        advice=Advice(
            "Pass {} to skip the row, or {} to read it.", {"header": True}, {"header": False}
        ),
    )


def _may_be_sizes(table: Table, ends: Ends) -> bool:
    """Whether the first row could be ``nodes edges`` or ``rows columns entries``."""
    cells = [table.preview[0][column] for column in table.filled]
    n_rows, n_nodes = ends.sources.size, ends.numbering.count
    are_counts = all(cell.isdecimal() and len(cell) < 12 for cell in cells)
    if len(cells) not in (2, 3) or n_rows < 5 or not are_counts:
        return False
    *sizes, n_edges = map(int, cells)
    # A tree that is listed from its last node back starts with such numbers too.
    may_be_tree = n_rows < n_nodes and (n_rows < FEW_ROWS or table.preview[1][0] == cells[1])
    return n_edges == n_rows - 1 and max(sizes) >= n_nodes - 2 and not may_be_tree


def _may_be_numbered_columns(table: Table) -> bool:
    return table.delimiter == "," and table.preview[0] == list(map(str, range(table.width)))


def _may_be_names(table: Table, first: list[str]) -> bool:
    are_codes = all(cell[-1:].isdigit() for cell in first) and not vocabulary.find_ends(first)
    return not are_codes and not any(map(numerals.is_number, table.preview[0]))


def _may_be_title(first: list[str], ends: Ends) -> bool:
    """Whether it is like ``Table 1``: a word that occurs once, where all other ids are numbers."""
    if numerals.is_number(first[0]) or not first[1].isdecimal() or ends.sources.size < FEW_ROWS:
        return False
    n_uses = sum(np.count_nonzero(end == ends.sources[0]) for end in (ends.sources, ends.targets))
    return bool(n_uses == 1 and ends.numbering.ids.cast(float, strict=False).null_count() == 1)


def _is_first_edge_alone(ends: Ends) -> bool:
    """Whether no other edge touches the first, though few edges are alone like that."""
    columns = ends.sources, ends.targets
    if sum(np.count_nonzero(column == end[0]) for column in columns for end in columns) > 2:
        return False
    is_lone = sum(np.bincount(column, minlength=ends.numbering.count) for column in columns) == 1
    n_lone = np.count_nonzero(np.take(is_lone, ends.sources) & np.take(is_lone, ends.targets))
    return bool(0 < n_lone * FEW_ROWS <= ends.sources.size)


def check_third_column(table: Table, roles: dict[str, int], ends: Ends) -> None:
    """The first two columns are not the ends in ``layer u v``, ``t i j`` or ``u relation v``."""
    later = [column for column in table.data_columns if column > roles["target"]]
    if not later:
        return
    third = later[0]
    role = next((role for role, column in roles.items() if column == third), None)
    if role and (role != "weight" or table.header or table.hints.weight is not None):
        return
    if _pairs_with_third(table, roles, third, ends):
        raise ask_for_ends(table, "the third column spans the same numbers as the ids before it")
    if ends.overlap > 0.4:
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


def _pairs_with_third(table: Table, roles: dict[str, int], third: int, ends: Ends) -> bool:
    """Whether it is ``x u v`` with a time, layer or row number first, or ``u relation v``."""
    first, second, others = (table.cells(c) for c in (roles["source"], roles["target"], third))
    if len(first) < 3 * FEW_ROWS or not all(map(str.isdecimal, first + others)):
        return False
    if not all(map(str.isdecimal, second)):
        return _span_alike(table, roles["source"], third)
    is_star = len(set(first)) == 1 and len(set(second)) == len(second)
    is_mostly_one = 2 * max(Counter(others).values()) > len(others)  # As counts are.
    if is_star or is_mostly_one or (np.diff(np.array(first, np.float64)) < 0).any():
        return False
    # Weights can span the ids by chance, so something must be odd about the first two as well.
    numbers_rows = np.count_nonzero(ends.is_source) == ends.sources.size
    is_odd = ends.overlap < 0.4 or numbers_rows
    return _span_alike(table, roles["target"], third) and (is_odd or ends.repeat())


def _span_alike(table: Table, *columns: int) -> bool:
    """Whether two columns of numbers cover mostly the same range, and no short one."""
    lows, highs = np.full(2, np.inf), np.zeros(2)
    for batch in table.batches(columns):
        numbers = [as_text(batch.columns[c]).cast(int, strict=False).to_numpy() for c in columns]
        lows = np.fmin(lows, np.fmin.reduce(numbers, axis=1, dtype=float, initial=np.inf))
        highs = np.fmax(highs, np.fmax.reduce(numbers, axis=1, dtype=float, initial=0))
    shared = highs.min() - lows.max()
    return bool(shared > FEW_ROWS and shared > 2 / 3 * (highs.max() - lows.min()))


def _may_be_ids(table: Table, third: int, ends: Ends) -> bool:
    is_star = np.count_nonzero(ends.is_target) in (1, ends.targets.size)  # Or a tree.
    is_short = ends.targets.size < FEW_ROWS and ends.overlap > 0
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


def check_sizes(table: Table, ends: Ends, n_rows: int) -> None:
    """Numbers above the table were skipped, so they must count its rows or its nodes."""
    if not table.sizes or n_rows in table.sizes or 2 * table.sizes[-1] == n_rows:
        return
    n_ids, n_nodes = ends.numbering.count, table.sizes[0]
    highest = ends.numbering.ids.cast(int, strict=False).max()
    if len(table.sizes) == 1 and (n_nodes == n_ids or highest in (n_nodes - 1, n_nodes)):
        return
    raise table.error(
        f"the numbers above the table, {' and '.join(map(str, table.sizes))}, do not count its "
        f"{n_rows:,} rows or its {n_ids:,} nodes. If they should, the file is cut short. If not, "
        "delete them, or complete their row.",
        advice=Advice("If they are an edge without a weight, pass {}.", {"weight": "none"})
        if len(table.sizes) == 2
        else None,
    )


def check_not_nodes(table: Table, roles: dict[str, int], ends: Ends) -> None:
    """In a table of nodes, each has one row, and what stands beside it is a label or a trait."""
    n_rows = ends.sources.size
    n_repeats = n_rows - np.count_nonzero(ends.is_source)
    # A table that was joined or typed may repeat a few nodes.
    if n_repeats > (n_rows / 20 if table.header else 0):
        return
    names = [table.label(roles[end]) for end in ("source", "target")]
    # A few traits may equal ids by chance, and a label may repeat its id.
    is_apart = ends.overlap < 0.02 or 2 * np.count_nonzero(ends.sources == ends.targets) > n_rows
    if table.header:
        fewest = 3 if vocabulary.names_node(names[0]) else FEW_ROWS
        is_trait = vocabulary.describe_nodes(names) or vocabulary.key(names[1]) in _TRAITS
        is_doubtful = is_trait or (
            is_apart and n_rows >= fewest and not vocabulary.are_two_kinds(names)
        )
    else:  # One star is a network.
        is_doubtful = is_apart and n_rows >= FEW_ROWS and np.count_nonzero(ends.is_target) > 1
    if is_doubtful and not table.hints.bipartite:
        each = "nearly every" if n_repeats else "each"
        raise table.error(
            f"this looks like a table of nodes, not of edges: {each} id in {names[0]} has just "
            f"one row, and {names[1]} seems to describe it.",
            advice=Advice(
                "Pass the table of edges, and this one as {}. To test a column of degrees, pass "
                "{}. If each row really is an edge, pass {}.",
                {"nodes": ...},
                {"column": ...},
                {"format": "edgelist"},
            ),
        )
