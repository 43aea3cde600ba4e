"""Small corpora, and ways to compare and watch runs."""

from concurrent.futures import Executor, Future

import numpy as np

from hubtail.corpus import run_corpus

QUICK = {"methods": "broido-clauset", "replicates": 20, "rng": 1, "workers": 1, "report": False}
TABLES = ("networks.parquet", "sequences.parquet", "networks.csv", "sequences.csv", "summary.json")


def run(source, out, **options):
    return run_corpus(source, out, **QUICK | options)


def write_degrees(path, seed, n=300, alpha=2.4):
    values, counts = np.unique(np.random.default_rng(seed).zipf(alpha, n), return_counts=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = "".join(f"{value},{count}\n" for value, count in zip(values, counts, strict=True))
    path.write_text(f"degree,count\n{rows}")
    return path


def write_edges(path, seed, n=120, header="a,b"):
    """Each node joins two earlier ones, more often the oldest."""
    rng = np.random.default_rng(seed)
    pairs = {(new, int(new * rng.random() ** 2)) for new in range(1, n) for _ in range(2)}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{header}\n" + "".join(f"{a},{b}\n" for a, b in sorted(pairs)))
    return path


def write_corpus(folder, size):
    for seed in range(size):
        write_degrees(folder / f"net{seed:03}.csv", seed)
    return folder


def tables(out):
    return {name: (out / name).read_bytes() for name in TABLES}


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Inline(Executor):
    """Does each task as it is submitted, after calling ``before`` on it, and notes its file."""

    def __init__(self, before=lambda task: None):
        self.before, self.names = before, []

    def submit(self, function, task=None):
        future = Future()
        if task is None:  # The check of the workers' versions.
            future.set_result(function())
            return future
        self.names.append(task.path.name)
        try:
            self.before(task)
            future.set_result(function(task))
        except Exception as error:
            future.set_exception(error)
        return future


def redone(source, out, **options):
    """The names of the files that a run computes."""
    executor = Inline()
    run(source, out, executor=executor, **options)
    return sorted(executor.names)
