"""A folder as a corpus: each file in it, at any depth, is one network."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hubtail.corpus.entries import Entry, Listing, some_of, valid_text
from hubtail.corpus.store import MARKER
from hubtail.errors import InputError

_CLUTTER = re.compile(r"(?i)\.|~\$|(thumbs\.db|desktop\.ini|__macosx|__pycache__)$")
_NOT_DATA = re.compile(
    r"(?i)(readme|licen[sc]e|copying|citation|manifest)(\.\w+)?$|readme\."
    r"|.*\.(md|rst|html?|pdf|docx?|png|jpe?g|svg|bib|py|r|sh|ipynb)$"
)


def list_folder(folder: Path, out: Path, hints: dict[str, Any]) -> Listing:
    """Every data file but the hidden ones, and those in the output of this or another run."""
    entries, skipped = [], []
    node_table = Path(hints["nodes"]).resolve() if "nodes" in hints else None
    for path, label in _walk(folder, "", {out.resolve()}):
        if _NOT_DATA.match(path.name) or (node_table and path.resolve() == node_table):
            skipped.append(label)
        else:
            entries.append(Entry(network=label, label=label, path=path, hints=hints))
    notes = [f"Not read as networks: {some_of(skipped)}."] if skipped else []
    if manifests := [name for name in skipped if name.lower().startswith("manifest.")]:
        notes.append(f"To follow {manifests[0]}, pass that file in place of the folder.")
    if not entries:
        raise InputError(" ".join([f"{folder}: there are no data files in this folder.", *notes]))
    return Listing(entries, notes)


def _walk(folder: Path, prefix: str, visited: set[Path]) -> Iterator[tuple[Path, str]]:
    """Links are followed, and no folder is entered twice."""
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    try:
        items = sorted(os.scandir(folder), key=lambda item: (item.is_symlink(), item.name))
    except OSError as error:
        raise InputError(f"{folder}: this folder cannot be read: {error.strerror}.") from None
    if any(item.name == MARKER for item in items):
        return
    for item in items:
        if not _CLUTTER.match(item.name):
            path, label = folder / item.name, prefix + valid_text(item.name)
            if os.path.isdir(item):  # noqa: PTH112 (unlike item.is_dir, it survives a looping link)
                yield from _walk(path, f"{label}/", visited)
            else:
                yield path, label
