"""The files of a corpus, and what is known of each before it is read."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from hubtail.errors import OptionError
from hubtail.formats import Hints

_UNSET = asdict(Hints())


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One file. Entries with the same ``network`` vote together."""

    network: str
    label: str
    """The path as the tables show it: relative to the folder or the manifest."""
    path: Path
    hints: dict[str, Any]
    domain: str | None = None
    subdomain: str | None = None
    simple: bool | None = None
    """Whether the network is a simple graph, which a list of degrees cannot show."""
    no_vote_reason: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    """Those of the analysis that its row in a manifest sets."""
    carried: dict[str, Any] = field(default_factory=dict)
    """Its cells in the manifest's other columns, under their names in the tables."""


@dataclass(frozen=True, slots=True)
class Listing:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)
    """Sentences on what was left out."""
    skipped: dict[str, str] = field(default_factory=dict)
    """What each path is that was not read as a network."""
    carried: dict[str, type] = field(default_factory=dict)
    """The type of each of the manifest's other columns."""


def checked_hints(hints: Mapping[str, Any]) -> dict[str, Any]:
    """The hints that are set, each in one spelling, so that equal options compare equal."""
    if (nodes := hints.get("nodes")) is not None:
        if not isinstance(nodes, str | os.PathLike):
            raise OptionError(f"In a corpus, nodes must be a path, not a {type(nodes).__name__}.")
        hints = {**hints, "nodes": str(Path(nodes).expanduser().absolute())}
    checked = Hints.of(**{name: value for name, value in hints.items() if value is not None})
    values = {name: getattr(checked, name) for name in sorted(hints) if name in _UNSET}
    return {
        name: value if isinstance(value, str | int | float) else str(value)
        for name, value in values.items()
        if value is not _UNSET[name]
    }


def some_of(names: list[str], most: int = 5) -> str:
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
