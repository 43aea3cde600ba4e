"""Maximum-likelihood fits of de Solla Price's law to the tail of a sample."""

from typing import Any, NamedTuple

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import InputError, checks_option_names, whole_number
from hubtail.generate.price_growth import Histograms
from hubtail.powerlaw.laws.price import LARGEST_M
from hubtail.price.kernels import fit_each
from hubtail.price.law import PriceLaw
from hubtail.sample import LARGEST_INTEGER, Sample, as_sample

FEWEST_NODES = 10
FEWEST_DISTINCT = 3
_STARTING_M = (1, 4, 16, 64, 256, LARGEST_M)


class FittedTails(NamedTuple):
    """Tails, each with the parameters fitted to it and the log-likelihood that they reach."""

    tails: Histograms
    ws: Floats
    ms: Ints
    logliks: Floats


@checks_option_names
def fit_price_law(data: Any, cutoff: int) -> PriceLaw | None:
    """The most likely :class:`PriceLaw` for the degrees from ``cutoff`` up, with no simulation.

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
    # Data far from the law can have several local maxima.
    climbs = [fit_tails(tail, cutoff, float(m), m, tolerance=1e-8) for m in _STARTING_M]
    best = max(climbs, key=lambda climb: climb.logliks[0])
    return PriceLaw(float(best.ws[0]), int(best.ms[0]), cutoff)


def fit_tails(
    tails: Histograms, cutoff: int, w: float, m: int, *, tolerance: float = 2e-4
) -> FittedTails:
    """Fit each of several similar tails, starting the search from ``w`` and ``m``.

    ``tolerance`` is in log-likelihood, where sampling noise is of the order of 1.
    """
    size = tails.starts.size - 1
    fitted = FittedTails(tails, np.empty(size), np.empty(size, np.int64), np.empty(size))
    fit_each(*tails, cutoff, w, m, tolerance, fitted.ws, fitted.ms, fitted.logliks)
    return fitted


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
