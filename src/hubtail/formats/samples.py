"""Lists of values and histograms, and how to tell them from edge lists."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.banner import read_banner
from hubtail.formats.hints import spell
from hubtail.formats.roles import header
from hubtail.formats.table import ANY, Batch, Table
from hubtail.reading import Reading
from hubtail.sample import Sample

Numbers = NDArray[np.float64]
_LONGEST_EDGE = 4
"""A single row with more numbers than this is a list of values."""


def declares_edges(table: Table) -> bool:
    """Whether the comments above the table say that it is a network's edges."""
    banner = read_banner(table.comments)
    if vocabulary.find_histogram(table.names or []) or len(table.filled) == 1:
        return False
    return banner.format != "edgelist" or (banner.directed is not None and len(table.filled) == 2)


def find_sample(table: Table) -> Sample | None:
    """The sample in a table that may be a network instead, or None if it is not a sample."""
    columns, names = table.data_columns, header(table)
    if len(columns) == 1 or _is_one_long_row(table, _LONGEST_EDGE):
        return read_values(table)
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        return None
    if names and vocabulary.find_histogram(names) and _are_all_numeric(table):
        return read_histogram(table)
    if len(columns) != 2 or table.hints.directed is not None or table.hints.bipartite is not None:
        return None
    if not _may_be_keyed(table):
        return None
    if not table.is_numeric(columns[0]):
        if len(table.preview) < 20 or (names and vocabulary.find("count", names) is None):
            return None
        raise _ask(table, "each name has one number, so this may be a list of values", edges=True)
    if not _fits_histogram(*_read_numbers(table, columns)[0]):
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
    if names and vocabulary.find_histogram(names) and _are_all_numeric(table):
        return read_histogram(table)
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        raise not_a_sample(table.error, "an edge list")
    if len([column for column in columns if table.is_numeric(column)]) == 1:
        return read_values(table)
    if len(columns) == 2 and table.is_numeric(columns[0]) and _may_be_keyed(table):
        values, counts = _read_numbers(table, columns)[0]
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
        raise table.error(
            f"expected numbers, or two nodes in each row, but {table.describe()}. If something "
            f"else separates the columns, pass {spell(delimiter=...)}."
        )
    elif not table.preview:
        raise table.error("there are no rows of data in it.")
    else:
        raise _ask(table, "it is not clear which column holds the values", edges=False)
    (values,), _ = _read_numbers(table, [column])
    return _sample(table, "values", {"value": column}, values, None)


def read_histogram(table: Table) -> Sample:
    """A value and its count in each row."""
    columns = list(vocabulary.find_histogram(header(table) or []) or table.data_columns)
    if len(columns) != 2:
        raise table.error(
            f"a histogram has two columns, the values and their counts, but {table.describe()}. "
            "Remove the others, or name those two 'value' and 'count'."
        )
    (values, counts), lines = _read_numbers(table, columns)
    if not (valid := _are_counts(counts)).all():
        at = int(valid.argmin())
        problem = f"the count is {counts[at]:g}, but must be a whole number, zero or more"
        table.reject(problem, lines[at], "Give how often each value occurs, not its share")
        table.dropped["rows with an invalid count"] += int((~valid).sum())
        values, counts = values[valid], counts[valid]
    return _sample(table, "histogram", {"value": columns[0], "count": columns[1]}, values, counts)


def _read_numbers(table: Table, columns: list[int]) -> tuple[list[Numbers], NDArray[np.int64]]:
    """Whole columns, and for a histogram the line of each row."""
    pieces: list[list[Numbers]] = [[np.empty(0)] for _ in columns]
    lines = [np.empty(0, np.int64)]
    for batch in table.batches(columns):
        for piece, column in zip(pieces, columns, strict=True):
            piece.append(table.numbers(batch, column))
        if len(columns) > 1:
            lines.append(np.asarray(batch.lines, np.int64))
    return [np.concatenate(piece) for piece in pieces], np.concatenate(lines)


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
        line = _first_invalid_line(table, roles["value"]) if roles else None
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


def _first_invalid_line(table: Table, column: int) -> int | None:
    for batch in table.batches([column]):
        values = table.numbers(batch, column)
        if not (valid := np.isfinite(values) & (values >= 0)).all():
            return batch.lines[int(valid.argmin())]
    return None


def _is_one_long_row(table: Table, longer_than: int) -> bool:
    one_row = len(table.preview) == 1 and not table.names and len(table.filled) > longer_than
    return one_row and numerals.are_numbers(table.preview[0])


def _are_all_numeric(table: Table) -> bool:
    return all(numerals.are_numbers(table.cells(column)[:10]) for column in table.data_columns)


def _may_be_keyed(table: Table) -> bool:
    """Whether no first cell recurs and each has a whole number, as far as the first rows show."""
    keys, numbers = (table.cells(column) for column in table.data_columns)
    return (
        len(set(keys)) == len(keys) > 1
        and table.is_numeric(table.data_columns[1])
        and (
            not table.is_numeric(table.data_columns[0])
            or all(map(numerals.is_number, keys + numbers))
        )
    )


def _has_measured_values(table: Table) -> bool:
    """Whether values have a decimal mark and counts do not. Ids would be written alike."""
    values, counts = (table.cells(column) for column in table.data_columns)
    return not all(map(str.isdigit, values)) and all(map(str.isdigit, counts))


def _are_counts(numbers: Numbers) -> NDArray[np.bool_]:
    return np.isfinite(numbers) & (numbers >= 0) & (numbers == np.floor(numbers))


def _fits_histogram(first: Numbers, second: Numbers) -> bool:
    """Whether rows look more like (value, count) or (node, degree) than like edges.

    In both, no first entry recurs. As edges they would be a forest of (child, parent), in which
    all parents but a root are children too, or else the ids run on without gaps.
    """
    if not (_are_counts(second).all() and np.isfinite(first).all() and (first >= 0).all()):
        return False
    order = np.argsort(first)
    first, second = first[order], second[order]
    if first.size < 2 or (np.diff(first) == 0).any() or second.min() == second.max():
        return False
    ids = np.union1d(first, second)
    if ids.size > first.size + 1 and ids.size != ids[-1] - ids[0] + 1:
        return bool(2 * second[-1] <= second.max() or second.max() > 4 * first[-1])
    if (second <= first).all():  # Each node joined an older one.
        return False
    is_falling = first.size > 2 and (np.diff(second) <= 0).all() and second[0] > second[1]
    return bool(is_falling or (first.size >= 20 and 5 * np.median(second) <= first.size))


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
