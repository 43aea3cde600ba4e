"""Lists of values, and histograms."""

from collections import deque
from collections.abc import Callable
from typing import Any

from hubtail.arrays import Bools
from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.inference.sample_or_edges import (
    Numbers,
    are_counts,
    are_values,
    ask_for_values,
    has_counts_first,
    is_one_long_row,
)
from hubtail.formats.refusals import Advice
from hubtail.formats.table import ANY, Batch, Table
from hubtail.formats.tables.text import TextTable
from hubtail.reading import Reading
from hubtail.sample import Sample


def read_values(table: Table) -> Sample:
    """One value in each row, or all of them in one row."""
    numeric = [column for column in table.data_columns if table.is_numeric(column)]
    if (named := vocabulary.find_degrees(table.header or [])) in numeric:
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
    (values,) = table.all_numbers([column])
    return _sample(table, "values", {"value": column}, values, None)


def read_histogram(table: Table) -> Sample:
    """A value and its count in each row."""
    columns = list(vocabulary.find_histogram(table.header or []) or table.data_columns)
    if len(columns) != 2:
        raise table.error(
            f"a histogram has two columns, the values and their counts, but {table.describe()}. "
            "Remove the others, or name those two 'value' and 'count'."
        )
    values, counts = table.all_numbers(columns)
    if not table.header and has_counts_first(values, counts):
        columns, values, counts = columns[::-1], counts, values
    valid = valid_counts(table, columns[1], counts)
    roles = {"value": columns[0], "count": columns[1]}
    return _sample(table, "histogram", roles, values[valid], counts[valid])


def valid_counts(table: Table, column: int, counts: Numbers) -> Bools:
    """Which rows to keep. An invalid count is an error, unless such rows are to be left out."""
    if not (valid := are_counts(counts)).all():
        at = int(valid.argmin())
        problem = f"the count is {counts[at]:g}, but must be a whole number, zero or more"
        line = None if table.hints.drop_invalid else _first_line(table, column, are_counts)
        table.reject(problem, line, Advice("Give how often each value occurs, not its share"))
        table.dropped["rows with an invalid count"] += int((~valid).sum())
    return valid


def _check_no_total(table: Table, column: int) -> None:
    """A total below the values would pass for the largest of them."""
    if table.filled and (first := table.filled[0]) != column and isinstance(table, TextTable):
        for batch in deque((b for b in table.batches([first]) if len(b.lines)), maxlen=1):
            if vocabulary.is_total(label := batch.columns[first][-1] or ""):
                raise table.error(f"the row {label!r} is a total. Delete it.", batch.lines[-1])


def _sample(
    table: Table, format: str, roles: dict[str, int], values: Numbers, counts: Numbers | None
) -> Sample:
    names = table.header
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
    table.dropped["invalid values"] += sample.n_dropped
    sample.reading = reading_of(table, format, roles)
    return sample


def reading_of(table: Table, format: str, roles: dict[str, int]) -> Reading:
    return Reading(
        format=format,
        path=table.source.path if table.source else None,
        sha256=table.source.sha256 if table.source else None,
        columns={role: table.label(column) for role, column in roles.items()},
        notes=tuple(table.notes),
        dropped={what: count for what, count in table.dropped.items() if count},
    )


def _first_line(table: Table, column: int, is_valid: Callable[[Numbers], Any]) -> int | None:
    """The line of the first number that is not valid."""
    for batch in table.batches([column]):
        if not (valid := is_valid(table.numbers(batch, column))).all():
            return batch.lines[int(valid.argmin())]
    return None
