"""The four alternatives and their likelihood-ratio tests, alone and beside the powerlaw package."""

import signal
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

import hubtail as ht
from benchmarks.harness import Timing, benchmark, cpu_seconds
from hubtail.powerlaw.laws import ALTERNATIVES
from verification.check_powerlaw import corpus_samples

PEER_NAMES = "exponential", "lognormal", "stretched_exponential", "truncated_power_law"
PEER_SECONDS = 2  # The peer needs minutes for some sequences. Stopping it understates the ratio.


class OutOfTime(BaseException):
    """Not an Exception, which the peer might catch."""


def stop_peer(*_: object) -> None:
    raise OutOfTime


def compare_all(*fits: ht.Fit) -> None:
    for found in fits:
        for name in ALTERNATIVES:
            found.compare(name)


@benchmark
def alternatives_corpus() -> Iterator[Timing]:
    """Four fits and tests for each corpus sequence, and the whole job beside powerlaw."""
    import powerlaw

    compare_all(ht.fit([1, 1, 1, 2, 2, 5, 9]))
    samples = corpus_samples()
    fits = [ht.fit(sample, max_alpha=6.5) for sample in samples]
    seconds = cpu_seconds(partial(compare_all, *fits)) / len(fits)
    yield Timing(f"Four alternatives, mean of {len(fits):,} corpus sequences", seconds, target=2e-3)

    def theirs(values: np.ndarray) -> None:
        with warnings.catch_warnings(action="ignore"), suppress(OutOfTime):
            signal.setitimer(signal.ITIMER_PROF, PEER_SECONDS)
            found = powerlaw.Fit(values, discrete=True, verbose=0)
            for name in PEER_NAMES:
                found.distribution_compare("power_law", name)
            signal.setitimer(signal.ITIMER_PROF, 0)

    signal.signal(signal.SIGPROF, stop_peer)
    chosen = np.random.default_rng(1).choice(len(samples), 20, replace=False)
    arrays = [samples[i].to_array()[samples[i].n_zeros :] for i in chosen]
    yield Timing(
        f"Fit and four comparisons, {len(arrays)} random corpus sequences",
        cpu_seconds(lambda: [compare_all(ht.fit(values)) for values in arrays]),
        f"powerlaw, stopped after {PEER_SECONDS} s a sequence",
        cpu_seconds(lambda: [theirs(values) for values in arrays]),
        target=200,
    )


@benchmark
def alternatives_large() -> Iterator[Timing]:
    """Four fits and tests on tails of a million values, and a million draws from a law."""
    compare_all(ht.fit([1, 1, 1, 2, 2, 5, 9]))
    rng = np.random.default_rng(1)
    tails = {
        "Pareto": 1 + rng.pareto(1.5, 10**6),
        "log-normal": rng.lognormal(0, 1, 10**6),
        "integers with alpha 1.5": rng.zipf(1.5, 10**6),
    }
    for name, values in tails.items():
        found = ht.fit(values, xmin=values.min())
        seconds = cpu_seconds(partial(compare_all, found))
        yield Timing(f"Four alternatives, a tail of a million values, {name}", seconds)
        seconds = cpu_seconds(partial(found.model("cutoff").rvs, 10**6, rng=1))
        yield Timing(f"A million draws from the cutoff law fitted to {name}", seconds)
