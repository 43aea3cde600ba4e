"""What a study has to say, once, for the terminal, the notebook and the report."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hubtail.analysis.inputs import Input
from hubtail.present.tables import Table


class Figure(NamedTuple):
    kind: str
    """With ``options``, what ``plot`` is given."""
    title: str
    caption: str
    options: Mapping[str, Any] = {}


class Section(NamedTuple):
    """Only the report has the figures."""

    title: str
    text: Sequence[str] = ()
    facts: Sequence[tuple[str, str]] = ()
    table: Table | None = None
    figures: Sequence[Figure] = ()
    report_only: bool = False


class Page(NamedTuple):
    question: str
    subject: str
    """The report's heading, such as a file's name. It may be empty."""
    headline: str
    lines: Sequence[str]
    """The rest of the answer."""
    sections: Sequence[Section]
    inputs: Mapping[str, Input]
    """By name. A single one may have the name ""."""
