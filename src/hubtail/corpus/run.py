"""A corpus run, from the list of files to the tables."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from hubtail.corpus import authors
from hubtail.corpus.entries import Entry, Listing, checked_hints, valid_text
from hubtail.corpus.folder import list_folder
from hubtail.corpus.manifest import read_manifest
from hubtail.corpus.result import Corpus
from hubtail.corpus.scheduling import outcomes
from hubtail.corpus.store import FORMAT_VERSION, SUMMARY, Store, as_json, claim
from hubtail.corpus.summary import summarise
from hubtail.corpus.tables import Files, as_parquet, build_tables
from hubtail.corpus.task import Task, content_of, digest, recipe, result_key
from hubtail.errors import HubtailError, InputError, OptionError
from hubtail.options import CORPUS_DEFAULTS, Options, takes_options
from hubtail.replicates import Seed, report_progress, resolve_workers, thread_pool
from hubtail.spreadsheet import as_csv

_TASKS_PER_WORKER = 4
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
    report: bool = True,
    **given: Any,
) -> Corpus:
    """Analyse many networks, and write the tables of a corpus study to the folder ``out``.

    Each result is saved as it arrives. A second call takes up the stored seed, unless ``rng`` is
    given, and does only the files whose content or options changed. A file that cannot be analysed
    gives its network an ``error``, and the run goes on. A network's result is the one that
    :func:`hubtail.analyze` gives it with the same seed and options, whatever else is in the corpus.

    Parameters
    ----------
    source : path
        A folder of networks, a manifest that lists them, or a checkout of Broido and Clauset's
        repository.
    out : path
        A new folder, or that of an earlier run.
    rng, workers, methods, replicates, price_cutoff, sensitivity
        As in :func:`hubtail.analyze`, but the Price cutoff is the paper's by default.
    executor : concurrent.futures.Executor, optional
        Does the work in place of threads, and is left running.
    hints : dict, optional
        Options of :func:`hubtail.read` for every file.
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
    options = Options.of(rng=rng, **given)
    workers = _CLUSTER_WORKERS if executor and workers is None else resolve_workers(workers)
    folder = _as_path("out", out)
    listing, theirs = _list(_as_path("source", source), folder, checked_hints(hints or {}))
    try:
        with claim(folder) as store:
            if rng is None and store.runs:
                options = replace(options, seed=store.runs[-1]["seed"])
            provenance = recipe(options)
            notes = list(_changes(store.runs[-1], provenance)) if store.runs else []
            store.begin(provenance)
            files = _identify(listing.entries, provenance)
            n_reused = sum(file.key in store for file in files)
            _analyse(files, store, options, workers, executor)

            voting = "broido-clauset" in options.methods
            networks, sequences = build_tables(_by_network(files, store), voting=voting)
            summary = {
                "format_version": FORMAT_VERSION,
                **summarise(networks, sequences, options.methods),
                "authors": None if theirs is None else authors.compare(theirs, networks, sequences),
                "failures": [file.failure() for file in files if file.error],
                "notes": listing.notes,
                "provenance": provenance,
                "fingerprint": digest([provenance, [file.identity() for file in files]]),
            }
            if place := store.set_aside(summary["fingerprint"]):
                notes.append(f"The tables of the earlier run are kept in {place}.")
            corpus = Corpus(
                networks=networks,
                sequences=sequences,
                summary=summary,
                folder=folder,
                n_reused=n_reused,
                notes=tuple(notes),
            )
            _publish(corpus, store, report)
            return corpus
    except OSError as error:
        raise HubtailError(
            f"{error.filename or folder}: {error.strerror or error}. Any results that were saved "
            "are safe: put this right, and run the same command again to go on."
        ) from error


@dataclass(slots=True)
class _File:
    entry: Entry
    key: str = ""
    suffix: str = ""
    error: str | None = None

    def fail(self, message: str, path: Path) -> None:
        """Take the error that ``path`` gave: this file, or one with the same content."""
        label = self.entry.label
        text = message.removeprefix(str(path))
        self.error = valid_text(f"{label}: {text}" if text == message else label + text)

    def failure(self) -> dict[str, Any]:
        return {"network": self.entry.network, "path": self.entry.label, "error": self.error}

    def identity(self) -> list[Any]:
        shown = "network", "label", "domain", "subdomain", "simple", "no_vote_reason"
        return [self.key, *(getattr(self.entry, name) for name in shown)]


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


def _identify(entries: list[Entry], provenance: dict[str, Any]) -> list[_File]:
    """Hash each file, and put them in an order that does not depend on the manifest's."""
    files = [_File(entry) for entry in entries]
    for done, file in enumerate(files, start=1):
        try:
            content = content_of(file.entry.path)
            file.key = result_key(content, file.entry.hints, provenance)
            file.suffix = content.suffix
        except InputError as error:
            file.fail(str(error), file.entry.path)
        report_progress("checking files", done, len(files))
    return sorted(files, key=lambda file: (file.entry.network, file.entry.label, file.key))


def _analyse(
    files: list[_File], store: Store, options: Options, workers: int, executor: Executor | None
) -> None:
    """Store a result for each file that lacks one. Errors are not stored, so a rerun retries."""
    alike: dict[str, list[_File]] = {}
    for file in files:
        if not file.error and file.key not in store:
            alike.setdefault(file.key, []).append(file)
    if not alike:
        return
    # The largest go first, so that none is left to run alone at the end.
    firsts = sorted((group[0] for group in alike.values()), key=_size, reverse=True)
    threads = 1 if executor else max(1, workers // len(firsts))
    tasks = (
        Task(
            key=f.key,
            path=f.entry.path,
            suffix=f.suffix,
            hints=f.entry.hints,
            options=options,
            threads=threads,
        )
        for f in firsts
    )
    done = len(files) - sum(map(len, alike.values()))
    report_progress("files", done, len(files))
    with ExitStack() as stack:
        executor = executor or stack.enter_context(thread_pool(workers))
        arriving = outcomes(tasks, executor, _TASKS_PER_WORKER * workers)
        for task, outcome in stack.enter_context(closing(arriving)):
            if isinstance(outcome, str):
                for file in alike[task.key]:
                    file.fail(outcome, task.path)
            else:
                store.save(task.key, outcome)
            done += len(alike[task.key])
            report_progress("files", done, len(files))


def _size(file: _File) -> int:
    try:
        return file.entry.path.stat().st_size
    except OSError:  # It has just gone, which its task will report.
        return 0


def _by_network(files: list[_File], store: Store) -> Iterator[Files]:
    for _, group in groupby(files, key=lambda file: file.entry.network):
        yield [(file.entry, file.error or store[file.key]) for file in group]


def _publish(corpus: Corpus, store: Store, report: bool) -> None:
    for name, table in ("networks", corpus.networks), ("sequences", corpus.sequences):
        store.publish(f"{name}.parquet", as_parquet(table, FORMAT_VERSION))
        store.publish(f"{name}.csv", as_csv(table))
    store.publish(SUMMARY, as_json(corpus.summary))
    if report:
        corpus.write_report(store.folder / "report.html")
