"""The commands and options that 0.1.0 lacked, each on a small input and a large one.

The large inputs have other shapes than those for which the code was tuned.
"""

import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl

import hubtail as ht
from benchmarks.bench_corpus import write_sequences
from benchmarks.harness import Timing, benchmark
from benchmarks.release import Version
from verification.harness import data_dir

_NODES = 500_000

# The command, then its small input and its large one.
_JOBS = [
    ("generate nonlinear --beta 0.8 --seed 7 --times", "-o few.tsv", f"-n {_NODES} -o grown.tsv"),
    ("generate fitness --seed 7", "-o few.tsv", f"-n {_NODES} -o fit.tsv"),
    ("growth", "temporal/CollegeMsg.txt.gz --time 3", "grown.tsv"),
    ("compare", "networks/as20graph.txt networks/polblogs.gml", "grown.tsv fit.tsv"),
    ("sweep", "networks/string_interactions.tsv", "weighted.csv"),
    ("sweep --powers 1:12", "expression/LiverMale3600.csv.gz", "genes.csv"),
    ("analyze --strength --seed 1", "networks/asoiaf-book1-edges.csv", "weighted.csv"),
    ("degrees --top 10 --per-node nodes.csv", "networks/wiki-Vote.txt", "weighted.csv"),
    ("fit --seed 1", "few-bins.csv", "many-bins.csv"),
    ("corpus --group-by kind --seed 1 --out {out}", "40/manifest.csv", "400/manifest.csv"),
]


def _write_inputs(folder: Path) -> None:
    rng = np.random.default_rng(7)
    for name in "networks", "temporal", "expression":
        (folder / name).symlink_to(data_dir().absolute() / name)
    network = ht.generate.vertex_copying(_NODES, 4, rng=rng)
    weights = rng.lognormal(0, 1, network.n_edges)
    edges = pl.DataFrame({"source": network.sources, "target": network.targets, "weight": weights})
    edges.write_csv(folder / "weighted.csv", float_precision=4)
    modules = rng.normal(size=(40, 60))[rng.zipf(1.5, 12_000) % 40] * rng.random((12_000, 1))
    pl.DataFrame(modules + rng.normal(size=modules.shape) / 2).write_csv(folder / "genes.csv")
    for name, size, n_bins in ("few", 1000, 12), ("many", 10**7, 300):
        counts, limits = np.histogram(1 + rng.pareto(1.3, size), np.geomspace(1, size, n_bins + 1))
        bins = pl.DataFrame({"lower": limits[:-1], "upper": limits[1:], "count": counts})
        bins.write_csv(folder / f"{name}-bins.csv")
    for count in 40, 400:
        write_sequences(folder / str(count), count)
        rows = "".join(f"{number}.csv,{'abc'[number % 3]}\n" for number in range(1, count + 1))
        (folder / str(count) / "manifest.csv").write_text(f"path,kind\n{rows}")


@benchmark
def new_commands() -> Iterator[Timing]:
    """CPU time of each command and option that is new since 0.1.0, small and large."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Apart, or the memory that it takes would count towards every command's peak.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as apart:
            apart.submit(_write_inputs, folder).result()
        hubtail = Version(Path(ht.__file__).parents[1], folder)
        for command, small, large in _JOBS:
            hubtail.run(f"{command} {small}", folder)  # Compiles its kernels.
            for given in small, large:
                cost = hubtail.run(f"{command} {given}", folder)
                job = f"`hubtail {command.removesuffix(' --out {out}')} {given}`"
                yield Timing(job, cost.cpu, peak_bytes=cost.peak_bytes)
