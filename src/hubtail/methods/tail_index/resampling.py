"""The bootstrap's mean squared errors, from resamples that are born sorted.

A sorted resample of a sorted sample is a run of sorted uniform positions in it. Every few ranks
(an *edge*), a position comes from cumulated gamma variables; the walk draws those in between.
So nothing is sorted or stored, and the edges alone give a cheap sketch of the same resamples.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.methods.tail_index import walks
from hubtail.methods.tail_index.estimators import (
    BIWEIGHT,
    TRIWEIGHT,
    ByTailSize,
    bandwidth_grid,
    kernel_estimates,
    last_spacings,
)
from hubtail.methods.tail_index.walks import LANES
from hubtail.replicates import run_replicates

FIRST_BLOCK = 256
STEPS_IN_A_CHUNK = 16_000
"""Ranks times groups of lanes that make a chunk worth a thread."""
WORKING_BYTES = 2**30
"""Fewer threads are used where their partial curves would take more than this."""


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

    @property
    def bandwidths(self) -> Floats:
        """Those below the searched share that hold at least one spacing."""
        grid = bandwidth_grid(self.size)
        grid = grid[: np.abs(grid - self.searched).argmin()]
        return grid[grid * self.size >= 2]

    def errors(self, attempt: int, names: Collection[str]) -> dict[str, Floats]:
        """Mean squared errors of the named estimators: at k = 1, 2, ..., or at each bandwidth."""
        ranks = block_ranks(self.highest_k + 1)
        return self._mean_errors(attempt, names, ranks, ranks.size - 1, self.highest_k + 1)

    def sketch(self, attempt: int, name: str, exact_to: int) -> ByTailSize:
        """Hill's or the moments' :meth:`errors` up to ``exact_to``, then roughly, at edges."""
        ranks = block_ranks(self.highest_k + 1)
        drawn = min(int(np.searchsorted(ranks, exact_to, side="right")), ranks.size - 1)
        k = np.concatenate([np.arange(1, ranks[drawn]), ranks[drawn + 1 :] - 1])
        return ByTailSize(k, self._mean_errors(attempt, [name], ranks, drawn, k.size + 1)[name])

    def _mean_errors(
        self, attempt: int, names: Collection[str], ranks: Ints, drawn_blocks: int, steps: int
    ) -> dict[str, Floats]:
        widths = self.bandwidths * self.size if "kernel" in names else np.empty(0)
        damped = np.arange(steps if widths.size else 0, dtype=np.float64) ** walks.DAMPING
        lengths = {"hill": steps, "moments": steps, "kernel": widths.size}
        lengths = {name: length * (name in names) for name, length in lengths.items()}
        totals = {name: np.zeros(lengths[name]) for name in names}
        for errors in run_replicates(
            partial(self._chunk, ranks, drawn_blocks, lengths, widths, damped),
            self.resamples,
            # A sketch must be cut into the same chunks as the full walk, to share its draws.
            chunk=LANES * min(max(STEPS_IN_A_CHUNK // int(ranks[-1]), 1), 8),
            seed=self.seed,
            label="tail index",
            key=f"{self.size} {attempt}",
            workers=min(self.workers, max(WORKING_BYTES // (32 * steps), 2)),
        ):
            for name in names:
                totals[name] += errors[name]
        for total in totals.values():
            total /= self.resamples
        return {name: total[name != "kernel" :] for name, total in totals.items()}

    def _chunk(
        self,
        ranks: Ints,
        drawn_blocks: int,
        lengths: dict[str, int],
        widths: Floats,
        damped: Floats,
        generator: np.random.Generator,
        count: int,
    ) -> dict[str, Floats]:
        errors = {name: np.zeros(length) for name, length in lengths.items()}
        gaps = np.diff(ranks, append=self.size + 1)
        edges = np.empty((ranks.size + 1) * LANES)
        sums = np.empty((widths.size, 8, LANES))
        stops = last_spacings(widths)
        for first in range(0, count, LANES):
            used = min(LANES, count - first)
            walks.draw_edges(generator, gaps, self.logs.size - 1, edges)
            walks.walk_resamples(
                self.logs,
                ranks,
                edges,
                drawn_blocks,
                used,
                generator.bit_generator.random_raw(3 * walks.GENERATORS + 1),
                errors["hill"],
                errors["moments"],
                damped,
                stops,
                sums.reshape(-1, 8 * LANES),
            )
            if widths.size:
                difference = kernel_estimates(sums, widths, BIWEIGHT)
                difference -= kernel_estimates(sums, widths, TRIWEIGHT)
                errors["kernel"] += np.square(difference[:, :used]).sum(axis=1)
        return errors


def block_ranks(last: int) -> Ints:
    """Ranks from 0 to ``last``, about sqrt(rank) apart: no further than resamples wander."""
    runs = [np.zeros(1, np.int64)]
    start, step = FIRST_BLOCK, math.isqrt(FIRST_BLOCK)
    while start < last:
        stop = min(4 * start, last) if step < walks.LONGEST_BLOCK else last
        runs.append(np.arange(start, stop, step))
        start, step = stop, 2 * step
    return np.concatenate([*runs, [last]])
