"""Sweeps, node tables, and two-mode networks with hubs on both sides."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

import hubtail as ht
from benchmarks.harness import Timing, benchmark, cpu_seconds
from benchmarks.release import beside_release
from verification.harness import data_dir

PICK_SOFT_THRESHOLD = """
suppressMessages(library(WGCNA))
genes <- t(read.csv(commandArgs(TRUE)[1])[, -(1:8)])
used <- system.time(invisible(capture.output(pickSoftThreshold(genes, verbose = 0))))
cat(used[["user.self"]] + used[["sys.self"]])
"""


def ends_with_hubs(rng, n_nodes, n_edges, gamma=2.5):
    """One end of each edge, such that the degrees follow a power law."""
    ranks = n_nodes * rng.random(n_edges) ** ((gamma - 1) / (gamma - 2))
    return rng.permutation(n_nodes)[ranks.astype(np.int64)]


@benchmark
def wgcna():
    """The mouse liver data at WGCNA's 15 powers, beside pickSoftThreshold (r-cran-wgcna)."""
    path = data_dir() / "expression" / "LiverMale3600.csv.gz"
    ht.sweep(path, powers="wgcna", signed=True)  # Loads the kernels.
    ours = cpu_seconds(lambda: ht.sweep(path, powers="wgcna", workers=1))
    script = ["Rscript", "-e", PICK_SOFT_THRESHOLD, path]
    theirs = subprocess.run(script, capture_output=True, check=True, text=True).stdout.split()[-1]
    job = "Liver data, 15 powers, with reading and conclusions, in CPU time"
    yield Timing(job, ours, "pickSoftThreshold alone", float(theirs), target=5)


@benchmark
def many_genes():
    """`hubtail sweep --powers 1:20` on 20,000 genes by 200 samples. It may take 2 GB."""
    rng = np.random.default_rng(1)
    values = rng.normal(size=(20_000, 10)) ** 3 @ rng.normal(size=(10, 200)) / 10
    values += rng.normal(size=values.shape)
    with beside_release() as both:
        for label, share in ("complete", 0), ("1% missing", 0.01):
            table = np.where(rng.random(values.shape) < share, np.nan, values)
            pl.DataFrame(table).write_csv(both.folder / "genes.csv", float_precision=4)
            cost = both.current.run("sweep genes.csv --powers 1:20", both.folder)
            job = f"20,000 genes by 200 samples, {label}, 20 powers, in CPU time"
            yield Timing(job, cost.cpu, target=60, peak_bytes=cost.peak_bytes)


@benchmark
def thresholds():
    """Twenty thresholds on ten million weighted edges, beside reading them once."""
    rng, n_edges = np.random.default_rng(1), 10**7
    edges = pl.DataFrame(
        {
            "source": ends_with_hubs(rng, 10**6, n_edges),
            "target": ends_with_hubs(rng, 10**6, n_edges),
            "weight": rng.integers(150, 1000, n_edges),
        }
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        edges.head(10**5).write_csv(path)
        ht.sweep(path)
        edges.write_csv(path)
        del edges
        read = cpu_seconds(lambda: ht.read(path, directed=False))
        swept = cpu_seconds(lambda: ht.sweep(path, thresholds="150:910:40", directed=False))
    yield Timing("20 thresholds on 10M edges, with reading", swept, "3 reads", 3 * read, target=1)


@benchmark
def node_table():
    """Every node's row, and the ten hubs, of a million nodes."""
    network = ht.generate.barabasi_albert(10**6, 3, rng=1)
    ht.analyze(ht.generate.barabasi_albert(2000, rng=1), rng=1).hubs()
    results = []
    analysis = cpu_seconds(lambda: results.append(ht.analyze(network, rng=1)))
    for job, work in ("node_table()", network.node_table), ("hubs(10)", results[0].hubs):
        yield Timing(f"`{job}`, a million nodes", cpu_seconds(work), "analyze", analysis, 0.5)


@benchmark
def two_mode_hubs():
    """`hubtail degrees` on ten million two-mode edges with hubs on both sides."""
    rng, n_edges = np.random.default_rng(1), 10**7
    edges = pl.DataFrame(
        {"u": ends_with_hubs(rng, 10**6, n_edges), "v": ends_with_hubs(rng, 10**5, n_edges)}
    )
    with beside_release() as both:
        edges.head(10**4).write_csv(both.folder / "few.txt", include_header=False, separator=" ")
        edges.write_csv(both.folder / "edges.txt", include_header=False, separator=" ")
        both.warm("degrees few.txt --bipartite")
        job = "`hubtail degrees`, 10M two-mode edges with hubs on both sides"
        yield both.time(job, "degrees edges.txt --bipartite", target=3, clock="cpu")
