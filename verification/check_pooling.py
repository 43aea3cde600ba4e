"""Pooled replicates of huge samples, beside the exact ones that they stand for."""

import math
from collections.abc import Iterator
from itertools import permutations
from unittest.mock import patch

import numpy as np
from scipy import stats

import hubtail as ht
from hubtail.powerlaw import pooling
from hubtail.powerlaw.kernels import FINENESS, KS
from hubtail.powerlaw.searching import Search, without_draws
from verification.harness import Measurement, check

SIZE = 60_000
"""Just enough to be pooled. Larger samples have the same pools, in proportion."""


def _with_a_body(rng: np.random.Generator) -> np.ndarray:
    return np.r_[rng.uniform(1, 5, SIZE // 2), 5 * (1 + rng.pareto(1.1, SIZE // 2))]


CASES = {
    # How to draw a sample, and the options of its fit.
    "Pareto": (lambda rng: 1 + rng.pareto(1.5, SIZE), {}),
    "Pareto, xmin fixed": (lambda rng: 1 + rng.pareto(1.5, SIZE), {"xmin": 1}),
    "Pareto with a body": (_with_a_body, {}),
    "sparse integers": (lambda rng: np.floor(1e6 * (1 + rng.pareto(0.8, SIZE))), {}),
    "log-normal": (lambda rng: rng.lognormal(0, 2, SIZE), {}),
    "uniform integers": (lambda rng: rng.integers(1, 10**6, SIZE), {}),
    "dense integers": (lambda rng: np.floor(2e4 * (1 + rng.pareto(1.5, 5 * SIZE))), {}),
    "bounded": (lambda rng: 1000 ** rng.random(SIZE), {"xmax": 1000}),
}
_PAIRED = (*list(CASES)[:4], "dense integers")


@check
def pooling_paired(quick: bool) -> Iterator[Measurement]:
    """The distance of one sample with pools and without, in standard deviations of the latter."""
    rng = np.random.default_rng(1)
    for name in ["Pareto"] if quick else _PAIRED:
        draw, options = CASES[name]
        pairs = []
        for _ in range(50 if quick else 400):
            found = ht.fit(draw(rng), **options)
            search = Search(found.sample, found.rules)
            rows = pooling.pool(search.rows(), 0, dense=found.discrete)
            batch = without_draws(rows, rows.weights.astype(np.int64)[np.newaxis])
            pairs.append((found.ks, search.fit_batch(batch)[0, KS]))
        exact, pooled = np.transpose(pairs)
        # A shift of 0.04 moves no p-value by more than its Monte Carlo error at 1,000 replicates.
        yield Measurement(f"shift: {name}", (pooled - exact).mean() / exact.std(), -0.04, 0.04)


@check
def pooling_distributions(quick: bool) -> Iterator[Measurement]:
    """Two-sample KS tests of pooled against exact replicates: distances, alpha and tail size."""
    rng, replicates = np.random.default_rng(2), 60 if quick else 1500

    def simulated(found: ht.Fit, seed: int) -> dict[str, np.ndarray]:
        intervals = found.bootstrap(replicates, seed)
        return {
            "null distance": found.goodness_of_fit(replicates, seed).null_distribution,
            "resampled alpha": intervals.alpha_draws,
            "resampled n_tail": intervals.n_tail_draws,
        }

    for name in list(CASES)[: 1 if quick else None]:
        draw, options = CASES[name]
        found = ht.fit(draw(rng), **options)
        pooled = simulated(found, 1)
        with patch.object(pooling, "MOST_EXACT", math.inf):
            exact = simulated(found, 2)
        for what in exact:
            # A tail can start only where a pool does, so its size is known to one pool.
            slack = 1 / FINENESS if what == "resampled n_tail" else 0.0
            gap = max(
                stats.ks_2samp(a * (1 + slack), b, alternative="greater", method="asymp").statistic
                for a, b in permutations((pooled[what], exact[what]))
            )
            pvalue = stats.kstwobign.sf(gap * math.sqrt(replicates / 2))
            yield Measurement(f"p: {name}, {what}", pvalue, 0.001, note=f"largest gap {gap:.3f}")
