"""Seeds, and seeded chunks of work on a thread pool, for every bootstrap."""

import hashlib
import os
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

import numpy as np

from hubtail.errors import whole_number

Item = TypeVar("Item")
Output = TypeVar("Output")
Seed: TypeAlias = int | np.random.Generator | np.random.BitGenerator | np.random.SeedSequence | None
ProgressListener: TypeAlias = Callable[[str, int, int], None]
"""Called with a label, the steps done and the steps in all."""

_listener: ContextVar[ProgressListener | None] = ContextVar("listener", default=None)
_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def resolve_seed(rng: Seed) -> int:
    """Reduce ``rng`` to an integer that can be reported, and that repeats the run."""
    if rng is None:
        return secrets.randbits(32)
    sources = np.random.Generator | np.random.BitGenerator | np.random.SeedSequence
    if isinstance(rng, sources | np.random.RandomState):
        return int(np.random.default_rng(rng).integers(2**53))  # Exact in every JSON reader.
    return whole_number("rng (the seed)", rng, minimum=0)


def stream(seed: int, *keys: str | int) -> np.random.Generator:
    """The generator for one purpose, named by ``keys``, independent of every other."""
    digest = hashlib.sha256("\0".join(map(str, (seed, *keys))).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16]))


def resolve_workers(workers: int | None) -> int:
    """The number of threads: by default, the cores that this process may use."""
    if workers is not None:
        return whole_number("workers", workers)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def watching_progress(listener: ProgressListener | None) -> Iterator[None]:
    """Send the progress of work started in this block to ``listener``."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_progress(label: str, done: int, total: int) -> None:
    if listener := _listener.get():
        listener(label, done, total)


def run_replicates(
    simulate: Callable[[np.random.Generator, int], Output],
    replicates: int,
    *,
    chunk: int,
    seed: int,
    label: str,
    key: str | int = 0,
    workers: int | None,
) -> Iterator[Output]:
    """Yield ``simulate(generator, size)`` for each chunk of at most ``chunk`` replicates.

    A chunk's generator depends on ``seed``, ``label``, ``key`` and the chunk's position. So the
    output is the same for any number of workers, provided that ``chunk`` depends on the data alone.
    Aim for 1 to 100 ms a chunk: shorter ones queue for the GIL, and longer ones delay Ctrl-C.
    """

    def run(start: int) -> Output:
        return simulate(stream(seed, label, key, start), min(chunk, replicates - start))

    return ordered_map(run, range(0, replicates, chunk), label=label, workers=workers)


def ordered_map(
    function: Callable[[Item], Output], items: Sequence[Item], *, label: str, workers: int | None
) -> Iterator[Output]:
    """Yield ``function(item)`` in order, computed on threads, with few results held at once."""
    threads = min(resolve_workers(workers), len(items))
    outputs = _on_threads(function, items, threads) if threads > 1 else _in_turn(function, items)
    for done, output in enumerate(outputs, start=1):
        report_progress(label, done, len(items))
        yield output


def _in_turn(function: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
    abandoned = _abandoned.get()
    for item in items:
        if abandoned is not None and abandoned.is_set():
            raise CancelledError
        yield function(item)


def _on_threads(
    function: Callable[[Item], Output], items: Sequence[Item], threads: int
) -> Iterator[Output]:
    with thread_pool(threads) as pool:
        pending: deque[Future[Output]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= 4 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """A pool whose running tasks stop at their next chunk once the block is left, as by Ctrl-C."""
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, "hubtail", _abandoned.set, (abandoned,))
    try:
        yield pool
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
