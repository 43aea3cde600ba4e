"""From a sample to its three tail-index estimates."""

import math
from typing import Any, get_args

import numpy as np

from hubtail.arrays import Floats
from hubtail.errors import checks_option_names, whole_number
from hubtail.methods.tail_index import classes
from hubtail.methods.tail_index.double_bootstrap import (
    Choice,
    choose,
    resample_sizes,
)
from hubtail.methods.tail_index.estimators import (
    ByTailSize,
    bandwidth_grid,
    hill_and_moments,
    kernel_of_sample,
)
from hubtail.methods.tail_index.resampling import Resampler
from hubtail.methods.tail_index.result import (
    ESTIMATORS,
    Classification,
    Estimate,
    Failure,
    Spread,
    TailIndex,
)
from hubtail.options import DEFAULTS
from hubtail.replicates import Seed, resolve_seed, resolve_workers, stream
from hubtail.sample import Sample, as_sample, resolve_discrete

FEWEST_VALUES = 50
MOST_VALUES = 50_000_000
FEWEST_SEARCHED = 10
"""With fewer whole numbers above 1, the smaller resamples leave next to no choice of k."""
CURVE_POINTS = 400


@checks_option_names
def tail_index(
    data: Any,
    *,
    rng: Seed = None,
    workers: int | None = None,
    discrete: bool | None = None,
    resamples: int = 500,
    seeds: int = DEFAULTS["seeds"],
) -> TailIndex:
    """Estimate a tail's exponent by the method of Voitalov et al. (Phys. Rev. Research 1, 033034).

    The Hill, moments and kernel estimators each estimate the extreme-value index ``xi`` from the
    ``k`` largest values. A regularly varying tail has ``xi > 0``, and its density has the exponent
    ``gamma = 1 + 1/xi``. Each estimator's ``k`` minimises its mean squared error, as judged by a
    double bootstrap of ``resamples`` resamples at each of two sizes.

    The class is "not-power-law" if some ``xi <= 0``, else "hardly-power-law" if some
    ``xi <= 1/4``, else "power-law". There is no p-value, and a log-normal tail often passes.
    The class is "unavailable", with a reason, for constant data, for fewer than 402 or more than
    50 million values above zero, or if an estimator that is needed fails in 50 attempts.

    Zeros are left out. If ``discrete``, which by default means that all values are whole,
    Uniform(-0.5, 0.5) noise is added to each. The answer depends on the seed: ``seeds=10`` also
    runs the nine seeds after it, and reports them in ``spread``.

    Parameters
    ----------
    data : numbers or Sample
    rng, workers
        As in ``hubtail.analyze``.
    discrete : bool, optional
        Whether to add the noise.
    resamples : int
        At each of the two sizes.
    seeds : int
        How many consecutive seeds to run.

    Returns
    -------
    TailIndex

    Examples
    --------
    >>> degrees = np.random.default_rng(1).zipf(2.5, 20_000)
    >>> found = tail_index(degrees, rng=1)
    >>> found.classification, abs(found.hill.gamma - 2.5) < 0.2
    ('power-law', True)
    """
    resamples, seeds = whole_number("resamples", resamples), whole_number("seeds", seeds)
    threads = resolve_workers(workers)
    seed = resolve_seed(rng)
    sample = as_sample(data)
    discrete = resolve_discrete(sample, discrete)
    every_seed = range(seed, seed + seeds)
    runs = [_estimate(sample, discrete, resamples, each, threads) for each in every_seed]
    estimates = runs[0]
    return TailIndex(
        classification=classes.classify(estimates),
        divergent_second_moment=classes.diverges(estimates),
        hill=estimates[0],
        moments=estimates[1],
        kernel=estimates[2],
        n=sample.n - sample.n_zeros,
        n_zeros=sample.n_zeros,
        discrete=discrete,
        resamples=resamples,
        seed=seed,
        spread=_spread(every_seed, runs) if seeds > 1 else None,
        n_distinct=sample.values.size,
    )


def sorted_logs(sample: Sample, discrete: bool, seed: int) -> Floats:
    """Logarithms of the jittered positive values, descending, with the last one repeated."""
    values, counts = sample.positive()
    logs = np.repeat(values, counts)
    if discrete:
        logs += stream(seed, "jitter").uniform(-0.5, 0.5, logs.size)
        logs.sort()
    np.log(logs, out=logs)
    return np.concatenate([logs[::-1], logs[:1]])


def resamplers(
    sample: Sample, discrete: bool, resamples: int, seed: int, workers: int
) -> tuple[Resampler, Resampler]:
    """The larger and the smaller of the double bootstrap."""
    logs = sorted_logs(sample, discrete, seed)
    n = logs.size - 1
    # Jittered ones say nothing about the tail.
    searched = _count_above_one(sample) / n if discrete else 0.99
    larger, smaller = (
        Resampler(logs, size, searched, resamples, seed, workers) for size in resample_sizes(n)
    )
    return larger, smaller


def _count_above_one(sample: Sample) -> int:
    return int(sample.counts[sample.values > 1].sum())


def _obstacle(sample: Sample, discrete: bool) -> Failure | None:
    n = sample.n - sample.n_zeros
    if sample.values.size == 1 + (sample.n_zeros > 0):
        return Failure("constant-but-zeros" if sample.n_zeros else "constant", sample.values[-1])
    if n < FEWEST_VALUES:
        return Failure("too-few", n)
    if n > MOST_VALUES:
        return Failure("too-many", n)
    if discrete and (above := _count_above_one(sample)) < FEWEST_SEARCHED:
        return Failure("too-few-above-one", above)
    return None


def _estimate(
    sample: Sample, discrete: bool, resamples: int, seed: int, workers: int
) -> list[Estimate]:
    if obstacle := _obstacle(sample, discrete):
        return [Estimate(name=name, failure=obstacle) for name in ESTIMATORS]
    larger, smaller = resamplers(sample, discrete, resamples, seed, workers)
    choices = choose(larger, smaller)
    logs, n = larger.logs, larger.logs.size - 1

    chosen = [int(k) for name in ("hill", "moments") if (k := choices[name].k)]
    thinned = np.rint(np.geomspace(2, n - 1, CURVE_POINTS)).astype(np.int64)
    hill, moments = hill_and_moments(logs, np.unique([*thinned.tolist(), *chosen]))
    kernel, kernel_choice = _kernel_curve(logs, choices["kernel"])
    return [
        _read_off("hill", hill, choices["hill"]),
        _read_off("moments", moments, choices["moments"]),
        _read_off("kernel", kernel, kernel_choice),
    ]


def _kernel_curve(logs: Floats, choice: Choice) -> tuple[ByTailSize, Choice]:
    """The estimates on the grid of bandwidths, and the choice moved to its nearest point."""
    n = logs.size - 1
    widths = bandwidth_grid(n) * n
    widths = widths[widths >= 2]
    k = np.minimum(widths.astype(np.int64), n - 1)
    # Narrow bandwidths share a k. Each k keeps its first, unless another is the chosen one.
    distinct, kept = np.unique(k, return_index=True)
    if choice.k is not None:
        nearest = np.abs(widths - choice.k).argmin()
        kept[distinct == k[nearest]] = nearest
        choice = Choice(choice.attempts, int(k[nearest]))
    return ByTailSize(distinct, kernel_of_sample(logs, widths[kept])), choice


def _read_off(name: str, curve: ByTailSize, choice: Choice) -> Estimate:
    xi = math.nan if choice.k is None else float(curve.value[curve.k == choice.k][0])
    found = choice.k is not None and math.isfinite(xi)
    defined = np.isfinite(curve.value)
    return Estimate(
        name=name,
        xi=xi if found else None,
        k=int(choice.k or 0) if found else None,
        attempts=choice.attempts,
        failure=None if found else choice.failure or Failure("tied"),
        curve_k=curve.k[defined],
        curve_xi=curve.value[defined],
    )


def _spread(seeds: range, runs: list[list[Estimate]]) -> Spread:
    hill, moments, kernel = (tuple(run[at].xi for run in runs) for at in range(3))
    found = [classes.classify(run) for run in runs]
    return Spread(
        seeds=tuple(seeds),
        hill=hill,
        moments=moments,
        kernel=kernel,
        classifications={name: found.count(name) for name in get_args(Classification)},
    )
