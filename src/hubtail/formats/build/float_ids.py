"""Ids that some program took for numbers, and wrote as 7.0 or 1e+05, or rounded."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.ids import Numbering
from hubtail.formats.refusals import Fail

_FLOAT = r"^-?[0-9]+[.,][0-9]*$|^-?[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+$"
_SPREADSHEET_DIGITS = 15


def merge_float_ids(numbering: Numbering, fail: Fail) -> tuple[Numbering, NDArray[np.int32]] | None:
    """If whole ids are written in several ways: a numbering without that, and each new number."""
    if numbering.is_plain:
        return None
    ids = numbering.ids
    _check_not_cut(ids, fail)
    if (plain := as_plain(ids, fail)) is ids:
        return None
    merged = Numbering()
    return merged, merged.add(plain)


def as_plain(ids: pl.Series, fail: Fail | None = None) -> pl.Series:
    """The ids with whole numbers in digits alone. Among ids such as 1.1, a 1.0 stays as it is.

    Rounded ids are an error if there is a way to ``fail``.
    """
    at = ids.str.contains(_FLOAT).arg_true()
    written = ids.gather(at)
    numbers = written.str.replace(",", ".").cast(pl.Float64)
    if written.is_empty() or (numbers.is_finite() & (numbers % 1 != 0)).any():
        return ids
    n_shown = written.str.replace_all(r"[eE].*|[-.,]", "").str.len_bytes()
    # R writes 1e+05 or 1.25e+08 only where that is exact, and so among ids that are written out.
    longest = ids.filter(ids.str.contains("^[0-9]+$")).str.len_bytes().max()
    is_alone = numbers.abs() >= 10.0 ** min(int(str(longest or 0)), 300)
    is_short = (numbers.abs().log10() >= n_shown) & (n_shown >= 5 - 2 * is_alone.cast(int))
    if (is_rounded := is_short | (numbers.abs() >= 2**53)).any():
        if fail is None:
            return ids
        raise rounded(written.filter(is_rounded)[0], fail)
    return ids.clone().scatter(at, numbers.cast(pl.Int64).cast(pl.String))


def _check_not_cut(ids: pl.Series, fail: Fail) -> None:
    """A spreadsheet keeps 15 digits of a number, and can show zeros for the rest."""
    long = ids.filter(ids.str.len_bytes() > _SPREADSHEET_DIGITS + 1)
    if len(long) >= 5 and not long.head(5).str.contains("^[0-9]+$").any():
        return
    long = long.filter(long.str.contains("^[0-9]+$"))
    if len(long) >= 5 and long.str.contains(f"^[0-9]{{{_SPREADSHEET_DIGITS}}}0+$").all():
        raise rounded(long[0], fail)


def rounded(example: str, fail: Fail) -> Exception:
    return fail(
        f"ids such as {example[:40]!r} have been rounded, by a spreadsheet or by reading them as "
        "floats, so different nodes may now look equal. Go back to the original data, and keep "
        "the ids as text."
    )
