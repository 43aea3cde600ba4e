"""Comparisons between nodes that tell the effect of degree from that of attractiveness.

Each is made within a period, among the nodes born before it. So none assumes a law for
attractiveness or a steady pace, and a burst of links counts as one observation.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import ndtri

from hubtail.compiled import kernel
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
    """Each node's degree at the start of each period, and its place in the order of birth."""

    def __init__(self, history: History, offset: float) -> None:
        self.degrees = list(history.degrees_before(history.periods))
        self.gains = [after[: before.size] - before for before, after in pairwise(self.degrees)]
        born = history.born_before
        births = np.diff(born)
        self.ranks = np.repeat(born[:-1] + births / 2, births)  # Nodes born together tie.
        self.log_ranks = np.log(self.ranks)
        edges = np.union1d(born[history.periods], 2 ** np.arange(3, 31, 1 / _COHORTS_PER_OCTAVE))
        self.cohorts = np.searchsorted(edges, self.ranks)
        every_degree = np.arange(history.largest_degree + 1)
        self.logs = np.log(every_degree + offset)
        parts = (np.log2(every_degree + 1) * _DEGREE_BINS_PER_OCTAVE).astype(np.intp)
        self.bins = np.unique(parts, return_inverse=True)[1]


def measure_contrasts(history: History, offset: float) -> Contrasts:
    panel = _Panel(history, offset)
    by_degree, by_youth = np.zeros((2, 3))
    for degrees, gains in zip(panel.degrees, panel.gains, strict=False):
        by_degree += _covariation(panel.cohorts[: gains.size], panel.logs[degrees], gains)
        by_youth += _covariation(panel.bins[degrees], panel.log_ranks[: gains.size], gains)
    compared = sum(int(gains.sum()) for gains in panel.gains)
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
        influence[:n] += (counts - counts.mean()) * (centre - panel.log_ranks[:n])
    return Estimate.around(beta, _Z * np.linalg.norm(influence) / abs(balance @ (weights * logs)))


def _momentum(panel: _Panel) -> Estimate | None:
    """Of two nodes alike in age and degree, the one that got there later had less help from its
    degree, and so is the more attractive. If only age and degree matter, the path is irrelevant.
    """
    summed_past, time_lived = np.zeros((2, panel.ranks.size))
    sums = np.zeros(3)
    for period, degrees in enumerate(panel.degrees[:-2]):
        if n := degrees.size:
            summed_past[:n] += degrees / n  # A period offers each of n nodes 1/n of its links.
            time_lived[:n] += 1 / n
            rise = np.log((degrees + 1) / (summed_past[:n] / time_lived[:n] + 1))
            strata = panel.cohorts[:n] * (panel.bins[-1] + 1) + panel.bins[degrees]
            # A period is skipped, so that no burst is both the path and the outcome.
            sums += _covariation(strata, rise, panel.gains[period + 1][:n])
    return _slope(*sums)


def _age_groups(panel: _Panel) -> tuple[AgeGroup, ...]:
    n_groups = len(AGE_GROUPS) - 1
    gained, even, from_degree = np.zeros((3, n_groups))
    excess = np.zeros((n_groups, panel.ranks.size), np.float32)
    for degrees, gains in zip(panel.degrees, panel.gains, strict=False):
        if n := gains.size:
            bins, mean = panel.bins[degrees], gains.mean()
            means = np.bincount(bins, gains) / np.maximum(np.bincount(bins), 1)
            cuts = np.searchsorted(panel.ranks[:n], np.multiply(AGE_GROUPS, n))
            for group, (first, end) in enumerate(pairwise(cuts)):
                gained[group] += gains[first:end].sum()
                even[group] += mean * (end - first)
                from_degree[group] += means[bins[first:end]].sum()
                excess[group, first:end] += gains[first:end] - mean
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


@kernel
def _covariation(
    strata: NDArray[np.intp], predictors: NDArray[np.float64], gains: NDArray[np.int32]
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
