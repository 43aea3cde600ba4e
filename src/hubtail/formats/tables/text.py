"""Delimited text. Polars reads regular stretches; the csv module reads the rest."""

import csv
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from hubtail.formats import numerals
from hubtail.formats.hints import Hints
from hubtail.formats.inference import layout
from hubtail.formats.inference.layout import MARKS, SPACE, Row
from hubtail.formats.refusals import Advice
from hubtail.formats.source import HEAD, Source, limits
from hubtail.formats.table import PREVIEW, Batch, Table

if TYPE_CHECKING:
    import polars as pl

_ATTRIBUTES = re.compile(r"[ ,\t]\{['}]")
# NetworkX writes the nodes of a grid as (0, 1).
_TWO_TUPLES = re.compile(r'(?m)^(\([^()"\n]*\))([ ,;\t])(\([^()"\n]*\))')
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ．－]+")
_NO_BREAK = re.compile("[\xa0\u2007\u202f]")
_LINE = re.compile(r".*\n|.+")
_MAX_PREVIEW = 2**24
_NO_END = "The last line has no line end. If the file may be cut short, check its last row."


class TextTable(Table):
    """The table in a file's text, or in ``text`` if that was made from the file."""

    delimiter: str = SPACE

    def __init__(
        self, source: Source, hints: Hints, text: str | None = None, *, verbatim: bool = False
    ) -> None:
        super().__init__(source, hints)
        self._verbatim = verbatim
        self._long_delimiter = hints.delimiter if len((hints.delimiter or "").encode()) > 1 else ""
        if self._long_delimiter:
            self.hints = replace(hints, delimiter="\t")
        self._raw: Callable[[], Iterator[str]] = (
            source.blocks if text is None else lambda: iter([text])
        )
        self._attribute: str | None = None
        self._has_tuples = False
        lines = self._first_lines()
        self._has_tuples = _all_rows(lines, _TWO_TUPLES.match)
        if self._has_attributes(lines) or self._has_tuples:
            lines = self._first_lines()
        try:
            found = layout.find_layout(lines, self.hints)
        except csv.Error:
            raise self._open_quote(None) from None
        self.delimiter, self.width, self.names = found.delimiter, found.width, found.names
        self.preview, self._start, self.sizes = found.preview, found.start, found.sizes
        self.comments = [line for line in lines[: found.start] if layout.is_comment(line, hints)]
        self.may_have_header = found.names is None and hints.header is None
        self._n_titles, self.is_ragged = found.n_titles, found.is_ragged
        top = lines[found.start - 1 : found.start + 1] if found.names else []
        self._quotes_names = len(top) == 2 and top[0].startswith('"') and '"' in top[1]
        if self._attribute and self.width == 3:
            self.names = ["source", "target", self._attribute]
        suspects = [line for line in self.comments if self._may_be_row(line)]
        if len(suspects) > 1 or (suspects and re.search(r"[\s,;][#%]\w", suspects[0])):
            self._refuse_comment(suspects[0], lines.index(suspects[0]) + 1)

    def batches(self, columns: Sequence[int]) -> Iterator[Batch]:
        for piece in self._pieces(in_bulk=True):
            if isinstance(piece, list):
                cells = {column: [row[column] for _, row in piece] for column in columns}
                yield Batch(cells, [line for line, _ in piece])
            else:
                frame, lines = piece
                yield Batch({column: frame.to_series(column) for column in columns}, lines)

    def rows(self) -> Iterator[Row]:
        for piece in self._pieces(in_bulk=False):
            assert isinstance(piece, list)
            yield from piece

    def _blocks(self) -> Iterator[str]:
        for block in self._raw():
            for invisible in "\u200b\u2060\ufeff":  # Left by web pages, and by joining files.
                block = block.replace(invisible, "")
            # An accent can be written in two ways, and so can a digit.
            if not (self._verbatim or block.isascii() or unicodedata.is_normalized("NFKC", block)):
                block = unicodedata.normalize("NFC", block)
                block = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), block)
                if self.delimiter != SPACE:  # Where spaces separate, these hold a name together.
                    block = _NO_BREAK.sub(" ", block)
            if self._long_delimiter:
                block = block.replace(self._long_delimiter, "\t")
            if self._attribute is not None:
                block = self._unpack_attributes(block)
            yield _TWO_TUPLES.sub(r'"\1"\2"\3"', block) if self._has_tuples else block

    def _first_lines(self) -> list[str]:
        """Enough lines for a preview, however long they and the comments above them are."""
        lines: list[str] = []
        size = n_rows = 0
        for line in (match[0] for block in self._blocks() for match in _LINE.finditer(block)):
            lines.append(line.removesuffix("\n"))
            size += len(line)
            n_rows += line[0] not in "\n#%"
            if n_rows > PREVIEW or (size > _MAX_PREVIEW and n_rows > 2):
                break
            if len(lines) > limits.MAX_PREAMBLE:
                if n_rows or self.hints.comments is False:
                    break
                raise self.error(
                    f"its first {limits.MAX_PREAMBLE:,} lines are blank or start with # or %.",
                    advice=Advice("If they are data, pass {}.", {"comments": False}),
                )
        return lines

    def _has_attributes(self, lines: list[str]) -> bool:
        """Notice NetworkX's ``u v {'weight': 2}``, and choose the attribute to keep."""
        if not _all_rows(lines, lambda row: row.endswith("}") and _ATTRIBUTES.search(row)):
            return False
        named = self.hints.named("weight")
        name = named if isinstance(named, str) and not named.isdigit() else "weight"
        self._attribute = name if any(f"'{name}': " in line for line in lines) else ""
        return True

    def _unpack_attributes(self, block: str) -> str:
        import polars as pl

        text = pl.Series([block])
        if not self._attribute:
            return text.str.replace_all(r"(?m)[ ,\t]\{('.*)?\} *$", "").item()
        wanted = rf"\{{.*'{pl.escape_regex(self._attribute)}': (?:np\.\w+\()?'?([^,}})'\n]*).*\}}"
        return text.str.replace_all(wanted, "$1").str.replace_all(r"\{('.*)?\}", "NA").item()

    def _pieces(
        self, *, in_bulk: bool
    ) -> Iterator["list[Row] | tuple[pl.DataFrame, Sequence[int]]"]:
        self.dropped.clear()
        self.dropped["title rows"] = self._n_titles
        skip, line, unfinished = self._start, self._start + 1, ""
        for block in self._blocks():
            if skip:
                above = block.split("\n", skip)
                skip, block = skip - len(above) + 1, above[-1] if len(above) > skip else ""
            if "\0" in block:
                at = line + block.count("\n", 0, block.index("\0"))
                raise self.error("found a zero byte, so the file is damaged or is not text.", at)
            block, unfinished = unfinished + block, ""
            if self.width == 1 and '""' in block:  # A missing value, unlike a blank line.
                block = re.sub('(?m)^""$', "NA", block)
            if self._quotes_names and "NA" in block:  # As from R, where a bare NA is no name.
                gap = re.escape(self.delimiter)
                block = re.sub(f"NA(?<![^\n{gap}]NA)(?![^\n{gap}])", "#N/A", block)
            # For a short block, starting Polars would take longer than reading.
            if in_bulk and len(block) >= HEAD and (frame := self._read_regular(block)) is not None:
                yield self._without_blank_rows(frame, line)
                line += frame.height
            elif block:
                lines = block.removesuffix("\n").split("\n")
                rows, used = self._read_carefully(lines, line, is_cut=not block.endswith("\n"))
                yield rows
                line, unfinished = line + used, "".join(f"{text}\n" for text in lines[used:])
                if line > PREVIEW and not block.endswith("\n") and _NO_END not in self.notes:
                    self.notes.append(_NO_END)
        if unfinished:
            raise self._open_quote(line)

    def _read_regular(self, block: str) -> "pl.DataFrame | None":
        """Read a block in which each line is one ordinary row, or return None."""
        import polars as pl

        has_quotes, separator = '"' in block, self.delimiter
        if not block.endswith("\n") or (has_quotes and f'{separator} "' in block):
            return None
        if separator == SPACE and "\t" in block:
            block = block.replace("\t", SPACE)
        if 0 in self.may_be_integers and (frame := self._read_integers(block)) is not None:
            return frame
        frame = self._read_csv(block)
        if separator == SPACE and (frame is None or any(c.has_nulls() for c in frame)):
            if has_quotes:
                return None
            squeezed = pl.Series([block]).str.replace_all(" {2,}", SPACE)
            frame = self._read_csv(squeezed.str.replace_all("(?m)^ | $", "").item())
            if frame is not None and len({column.null_count() for column in frame}) > 1:
                return None
        if frame is None or (has_quotes and frame.height != block.count("\n")):
            return None
        may_be_padded = (SPACE in block and (separator != SPACE or has_quotes)) or (
            "\t" in block and separator != "\t"
        )
        if may_be_padded or has_quotes or not block.isascii():
            frame = frame.select(pl.all().str.strip_chars().replace("", None))
        first = frame.to_series(0)
        if (last := frame.to_series(-1)).has_nulls():  # Some rows may have another delimiter.
            short = frame.filter(last.is_null() & frame.to_series(min(1, self.width - 1)).is_null())
            if short.to_series(0).str.contains(r"[\s,;]").any():
                return None
        if any(mark in block and first.str.starts_with(mark).any() for mark in MARKS):
            return frame if self.hints.comments is False else None
        return None if self.names and (first == self.names[0]).any() else frame

    def _read_integers(self, block: str) -> "pl.DataFrame | None":
        """Small whole numbers are numbered much sooner than text. But 007 and +7 are not 7."""
        import polars as pl

        from hubtail.formats.build.ids import n_digits
        from hubtail.formats.tables.integers import integer_columns

        only_integers = len(self.may_be_integers) == self.width  # Polars is slower for these.
        if only_integers and (columns := integer_columns(block, self.delimiter, self.width)):
            return pl.DataFrame({str(at): column for at, column in enumerate(columns)})
        is_plain = block.isascii() and not any(
            mark in block for mark in {*'" \t'} - {self.delimiter}
        )
        frame = self._read_csv(block, self.may_be_integers) if is_plain else None
        if frame is not None and not any(column.has_nulls() for column in frame):
            frame = frame.rechunk()  # Once, for NumPy's use here and later.
            # One separator or line end follows each cell.
            n_letters = frame.height * frame.width + sum(
                int(c.str.len_bytes().sum()) if c.dtype == pl.String else n_digits(c.to_numpy())
                for c in frame
            )
            if n_letters == len(block):
                return frame
        self.may_be_integers = ()
        return None

    def _read_csv(self, block: str, integers: Collection[int] = ()) -> "pl.DataFrame | None":
        import polars as pl

        try:
            return pl.read_csv(
                block.encode(),
                has_header=False,
                separator=self.delimiter,
                quote_char='"' if '"' in block else None,
                schema={
                    str(at): pl.UInt32 if at in integers else pl.String for at in range(self.width)
                },
            )
        except (pl.exceptions.PolarsError, OSError):  # Polars takes a leading x^ for zlib.
            return None

    def _without_blank_rows(
        self, frame: "pl.DataFrame", line: int
    ) -> "tuple[pl.DataFrame, Sequence[int]]":
        import polars as pl

        if not all(column.has_nulls() for column in frame):
            return frame, range(line, line + frame.height)
        filled = frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        return frame.filter(filled), (line + np.flatnonzero(filled.to_numpy())).tolist()

    def _read_carefully(
        self, lines: list[str], first: int, *, is_cut: bool
    ) -> tuple[list[Row], int]:
        """The rows, and how many lines they took: the rest end inside a quoted cell."""
        content = lines
        if layout.has_marks(lines):
            content = [self._unless_comment(text, first + at) for at, text in enumerate(lines)]
        records: list[Row] = []
        try:
            records.extend(layout.split([*content, ""], self.delimiter))
        except csv.Error:
            raise self._open_quote(first + (records[-1][0] + 1 if records else 0)) from None
        rows = []
        for (at, cells), (end, _) in pairwise(records):
            if end > at + 1:
                self._check_long_cell(cells, first + at)
            if not any(cells):
                continue
            if len(cells) < self.width:
                cells = layout.mend(cells, self.width, self._ids)
            if cells == self.names:
                self.dropped["repeated headers"] += 1
            elif len(cells) == self.width:
                rows.append((first + at, cells))
            elif self._fits(cells, first + at, is_cut and end == len(lines)):
                rows.append((first + at, layout.pad(cells, self.width)))
        return rows, records[-1][0]

    def _fits(self, cells: list[str], line: int, is_cut: bool) -> bool:
        """Whether a row of another width only lacks or adds empty cells, or an unwanted weight."""
        if len(cells) > self.width and not any(cells[self.width :]):
            return True
        if len(cells) < self.width and self.delimiter != SPACE and not is_cut:
            return True
        between = {SPACE: "spaces", "\t": "tabs"}.get(self.delimiter, repr(self.delimiter))
        if is_cut and len(cells) < self.width:
            advice = Advice("The file may be cut short. Copy it again")
        else:
            advice = Advice(
                "If names hold the separator, quote them or pass {}", {"delimiter": ...}
            )
            if self.may_list_neighbours:
                lists = "If each line is a node and then its neighbours, pass {}. "
                advice = Advice(lists, {"format": "adjlist"}) + advice
            are_few = not self.names and len(cells) < 4 and all(map(numerals.is_number, cells[2:]))
            if are_few and {len(cells), self.width} == {2, 3}:
                if self.hints.ignores("weight"):
                    return True
                advice = (
                    Advice("If only some edges have weights, pass {}. ", {"weight": "none"})
                    + advice
                )
            if are_few and line == self._start + 1 and "".join(cells).isdecimal():
                advice = Advice("If it gives the size of the network, delete it. ") + advice
        self.reject(
            f"expected {self.width} {'cell' if self.width == 1 else 'cells'} separated by "
            f"{between}, found {len(cells)}: {self.delimiter.join(cells)[:80]!r}",
            line,
            advice,
            may_drop=not self.is_ragged,
        )
        self.dropped["rows of the wrong length"] += 1
        return False

    def _check_long_cell(self, cells: list[str], line: int) -> None:
        """Two stray quotes would join all the rows between them into one cell."""
        for at, cell in enumerate(cells):
            pieces = cell.split("\n")
            swallowed = cell.count(self.delimiter) >= (len(pieces) - 1) * (self.width - 1)
            if len(pieces) > 1 and (
                len(cells) != self.width or (swallowed and (at < 2 or len(pieces) > 2))
            ):
                raise self._open_quote(line)

    def _unless_comment(self, text: str, line: int) -> str:
        if not layout.is_comment(text, self.hints):
            return text
        if self._may_be_row(text):
            self._refuse_comment(text, line)
        self.dropped["comment lines among the rows"] += 1
        return ""

    def _may_be_row(self, comment: str) -> bool:
        """Whether a comment could as well be an edge that starts at a name such as ``#metoo``."""
        if self.hints.comments or not re.match(r" *[#%]\w", comment) or self._starts_with_numbers:
            return False
        cells = next(layout.split([comment[:HEAD]], self.delimiter))[1]
        is_header = self.names is not None and cells[1:] == self.names[1:]
        return not is_header and (len(cells) == self.width or not self.preview)

    @cached_property
    def _ids(self) -> set[str]:
        return layout.ids_in(self.preview)

    @cached_property
    def _starts_with_numbers(self) -> bool:
        return bool(self.width) and self.is_numeric(0)

    def _refuse_comment(self, text: str, line: int) -> None:
        raise self.error(
            f"{text[:80]!r} may be a comment or a row of data.",
            line,
            advice=Advice(
                "Pass {} to skip such lines, or {} to read them.",
                {"comments": True},
                {"comments": False},
            ),
        )

    def _open_quote(self, line: int | None) -> Exception:
        return self.error(
            "a quotation mark opens a cell that does not end where it should, or a cell is longer "
            f'than {csv.field_size_limit():,} letters. Close it, and write "" for one inside.',
            line,
        )


def _all_rows(lines: list[str], test: Callable[[str], object]) -> bool:
    """Whether there are lines of data, and each passes the test."""
    passed = (test(line.rstrip()) for line in lines if line.strip() and not line.startswith(MARKS))
    return bool(next(passed, False)) and all(passed)
