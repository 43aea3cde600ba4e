"""Telling counts in bins from a histogram of exact values, and from edges."""

import math
import re

import numpy as np

from hubtail.arrays import Floats
from hubtail.formats import vocabulary
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table
from hubtail.sample import is_even_series, is_geometric_series

_SURE_LIMITS = (("lower", "upper"), ("low", "high"), ("lo", "hi"), ("min", "max"), ("lb", "ub"))
_LIMITS_OR_ENDS = (("from", "to"), ("start", "end"), ("left", "right"))
"""These also name the two ends of an edge."""
_BIN_WORDS = {"bin", "class", "interval"}
_FEWEST_BINS = 3
_LARGEST = 1e100  # Sums and ratios of smaller numbers cannot overflow.

_NUMBER = r"(\d+(?:\.\d*)?(?:e[-+]?\d+)?|inf)"
_RANGE = re.compile(rf"[(\[]? *{_NUMBER} *(?:[-–—,;]|to) *{_NUMBER} *[)\]]?", re.IGNORECASE)
_OPEN_RANGE = re.compile(rf"(?:(?:>=|≥) *{_NUMBER}|{_NUMBER} *\+)", re.IGNORECASE)


def has_bins(table: Table, *, may_be_edges: bool) -> bool:
    """Whether each row gives a bin's two limits and its count. Labels alone raise a question."""
    columns = table.data_columns
    if named_limits(table, surely=True):
        return True
    if len(columns) == 2 and len(table.preview) >= _FEWEST_BINS and table.is_numeric(columns[1]):
        if has_ranges(table):
            return True
        if table.is_numeric(columns[0]):
            _ask_if_labels(table, may_be_edges)
        return False
    limits = named_limits(table, surely=False) or (columns[:2] if len(columns) == 3 else None)
    if may_be_edges or limits is None or len(table.preview) < _FEWEST_BINS:
        return False
    lower, upper = (_preview_numbers(table, column) for column in limits)
    gaps = lower[1:] - upper[:-1]
    return bool((np.diff(lower) > 0).all() and np.mean((gaps >= 0) & (gaps <= 1)) > 0.5)


def named_limits(table: Table, *, surely: bool) -> list[int] | None:
    """The columns of lower and upper limits, beside one of counts."""
    names = table.header or []
    words = [set(vocabulary.split(name)) for name in names]
    if vocabulary.find("count", names) is None and len(table.data_columns) != 3:
        return None
    for pair in _SURE_LIMITS + _LIMITS_OR_ENDS:
        found = [at for word in pair for at, own in enumerate(words) if word in own]
        if len(found) != 2 or found[0] == found[1] or not table.is_numeric(found[0]):
            continue
        says_bin = bool(words[found[0]] & _BIN_WORDS)
        # A table of nodes or edges may have a least and a greatest of something too.
        come_first = set(found) <= set(table.data_columns[:2])
        if not surely or says_bin or (pair in _SURE_LIMITS and come_first):
            return found
    return None


def has_ranges(table: Table) -> bool:
    """Whether the first column holds text such as ``4-7``, ``[4, 8)`` and ``512+``."""
    cells = table.cells(table.data_columns[0])
    if not any(_RANGE.fullmatch(cell.strip()) for cell in cells if not cell.isdecimal()):
        return False
    if None in (ranges := [limits_of(cell) for cell in cells]):
        return False
    # Names of nodes and dates can look like this too, but they overlap or run backwards.
    limits = np.array(sorted(filter(None, ranges))).ravel()
    is_decimal = all(re.fullmatch(r"\d+(,\d+)?", cell) for cell in cells)
    return not is_decimal and bool((limits[1:] >= limits[:-1]).all())


def limits_of(text: str) -> tuple[float, float] | None:
    text = text.strip()
    if both := _RANGE.fullmatch(text):
        return float(both[1]), float(both[2])
    if lower := _OPEN_RANGE.fullmatch(text):
        return float(lower[1] or lower[2]), math.inf
    return (float(text), float(text)) if text.isdecimal() else None


def _ask_if_labels(table: Table, may_be_edges: bool) -> None:
    names = table.header or []
    histogram = vocabulary.find_histogram(names)
    if may_be_edges and names and vocabulary.find_ends(names):
        return
    value, count = histogram or table.data_columns
    order = (labels := _preview_numbers(table, value)).argsort()
    labels = labels[order]

    def thins_out() -> bool:
        """Evenly spaced ids of nodes, each with its degree, would not."""
        counts = _preview_numbers(table, count)[order]
        return bool(counts[: counts.size // 2].sum() > 2 * counts[counts.size // 2 :].sum())

    if is_geometric_series(labels):
        pattern = "grow by a constant factor"
    elif is_even_series(labels) and (histogram or (not may_be_edges and thins_out())):
        pattern = "rise in equal steps"
    else:
        return
    if not all(cell.removesuffix(".0").isdecimal() for cell in table.cells(count)):
        return
    shown = ", ".join(f"{label:g}" for label in labels[:4])
    raise table.error(
        f"the values {shown}, ... {pattern}, like the labels of bins. Fitted as exact values, "
        "counts in bins give a wrong exponent.",
        advice=Advice(
            "If each is the lower edge of a bin, pass {} to hubtail fit; otherwise give the "
            "columns lower, upper and count. If they are exact values, pass {}.",
            {"format": "bins"},
            {"format": "histogram"},
        ),
    )


def _preview_numbers(table: Table, column: int) -> Floats:
    """Roughly, since the table may turn out to be something else. Text is NaN."""
    numbers = np.array([float(c) if c.isdecimal() else _roughly(c) for c in table.cells(column)])
    return np.where(numbers < _LARGEST, numbers, math.nan)


def _roughly(cell: str) -> float:
    cell = cell.replace(",", ".")
    return float(cell) if re.fullmatch(_NUMBER, cell.lower()) else math.nan
