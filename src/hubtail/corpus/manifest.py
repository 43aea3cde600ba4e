"""A manifest as a corpus: a table with a row for each file."""

import os
import re
import unicodedata
from collections import Counter
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hubtail.corpus.columns import carried_name
from hubtail.corpus.entries import Entry, Listing, checked_hints
from hubtail.errors import InputError, OptionError
from hubtail.formats import SPACE, Hints, Source, Table, column_key, open_table

Rows = list[tuple[int, Entry]]
"""Each entry with its line."""

_LABELS = ("domain", "subdomain", "simple")
_HINTS = {hint.name: "flags" in hint.metadata for hint in fields(Hints)}
"""For each reading hint, whether it is a switch."""
_OPTIONS = ("strength",)
"""The switches of an analysis that may differ from file to file."""
_COLUMNS = {column_key(name): name for name in ("path", "network", *_LABELS, *_HINTS, *_OPTIONS)}
_PATH_NAMES = ("path", "filepath", "file", "filename")
_DESCRIPTIONS = {"weighted", "layered", "layers", "comment", "sample", "members"}
"""Ordinary names for other columns, which only look like misspellings of ours."""
_SWITCHES = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False),
}
_BLANKS = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-", "–", "—"}
_NUMBER = re.compile(r"-?([0-9]+(\.[0-9]+|,(?![0-9]{3}$)[0-9]+)?|0,[0-9]+)")
"""With either decimal mark. 1,500 could be two numbers, and is left for the option to refuse."""
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


class _Manifest(Source):
    def error(self, problem: str, line: int | None = None, *, advice: Any = None) -> InputError:
        # The reading options describe the networks, so none of them would help here.
        if advice:
            problem += " Correct the manifest, and save it as CSV in UTF-8."
        return super().error(problem, line)


def read_manifest(path: Path, hints: dict[str, Any]) -> Listing:
    """The rows of a manifest. A cell's hint overrides the same one among ``hints``."""
    source = _Manifest(path)
    table = _open(source)
    columns, others = _find_columns(table)
    folder = path.absolute().parent
    rows = []
    for line, cells in table.rows():
        row = {name: cells[at] for name, at in columns.items() if cells[at]}
        carried = {name: _composed(cells[at]) for name, at in others.items() if cells[at]}
        if odd := next((c for c in row.values() if "\\x" in c and _is_mangled(source, c)), None):
            raise table.error(
                f"{odd!r} holds a letter that is not in UTF-8. Save the manifest as 'CSV UTF-8'.",
                line,
            )
        try:
            rows.append((line, _entry(row, carried, folder, hints)))
        except OptionError as error:
            raise table.error(str(error), line) from None
    if not rows:
        raise table.error("this manifest lists no files.")
    _refuse_repeats(table, rows)
    _refuse_near_names(table, rows)
    rows = _one_spelling(_one_spelling(rows, "domain"), "subdomain")
    entries = _share_labels(table, rows)
    return Listing(entries, carried={name: _settle_type(entries, name) for name in others})


def _open(source: Source) -> Table:
    """Cells are taken as written, since two files may differ only in the width of a digit."""
    for name in _PATH_NAMES:
        table = open_table(source, Hints(column=name), verbatim=True)
        if name in map(column_key, table.names or ()):
            if table.width == 1 and table.delimiter == SPACE:  # Its spaces are inside the paths.
                return open_table(source, Hints(column=name, delimiter="\t"), verbatim=True)
            return table
    raise source.error(
        f"a manifest needs a first row with a column named 'path', but {table.describe()}. "
        "For the networks in a folder pass the folder, and for one network use hubtail analyze."
    )


def _find_columns(table: Table) -> tuple[dict[str, int], dict[str, int]]:
    """The places of hubtail's own columns, and of the others, by their names in the tables."""
    names = table.names or []
    keys = [column_key(name) for name in names]
    path_name = next(name for name in _PATH_NAMES if name in keys)
    columns: dict[str, int] = {}
    others: dict[str, int] = {}
    for at, (name, key) in enumerate(zip(names, keys, strict=True)):
        if known := "path" if key == path_name else _COLUMNS.get(key):
            if known in columns:
                raise table.error(f"two columns are named {known!r}. Rename or remove one.")
            columns[known] = at
        elif at in table.data_columns:
            near = get_close_matches(key, _COLUMNS, n=1, cutoff=0.82)
            if near and near[0] not in keys and key not in _DESCRIPTIONS:
                raise table.error(
                    f"the column {name!r} is unknown. Did you mean {_COLUMNS[near[0]]!r}? If not, "
                    "give it a name that is less alike, and the tables will carry it."
                )
            carried = carried_name(_composed(name) or table.label(at))
            while carried in others:
                carried += "_"
            others[carried] = at
    return columns, others


def _is_mangled(source: Source, cell: str) -> bool:
    """Whether an escape in a cell stands for a byte, and is not part of a Windows path."""
    escape = re.search(r"\\x[89a-f][0-9a-f]", cell)
    return bool(escape and escape[0].encode() not in source.data)


def _composed(cell: str) -> str:
    """An accent can be written in two ways, and so can a space."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()


def _settle_type(entries: list[Entry], name: str) -> type:
    """Convert a column to numbers if it plainly holds them. 007, or 1.1 and 1.10, are ids."""
    holders = [entry.carried for entry in entries if name in entry.carried]
    texts = {cells[name] for cells in holders}
    for kind, pattern in (int, _WHOLE), (float, _DECIMAL):
        if (
            texts
            and all(map(pattern.fullmatch, texts))
            and len(set(map(kind, texts))) == len(texts)
        ):
            for cells in holders:
                cells[name] = kind(cells[name])
            return kind
    return str


def _entry(
    row: dict[str, str], carried: dict[str, str], folder: Path, defaults: dict[str, Any]
) -> Entry:
    if "path" not in row:
        raise OptionError("this row has no path. Add one, or remove the row.")
    if row.get("network") in _BLANKS:
        raise OptionError(
            f"the network {row['network']!r} may be a name or a missing value. Empty the cell, or "
            "use another name."
        )
    label, path = _locate(row.pop("path"), folder)
    given = {name: _value(name, cell) for name, cell in row.items() if cell not in _BLANKS}
    labels = {name: given.pop(name, None) for name in _LABELS}
    options = {name: given.pop(name) for name in _OPTIONS if name in given}
    network = given.pop("network", label)
    if "nodes" in given:
        given["nodes"] = _locate(given["nodes"], folder)[1]
    hints = checked_hints(defaults | given) if given else defaults
    return Entry(
        network=network,
        label=label,
        path=path,
        hints=hints,
        options=options,
        carried={name: cell for name, cell in carried.items() if cell not in _BLANKS},
        **labels,
    )


def _value(name: str, cell: str) -> Any:
    narrow = unicodedata.normalize("NFKC", cell)
    if name in ("simple", *_OPTIONS) or _HINTS.get(name):
        if narrow.lower() not in _SWITCHES:
            raise OptionError(
                f"the column {name!r} takes yes or no, not {cell[:60]!r}. If it means something "
                "else here, rename it."
            )
        return _SWITCHES[narrow.lower()]
    if name in _HINTS and _NUMBER.fullmatch(narrow):
        # pandas writes a column's position as 3.0 if some cell below or above it is empty.
        return narrow.replace(",", ".").removesuffix(".0")
    return cell if name in ("nodes", "member") else _composed(cell)


def _locate(written: str, folder: Path) -> tuple[str, Path]:
    """The path as the tables show it, and the file. It may have been typed on Windows or a Mac."""
    label = written.replace("\\", "/")
    forms = [unicodedata.normalize(form, label) for form in ("NFC", "NFD", "NFKC")]
    spellings = dict.fromkeys([label, written, *forms])
    paths = [folder / os.path.expanduser(spelling) for spelling in spellings]  # noqa: PTH111
    return forms[0], next(filter(os.path.exists, paths), paths[0]) if len(paths) > 1 else paths[0]


def _refuse_repeats(table: Table, rows: Rows) -> None:
    first_lines: dict[object, int] = {}
    for line, entry in rows:
        # Two sheets of one workbook may vote together, but only if the rows say so.
        hints = None if entry.network == entry.label else str([entry.hints, entry.options])
        key = entry.network, os.path.normpath(entry.path), hints
        if (first := first_lines.setdefault(key, line)) != line:
            raise table.error(
                f"{entry.label} is already on line {first}, and would vote twice. Remove one row, "
                "or give them different names in a column 'network'.",
                line,
            )


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


def _refuse_near_names(table: Table, rows: Rows) -> None:
    names: dict[str, str] = {}
    for line, entry in rows:
        name = entry.network
        if name != entry.label and (first := names.setdefault(folded(name), name)) != name:
            raise table.error(
                f"the networks {name!r} and {first!r} may be one or two. Spell them alike to make "
                "them vote together, or let them differ by more than case, spaces and a full stop.",
                line,
            )


def _one_spelling(rows: Rows, label: str) -> Rows:
    """``social`` and ``Social`` are one domain, under the commoner spelling."""
    counts = Counter(filter(None, (getattr(entry, label) for _, entry in rows)))
    ranked = sorted(counts, key=lambda text: (-counts[text], text), reverse=True)
    best = {folded(text): text for text in ranked}
    changes: dict[str, dict[str, Any]] = {text: {label: best[folded(text)]} for text in counts}
    return [(line, replace(e, **changes.get(getattr(e, label), {}))) for line, e in rows]


def _share_labels(table: Table, rows: Rows) -> list[Entry]:
    """A label on any row of a network holds for all its rows."""
    labels: dict[str, dict[str, Any]] = {entry.network: {} for _, entry in rows}
    for line, entry in rows:
        for name in _LABELS:
            value = getattr(entry, name)
            if value is not None and labels[entry.network].setdefault(name, value) != value:
                raise table.error(
                    f"the network {entry.network!r} has {name} {value!r} here, but "
                    f"{labels[entry.network][name]!r} on an earlier line. Make them agree.",
                    line,
                )
    return [replace(entry, **labels[entry.network]) for _, entry in rows]
