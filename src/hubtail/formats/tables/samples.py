"""Lists of values, and histograms."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.inference.roles import header
from hubtail.formats.refusals import Advice
from hubtail.formats.table import ANY, PREVIEW, Batch, Table
from hubtail.formats.tables.text import TextTable
from hubtail.reading import Reading
from hubtail.sample import Sample

Numbers = NDArray[np.float64]


def read_values(table: Table) -> Sample:
    """One value in each row, or all of them in one row."""
    numeric = [column for column in table.data_columns if table.is_numeric(column)]
    if (named := vocabulary.find_degrees(header(table) or [])) in numeric:
        numeric = [named]
    if table.hints.column is not None:
        column = table.locate("column", table.hints.column)
    elif is_one_long_row(table, 1):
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
                f"expected numbers, or two nodes in each row, but {table.describe()}.",
                advice=Advice(
                    "If something else separates the columns, pass {}. If each line is a node and "
                    "then its neighbours, pass {}.",
                    {"delimiter": ...},
                    {"format": "adjlist"},
                ),
            )
    elif not table.preview:
        raise table.error("there are no rows of data in it.")
    else:
        raise ask_for_values(table, "it is not clear which column holds the values", edges=False)
    _check_no_total(table, column)
    (values,) = read_numbers(table, [column])
    return _sample(table, "values", {"value": column}, values, None)


def read_histogram(table: Table) -> Sample:
    """A value and its count in each row."""
    columns = list(vocabulary.find_histogram(header(table) or []) or table.data_columns)
    if len(columns) != 2:
        raise table.error(
            f"a histogram has two columns, the values and their counts, but {table.describe()}. "
            "Remove the others, or name those two 'value' and 'count'."
        )
    values, counts = read_numbers(table, columns)
    if not header(table) and has_counts_first(values, counts):
        columns, values, counts = columns[::-1], counts, values
    if not (valid := are_counts(counts)).all():
        at = int(valid.argmin())
        problem = f"the count is {counts[at]:g}, but must be a whole number, zero or more"
        line = None if table.hints.drop_invalid else _first_line(table, columns[1], are_counts)
        table.reject(problem, line, Advice("Give how often each value occurs, not its share"))
        table.dropped["rows with an invalid count"] += int((~valid).sum())
        values, counts = values[valid], counts[valid]
    return _sample(table, "histogram", {"value": columns[0], "count": columns[1]}, values, counts)


def _check_no_total(table: Table, column: int) -> None:
    """A total below the values would pass for the largest of them."""
    if table.filled and (first := table.filled[0]) != column and isinstance(table, TextTable):
        for batch in deque((b for b in table.batches([first]) if len(b.lines)), maxlen=1):
            if vocabulary.is_total(label := batch.columns[first][-1] or ""):
                raise table.error(f"the row {label!r} is a total. Delete it.", batch.lines[-1])


def read_numbers(table: Table, columns: list[int]) -> list[Numbers]:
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
        line = _first_line(table, roles["value"], are_values) if roles else None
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


def is_one_long_row(table: Table, longer_than: int) -> bool:
    one_row = len(table.preview) == 1 and not table.names and len(table.filled) > longer_than
    return one_row and numerals.are_numbers(table.preview[0][:PREVIEW])


def has_counts_first(first: Numbers, second: Numbers) -> bool:
    """Whether only the second column can be a histogram's values, as from ``sort | uniq -c``."""
    return bool((second[1:] > second[:-1]).all()) and np.unique(first).size < first.size


def are_values(numbers: Numbers) -> NDArray[np.bool_]:
    return np.isfinite(numbers) & (numbers >= 0)


def are_counts(numbers: Numbers) -> NDArray[np.bool_]:
    return are_values(numbers) & (numbers == np.floor(numbers))


def ask_for_values(table: Table, reason: str, *, edges: bool) -> InputError:
    advice = Advice(
        "For values and their counts, pass {}. For one column of values, pass {}. ",
        {"format": "histogram"},
        {"column": ...},
    )
    if edges:
        advice += Advice("For edges, pass {}.", {"format": "edgelist"})
    else:
        advice += Advice("For a network, use hubtail analyze.")
    if table.delimiter == "," and table.width == 2 and not table.names:
        advice += Advice(" If the commas are decimal marks, pass {}.", {"decimal": ","})
    return table.error(f"{reason}; {table.describe()}.", advice=advice)
