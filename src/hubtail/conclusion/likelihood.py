"""Fit many laws to binned tails at once, allowing each bin's count some ripple.

Every law here has a density whose logarithm is a fixed part plus a weighted sum of at most three
shapes. A bin's count is negative binomial: its variance is mean + (ripple * mean)^2.
"""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import inner_kernel, kernel
from hubtail.conclusion.bins import Bins


class Fits(NamedTuple):
    """One entry for each law."""

    loglik: Floats
    """Less that of a law which matched every bin exactly: minus half the deviance."""
    weights: Floats
    """Of the shapes. The first shape is a constant, which sets the number of nodes."""
    variance: Floats
    """Of the last weight."""
    expected: Floats
    """The count in each bin, and 0 below the law's first bin."""


def fit_laws(
    bins: Bins,
    first: Ints,
    fixed: Floats,
    shapes: list[Floats],
    guesses: list[Floats],
    ripple: float,
) -> Fits:
    """Maximum likelihood on the bins from ``first`` on, for laws laid out along any axes.

    ``fixed`` and each of ``shapes`` have the bins' points as a further, last axis.
    """
    points = bins.log_points.size
    layout = np.broadcast_shapes(np.shape(fixed), *map(np.shape, shapes), (*first.shape, 1))[:-1]
    terms = np.ones((*layout, 2 + len(shapes), points))
    weights = np.zeros((*layout, 1 + len(shapes)))
    terms[..., 0, :] = fixed + bins.log_weights
    for index, (shape, guess) in enumerate(zip(shapes, guesses, strict=True)):
        terms[..., 2 + index, :], weights[..., 1 + index] = shape, guess
    fits = Fits(np.empty(layout), weights, np.empty(layout), np.zeros((*layout, bins.counts.size)))
    _maximise(
        bins.counts,
        bins.bin_of_point,
        np.broadcast_to(first, layout).flatten(),
        terms.reshape(-1, *terms.shape[-2:]),
        ripple**-2,
        fits.loglik.reshape(-1),
        weights.reshape(-1, weights.shape[-1]),
        fits.variance.reshape(-1),
        fits.expected.reshape(-1, bins.counts.size),
        np.empty((5, 4)),
    )
    return fits


@inner_kernel
def _evaluate(
    counts: Floats,
    bin_of_point: Ints,
    first: int,
    terms: Floats,
    size: float,
    weights: Floats,
    expected: Floats,
    work: Floats,
) -> float:
    """The log-likelihood. Rows 0 to 2 of ``work`` get the information, and column 3 the score."""
    n_shapes, loglik, mean = weights.size, 0.0, 1e-300
    for row in range(4):
        for column in range(4):
            work[row, column] = 0.0
    for point in range(bin_of_point.size):
        here = bin_of_point[point]
        if here < first:
            continue
        log_mass = terms[0, point]
        for k in range(n_shapes):
            log_mass += weights[k] * terms[1 + k, point]
        mass = math.exp(log_mass)
        mean += mass
        for k in range(n_shapes):
            work[3, k] += mass * terms[1 + k, point]
        if point + 1 < bin_of_point.size and bin_of_point[point + 1] == here:
            continue
        count, expected[here] = counts[here], mean
        loglik -= (count + size) * math.log((mean + size) / (count + size))
        if count > 0:
            loglik += count * math.log(mean / count)
        damping = size / (size + mean)
        curvature = mean * damping * (count + size) / (mean + size)
        for k in range(n_shapes):
            work[k, 3] += (count - mean) * damping * (work[3, k] / mean)
            for other in range(n_shapes):
                work[k, other] += curvature * (work[3, k] / mean) * (work[3, other] / mean)
        mean = 1e-300
        for k in range(n_shapes):
            work[3, k] = 0.0
    return loglik


@kernel
def _maximise(
    counts: Floats,
    bin_of_point: Ints,
    first: Ints,
    terms: Floats,
    size: float,
    logliks: Floats,
    weights: Floats,
    variances: Floats,
    expected: Floats,
    work: Floats,
) -> None:
    """Gauss and Newton's method for each law. Row 4 of ``work`` holds the step last taken."""
    last = weights.shape[1] - 1
    for law in range(first.size):
        best, retreats = -math.inf, 0
        for attempt in range(100):
            loglik = _evaluate(
                counts,
                bin_of_point,
                first[law],
                terms[law],
                size,
                weights[law],
                expected[law],
                work,
            )
            if attempt == 0:  # Start from the right number of nodes.
                observed = predicted = 0.0
                for here in range(first[law], counts.size):
                    observed += counts[here]
                    predicted += expected[law, here]
                weights[law, 0] = math.log(observed / predicted)
                continue
            if not loglik >= best:
                retreats += 1
                if retreats > 20 or attempt == 1:
                    break
                for k in range(last + 1):
                    weights[law, k] -= 0.7 * work[4, k]
                    work[4, k] *= 0.3
                continue
            best, retreats, gain = loglik, 0, 0.0
            for k in range(last + 1):
                work[k, k] += 1e-9
                gain += work[k, 3] ** 2 / work[k, k] / 2
                for row in range(k + 1, last + 1):
                    factor = work[row, k] / work[k, k]
                    for column in range(4):
                        work[row, column] -= factor * work[k, column]
            variances[law] = 1 / work[last, last]
            if not gain > 1e-4:
                break
            for k in range(last, -1, -1):
                remainder = work[k, 3]
                for column in range(k + 1, last + 1):
                    remainder -= work[k, column] * work[4, column]
                work[4, k] = remainder / work[k, k]
                weights[law, k] += work[4, k]
        logliks[law] = best
