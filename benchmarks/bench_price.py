"""The de Solla Price test. No other program has it, so the peer is the plain way to simulate."""

from functools import partial

import numpy as np

from benchmarks.harness import Timing, benchmark, cpu_seconds
from hubtail import Sample
from hubtail.generate import price_degrees
from hubtail.methods.price import price_test
from tests.price.naive import grow_edge_by_edge
from verification.check_powerlaw import corpus_samples


def seconds_to_test(samples, cutoff):
    run = partial(price_test, cutoff=cutoff, rng=1, workers=1)
    run(range(100))  # Load the kernels.
    return cpu_seconds(lambda: [run(sample).outcome for sample in samples])


@benchmark
def price_million():
    """A whole de Solla Price test on a million nodes, beside growing its networks edge by edge."""
    n, w, m = 10**6, 8.0, 8
    grow_edge_by_edge(10, w, m, 0)
    peer = cpu_seconds(lambda: [grow_edge_by_edge(n, w, m, seed).size for seed in range(20)])
    yield Timing(
        "de Solla Price test, 10⁶ nodes, w = m = 8, cutoff 10, six sensitivities",
        seconds_to_test([price_degrees(n, w, m, rng=1)], 10),
        peer="growing 200 networks edge by edge in Numba (10 × the time for 20)",
        peer_seconds=10 * peer,
        target=20,
    )


@benchmark
def price_auto():
    """The de Solla Price test with the cutoff that it chooses: the slowest of several shapes."""
    for n, target in (5_000, 0.3), (10**6, 1.0):
        rng = np.random.default_rng(1)
        samples = [price_degrees(n, w, m, rng=1) for w, m in [(1, 1), (1, 5), (8, 8), (400, 51)]]
        samples += map(
            Sample, [rng.poisson(20, n), rng.zipf(2.1, n), rng.lognormal(2, 1, n).astype(int)]
        )
        seconds = max(seconds_to_test([sample], "auto") for sample in samples)
        job = f"de Solla Price test, {n:,} nodes, automatic cutoff, slowest of 7 shapes"
        yield Timing(job, seconds, target=target)


@benchmark
def price_corpus():
    """The de Solla Price test at cutoff 10 on every degree sequence of Broido and Clauset."""
    samples = corpus_samples()
    job = f"de Solla Price test, {len(samples):,} sequences, cutoff 10, six sensitivities"
    yield Timing(job, seconds_to_test(samples, 10), target=300)


@benchmark
def price_samplers():
    """The degrees of one de Solla Price network, by each sampler."""
    price_degrees(10, 8, 8)
    for sampler, n in ("exact", 10**6), ("blocks", 10**6), ("blocks", 10**9):
        seconds = cpu_seconds(partial(price_degrees, n, 8, 8, rng=1, sampler=sampler))
        yield Timing(f"price_degrees, {n:,} nodes, w = m = 8, {sampler}", seconds)
