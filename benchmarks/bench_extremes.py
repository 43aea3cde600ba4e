"""The tail-index estimators: beside tailestim, at size, under retries and on the corpus."""

import time
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Timing, benchmark, cpu_seconds, wall_seconds
from hubtail.methods.tail_index import tail_index
from hubtail.methods.tail_index.procedure import resamplers
from hubtail.sample import Sample
from verification.check_extremes import konect_samples, two_slopes
from verification.check_powerlaw import corpus_samples

MILLION = 1_000_000


def warm_up() -> None:
    tail_index(np.arange(1, 1000), rng=1)


def one_core(data, seed: int = 1) -> float:
    return cpu_seconds(partial(tail_index, data, rng=seed, workers=1))


@benchmark
def tail_index_peer() -> Iterator[Timing]:
    """All three estimators on CAIDA, beside tailestim on the same values and range of k."""
    from tailestim import HillEstimator, KernelTypeEstimator, MomentsEstimator

    warm_up()
    sample = konect_samples()["ASCAIDA07"]
    resampler, _ = resamplers(sample, True, 500, seed=1, workers=1)

    def peer() -> None:
        with warnings.catch_warnings(action="ignore"):
            for estimator in HillEstimator, MomentsEstimator, KernelTypeEstimator:
                estimator(base_seed=1, eps_stop=resampler.searched).fit(np.exp(resampler.logs[:-1]))

    job = f"Tail index of CAIDA, {sample.n:,} nodes, one core"
    yield Timing(job, one_core(sample), "tailestim", cpu_seconds(peer), target=20)


@benchmark
def tail_index_small() -> Iterator[Timing]:
    """Thousands of nodes, with and without retries."""
    warm_up()
    degrees = np.random.default_rng(1).poisson(6, 5000)
    yield Timing("Tail index of 5,000 Poisson degrees, one core", one_core(degrees), target=0.1)
    sample = konect_samples()["RouteViews"]
    seconds = [one_core(sample, seed) for seed in range(20)]
    job = f"Tail index of Route Views, {sample.n:,} nodes, many retries, one core"
    yield Timing(f"{job}: mean of 20 seeds", float(np.mean(seconds)), target=0.1)
    yield Timing(f"{job}: slowest of 20 seeds", max(seconds))


@benchmark
def tail_index_million() -> Iterator[Timing]:
    """A million values on two cores, from the easiest case to one that uses every retry."""
    warm_up()
    rng = np.random.default_rng(1)
    for name, data in {
        "zeta degrees": rng.zipf(2.5, MILLION),
        "Poisson degrees": rng.poisson(6, MILLION),
        "values with rival minima": two_slopes(MILLION),
    }.items():
        start = time.perf_counter()
        found = tail_index(data, rng=1, workers=2)
        seconds = time.perf_counter() - start
        attempts = max(estimate.attempts for estimate in found.estimates)
        job = f"Tail index of a million {name}, attempts: {attempts}, two cores"
        yield Timing(job, seconds, target=5)


@benchmark
def tail_index_ten_million() -> Iterator[Timing]:
    """Peak memory at ten million nodes."""
    warm_up()
    degrees = np.arange(1, 200)
    sample = Sample.from_counts(degrees, np.rint(10 * MILLION * 0.1 * 0.9 ** (degrees - 1)))
    seconds = wall_seconds(partial(tail_index, sample, rng=1, workers=2))
    yield Timing("Tail index of ten million geometric degrees, two cores", seconds)


@benchmark
def tail_index_corpus() -> Iterator[Timing]:
    """Every 20th corpus sequence in order of size, scaled up to all of them."""
    warm_up()
    samples = sorted(corpus_samples(), key=lambda sample: sample.n - sample.n_zeros)
    seconds = 20 * sum(map(one_core, samples[10::20]))
    job = f"Tail index of {len(samples):,} corpus sequences, from a twentieth, one core"
    yield Timing(job, seconds, target=900)
