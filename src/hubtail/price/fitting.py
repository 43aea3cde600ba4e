"""Maximum-likelihood fits of de Solla Price's law to the tail of a sample."""

import math
from typing import Any, NamedTuple

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import InputError, checks_option_names, whole_number
from hubtail.generate.price_growth import Histograms
from hubtail.powerlaw.laws.price import LARGEST_M, SMALLEST_W
from hubtail.price.kernels import add_chebyshev_sums, fit_each, padded, working_space
from hubtail.price.law import PriceLaw
from hubtail.sample import LARGEST_INTEGER, Sample, as_sample

FEWEST_NODES = 10
FEWEST_DISTINCT = 3
_STARTING_M = (1, 4, 16, 64, 256, LARGEST_M)
_MOST_SUMMED_DEGREES = 2000
"""The likelihood of data with more distinct degrees than this is condensed, as a replicate's is."""


class FittedTails(NamedTuple):
    """Tails, each with the parameters fitted to it."""

    tails: Histograms
    ws: Floats
    ms: Ints


@checks_option_names
def fit_price_law(data: Any, cutoff: int) -> PriceLaw | None:
    """The most likely ``PriceLaw`` for the degrees from ``cutoff`` up, with no simulation.

    The search covers real w from 0.001 to 10,000 and whole m from 1 to 1,000. The result is
    ``None`` if the tail has fewer than 10 nodes or 3 distinct degrees.

    Parameters
    ----------
    data : degrees or Sample
    cutoff : int
        The least degree in the tail.

    Returns
    -------
    PriceLaw or None

    Examples
    --------
    >>> from hubtail.generate.price_growth import price_degrees
    >>> law = fit_price_law(price_degrees(200_000, w=3.0, m=3, rng=1), cutoff=1)
    >>> round(law.w), law.m
    (3, 3)
    """
    cutoff = whole_number("cutoff", cutoff, minimum=0)
    tail = tail_of(as_degrees(data), cutoff)
    if tail.counts.sum() < FEWEST_NODES or tail.degrees.size < FEWEST_DISTINCT:
        return None
    degrees, counts = tail.degrees.astype(np.float64), tail.counts[None].astype(np.float64)
    if degrees.size > _MOST_SUMMED_DEGREES:
        degrees, counts = condensed(tail, error=1e-10)
    # Data far from the law can have several local maxima.
    climbs = [_climb(degrees, counts, cutoff, float(m), m, 1e-8) for m in _STARTING_M]
    ws, ms, _ = max(climbs, key=lambda climb: climb[2][0])
    return PriceLaw(float(ws[0]), int(ms[0]), cutoff)


def preference_pvalue(tail: Histograms, law: PriceLaw) -> float:
    """The likelihood-ratio test of growth with no preference, against the fitted ``law``.

    Such growth gives a geometric tail. That is the edge of the family, at infinite w, so the test
    is one-sided.
    """
    counts = tail.counts.astype(np.float64)
    mean = float(counts @ (tail.degrees - law.cutoff)) / counts.sum()
    geometric = -counts.sum() * (math.log1p(mean) + mean * math.log1p(1 / mean))
    gain = float(counts @ law.logpmf(tail.degrees)) - geometric
    return 0.5 * math.erfc(math.sqrt(gain)) if gain > 0 else 1.0


def fit_tails(tails: Histograms, cutoff: int, w: float, m: int) -> FittedTails:
    """Fit each of several similar tails, starting the search from ``w`` and ``m``.

    Log-likelihoods, whose sampling noise is of the order of 1, come within 0.002 of their maxima.
    """
    nodes = max(tails.counts.sum() / (tails.starts.size - 1), 1)
    degrees, counts = condensed(tails, error=1e-4 / math.sqrt(nodes))
    ws, ms, _ = _climb(degrees, counts, cutoff, w, m, 2e-4)
    return FittedTails(tails, ws, ms)


def condensed(tails: Histograms, error: float) -> tuple[Floats, Floats]:
    """A few degrees, and for each tail a row of weights on them that has the same likelihood.

    A node's log-likelihood is a smooth function of its log degree, with no singularity nearer
    than pi. So a short Chebyshev series gives it to about the relative ``error``, at any w and m.
    """
    ends = (tails.degrees.min(), tails.degrees.max()) if tails.degrees.size else (1, 1)
    low, high = (math.log(degree + SMALLEST_W) for degree in ends)
    middle, reach = (low + high) / 2, max((high - low) / 2, 1e-9)
    terms = 1 + math.ceil(-math.log(error) / math.asinh(math.pi / reach))
    sums = np.zeros((tails.starts.size - 1, terms))
    add_chebyshev_sums(*tails, middle, reach, working_space(tails.starts), sums)
    sums[:, 1:] *= 2
    angles = (np.arange(terms) + 0.5) * (math.pi / terms)
    weights = sums @ (np.cos(np.arange(terms)[:, None] * angles) / terms)
    return np.maximum(np.exp(middle + reach * np.cos(angles)) - SMALLEST_W, 0), weights


def _climb(
    degrees: Floats, counts: Floats, cutoff: int, w: float, m: int, tolerance: float
) -> tuple[Floats, Ints, Floats]:
    """The w, m and log-likelihood of each row of ``counts``."""
    size = len(counts)
    found = np.empty(size), np.empty(size, np.int64), np.empty(size)
    points = np.full(padded(degrees.size), float(cutoff))
    weights = np.zeros((size, points.size))
    points[-degrees.size :], weights[:, -degrees.size :] = degrees, counts
    weights[:, 0] = -counts.sum(axis=1)
    fit_each(points, weights, w, m, tolerance, *found)
    return found


def as_degrees(data: Any) -> Sample:
    sample = as_sample(data)
    if sample.is_integer:
        return sample
    wrong = sample.values[(sample.values % 1 != 0) | (sample.values > LARGEST_INTEGER)]
    raise InputError(
        f"The de Solla Price test needs degrees, which are whole numbers up to 2**53, but found "
        f"{float(wrong[0])!r}. For weights or other measurements, use hubtail.fit or "
        "hubtail.tail_index."
    )


def tail_of(sample: Sample, cutoff: int) -> Histograms:
    kept = sample.values >= cutoff
    return Histograms(np.array([0, kept.sum()]), sample.values[kept], sample.counts[kept])
