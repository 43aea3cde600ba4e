"""Whole corpus runs from the command line, on all cores, and their reports in a browser."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.bench_commands import command
from benchmarks.bench_powerlaw import plfit_seconds
from benchmarks.harness import Timing, benchmark, wall_seconds
from verification.check_powerlaw import corpus_samples
from verification.harness import data_dir

_STRIDE = 30


def corpus_run(job: str, folder: str, source: str, options: str, target: float | None) -> Timing:
    arguments = f"corpus {source} --out {source}-out --seed 1 {options}"
    return command(f"`hubtail corpus`, {job}", arguments, target, folder, runs=1)


def write_sequences(folder: Path, count: int) -> None:
    """Resamples of the authors' sequences, so that no file can share the work of an equal one."""
    samples, rng, written = corpus_samples(), np.random.default_rng(1), set()
    folder.mkdir()
    while len(written) < count:
        sample = samples[rng.integers(len(samples))]
        counts = rng.multinomial(sample.n, sample.counts / sample.n)
        rows = "".join(f"{k},{n}\n" for k, n in zip(sample.values, counts, strict=True) if n)
        if hash(rows) not in written:
            written.add(hash(rows))
            (folder / f"{len(written)}.csv").write_text(f"degree,count\n{rows}")


def prepare(folder: str) -> None:
    """Link the authors' repository into the folder, and compile every kernel."""
    Path(folder, "authors").symlink_to((data_dir() / "broido-clauset").absolute())
    command("", "demo", None, folder, runs=1)


def browsing(report: Path, size: str, target: float | None) -> Iterator[Timing]:
    from playwright.sync_api import sync_playwright

    painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        actions = {
            "Open": lambda: page.goto(report.as_uri()),
            "Sort by name": lambda: page.evaluate("listing.querySelector('th span').click()"),
            "Open a row": lambda: (page.click(".row span"), page.wait_for_selector(".detail svg")),
            "Search": lambda: page.fill("#search", "1"),
        }
        for name, act in actions.items():
            seconds = wall_seconds(lambda act=act: (act(), page.evaluate(painted)))
            yield Timing(
                f"{name}: the report of {size} networks, in Chromium", seconds, target=target
            )


@benchmark
def corpus_broido_clauset() -> Iterator[Timing]:
    """Broido and Clauset's method on their 4,482 sequences, beside plfit's p-values alone."""
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder)
        options = "--methods broido-clauset"
        ours = corpus_run("4,482 sequences, Broido and Clauset", folder, "authors", options, 40)
        yield ours
        yield corpus_run("the same, with nothing left to do", folder, "authors", options, None)
        more = f"{options},tail-index"
        yield corpus_run("the same, with the tail estimators added", folder, "authors", more, None)
        yield from browsing(Path(folder, "authors-out", "report.html"), "930", 2)
    # plfit's time follows the number of nodes, so the sample is spread evenly over the sizes.
    samples = sorted(corpus_samples(), key=lambda sample: sample.n)[_STRIDE // 2 :: _STRIDE]
    sampled = sum(plfit_seconds(s, replicates=int(np.clip(300_000 / s.n, 5, 100))) for s in samples)
    peer = f"plfit on one core, scaled from {len(samples)} sequences and 5 to 100 replicates"
    yield replace(ours, peer=peer, peer_seconds=_STRIDE * sampled, target=250)


@benchmark
def corpus_scale() -> Iterator[Timing]:
    """Time and memory at 4,500 and 45,000 sequences, each a network of its own."""
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder)
        for count in 4_500, 45_000:
            write_sequences(Path(folder, str(count)), count)
            job = f"{count:,} sequences, Broido and Clauset with 20 replicates"
            yield corpus_run(
                job, folder, str(count), "--methods broido-clauset --replicates 20", None
            )
        yield from browsing(Path(folder, "45000-out", "report.html"), "45,000", None)
