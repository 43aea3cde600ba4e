"""Commands that run the three methods on thousands of sequences, beside the release."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import Timing, benchmark
from benchmarks.release import beside_release
from verification.harness import data_dir

_DAY = 86_400


def skewed_ends(rng: np.random.Generator, edges: int, nodes: int) -> np.ndarray:
    return (nodes * rng.random((edges, 2)) ** 3).astype(int)


def write_layers(path: Path, layers: int) -> None:
    """A thousand directed edges in each layer."""
    rng, edges = np.random.default_rng(1), 1000 * layers
    rows = np.column_stack([skewed_ends(rng, edges, 2000), rng.integers(layers, size=edges)])
    np.savetxt(path, rows, "%d", ",", header="source,target,layer", comments="")


def write_messages(path: Path, days: int) -> None:
    """A thousand messages a day among 20,000 people, with Unix times."""
    rng, edges = np.random.default_rng(2), 1000 * days
    times = 1_500_000_000 + np.sort(rng.integers(days * _DAY, size=edges))
    rows = np.column_stack([skewed_ends(rng, edges, 20_000), times])
    np.savetxt(path, rows, "%d", ",", header="source,target,time", comments="")


def layers_beside_release(count: int, options: str = "") -> Iterator[Timing]:
    """Networks whose every layer or day has sequences of its own."""
    with beside_release() as both:
        write_layers(both.folder / "small.csv", 3)
        write_layers(both.folder / "layers.csv", count)
        write_messages(both.folder / "messages.csv", count)
        both.warm(f"analyze small.csv --directed{options}")
        for layers, arguments in {
            f"in {count:,} layers": "layers.csv",
            f"over {count:,} days, `--window 1d`": "messages.csv --window 1d",
        }.items():
            job = f"`hubtail analyze{options}`, {1000 * count:,} directed edges {layers}"
            arguments = f"analyze {arguments} --directed --seed 1{options}"
            yield both.time(job, arguments, target=4, clock="cpu")


@benchmark
def many_layers() -> Iterator[Timing]:
    """The analysis of a thousand layers, and of a thousand days."""
    yield from layers_beside_release(1000)


@benchmark
def many_layers_in_full() -> Iterator[Timing]:
    """A hundred of each with `--json`, which runs every method on every sequence."""
    yield from layers_beside_release(100, " --json")


def corpus_beside_release(share: int) -> Timing:
    """The authors' sequences, or a fixed random one in ``share`` of them."""
    with beside_release() as both:
        authors, copy = data_dir() / "broido-clauset", both.folder / "authors"
        header, *rows = (authors / "manifest.csv").read_text().splitlines(keepends=True)
        kept = np.sort(np.random.default_rng(1).permutation(len(rows))[: len(rows) // share])
        copy.mkdir()
        (copy / "manifest.csv").write_text("".join([header, *(rows[row] for row in kept)]))
        (copy / "degreesequences").symlink_to(authors.absolute() / "degreesequences")
        write_layers(both.folder / "small.csv", 3)
        both.warm("analyze small.csv --directed")
        job = f"`hubtail corpus`, {kept.size:,} sequences, three methods"
        return both.time(
            job, "corpus authors/manifest.csv --out {out} --seed 1", target=3, clock="cpu"
        )


@benchmark
def corpus_all_methods() -> Iterator[Timing]:
    """All three methods on Broido and Clauset's 4,482 sequences. The release takes minutes."""
    yield corpus_beside_release(1)


@benchmark
def corpus_tenth() -> Iterator[Timing]:
    """All three methods on a tenth of those sequences."""
    yield corpus_beside_release(10)
