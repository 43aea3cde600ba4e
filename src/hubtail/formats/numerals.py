"""Numbers as people write them: with either decimal mark, and with or without grouped thousands."""

import math
import re
from collections.abc import Iterable

ERRORS = ("#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
"""What a spreadsheet saves for a formula that failed."""
MISSING = frozenset(["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", *ERRORS])

_PLAIN = re.compile(r"[-+]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_WHOLE = re.compile(r"-?[0-9]+(?:[.,]0*)?|[0-9]+(?:\.[0-9]+)?[eE]\+[0-9]+")
_GROUPED = {
    mark: re.compile(
        rf"[-+]?[1-9][0-9]{{0,2}}(?:[{other} '’\xa0\u202f][0-9]{{3}})+(?:[{mark}][0-9]*)?"
    )
    for mark, other in (".,", ",.")
}


def is_number(cell: str) -> bool:
    """Whether a cell is written in digits. The airport ``NAN`` is not."""
    return bool(_PLAIN.fullmatch(cell) or any(g.fullmatch(cell) for g in _GROUPED.values()))


def is_whole(cell: str) -> bool:
    """Whether a cell is a whole number, perhaps written as 7.0 or 7.0e+00."""
    return bool(_WHOLE.fullmatch(cell)) and ("+" not in cell or float(cell).is_integer())


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether a column holds numbers, allowing for gaps and for a slip in one cell of five."""
    verdicts = [is_number(cell) for cell in cells if cell not in MISSING]
    return 5 * sum(verdicts) >= 4 * len(verdicts) > 0


def parse(cell: str, mark: str) -> float | None:
    """The number in a cell, NaN if it is missing, or None if it is something else.

    >>> parse("1.234,5", ","), parse("1,234.5", "."), parse("12,5", ".")
    (1234.5, 1234.5, None)
    """
    if cell in MISSING:
        return math.nan
    cell = cell.replace("−", "-")
    if _GROUPED[mark].fullmatch(cell):
        cell = re.sub(rf"[^-0-9{mark}]", "", cell)
    elif mark == "," and "." in cell:
        return None
    try:
        return float(cell.replace(mark, "."))
    except ValueError:
        return None


def decimal_marks(cells: Iterable[str]) -> str:
    """The marks that the first telling cell allows: one, both (as 1,234 does), or none."""
    doubtful = False
    for cell in cells:
        if "," in cell or "." in cell:
            point, comma = parse(cell, "."), parse(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
            doubtful |= point != comma
    return ".," if doubtful else ""
