"""The measurements on which hubtail's conclusion rests. None of them is random."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.conclusion.shifted import fit_shifted
from hubtail.powerlaw.laws import Tail, fit_law
from hubtail.results import Result

RIVALS = ("lognormal", "weibull", "cutoff")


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
        return 1.1 + 6 / math.sqrt(self.n_tail)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Contest(Result):
    """A shifted power law and its three rivals, each fitted to the values from ``xmin`` on."""

    _exported = ("rival", "ks_limit")

    xmin: float
    n_tail: int
    span: float
    """The largest value over xmin."""
    gamma: float
    shift: float
    """The fitted law falls as (x + shift)^-gamma."""
    leads: dict[str, float]
    """Each rival's log-likelihood less the power law's."""
    ks: float
    """The Kolmogorov-Smirnov distance of the power law or, if that misfits, the lesser of it
    and the best rival's."""

    @property
    def rival(self) -> str:
        return max(self.leads, key=self.leads.__getitem__)

    @property
    def ks_limit(self) -> float:
        """About the 1% point of that distance, for a law with two fitted parameters."""
        return 1 / math.sqrt(self.n_tail)


class Tails:
    """The upper parts of a histogram of positive values."""

    def __init__(self, values: Floats, counts: Ints, discrete: bool) -> None:
        self.values, self.counts = values, counts
        # Counts in another unit, and rounded measurements, are fitted as whole numbers of steps.
        step = _common_step(values, counts, discrete)
        self.discrete, self.step = step is not None, step or 1.0
        self._steps = np.rint(values / step) if step else values
        self._ranks = np.cumsum(counts)
        self.n = int(counts.sum())

    def quantile(self, share: float) -> int:
        """The position of the value that ``share`` of the observations do not exceed."""
        return int(self._ranks.searchsorted(share * self.n))

    def size(self, start: int) -> int:
        return self.n - (int(self._ranks[start - 1]) if start else 0)

    def halvings(self) -> list[int]:
        """The starts of the tails above the median, the upper quartile, the top eighth..."""
        starts = {self.quantile(1 - 0.5**step) + 1 for step in range(1, self.n.bit_length())}
        return sorted(start for start in starts if start < self.values.size)

    def dispersion(self, start: int) -> Dispersion:
        n_tail, unit = self.size(start), self._steps[-1]
        weights = self.counts[start:] / n_tail
        excess = (self._steps[start:] - self._steps[start]) / unit
        mean = float(weights @ excess)
        variance = float(weights @ (excess - mean) ** 2)
        ratio = variance / (mean * (mean + self.discrete / unit)) if variance else 0.0
        return Dispersion(xmin=float(self.values[start]), n_tail=n_tail, ratio=float(ratio))

    def tail(self, start: int) -> Tail:
        """The tail to which laws are fitted, in units of ``step``."""
        values = self._steps[start:]
        return Tail(values, self.counts[start:], float(values[0]), discrete=self.discrete)

    def contest(self, start: int) -> Contest:
        tail = self.tail(start)
        values, counts = tail.values, tail.counts
        shifted = fit_shifted(values, counts, self.discrete)
        rivals = {name: fit_law(name, tail) for name in RIVALS}
        leads = {
            name: float(counts @ law.logpdf(values)) - shifted.loglik
            for name, law in rivals.items()
        }
        ks = _distance(tail, shifted.at_least)
        if ks**2 * tail.n > 1:  # The rival's distance matters only if the power law misfits.
            best = rivals[max(leads, key=leads.__getitem__)]
            ks = min(ks, _distance(tail, lambda x: best.sf(x - self.discrete)))
        return Contest(
            xmin=float(self.values[start]),
            n_tail=tail.n,
            span=float(values[-1] / values[0]),
            gamma=shifted.gamma,
            shift=(shifted.scale - shifted.xmin) * self.step,
            leads=leads,
            ks=ks,
        )


def _common_step(values: Floats, counts: Ints, discrete: bool) -> float | None:
    """The unit of which every value is a whole multiple, if there is one and values often tie."""
    if discrete:
        return float(np.gcd.reduce(values.astype(np.int64))) or 1.0
    if not 1 < values.size <= counts.sum() / 2:
        return None
    step = float(np.diff(values, prepend=0).min())
    if step < values[-1] / 1e9:
        return None
    step = float(values[-1] / np.rint(values[-1] / step))  # A gap has lost digits; this has not.
    return step if np.abs(values / step - np.rint(values / step)).max() < 1e-3 else None


def _distance(tail: Tail, at_least: Callable[[Floats], Floats]) -> float:
    above = tail.n - np.cumsum(tail.counts)
    before = at_least(tail.values) - (above + tail.counts) / tail.n
    after = at_least(tail.values + tail.discrete) - above / tail.n
    return float(max(np.abs(before).max(), np.abs(after).max()))
