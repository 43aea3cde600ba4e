"""Whole commands, as a user waits for them, and the gain from a second thread."""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.harness import Timing, benchmark, wall_seconds


def command(job, arguments, target, folder, *, runs=5, **environment):
    """The median wall time of a command, and its peak memory."""
    found = []
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "hubtail", *arguments.split()],
            cwd=folder,
            env=os.environ | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"hubtail {arguments} failed")
        found.append((time.perf_counter() - start, 1024 * usage.ru_maxrss))
    seconds, peak = sorted(found)[runs // 2]
    return Timing(job, seconds, target=target, peak_bytes=peak)


@benchmark
def commands():
    """Wall time of whole commands, on all cores."""
    with tempfile.TemporaryDirectory() as folder:
        cache = {"NUMBA_CACHE_DIR": f"{folder}/numba", "MPLCONFIGDIR": f"{folder}/matplotlib"}
        yield command("`hubtail --help`", "--help", 0.3, folder)
        yield command("`hubtail demo`, first run", "demo", 10, folder, runs=1, **cache)
        yield command("`hubtail demo`, later runs", "demo", 5, folder, **cache)
        for nodes, target, runs in (5000, 2, 5), (1_000_000, None, 1):
            make = f"generate barabasi-albert --nodes {nodes} --seed 1 --out network.tsv"
            command("", make, None, folder, runs=1, **cache)
            job = f"`hubtail analyze`, three methods, {nodes:,} nodes"
            yield command(job, "analyze network.tsv --seed 1", target, folder, runs=runs, **cache)


@benchmark
def threads():
    """Two threads beside one, on long jobs."""
    import hubtail as ht

    degrees = ht.generate.barabasi_albert(1_000_000, rng=1).simple_degrees()
    ht.analyze(ht.generate.barabasi_albert(2000, rng=1))
    jobs = {
        "goodness of fit, 50,000 replicates": lambda **w: ht.fit(degrees).goodness_of_fit(
            50_000, **w
        ),
        "Price test, 2,000 replicates": lambda **w: ht.price_test(degrees, replicates=2000, **w),
        "tail estimators": lambda **w: ht.tail_index(degrees, **w),
    }
    for name, job in jobs.items():
        one, two = (wall_seconds(lambda job=job, n=n: job(rng=1, workers=n)) for n in (1, 2))
        yield Timing(f"Two threads, a million nodes: {name}", two, "one thread", one, 1.7)
