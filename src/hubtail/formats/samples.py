"""Lists of values and histograms, and how to tell them from edge lists."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.banner import read_banner
from hubtail.formats.hints import spell
from hubtail.formats.roles import header
from hubtail.formats.table import ANY, PREVIEW, Batch, Table
from hubtail.formats.text_table import TextTable
from hubtail.reading import Reading
from hubtail.sample import Sample

Numbers = NDArray[np.float64]
_SAMPLE = 50_000
_LONGEST_EDGE = 4
"""A single row with more numbers than this is a list of values."""


def declares_edges(table: Table) -> bool:
    """Whether the comments above the table say that it is a network's edges."""
    banner = read_banner(table.comments)
    if vocabulary.find_histogram(table.names or []):
        return False
    return banner.format != "edgelist" or (banner.directed is not None and len(table.filled) == 2)


def find_sample(table: Table) -> Sample | None:
    """The sample in a table that may be a network instead, or None if it is not a sample."""
    columns, names = table.data_columns, header(table)
    if len(columns) == 1 or _is_one_long_row(table, _LONGEST_EDGE):
        return read_values(table)
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        return None
    if _is_named_histogram(table):
        return read_histogram(table)
    if len(columns) != 2 or table.hints.directed is not None or table.hints.bipartite is not None:
        return None
    if table.delimiter == "," and not names and _has_decimal_commas(table):
        raise _ask(table, "numbers such as 3,05 may be edges or values", edges=True)
    if not _may_be_keyed(table):
        return None
    if not table.is_numeric(columns[0]):
        if len(table.preview) < 20 or (names and vocabulary.find("count", names) is None):
            return None
        raise _ask(table, "each name has one number, so this may be a list of values", edges=True)
    if not _fits_histogram(*_read_numbers(table, columns)):
        return None
    if _has_measured_values(table):
        return read_histogram(table)
    raise _ask(table, "these two columns may be edges, or values and their counts", edges=True)


def expect_sample(table: Table) -> Sample:
    """The sample in a table that the caller knows is not a network."""
    columns, names = table.data_columns, header(table)
    if read_banner(table.comments).format != "edgelist" and len(columns) > 1:
        raise not_a_sample(table.error, "an edge list")
    if len(columns) < 2 or _is_one_long_row(table, 2):
        return read_values(table)
    if _is_named_histogram(table):
        return read_histogram(table)
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        raise not_a_sample(table.error, "an edge list")
    if sum(map(table.is_numeric, columns)) == 1 and (names or len(columns) == 2):
        return read_values(table)
    if len(columns) == 2 and table.is_numeric(columns[0]) and _may_be_keyed(table):
        values, counts = _read_numbers(table, columns)
        numbers_rows = values.size >= 10 and values[0] <= 1 and (np.diff(values) == 1).all()
        if _has_measured_values(table) or (_fits_histogram(values, counts) and not numbers_rows):
            return read_histogram(table)
    raise _ask(table, "it is not clear which numbers are the values", edges=False)


def not_a_sample(fail: Callable[[str], InputError], what: str) -> InputError:
    return fail(
        f"this is {what}, not a list of values. To test a network's degrees, use hubtail.analyze "
        f"(command line: hubtail analyze). To fit one column of a table, pass {spell(column=...)}."
    )


def read_values(table: Table) -> Sample:
    """One value in each row, or all of them in one row."""
    numeric = [column for column in table.data_columns if table.is_numeric(column)]
    if table.hints.column is not None:
        column = table.locate("column", table.hints.column)
    elif _is_one_long_row(table, 1):
        ((line, row),) = table.rows()
        cells = [cell for cell in row if cell]
        values = table.numbers(Batch({ANY: cells}, [line] * len(cells)), ANY)
        return _sample(table, "values", {}, values, None)
    elif len(numeric) == 1:
        (column,) = numeric
    elif len(table.data_columns) == 1 and table.preview:
        (column,) = table.data_columns
        if not any(map(numerals.is_number, table.cells(column))):
            raise table.error(
                f"expected numbers, or two nodes in each row, but {table.describe()}. If "
                f"something else separates the columns, pass {spell(delimiter=...)}."
            )
    elif not table.preview:
        raise table.error("there are no rows of data in it.")
    else:
        raise _ask(table, "it is not clear which column holds the values", edges=False)
    _check_no_total(table, column)
    (values,) = _read_numbers(table, [column])
    return _sample(table, "values", {"value": column}, values, None)


def read_histogram(table: Table) -> Sample:
    """A value and its count in each row."""
    columns = list(vocabulary.find_histogram(header(table) or []) or table.data_columns)
    if len(columns) != 2:
        raise table.error(
            f"a histogram has two columns, the values and their counts, but {table.describe()}. "
            "Remove the others, or name those two 'value' and 'count'."
        )
    values, counts = _read_numbers(table, columns)
    if not (valid := _are_counts(counts)).all():
        at = int(valid.argmin())
        problem = f"the count is {counts[at]:g}, but must be a whole number, zero or more"
        line = None if table.hints.drop_invalid else _first_line(table, columns[1], _are_counts)
        table.reject(problem, line, "Give how often each value occurs, not its share")
        table.dropped["rows with an invalid count"] += int((~valid).sum())
        values, counts = values[valid], counts[valid]
    return _sample(table, "histogram", {"value": columns[0], "count": columns[1]}, values, counts)


def _check_no_total(table: Table, column: int) -> None:
    """A total below the values would pass for the largest of them."""
    if table.filled and (first := table.filled[0]) != column and isinstance(table, TextTable):
        for batch in deque((b for b in table.batches([first]) if len(b.lines)), maxlen=1):
            if vocabulary.is_total(label := batch.columns[first][-1] or ""):
                raise table.error(f"the row {label!r} is a total. Delete it.", batch.lines[-1])


def _read_numbers(table: Table, columns: list[int]) -> list[Numbers]:
    batches = [[table.numbers(b, column) for column in columns] for b in table.batches(columns)]
    return [np.concatenate([[], *(batch[at] for batch in batches)]) for at in range(len(columns))]


def _sample(
    table: Table, format: str, roles: dict[str, int], values: Numbers, counts: Numbers | None
) -> Sample:
    names = header(table)
    try:
        sample = Sample(
            values,
            counts=counts,
            name=(names and names[roles["value"]]) or "values",
            drop_invalid=table.hints.drop_invalid,
        )
    except InputError as error:
        line = _first_line(table, roles["value"], _are_values) if roles else None
        raise table.error(str(error)[0].lower() + str(error)[1:], line) from None
    dropped = {**table.dropped, "invalid values": sample.n_dropped}
    sample.reading = Reading(
        format=format,
        path=table.source.path if table.source else None,
        sha256=table.source.sha256 if table.source else None,
        columns={role: table.label(column) for role, column in roles.items()},
        notes=tuple(table.notes),
        dropped={what: count for what, count in dropped.items() if count},
    )
    return sample


def _first_line(table: Table, column: int, is_valid: Callable[[Numbers], Any]) -> int | None:
    """The line of the first number that is not valid."""
    for batch in table.batches([column]):
        if not (valid := is_valid(table.numbers(batch, column))).all():
            return batch.lines[int(valid.argmin())]
    return None


def _is_one_long_row(table: Table, longer_than: int) -> bool:
    one_row = len(table.preview) == 1 and not table.names and len(table.filled) > longer_than
    return one_row and numerals.are_numbers(table.preview[0][:PREVIEW])


def _is_named_histogram(table: Table) -> bool:
    """Whether the values come first, or straight after the counts. Edges have their ends first."""
    found = vocabulary.find_histogram(header(table) or [])
    return found is not None and (
        found[0] == table.data_columns[0] or sorted(found) == table.data_columns[:2]
    )


def _may_be_keyed(table: Table) -> bool:
    """Whether no first cell recurs and each has a number, as far as the first batch shows."""
    first, second = table.data_columns
    keys, numbers = table.cells(first), table.cells(second)
    if len(set(keys)) < max(len(keys), 2) or not all(map(numerals.is_number, numbers)):
        return False
    if table.is_numeric(first) and not all(map(numerals.is_number, keys)):
        return False
    cells = next(table.batches([first])).columns[first][:_SAMPLE]
    return len(set(cells)) == len(cells)


def _has_decimal_commas(table: Table) -> bool:
    """Whether leading zeros occur after the comma only."""
    before, after = (table.cells(column) for column in table.data_columns)
    are_padded = [any(len(c) > 1 and c[0] == "0" for c in cells) for cells in (before, after)]
    return are_padded == [False, True] and all(map(str.isdigit, before + after))


def _has_measured_values(table: Table) -> bool:
    """Whether values have a decimal mark and counts do not. Ids would be written alike."""
    values, counts = (table.cells(column) for column in table.data_columns)
    return not all(map(str.isdigit, values)) and all(map(str.isdigit, counts))


def _are_values(numbers: Numbers) -> NDArray[np.bool_]:
    return np.isfinite(numbers) & (numbers >= 0)


def _are_counts(numbers: Numbers) -> NDArray[np.bool_]:
    return _are_values(numbers) & (numbers == np.floor(numbers))


def _fits_histogram(first: Numbers, second: Numbers) -> bool:
    """Whether rows look more like (value, count) or (node, degree) than like edges.

    In both, no first entry recurs. As edges they would be a forest of (child, parent), in which
    all parents but a root are children too, or else the ids run on without gaps.
    """
    if not (_are_counts(second).all() and _are_values(first).all()):
        return False
    order = np.argsort(first)
    first, second = first[order], second[order]
    if first.size < 2 or (np.diff(first) == 0).any() or second.min() == second.max():
        return False
    ids = np.sort(np.concatenate([first, second]))
    n_ids = np.count_nonzero(np.diff(ids)) + 1
    has_gaps = n_ids != ids[-1] - ids[0] + 1
    ends_low = second[-1] <= second.max() / 2
    if has_gaps and n_ids > first.size + 1:
        return bool(ends_low or second.max() / 4 > first[-1])
    if (second <= first).all():  # Each node joined an older one.
        return False
    # What is left could be a forest, and counts against it only if it has a histogram's shape.
    always_falls = first.size > 2 and (np.diff(second) <= 0).all() and second[0] > second[1]
    mostly_small = first.size >= 20 and np.mean(second <= first.size / 5) >= 0.5
    ends_in_rare = first.size > 4 and second[-1] <= 2 and (has_gaps or first.size > 9)
    has_loop = first.size > 3 and (first == second).any()
    tapers = ends_low and (
        has_loop or (ends_in_rare and len(set(second[-20:])) < second[-20:].size)
    )
    return bool(always_falls or mostly_small or tapers)


def _ask(table: Table, reason: str, *, edges: bool) -> InputError:
    network = (
        f"For edges, pass {spell(format='edgelist')}."
        if edges
        else "For a network, use hubtail analyze."
    )
    commas = f" If the commas are decimal marks, pass {spell(decimal=',')}."
    return table.error(
        f"{reason}; {table.describe()}. For values and their counts, pass "
        f"{spell(format='histogram')}. For one column of values, pass {spell(column=...)}. "
        f"{network}{commas * (table.delimiter == ',' and table.width == 2 and not table.names)}"
    )
