"""From whatever a user brings to samples, with a record of how it was understood."""

import os
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from hubtail.analysis.weighing import Weighing, weigh
from hubtail.errors import InputError, OptionError, refuse_unknown
from hubtail.formats import Hints, graph_library, is_file, is_frame, read, read_sample
from hubtail.networks import DegreeSequence, Network, simplify
from hubtail.networks.nodes import Nodes
from hubtail.networks.weights import settle_signs
from hubtail.reading import Reading
from hubtail.results import Result
from hubtail.sample import Sample, as_sample

HINT_NAMES = tuple(hint.name for hint in fields(Hints))


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Input(Result):
    """How the input was understood. A list of values has no edges, direction or sides."""

    path: str | None
    format: str
    sha256: str | None
    hints: dict[str, Any]
    """The reading options that were passed."""
    columns: dict[str, str]
    n_nodes: int
    """For a list or histogram, the number of values."""
    n_edges: int | None = None
    """Edge records, before loops and repeats were removed."""
    n_edges_used: int | None = None
    """The edges of the whole simple graph."""
    directed: bool | None = None
    weighted: bool | None = None
    sides: dict[str, int] = field(default_factory=dict)
    """The number of nodes on each side of a bipartite network."""
    n_layers: int | None = None
    timed: bool = False
    """Whether the edges have times."""
    notes: tuple[str, ...]
    dropped: dict[str, int]


class Loaded(NamedTuple):
    """All that an analysis needs of its input, which is far smaller than the edges."""

    input: Input
    sequences: list[DegreeSequence]
    nodes: Nodes | None
    weighing: Weighing | None
    """If the conclusion rests on strengths. They are then among the sequences."""


def degree_sequences(
    network: Any, /, *, strength: bool = False, **hints: Any
) -> list[DegreeSequence]:
    """Reduce a network to degree sequences, as in appendix A of Broido and Clauset (2019).

    Layers give a graph each, and their union. A bipartite graph gives itself and two projections.
    Loops and repeated edges are removed. Weights, if none of that applied and no edge repeated,
    give three graphs of the heaviest edges. A disconnected graph also gives its largest component,
    and a directed one gives in-, out- and total degrees. A sequence votes in the category if its
    mean lies between 2 and the square root of its length.

    Parameters
    ----------
    network
        Anything that ``hubtail.analyze`` takes. Degrees come back as one sequence, which votes.
    strength : bool
        Add the whole graph's strengths, which have no vote.
    **hints
        The options of ``hubtail.read``.

    Returns
    -------
    list of DegreeSequence
        The whole graph's are first.

    Examples
    --------
    >>> ring = [(node, (node + 1) % 9) for node in range(9)]
    >>> for sequence in degree_sequences(Network.from_edges([*ring, ("a", "b")])):
    ...     print(sequence.name, sequence.n, sequence.votes)
    degree 11 False
    largest component, degree 9 True
    """
    return load(network, hints, bool(strength)).sequences


def read_source(source: Any, /, **hints: Any) -> tuple[Input, Network | Sample]:
    """Read a network or its degrees."""
    hints = given_hints(hints)
    is_network = isinstance(source, Network) or graph_library(source)
    data = read(source, **hints) if is_network or _is_table(source) else _numbers(source, hints)
    if isinstance(data, Network):
        data = settle_signs(data)
    return _describe(data, hints), data


def load(source: Any, hints: dict[str, Any], strength: bool | None = None) -> Loaded:
    """Read a network or its degrees, and reduce it to sequences of degrees, or strengths too."""
    understood, data = read_source(source, **hints)
    if isinstance(data, Sample):
        if strength:
            raise InputError("Strengths need edges, and this is a list. For it, use hubtail fit.")
        return Loaded(understood, simplify(as_sample(data)).sequences, None, None)  # Not bins.
    simplified = simplify(data)
    understood = replace(
        understood,
        n_edges_used=data.n_edges - sum(simplified.dropped.values()),
        notes=understood.notes + simplified.notes,
        dropped=understood.dropped | simplified.dropped,
    )
    nodes, sequences = require_nodes(simplified.nodes), simplified.sequences
    if weighing := weigh(data, nodes, strength, was_cut="min_weight" in understood.hints):
        sequences = sorted([*sequences, *weighing.sequences], key=lambda each: not each.whole)
    return Loaded(understood, sequences, nodes, weighing)


def require_nodes(nodes: Nodes | None) -> Nodes:
    if nodes is None:
        raise InputError("This input is a list of degrees, so it names no nodes. Give the edges.")
    return nodes


def load_sample(source: Any, /, **hints: Any) -> tuple[Input, Sample]:
    """Read a list, a histogram or one column of a table."""
    hints = given_hints(hints)
    sample = read_sample(source, **hints) if _is_table(source) else _numbers(source, hints)
    return _describe(sample, hints), sample


def describe_table(
    reading: Reading, n_nodes: int, hints: dict[str, Any], dropped: dict[str, int]
) -> Input:
    """For a table from which a network is computed."""
    return _input(
        reading,
        hints,
        n_nodes=n_nodes,
        n_edges=n_nodes * (n_nodes - 1) // 2,
        directed=False,
        weighted=True,
        dropped=reading.dropped | {what: count for what, count in dropped.items() if count},
    )


def given_hints(hints: dict[str, Any]) -> dict[str, Any]:
    refuse_unknown(hints, HINT_NAMES, kind="reading option")
    return {
        name: value
        for name, value in hints.items()
        if value is not None and not (name == "drop_invalid" and value is False)
    }


def _is_table(source: Any) -> bool:
    return is_file(source) or is_frame(source)


def _numbers(source: Any, hints: dict[str, Any]) -> Sample:
    if unknown := sorted(hints.keys() - {"drop_invalid"}):
        raise OptionError(f"There is no option {unknown[0]!r} for numbers in memory.")
    return as_sample(source, drop_invalid=hints.get("drop_invalid", False), allow_bins=True)


def _describe(data: Network | Sample, hints: dict[str, Any]) -> Input:
    reading = data.reading or Reading(format="network" if isinstance(data, Network) else "values")
    facts: dict[str, Any] = {"dropped": dict(reading.dropped)}
    if isinstance(data, Sample):
        facts["n_nodes"] = data.n
        if data.n_dropped and not reading.dropped:
            facts["dropped"] = {"missing, infinite or negative values": data.n_dropped}
    else:
        facts |= {
            "n_nodes": data.n_nodes,
            "n_edges": data.n_edges,
            "directed": data.directed,
            "weighted": data.weighted,
            "timed": data.times is not None,
            "n_layers": len(data.layer_names) if data.layered else 1,
        }
        if data.sides is not None:
            second = int(data.sides.sum())
            facts["sides"] = dict(
                zip(data.side_names, (data.n_nodes - second, second), strict=True)
            )
    return _input(reading, hints, **facts)


def _input(reading: Reading, hints: dict[str, Any], **facts: Any) -> Input:
    return Input(
        path=reading.path,
        format=reading.format,
        sha256=reading.sha256,
        hints={name: _recordable(value) for name, value in hints.items()},
        columns=reading.columns,
        notes=reading.notes,
        **facts,
    )


def _recordable(hint: Any) -> Any:
    if isinstance(hint, str | int | float):
        return hint
    if isinstance(hint, os.PathLike):
        return os.fspath(hint)
    return f"a {type(hint).__name__}" if hasattr(hint, "__len__") else str(hint)
