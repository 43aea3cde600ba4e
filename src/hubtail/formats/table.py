"""A table of any origin: its column names, its first rows, and its columns in batches."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats import numerals, vocabulary
from hubtail.formats.hints import Column, Hints, spell
from hubtail.formats.refusals import Advice, refusal
from hubtail.formats.source import Source

PREVIEW = 300
"""How many rows are looked at to tell what the columns are."""

CORRECT_IT = Advice("Correct it")

ANY = -1
"""Stands for the column of cells that were gathered along a row."""


@dataclass(frozen=True)
class Batch:
    """Consecutive rows. A column is a list of text or a Polars series; ``lines`` count from 1."""

    columns: dict[int, Any]
    lines: Sequence[int]


class Table(ABC):
    names: list[str] | None
    """The header, if there is one."""
    preview: list[list[str]]
    """The first rows below the header, as text, each of :attr:`width` cells."""
    width: int
    comments: Sequence[str] = ()
    """The lines above the table."""
    may_have_header = False
    """Whether the first row is taken for data only for want of evidence."""
    delimiter: str | None = None

    def __init__(self, source: Source | None, hints: Hints) -> None:
        self.source, self.hints = source, hints
        self.notes: list[str] = []
        self.dropped: dict[str, int] = Counter()
        self._marks: dict[int, str] = {}

    @abstractmethod
    def batches(self, columns: Sequence[int]) -> Iterator[Batch]:
        """Every row, once more from the start."""

    @abstractmethod
    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Every row as its line number and its text, for tables too wide to read by column."""

    def error(
        self, problem: str, line: int | None = None, *, advice: Advice | None = None
    ) -> InputError:
        if self.source:
            return self.source.error(problem, line, advice=advice)
        return refusal(
            "The data frame" if line is None else f"The data frame, row {line}", problem, advice
        )

    def reject(self, problem: str, line: int | None, advice: Advice = CORRECT_IT) -> None:
        """Stop at an invalid row, unless the user asked to leave such rows out."""
        if not self.hints.drop_invalid:
            advice += Advice(", or leave such rows out with {}.", {"drop_invalid": True})
            raise self.error(f"{problem}.", line, advice=advice)

    def cells(self, column: int) -> list[str]:
        """A column of the preview, or with :data:`ANY` its cells from all columns."""
        if column == ANY:
            return [cell for row in self.preview[:10] for cell in row[1:100]]
        return [row[column] for row in self.preview]

    def is_numeric(self, column: int) -> bool:
        return numerals.are_numbers(self.cells(column))

    @cached_property
    def filled(self) -> list[int]:
        """The columns that have a name or some content."""
        named = self.names or [""] * self.width
        return [c for c in range(self.width) if named[c] or any(row[c] for row in self.preview)]

    @cached_property
    def data_columns(self) -> list[int]:
        """:attr:`filled`, without the unnamed row numbers that pandas and R put first."""
        if self.names and len(self.filled) > 1:
            first = self.filled[0]
            unnamed = vocabulary.key(self.names[first]) in ("", "unnamed0", "index")
            # Beside counts, as from pandas' value_counts, the index holds the values.
            is_tally = vocabulary.find("count", self.names[first + 1 :]) == 0
            is_tally &= len(self.filled) == 2
            if unnamed and not is_tally and all(cell.isdigit() for cell in self.cells(first)):
                return self.filled[1:]
        return self.filled

    def label(self, column: int) -> str:
        if column == ANY:
            return "this row"
        return (self.names and self.names[column]) or f"column {column + 1}"

    def describe(self) -> str:
        """The columns in a few words, for a message."""
        shown = self.names or (self.preview[0] if self.preview else [])
        listed = ", ".join(repr(cell[:40]) for cell in shown[:12]) + ", ..." * (len(shown) > 12)
        return f"the columns are {listed}" if self.names else f"the first row is {listed}"

    def locate(self, option: str, wanted: Column) -> int:
        """The column that an option names: exactly, by position, or ignoring case and spaces."""
        names = self.names or []
        found = [at for at, name in enumerate(names) if name == wanted]
        if not found and str(wanted).isdecimal() and len(str(wanted)) < 10:
            found = [int(wanted) - 1] if 1 <= int(wanted) <= self.width else []
        elif not found and (loose := vocabulary.key(str(wanted))):
            found = [at for at, name in enumerate(names) if vocabulary.key(name) == loose]
        if len(found) != 1:
            raise self.error(
                f"{spell(**{option: wanted})} matches {len(found) or 'no'} columns: "
                f"{self.describe()}. Pass a name, or a position from 1 to {self.width}."
            )
        return found[0]

    def numbers(
        self, batch: Batch, column: int, advice: Advice = CORRECT_IT
    ) -> NDArray[np.float64]:
        """A batch's column as numbers, with NaN for what is missing or was rejected."""
        cells = batch.columns[column]
        if not isinstance(cells, list) and cells.dtype.is_numeric():
            return cells.cast(float).to_numpy()
        if (plain := _plain_numbers(cells, self._mark(column, ()))) is not None:
            return plain
        cells = cells if isinstance(cells, list) else cells.cast(str).fill_null("").to_list()
        mark = self._mark(column, cells) or "."
        known = {cell: numerals.parse(cell, mark) for cell in set(cells)}
        parsed = [known[cell] for cell in cells]
        if None in known.values():
            at = parsed.index(None)
            problem = f"expected a number in {self.label(column)}, found {cells[at][:60]!r}"
            self.reject(problem, batch.lines[at], advice)
        return np.array(parsed, np.float64)

    def _mark(self, column: int, more: Sequence[str]) -> str:
        """A column's decimal mark, as far as its first rows and ``more`` of its cells show."""
        if not (mark := self.hints.decimal or self._marks.get(column, "")):
            cells = [*self.cells(column), *more]
            mark = numerals.decimal_marks(cells)
            if mark == ".,":
                example = next((cell for cell in cells if "," in cell), None)
                if self.delimiter == ";" and not all("." in cell for cell in cells):
                    example = example or next(cell for cell in cells if "." in cell)
                if example and (more or "," not in example):
                    raise self.error(
                        f"in {self.label(column)}, the mark in {example!r} may separate decimals "
                        "or thousands.",
                        advice=Advice(
                            "Name the decimal mark: {} or {}.", {"decimal": "."}, {"decimal": ","}
                        ),
                    )
                mark = "" if example else "."
            self._marks[column] = mark
        return mark


def _plain_numbers(cells: Any, mark: str) -> NDArray[np.float64] | None:
    """The numbers, if the cells hold nothing else and no thousands are marked."""
    if isinstance(cells, list):
        try:
            return None if mark == "," else np.array(cells, np.float64)
        except ValueError:
            return None
    text = cells.cast(str)
    if mark == ",":
        text = text.str.replace_many([",", "."], [".", ","])
    numbers = text.cast(float, strict=False)
    return numbers.to_numpy() if numbers.null_count() == cells.null_count() else None
