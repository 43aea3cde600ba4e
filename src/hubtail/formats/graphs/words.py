"""Text cut into words, each with its line, for the formats that are written line by line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

BLOCK = 2**20
"""Characters that are cut into words at a time, so that temporary arrays stay small."""


@dataclass(frozen=True, slots=True)
class Words:
    """Parallel columns: each word, the line that it is on, and its place there from 0."""

    source: Source
    text: pl.Series
    lines: NDArray[np.int32]
    places: NDArray[np.int32]

    @classmethod
    def of(
        cls,
        source: Source,
        text: str,
        first_line: int = 1,
        *,
        separators: str = " \t\xa0\x0c\x1a",
        comments: str = "",
        enclosures: tuple[str, ...] = (),
    ) -> Self:
        """Cut ``text`` at runs of separators.

        Lines that start with one of ``comments`` are skipped. A word that starts with the first
        mark of one of the ``enclosures`` runs to its second mark, and keeps both.
        """
        blocks = [
            _cut(block, line, separators, enclosures) for line, block in blocks_of(text, first_line)
        ]
        pieces, lines, places = zip(*blocks, strict=True)
        words = cls(source, pl.concat(pieces), np.concatenate(lines), np.concatenate(places))
        for mark in comments:
            if mark in text:
                opens = words.text.str.starts_with(mark).to_numpy()
                words = words[~words.across_line(opens[words.places == 0])]
        return words

    def __len__(self) -> int:
        return self.lines.size

    def __getitem__(self, chosen: NDArray[np.bool_]) -> Self:
        return type(self)(
            self.source, self.text.filter(chosen), self.lines[chosen], self.places[chosen]
        )

    def widths(self) -> NDArray[np.intp]:
        """The number of words on each line that has any."""
        return np.diff(np.flatnonzero(self.places == 0), append=len(self))

    def across_line(self, values: NDArray[Any]) -> NDArray[Any]:
        """Given a value for each line, repeat it for each of the line's words."""
        return np.repeat(values, self.widths())

    def error(
        self, wrong: NDArray[np.bool_], message: str, advice: Advice | None = None
    ) -> InputError:
        """The error for the first ``wrong`` word, which takes the place of ``{}``."""
        at = int(np.argmax(wrong))
        shown = message.replace("{}", repr(self.text[at][:60]), 1)
        return self.source.error(shown, int(self.lines[at]), advice=advice)

    def refuse_lines(self, wrong: NDArray[np.bool_], expected: str) -> None:
        """Stop at the first line that is ``wrong``, and show it."""
        if wrong.any():
            line = int(self.lines[self.places == 0][np.argmax(wrong)])
            found = " ".join(self[self.lines == line].text[:12])
            raise self.source.error(
                f"expected {expected}, found {found[:80]!r}. Correct the line or, if the file is "
                "cut short, get it again.",
                line,
            )

    def refuse_cut_last_line(self, text: str) -> None:
        """Stop if ``text`` has no last line end, and its last line alone is short of fields."""
        widths = self.widths()
        if widths.size > 2 and widths[-1] < widths[:-1].min() and not text.endswith("\n"):
            self.refuse_lines(widths == widths[-1], "as many fields as on the lines above")

    def integers(self, meaning: str) -> NDArray[np.int64]:
        """The words as whole numbers, which may be written as ``3.0`` or ``1e5``."""
        exact = self.text.cast(pl.Int64, strict=False)
        if not exact.has_nulls():
            return exact.to_numpy()
        numbers = self.text.cast(pl.Float64, strict=False).to_numpy()
        if (wrong := ~(np.abs(numbers) < 2**53) | (numbers != np.floor(numbers))).any():
            raise self.error(wrong, f"expected {meaning}, found {{}}. Correct the line.")
        return numbers.astype(np.int64)

    def numbers(self, decimal: str | None) -> NDArray[np.float64]:
        return numerals.as_numbers(self.text, decimal, self.source.error)

    def positions(self, count: int, noun: str, first: int = 1) -> NDArray[np.int32]:
        """The words as positions from 0 among ``count`` things that are numbered from ``first``."""
        numbers = self.integers(f"the number of a {noun}")
        if (wrong := (numbers < first) | (numbers >= first + count)).any():
            raise self.error(
                wrong,
                f"there is no {noun} {{}}: the header declares numbers {first} to "
                f"{first + count - 1:,}. Correct the header or the line.",
            )
        return (numbers - first).astype(np.int32)


def blocks_of(text: str, line: int) -> Iterator[tuple[int, str]]:
    """``text`` in one or more pieces of whole lines, each with the number of its first."""
    start = 0
    while 0 < (end := text.find("\n", start + BLOCK) + 1) < len(text):
        yield line, text[start:end]
        line, start = line + text.count("\n", start, end), end
    yield line, text[start:]


def numbered_blocks(source: Source, skipped: int = 0) -> Iterator[tuple[int, str]]:
    """The text below some first lines, in one or more blocks, each with the number of its first."""
    line = 1
    for block in source.blocks(BLOCK):
        if (above := skipped + 1 - line) > 0:
            lines = block.split("\n", above)
            line, block = line + len(lines) - 1, lines[-1] if len(lines) > above else ""
        yield line, block
        line += block.count("\n")


def plain_table(block: str, kinds: Sequence[Any]) -> list[pl.Series] | None:
    """The quick way with a faultless block whose fields, of these types, stand one space apart."""
    schema = {str(at): kind for at, kind in enumerate(kinds)}
    try:
        table = pl.read_csv(
            block.encode(), has_header=False, separator=" ", quote_char=None, schema=schema
        )
    except (pl.exceptions.PolarsError, OSError):  # Polars takes a leading x^ for zlib.
        return None
    is_whole = not table.is_empty() and not any(column.has_nulls() for column in table)
    return table.get_columns() if is_whole else None


def _cut(
    text: str, first_line: int, separators: str, enclosures: tuple[str, ...]
) -> tuple[pl.Series, NDArray[np.int32], NDArray[np.int32]]:
    if present := [map(re.escape, pair) for pair in enclosures if pair[0] in text]:
        enclosed = [rf"{opening}[^{closing}\n]*{closing}" for opening, closing in present]
        pattern = "|".join([*enclosed, rf"[^{separators}\n]+|\n"])
        pieces = pl.Series([text + "\n"]).str.extract_all(pattern).explode()
    else:  # Splitting is several times quicker than matching.
        gap = separators[0]
        for separator in separators[1:]:
            text = text.replace(separator, gap)
        pieces = pl.Series([text.replace("\n", f"{gap}\n{gap}")]).str.split(gap).explode()
        pieces = pieces.filter(pieces != "")
    is_word = pieces != "\n"
    at = np.flatnonzero(is_word.to_numpy()).astype(np.int32)
    count = np.arange(at.size, dtype=np.int32)
    lines = at - count + np.int32(first_line)
    places = count - np.maximum.accumulate(count * (np.diff(lines, prepend=np.int32(-1)) > 0))
    return pieces.filter(is_word), lines, places
