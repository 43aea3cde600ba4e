"""Cumulative probabilities and quantiles of any law, from the masses of intervals."""

import sys
from typing import Protocol

import numpy as np

from hubtail.arrays import Floats

_SPLITS = np.arange(1, 8) / 8


class Distribution(Protocol):
    """A distribution on [start, stop). If discrete, its last value is stop - 1."""

    @property
    def start(self) -> float: ...
    @property
    def stop(self) -> float: ...
    @property
    def discrete(self) -> bool: ...
    def log_density(self, x: Floats) -> Floats: ...
    def log_mass(self, starts: Floats, widths: Floats) -> Floats: ...


def log_below_and_above(law: Distribution, x: Floats) -> tuple[Floats, Floats]:
    """ln P(X <= x) and ln P(X > x) at ascending x.

    The gaps between neighbours are short, so cheap to integrate, and are summed from each end.
    """
    cuts = np.floor(x) + 1 if law.discrete else x
    edges = np.concatenate([[law.start], cuts.clip(law.start, law.stop), [law.stop]])
    starts, stops = edges[:-1], edges[1:]
    filled = stops > starts
    gaps = np.full(starts.size, -np.inf)
    gaps[filled] = law.log_mass(starts[filled], stops[filled] - starts[filled])
    below = np.logaddexp.accumulate(gaps)[:-1]
    above = np.logaddexp.accumulate(gaps[::-1])[-2::-1]
    # The larger side is known best as the complement of the smaller.
    larger = np.log1p(-np.exp(np.minimum(below, above)))
    return np.where(below > above, larger, below), np.where(below > above, above, larger)


def search_quantiles(law: Distribution, p: Floats) -> Floats:
    """The quantiles at 0 < p < 1. Works in log-odds, which keep their precision at both ends."""
    order = np.argsort(p)
    levels = p[order]
    if law.discrete:  # So that rounding in cdf(k) never moves its quantile on to k + 1.
        levels = levels - np.minimum(
            levels / 2, 1e-12 * np.minimum(levels, 1 - levels) + 3e-16 * levels
        )
    targets = np.log(levels) - np.log1p(-levels)
    grid, odds = _bracket(law, targets)
    cells = np.searchsorted(odds, targets)
    found = np.append(grid, np.inf)[cells]
    unsettled = found < np.inf
    if law.discrete:  # A cell of one integer leaves no doubt.
        unsettled &= np.diff(grid, prepend=grid[0], append=grid[-1])[cells] > 1
    if unsettled.any():
        targets = targets[unsettled]
        guesses = np.interp(targets, odds.clip(-1e300, 1e300), grid)
        found[unsettled] = _polish(law, guesses, targets)
    quantiles = np.empty_like(found)
    quantiles[order] = found
    return quantiles


def _bracket(law: Distribution, targets: Floats) -> tuple[Floats, Floats]:
    """A grid and its log-odds, split until each cell that holds a target is narrow."""
    grid = np.array([law.start, min(law.stop - law.discrete, sys.float_info.max)])
    while True:
        below, above = log_below_and_above(law, grid)
        odds = np.maximum.accumulate(below - above)
        split = np.diff(np.searchsorted(targets, odds, side="right")) > 0
        split &= (odds[1:] > odds[:-1] + 0.01) | (grid[1:] / 1.01 > grid[:-1])
        low, high = grid[:-1][split, None], grid[1:][split, None]
        evenly = low + (high - low) * _SPLITS
        by_ratio = low ** (1 - _SPLITS) * high**_SPLITS
        inner = np.where(high / 16 > low, by_ratio, evenly)
        finer = np.union1d(grid, np.floor(inner) if law.discrete else inner)
        if finer.size == grid.size:
            return grid, odds
        grid = finer


def _polish(law: Distribution, x: Floats, targets: Floats) -> Floats:
    """Two Newton steps, which take the grid's five digits to all sixteen."""
    for _ in range(2):
        x = np.rint(x) if law.discrete else x
        below, above = log_below_and_above(law, x)
        with np.errstate(all="ignore"):  # At either end of the range, where no step is taken.
            moved = x + (targets - below + above) * np.exp(below + above - law.log_density(x))
        x = np.sort(np.where((moved > law.start) & (moved < law.stop), moved, x))
    if law.discrete:  # The answer is the nearest integer, or the next.
        x = np.rint(x)
        x += np.subtract(*log_below_and_above(law, x)) < targets
    return x
