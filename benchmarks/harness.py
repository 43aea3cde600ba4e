"""What every benchmark shares: a name, a clock, and our time beside a peer's."""

import resource
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """Seconds for one job. With a peer, ``target`` is the least ratio; else the most seconds."""

    job: str
    seconds: float
    peer: str | None = None
    peer_seconds: float | None = None
    target: float | None = None
    peak_bytes: int | None = None
    """Of a child process that did the job. By default, the benchmark's own peak is shown."""


Benchmark = Callable[[], Iterable[Timing]]
BENCHMARKS: dict[str, Benchmark] = {}


def benchmark(function: Benchmark) -> Benchmark:
    BENCHMARKS[function.__name__.replace("_", "-")] = function
    return function


def cpu_seconds(job: Callable[[], object]) -> float:
    """Processor time of ``job`` and the programs that it runs: the clock for one-core figures."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = used()
    job()
    return used() - start


def wall_seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
