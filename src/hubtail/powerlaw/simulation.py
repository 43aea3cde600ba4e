"""Replicates of a sample, drawn as histograms."""

import math

import numpy as np

from hubtail.arrays import Floats
from hubtail.errors import InputError
from hubtail.powerlaw import pooling
from hubtail.powerlaw.kernels import Batch, Draws, power_sums
from hubtail.powerlaw.pooling import Rows
from hubtail.powerlaw.searching import Search, without_draws
from hubtail.powerlaw.urn import Urn

LARGEST_REPLICATE = 50_000_000
"""The most distinct values that one replicate may be expected to hold."""
_NUMBERS_PER_CHUNK = 250_000
_RARE = 0.1
"""An integer that is expected less often than this is not worth a cell of the urn."""


def _chunk_size(numbers_each: float) -> int:
    """How many replicates to simulate in one go, for a few milliseconds of work."""
    return max(1, int(_NUMBERS_PER_CHUNK / (numbers_each + 10)))


class Resampler:
    """Replicates drawn from the data themselves."""

    def __init__(self, search: Search) -> None:
        self._rows = search.rows()
        if pooling.is_huge(self._rows.weights):
            self._rows = pooling.pool(self._rows, 0, dense=search.rules.discrete)
        self._urn = Urn(search.n, np.append(self._rows.weights, search.n_outside))
        self.chunk = _chunk_size(self._urn.cost)

    def draw(self, rng: np.random.Generator, size: int) -> Batch:
        return without_draws(self._rows, self._urn.draw(rng, size))


class NullModel:
    """Replicates that follow the fitted law from xmin on, and the data below it.

    The urn has a cell for each value below xmin and for each common integer of the tail. Two more
    count the values too small to matter, and those to be drawn singly from the rest of the law.
    In a huge sample the cells are pools, and only the largest values are drawn singly.
    """

    def __init__(self, search: Search, alpha: float, xmin: float) -> None:
        rules = search.rules
        split = int(search.values.searchsorted(xmin))
        n_tail = int(search.counts[split:].sum())
        common, expected, n_rare = np.empty(0), np.empty(0), float(n_tail)
        if rules.discrete:
            common, expected, n_rare = _common_integers(alpha, xmin, rules.xmax, n_tail)
        self._start = xmin + common.size
        body, head = search.rows(split), Rows.single(common, search.logs_of(common), expected)
        rows = body.joined(head)
        if pooling.is_huge(rows.weights, n_rare):
            body = pooling.pool(body, n_tail, dense=rules.discrete)
            rows = body.joined(pooling.pool(head, n_rare))
            edges, insets, shares = pooling.law_pools(
                alpha, self._start, rules.xmax, rules.discrete, n_rare
            )
            rows = rows.joined(Rows(edges[:-1], search.logs_of(edges[:-1]), insets, shares[:-1]))
            self._start, n_rare = float(edges[-1]), float(shares[-1])
        _check_size(n_rare)
        if rules.fixed and rows.values.size == 0:  # The search needs a row at xmin, even if empty.
            at_xmin = np.array([xmin])
            rows = Rows.single(at_xmin, search.logs_of(at_xmin), np.zeros(1))
        self._rows, self._alpha, self._origin = rows, alpha, search.origin
        self._urn = Urn(search.n, np.append(rows.weights, (search.n_outside, n_rare)))
        self.chunk = _chunk_size(self._urn.cost + n_rare)

    def draw(self, rng: np.random.Generator, size: int) -> Batch:
        counts = self._urn.draw(rng, size)
        n_draws = counts[:, -1].copy()
        spacings = rng.standard_exponential(n_draws.sum())
        draws = Draws(n_draws, spacings, self._alpha, self._start, self._origin)
        return Batch(self._rows.values, self._rows.logs, self._rows.insets, counts, draws)


def _common_integers(
    alpha: float, xmin: float, xmax: float, n_tail: int
) -> tuple[Floats, Floats, float]:
    """The integers from xmin that are worth a cell, their expected counts, and that of the rest."""
    peak = n_tail / power_sums(alpha, xmin, xmax)[0]
    size = span = xmax - xmin + 1
    if alpha > 0:
        reach = math.log(peak / _RARE) / alpha
        size = min(span, xmin * math.expm1(min(reach, 50.0)) + 1) if reach >= 0 else 0
    elif span * _RARE > n_tail:
        size = 0
    if size == 0:
        return np.empty(0), np.empty(0), n_tail
    _check_size(size)
    integers = xmin + np.arange(int(size) + (size < span), dtype=np.float64)
    pivot = xmin if alpha >= 0 else xmax
    expected = peak * np.exp(-alpha * np.log1p((integers - pivot) / pivot))
    if size == span:
        return integers, expected, 0.0
    return integers[:-1], expected[:-1], expected[-1] * power_sums(alpha, integers[-1], xmax)[0]


def _check_size(n_values: float) -> None:
    if n_values > LARGEST_REPLICATE:
        raise InputError(
            f"Each replicate would hold about {n_values:,.0f} distinct values, above the limit of "
            f"{LARGEST_REPLICATE:,}. Raise xmin, or test a random subsample. For the fit alone, "
            "use hubtail.fit (command line: --replicates 0)."
        )


class ValueReplicates:
    """Replicates of a sample of exact values. They try the data's own ``xmin`` first."""

    def __init__(self, search: Search, alpha: float, xmin: float, *, null: bool) -> None:
        self._search, self._hint = search, search.log_at(xmin)
        self._source = NullModel(search, alpha, xmin) if null else Resampler(search)
        self.chunk = self._source.chunk

    def estimate(self, rng: np.random.Generator, size: int, threshold: float) -> Floats:
        batch = self._source.draw(rng, size)
        return self._search.fit_batch(batch, hint=self._hint, threshold=threshold)
