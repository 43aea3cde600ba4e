"""The attachment kernel on logarithmic bins of degree, free of any form."""

from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from hubtail.compiled import allocating_kernel
from hubtail.studies.growth.estimate import DECIMALS
from hubtail.studies.growth.exponent import FEWEST_PERIODS
from hubtail.studies.growth.history import History

_BINS_PER_OCTAVE = 2
_SLICES = 1000
"""The bins' sizes are averaged over slices of time, each adding about 1% to the events so far."""
_MOST_ROUNDS = 5000
_TOLERANCE = 1e-10


def estimate_kernel(history: History, offset: float, beta: float) -> pl.DataFrame:
    """A row for each bin that gained a link, on the scale of (degree + offset)^beta."""
    parts = (np.log2(np.arange(history.largest_degree + 1) + 1) * _BINS_PER_OCTAVE).astype(np.intp)
    _, firsts, bins = np.unique(parts, return_index=True, return_inverse=True)
    steps = np.union1d(
        history.periods, history.steps_at(np.geomspace(1, history.n_events, _SLICES))
    )
    events, exposures = np.zeros((2, steps.size - 1, firsts.size))
    counts = np.zeros(firsts.size)
    for row, (first, end) in enumerate(pairwise(steps)):
        span = slice(first, end + 1)
        _tabulate(
            history.degrees,
            history.event_degrees,
            history.gains_before[span],
            history.born_before[span],
            bins,
            counts,
            events[row],
            exposures[row],
        )
    rows, used = events.any(axis=1), events.any(axis=0)
    events, exposures = events[rows][:, used], exposures[rows][:, used]
    periods = np.searchsorted(history.periods, steps[:-1][rows], side="right")

    # A degree's events, over its pull, tell how often it was there to be chosen.
    every = np.arange(bins.size)
    seen = np.bincount(history.event_degrees + 1, minlength=bins.size + 1)[1:]
    presence = seen / (every + offset) ** beta
    totals = events.sum(axis=0)
    degrees = np.bincount(bins, presence * every)[used] / np.bincount(bins, presence)[used]
    fitted = (degrees + offset) ** beta
    rates = _solve(events, exposures, fitted)
    rates *= np.exp(np.average(np.log(fitted / rates), weights=totals))
    spread = np.exp(_log_margins(events, exposures * rates, periods))
    table = {
        "min_degree": firsts[used],
        "max_degree": np.append(firsts[1:], bins.size)[used] - 1,
        "degree": degrees,
        "events": totals.astype(np.int64),
        "rate": rates,
        "low": rates / spread,
        "high": rates * spread,
        "fitted": fitted,
    }
    return pl.DataFrame(table).with_columns(pl.col(pl.Float64).round_sig_figs(DECIMALS - 2))


def _solve(
    events: NDArray[np.float64], exposures: NDArray[np.float64], rates: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Each round sets a bin's rate to its events over its chances, and raises the likelihood."""
    by_bin, by_slice = events.sum(axis=0), events.sum(axis=1)
    for _ in range(_MOST_ROUNDS):
        previous, rates = rates, by_bin / (by_slice / (exposures @ rates) @ exposures)
        if np.abs(rates / previous - 1).max() < _TOLERANCE:
            break
    return rates


def _log_margins(
    events: NDArray[np.float64], pulls: NDArray[np.float64], periods: NDArray[np.intp]
) -> NDArray[np.float64]:
    """Half the 95% band of each log rate, about their mean: from the curvature, or from the scatter
    between periods if that is wider.
    """
    shares = pulls / pulls.sum(axis=1, keepdims=True)
    expected = shares * events.sum(axis=1, keepdims=True)
    information = np.diag(expected.sum(axis=0)) - expected.T @ shares
    centring = np.eye(len(information)) - events.sum(axis=0) / events.sum()
    # Rates are known only up to a common factor. Adding a constant pins it, and centring frees it.
    influence = centring @ np.linalg.pinv(information + 1, hermitian=True)
    margins = ndtri(0.975) * np.sqrt(np.diag(influence @ centring.T).clip(0))
    starts = np.unique(periods, return_index=True)[1]
    if (n := starts.size) >= FEWEST_PERIODS:
        shifts = np.add.reduceat(events - expected, starts) @ influence.T
        scatter = np.sqrt((shifts**2).sum(axis=0) * n / (n - 1))
        margins = np.maximum(margins, stdtrit(n - 1, 0.975) * scatter)
    return margins


@allocating_kernel
def _tabulate(
    degrees: NDArray[np.int32],
    event_degrees: NDArray[np.int32],
    gains_before: NDArray[np.int32],
    born_before: NDArray[np.int32],
    bins: NDArray[np.intp],
    counts: NDArray[np.float64],
    events: NDArray[np.float64],
    exposures: NDArray[np.float64],
) -> None:
    """Count a slice's events by bin, and sum over them the nodes in each bin."""
    so_far = 0
    for step in range(gains_before.size - 1):
        for gain in range(gains_before[step], gains_before[step + 1]):
            if event_degrees[gain] >= 0:
                events[bins[event_degrees[gain]]] += 1
                so_far += 1
        # A change holds for the events still to come: all of them, less those so far.
        births = born_before[step + 1] - born_before[step]
        counts[0] += births
        exposures[0] -= births * so_far
        for gain in range(gains_before[step], gains_before[step + 1]):
            left, entered = bins[degrees[gain]], bins[degrees[gain] + 1]
            counts[left] -= 1
            counts[entered] += 1
            exposures[left] += so_far
            exposures[entered] -= so_far
    exposures += counts * so_far
