"""From an edge list to its degree sequences, beside igraph; and many small histograms."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import hubtail as ht
from benchmarks.harness import Timing, benchmark, cpu_seconds

# In a process of its own, so that the peak of memory is that of the job alone.
_CHILD = """
import sys, time, hubtail as ht
ht.degree_sequences(ht.read(sys.argv[2]))
start = time.process_time()
ht.degree_sequences(ht.read(sys.argv[1]))
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time() - start, 1024 * int(peak.split()[1]))
"""


def write_edges(path: Path, n_edges: int, prefix: str = "") -> Path:
    """Directed edges in random order, ten for each node, with heavy-tailed in-degrees."""
    rng, n_nodes = np.random.default_rng(1), n_edges // 10
    ids = rng.permutation(n_nodes)
    with path.open("wb") as file:
        for start in range(0, n_edges, 10**6):
            size = min(10**6, n_edges - start)
            sources = ids[rng.integers(n_nodes, size=size)]
            targets = ids[(n_nodes * rng.random(size) ** 3).astype(int)]
            edges = pl.DataFrame({"source": sources, "target": targets})
            edges = edges.select((prefix + pl.all().cast(pl.String)).name.keep())
            edges.write_csv(file, separator="\t", include_header=False)
    return path


def _ours(path: Path) -> tuple[float, int]:
    warm_up = write_edges(path.with_name("warm-up.txt"), 10**5)
    command = [sys.executable, "-c", _CHILD, path, warm_up]
    seconds, peak = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return float(seconds), int(peak)


def _with_igraph(path: Path, text_ids: bool) -> None:
    import igraph

    read = igraph.Graph.Read_Ncol if text_ids else igraph.Graph.Read_Edgelist
    graph = read(str(path), directed=True)
    graph.simplify()
    graph.connected_components(mode="weak")
    for mode in ("in", "out", "all"):
        graph.degree(mode=mode)


@benchmark
def edge_list() -> Iterator[Timing]:
    """Ten million edges, from a file to degree sequences, beside igraph."""
    for kind, prefix in (("integer", ""), ("text", "user_")):
        with tempfile.TemporaryDirectory() as folder:
            path = write_edges(Path(folder, "edges.txt"), 10**7, prefix)
            seconds, peak = _ours(path)
            peer = cpu_seconds(lambda path=path, prefix=prefix: _with_igraph(path, bool(prefix)))
        job = f"10 million edges with {kind} ids, file to degree sequences"
        yield Timing(job, seconds, "igraph", peer, target=5, peak_bytes=peak)


@benchmark
def edge_list_reading() -> Iterator[Timing]:
    """Reading two and eight million edges, beside rustworkx. The best of three turns each."""
    import rustworkx

    for n_edges in (2 * 10**6, 8 * 10**6):
        for kind, prefix in (("integer", ""), ("text", "user_")):
            with tempfile.TemporaryDirectory() as folder:
                path = str(write_edges(Path(folder, "edges.txt"), n_edges, prefix))
                ours = partial(ht.read, path)
                peer = partial(rustworkx.PyDiGraph.read_edge_list, path, labels=bool(prefix))
                turns = [(cpu_seconds(ours), cpu_seconds(peer)) for _ in range(3)]
            seconds, peer_seconds = np.min(turns, axis=0)
            job = f"Read {n_edges // 10**6} million edges with {kind} ids"
            yield Timing(job, seconds, "rustworkx", peer_seconds, target=2)


@benchmark
def huge_edge_list() -> Iterator[Timing]:
    """The same at 100 million edges. It writes 2.5 GB of temporary files."""
    for kind, prefix in (("integer", ""), ("text", "user_")):
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak = _ours(write_edges(Path(folder, "edges.txt"), 10**8, prefix))
        job = f"100 million edges with {kind} ids, file to degree sequences"
        yield Timing(job, seconds, peak_bytes=peak)


@benchmark
def small_histograms() -> Iterator[Timing]:
    """Reading many tiny files, as a corpus run does."""
    rng = np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.csv") for number in range(1000)]
        for path in paths:
            rows = zip(*np.unique(rng.zipf(2.2, 5000), return_counts=True), strict=True)
            path.write_text("degree,count\n" + "".join(f"{k},{count}\n" for k, count in rows))
        ht.read(paths[0])
        seconds = cpu_seconds(lambda: [ht.read(path) for path in paths])
    yield Timing("read 1,000 histograms of 5,000 degrees each", seconds, target=1)
