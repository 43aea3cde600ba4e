"""Which column of an edge table plays which role."""

import re

from hubtail.formats import numerals, vocabulary
from hubtail.formats.hints import ROLES, spell
from hubtail.formats.inference.banner import Banner
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table
from hubtail.formats.vocabulary import DIRECTIONS, FLAGS

ORDERS = {
    "konect": ("source", "target", "weight", "time"),
    "multiplex": ("layer", "source", "target", "weight"),
    "contacts": ("time", "source", "target"),
}
"""The formats whose columns come in a fixed order."""


def find_roles(table: Table, banner: Banner) -> tuple[dict[str, int], bool]:
    """The column of each role, and whether the two ends were chosen by position alone."""
    hints = table.hints
    roles = {r: table.locate(r, name) for r in ROLES if (name := hints.named(r)) is not None}
    if len(set(roles.values())) < len(roles) - (roles.get("time", -1) == roles.get("layer")):
        raise table.error(f"one column cannot play two roles, as in {spell(**_given(table))}.")

    def free() -> list[int]:
        return [column for column in table.data_columns if column not in roles.values()]

    def offer(role: str, column: int) -> None:
        if role not in roles and column in free():
            roles[role] = column

    if order := ORDERS.get(hints.format or banner.format):
        for role, column in zip([r for r in order if r not in roles], free(), strict=False):
            if role != "weight" or banner.has_weights:
                offer(role, column)
    if names := table.header:
        for role, column in zip(ROLES, vocabulary.find_ends(names) or (), strict=False):
            offer(role, column)
        for role in ("weight", "layer", "time"):
            found = vocabulary.find(role, names)
            if found is not None and (role != "weight" or _holds_numbers(table, found)):
                offer(role, found)
    for column in free()[::-1]:
        if _holds_directions(table, column):
            offer("direction", column)

    unnamed = [role for role in ("source", "target") if role not in roles]
    if unnamed:
        _check_first_columns_are_ends(table, free(), len(unnamed))
        roles.update(zip(unnamed, free(), strict=False))
        ends = [roles["source"], roles["target"]]
        if (
            names
            and len(unnamed) == 2
            and vocabulary.find_arrow(*(names[c] for c in ends)) == "backward"
        ):
            roles["target"], roles["source"] = ends
    if not names and not order:
        for column in free():
            if _holds_times(table, column):
                offer("time", column)
        after = max(roles["source"], roles["target"]) + 1
        are_adjacent = abs(roles["source"] - roles["target"]) == 1  # If not, ids stand between.
        if are_adjacent and after < table.width and _holds_numbers(table, after):
            offer("weight", after)
    return roles, len(unnamed) == 2


def ask_for_ends(table: Table, reason: str) -> Exception:
    advice = Advice(
        "For an edge list, name the two ends of an edge with {}, and any weight, layer or time "
        "column likewise. For time, u, v pass {}; for layer, u, v 'multiplex'; for a matrix, "
        "'adjacency' or 'incidence'",
        {"source": ..., "target": ...},
        {"format": "contacts"},
    )
    if table.may_list_neighbours:
        advice += Advice("; for a node and its neighbours in each row, 'adjlist'")
    advice += Advice(". For a column of values, pass {}.", {"column": ...})
    return table.error(f"{reason}; {table.describe()}.", advice=advice)


def _given(table: Table) -> dict[str, object]:
    return {role: name for role in ROLES if (name := table.hints.named(role)) is not None}


def _check_first_columns_are_ends(table: Table, free: list[int], needed: int) -> None:
    if len(free) < needed:
        raise ask_for_ends(table, "there are not two columns of nodes")
    if needed == 2 and _holds_line_marks(table, *free[:2]) and len(free) > 2:
        raise ask_for_ends(table, "the first column holds letters that mark kinds of line")
    if needed == 1 or table.hints.format in ("edgelist", "snap"):
        return
    first, second, *others = free
    if table.names and table.names[second] == "variable":  # As pandas melts a matrix.
        return
    if any(_holds_measurements(table, column) for column in (first, second)):
        raise ask_for_ends(table, "the first two columns hold fractions or dates, unlike node ids")
    if others and _holds_clock(table, first) and not _holds_clock(table, second):
        raise ask_for_ends(table, "the first column looks like time, as in a list of contacts")
    if others and not any(map(str.isalnum, "".join(table.cells(second)))):
        raise ask_for_ends(table, "the second column holds only signs, such as an arrow")
    names = table.header
    if names and vocabulary.find("value", [names[first], names[second]]) is not None:
        raise ask_for_ends(table, "this looks like a table of values, not of edges")
    cells = table.cells(first)
    if names and others and len(cells) > 2 and vocabulary.are_serial(cells) and cells[0].isdigit():
        raise ask_for_ends(table, "the first column numbers the rows")
    if names and not names[first] and names[second]:
        raise ask_for_ends(table, "the first column has no name")
    if others and {"-1"} <= set(table.cells(others[0])) <= {"-1", "0", "1", "2"}:
        return  # Signs or kinds of link, as in CAIDA's files, and then where each was seen.
    are_only_text = not table.is_numeric(first) and not table.is_numeric(second)
    are_only_text &= all(_holds_numbers(table, c) or _holds_times(table, c) for c in others)
    if len([c for c in others if not _holds_times(table, c)]) > 1 and not are_only_text:
        raise ask_for_ends(table, "it is not clear which columns hold the nodes")


def _holds_line_marks(table: Table, first: int, second: int) -> bool:
    """Whether rows start as ``e 1 2`` does, which would put one hub on every edge."""
    marks = set(table.cells(first))
    are_letters = len(marks) <= 3 and all(len(mark) == 1 and mark.isalpha() for mark in marks)
    return are_letters and len(table.preview) >= 10 and table.is_numeric(second)


def _holds_numbers(table: Table, column: int) -> bool:
    """Whether most cells are numbers. If so, any other cell is a fault to report."""
    cells = [cell for cell in table.cells(column) if cell not in numerals.MISSING]
    return 2 * sum(map(numerals.is_number, cells)) >= len(cells) > 0


def _holds_directions(table: Table, column: int) -> bool:
    cells = {cell.lower() for cell in table.cells(column)} - {""}
    is_flag = vocabulary.key(table.label(column)) in ("directed", "isdirected")
    return bool(cells) and cells <= (FLAGS if is_flag else DIRECTIONS).keys()


def _holds_measurements(table: Table, column: int) -> bool:
    fractions = table.is_numeric(column) and any(
        numerals.is_number(cell) and not numerals.is_whole(cell) for cell in table.cells(column)
    )
    return fractions or _holds_dates(table, column)


def _holds_dates(table: Table, column: int) -> bool:
    return _all_match(
        table, column, r"([0-9]{4}[-/][0-9]{2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4})([-/T ].*)?"
    )


def _holds_clock(table: Table, column: int) -> bool:
    """Whether the cells are Unix times from 1985 to 2065, in seconds or a finer unit."""
    return _all_match(table, column, r"([5-9][0-9]{8}|[12][0-9]{9})([0-9]{3})*([.,][0-9]*)?")


def _holds_times(table: Table, column: int) -> bool:
    years = _all_match(table, column, r"(19|20)[0-9]{2}")
    return years or _holds_clock(table, column) or _holds_dates(table, column)


def _all_match(table: Table, column: int, pattern: str) -> bool:
    cells = [cell for cell in table.cells(column) if cell]
    return bool(cells) and all(map(re.compile(pattern).fullmatch, cells))
