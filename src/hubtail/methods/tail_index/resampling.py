"""The bootstrap's mean squared errors, from resamples that are born sorted.

A sorted resample of a sorted sample is a run of sorted uniform positions in it, and the position
of any rank comes from cumulated gamma variables. The largest values are all drawn. Further down,
the value of rank k wanders by about sqrt(k) places between resamples, so the mean error is smooth
on that scale, and only ranks that far apart are drawn. The cost grows as the root of the size.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats, Ints
from hubtail.methods.tail_index import walks
from hubtail.methods.tail_index.estimators import BANDWIDTHS, ByTailSize, bandwidth_grid
from hubtail.methods.tail_index.walks import LANES
from hubtail.replicates import run_replicates

EXACT_RANKS = 128
"""Every rank up to this is drawn."""
_RANKS_WORTH_A_THREAD = 1000


@dataclass(frozen=True)
class Resampler:
    """Draws resamples of one size. An attempt's resamples never depend on what is asked."""

    logs: Floats
    """The sample's logarithms, descending, with the last repeated for positions that round up."""
    size: int
    searched: float
    """The share of a resample, from the top, in which k may lie."""
    resamples: int
    seed: int
    workers: int

    @property
    def highest_k(self) -> int:
        return round(self.searched * self.size) - 1

    @cached_property
    def bandwidths(self) -> Floats:
        """Those below the searched share that hold at least one spacing."""
        grid = bandwidth_grid(self.size)
        grid = grid[: np.abs(grid - self.searched).argmin()]
        return grid[grid * self.size >= 2]

    @cached_property
    def ranks(self) -> Ints:
        """Those that are drawn. Each bandwidth ends on one."""
        return spaced_ranks((self.bandwidths * self.size).astype(np.int64), self.highest_k + 1)

    @cached_property
    def _shapes(self) -> Ints:
        return np.diff(np.concatenate([[0], self.ranks, [self.size + 1]]))

    @cached_property
    def _weights(self) -> Floats:
        return mean_powers(self.ranks)

    def errors(self, attempt: int, names: Collection[str]) -> dict[str, ByTailSize]:
        """Mean squared errors of the named estimators. The kernel's k counts the bandwidths."""
        widths = self.bandwidths * self.size if "kernel" in names else np.empty(0)
        chunks = run_replicates(
            partial(self._summed_errors, widths),
            self.resamples,
            chunk=LANES if self.ranks.size >= _RANKS_WORTH_A_THREAD else 4 * LANES,
            seed=self.seed,
            label="tail index",
            key=f"{self.size} {attempt}",
            workers=self.workers,
        )
        hill, moments, kernel = sum(chunks, np.zeros(1)) / self.resamples
        k = self.ranks[1:] - 1
        curves = {
            "hill": ByTailSize(k, hill[1 : self.ranks.size]),
            "moments": ByTailSize(k, moments[1 : self.ranks.size]),
            "kernel": ByTailSize(np.arange(1, widths.size + 1), kernel[: widths.size]),
        }
        return {name: curves[name] for name in names}

    def _summed_errors(self, widths: Floats, generator: np.random.Generator, count: int) -> Floats:
        errors = np.zeros((3, max(self.ranks.size, BANDWIDTHS)))
        for first in range(0, count, LANES):
            gaps, used = draw_gaps(generator, self._shapes), min(LANES, count - first)
            state = np.zeros(walks.STATE_SIZE)
            walks.walk_resamples(
                self.logs, self.ranks, gaps, used, self._weights, widths, state, errors
            )
        return errors


def spaced_ranks(needed: Ints, last: int) -> Ints:
    """All the first ranks, then the ``needed`` ones and ``last``, with no gap above sqrt(rank)."""
    exact = min(EXACT_RANKS, last)
    posts = np.unique(np.clip(np.append(needed, [exact, last]), exact, last))
    steps = np.append(0, np.ceil(np.diff(posts) / np.floor(np.sqrt(posts[:-1]))).cumsum())
    spaced = np.rint(np.interp(np.arange(steps[-1] + 1), steps, posts)).astype(np.int64)
    return np.append(np.arange(1, exact), spaced)


def draw_gaps(generator: np.random.Generator, shapes: Ints) -> NDArray[np.float32]:
    """The gaps between sorted uniform numbers whose ranks are ``shapes`` apart, lane by lane.

    Each is a gamma variable. Past the exact ranks, only sums of many gaps matter, so a uniform
    variable of the same mean and variance stands in, at a tenth of the cost.
    """
    exact = min(EXACT_RANKS, shapes.size - 1)
    widths = np.sqrt(12 * shapes, dtype=np.float32)
    starts = np.subtract(shapes, widths / 2, dtype=np.float32)
    starts[:exact], widths[:exact] = 1, -1
    bits = generator.bit_generator.random_raw((shapes.size, LANES // 2)).view(np.uint32)
    walks.spread_evenly(bits, starts, widths)
    gaps = bits.view(np.float32)
    first = gaps[:exact]
    np.negative(np.log(first, out=first), out=first)
    # A short gap could then be negative, and the last one is no small part of the sum.
    for row in *(exact + np.flatnonzero(shapes[exact:-1] < 3)), -1:
        gaps[row] = generator.standard_gamma(shapes[row], LANES)
    return gaps


def mean_powers(ranks: Ints) -> Floats:
    """For each rank, the mean of each power of i over the spacings since the rank before it."""
    previous = np.append(1, ranks[:-1])
    # Gauss's rule with two points, which is exact for one spacing or two.
    middle, reach = (previous + ranks - 1) / 2, np.sqrt(np.abs((ranks - previous) ** 2 - 1) / 12)
    low, high = ((middle + side)[:, None] ** walks.SPACING_POWERS for side in (-reach, reach))
    means = (low + high) / 2
    means[0] = 0  # The largest value has no spacing above it.
    return means
