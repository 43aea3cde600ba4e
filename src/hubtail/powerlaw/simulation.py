"""Replicates of a sample, drawn as histograms."""

import math

import numpy as np

from hubtail.errors import InputError
from hubtail.powerlaw.kernels import power_sums
from hubtail.powerlaw.searching import Batch, Counts, Search

LARGEST_REPLICATE = 50_000_000
"""The most distinct values that one replicate may be expected to hold."""
_VALUES_PER_CHUNK = 150_000
_LEAST_EXPECTED_COUNT = 1.0
"""An integer that is rarer than this is cheaper to draw one observation at a time."""


def chunk_size(values_each: float) -> int:
    """How many replicates to simulate in one go, for a few milliseconds of work."""
    return max(1, int(_VALUES_PER_CHUNK / (values_each + 10)))


class Urn:
    """Draws with replacement from a histogram."""

    def __init__(self, counts: Counts) -> None:
        total = int(counts.sum())
        self._size = counts.size
        # A binomial for each distinct value costs as much as picking several observations.
        self._owners = (
            np.repeat(np.arange(counts.size), counts) if total < 5 * counts.size else None
        )
        self._shares = counts / max(total, 1)

    def draw(self, rng: np.random.Generator, totals: Counts) -> Counts:
        """A row of counts for each of ``totals``."""
        if not totals.any():
            return np.zeros((totals.size, self._size), np.int64)
        if self._owners is None:
            return rng.multinomial(totals, self._shares)
        cells = self._owners[rng.integers(self._owners.size, size=totals.sum())]
        cells += np.repeat(np.arange(totals.size) * self._size, totals)
        return np.bincount(cells, minlength=totals.size * self._size).reshape(totals.size, -1)


class Resampler:
    """Replicates drawn from the data themselves."""

    def __init__(self, search: Search) -> None:
        self._search, self._urn = search, Urn(search.counts)
        self._share = int(search.counts.sum()) / search.n
        self.chunk = chunk_size(search.values.size)

    def draw(self, rng: np.random.Generator, size: int) -> Batch:
        search = self._search
        counts = self._urn.draw(rng, rng.binomial(search.n, self._share, size))
        return Batch.of_counts(search.values, search.logs, counts)


class NullModel:
    """Replicates that follow the fitted law from xmin on, and the data below it."""

    def __init__(self, search: Search, alpha: float, xmin: float) -> None:
        rules = search.rules
        split = search.values.searchsorted(xmin)
        n_body, n_tail = int(search.counts[:split].sum()), int(search.counts[split:].sum())
        self._n, self._alpha, self._body = search.n, alpha, Urn(search.counts[:split])
        self._parts = np.array([search.n - n_body - n_tail, n_body, n_tail]) / search.n

        # The common integers at the start of the tail get a count each. The rest are drawn singly.
        n_common, share_rare = 0, 1.0
        if rules.discrete:
            norm = power_sums(alpha, xmin, rules.xmax)[0]
            n_common = _count_common(alpha, xmin, rules.xmax, n_tail / norm, n_tail)
            _check_size(n_common)
        common = xmin + np.arange(n_common)
        logs = search.logs_of(common)
        self._start, self._shares = xmin + n_common, np.ones(1)
        if n_common:
            shares = np.exp(-alpha * (logs - (logs[0] if alpha >= 0 else logs[-1]))) / norm
            share_rare = max(0.0, 1 - shares.sum())
            self._has_rare = self._start <= rules.xmax
            self._shares = np.append(shares, share_rare) if self._has_rare else shares
            self._shares /= self._shares.sum()
        _check_size(n_tail * share_rare)

        # A fixed xmin keeps its row in the table, even if no draw can land exactly on it.
        self._n_common = n_common
        own = split + (rules.fixed and not n_common)
        self._values = np.append(search.values[:own], common)
        self._logs = np.append(search.logs[:own], logs)
        self.chunk = chunk_size(self._values.size + n_tail * share_rare)

    def draw(self, rng: np.random.Generator, size: int) -> Batch:
        _, n_body, n_tail = rng.multinomial(self._n, self._parts, size).T
        body = self._body.draw(rng, n_body)
        counts = np.zeros((size, self._values.size), np.int64)
        counts[:, : body.shape[1]] = body
        n_draws = n_tail.copy()
        if self._n_common:
            common = rng.multinomial(n_tail, self._shares)[:, : self._n_common]
            counts[:, body.shape[1] :] = common
            n_draws -= common.sum(axis=1)
        spacings = rng.standard_exponential(n_draws.sum())
        return Batch(self._values, self._logs, counts, n_draws, spacings, self._alpha, self._start)


def _count_common(alpha: float, xmin: float, xmax: float, peak: float, n_tail: int) -> int:
    """How many integers from xmin on to count, if the likeliest is expected ``peak`` times."""
    span = xmax - xmin + 1
    if alpha <= 0:
        return int(span) if span <= n_tail else 0
    reach = math.log(peak / _LEAST_EXPECTED_COUNT) / alpha
    return int(min(span, xmin * math.expm1(min(reach, 50.0)) + 1)) if reach >= 0 else 0


def _check_size(n_values: float) -> None:
    if n_values > LARGEST_REPLICATE:
        raise InputError(
            f"Each replicate would hold about {n_values:,.0f} distinct values, above the limit of "
            f"{LARGEST_REPLICATE:,}. Raise xmin, or test a random subsample."
        )
