"""The order in which nodes arrived and gained links, in the form that every estimate reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import allocating_kernel, kernel

PERIODS = 20
"""Enough to measure how an estimate varies over time, yet each outlasts most bursts."""


class Links(NamedTuple):
    """Each pair's first edge, without loops, in order of time."""

    ends: NDArray[np.int32]
    """A row for each link: its source and its target."""
    times: NDArray[Any]
    """The distinct times. Each is a step."""
    starts: NDArray[np.int64]
    """Step ``t`` holds the rows ``starts[t]:starts[t + 1]``."""
    n_nodes: int


def first_links(
    sources: NDArray[np.int32],
    targets: NDArray[np.int32],
    times: NDArray[Any],
    n_nodes: int,
    *,
    directed: bool,
) -> Links:
    if (times[1:] < times[:-1]).any():
        order = np.argsort(times)
        sources, targets, times = sources[order], targets[order], times[order]
    if not directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    kept = _is_first(sources, targets, n_nodes)
    times = times[kept]
    is_start = np.ones(times.size + 1, np.bool_)
    is_start[1:-1] = times[1:] != times[:-1]
    starts = np.flatnonzero(is_start)
    ends = np.column_stack([sources[kept], targets[kept]])
    return Links(ends, times[starts[:-1]], starts, n_nodes)


@dataclass(frozen=True, kw_only=True, eq=False)
class History:
    """How one kind of degree grew. Nodes are numbered in order of birth.

    A *gain* is a link's end that adds to this degree. An *event* is a gain by a node that was born
    in an earlier step.
    """

    nodes: NDArray[np.int32]
    """The node of each gain."""
    degrees: NDArray[np.int32]
    """For each gain, its node's degree just before it."""
    event_degrees: NDArray[np.int32]
    """For each gain, its node's degree when the step began, or -1 if it is no event."""
    gains_before: NDArray[np.int32]
    """For each step, and for the end. So are the next two."""
    born_before: NDArray[np.int32]
    events_before: NDArray[np.int32]

    @property
    def n_nodes(self) -> int:
        return int(self.born_before[-1])

    @property
    def n_events(self) -> int:
        return int(self.events_before[-1])

    @cached_property
    def largest_degree(self) -> int:
        return int(self.degrees.max(initial=-1)) + 1

    @cached_property
    def periods(self) -> NDArray[np.intp]:
        """The steps that cut time into periods with about equal numbers of events."""
        return self.steps_at(np.linspace(0, self.n_events, PERIODS + 1)[1:-1])

    def steps_at(self, events: NDArray[Any]) -> NDArray[np.intp]:
        """The first step, the end, and the steps that follow these numbers of events."""
        counts = np.ceil(events).astype(np.int32)
        cuts = np.searchsorted(self.events_before, counts)
        cuts = cuts[self.events_before[cuts] < self.n_events]
        return np.unique([0, *cuts, self.events_before.size - 1])

    def gains_in(self, first_step: int, end_step: int) -> slice:
        return slice(self.gains_before[first_step], self.gains_before[end_step])

    def degrees_before(self, steps: NDArray[np.intp]) -> Iterator[NDArray[np.int32]]:
        """The degrees of the nodes born before each of these ascending steps."""
        degrees, reached = np.zeros(self.n_nodes, np.int32), 0
        for step in steps:
            _count(self.nodes[self.gains_in(reached, step)], degrees)
            reached = step
            yield degrees[: self.born_before[step]].copy()


def trace(links: Links, *, directed: bool, members: NDArray[np.bool_] | None = None) -> History:
    """Follow in-degrees, or degrees if not ``directed``, of all nodes or only of ``members``."""
    if members is None:
        members = np.ones(links.n_nodes, np.bool_)
    room = len(links.ends) * (1 if directed else 2)
    gains = np.empty((3, room), np.int32)
    totals = np.zeros((3, links.starts.size), np.int32)
    _trace(links.ends, links.starts, np.array(members), directed, gains, totals)
    nodes, degrees, event_degrees = gains[:, : totals[0, -1]]
    return History(
        nodes=nodes,
        degrees=degrees,
        event_degrees=event_degrees,
        gains_before=totals[0],
        born_before=totals[1],
        events_before=totals[2],
    )


@allocating_kernel
def _is_first(
    sources: NDArray[np.int32], targets: NDArray[np.int32], n_nodes: int
) -> NDArray[np.bool_]:
    """Group the edges by source, keeping their order, and mark each target's first in a group."""
    places = np.zeros(n_nodes + 1, np.int64)
    for source in sources:
        places[source + 1] += 1
    places = np.cumsum(places)
    grouped = np.empty(sources.size, np.int32)
    for position, source in enumerate(sources):
        grouped[places[source]] = position
        places[source] += 1
    last_source = np.full(n_nodes, -1, np.int32)
    first = np.zeros(sources.size, np.bool_)
    for edge in grouped:
        source, target = sources[edge], targets[edge]
        first[edge] = source != target and last_source[target] != source
        last_source[target] = source
    return first


@allocating_kernel
def _trace(
    ends: NDArray[np.int32],
    starts: NDArray[np.int64],
    members: NDArray[np.bool_],
    directed: bool,
    gains: NDArray[np.int32],
    totals: NDArray[np.int32],
) -> None:
    numbers = np.full(members.size, -1, np.int32)
    degrees = np.zeros(members.size, np.int32)
    gained = born = events = 0
    for step in range(starts.size - 1):
        first_gain, elders = gained, born
        for link in range(starts[step], starts[step + 1]):
            for role in range(2):
                end = ends[link, role]
                if not members[end]:
                    continue
                if numbers[end] < 0:
                    numbers[end] = born
                    born += 1
                if role == 1 or not directed:
                    node = numbers[end]
                    gains[0, gained] = node
                    gains[2, gained] = degrees[node] if node < elders else -1
                    events += node < elders
                    gained += 1
        for gain in range(first_gain, gained):
            gains[1, gain] = degrees[gains[0, gain]]
            degrees[gains[0, gain]] += 1
        totals[0, step + 1], totals[1, step + 1], totals[2, step + 1] = gained, born, events


@kernel
def _count(nodes: NDArray[np.int32], degrees: NDArray[np.int32]) -> None:
    for node in nodes:
        degrees[node] += 1
