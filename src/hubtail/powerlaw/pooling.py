"""Pools of neighbouring values, which stand for them in the replicates of a huge sample.

A pool holds about a thousandth of the values above it, so the largest stay single and the number
of rows grows only with the logarithm of the sample's size. How many values fall in each pool is
drawn exactly, which makes a replicate's survival curve exact at the start of every pool. Only
there is the distance measured, with a correction for what that misses, and only there may the
tail start.
"""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.powerlaw.kernels import FINENESS
from hubtail.powerlaw.laws import PowerLaw
from hubtail.powerlaw.urn import HEAVY
from hubtail.sample import LARGEST_INTEGER

MOST_EXACT = 50_000
"""Replicates of up to this many distinct values are not pooled, unless most are repeated."""
OVERSHOOT = 0.5826
"""How far a random walk's maximum exceeds that on a grid, over the root of the grid's step.

It is -zeta(1/2) / sqrt(2 pi): Siegmund's continuity correction.
"""
OVERSHOOT_IN_A_SEARCH = OVERSHOOT / 2
"""Fewer candidates raise the least distance, which offsets about half. That share is measured."""


class Rows(NamedTuple):
    """Single values and pools, ascending. A pool goes by its first value."""

    values: Floats
    logs: Floats
    insets: Floats
    """How far a pool's mean log lies above that of its first value. For a single value, 0."""
    weights: Floats
    """How many observations are expected in each."""

    @classmethod
    def single(cls, values: Floats, logs: Floats, weights: Floats) -> "Rows":
        return cls(values, logs, np.zeros(values.size), weights)

    def joined(self, higher: "Rows") -> "Rows":
        return Rows(*map(np.append, self, higher))


def is_huge(weights: Floats, n_draws: float = 0) -> bool:
    """Whether to pool replicates with these expected counts, and ``n_draws`` more single values."""
    work = np.minimum(weights, HEAVY).sum()  # A value that is often repeated costs more to draw.
    return bool(weights.size + n_draws > MOST_EXACT or work > 6 * MOST_EXACT)


def pool(rows: Rows, n_above: float, *, dense: bool = False) -> Rows:
    """Pool single values, beyond which lie ``n_above`` more.

    With ``dense``, they are integers, and a tie is no step if the next integers tie as often.
    """
    if rows.values.size == 0:
        return rows
    weights = rows.weights
    ranks = weights[::-1].cumsum()[::-1] + n_above
    # Ties make a step in the curve. One that stands out from a pool's own noise must stay visible.
    steps = weights
    if dense:
        adjacent = np.diff(rows.values) == 1
        below, above = np.append(0, weights[:-1] * adjacent), np.append(weights[1:] * adjacent, 0)
        steps = np.abs(weights - (below + above) / 2)
    alone = ((steps > 1) & (steps * steps * FINENESS > ranks)) | (weights == 0)
    levels = np.floor(FINENESS * np.log(np.maximum(ranks, 1)))
    firsts = np.flatnonzero(np.append(True, (np.diff(levels) != 0) | alone[1:] | alone[:-1]))
    totals = np.add.reduceat(weights, firsts)
    offsets = rows.logs - np.repeat(rows.logs[firsts], np.diff(firsts, append=weights.size))
    insets = np.add.reduceat(weights * offsets, firsts) / np.where(totals > 0, totals, 1)
    return Rows(rows.values[firsts], rows.logs[firsts], insets, totals)


def law_pools(
    alpha: float, start: float, xmax: float, discrete: bool, n: float
) -> tuple[Floats, Floats, Floats]:
    """Pools for all but the largest of ``n`` draws from a power law, which seldom repeat.

    Return the edges, the pools' insets, and the number expected from each edge to the next. The
    last of those is for the draws beyond all pools.
    """
    if n <= FINENESS:
        return np.array([start]), np.empty(0), np.array([n])
    # Integers so sparse follow the continuous law on their unit cells.
    half = 0.5 if discrete else 0.0
    law = PowerLaw(alpha=alpha, xmin=start - half, xmax=xmax + half)
    depths = np.arange(1, FINENESS * math.log(n / FINENESS)) / FINENESS
    edges = law.ppf(-np.expm1(-depths))
    edges = np.unique(np.append(start, np.ceil(edges) if discrete else np.maximum(edges, start)))
    edges = edges[edges < min(xmax, LARGEST_INTEGER / 2 if discrete else math.inf)]
    if edges.size < 2:
        return np.array([start]), np.empty(0), np.array([n])
    cuts = edges - half
    widths = np.log1p(np.diff(cuts) / cuts[:-1])
    slopes = (alpha - 1) * widths
    with np.errstate(all="ignore"):
        middles = np.where(
            np.abs(slopes) < 1e-3, 0.5 - slopes / 12, 1 / slopes - 1 / np.expm1(slopes)
        )
    insets = np.maximum(widths * middles + np.log1p(-half / edges[:-1]), 0.0)
    return edges, insets, -n * np.diff(law.sf(cuts), append=0.0)
