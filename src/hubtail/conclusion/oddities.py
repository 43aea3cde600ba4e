"""What no smooth law describes: hubs far above the rest, pile-ups on one value, and caps."""

import math
from dataclasses import dataclass

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.conclusion.ranks import Ranks
from hubtail.results import Result

_BY_CHANCE = 1e-6
"""Hundreds of places are tried for a pile-up or a cap, so each must be this improbable."""
_HALF_OCTAVE = math.sqrt(2)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class PileUp(Result):
    """More than half of the nodes in a half octave have one value, or lie within 2% below it."""

    at: float
    count: int


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Cap(Result):
    """A value that no node passes, or under a fifth of those that the trend below it expects."""

    at: float
    n_above: int
    n_missing: int
    """About how many nodes it holds back."""


def top_few(n: int) -> int:
    """How many of the largest values count as the top few: 3, and more in a large sample."""
    return max(3, math.isqrt(n) // 30)


def outliers(ranks: Ranks) -> Floats:
    """The top few values, largest first, if a gap too wide for the tail sets them apart.

    Under a power law, k times the logarithmic gap below rank k is exponential, with one mean for
    every k. A gap of three such means has a chance of 5%; past rank 3 it must be k means.
    """
    most = min(max(10, top_few(ranks.n)), ranks.n // 10)
    if not most:
        return ranks.values[:0]
    rank = np.arange(1, min(4 * most + 1, ranks.n))
    sizes = ranks.largest(np.append(rank, rank[-1] + 1))
    gaps = -np.diff(np.log(sizes))
    usual = float(np.mean((rank * gaps)[most:]))
    wide = gaps > np.maximum(3 * usual / np.minimum(rank, 3), math.log(1.5))
    return sizes[: rank[:most][wide[:most]].max(initial=0)]


def _places(ranks: Ranks) -> Floats:
    """Where a pile-up or a cap may be: past the body, at every value or at one in each 0.5%."""
    values = ranks.values[ranks.start(max(2 * ranks.median, 15 * ranks.step)) :]
    cell = np.floor(np.log(values) / 0.005)
    return values[np.diff(cell, append=np.inf) > 0]


def pile_up(ranks: Ranks) -> PileUp | None:
    """The most improbable pile-up. Heaping on round numbers is too mild to count."""
    places = _places(ranks)
    width = np.maximum(0.02 * places, ranks.step)
    if ranks.step:
        width = ranks.step * np.floor(width / ranks.step)
    # Half of the neighbourhood lies above, unless the values end first.
    high = np.minimum(places * _HALF_OCTAVE**0.5, ranks.values[-1])
    low = high / _HALF_OCTAVE
    piled = ranks.above(places - width + ranks.step / 2) - ranks.above(places)
    others = ranks.above(low) - ranks.above(high) - piled
    # On a coarse grid, as of rounded magnitudes, every value would be a pile-up.
    distinct = ranks.values.searchsorted(high, "right") - ranks.values.searchsorted(low)
    found = np.flatnonzero((piled > others) & (distinct > 3))
    if found.size:
        from scipy.special import bdtr  # Slow to load, and seldom needed.

        found = found[bdtr(others, piled + others, 1 - width / (high - low))[found] < _BY_CHANCE]
    if not found.size:
        return None
    best = found[np.argmax(piled[found] / (others[found] + 1))]
    near = slice(ranks.start(places[best] - width[best]), ranks.start(places[best]) + 1)
    commonest = ranks.values[near][np.argmax(ranks.counts[near])]
    return PileUp(at=float(commonest), count=int(piled[best]))


def cap(ranks: Ranks) -> Cap | None:
    """The value past which by far the fewest go, or one on which the largest nodes all lie."""
    places = _places(ranks)
    if not places.size:
        return None
    reached = ranks.above(places * _HALF_OCTAVE ** np.arange(-3, 1)[:, None])
    # Of the nodes that enter a half octave, how many pass it: the two before, and this one.
    entered = np.array([reached[0] + reached[1], reached[2]])
    passed = np.array([reached[1] + reached[2], reached[3]])
    usual = passed[0] / entered[0]
    surprise = _entropy(passed.sum(0), entered.sum(0)) - _entropy(passed, entered).sum(0)
    sharp = (usual > 0.35) & (5 * passed[1] < usual * entered[1])
    sharp &= 15 * passed[1] < reached[0]  # Or it is only the way down from a bump.
    if (found := np.flatnonzero(sharp & (surprise > -math.log(_BY_CHANCE)))).size:
        best = found[np.argmax(surprise[found])]
        missing = usual[best] * entered[1, best] - passed[1, best]
        return Cap(at=float(places[best]), n_above=int(passed[1, best]), n_missing=round(missing))
    largest, tied = float(ranks.values[-1]), int(ranks.counts[-1])
    # Under an exponent of 4 or less, the next node ties with the largest by this chance.
    tie = 3 * (ranks.step or largest - ranks.values[-2]) / largest
    if tied >= 3 and (tied - 1) * math.log(tie) < math.log(1e-3):
        return Cap(at=largest, n_above=0, n_missing=tied)
    return None


def _entropy(successes: Ints, trials: Ints) -> Floats:
    """Minus the greatest binomial log-likelihood."""
    counts = np.array([trials, successes, trials - successes])
    whole, passed, failed = counts * np.log(np.maximum(counts, 1))
    return whole - passed - failed
