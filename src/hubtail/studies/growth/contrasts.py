"""Comparisons between nodes that tell the effect of degree from that of attractiveness.

Each is made within a period, among the nodes born before it. So none assumes a law for
attractiveness or a steady pace, and a burst of links counts as one observation.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import ndtri

from hubtail.compiled import allocating_kernel, kernel
from hubtail.studies.growth.estimate import DECIMALS, Estimate
from hubtail.studies.growth.exponent import LARGEST_BETA
from hubtail.studies.growth.history import History

LEVEL = 0.99
"""Of every interval here. It is strict because a verdict rests on several at once."""
AGE_GROUPS = (0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0)
"""Shares of the nodes, from the oldest to the youngest."""
_Z = float(ndtri((1 + LEVEL) / 2))
_DEGREE_BINS_PER_OCTAVE = 4
_COHORTS_PER_OCTAVE = 2


@dataclass(frozen=True, kw_only=True)
class AgeGroup:
    """The nodes between two shares of the order of birth. Rates are relative to all nodes."""

    first: float
    last: float
    rate: Estimate
    rate_from_degree: float
    """What the group would gain if only degree mattered."""


@dataclass(frozen=True, kw_only=True)
class Contrasts:
    """The evidence on the mechanism, with 99% intervals. None means nothing to compare."""

    beta_from_age: Estimate | None
    """The beta that explains how much faster old nodes gain links than young ones."""
    degree_at_equal_age: Estimate | None
    """The slope of log gains on log degree, among nodes of one age."""
    youth_at_equal_degree: Estimate | None
    """The slope of log gains on the log of the order of birth, among nodes of one degree."""
    momentum: Estimate | None
    """The slope of log gains on log degree over its own past mean, at one age and degree."""
    age_groups: tuple[AgeGroup, ...]
    late_arrivals: Estimate | None
    """New nodes for each link in the second half of the record, relative to the first."""
    share_at_start: float
    """Of the nodes: those born before a quarter of the events had happened."""
    n_events: int
    share_compared: float
    """Of the events: the rest went to nodes born in the same period."""


class _Panel:
    """Each node's place in the order of birth, and its degree from period to period."""

    def __init__(self, history: History, offset: float) -> None:
        self.history = history
        born = history.born_before
        births = np.diff(born)
        self.ranks = np.repeat(born[:-1] + births / 2, births)  # Nodes born together tie.
        self.log_ranks = np.log(self.ranks)
        edges = np.union1d(born[history.periods], 2 ** np.arange(3, 31, 1 / _COHORTS_PER_OCTAVE))
        self.cohorts = np.searchsorted(edges, self.ranks).astype(np.int32)
        every_degree = np.arange(history.largest_degree + 1)
        self.logs = np.log(every_degree + offset)
        parts = (np.log2(every_degree + 1) * _DEGREE_BINS_PER_OCTAVE).astype(np.intp)
        self.bins = np.unique(parts, return_inverse=True)[1].astype(np.int32)

    def periods(self) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
        """The degrees of the nodes born before each period, and their gains in it.

        They are counted anew in each pass, since keeping them would double the peak memory.
        """
        for before, after in pairwise(self.history.degrees_before(self.history.periods)):
            if before.size:
                yield before, after[: before.size] - before


def measure_contrasts(history: History, offset: float) -> Contrasts:
    panel = _Panel(history, offset)
    by_degree, by_youth = np.zeros((2, 3))
    compared = 0
    for degrees, gains in panel.periods():
        compared += int(gains.sum())
        by_degree += _covariation(panel.cohorts[: gains.size], panel.logs[degrees], gains)
        by_youth += _covariation(panel.bins[degrees], panel.log_ranks[: gains.size], gains)
    quarter = history.steps_at(np.array([history.n_events / 4]))[1]
    return Contrasts(
        beta_from_age=_beta_from_age(history, panel),
        degree_at_equal_age=_slope(*by_degree),
        youth_at_equal_degree=_slope(*by_youth),
        momentum=_momentum(panel),
        age_groups=_age_groups(panel),
        late_arrivals=_late_arrivals(history),
        share_at_start=int(history.born_before[quarter]) / history.n_nodes,
        n_events=history.n_events,
        share_compared=compared / history.n_events,
    )


def _slope(score: float, information: float, variance: float) -> Estimate | None:
    if min(information, variance) < 1e-6:
        return None
    return Estimate.around(score / information, _Z * np.sqrt(variance) / information)


def _beta_from_age(history: History, panel: _Panel) -> Estimate | None:
    """Age is an instrument for degree: it raises degree, and says nothing of attractiveness.

    Count each event as 1/(k + offset)^beta. At the true beta a node's count grows at the pace of
    its attractiveness alone, so old and young nodes count the same. The variance treats each node's
    whole history as one observation.
    """
    logs, periods = panel.logs, []
    balance = np.zeros(logs.size)
    for first, end in pairwise(history.periods):
        if n := history.born_before[first]:
            span = history.gains_in(first, end)
            elder = history.nodes[span] < n
            nodes, degrees = history.nodes[span][elder], history.event_degrees[span][elder]
            centre = panel.log_ranks[:n].mean()
            periods.append((n, centre, nodes, degrees))
            balance += np.bincount(degrees, centre - panel.log_ranks[nodes], logs.size)
    seen = np.flatnonzero(np.abs(balance) > 1e-9)

    def imbalance(beta: float) -> float:
        return float(balance[seen] @ np.exp(-beta * logs[seen]))

    if not imbalance(-LARGEST_BETA) > 0 > imbalance(LARGEST_BETA):
        return None
    beta = brentq(imbalance, -LARGEST_BETA, LARGEST_BETA)
    weights, influence = np.exp(-beta * logs), np.zeros(history.n_nodes)
    for n, centre, nodes, degrees in periods:
        counts = np.bincount(nodes, weights[degrees], n)
        counts -= counts.mean()
        counts *= centre - panel.log_ranks[:n]
        influence[:n] += counts
    return Estimate.around(beta, _Z * np.linalg.norm(influence) / abs(balance @ (weights * logs)))


def _momentum(panel: _Panel) -> Estimate | None:
    """Of two nodes alike in age and degree, the one that got there later had less help from its
    degree, and so is the more attractive. If only age and degree matter, the path is irrelevant.
    """
    summed_past, time_lived, rises = np.zeros((3, panel.ranks.size))
    sums = np.zeros(3)
    # Gains are from the period after, so that no burst is both the path and the outcome.
    for (degrees, _), (_, gains) in pairwise(panel.periods()):
        n = degrees.size
        _update_rises(degrees, summed_past, time_lived, rises)
        strata = panel.bins[degrees]
        strata += panel.cohorts[:n] * (panel.bins[-1] + 1)
        sums += _covariation(strata, rises[:n], gains[:n])
    return _slope(*sums)


def _age_groups(panel: _Panel) -> tuple[AgeGroup, ...]:
    n_groups = len(AGE_GROUPS) - 1
    gained, even, from_degree = np.zeros((3, n_groups))
    excess = np.zeros((n_groups, panel.ranks.size), np.float32)
    for degrees, gains in panel.periods():
        bins, mean = panel.bins[degrees], gains.mean()
        cuts = np.searchsorted(panel.ranks[: gains.size], np.multiply(AGE_GROUPS, gains.size))
        sizes, totals = _tally(cuts, bins, gains)
        gained += totals.sum(axis=1)
        even += mean * sizes.sum(axis=1)
        from_degree += sizes @ (totals.sum(axis=0) / sizes.sum(axis=0).clip(1))
        for group, (first, end) in enumerate(pairwise(cuts)):
            excess[group, first:end] += gains[first:end]
            excess[group, first:end] -= np.float32(mean)
    return tuple(
        AgeGroup(
            first=AGE_GROUPS[group],
            last=AGE_GROUPS[group + 1],
            rate=Estimate.around(
                gained[group] / even[group],
                _Z * np.linalg.norm(excess[group].astype(np.float64)) / even[group],
            ),
            rate_from_degree=round(float(from_degree[group] / even[group]), DECIMALS),
        )
        for group in np.flatnonzero(even)
    )


def _late_arrivals(history: History) -> Estimate | None:
    steps = history.periods[1:]  # The first period holds whoever was there when the record began.
    if steps.size < 3:
        return None
    cuts = steps[[0, (steps.size - 1) // 2, -1]]
    births, gains = np.diff(history.born_before[cuts]), np.diff(history.gains_before[cuts])
    if not births[0]:
        return None
    early, late = births / gains
    return Estimate.around(late / early, _Z * late / early * np.sqrt((1 / births.clip(1)).sum()))


@allocating_kernel
def _covariation(
    strata: NDArray[np.int32], predictors: NDArray[np.float64], gains: NDArray[np.int32]
) -> NDArray[np.float64]:
    """The score of a log-linear slope at zero, its information, and its exact variance when gains
    are shuffled within strata. A stratum counts for less the more overdispersed its gains are.
    """
    sums = np.zeros((strata.max() + 1 if strata.size else 0, 6))
    for node in range(strata.size):
        stratum, x, y = strata[node], predictors[node], float(gains[node])
        sums[stratum, 0] += 1
        sums[stratum, 1] += x
        sums[stratum, 2] += y
        sums[stratum, 3] += x * x
        sums[stratum, 4] += y * y
        sums[stratum, 5] += x * y
    found = np.zeros(3)
    for stratum in range(len(sums)):
        n, x, y, xx, yy, xy = sums[stratum]
        if n > 1 and y > 0:
            spread, mean, variance = xx - x * x / n, y / n, (yy - y * y / n) / (n - 1)
            weight = mean / max(mean, variance)
            found[0] += weight * (xy - x * mean)
            found[1] += weight * spread * mean
            found[2] += weight**2 * spread * variance
    return found


@kernel
def _update_rises(
    degrees: NDArray[np.int32],
    summed_past: NDArray[np.float64],
    time_lived: NDArray[np.float64],
    rises: NDArray[np.float64],
) -> None:
    """Add a period to each node's past, and give the log of its degree over its past mean."""
    share = 1 / degrees.size  # Of a period's links, what each node is offered.
    for node, degree in enumerate(degrees):
        summed_past[node] += share * (degree + 1)
        time_lived[node] += share
        rises[node] = np.log((degree + 1) * time_lived[node] / summed_past[node])


@allocating_kernel
def _tally(
    cuts: NDArray[np.intp], bins: NDArray[np.int32], gains: NDArray[np.int32]
) -> NDArray[np.float64]:
    """The number of nodes, and their gains, by group of age and bin of degree."""
    table = np.zeros((2, cuts.size - 1, bins.max() + 1))
    for group in range(cuts.size - 1):
        for node in range(cuts[group], cuts[group + 1]):
            table[0, group, bins[node]] += 1
            table[1, group, bins[node]] += gains[node]
    return table
