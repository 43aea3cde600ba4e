"""A corpus run, from the list of files to the tables."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from hubtail.corpus import authors, outputs
from hubtail.corpus.entries import Listing, checked_hints
from hubtail.corpus.folder import list_folder
from hubtail.corpus.groups import compare_groups, grouping_column
from hubtail.corpus.manifest import read_manifest
from hubtail.corpus.result import Corpus
from hubtail.corpus.store import FORMAT_VERSION, Store, as_json, claim
from hubtail.corpus.summary import summarise
from hubtail.corpus.tables import Files, as_parquet, build_tables
from hubtail.corpus.task import digest, recipe
from hubtail.corpus.work import File, analyse, identify
from hubtail.errors import HubtailError, InputError, OptionError
from hubtail.forks import require_threads
from hubtail.options import CORPUS_DEFAULTS, Options, takes_options
from hubtail.replicates import Seed, resolve_workers
from hubtail.results import presenter
from hubtail.spreadsheet import as_csv

_CLUSTER_WORKERS = 256
"""How many an executor is taken to have, unless ``workers`` says."""


@takes_options(CORPUS_DEFAULTS)
def run_corpus(
    source: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    rng: Seed = None,
    workers: int | None = None,
    executor: Executor | None = None,
    hints: Mapping[str, Any] | None = None,
    group_by: str | None = None,
    report: bool = True,
    **given: Any,
) -> Corpus:
    """Analyse many networks, and write the tables of a corpus study to the folder ``out``.

    Each result is saved as it arrives. A second call takes up the stored seed, unless ``rng`` is
    given, and does only the files and methods that a change affects. A file that cannot be analysed
    gives its network an ``error``, and the run goes on. A network's result is the one that
    ``hubtail.analyze`` gives it with the same seed and options, whatever else is in the corpus.

    Parameters
    ----------
    source : path
        A folder of networks, a manifest that lists them, or a checkout of Broido and Clauset's
        repository.
    out : path
        A new folder, or that of an earlier run.
    rng, workers, methods, replicates, price_cutoff, sensitivity
        As in ``hubtail.analyze``, but the Price cutoff is the paper's by default.
    executor : concurrent.futures.Executor, optional
        Does the work in place of threads, and is left running.
    hints : dict, optional
        Options of ``hubtail.read`` for every file.
    group_by : str, optional
        A column of the manifest. Its groups are summarised apart, and tested against each other.
    report : bool
        Whether to write report.html.

    Returns
    -------
    Corpus

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "ring.txt").write_text("degree,count\\n2,100\\n")
    ...     corpus = run_corpus(folder, Path(folder, "results"), rng=1, report=False)
    >>> corpus.networks.select("network", "category", "conclusion").row(0)
    ('ring.txt', 'not-scale-free', 'thin-tailed')
    """
    require_threads()
    options = Options.of(rng=rng, **given)
    workers = _CLUSTER_WORKERS if executor and workers is None else resolve_workers(workers)
    folder = _as_path("out", out)
    source = _as_path("source", source)
    listing, theirs = _list(source, folder, checked_hints(hints or {}))
    column = None if group_by is None else grouping_column(group_by, listing)
    inputs = tuple(_inputs(source, listing))
    outputs.refuse_as_inputs(folder, inputs)
    try:
        with claim(folder) as store:
            if rng is None and store.runs:
                options = replace(options, seed=store.runs[-1]["seed"])
            provenance = recipe(options)
            notes = list(_changes(store.runs[-1], provenance)) if store.runs else []
            store.begin(provenance)
            files = identify(listing.entries, options)
            n_reused = sum(not (file.error or store.lacking(file.keys)) for file in files)
            notes += _partly_reused(files, store)
            analyse(files, store, workers, executor)
            store.flush()  # No table may outlive the results behind it.

            voting = "broido-clauset" in options.methods
            tables = build_tables(_by_network(files, store), listing.carried, voting=voting)
            networks, sequences, profiles = tables
            described = [provenance, column, list(listing.carried), listing.notes, listing.skipped]
            summary = {
                "format_version": FORMAT_VERSION,
                "migrated_from": None,
                **summarise(networks, sequences, options.methods),
                "groups": column and compare_groups(networks, sequences, column, options.seed),
                "authors": None if theirs is None else authors.compare(theirs, networks, sequences),
                "failures": [file.failure() for file in files if file.error],
                "skipped": [{"path": path, "kind": kind} for path, kind in listing.skipped.items()],
                "notes": listing.notes,
                "provenance": provenance,
                "fingerprint": digest([described, [file.identity() for file in files]]),
            }
            corpus = Corpus(
                networks=networks,
                sequences=sequences,
                profiles=profiles,
                summary=summary,
                folder=folder,
                inputs=inputs,
                n_reused=n_reused,
            )
            notes += _publish(corpus, report)
            return replace(corpus, notes=tuple(notes))
    except OSError as error:
        raise HubtailError(
            f"{error.filename or folder}: {error.strerror or error}. Any results that were saved "
            "are safe: put this right, and run the same command again to go on."
        ) from error


def _as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise OptionError(f"{name} must be a path, not {value!r}.")
    return Path(value).expanduser()


def _list(source: Path, out: Path, hints: dict[str, Any]) -> tuple[Listing, pl.DataFrame | None]:
    """The files, and the authors' own results if these are their files."""
    if not source.exists():
        raise InputError(f"{source}: there is no such folder or manifest. Check the path.")
    if not source.is_dir():
        return read_manifest(source, hints), None
    if source.resolve() == out.resolve():
        raise InputError(f"{out}: the results need a folder of their own, such as {out / 'out'}.")
    if authors.is_checkout(source):
        theirs = authors.read_their_table(source)
        return authors.list_checkout(source.absolute(), theirs, hints), theirs
    return list_folder(source.absolute(), out, hints), None


def _changes(before: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    old, new = ({"seed": r["seed"], **r["options"], **r["versions"]} for r in (before, now))
    changed = [
        f"{name} was {','.join(was) if isinstance(was, list) else was}"
        for name, was in old.items()
        if new.get(name, was) != was
    ]
    if changed:
        yield f"The last run in this folder differed: {'; '.join(changed)}. Its results are kept."


def _partly_reused(files: list[File], store: Store) -> Iterator[str]:
    lacking = [store.lacking(file.keys) for file in files]
    partly = [
        due for due, file in zip(lacking, files, strict=True) if 0 < len(due) < len(file.keys)
    ]
    if partly:
        methods = " and ".join(sorted({method for due in partly for method in due}))
        yield f"For {len(partly):,} of the files, only {methods} had to be run."


def _inputs(source: Path, listing: Listing) -> Iterator[Path]:
    yield source.absolute()
    for entry in listing.entries:
        yield entry.path
        if "nodes" in entry.hints:
            yield Path(entry.hints["nodes"])


def _by_network(files: list[File], store: Store) -> Iterator[Files]:
    for _, group in groupby(files, key=lambda file: file.entry.network):
        yield [(file.entry, file.error or store.record(file.keys)) for file in group]


def _publish(corpus: Corpus, report: bool) -> Iterator[str]:
    """Write the outputs, and say what was kept aside."""
    contents = {"profiles.parquet": as_parquet(corpus.profiles, FORMAT_VERSION)}
    for name, table in ("networks", corpus.networks), ("sequences", corpus.sequences):
        contents[f"{name}.parquet"] = as_parquet(table, FORMAT_VERSION)
        contents[f"{name}.csv"] = as_csv(table)
    contents[outputs.SUMMARY] = as_json(corpus.summary)
    yield from outputs.set_aside_other_run(corpus.folder, corpus.summary["fingerprint"])
    yield from outputs.publish(corpus.folder, contents)
    if report:  # Last, so that a figure which cannot be drawn costs no table.
        page = presenter("corpus.report").page(corpus)
        yield from outputs.publish(corpus.folder, {outputs.REPORT: page})
