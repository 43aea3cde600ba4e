"""The output folder: whose it is, who may write to it, and the results that it holds.

Results are only ever appended to a journal, and every other file is replaced in one step. So a run
may die at any moment, and lose no more than the work in progress.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import Any

from hubtail.corpus.locking import locked
from hubtail.corpus.task import Record
from hubtail.errors import InputError
from hubtail.files import write_atomically
from hubtail.formats import LITTER

FORMAT_VERSION = 2
MARKER, JOURNAL = "hubtail-corpus.json", "results.jsonl"
_OURS, _DRAFTS = ".hubtail-", ".hubtail-*.part"
_PARTS = {"input", "about", "reason", "sequences", "profile", "methods"}


def earlier_runs(folder: Path) -> list[dict[str, Any]]:
    """The recipes that the folder was used with, oldest first. Only ours may hold anything."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a new or empty folder for the results.")
    names = [path.name for path in folder.iterdir()] if folder.exists() else []
    if MARKER not in names:
        if found := sorted(n for n in names if not n.startswith(_OURS) and not LITTER.match(n)):
            raise InputError(
                f"{folder}: this folder holds other files, such as {found[0]!r}, and no {MARKER}. "
                "Nothing in it was changed. Name a new or empty folder for the results."
            )
        return []
    marker = parse_json((folder / MARKER).read_bytes())
    version, runs = marker.get("format_version"), marker.get("runs")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{folder}: these results are in format {version}, and this hubtail knows none past "
            f"{FORMAT_VERSION}. Nothing was changed. Upgrade hubtail, or name another folder."
        )
    if version not in (1, 2) or not isinstance(runs, list) or not all(map(_is_recipe, runs)):
        raise InputError(
            f"{folder / MARKER}: this file is damaged, or is not hubtail's. Nothing was changed. "
            "Restore it from a copy, or name another folder."
        )
    return runs


class Store:
    """An output folder that this run alone may write to. Get one from ``claim``."""

    def __init__(self, folder: Path, journal: FileIO, runs: list[dict[str, Any]]) -> None:
        self.folder, self.runs, self._journal = folder, runs, journal
        self._places: dict[str, tuple[int, int]] = {}
        start, line = 0, b"\n"
        with (folder / JOURNAL).open("rb") as lines:
            for line in lines:
                # A line that was cut short does not parse, so its file is simply done again.
                if (stored := parse_json(line)).keys() >= _PARTS:
                    self._index(stored, start, len(line))
                start += len(line)
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def lacking(self, keys: Mapping[str, str]) -> dict[str, str]:
        """Of the methods and their keys, those that have no stored result."""
        return {method: key for method, key in keys.items() if key not in self._places}

    def record(self, keys: Mapping[str, str]) -> Record:
        """One file's record with these methods' results, whichever runs found them."""
        places = {method: self._places[key] for method, key in keys.items()}
        lines = {place: self._read(*place) for place in dict.fromkeys(places.values())}
        methods = {method: lines[place]["methods"][method] for method, place in places.items()}
        return next(iter(lines.values())) | {"methods": methods}

    def save(self, record: Record) -> None:
        line = json.dumps(record, allow_nan=False, separators=(",", ":")).encode() + b"\n"
        self._append(line)
        self._index(record, self._journal.tell() - len(line), len(line))

    def begin(self, recipe: dict[str, Any]) -> None:
        """Record the seed and options before any work, so that a rerun can take them up."""
        if self.runs[-1:] != [recipe]:
            self.runs = [*(run for run in self.runs if run != recipe), recipe]
            _write_marker(self.folder, self.runs)

    def mark(self, key: str) -> Path:
        """The file that shows that work on an input has begun, and has not ended."""
        return self.folder.absolute() / f"{_OURS}busy-{key[:32]}"

    def flush(self) -> None:
        os.fsync(self._journal.fileno())

    def _index(self, record: Record, start: int, length: int) -> None:
        for part in record["methods"].values():
            self._places[part["key"]] = start, length

    def _read(self, start: int, length: int) -> Record:
        self._journal.seek(start)
        return json.loads(self._journal.read(length))

    def _append(self, data: bytes) -> None:
        while data:  # A disk that is filling up takes only a part.
            data = data[self._journal.write(data) :]


@contextmanager
def claim(folder: Path) -> Iterator[Store]:
    """Open the folder for one run."""
    earlier_runs(folder)  # Not even the lock may be put in someone else's folder.
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if not (runs := earlier_runs(folder)):
            _write_marker(folder, runs)
        for draft in folder.glob(_DRAFTS):
            draft.unlink()
        with FileIO(folder / JOURNAL, "a+") as journal:
            yield Store(folder, journal, runs)


def as_json(data: Any) -> bytes:
    return json.dumps(data, allow_nan=False, indent=2).encode() + b"\n"


def _write_marker(folder: Path, runs: list[dict[str, Any]]) -> None:
    write_atomically(folder / MARKER, as_json({"format_version": FORMAT_VERSION, "runs": runs}))


def _is_recipe(run: Any) -> bool:
    kinds = {"seed": int, "options": dict, "versions": dict}
    return isinstance(run, dict) and all(isinstance(run.get(n), kind) for n, kind in kinds.items())


def parse_json(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
