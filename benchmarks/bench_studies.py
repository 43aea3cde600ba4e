"""The commands growth and compare, from the file to the whole result."""

import tempfile
from pathlib import Path

import hubtail as ht
from benchmarks.harness import Timing, benchmark
from benchmarks.release import Version

SOURCE = Path(ht.__file__).parents[1]


@benchmark
def growth():
    """CPU time of `hubtail growth`, on edges in order of time and shuffled."""
    import numpy as np
    import polars as pl

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hubtail = Version(SOURCE, folder)
        for edges in 10_000, 1_000_000, 10_000_000:
            network = ht.generate.barabasi_albert(edges // 4, 4, rng=1)
            ends = {"source": network.sources, "target": network.targets}
            # A time for each edge is the costliest case.
            table = pl.DataFrame(ends | {"time": np.arange(network.n_edges)})
            for order in "in order", "shuffled":
                table.sample(fraction=1, shuffle=order == "shuffled", seed=1).write_csv(
                    folder / "e.csv"
                )
                cost = hubtail.run("growth e.csv", folder)
                if edges > 10_000:  # The first only compiles.
                    job = f"`hubtail growth`, {edges:,} edges, {order}"
                    yield Timing(job, cost.cpu, target=20, peak_bytes=cost.peak_bytes)


@benchmark
def compare():
    """CPU time of `hubtail compare`, which may be twice that of analysing both networks."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hubtail = Version(SOURCE, folder)
        for nodes in 2000, 1_000_000:
            for seed in 1, 2:
                hubtail.run(
                    f"generate barabasi-albert -n {nodes} --seed {seed} -o {seed}.tsv", folder
                )
            analyses = sum(
                hubtail.run(f"analyze {seed}.tsv --seed 1", folder).cpu for seed in (1, 2)
            )
            cost = hubtail.run("compare 1.tsv 2.tsv", folder)
        job = f"`hubtail compare`, two networks of {nodes:,} nodes"
        yield Timing(job, cost.cpu, "`hubtail analyze` of both", analyses, 0.5, cost.peak_bytes)
