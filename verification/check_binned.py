"""The fit, the intervals and the test, on counts in bins."""

import math
from collections.abc import Iterator

import numpy as np

import hubtail as ht
from verification.check_powerlaw import power_law, rate_limits
from verification.harness import Measurement, check

OCTAVES = np.r_[2.0 ** np.arange(12), math.inf]
SETTINGS = {
    # The edges, whether the values are whole, and whether half of them lie in a body below 5.
    "octaves": (OCTAVES, False, False),
    "five bins a decade": (np.r_[10 ** np.arange(0, 4, 0.2), math.inf], False, False),
    "equal bins, with a body": (np.r_[0:200:5, math.inf], False, True),
    "whole numbers in octaves": (OCTAVES, True, False),
}


def _in_bins(values: np.ndarray, edges: np.ndarray, discrete: bool = False) -> ht.Sample:
    return ht.Sample.from_bins(edges, np.histogram(values, edges)[0], discrete=discrete)


@check
def binned_reference(quick: bool) -> Iterator[Measurement]:
    """The exponent of the example in Edwards' sizeSpectra."""
    sample = ht.Sample.from_bins(2 ** np.arange(10), [528, 228, 113, 75, 33, 14, 6, 2, 1])
    yield Measurement("alpha", ht.fit(sample, xmin=1, xmax=512).alpha, 2.035025, 2.035035)


@check
def binned_calibration(quick: bool) -> Iterator[Measurement]:
    """On binned power laws of exponent 2.5, the interval's coverage and the test's level."""
    trials = 60 if quick else 500
    least = rate_limits(0.95, trials)[0] if quick else 0.92
    most = rate_limits(0.1, trials)[1]
    rng = np.random.default_rng(1)
    for name, (edges, discrete, body) in SETTINGS.items():
        for size in (1000,) if quick else (1000, 20_000):
            samples = (power_law(rng, size, discrete, body) for _ in range(trials))
            fits = [ht.fit(_in_bins(values, edges, discrete)) for values in samples]
            ends = np.array([found.bootstrap(199, rng, workers=1).alpha for found in fits])
            covered = (ends[:, 0] <= 2.5) & (ends[:, 1] >= 2.5)
            note = f"median width {np.median(np.diff(ends)):.2f}"
            yield Measurement(f"coverage: {name}, n={size}", covered.mean(), least, note=note)
            passed = [found.goodness_of_fit(199, rng, workers=1).plausible for found in fits]
            yield Measurement(f"rejected: {name}, n={size}", 1 - np.mean(passed), high=most)
    wrong = (_in_bins(1 + rng.exponential(5, 1000), OCTAVES) for _ in range(trials // 10))
    passed = [ht.fit(x, xmin=1).goodness_of_fit(199, rng, workers=1).plausible for x in wrong]
    yield Measurement("rejected: exponential in octaves, xmin fixed", 1 - np.mean(passed), 0.9)
