"""The record of how an input was understood."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """How a file or object became a network or a sample."""

    format: str
    """The format's name, as ``read(format=...)`` takes it, or the kind of object."""
    path: str | None = None
    sha256: str | None = None
    """Of the file's bytes as stored."""
    columns: dict[str, str] = field(default_factory=dict)
    """The column that played each role, such as ``{"source": "node1", "weight": "column 3"}``."""
    notes: tuple[str, ...] = ()
    """One sentence for each decision: direction, sides, layers."""
    dropped: dict[str, int] = field(default_factory=dict)
    """What was left out, as a plural noun, and how many."""
