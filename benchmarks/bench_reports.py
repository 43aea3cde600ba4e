"""Reports on one network or sample."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import hubtail as ht
from benchmarks.harness import Timing, benchmark
from benchmarks.release import beside_release

# A fresh process, as on the command line: loading Matplotlib is a good part of a report's cost.
_WRITE = """
import pickle, sys, time
import hubtail as ht
with open(sys.argv[1], "rb") as file:
    result = pickle.load(file)
ht.fit([1, 1, 2, 5]).compare("lognormal")  # An analysis would have loaded its kernels.
start = time.process_time()
result.write_report(sys.argv[2])
print(time.process_time() - start)
"""


def _layered(layers: int) -> ht.Network:
    rng = np.random.default_rng(1)
    edges = []
    for seed in range(layers):
        layer = ht.generate.barabasi_albert(int(rng.integers(30, 200)), 2, rng=seed)
        edges.append(rng.permutation(5000)[np.column_stack([layer.sources, layer.targets])])
    names = np.repeat(np.arange(layers), [len(part) for part in edges])
    return ht.Network.from_edges(np.concatenate(edges), layers=names)


def _results() -> Iterator[tuple[str, ht.Analysis | ht.SampleAnalysis]]:
    for n in 5000, 1_000_000:
        yield f"{n:,} nodes", ht.analyze(ht.generate.barabasi_albert(n, rng=2), rng=1)
    yield "1,000 layers", ht.analyze(_layered(1000), rng=1)
    for n, replicates in (20_000, 1000), (1_000_000, 20):
        values = 1 + np.random.default_rng(1).pareto(1.5, n)
        yield f"{n:,} continuous values", ht.analyze_sample(values, replicates=replicates, rng=1)


@benchmark
def reports() -> Iterator[Timing]:
    """Writing one report, with its imports, once the analysis is done."""
    with tempfile.TemporaryDirectory() as folder:
        saved, page = Path(folder, "result.pickle"), Path(folder, "report.html")
        for name, result in _results():
            saved.write_bytes(pickle.dumps(result))
            command = [sys.executable, "-c", _WRITE, saved, page]
            seconds = min(float(subprocess.check_output(command)) for _ in range(2))
            yield Timing(f"Report, {name} ({page.stat().st_size / 1e6:.2f} MB)", seconds, target=3)


@benchmark
def small_network() -> Iterator[Timing]:
    """The command on a small network, where loading libraries is most of the wait."""
    with beside_release() as both:
        both.current.run("generate barabasi-albert -n 6500 --seed 1 --out network.tsv", both.folder)
        plain = "analyze network.tsv --seed 1"
        reported = f"{plain} --report {{out}}/report.html"
        both.warm(reported)
        yield both.time("`hubtail analyze`, 6,500 nodes", plain, target=1.5, runs=5)
        yield both.time("The same with `--report`", reported, target=1.5, runs=3)
