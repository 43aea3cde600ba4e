"""The networks grown from a fitted law, and the statistics that they calibrate."""

import math
from functools import cached_property, partial

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.generate.price_growth import MOST_EDGES, Histograms, grow_tails
from hubtail.methods.price.result import LEVEL, SENSITIVITIES
from hubtail.price.fitting import FittedTails, fit_tails
from hubtail.price.kernels import (
    WORKING_ROWS,
    add_squared_residuals,
    largest_residuals,
    lower_to,
    variance_share,
    working_space,
)
from hubtail.price.law import PriceLaw
from hubtail.replicates import ordered_map, run_replicates

_LABEL = "de Solla Price test"
_NODES_WORTH_THREADS = 2000
_LARGEST_FULL_GRID = 10_000
_SHARES = np.linspace(0, 1, 1024) ** 4
_NONE = np.empty(0)

# A second bootstrap changes nothing of note when a cut lowers fewer nodes than this, or when the
# first already finds this much power.
_FEWEST_NOTICED_NODES = 3
_FULL_POWER = 0.99
_TELLING_LOSS = 5
"""The power is near one half, and most easily misjudged, when a cut lowers this many nodes."""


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
        key: str,
        workers: int | None,
    ) -> None:
        self.law, self.n_tail, self.replicates = law, n_tail, replicates
        self._regrow = partial(Bootstrap, replicates=replicates, seed=seed, workers=workers)
        self._each = partial(ordered_map, label=_LABEL, workers=workers)

        def grow(generator: np.random.Generator, size: int) -> FittedTails:
            tails = grow_tails(
                generator, size, nodes, law.w, law.m, cutoff=law.cutoff, n_tail=n_tail
            )
            return fit_tails(tails, law.cutoff, law.w, law.m)

        chunk = 200 if n_tail < _NODES_WORTH_THREADS else 50
        chunks = run_replicates(
            grow, replicates, chunk=chunk, seed=seed, label=_LABEL, key=key, workers=workers
        )
        self._chunks = list(chunks)
        degrees = np.concatenate([chunk.tails.degrees for chunk in self._chunks])
        self._grid = _variance_grid(degrees, law.cutoff)
        self._squares = self._sum_of_squares(self._grid)
        self._alternatives: dict[float, Floats] = {}
        # None stands for this one, whose networks would otherwise wait for a collection.
        self._judges: dict[float, Bootstrap | None] = {}
        self.null_statistics = np.concatenate(list(self._each(self._null, self._chunks)))
        # A statistic has p <= LEVEL exactly when it exceeds this one.
        self.critical_value = float(np.sort(self.null_statistics)[-int(LEVEL * (replicates + 1))])

    def standardised_residuals(self, tail: Histograms) -> tuple[Ints, Floats]:
        """The degrees above the cutoff at which the data's tail steps, and its residuals there."""
        degrees = _distinct(_steps(tail.degrees))
        degrees = degrees[degrees > self.law.cutoff]
        reaching = np.append(tail.counts[::-1].cumsum()[::-1], 0)
        surplus = reaching[tail.degrees.searchsorted(degrees)] - reaching[0] * self.law.at_least(
            degrees
        )
        residuals = surplus / math.sqrt(reaching[0])
        # A replicate counts towards its own variance, so any other sample must too.
        squares = self._sum_of_squares(degrees) + residuals**2
        return degrees, residuals / np.sqrt(squares / (self.replicates + 1) + 1 / self.n_tail)

    def alternative_statistics(self, sensitivity: float) -> Floats:
        """The statistics of the same networks, once the top ``sensitivity`` of the law is cut.

        The test judges a cut network against networks grown from its own fit, which is steeper
        than the law and varies less. Where that can matter, a second bootstrap is grown from the
        median fit to cut networks, and the statistics are rescaled to this one's critical value.
        """
        if sensitivity not in self._alternatives:
            noticeable = sensitivity * self.n_tail >= _FEWEST_NOTICED_NODES
            judge = self._judge_of(self._pivot(sensitivity)) if noticeable else self
            if sensitivity not in self._alternatives:
                self._keep(sensitivity, self._cut(sensitivity), judge)
        return self._alternatives[sensitivity]

    def _pivot(self, sensitivity: float) -> float:
        """The cut whose second bootstrap serves for this one. The usual ones share one."""
        if not SENSITIVITIES[0] <= sensitivity <= SENSITIVITIES[-1]:
            return sensitivity
        telling = (h for h in SENSITIVITIES if h * self.n_tail >= _TELLING_LOSS)
        return next(telling, SENSITIVITIES[-1])

    def _judge_of(self, sensitivity: float) -> "Bootstrap":
        if sensitivity not in self._judges:
            cut, judge = self._cut(sensitivity), self
            self._keep(sensitivity, cut, self)
            if self.power(sensitivity) < _FULL_POWER:
                typical = _median_law(cut, self.law.cutoff)
                if nodes := implied_nodes(typical, self.n_tail):
                    key = f"{typical.cutoff} {sensitivity}"
                    judge = self._regrow(typical, self.n_tail, nodes, key=key)
                    self._keep(sensitivity, cut, judge)
            self._judges[sensitivity] = None if judge is self else judge
        return self._judges[sensitivity] or self

    def _cut(self, sensitivity: float) -> list[FittedTails]:
        ceiling, law = self.law.ceiling(sensitivity), self.law

        def refit(chunk: FittedTails) -> FittedTails:
            return fit_tails(truncated(chunk.tails, ceiling), law.cutoff, law.w, law.m)

        return list(self._each(refit, self._chunks))

    def _keep(self, sensitivity: float, cut: list[FittedTails], judge: "Bootstrap") -> None:
        statistics = np.concatenate(list(self._each(judge._statistics_of, cut)))
        if judge is not self:
            statistics *= self.critical_value / judge.critical_value
        self._alternatives[sensitivity] = statistics

    def _statistics_of(self, other: FittedTails) -> Floats:
        """The statistics of other tails, as bootstraps from their own fits would give them.

        A residual takes the variance found here at the same fitted P(D >= d), not the same d, and
        scales it to its own tail's fit. Without that the power is overstated, since the cut tails
        that stray furthest are those whose fits vary most.
        """
        weight = 1 / (self.replicates + 1)
        return self._largest(other, _NONE, weight * self._squares_by_share, weight)

    @cached_property
    def _squares_by_share(self) -> Floats:
        """The sums of squares without what growth takes away, as ``largest_residuals`` wants."""
        squares = self._squares / variance_share(self._grid, self.law.w, self.law.gamma - 1)
        shares = np.append(self.law.at_least(self._grid), 0.0)
        return np.interp(_SHARES, shares[::-1], np.append(squares, 0.0)[::-1])

    def pvalue(self, statistic: float) -> float:
        return (1 + int((self.null_statistics >= statistic).sum())) / (1 + self.replicates)

    def power(self, sensitivity: float) -> float:
        return float(np.mean(self.alternative_statistics(sensitivity) > self.critical_value))

    def _null(self, chunk: FittedTails) -> Floats:
        squares = np.interp(_steps(chunk.tails.degrees), self._grid, self._squares)
        return self._largest(chunk, squares / self.replicates, _NONE, 0.0)

    def _largest(
        self, chunk: FittedTails, by_step: Floats, by_share: Floats, own_weight: float
    ) -> Floats:
        tails, ws, ms = chunk
        floor, largest = 1 / self.n_tail, np.empty(ws.size)
        work = working_space(tails.starts)
        largest_residuals(
            *tails, self.law.cutoff, ws, ms, by_step, by_share, own_weight, floor, work, largest
        )
        return largest

    def _sum_of_squares(self, grid: Ints) -> Floats:
        def squares(chunk: FittedTails) -> Floats:
            tails, ws, ms = chunk
            work, sums = np.zeros((WORKING_ROWS, ws.size)), np.zeros(grid.size)
            cursors = tails.starts[:-1].copy()
            add_squared_residuals(*tails, self.law.cutoff, ws, ms, grid, cursors, work, sums)
            return sums

        return sum(self._each(squares, self._chunks), np.zeros(grid.size))


def truncated(tails: Histograms, ceiling: int) -> Histograms:
    """The tails with every degree above ``ceiling`` lowered to it."""
    starts, degrees, counts = (column.copy() for column in tails)
    lower_to(ceiling, starts, degrees, counts)
    return Histograms(starts, degrees[: starts[-1]], counts[: starts[-1]])


def _variance_grid(degrees: Ints, cutoff: int) -> Ints:
    """The degrees at which variances are computed: every step of every tail, if they are few.

    Otherwise, among steps within 0.5% of each other in their distance from the cutoff, only the
    first and last are kept, and variances between those are interpolated.
    """
    steps = _distinct(degrees)
    steps = _distinct(np.concatenate([steps, steps + 1, [cutoff]]))
    if steps.size <= _LARGEST_FULL_GRID:
        return steps
    edges = np.diff(np.floor(200 * np.log1p(steps - cutoff)), prepend=-1, append=-1) != 0
    return steps[edges[:-1] | edges[1:]]


def _distinct(values: Ints) -> Ints:
    """As ``np.unique``, whose hashing is several times slower on these."""
    values = np.sort(values)
    return values[np.diff(values, prepend=-1) > 0]


def _median_law(chunks: list[FittedTails], cutoff: int) -> PriceLaw:
    w = np.median(np.concatenate([chunk.ws for chunk in chunks]))
    m = np.median(np.concatenate([chunk.ms for chunk in chunks]))
    return PriceLaw(float(w), round(m), cutoff)


def _steps(degrees: Ints) -> Ints:
    """Each d followed by d + 1: the two sides of a step in the empirical distribution."""
    return np.stack([degrees, degrees + 1], axis=1).ravel()
