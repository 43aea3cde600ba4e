"""Find which results a corpus's files lack, and store them."""

from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hubtail.analysis.columns import valid_text
from hubtail.corpus.entries import Entry
from hubtail.corpus.scheduling import check_workers, outcomes
from hubtail.corpus.store import Store
from hubtail.corpus.task import Task, content_of, input_key, result_keys
from hubtail.errors import InputError
from hubtail.options import Options
from hubtail.replicates import report_progress, thread_pool

_TASKS_PER_WORKER = 4


@dataclass(slots=True)
class File:
    entry: Entry
    options: Options
    input_key: str = ""
    keys: dict[str, str] = field(default_factory=dict)
    """Of each method's result."""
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
        shown = "network", "label", "domain", "subdomain", "simple", "no_vote_reason", "carried"
        return [self.keys, self.error, *(getattr(self.entry, name) for name in shown)]


def identify(entries: list[Entry], options: Options) -> list[File]:
    """Hash each file, and put them in an order that does not depend on the manifest's."""
    files = [File(e, replace(options, **e.options) if e.options else options) for e in entries]
    for done, file in enumerate(files, start=1):
        try:
            content = content_of(file.entry.path, file.entry.hints.get("member"))
            file.input_key, file.suffix = input_key(content, file.entry.hints), content.suffix
            file.keys = result_keys(file.input_key, file.options)
        except InputError as error:
            file.fail(str(error), file.entry.path)
        report_progress("checking files", done, len(files))
    return sorted(files, key=lambda f: (f.entry.network, f.entry.label, *f.keys.values()))


def analyse(files: list[File], store: Store, workers: int, executor: Executor | None) -> None:
    """Store the results that each file lacks. Errors are not stored, so a rerun retries."""
    alike: dict[tuple[str, ...], list[File]] = {}
    for file in files:
        if keys := store.lacking(file.keys):
            alike.setdefault(tuple(keys.values()), []).append(file)
    if not alike:
        return
    if executor:
        check_workers(executor)
    # The largest go first, so that none is left to run alone at the end.
    firsts = sorted((group[0] for group in alike.values()), key=_size, reverse=True)
    threads = 1 if executor else max(1, workers // len(firsts))
    # A cluster outlives its workers by itself, and they may not reach the output folder.
    local = isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor | None)
    done = len(files) - sum(map(len, alike.values()))
    report_progress("files", done, len(files))
    with ExitStack() as stack:
        executor = executor or stack.enter_context(thread_pool(workers))
        tasks = _tasks(firsts, store, threads, marked=local)
        arriving = outcomes(tasks, executor, _TASKS_PER_WORKER * workers)
        for task, outcome in stack.enter_context(closing(arriving)):
            group = alike[tuple(task.keys.values())]
            if isinstance(outcome, str):
                for file in group:
                    file.fail(outcome, task.path)
            else:
                store.save(outcome)
            done += len(group)
            report_progress("files", done, len(files))


def _tasks(files: list[File], store: Store, threads: int, *, marked: bool) -> Iterator[Task]:
    for file in files:
        keys = store.lacking(file.keys)
        yield Task(
            keys=keys,
            path=file.entry.path,
            suffix=file.suffix,
            hints=file.entry.hints,
            options=replace(file.options, methods=tuple(keys)),
            threads=threads,
            mark=store.mark(file.input_key) if marked else None,
        )


def _size(file: File) -> int:
    try:
        return file.entry.path.stat().st_size
    except OSError:  # It has just gone, which its task will report.
        return 0
