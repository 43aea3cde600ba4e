"""How the input was understood, and what it takes to repeat a result."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from hubtail.analysis.inputs import Input
from hubtail.analysis.provenance import Provenance, as_argument
from hubtail.networks import DegreeSequence
from hubtail.present import prose
from hubtail.present.tables import Table
from hubtail.studies.study import StudyProvenance


def size_text(understood: Input) -> str:
    """As in "1,490 nodes and 19,022 edges, directed". It counts the edges that were used."""
    if understood.n_edges is None:
        return prose.counted(understood.n_nodes, "value")
    nodes = prose.counted(understood.n_nodes, "node")
    edges = prose.counted(edges_used(understood), "edge")
    layers = f" in {understood.n_layers:,} layers" if (understood.n_layers or 1) > 1 else ""
    kind = "directed" if understood.directed else "undirected"
    return f"{nodes} and {edges}{layers}, {'two-mode' if understood.sides else kind}"


def edges_used(understood: Input) -> int:
    """A study that never reduces the network uses them all."""
    used = understood.n_edges_used
    return (understood.n_edges or 0) if used is None else used


def reading_remarks(understood: Input) -> Iterator[tuple[str, str]]:
    """What was left out and what was assumed, as (label, text) rows."""
    if understood.dropped:
        yield "Left out", "; ".join(f"{kind}: {n:,}" for kind, n in understood.dropped.items())
    if understood.notes:
        yield "Notes", " ".join(understood.notes)


def input_facts(understood: Input) -> Iterator[tuple[str, str]]:
    """How the input was understood, as (label, text) rows."""
    yield "Format", understood.format
    if understood.columns:
        yield "Columns", ", ".join(f"{role}: {name}" for role, name in understood.columns.items())
    if understood.n_edges is None:
        yield "Size", size_text(understood)
    else:
        edges = prose.counted(edges_used(understood), "edge")
        if understood.dropped:
            edges += " used"
        traits = [
            prose.counted(understood.n_nodes, "node"),
            edges,
            "directed" if understood.directed else "undirected",
            "weighted" if understood.weighted else "unweighted",
        ]
        if (understood.n_layers or 1) > 1:
            traits.append(f"{understood.n_layers:,} layers")
        yield "Network", ", ".join(traits)
    if understood.sides:
        yield "Sides", prose.listed([f"{name} ({n:,})" for name, n in understood.sides.items()])
    yield from reading_remarks(understood)


def degrees_table(sequences: Sequence[DegreeSequence], *, votes: bool = True) -> Table:
    rows = [
        (
            sequence.name,
            f"{sequence.n:,}",
            f"{sequence.mean:,.2f}",
            prose.number(sequence.values[-1]),
            "yes" if sequence.votes else f"no: {sequence.no_vote_reason}",
        )
        for sequence in sequences
    ]
    header = "Sequence", "Nodes", "Mean", "Largest", "Votes in the category"
    end = None if votes else -1
    return Table("Degree sequences", header[:end], [row[:end] for row in rows], (1, 2, 3))


def provenance_facts(provenance: Provenance | StudyProvenance) -> Iterator[tuple[str, str]]:
    options = {name: value for name, value in provenance.options.items() if value is not None}
    reading = options.pop("reading")
    if isinstance(provenance, Provenance):
        yield "Seed", str(provenance.seed)
    if options:
        yield "Options", _settings(options)
    if reading:
        yield "Reading options", _settings(reading)
    yield "Input SHA-256", provenance.input_sha256
    yield (
        "Software",
        ", ".join(f"{name} {version}" for name, version in provenance.versions.items()),
    )


def command_without_folders(result: Any) -> str | None:
    """The command that repeats ``result``, as it is typed in the folder that holds the input."""
    if (command := getattr(result.provenance, "command", None)) is None:
        return None
    program, name, file, *options = shlex.split(command)
    if "--nodes" in options:
        at = options.index("--nodes") + 1
        options[at] = PurePath(options[at]).name
    return shlex.join([program, name, as_argument(PurePath(file).name), *options])


def _settings(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={_without_folders(value)!r}" for name, value in options.items())


def _without_folders(value: Any) -> Any:
    """A report is for sending on, and the sender's folders are no part of the result."""
    if isinstance(value, str) and PurePath(value).is_absolute():
        return PurePath(value).name or value
    return value
