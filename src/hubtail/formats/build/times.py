"""Timestamps, and the layers that they are cut into."""

import math
import re
from datetime import timedelta
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import InputError, OptionError
from hubtail.formats.build.ids import as_text
from hubtail.formats.hints import spell
from hubtail.formats.refusals import Fail

_UNITS = {
    "s": "s sec second",
    "m": "m min minute",
    "h": "h hr hour",
    "d": "d day",
    "w": "w week",
    "mo": "mo month",
    "y": "y yr year",
}
_USUAL_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:([ T])\d\d:\d\d:\d\d(Z?))?")
_CLOCKS = (" %H:%M:%S%.f", "", " %H:%M", " %H:%M:%S%.f%#z", " %H:%M%#z")


def as_times(stamps: Any, fail: Fail | None = None) -> NDArray[Any]:
    """Numbers as float64, or dates as datetime64 in UTC. Dates in text must start with the year.

    Anything else is an error if there is a way to ``fail``, and NaN or NaT if not.
    """
    if not isinstance(stamps, pl.Series):
        stamps = as_text(stamps)
    if stamps.dtype in (pl.Date, pl.Datetime):
        times = stamps.dt.epoch("ms").cast(pl.Datetime("ms"))
    else:
        stamps = stamps if stamps.dtype.is_numeric() else stamps.cast(pl.String)
        times = stamps.cast(pl.Float64, strict=False)
        if times.null_count() == times.len():
            times = _dates(stamps.cast(pl.String))
    array = times.to_numpy()
    if fail and not (valid := np.isfinite(array)).all():
        raise _not_a_time(stamps[int(valid.argmin())], fail)
    return array


def join_times(pieces: list[NDArray[Any]], fail: Fail | None = None) -> NDArray[Any]:
    """The times of several batches of rows. Of numbers and dates, the commoner kind is kept."""
    pieces = [piece for piece in pieces if piece.size] or [np.empty(0)]
    counts = {piece.dtype: 0 for piece in pieces}
    if len(counts) > 1:
        for piece in pieces:
            counts[piece.dtype] += int(np.isfinite(piece).sum())
        kind, other = sorted(counts, key=counts.__getitem__, reverse=True)
        if fail:
            raise _not_a_time(str(next(p[0] for p in pieces if p.dtype == other)), fail)
        pieces = [p if p.dtype == kind else np.full(p.size, None, kind) for p in pieces]
    return np.concatenate(pieces)


def _not_a_time(stamp: Any, fail: Fail) -> InputError:
    return fail(
        f"the time {stamp!r} is neither a number nor a date that starts with the year, such as "
        "2024-01-31 or 2024-01-31T08:30. Day and month are easily mistaken for each other in any "
        "other order, so write times that way."
    )


def _dates(stamps: pl.Series) -> pl.Series:
    # The usual layouts are read several times faster as they stand.
    if (first := stamps.first()) and (usual := _USUAL_DATE.fullmatch(str(first))):
        layout = f"%Y-%m-%d{usual[1]}%H:%M:%S{usual[2]}" if usual[1] else "%Y-%m-%d"
        dates = stamps.str.to_datetime(layout, time_unit="ms", strict=False, cache=False)
        if (
            dates.null_count() == stamps.null_count()
            and (stamps.str.len_bytes() == len(usual[0])).all()
        ):
            return dates.dt.replace_time_zone(None)
    text = stamps.str.replace_many([" UTC", "/", "T"], ["", "-", " "])
    text = text.str.replace(r"^[0-9]{4}-[0-9]{2}$", "$0-01")
    dates = pl.Series([None], dtype=pl.Datetime("ms")).new_from_index(0, len(text))
    if not (starts_with_year := text.str.contains("^[0-9]{4}").fill_null(False)).any():
        return dates
    for clock in _CLOCKS:
        if dates.has_nulls():
            found = text.str.to_datetime(f"%Y-%m-%d{clock}", time_unit="ms", strict=False)
            dates = dates.fill_null(found.dt.replace_time_zone(None))
    return dates.set(~starts_with_year, None)


def cut(times: NDArray[Any], window: Any) -> tuple[NDArray[np.int32], list[str], str]:
    """The window of each time, the names of the windows that hold edges, and a note."""
    times, how = _window_starts(times, window)
    starts = np.unique(times)
    note = f"Time is cut into windows of {how}; {starts.size:,} of them hold edges."
    if starts.dtype.kind == "M":
        names = np.datetime_as_string(starts, unit="auto").tolist()
    else:
        names = [f"{start:.15g}" for start in starts.tolist()]
    return np.searchsorted(starts, times).astype(np.int32), names, note


def _window_starts(times: NDArray[Any], window: Any) -> tuple[NDArray[Any], str]:
    length = _length(window)
    if isinstance(length, float):
        if times.dtype.kind == "M":
            raise OptionError(f"The times are dates, so give a unit, as in {spell(window='7d')}.")
        # The nudge keeps 0.3 out of the window before it when the length is 0.1.
        steps = np.floor((times - times.min()) / length + 1e-9)
        return times.min() + steps * length, f"{length:g}, from the earliest time"
    how = f"{length} (UTC)"
    if times.dtype.kind != "M":
        # As seconds, 10^11 is past the year 5000, so such times count something finer.
        scale = int(np.searchsorted([1e11, 1e14, 1e17], np.abs(times).max()))
        how += f", reading times as Unix {('', 'milli', 'micro', 'nano')[scale]}seconds"
        times = (times * 1000.0 ** (1 - scale)).clip(-1e14, 1e14).astype("datetime64[ms]")
    return pl.Series(times).dt.truncate(length).to_numpy(), how


def _length(window: Any) -> float | str:
    """A window as a number, or as a span in Polars' spelling."""
    text = f"{window.total_seconds():.0f}s" if isinstance(window, timedelta) else str(window)
    if span := re.fullmatch(r"([1-9][0-9]{0,7})? *([a-z]+?)", text.strip().lower()):
        for unit, spellings in _UNITS.items():
            if any(span[2] in (word, _plural(word)) for word in spellings.split()):
                return f"{span[1] or 1}{unit}"
    try:
        if 0 < (length := float(text)) < math.inf:
            return length
    except ValueError:
        pass
    raise OptionError(
        f"window must be a positive number, or a whole number of s, min, h, d, w, mo or y such as "
        f"'7d', not {window!r}."
    )


def _plural(unit: str) -> str:
    return f"{unit}s" if len(unit) > 1 else unit  # "ms" is not minutes.
