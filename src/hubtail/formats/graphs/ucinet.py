"""UCINET's DL language: full and half matrices, node lists and edge lists, in one or two modes."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.ids import number
from hubtail.formats.build.matrix import matrix_records, row_and_column
from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.words import Words
from hubtail.formats.hints import Hints
from hubtail.formats.numerals import as_numbers
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source, limits

_START = re.compile(r"(?i)\s*dl[\s,]+(?:n[rcm]?\s*[=,]?\s*\d|format|(?:row |col\w* )?labels)")
_DATA = re.compile(r"(?im)\bdata[ \t]*:|^[ \t]*data[ \t]*$")
_LABELS = re.compile(
    r"(?im)\b(?:(row|col|column|matrix|level)[ \t]+)?labels?(?:[ \t=]+(embedded)[ \t]*:?|[ \t]*:)"
    r"|^(?=[ \t]*(?:n[rcm]?|format|diagonal)[ \t]*=)"
)
_LAYOUTS = {
    "fullmatrix": "fm full",
    "upperhalf": "uh",
    "lowerhalf": "lh",
    "edgelist1": "el1 edgelist el",
    "edgelist2": "el2",
    "nodelist1": "nl1 nodelist nl",
    "nodelist2": "nl2",
    "nodelist1b": "nl1b",
}
_SEPARATORS = " \t\xa0\x0c\x1a,"
_MISSING = 1e37
"""UCINET writes a missing value as a number above this."""

Cells = tuple[NDArray[Any], NDArray[Any], NDArray[np.float64] | None, NDArray[Any]]
"""Rows, columns, values and matrices."""


@dataclass
class _Header:
    sizes: dict[str, int] = field(default_factory=dict)
    layout: str = "fullmatrix"
    diagonal: bool = True
    labels: dict[str, list[str]] = field(default_factory=dict)
    """For ``"row"``, ``"col"`` and ``"matrix"``."""
    embedded: set[str] = field(default_factory=set)

    def size(self, axis: str) -> int:
        """The number of rows or columns, or 0 if the file leaves it to the labels."""
        return self.sizes.get("n" + axis[0], self.sizes.get("n", len(self.labels.get(axis, ()))))


def recognises(head: str, suffix: str) -> bool:
    return bool(_START.match(head)) or suffix == ".dl"


def parse(source: Source, hints: Hints) -> Records:
    text = source.text
    if not (data := _DATA.search(text)):
        raise source.error(
            "expected 'DATA:' and then the network. If the file is cut short, get it again; if it "
            "names a DATAFILE, paste that file's content in after 'DATA:'."
        )
    header = _header(source, text[: data.start()].replace("\xa0", " "))
    line = text.count("\n", 0, data.end()) + 1
    separators = _SEPARATORS.rstrip(",") if hints.decimal == "," else _SEPARATORS
    words = Words.of(source, text[data.end() :], line, separators=separators, enclosures=('""',))
    check_node_count(max(header.size("row"), header.size("col")), source.error)
    if (n_matrices := header.sizes.get("nm", 1)) > limits.MAX_LAYERS:
        raise source.error(f"NM is {n_matrices:,}, more than the limit of {limits.MAX_LAYERS:,}.")

    if header.layout.startswith("edgelist"):
        words.refuse_cut_last_line(text)
    read = _lists if "list" in header.layout else _matrices
    rows, columns, values, matrices = read(words, header, hints)
    names = header.labels.get("matrix", [])
    if len(set(names)) != len(names) or len(names) != n_matrices:
        names = [str(at + 1) for at in range(n_matrices)]
    return matrix_records(
        "dl",
        rows,
        columns,
        values if values is None else np.where(values > _MISSING, np.nan, values),
        (header.size("row"), header.size("col")),
        hints,
        source.error,
        directed=not header.layout.endswith("half"),
        two_mode=_is_two_mode(source, header, hints),
        layers=pl.Series(names)[matrices] if n_matrices > 1 else None,
        labels=(_unquoted(header.labels.get("row", [])), _unquoted(header.labels.get("col", []))),
        is_list="list" in header.layout,
    )


def _header(source: Source, text: str) -> _Header:
    header = _Header()
    commands, *parts = _LABELS.split(text)
    openings = [match[0] for match in _LABELS.finditer(text)]
    for opening, kind, embedded, body in zip(
        openings, *(parts[i::3] for i in range(3)), strict=True
    ):
        kind = (kind or "").lower().replace("column", "col").replace("level", "matrix")
        axes = [kind] if kind else ["row", "col"]
        if embedded:
            header.embedded.update(axes)
        if embedded or not opening:
            commands += " " + body
        else:
            labels = [label.strip('"') for label in re.findall(r'"[^"\n]*"|[^\s,=]+', body)]
            header.labels |= dict.fromkeys(axes, labels)
    _obey(source, header, commands)
    return header


def _obey(source: Source, header: _Header, commands: str) -> None:
    layouts = {word: name for name, short in _LAYOUTS.items() for word in (name, *short.split())}
    words = iter(re.findall(r"[^\s,=:]+", commands.lower()))
    for word in words:
        if word in ("n", "nr", "nc", "nm"):
            if not re.fullmatch("[0-9]{1,18}", size := next(words, "")) or not int(size):
                raise source.error(f"{word.upper()} must be a positive number, not {size[:40]!r}.")
            header.sizes[word] = int(size)
        elif word in layouts:
            header.layout = layouts[word]
        elif word in ("present", "absent", "yes", "no"):
            header.diagonal = word in ("present", "yes")
        elif word == "embedded":
            header.embedded.update(("row", "col"))
        elif word not in ("dl", "format", "diagonal"):
            raise source.error(
                f"{word[:40]!r} in the header is not a DL command that hubtail reads. Export the "
                f"network in one of the formats {', '.join(_LAYOUTS)}."
            )
    if "matrix" in header.embedded:
        raise source.error("matrix labels cannot be embedded. List them after 'MATRIX LABELS:'.")


def _is_two_mode(source: Source, header: _Header, hints: Hints) -> bool:
    if header.layout.endswith("2") or header.size("row") != header.size("col"):
        return True
    if hints.bipartite is not None or header.layout != "fullmatrix":
        return False
    rows, columns = (_folded(header.labels.get(axis, [])) for axis in ("row", "col"))
    if rows and columns and (rows == columns or set(rows).isdisjoint(columns)):
        return rows != columns
    if "n" not in header.sizes and "nr" in header.sizes:
        raise source.error(
            "NR equals NC, and no labels show whether rows and columns are the same nodes.",
            advice=Advice(
                "Pass {} if they are, or {} if not.", {"bipartite": False}, {"bipartite": True}
            ),
        )
    return False


def _folded(labels: list[str]) -> list[str]:
    return [label.upper() for label in _unquoted(labels)]


def _unquoted(labels: list[str]) -> list[str]:
    return [label.strip('"') for label in labels]


def _matrices(words: Words, header: _Header, hints: Hints) -> Cells:
    """Read a stream of numbers, in which line ends mean nothing."""
    source, n_matrices = words.source, header.sizes.get("nm", 1)
    n_rows, n_columns = header.size("row"), header.size("col")
    is_half = header.layout != "fullmatrix"
    if not n_rows or not n_columns:
        raise source.error("the header gives no size. Add N, or NR and NC.")
    if n_rows != n_columns and (is_half or not header.diagonal):
        raise source.error("a matrix that lacks a half or its diagonal must be square. Use N.")
    per_matrix = n_rows * (n_rows + 1) // 2 if is_half else n_rows * n_columns
    per_matrix -= n_rows * (not header.diagonal)
    heading, stub = n_columns * ("col" in header.embedded), int("row" in header.embedded)
    if n_matrices > 1:
        words = words[~words.text.is_in(["!", "|"]).to_numpy()]
    body = per_matrix + n_rows * stub
    # Embedded column labels stand above each matrix, or only above the first.
    repeats = len(words) == n_matrices * (heading + body)
    if not repeats and len(words) != heading + n_matrices * body:
        raise source.error(
            f"the header calls for {n_matrices * (heading + body):,} entries after 'DATA:', but "
            f"there are {len(words):,}. Correct the header or, if the file is cut short, "
            "get it again."
        )

    index = np.arange(n_rows)
    starts = (index + (not header.diagonal)) * (header.layout == "upperhalf")
    lengths = (index + 1 if header.layout == "lowerhalf" else n_columns - index * is_half) - (
        not header.diagonal
    )
    stream: NDArray[np.intp] = np.arange(len(words))
    stream = stream.reshape(n_matrices, -1)[:, heading:] if repeats else stream[heading:]
    stream = stream.reshape(n_matrices, body)
    stubs = (np.cumsum(lengths + 1) - lengths - 1)[: n_rows * stub]
    entries = words.text[np.delete(stream, stubs, axis=1).ravel()]
    values = as_numbers(entries, hints.decimal, source.error)
    cells = np.flatnonzero(values)
    matrices, within = np.divmod(cells, max(per_matrix, 1))
    rows, columns = row_and_column(within, starts, lengths)
    if not is_half and not header.diagonal:
        columns += columns >= rows

    if heading:
        header.labels["col"] = words.text[:heading].to_list()
    if stub:
        header.labels["row"] = words.text[stream[0, stubs]].to_list()
        for other in stream[1:]:
            if _folded(words.text[other[stubs]].to_list()) != _folded(header.labels["row"]):
                raise source.error("the matrices' row labels differ. List rows in one order.")
    row_labels, column_labels = (_folded(header.labels.get(axis, [])) for axis in ("row", "col"))
    position = {label: at for at, label in enumerate(row_labels)}
    if len(position) == n_rows == n_columns and sorted(row_labels) == sorted(column_labels):
        # The same nodes, but the columns may list them in another order.
        columns = np.array([position[label] for label in column_labels])[columns]
        header.labels["col"] = header.labels["row"]
    return rows, columns, values[cells], matrices


def _lists(words: Words, header: _Header, hints: Hints) -> Cells:
    """Read one line for each edge, or for each node with its neighbours."""
    source, n_matrices = words.source, header.sizes.get("nm", 1)
    is_divider = words.text.is_in(["!", "|"]).to_numpy() & words.across_line(words.widths() == 1)
    matrices = np.cumsum(is_divider)[~is_divider]
    words = words[~is_divider]
    if (matrices >= n_matrices).any() or is_divider.sum() < n_matrices - 1:
        raise source.error(
            f"the header declares {n_matrices:,} matrices, but lines of '!' divide the data into "
            f"{is_divider.sum() + 1:,}. Correct NM or, if the file is cut short, get it again."
        )
    starts, widths = words.places == 0, words.widths()
    values = None
    if header.layout == "nodelist1b":
        counts = words[starts].integers("the number of neighbours")
        words.refuse_lines(counts != widths - 1, "a count, and then that many neighbours")
        if widths.size != n_matrices * header.size("row"):
            raise source.error("NODELIST1B needs a line for every node. Is the file cut short?")
        owners = np.arange(widths.size) % max(header.size("row"), 1)
        neighbours = words[~starts].positions(header.size("col"), "node")
        return words.across_line(owners)[~starts], neighbours, None, matrices[~starts]

    is_column = ~starts
    if header.layout.startswith("edgelist"):
        # With embedded labels, a label alone on its line declares a node that has no edge.
        words.refuse_lines(
            (widths > 3) | (widths < 2 - bool(header.embedded)), "two nodes and perhaps a value"
        )
        is_column = words.places == 1
        if (widths == 3).any():
            values = np.ones(np.count_nonzero(is_column))
            values[widths[widths > 1] == 3] = words[words.places == 2].numbers(hints.decimal)
    rows, columns = _positions(header, {"row": words[starts], "col": words[is_column]})
    return words.across_line(rows)[is_column], columns, values, matrices[is_column]


def _positions(header: _Header, ends: dict[str, Words]) -> list[NDArray[np.int32]]:
    """Number the rows and columns of a list, together if they are the same nodes."""
    source = ends["row"].source
    positions = {}
    for axes in (["row"], ["col"]) if header.layout.endswith("2") else (["row", "col"],):
        size = max(map(header.size, axes))
        if header.embedded.isdisjoint(axes):
            if not size:
                raise source.error("the header gives no size. Add N, or NR and NC.")
            noun = "node (for names, add LABELS EMBEDDED to the header)"
            for axis in axes:
                ends[axis].integers(f"the number of a {noun}")
                positions[axis] = ends[axis].positions(header.size(axis), "node")
            continue
        declared = pl.Series(header.labels.get(axes[0], []), dtype=pl.String)
        labels = [declared, *(ends[axis].text.str.strip_chars('"') for axis in axes)]
        (_, *numbered), names = number(*labels)
        # UCINET ignores letter case. Other programs do not, and then the count is exact.
        if len(names) != size:
            (_, *numbered), names = number(*(column.str.to_uppercase() for column in labels))
        if 0 < size < len(names):
            raise source.error(
                f"the header declares {size:,} nodes, but there are {len(names):,} labels. Correct "
                "the size, and put quotes round labels that hold spaces."
            )
        header.sizes |= {"n" + axis[0]: size or len(names) for axis in axes}
        header.labels |= dict.fromkeys(
            axes, names.extend_constant("", max(0, size - len(names))).to_list()
        )
        positions |= dict(zip(axes, numbered, strict=True))
    return [positions["row"], positions["col"]]
