"""A sample laid out for the compiled search, which fits it and its replicates alike."""

import math

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import NoEstimateError
from hubtail.powerlaw import kernels
from hubtail.powerlaw.kernels import Batch, Candidates, Draws, Family
from hubtail.powerlaw.laws import Tail
from hubtail.powerlaw.pooling import OVERSHOOT, OVERSHOOT_IN_A_SEARCH, Rows
from hubtail.powerlaw.rules import Rules, highest_xmin
from hubtail.sample import Sample


def without_draws(rows: Rows, counts: Ints) -> Batch:
    none = Draws(np.zeros(len(counts), np.int64), np.empty(0), math.nan, math.nan, math.nan)
    return Batch(rows.values, rows.logs, rows.insets, counts, none)


class Search:
    """The ``values`` that can lie in a tail, with their ``counts`` and ``logs``.

    ``n`` counts every positive observation up to xmax, ``n_outside`` of them below any xmin.
    """

    def __init__(self, sample: Sample, rules: Rules) -> None:
        values, counts = sample.positive()
        start, stop = values.searchsorted(rules.low), values.searchsorted(rules.xmax, "right")
        self.n = int(counts[:stop].sum())
        self.n_outside = int(counts[:start].sum())
        values, counts = values[start:stop], counts[start:stop]
        if values.size < 2:
            raise NoEstimateError(_too_few_values(values, rules))
        if rules.fixed and values[0] > rules.low:
            values, counts = np.append(rules.low, values), np.append(0, counts)
        self.rules, self.values, self.counts = rules, values, counts
        # Logs from the top keep their precision where the tail is shortest, in any unit.
        self.origin = float(values[-1])
        self.logs = self.logs_of(values)
        self._highest_value = highest_xmin(values, counts, rules)
        log_high, log_xmax = self.logs_of(np.array([self._highest_value, rules.xmax])).tolist()
        self.family = Family(rules.discrete, rules.xmax, log_xmax, rules.max_alpha, 0.0)
        self._highest = self._highest_value if rules.discrete else log_high

    def logs_of(self, values: Floats) -> Floats:
        logs = np.empty_like(values)
        kernels.log_ratios(values, self.origin, logs)
        return logs

    def best(self) -> list[float]:
        """The estimate for the data, in the columns that ``kernels`` names."""
        if not self.rules.fixed and self.values[0] > self._highest_value:
            raise NoEstimateError(self._no_candidate())
        return self.fit_batch(self._data())[0].tolist()

    def fit_batch(
        self,
        batch: Batch,
        *,
        hint: float = -math.inf,
        threshold: float = math.inf,
        table: Floats | None = None,
    ) -> Floats:
        """An estimate for each sample. ``hint`` is the log of a likely xmin."""
        rows = batch.values.size + int(batch.draws.sizes.max()) + 1
        overshoot = OVERSHOOT if self.rules.fixed else OVERSHOOT_IN_A_SEARCH
        estimates = np.empty((len(batch.counts), 6))
        kernels.search(
            batch,
            self.family._replace(overshoot=overshoot if batch.insets.any() else 0.0),
            Candidates(self.rules.fixed, self._highest, hint),
            threshold,
            np.empty((rows, 5)) if table is None else table,
            np.empty((rows, 4)),
            estimates,
        )
        return estimates

    def tail(self, xmin: float) -> Tail:
        first = self.values.searchsorted(xmin)
        first += self.counts[first] == 0  # A fixed xmin need not be an observed value.
        kept = self.values[first:], self.counts[first:]
        return Tail(*kept, float(xmin), self.rules.xmax, self.rules.discrete)

    def log_at(self, value: float) -> float:
        return float(self.logs[self.values.searchsorted(value)])

    def profile(self, chosen: float, points: int) -> tuple[Floats, Floats, Floats, Ints]:
        """xmin, alpha, distance and tail size, at ``chosen`` and about ``points`` candidates."""
        table = np.empty((self.values.size + 1, 5))
        self.fit_batch(self._data(), threshold=2.0, table=table)  # Any distance ends this search.
        keys = self.values if self.rules.discrete else self.logs
        size = 1 if self.rules.fixed else int(keys[:-1].searchsorted(self._highest, "right"))
        rows = np.arange(size)
        if size > points:
            # Half are spread evenly over log xmin, and half over the ranks.
            levels = np.linspace(self.logs[0], self.logs[size - 1], points // 2)
            ranks = np.linspace(0, size - 1, points // 2).astype(np.int64)
            by_level = self.logs.searchsorted(levels)
            rows = np.unique(np.r_[by_level, ranks, self.values.searchsorted(chosen)])
        found = np.empty((rows.size, 6))
        kernels.profile(
            table, np.empty((len(table), 4)), self.values.size, rows, self.family, found
        )
        n_tail = table[rows, kernels.ABOVE].astype(np.int64)
        return self.values[rows], found[:, kernels.ALPHA], found[:, kernels.KS], n_tail

    def rows(self, stop: int | None = None) -> Rows:
        return Rows.single(self.values[:stop], self.logs[:stop], self.counts[:stop].astype(float))

    def _data(self) -> Batch:
        rows = Rows.single(self.values, self.logs, np.empty(0))  # Nothing is drawn from them.
        return without_draws(rows, self.counts[np.newaxis])

    def _no_candidate(self) -> str:
        rules = self.rules
        if self.values[0] > rules.high:
            return (
                f"No value lies in the range for xmin, {rules.low:g} to {rules.high:g}. "
                f"Widen it to the next value, {self.values[0]:g}, or fix xmin at one number."
            )
        return (
            f"The only values up to xmax are {self.values[0]:g} and {self.values[1]:g}, which a "
            "power law matches exactly whatever their counts. Raise xmax, or leave it out."
        )


def _too_few_values(values: Floats, rules: Rules) -> str:
    where = f" from xmin = {rules.low:g}" if rules.low > 0 else ""
    where += f" up to xmax = {rules.xmax:g}" if rules.xmax < math.inf else ""
    found = f"Every positive value{where} is {values[0]:g}" if values.size else None
    return (
        f"{found or f'There is no positive value{where}'}, so there is no exponent to estimate. "
        f"A fit needs two different positive values{': widen the limits' if where else ''}."
    )
