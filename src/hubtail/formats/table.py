"""A table of any origin: its column names, its first rows, and its columns in batches."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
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


def _error(
    source: Source | None, problem: str, line: int | None = None, *, advice: Advice | None = None
) -> InputError:
    if source:
        return source.error(problem, line, advice=advice)
    return refusal(
        "The data frame" if line is None else f"The data frame, row {line}", problem, advice
    )


class Table(ABC):
    names: list[str] | None
    """The header, if there is one."""
    preview: list[list[str]]
    """The first rows below the header, as text, each of ``width`` cells."""
    width: int
    comments: Sequence[str] = ()
    """The lines above the table."""
    sizes: Sequence[int] = ()
    """Numbers above the table, which should be counts of its nodes or rows."""
    may_have_header = False
    """Whether the first row is taken for data only for want of evidence."""
    delimiter: str | None = None
    may_be_integers: Collection[int] = ()
    """Columns that a batch may give as integers, where that is exactly how they are written."""

    def __init__(self, source: Source | None, hints: Hints) -> None:
        self.source, self.hints = source, hints
        self.notes: list[str] = []
        self.dropped: dict[str, int] = Counter()
        self._is_numeric: dict[int, bool] = {}
        self._readers: dict[int, numerals.NumberReader] = {}

    @abstractmethod
    def batches(self, columns: Sequence[int]) -> Iterator[Batch]:
        """Every row, once more from the start."""

    @abstractmethod
    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Every row as its line number and its text, for tables too wide to read by column."""

    def error(
        self, problem: str, line: int | None = None, *, advice: Advice | None = None
    ) -> InputError:
        return _error(self.source, problem, line, advice=advice)

    def reject(
        self, problem: str, line: int | None, advice: Advice = CORRECT_IT, *, may_drop: bool = True
    ) -> None:
        """Stop at an invalid row, unless the user asked to leave such rows out and they are few."""
        if not may_drop:
            problem += ". Too many rows are like this to leave them out"
            raise self.error(f"{problem}.", line, advice=advice + Advice("."))
        if not self.hints.drop_invalid:
            advice += Advice(", or leave such rows out with {}.", {"drop_invalid": True})
            raise self.error(f"{problem}.", line, advice=advice)

    @property
    def may_list_neighbours(self) -> bool:
        """Whether the rows could be those of an adjacency list, which has one for each node."""
        return 10 * len(set(self.cells(0))) >= 9 * len(self.preview)

    def cells(self, column: int) -> list[str]:
        """A column of the preview, or with ``ANY`` its cells from all columns."""
        if column == ANY:
            return [cell for row in self.preview[:10] for cell in row[1:100]]
        return [row[column] for row in self.preview]

    def is_numeric(self, column: int) -> bool:
        if column not in self._is_numeric:
            self._is_numeric[column] = numerals.are_numbers(self.cells(column))
        return self._is_numeric[column]

    @cached_property
    def filled(self) -> list[int]:
        """The columns that have a name or some content."""
        named = self.names or [""] * self.width
        return [c for c in range(self.width) if named[c] or any(row[c] for row in self.preview)]

    @cached_property
    def data_columns(self) -> list[int]:
        """``filled``, without the unnamed row numbers that pandas and R put first."""
        if self.names and len(self.filled) > 1:
            first = self.filled[0]
            unnamed = vocabulary.key(self.names[first]) in ("", "unnamed0", "index")
            # Beside counts, as from pandas' value_counts, the index holds the values.
            is_tally = vocabulary.find("count", self.names[first + 1 :]) == 0
            is_tally &= len(self.filled) == 2
            # In a melted or stacked frame, it holds the labels of the rows.
            is_melted = len(self.filled) == 3 and self.names[first + 1] in ("variable", "")
            if (
                unnamed
                and not (is_tally or is_melted)
                and all(cell.isdigit() for cell in self.cells(first))
            ):
                return self.filled[1:]
        return self.filled

    @cached_property
    def header(self) -> list[str] | None:
        """The names of the columns, unless a program made them up."""
        return None if not self.names or vocabulary.are_serial(self.names) else self.names

    def label(self, column: int) -> str:
        if column == ANY:
            return "this row"
        return (self.names and self.names[column]) or f"column {column + 1}"

    def describe(self) -> str:
        """The columns in a few words, for a message."""
        shown = self.names or (self.preview[0] if self.preview else [])
        listed = ", ".join(repr(cell[:40]) for cell in shown[:12])
        listed += ", ..." if len(shown) > 12 else ""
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
        if column not in self._readers:
            self._readers[column] = numerals.NumberReader(
                self.hints.decimal,
                partial(_error, self.source),  # With self.error, only a collection would free both.
                place=f"in {self.label(column)}, ",
                first_cells=self.cells(column),
                doubts_points=self.delimiter == ";",
            )
        cells = batch.columns[column]
        numbers, wrong = self._readers[column].read(cells)
        if wrong is not None:
            problem = f"expected a number in {self.label(column)}, found {str(cells[wrong])[:60]!r}"
            self.reject(problem, batch.lines[wrong], advice)
        return numbers

    def all_numbers(self, columns: list[int]) -> list[NDArray[np.float64]]:
        """Whole columns as numbers."""
        batches = [[self.numbers(b, column) for column in columns] for b in self.batches(columns)]
        return [np.concatenate([[], *(b[at] for b in batches)]) for at in range(len(columns))]
