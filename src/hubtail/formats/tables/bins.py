"""Counts in bins: a row for each, with its limits in two columns, in one, or only the lower."""

import math

import numpy as np

from hubtail.arrays import Floats
from hubtail.errors import InputError
from hubtail.formats import vocabulary
from hubtail.formats.inference.bins import has_ranges, limits_of, named_limits
from hubtail.formats.table import Table
from hubtail.formats.tables.samples import reading_of, valid_counts
from hubtail.sample import Sample

_ROUNDING = 0.01
"""Limits this close, as a share of the bins' widths, are one edge that was printed twice."""


def read_bins(table: Table) -> Sample:
    roles = _roles(table)
    if "bin" in roles:
        lower, upper = _ranges(table, roles["bin"])
    elif "upper" in roles:
        lower, upper = table.all_numbers([roles["lower"], roles["upper"]])
    else:
        (lower,) = table.all_numbers([roles["lower"]])
        upper = np.append(np.sort(lower), math.inf)[lower.argsort().argsort() + 1]
        table.notes.append("Each value is the lower edge of a bin, and the last bin has no end.")
    (counts,) = table.all_numbers([roles["count"]])
    rows = np.flatnonzero(valid_counts(table, roles["count"], counts))
    rows = rows[lower[rows].argsort()]
    edges, counts, discrete = _joined(table, lower[rows], upper[rows], counts[rows])
    if discrete:
        table.notes.append("Each bin holds the whole numbers from its lower limit to its upper.")
    try:
        sample = Sample.from_bins(edges, counts, discrete=discrete)
    except InputError as error:
        raise table.error(str(error)[0].lower() + str(error)[1:]) from None
    sample.reading = reading_of(table, "bins", roles)
    return sample


def _roles(table: Table) -> dict[str, int]:
    columns = table.data_columns
    limits = named_limits(table, surely=False)
    count = vocabulary.find("count", table.header or [])
    if len(columns) == 2:
        label, count = columns[::-1] if count == columns[0] else columns
        return {"bin" if has_ranges(table) else "lower": label, "count": count}
    if len(columns) == 3:
        limits = limits or [column for column in columns if column != count][:2]
        (count,) = set(columns) - set(limits)
    if limits is None or count is None:
        raise table.error(
            f"bins need the columns 'lower', 'upper' and 'count', but {table.describe()}."
        )
    return {"lower": limits[0], "upper": limits[1], "count": count}


def _ranges(table: Table, column: int) -> tuple[Floats, Floats]:
    limits = []
    for line, row in table.rows():
        if (found := limits_of(row[column])) is None:
            raise table.error(f"expected a bin such as 4-7, found {row[column][:60]!r}.", line)
        limits.append(found)
    lower, upper = np.array(limits).T
    return lower, upper


def _joined(
    table: Table, lower: Floats, upper: Floats, counts: Floats
) -> tuple[Floats, Floats, bool]:
    """Edges and counts, with an empty bin in each gap, and whether bins are of whole numbers."""
    if lower.size < 2:
        raise table.error("there must be at least two bins.")
    if math.isnan(upper[-1]):
        upper[-1] = math.inf
    if not (valid := np.isfinite(lower) & (upper >= lower)).all():
        at = valid.argmin()
        raise table.error(f"a bin runs from {lower[at]:g} to {upper[at]:g}. Correct its limits.")
    gaps, slack = lower[1:] - upper[:-1], _ROUNDING * np.diff(lower)
    discrete = False
    if (gaps > 0).all():  # As in 1-9, 10-99 or 1.0-1.9, 2.0-2.9: a bin includes its upper limit.
        step = gaps.min()
        discrete = bool(step == 1 and (lower % 1 == 0).all())
        upper, gaps = upper + step, gaps - step
    if (overlap := (gaps < -slack) | (slack == 0)).any():
        at = overlap.argmax()
        raise table.error(
            f"the bins that start at {lower[at]:g} and {lower[at + 1]:g} overlap. "
            "Each value must belong to one bin."
        )
    before_gap = np.flatnonzero(gaps > slack)
    edges = np.append(np.insert(lower, before_gap + 1, upper[before_gap]), upper[-1])
    return edges, np.insert(counts, before_gap + 1, 0), discrete
