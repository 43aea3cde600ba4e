"""Telling a list of values or a histogram from an edge list."""

from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.inference.banner import read_banner
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.table import PREVIEW, Table

Numbers = NDArray[np.float64]
SampleFormat = Literal["values", "histogram"]

_SAMPLE = 50_000
_LONGEST_EDGE = 4
"""A single row with more numbers than this is a list of values."""


def declares_edges(table: Table) -> bool:
    """Whether the comments above the table say that it is a network's edges."""
    banner = read_banner(table.comments)
    if vocabulary.find_histogram(table.names or []):
        return False
    return banner.format != "edgelist" or (banner.directed is not None and len(table.filled) == 2)


def find_sample(table: Table) -> SampleFormat | None:
    """The kind of sample in a table that may be a network instead, or None if it is one."""
    columns, names = table.data_columns, table.header
    if len(columns) == 1 or is_one_long_row(table, _LONGEST_EDGE):
        return "values"
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        return None
    if _is_named_histogram(table):
        return "histogram"
    if _names_degrees(table):
        return "values"
    if len(columns) != 2 or table.hints.directed is not None or table.hints.bipartite is not None:
        return None
    if table.delimiter == "," and not names and _has_decimal_commas(table):
        raise ask_for_values(table, "numbers such as 3,05 may be edges or values", edges=True)
    if _may_be_tally(table):
        raise ask_for_values(
            table, "these two columns may be edges, or counts and their values", edges=True
        )
    if not _may_be_keyed(table):
        return None
    if not table.is_numeric(columns[0]):
        if len(table.preview) < 5 or (names and vocabulary.find("count", names) is None):
            return None
        raise ask_for_values(
            table, "each name has one number, so this may be a list of values", edges=True
        )
    values, counts = table.all_numbers(columns)
    if not (_fits_histogram(values, counts) or _is_short_and_scattered(values, counts)):
        return None
    if _has_measured_values(table):
        return "histogram"
    raise ask_for_values(
        table, "these two columns may be edges, or values and their counts", edges=True
    )


def expect_sample(table: Table) -> SampleFormat:
    """The kind of sample in a table that the caller knows is not a network."""
    columns, names = table.data_columns, table.header
    if read_banner(table.comments).format != "edgelist" and len(columns) > 1:
        raise not_a_sample(table.error, "an edge list")
    if len(columns) < 2 or is_one_long_row(table, 2):
        return "values"
    if _is_named_histogram(table):
        return "histogram"
    if names and vocabulary.find_ends(names) and not vocabulary.are_x_and_y(names):
        raise not_a_sample(table.error, "an edge list")
    is_only_one = sum(map(table.is_numeric, columns)) == 1 and (names or len(columns) == 2)
    if is_only_one or _names_degrees(table):
        return "values"
    if len(columns) == 2 and _may_be_tally(table):
        return "histogram"
    if len(columns) == 2 and table.is_numeric(columns[0]) and _may_be_keyed(table):
        values, counts = table.all_numbers(columns)
        fits = _fits_histogram(values, counts) and not _may_not_count(values, counts)
        if fits or _has_measured_values(table):
            return "histogram"
    raise ask_for_values(table, "it is not clear which numbers are the values", edges=False)


def not_a_sample(fail: Fail, what: str) -> InputError:
    return fail(
        f"this is {what}, not a list of values. To test a network's degrees, use hubtail.analyze "
        "(command line: hubtail analyze).",
        advice=Advice("To fit one column of a table, pass {}.", {"column": ...}),
    )


def _is_named_histogram(table: Table) -> bool:
    """Whether the values come first, or straight after the counts. Edges have their ends first."""
    found = vocabulary.find_histogram(table.header or [])
    return found is not None and (
        found[0] == table.data_columns[0] or sorted(found) == table.data_columns[:2]
    )


def _names_degrees(table: Table) -> bool:
    """Whether each row is a node, and a column is named for its degree."""
    found = vocabulary.find_degrees(table.header or [])
    if found is None or not table.is_numeric(found):
        return False
    first = table.data_columns[0]
    is_node = vocabulary.names_node((table.names or [""])[first])
    return is_node and len(set(table.cells(first))) == len(table.preview)


def _may_be_tally(table: Table) -> bool:
    """Whether it could be a histogram with the counts first."""
    cells = [table.cells(column) for column in table.data_columns]
    if table.header or len(table.preview) < 5 or not all(map(str.isdecimal, chain(*cells))):
        return False
    counts, values = np.array(cells, np.float64)
    if not (has_counts_first(counts, values) and counts.min() > 0):
        return False
    counts, values = table.all_numbers(table.data_columns)
    return has_counts_first(counts, values) and _fits_histogram(values, counts)


def _may_not_count(first: Numbers, second: Numbers) -> bool:
    """Whether the second column may be the degree of each node, or a cumulative count."""
    runs_on = first[0] <= 1 and (np.diff(first) == 1).all()
    if first.size < 10:  # Among so many nodes, no degree could be larger.
        return bool(runs_on and second.max() < first.size)
    second = second[np.argsort(first)]
    is_large = second > np.median(second)
    stays_large = 2 * is_large[-first.size // 4 :].mean() >= is_large.mean()
    return bool(runs_on or stays_large or (np.diff(second) < 0).all())


def _may_be_keyed(table: Table) -> bool:
    """Whether no first cell recurs and each has a number, as far as the first batch shows."""
    first, second = table.data_columns
    keys, numbers = table.cells(first), table.cells(second)
    if len(set(keys)) < max(len(keys), 2) or not all(map(numerals.is_number, numbers)):
        return False
    if table.is_numeric(first) and not all(map(numerals.is_number, keys)):
        return False
    table.may_be_integers = (first, second)
    cells = next(table.batches([first])).columns[first][:_SAMPLE]
    table.may_be_integers = ()
    return len(cells) == (len(set(cells)) if isinstance(cells, list) else cells.n_unique())


def _has_decimal_commas(table: Table) -> bool:
    """Whether leading zeros occur after the comma only."""
    before, after = (table.cells(column) for column in table.data_columns)
    are_padded = [any(len(c) > 1 and c[0] == "0" for c in cells) for cells in (before, after)]
    return are_padded == [False, True] and all(map(str.isdigit, before + after))


def _has_measured_values(table: Table) -> bool:
    """Whether values have a decimal mark and counts do not. Ids would be written alike."""
    values, counts = (table.cells(column) for column in table.data_columns)
    return not all(map(str.isdigit, values)) and all(map(str.isdigit, counts))


def _fits_histogram(first: Numbers, second: Numbers) -> bool:
    """Whether rows look more like (value, count) or (node, degree) than like edges.

    In both, no first entry recurs. As edges they would be a forest of (child, parent), in which
    all parents but a root are children too, or else the ids run on without gaps.
    """
    if not (are_counts(second).all() and are_values(first).all()):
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
    ends_in_rare = first.size > 9 and second[-1] <= 2 and len(set(second[-20:])) < second[-20:].size
    tapers = ends_low and (ends_in_rare or (has_gaps and first.size > 3))
    return bool(always_falls or mostly_small or tapers or _is_tangled(first, second))


def _is_short_and_scattered(first: Numbers, second: Numbers) -> bool:
    """Whether a few rows ascend as a histogram's do, and as edges would fall into pieces."""
    if not (3 <= first.size <= 30 and (np.diff(first) > 0).all() and second.min() > 0):
        return False
    ids = np.union1d(first, second)
    has_gaps = ids.size <= ids[-1] - ids[0]
    return bool(are_counts(second).all() and has_gaps and ids.size > first.size + 1)


def _is_tangled(first: Numbers, second: Numbers) -> bool:
    """Whether a few such edges would be neither a forest, nor rings, nor a triangle with a tail."""
    if not 2 < first.size <= 100 or set(first) == set(second):
        return False
    parents = dict(zip(first.tolist(), second.tolist(), strict=True))
    if first.size <= 4:
        return any(parents.get(parent) == child for child, parent in parents.items())
    walkers = set(parents)
    for _ in parents:  # In a forest, every walk leaves by a root.
        walkers = {parents[node] for node in walkers} & parents.keys()
    return bool(walkers)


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
