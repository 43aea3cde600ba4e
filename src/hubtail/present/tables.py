"""Rows of text, which the terminal and the reports each lay out in their own way."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    numeric: tuple[int, ...]
    """The columns that are aligned to the right."""
    legend: str = ""
    footnotes: tuple[str, ...] = ()
    """For the terminal, which has no room for them in the rows."""


class Check(NamedTuple):
    """One line of a checklist."""

    subject: str
    needed: str
    found: str
    met: bool
