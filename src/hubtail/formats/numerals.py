"""Numbers as people write them: with either decimal mark, and with or without grouped thousands."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.formats.refusals import Advice, Fail

ERRORS = ("#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
"""What a spreadsheet saves for a formula that failed."""
MISSING = frozenset(["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", *ERRORS])

_PLAIN = re.compile(r"[-+]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_WHOLE = re.compile(r"-?[0-9]+(?:[.,]0*)?|[0-9]+(?:[.,][0-9]+)?[eE]\+[0-9]+")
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
    return bool(_WHOLE.fullmatch(cell)) and (
        "+" not in cell or float(cell.replace(",", ".")).is_integer()
    )


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether a column holds numbers, allowing for gaps and for a slip in one cell of five."""
    verdicts = [
        (cell.isascii() and cell.isdecimal()) or is_number(cell)  # The first test is the quicker.
        for cell in cells
        if cell not in MISSING
    ]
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


def _decimal_marks(cells: Iterable[str]) -> str:
    """The marks that the first telling cell allows: one, both (as 1,234 does), or none."""
    doubtful = False
    for cell in cells:
        if "," in cell or "." in cell:
            point, comma = parse(cell, "."), parse(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
            doubtful |= point != comma
    return ".," if doubtful else ""


class NumberReader:
    """Reads one column in batches. Unless it is given, the first telling cell shows the mark.

    With ``doubts_points``, as where semicolons separate cells, 1.234 among whole numbers is as
    doubtful as 1,234 always is.
    """

    def __init__(
        self,
        mark: str | None,
        fail: Fail,
        *,
        place: str = "",
        first_cells: Sequence[str] = (),
        doubts_points: bool = False,
    ) -> None:
        self._mark, self._fail, self._place = mark or "", fail, place
        self._first_cells, self._doubts_points = first_cells, doubts_points

    def read(self, cells: Any) -> tuple[NDArray[np.float64], int | None]:
        """The numbers in a list or a Polars series, with NaN for anything else.

        Also the position of the first cell that is neither a number nor missing, if there is one.
        """
        if not isinstance(cells, list) and cells.dtype.is_numeric():
            return cells.cast(float).to_numpy(), None
        if (plain := _plain_numbers(cells, self._settle_mark(()))) is not None:
            return plain, None
        cells = cells if isinstance(cells, list) else cells.cast(str).fill_null("").to_list()
        mark = self._settle_mark(cells) or "."
        known = {cell: parse(cell.strip(), mark) for cell in set(cells)}
        parsed = [known[cell] for cell in cells]
        return np.array(parsed, np.float64), parsed.index(None) if None in known.values() else None

    def _settle_mark(self, more: Sequence[str]) -> str:
        """The decimal mark, as far as the first cells and ``more`` show it."""
        if self._mark:
            return self._mark
        cells = [*self._first_cells, *more]
        if (mark := _decimal_marks(cells)) == ".,":
            example = next((cell for cell in cells if "," in cell), None)
            if self._doubts_points and not all("." in cell for cell in cells):
                example = example or next(cell for cell in cells if "." in cell)
            if example and (more or "," not in example):
                raise self._fail(
                    f"{self._place}the mark in {example[:40]!r} may separate decimals or "
                    "thousands.",
                    advice=Advice(
                        "Name the decimal mark: {} or {}.", {"decimal": "."}, {"decimal": ","}
                    ),
                )
            mark = "" if example else "."
        self._mark = mark
        return mark


def as_numbers(cells: Any, mark: str | None, fail: Fail) -> NDArray[np.float64]:
    """A whole column as numbers, with NaN for anything else."""
    return NumberReader(mark, fail).read(cells)[0]


def _plain_numbers(cells: Any, mark: str) -> NDArray[np.float64] | None:
    """The numbers, if the cells hold nothing else and no thousands are marked."""
    if isinstance(cells, list):
        try:
            return None if mark == "," else np.array(cells, np.float64)
        except ValueError:
            return None
    text = cells.cast(str)
    if mark == ",":
        text = text.str.replace_many([",", "."], [".", ","])
    numbers = text.cast(float, strict=False)
    return numbers.to_numpy() if numbers.null_count() == cells.null_count() else None
