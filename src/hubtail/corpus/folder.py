"""A folder as a corpus: each file in it, at any depth, is one network."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hubtail.analysis.columns import valid_text
from hubtail.corpus.entries import Entry, Listing, some_of
from hubtail.corpus.store import MARKER
from hubtail.errors import InputError
from hubtail.formats import LITTER, companions


def list_folder(folder: Path, out: Path, hints: dict[str, Any]) -> Listing:
    """Every data file, and what else is there, the folder ``out`` aside."""
    entries, skipped = [], {}
    node_table = Path(hints["nodes"]).resolve() if "nodes" in hints else None
    for path, label, kind in _walk(folder, "", out.resolve(), set()):
        if node_table and path.resolve() == node_table:
            kind = "the table of nodes"
        if kind:
            skipped[label] = kind
        else:
            entries.append(Entry(network=label, label=label, path=path, hints=hints))
    notes = []
    if skipped:
        notes.append(
            f"Not read as networks: {some_of(list(skipped))}. A manifest can name any file."
        )
    if manifest := next((name for name, kind in skipped.items() if kind == "a manifest"), None):
        notes.append(f"To follow {manifest}, pass that file in place of the folder.")
    if not entries:
        raise InputError(" ".join([f"{folder}: there are no data files in this folder.", *notes]))
    return Listing(entries, notes, skipped)


def _walk(
    folder: Path, prefix: str, out: Path, visited: set[Path]
) -> Iterator[tuple[Path, str, str | None]]:
    """Each path with its label and, if it is no network, what it is. Links are followed."""
    if (real := folder.resolve()) == out:
        return
    if real in visited:
        yield folder, prefix, "a link to a folder that is read anyway"
        return
    visited.add(real)
    try:
        items = sorted(os.scandir(folder), key=lambda item: (item.is_symlink(), item.name))
    except OSError as error:
        raise InputError(f"{folder}: this folder cannot be read: {error.strerror}.") from None
    if any(item.name == MARKER for item in items):
        yield folder, prefix or "./", "the results of another run"
        return
    kinds = companions([item.name for item in items])
    for item in items:
        if LITTER.match(item.name):
            continue
        path, label, kind = folder / item.name, prefix + valid_text(item.name), kinds.get(item.name)
        if not os.path.isdir(item):  # noqa: PTH112 (unlike item.is_dir, it survives a looping link)
            yield path, label, kind
        elif kind == "hidden" and path.resolve() != out:
            yield path, f"{label}/", kind
        else:
            yield from _walk(path, f"{label}/", out, visited)
