"""Edges that exist for spells of time, as in dynamic GEXF and temporal Pajek files."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.times import as_times, cut
from hubtail.formats.refusals import Advice, Fail

MAX_RECORDS = 100_000_000
"""That cutting spells into windows may give."""


@dataclass
class Spells:
    """Periods for which edges exist. An edge that has none exists always."""

    edges: list[int] = field(default_factory=list)
    bounds: list[str | None] = field(default_factory=list)
    """The start and end of each spell in turn, or None where there is no bound."""
    open_ends: list[bool] = field(default_factory=list)

    def add(self, edge: int, start: str | None, end: str | None, *, open_end: bool = False) -> None:
        self.edges.append(edge)
        self.bounds += start, end
        self.open_ends.append(open_end)

    def __bool__(self) -> bool:
        return any(self.bounds)

    def starts(self, n_edges: int) -> NDArray[Any]:
        """When each edge first exists, or NaN or NaT if that is not known."""
        starts = as_times(pl.Series(self.bounds[::2], dtype=pl.String))
        earliest = np.full(n_edges, None, starts.dtype)
        np.fmin.at(earliest, self.edges, starts)
        return earliest

    def records(
        self, n_edges: int, window: Any, fail: Fail
    ) -> tuple[NDArray[np.intp], NDArray[Any]]:
        """One record for each window that a spell touches: its edge, and a time in that window.

        Only windows in which some spell starts or ends are used. Nothing changes in the others.
        """
        edges = np.array(self.edges, np.intp)
        always = np.flatnonzero(np.bincount(edges, minlength=n_edges) == 0)
        bounded = np.array([bool(bound) for bound in self.bounds])
        events = as_times(list(filter(None, self.bounds)), fail).copy()
        is_open = np.column_stack([np.zeros(edges.size, np.bool_), self.open_ends]).ravel()
        instant = np.timedelta64(1, "ms") if events.dtype.kind == "M" else 1e-7 * np.ptp(events)
        events[is_open[bounded] & (events > events.min())] -= instant
        windows, names, _ = cut(events, window)
        # Any moment of a window stands for it; the earliest keeps the first window where it was.
        order = np.argsort(events)
        moments = events[order][np.searchsorted(windows[order], np.arange(len(names)))]

        edges = np.concatenate([edges, always])
        spans = np.tile([0, len(names) - 1], edges.size)
        spans[np.flatnonzero(bounded)] = windows
        first, lengths = spans[::2], spans[1::2] - spans[::2] + 1
        if (lengths < 1).any():
            raise fail(
                "a spell ends before it starts.",
                advice=Advice("Correct it, or leave out {}.", {"window": ...}),
            )
        if lengths.sum() > MAX_RECORDS:
            raise fail(
                f"the windows would hold {lengths.sum():,} edges, more than the limit of "
                f"{MAX_RECORDS:,}.",
                advice=Advice("Pass a longer {}.", {"window": ...}),
            )
        steps = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths - first, lengths)
        return np.repeat(edges, lengths), moments[steps]
