"""The networks grown from a fitted law, and the statistics that they calibrate."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubtail.generate.price_growth import MOST_EDGES, Histograms, grow_tails
from hubtail.price.fitting import refit
from hubtail.price.kernels import add_squared_residuals, own_residuals
from hubtail.price.law import PriceLaw
from hubtail.price.result import LEVEL
from hubtail.replicates import run_replicates

_LABEL = "de Solla Price test"
_CHUNK = 100


class FittedTails(NamedTuple):
    """Tails, each with the parameters fitted to it."""

    tails: Histograms
    ws: NDArray[np.float64]
    ms: NDArray[np.int64]


def implied_nodes(law: PriceLaw, n_tail: int) -> int | None:
    """The size of a network with ``n_tail`` nodes in its tail, or None if it is too big to grow."""
    log_nodes = math.log(n_tail) - law.log_tail_share
    return round(math.exp(log_nodes)) if log_nodes < math.log(MOST_EDGES / law.m) else None


class Bootstrap:
    """Networks grown from ``law``. Of the data it knows only the size of the tail."""

    def __init__(
        self,
        law: PriceLaw,
        n_tail: int,
        nodes: int,
        *,
        replicates: int,
        seed: int,
        workers: int | None,
    ) -> None:
        self.law, self.n_tail, self.replicates, self._workers = law, n_tail, replicates, workers

        def grow(generator: np.random.Generator, size: int) -> FittedTails:
            tails = grow_tails(
                generator, size, nodes, law.w, law.m, cutoff=law.cutoff, n_tail=n_tail
            )
            return self._fit(tails, np.full(size, law.w), np.full(size, law.m))

        self._chunks = list(
            run_replicates(
                grow,
                replicates,
                chunk=_CHUNK,
                seed=seed,
                label=_LABEL,
                key=law.cutoff,
                workers=workers,
            )
        )
        degrees = np.concatenate([chunk.tails.degrees for chunk in self._chunks])
        self._grid = np.unique(_steps(degrees))
        self._squares = self._sum_of_squares(self._grid)
        self.null_statistics = np.concatenate([self._null(chunk) for chunk in self._chunks])
        # A statistic has p <= LEVEL exactly when it exceeds this one.
        self.critical_value = float(np.sort(self.null_statistics)[-int(LEVEL * (replicates + 1))])

    def standardised_residuals(
        self, tail: Histograms
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The degrees above the cutoff at which the data's tail steps, and its residuals there."""
        fitted = FittedTails(tail, np.array([self.law.w]), np.array([self.law.m]))
        degrees, first = np.unique(_steps(tail.degrees), return_index=True)
        residuals = self._standardise(
            self._residuals(fitted)[0][first], self._sum_of_squares(degrees)
        )
        above = degrees > self.law.cutoff
        return degrees[above], residuals[above]

    def alternative_statistics(self, sensitivity: float) -> NDArray[np.float64]:
        """The statistics of the same networks, once the top ``sensitivity`` of the law is cut."""
        ceiling = self.law.ceiling(sensitivity)
        grid = np.append(self._grid[self._grid < ceiling], [ceiling, ceiling + 1])
        squares = np.append(self._squares[: grid.size - 2], self._sum_of_squares(grid[-2:]))

        def statistics(chunk: FittedTails) -> NDArray[np.float64]:
            lowered = self._fit(truncated(chunk.tails, ceiling), chunk.ws, chunk.ms)
            at = grid.searchsorted(_steps(lowered.tails.degrees))
            residuals = self._standardise(self._residuals(lowered)[0], squares[at])
            return _largest(residuals, lowered.tails)

        return np.concatenate([statistics(chunk) for chunk in self._chunks])

    def power(self, statistics: NDArray[np.float64]) -> float:
        return float(np.mean(statistics > self.critical_value))

    def _fit(
        self, tails: Histograms, ws: NDArray[np.float64], ms: NDArray[np.int64]
    ) -> FittedTails:
        return FittedTails(tails, *refit(tails, self.law.cutoff, ws, ms)[:2])

    def _null(self, chunk: FittedTails) -> NDArray[np.float64]:
        squares = self._squares[self._grid.searchsorted(_steps(chunk.tails.degrees))]
        variances = squares / self.replicates + 1 / self.n_tail
        return _largest(self._residuals(chunk)[0] / np.sqrt(variances), chunk.tails)

    def _standardise(
        self, residuals: NDArray[np.float64], squares: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        # A replicate counts towards its own variance, so any other sample must too.
        variances = (squares + residuals**2) / (self.replicates + 1) + 1 / self.n_tail
        return residuals / np.sqrt(variances)

    def _residuals(self, fitted: FittedTails) -> NDArray[np.float64]:
        out = np.empty((2, 2 * fitted.tails.degrees.size))
        own_residuals(*fitted.tails, self.law.cutoff, fitted.ws, fitted.ms, out[0], out[1])
        return out

    def _sum_of_squares(self, grid: NDArray[np.int64]) -> NDArray[np.float64]:
        squares = np.zeros(grid.size)
        for tails, ws, ms in self._chunks:
            add_squared_residuals(*tails, self.law.cutoff, ws, ms, grid, squares)
        return squares


def truncated(tails: Histograms, ceiling: int) -> Histograms:
    """The tails with every degree above ``ceiling`` lowered to it."""
    degrees = np.minimum(tails.degrees, ceiling)
    new = np.ones(degrees.size + 1, bool)
    new[1:-1] = degrees[1:] != degrees[:-1]
    new[tails.starts] = True
    kept = np.flatnonzero(new)
    return Histograms(
        kept.searchsorted(tails.starts),
        degrees[kept[:-1]],
        np.add.reduceat(tails.counts, kept[:-1]),
    )


def _steps(degrees: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each d followed by d + 1: the two sides of a step in the empirical distribution."""
    return np.stack([degrees, degrees + 1], axis=1).ravel()


def _largest(residuals: NDArray[np.float64], tails: Histograms) -> NDArray[np.float64]:
    """Each tail's largest absolute residual, which is zero for an empty tail."""
    largest = np.maximum.reduceat(np.append(np.abs(residuals), 0.0), 2 * tails.starts[:-1])
    return np.where(np.diff(tails.starts) > 0, largest, 0.0)
