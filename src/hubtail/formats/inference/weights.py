"""What the numbers beside the edges of a table are: weights, kinds of link, or no edge at all."""

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.ids import Numbering
from hubtail.formats.build.pairs import lists_all_pairs
from hubtail.formats.inference.doubts import Ends
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table

_MANY_PAIRS = 45
"""Those of ten nodes. A smaller group may well be linked all round."""
_ZEROS = {"0", "0.0", "false", "f", "no", "n"}


def holds_truths(table: Table, column: int) -> bool:
    cells = {cell.lower() for cell in table.cells(column) if cell not in numerals.MISSING}
    return bool(cells) and cells <= vocabulary.TRUTHS.keys()


def is_melted(ends: Ends) -> bool:
    return lists_all_pairs(ends.sources, ends.targets, ends.numbering.count)


def find_cells(table: Table, roles: dict[str, int], ends: Ends) -> int | None:
    """In a table with no known weights that lists all pairs, the column that tells them apart."""
    free = [column for column in table.data_columns if column not in roles.values()]
    if not free or table.hints.weight is not None:
        return None
    # The whole test sorts the edges, so it waits for a sign: many rows, or many empty cells.
    n_pairs = np.count_nonzero(ends.is_source) * np.count_nonzero(ends.is_target)
    if 3 * ends.sources.size < n_pairs and not any(is_often_empty(table, c) for c in free):
        return None
    if not is_melted(ends):
        return None
    found = [
        c for c in free if table.is_numeric(c) or holds_truths(table, c) or _is_empty(table, c)
    ]
    if len(found) == 1:
        return found[0]
    if not found and ends.sources.size < _MANY_PAIRS:
        return None
    raise table.error(
        "nearly every pair of nodes has a row, so the rows alone would make a complete graph; "
        f"{table.describe()}.",
        advice=Advice(
            "Pass {} to name a column of numbers that says how strongly a pair is linked, with 0 "
            "for no edge. If there is none, keep only the rows that are edges.",
            {"weight": ...},
        ),
    )


def match_labels(ends: Ends) -> Ends:
    """Join the columns of a melted matrix to its rows, if R has respelt their labels."""
    ids = ends.numbering.ids
    if ends.overlap == 1 or np.count_nonzero(ends.is_source) != np.count_nonzero(ends.is_target):
        return ends
    rows, columns = ids.filter(ends.is_source), ids.filter(ends.is_target)
    row_of = {vocabulary.label_key(label): label for label in rows}
    if sorted(row_of) != sorted(map(vocabulary.label_key, columns)):
        return ends
    numbering = Numbering()
    numbers = numbering.add([row_of[vocabulary.label_key(label)] for label in ids])
    return Ends(numbering, numbers[ends.sources], numbers[ends.targets])


def _is_empty(table: Table, column: int) -> bool:
    return numerals.MISSING.issuperset(table.cells(column))


def is_often_empty(table: Table, column: int, *, blanks: bool = True) -> bool:
    """Whether many of the first cells say zero or no or, with ``blanks``, nothing."""
    cells = table.cells(column)
    n_empty = sum(c.lower() in _ZEROS or (blanks and c in numerals.MISSING) for c in cells)
    return 3 * n_empty > len(cells)


def are_kinds_of_link(weights: NDArray[np.float64]) -> bool:
    """CAIDA marks a provider with -1, a peer with 0, a customer with 1 and a sibling with 2."""
    if not weights.size or weights.min() != -1:
        return False
    return bool(not weights.all() and np.isin(weights, (-1, 0, 1, 2)).all())


def zero_is_no_edge(table: Table, column: int, weights: NDArray[np.float64], named: bool) -> bool:
    """For a list that is far from all pairs. A few zeros are weak edges, but most cannot be."""
    n_zeros = weights.size - np.count_nonzero(weights)
    if not n_zeros or n_zeros == weights.size:
        return False
    is_binary = ((weights == 0) | (weights == 1)).all()
    if weights.size < 10 or not (is_binary or 2 * n_zeros > weights.size):
        return False
    if not named:
        raise table.error(
            f"{table.label(column)} is 0 in {n_zeros:,} of {weights.size:,} rows, which may be "
            "pairs that have no edge.",
            advice=Advice(
                "If so, pass {}. If every row is an edge, pass {}.",
                {"weight": column + 1},
                {"weight": "none"},
            ),
        )
    return True
