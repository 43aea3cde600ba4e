"""The first question: are there hubs? An exponential tail is the yardstick for having none."""

import math
from dataclasses import dataclass

from hubtail.conclusion.ranks import Ranks
from hubtail.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Dispersion(Result):
    """How widely the values from ``xmin`` on are spread, against an exponential tail's spread."""

    _exported = ("limit",)

    xmin: float
    n_tail: int
    ratio: float
    """Their variance over that of an exponential (or geometric) law with the same mean."""

    @property
    def limit(self) -> float:
        """A tenth more than the exponential's, plus three standard errors."""
        return 1.1 + 3 * self._error

    @property
    def margin(self) -> float:
        """How far it is from the limit, in log-likelihood."""
        return ((self.limit - self.ratio) / self._error) ** 2 / 2

    @property
    def _error(self) -> float:
        return 2 / math.sqrt(self.n_tail)


def dispersions(ranks: Ranks) -> tuple[Dispersion, ...]:
    """Of all the values, of those from the median on, and of the top tenth."""
    starts = (ranks.values[0], ranks.median, ranks.largest(ranks.n // 10 + 1))
    return tuple(_dispersion(ranks, ranks.start(float(start))) for start in starts)


def _dispersion(ranks: Ranks, start: int) -> Dispersion:
    values, counts = ranks.values[start:], ranks.counts[start:]
    n_tail, unit = int(counts.sum()), values[-1]
    excess = (values - values[0]) / unit
    mean = float(counts @ excess) / n_tail
    variance = float(counts @ (excess - mean) ** 2) / n_tail
    ratio = variance / (mean * (mean + ranks.step / unit)) if variance else 0.0
    return Dispersion(xmin=float(values[0]), n_tail=n_tail, ratio=float(ratio))


def exponential_reach(ranks: Ranks, n_zeros: int) -> float:
    """What the largest value of an exponential sample with this mean passes once in 10,000."""
    n = ranks.n + n_zeros
    return max(float(ranks.values @ (ranks.counts / n)), ranks.step) * math.log(10_000 * n)
