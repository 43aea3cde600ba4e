"""The output folder: whose it is, who may write to it, and the results that it holds.

Results are only ever appended to a journal, and every other file is replaced in one step. So a run
may die at any moment, and lose no more than the work in progress.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hubtail.corpus.task import Record
from hubtail.errors import InputError
from hubtail.files import write_atomically

FORMAT_VERSION = 1
MARKER, JOURNAL, SUMMARY, EARLIER = (
    "hubtail-corpus.json",
    "results.jsonl",
    "summary.json",
    "earlier",
)
OUTPUTS = (
    "networks.parquet",
    "sequences.parquet",
    "networks.csv",
    "sequences.csv",
    "report.html",
    SUMMARY,  # Moved last, since it says which run the others belong to.
)
_LOCK, _DRAFTS = ".hubtail-lock", ".hubtail-*.part"


def earlier_runs(folder: Path) -> list[dict[str, Any]]:
    """The recipes that the folder was used with, oldest first. Only ours may hold anything."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a new or empty folder for the results.")
    names = [path.name for path in folder.iterdir()] if folder.exists() else []
    if MARKER not in names:
        if found := sorted(n for n in names if not n.startswith((".hubtail-", ".DS_Store"))):
            raise InputError(
                f"{folder}: this folder holds other files, such as {found[0]!r}, and no {MARKER}. "
                "Nothing in it was changed. Name a new or empty folder for the results."
            )
        return []
    marker = _parse((folder / MARKER).read_bytes())
    version, runs = marker.get("format_version"), marker.get("runs")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{folder}: these results are in format {version}, and this hubtail knows only format "
            f"{FORMAT_VERSION}. Nothing was changed. Upgrade hubtail, or name another folder."
        )
    if version != FORMAT_VERSION or not isinstance(runs, list) or not all(map(_is_recipe, runs)):
        raise InputError(
            f"{folder / MARKER}: this file is damaged, or is not hubtail's. Nothing was changed. "
            "Restore it from a copy, or name another folder."
        )
    return runs


class Store:
    """An output folder that this run alone may write to. Get one from :func:`claim`."""

    def __init__(self, folder: Path, journal: FileIO, runs: list[dict[str, Any]]) -> None:
        self.folder, self.runs, self._journal = folder, runs, journal
        self._places: dict[str, tuple[int, int]] = {}
        self._end, line = 0, b"\n"
        with (folder / JOURNAL).open("rb") as lines:
            for line in lines:
                # A line that was cut short does not parse, so its file is simply done again.
                if (stored := _parse(line)).keys() >= {"key", "input", "about", "sequences"}:
                    self._places[stored["key"]] = self._end, len(line)
                self._end += len(line)
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def __getitem__(self, key: str) -> Record:
        start, length = self._places[key]
        self._journal.seek(start)
        return json.loads(self._journal.read(length))

    def save(self, key: str, record: Record) -> None:
        line = json.dumps({"key": key, **record}, allow_nan=False, separators=(",", ":")) + "\n"
        start = self._end
        self._append(line.encode())
        self._places[key] = start, len(line)

    def begin(self, recipe: dict[str, Any]) -> None:
        """Record the seed and options before any work, so that a rerun can take them up."""
        if self.runs[-1:] != [recipe]:
            self.runs = [*(run for run in self.runs if run != recipe), recipe]
            _write_marker(self.folder, self.runs)

    def set_aside(self, fingerprint: str) -> Path | None:
        """Move the tables of a different run out of the way, and return where they went."""
        if not (self.folder / SUMMARY).exists():
            return None
        found = str(_parse((self.folder / SUMMARY).read_bytes()).get("fingerprint"))
        if found == fingerprint:
            return None
        place = self.folder / EARLIER / (found[:12] if found.isalnum() else "unknown")
        place.mkdir(parents=True, exist_ok=True)
        for name in OUTPUTS:
            if (self.folder / name).exists():
                (self.folder / name).replace(place / name)
        return place

    def publish(self, name: str, content: bytes) -> None:
        os.fsync(self._journal.fileno())  # No table may outlive the results behind it.
        write_atomically(self.folder / name, content)

    def _append(self, data: bytes) -> None:
        while data:  # A disk that is filling up takes only a part.
            written = self._journal.write(data)
            self._end, data = self._end + written, data[written:]


@contextmanager
def claim(folder: Path) -> Iterator[Store]:
    """Open the folder for one run. The system lifts the lock however the process ends."""
    earlier_runs(folder)  # Not even the lock may be put in someone else's folder.
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{folder}: another run is writing to this folder. Wait for it, or name another."
        ) from None
    with lock:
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


def _parse(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
