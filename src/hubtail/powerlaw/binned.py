"""The fit of counts in bins, and its replicates, after Virkar and Clauset (2014)."""

import math
from itertools import pairwise

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import NoEstimateError, OptionError
from hubtail.powerlaw import kernels
from hubtail.powerlaw.kernels import ALPHA, KS, LOGLIK, N_TAIL, XMIN, Bins, Family
from hubtail.powerlaw.laws import Tail
from hubtail.powerlaw.rules import Rules, highest_xmin
from hubtail.sample import BinnedSample

_BINS_PER_CHUNK = 5000
_SAME_EDGE = 1e-9


class BinSearch:
    """The ``edges`` from the least xmin to the end of the law, and the ``counts`` between them.

    ``n`` counts every observation up to xmax, ``n_outside`` of them below any xmin.
    """

    def __init__(self, sample: BinnedSample, rules: Rules) -> None:
        edges, counts = sample.edges, sample.bin_counts
        if rules.xmax < math.inf:
            stop = _edge_at(edges, rules.xmax, "xmax", included=rules.discrete)
            edges, counts = edges[: stop + 1], counts[:stop]
        elif edges[-1] < math.inf:  # Nothing was seen there, but the law goes on.
            edges, counts = np.append(edges, math.inf), np.append(counts, 0)
        start = int(max(edges.searchsorted(rules.low), edges[0] == 0))
        if rules.fixed:
            start = _edge_at(edges, rules.low, "xmin")
        self.n, self.n_outside = int(counts.sum()), int(counts[:start].sum())
        self.rules, self.edges, self.counts = rules, edges[start:].copy(), counts[start:].copy()
        filled = np.flatnonzero(self.counts)
        if filled.size < 2 or filled[-1] - (0 if rules.fixed else filled[0]) < 2:
            raise NoEstimateError(
                "A fit needs a tail of three bins or more, above zero and within any xmin and "
                "xmax, and values in at least two of them. Use narrower bins, or wider limits."
            )
        highest = highest_xmin(self.edges[filled], self.counts[filled], rules)
        if self.edges[-1] == math.inf:
            # A tail that lies mostly in an open bin is close to a law with any alpha.
            mostly_closed = self.counts[::-1].cumsum()[::-1] >= 2 * self.counts[-1]
            highest = min(
                highest, self.edges[:-1][mostly_closed].max(initial=self.edges[filled[0]])
            )
        if not rules.fixed and self.edges[filled[0]] > highest:
            raise NoEstimateError(
                f"No bin with values starts in the range for xmin, {rules.low:g} to "
                f"{rules.high:g}. Widen it to {self.edges[filled[0]]:g}."
            )
        self._n_candidates = 0 if rules.fixed else int(self.edges.searchsorted(highest, "right"))
        self._family = Family(
            rules.discrete, rules.xmax, math.log(rules.xmax), rules.max_alpha, 0.0
        )

    def best(self) -> list[float]:
        """The estimate for the data, in the columns that ``kernels`` names."""
        (estimate,) = self.fit_rows(self.counts[np.newaxis])
        first = int(self.edges.searchsorted(estimate[XMIN]))
        estimate[LOGLIK] = self.counts[first:] @ self.log_shares(estimate[ALPHA], first)
        return estimate.tolist()

    def fit_rows(self, counts: Ints, hint: int = 0, alpha: float = 2.0) -> Floats:
        """An estimate for each row of counts. ``hint`` and ``alpha`` say where to start."""
        return self._fit(Bins(self.edges, self._n_candidates, hint, alpha), counts)

    def log_shares(self, alpha: float, first: int) -> Floats:
        """The log-probability of each bin, under the power law that starts at edge ``first``."""
        edges, discrete = self.edges[first:], self.rules.discrete
        bins = pairwise(edges)
        logs = np.array([kernels.bin_moments(alpha, *ends, discrete)[0] for ends in bins])
        return logs - np.logaddexp.reduce(logs)

    def tail(self, xmin: float) -> Tail:
        filled = np.flatnonzero((self.counts > 0) & (self.edges[:-1] >= xmin))
        lows, widths = self.edges[filled], np.diff(self.edges)[filled]
        xmax = float(self.edges[-1] - self.rules.discrete)
        return Tail(lows, self.counts[filled], float(xmin), xmax, self.rules.discrete, widths)

    def profile(self, chosen: float, points: int) -> tuple[Floats, Floats, Floats, Ints]:
        """xmin, alpha, distance and tail size, at ``chosen`` and about ``points`` candidates."""
        filled = np.flatnonzero(self.counts)
        firsts = filled[(filled < self._n_candidates) & (filled + 2 <= filled[-1])]
        firsts = np.union1d(firsts[:: 1 + firsts.size // points], self.edges.searchsorted(chosen))
        found = np.concatenate(
            [self._fit(Bins(self.edges[at:], 0, 0, 2.0), self.counts[None, at:]) for at in firsts]
        )
        return found[:, XMIN], found[:, ALPHA], found[:, KS], found[:, N_TAIL].astype(np.int64)

    def _fit(self, bins: Bins, counts: Ints) -> Floats:
        estimates = np.empty((len(counts), 6))
        bins = bins._replace(alpha=min(bins.alpha, self.rules.max_alpha))
        kernels.search_bins(bins, np.ascontiguousarray(counts), self._family, estimates)
        return estimates


class BinReplicates:
    """Each is one multinomial draw over the same bins."""

    def __init__(self, search: BinSearch, alpha: float, xmin: float, *, null: bool) -> None:
        self._search, self._alpha = search, alpha
        self._first = first = int(search.edges.searchsorted(xmin))
        expected = search.counts.astype(np.float64)
        if null:
            expected[first:] = expected[first:].sum() * np.exp(search.log_shares(alpha, first))
        shares = np.append(expected, search.n_outside)
        self._shares = shares / shares.sum()
        self.chunk = max(1, _BINS_PER_CHUNK // shares.size)

    def estimate(self, rng: np.random.Generator, size: int, threshold: float) -> Floats:
        counts = rng.multinomial(self._search.n, self._shares, size)[:, :-1]
        return self._search.fit_rows(counts, self._first, self._alpha)


def _edge_at(edges: Floats, value: float, option: str, *, included: bool = False) -> int:
    """The position of the edge at ``value`` or, if that is ``included`` in a bin, just past it."""
    allowed = edges - included
    at = int(np.abs(allowed - value).argmin())
    if not math.isclose(allowed[at], value, rel_tol=_SAME_EDGE):
        what = "the last whole number of a bin" if included else "the edge of a bin"
        raise OptionError(
            f"{option} must be {what}. The nearest to {value:g} is {allowed[at]:.12g}."
        )
    return at
