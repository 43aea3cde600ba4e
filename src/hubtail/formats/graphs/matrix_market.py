"""Matrix Market files, and those of the Network Repository that have lost their banner."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats.build.matrix import matrix_records, row_and_column
from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.words import Words, numbered_blocks, plain_table
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

_BANNER = re.compile(r"(?i)\s*%+\s?MatrixMarket([^\n]*)")
_PREAMBLE = re.compile(r"(?:\s++|[%#][^\n]*+)*+")
_SIZE_IN_COMMENT = re.compile(r"(?m)^%+ *(\d{1,18})[ \t]+(\d{1,18})[ \t]+(\d{1,18})\s*\Z")
# The SuiteSparse collection says in a comment when a square matrix has two kinds of node.
_TWO_MODE = re.compile(r"(?im)^% kind:[^\n]*bipartite")
_FIELDS = {"pattern": 0, "integer": 1, "unsigned-integer": 1, "real": 1, "double": 1, "complex": 2}
_SYMMETRIES = ("general", "symmetric", "skew-symmetric", "hermitian")
_NO_SIZE = Advice("If the file is a plain list of edges, pass {}.", {"format": "edgelist"})


class _Banner(NamedTuple):
    dense: bool = False
    n_values: int | None = None
    """In each entry."""
    symmetry: str | None = None


def recognises(head: str, suffix: str) -> bool:
    return bool(_BANNER.match(head)) or (suffix == ".mtx" and not _is_edge_list(head))


def _is_edge_list(head: str) -> bool:
    """Whether, without a banner, the first line is far from being the size of what follows."""
    first, *rows = (line.split() for line in head[_preamble(head).end() :].split("\n"))
    if not all(word.isdecimal() and len(word) < 19 for word in first) or len(first) > 3:
        return True
    if len(first) < 2 or not (rows := [row for row in rows[:-1] if len(row) > 1]):
        return False
    *shape, n_entries = map(int, first)
    ends = [int(word) for row in rows for word in row[:2] if word.isdecimal() and len(word) < 19]
    n_beyond = sum(end > max(shape) for end in ends)
    return n_beyond > len(rows) / 2 or (n_beyond > 0 and len(rows) > n_entries)


def _preamble(text: str) -> re.Match[str]:
    match = _PREAMBLE.match(text)
    assert match is not None
    return match


def parse(source: Source, hints: Hints) -> Records:
    banner = _banner(source)
    try:
        return _read(source, hints, banner, *_size(source, banner))
    except InputError:
        # Some of the Network Repository's files have their size line turned into a comment.
        above = _preamble(source.head)
        if banner.dense or not (comment := _SIZE_IN_COMMENT.search(above[0])):
            raise
        sizes = list(map(int, comment.groups()))
        if source.head[above.end() :].split(None, 3)[:3] == list(comment.groups()):
            raise
    if sizes[0] != sizes[1] == sizes[2]:  # KONECT counts the edges first.
        sizes.reverse()
    blocks = numbered_blocks(source, above[0].count("\n"))
    return _read(source, hints, banner, (sizes[0], sizes[1]), sizes[2], blocks)


def _read(
    source: Source,
    hints: Hints,
    banner: _Banner,
    shape: tuple[int, int],
    n_entries: int,
    blocks: Iterator[tuple[int, str]],
) -> Records:
    directed = banner.symmetry and banner.symmetry == "general"
    check_node_count(max(shape), source.error)
    if directed is False and shape[0] != shape[1]:
        raise source.error(
            f"a {banner.symmetry} matrix must be square, not {shape[0]} x {shape[1]}."
        )

    read = _dense if banner.dense else _coordinates
    rows, columns, values = read(source, hints, banner, shape, n_entries, blocks)
    records = matrix_records(
        "mtx",
        rows,
        columns,
        values,
        shape,
        hints,
        source.error,
        directed=None if directed is None else bool(directed),
        two_mode=bool(directed and _TWO_MODE.search(source.head)) and hints.bipartite is None,
    )
    if banner.symmetry is None:
        records.notes.append("There is no Matrix Market banner. The first line gives the size.")
    return records


def _banner(source: Source) -> _Banner:
    if not (match := _BANNER.match(source.head)):
        return _Banner()
    words = match[1].lower().split()
    kind, layout, field, symmetry = (*words, "general", "", "", "")[:4]
    if (kind, layout) not in (("matrix", "coordinate"), ("matrix", "array")) or not (
        field in _FIELDS and symmetry in _SYMMETRIES
    ):
        raise source.error(
            "expected a banner such as '%%MatrixMarket matrix coordinate real general', found "
            f"{match[0].strip()[:80]!r}. Correct it.",
            1,
        )
    return _Banner(layout == "array", _FIELDS[field], symmetry)


def _size(
    source: Source, banner: _Banner
) -> tuple[tuple[int, int], int, Iterator[tuple[int, str]]]:
    """The shape, the number of entries, and the rest of the text in blocks with their lines."""
    blocks = numbered_blocks(source)
    for line, block in blocks:
        preamble = _preamble(block)
        size, _, rest = block[preamble.end() :].partition("\n")
        if not size:
            continue
        line += preamble[0].count("\n")
        numbers = _words(source, size, line).integers("the size of the matrix").tolist()
        if banner.dense and len(numbers) == 2:
            n = numbers[0]
            triangle = n * (n - 1) // 2 + n * (banner.symmetry != "skew-symmetric")
            numbers.append(n * numbers[1] if banner.symmetry == "general" else triangle)
        elif banner.symmetry is None and len(numbers) == 2:
            numbers.insert(0, numbers[0])
        elif banner.dense:
            numbers = []
        if len(numbers) != 3 or min(numbers) < 0:
            wanted = "rows and columns" if banner.dense else "rows, columns and entries"
            raise source.error(
                f"expected the numbers of {wanted}, found {size[:60]!r}.", line, advice=_NO_SIZE
            )
        return (numbers[0], numbers[1]), numbers[2], chain([(line + 1, rest)], blocks)
    raise source.error("the file ends before the size of the matrix. Get it again.")


def _words(source: Source, text: str, line: int) -> Words:
    return Words.of(source, text, line, comments="%#")


def _coordinates(
    source: Source,
    hints: Hints,
    banner: _Banner,
    shape: tuple[int, int],
    n_entries: int,
    blocks: Iterator[tuple[int, str]],
) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.float64] | None]:
    rows, columns, values, width = [np.empty(0, np.int32)], [np.empty(0, np.int32)], [], 0
    for line, block in blocks:
        if width and (table := _plain_table(block, width, shape)) is not None:
            row, column, parts = table[0] - 1, table[1] - 1, table[2:]
        else:
            words = _words(source, block, line)
            if not len(words):
                continue
            widths = words.widths()
            # Collections hold "real" files without values, and "pattern" files with them.
            width = width or int(np.clip(widths[0], 2, 2 + max(banner.n_values or 0, 1)))
            words.refuse_lines(widths != width, f"{width} numbers")
            if banner.symmetry is None:
                ends = words[words.places < 2].integers("the number of a node")
                if ends.min() < 1 or ends.max() > max(shape):
                    raise source.error("the first line is not the network's size.", advice=_NO_SIZE)
            row = words[words.places == 0].positions(shape[0], "row")
            column = words[words.places == 1].positions(shape[1], "column")
            parts = [_values(words[words.places == at], hints) for at in range(2, width)]
        rows.append(row)
        columns.append(column)
        if parts:
            values.append(np.hypot(*parts) if len(parts) == 2 else parts[0])
    _check_count(source, banner, sum(map(len, rows)), n_entries)
    return np.concatenate(rows), np.concatenate(columns), np.concatenate(values) if values else None


def _plain_table(block: str, width: int, shape: tuple[int, int]) -> list[NDArray[Any]] | None:
    if not (table := plain_table(block, [pl.Int32] * 2 + [pl.Float64] * (width - 2))):
        return None
    arrays = [column.to_numpy() for column in table]
    fits = all(1 <= ends.min() <= ends.max() <= n for ends, n in zip(arrays, shape, strict=False))
    return arrays if fits else None


def _dense(
    source: Source,
    hints: Hints,
    banner: _Banner,
    shape: tuple[int, int],
    n_entries: int,
    blocks: Iterator[tuple[int, str]],
) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.float64] | None]:
    """An array is written column by column, from the diagonal down if it is symmetric."""
    values = np.concatenate([_values(_words(source, text, at), hints) for at, text in blocks])
    if banner.n_values == 2:
        values = np.hypot(values[: values.size // 2 * 2 : 2], values[1::2])
    _check_count(source, banner, values.size, n_entries)
    starts = np.zeros(shape[1] if n_entries else 0, np.intp)
    if banner.symmetry != "general":
        starts = np.arange(starts.size) + (banner.symmetry == "skew-symmetric")
    cells = np.flatnonzero(values)
    columns, rows = row_and_column(cells, starts, shape[0] - starts)
    return rows, columns, values[cells]


def _values(words: Words, hints: Hints) -> NDArray[np.float64]:
    values = words.numbers(hints.decimal)
    if np.isnan(values).any():  # Fortran writes 1.5D+00.
        values = replace(words, text=words.text.str.replace("[dD]", "e")).numbers(hints.decimal)
    return values


def _check_count(source: Source, banner: _Banner, found: int, declared: int) -> None:
    if found != declared:
        cause = "It is cut short: get it again." if found < declared else "Correct the size line."
        raise source.error(
            f"the size line declares {declared:,} entries, but the file holds {found:,}. {cause}",
            advice=_NO_SIZE if banner.symmetry is None else None,
        )
