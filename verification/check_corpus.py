"""Corpus runs: the authors' verdicts, why our fits differ from theirs, and runs that are killed."""

import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import zeta

import hubtail as ht
from hubtail.corpus import authors, run_corpus
from hubtail.corpus.outputs import OUTPUTS
from hubtail.corpus.store import JOURNAL
from hubtail.methods.broido_clauset.taxonomy import FLAGS, MAX_ALPHA
from verification.harness import Measurement, check, data_dir

GRID = np.arange(101, 651) / 100
"""The exponents that the authors' table holds: 1.01 to 6.5."""


def differing_verdicts(checkout: Path) -> list[str]:
    """The networks where our taxonomy, on the authors' results, departs from their own flags."""
    verdicts = pl.read_csv(checkout / "analysis" / "hyps.csv", infer_schema_length=None)
    theirs = verdicts.rename(str.lower).select(
        authors.network_name(pl.first()).alias("network"), *FLAGS
    )
    ours = authors.their_networks(authors.read_their_table(checkout))
    return sorted(theirs.join(ours, on=["network", *FLAGS], how="anti")["network"])


@check
def corpus_verdicts(quick: bool) -> Iterator[Measurement]:
    """Our taxonomy, given the authors' results for each sequence, against their 927 verdicts."""
    names = differing_verdicts(data_dir() / "broido-clauset")
    yield Measurement("Verdicts that differ", len(names), 0, 2, note=", ".join(names))


def grid_fit(sample: ht.Sample, *, slip: bool) -> int:
    """xmin by a search over ``GRID``, with the normalising sum exact, or as the authors update it.

    After each candidate, they take as many terms off the sum as the last step was long, where the
    next step's length is needed. So the sum is wrong from the first gap in the degrees on.
    """
    values, counts = sample.positive()
    steps = np.diff(values, prepend=values[0] - 1)
    norms = zeta(GRID, values[0])
    distances = []
    for at, xmin in enumerate(values if slip else values[:-1]):
        if not slip:
            norms = zeta(GRID, xmin)
        tail, weights = values[at:], counts[at:] / counts[at:].sum()
        with np.errstate(invalid="ignore", divide="ignore"):
            best = np.argmax(-GRID * (weights @ np.log(tail)) - np.log(norms))
            masses = np.arange(xmin, tail[-1] + 1) ** -GRID[best] / norms[best]
        masses[(tail - xmin).astype(int)] -= weights
        distances.append(np.abs(np.cumsum(masses)).max())
        norms = norms - (np.arange(xmin, xmin + steps[at])[:, None] ** -GRID).sum(axis=0)
    return int(values[np.argmin(distances)])


@check
def corpus_xmin(quick: bool) -> Iterator[Measurement]:
    """Whether the authors' update of the normalising sum explains where their xmin is not ours."""
    checkout = data_dir() / "broido-clauset"
    table = authors.read_their_table(checkout)
    rows = []
    for row in (table.gather_every(110) if quick else table).iter_rows(named=True):
        sample = ht.read(checkout / row["path"], format="histogram")
        if sample.positive()[0].size > 1:
            found = {
                "ours": ht.fit(sample, max_alpha=MAX_ALPHA).xmin,
                "exact": grid_fit(sample, slip=False),
                "slip": grid_fit(sample, slip=True),
                "gap": bool((np.diff(sample.positive()[0]) > 1).any()),
            }
            rows.append(row | found)
    found = pl.DataFrame(rows, infer_schema_length=None)
    groups = {
        "all": found,
        "Tissue": found.filter(subdomain="Tissue"),
        "not Tissue": found.filter(pl.col("subdomain") != "Tissue"),
        "no gap in the degrees": found.filter(gap=False),
    }
    for name, part in groups.items():
        for method, title in ("ours", "hubtail"), ("exact", "grid"), ("slip", "grid with the slip"):
            share = (part[method] == part["xmin"]).mean()
            low = 0.9 if (name, method) == ("all", "slip") else -np.inf
            label = f"The authors' xmin is that of {title}: {name}"
            yield Measurement(label, share, low, note=f"of {part.height:,}")
    same = (found["ours"] == found["exact"]).mean()
    yield Measurement("hubtail's xmin is that of the grid", same)


def killed_runs(
    source: Path, out: Path, options: Sequence[str], *, kills: int, most_bytes: int, seed: int
) -> int:
    """Run the command again and again, and kill it once its journal has grown by a random amount.

    Once all results are in, it is killed at a random moment while it writes the tables. Return how
    many runs were killed before they finished.
    """
    rng, journal, killed = random.Random(seed), out / JOURNAL, 0
    command = [sys.executable, "-m", "hubtail", "corpus", source, "--out", out, *options]

    def size() -> int:
        return journal.stat().st_size if journal.exists() else 0

    for _ in range(kills):
        goal, started = size() + rng.randint(1, most_bytes), time.time()
        table = out / rng.choice(OUTPUTS[:4])
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and size() < goal:
                if table.exists() and table.stat().st_mtime > started:
                    break
                time.sleep(0.002)
            process.kill()
        killed += process.returncode == -signal.SIGKILL
    return killed


@check
def corpus_kills(quick: bool) -> Iterator[Measurement]:
    """A run on the authors' sequences, killed again and again, against an undisturbed one."""
    files = sorted((data_dir() / "broido-clauset" / authors.SEQUENCE_FOLDER).iterdir())
    files, kills = (files[::150], 1) if quick else (files[::8], 30)
    with tempfile.TemporaryDirectory() as folder:
        manifest, calm, troubled = (Path(folder, name) for name in ("files.csv", "calm", "killed"))
        pl.DataFrame({"path": [str(path.absolute()) for path in files]}).write_csv(manifest)
        options = "--methods", "broido-clauset", "--replicates", "100", "--seed", "1"
        killed = killed_runs(
            manifest, troubled, options, kills=kills, most_bytes=100 * len(files), seed=1
        )
        for out in calm, troubled:
            run_corpus(manifest, out, methods="broido-clauset", replicates=100, rng=1, report=False)
        names = set(OUTPUTS) - {"report.html"}
        differing = sum((calm / n).read_bytes() != (troubled / n).read_bytes() for n in names)
    yield Measurement("Runs killed", killed, 1)
    yield Measurement("Output files that differ from an undisturbed run's", differing, 0, 0)


@check
def corpus_differences(quick: bool) -> Iterator[Measurement]:
    """How much of the gap between our categories and the authors' goes with a different xmin."""
    checkout = data_dir() / "broido-clauset"
    theirs = authors.read_their_table(checkout)
    if quick:
        theirs = theirs.filter(pl.col("network").rank("dense") % 40 == 1)
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder, "files.csv")
        theirs = theirs.with_columns(path=f"{checkout.absolute()}/" + pl.col("path"))
        theirs.select("path", "network", "subdomain").write_csv(manifest)
        ours = run_corpus(
            manifest, Path(folder, "out"), methods="broido-clauset", rng=1, report=False
        )
    same_xmin = (
        ours.sequences.join(theirs, on="path")
        .group_by("network")
        .agg(same_xmin=pl.col("xmin").eq_missing(pl.col("xmin_right")).all())
    )
    both = ours.networks.join(authors.their_networks(theirs), on="network", suffix="_theirs")
    both = both.join(same_xmin, on="network")
    groups = {
        "every xmin agrees": both.filter("same_xmin"),
        "some xmin differs": both.filter(same_xmin=False),
        "Tissue": both.filter(subdomain="Tissue"),
        "not Tissue": both.filter(pl.col("subdomain") != "Tissue"),
    }
    for name, part in groups.items():
        for side, title in ("_theirs", "the authors"), ("", "hubtail"):
            flags = ", ".join(f"{flag} {part[flag + side].mean():.0%}" for flag in FLAGS)
            share = (part[f"category{side}"] == "not-scale-free").mean()
            yield Measurement(f"Not Scale Free, by {title}: {name}", share, note=flags)
        same = (part["category"] == part["category_theirs"]).mean()
        low = 0.75 if name == "every xmin agrees" else -np.inf
        yield Measurement(f"Same category: {name}", same, low, note=f"of {part.height:,}")
