"""The double bootstrap: each estimator's k, extrapolated from its best k at two smaller sizes."""

import math
from dataclasses import dataclass

import numpy as np

from hubtail.methods.tail_index.estimators import ByTailSize, hill_and_moments
from hubtail.methods.tail_index.resampling import Resampler
from hubtail.methods.tail_index.result import Failure

MOST_ATTEMPTS = 50
FEWEST_FOR_KERNEL = 402
"""The least n whose smaller resamples have a value for each of the 200 bandwidths."""


@dataclass(frozen=True)
class Choice:
    """How many of the largest values to use, before rounding to the kernel's grid, or why none."""

    attempts: int
    k: float | None = None
    failure: Failure | None = None


def resample_sizes(n: int) -> tuple[int, int]:
    larger = math.isqrt(n * (n // 2))
    return larger, larger**2 // n


def choose(larger: Resampler, smaller: Resampler) -> dict[str, Choice]:
    """Run the double bootstrap for all three estimators, which share each attempt's resamples."""
    n = larger.logs.size - 1
    choices = {}
    if n < FEWEST_FOR_KERNEL:
        choices["kernel"] = Choice(0, failure=Failure("too-few-for-kernel", n))
    for attempt in range(1, MOST_ATTEMPTS + 1):
        lowest = {"hill": 2 + (attempt - 1) * max(n // 200, 1), "moments": 1, "kernel": 1}
        names = [name for name in lowest if name not in choices]
        if not names:
            break
        first, second = larger.errors(attempt, names), smaller.errors(attempt, names)
        for name in names:
            k1, k2 = best_k(first[name], lowest[name]), best_k(second[name], lowest[name])
            if k1 is None or k2 is None:
                choices[name] = Choice(attempt, failure=Failure("no-usable-k"))
            elif name == "kernel":
                h1, h2 = larger.bandwidths[k1 - 1], smaller.bandwidths[k2 - 1]
                bandwidth = min(1, kernel_factor(h1, larger.size) * h1**2 / h2)
                choices[name] = Choice(attempt, n * bandwidth)
            elif k2 <= k1:
                k = _extrapolate(name, k1, k2, larger)
                choices[name] = Choice(attempt, min(max(k, 2), n - 1))
    failed = Choice(MOST_ATTEMPTS, failure=Failure("no-convergence", MOST_ATTEMPTS))
    return {name: choices.get(name, failed) for name in lowest}


def hill_factor(k1: int, n1: int) -> float:
    """Qi's constant for Hill's estimator."""
    log_k, log_n = math.log(k1), math.log(n1)
    return (log_k / (2 * log_n - log_k)) ** (1 - log_k / log_n)


def moments_factor(k1: int, n1: int, xi: float) -> float:
    """The constant for the moments estimator, given a first estimate ``xi``.

    It compares the variance and bias of the estimator with those of the bootstrap's statistic.
    """
    rho = math.log(k1) / (2 * math.log(k1 / n1))
    if xi >= 0:
        variances, biases = 4.0, rho / (2 * (1 - rho))
    else:
        a1, a2, a3, _, a5, a6 = 1 - xi * np.arange(1, 7)
        polynomial = np.polyval([72, -222, 263, -154, 48, -8, 1], xi)
        variances = 4 * a2**2 * (a1 + 6 * xi**2) * a5 * a6 / polynomial
        biases = 1 - math.sqrt(a1 / a2) if xi >= rho else rho * a1 / (2 * a2 * (a3 - rho))
    return float((variances * biases**2) ** (1 / (1 - 2 * rho)))


def kernel_factor(h1: float, n1: int) -> float:
    """The constant for the biweight and triweight kernels."""
    log_h, log_n = math.log(h1), math.log(n1)
    return (143 * (log_n + log_h) ** 2 / (3 * (log_n - 13 * log_h) ** 2)) ** (-log_h / log_n)


def _extrapolate(name: str, k1: int, k2: int, larger: Resampler) -> int:
    if name == "hill":
        return round(hill_factor(k1, larger.size) * k1**2 / k2)
    _, pilot = hill_and_moments(larger.logs, np.array([math.isqrt(larger.logs.size - 1)]))
    # Where the largest values are all tied, the estimate tends to minus infinity.
    xi = float(np.nan_to_num(pilot.value[0], nan=-1e10))
    return math.floor(moments_factor(k1, larger.size, xi) * k1**2 / k2)


def best_k(errors: ByTailSize, lowest: int) -> int | None:
    """Where the error is least, from ``lowest`` up.

    Between the k that were drawn it follows a parabola, as a mean of squares does near its floor.
    """
    k, error = errors.k, errors.value
    searched = np.where((k >= lowest) & (error >= 0), error, np.inf)
    if k.size == 0 or searched[at := searched.argmin()] == np.inf:
        return None
    best = [(searched[at], int(k[at]))]
    if k[-1] - k[0] >= k.size:
        best.append((np.interp(lowest, k, error), lowest))
        middle = error[1:-1]
        valleys = (middle < error[:-2]) & (middle <= error[2:]) & (k[2:] - k[:-2] > 2)
        for at in valleys.nonzero()[0]:
            best.append(_floor(k[at : at + 3].tolist(), error[at : at + 3].tolist()))
    return min((depth, place) for depth, place in best if place >= lowest and depth < np.inf)[1]


def _floor(k: list[int], error: list[float]) -> tuple[float, int]:
    """The least value at a whole k of the parabola through three points, and that k."""
    falling, rising = (error[1] - error[0]) / (k[1] - k[0]), (error[2] - error[1]) / (k[2] - k[1])
    bend = (rising - falling) / (k[2] - k[0])
    place = round((k[0] + k[1] - falling / bend) / 2)
    return error[0] + (place - k[0]) * (falling + bend * (place - k[1])), place
