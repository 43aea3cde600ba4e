"""What a report shows of one file beside its row: how it was read, and its distribution."""

from typing import Any

import numpy as np

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.analysis.network import sides
from hubtail.results import presenter

_STEPS = 24
"""Along each axis of a logarithmic plot, so that a profile is small for any network."""


def profile(analysis: Analysis) -> dict[str, Any]:
    """JSON data. The main sequence's curve is first, and then those of the other sides."""
    others = [side for side in sides(analysis.sequences) if side is not analysis.main]
    return {
        "reading": list(presenter("facts").input_facts(analysis.input)),
        "curves": [_curve(sequence) for sequence in (analysis.main, *others)],
    }


def _curve(sequence: SequenceAnalysis) -> dict[str, Any]:
    """Exact points of the number of nodes that have at least each value, and of its power law."""
    values, counts = sequence.sample.positive()
    at_least = np.cumsum(counts[::-1])[::-1]
    if values.size > 2 * _STEPS:
        across = np.searchsorted(values, np.geomspace(values[0], values[-1], _STEPS))
        down = np.searchsorted(-at_least, -np.geomspace(1, at_least[0], _STEPS))
        kept = np.unique(np.minimum(np.concatenate([across, down]), values.size - 1))
        values, at_least = values[kept], at_least[kept]
    curve = {
        "sequence": sequence.name,
        "quantity": sequence.judgement.quantity,
        "values": _short(values),
        "at_least": at_least.tolist(),
    }
    exponent, bins = sequence.exponent, sequence.judgement.bins
    if exponent and bins:
        edges = bins.edges[bins.edges >= exponent.law.edge]
        fitted = edges + bins.step / 2, exponent.n_tail * exponent.law.beyond(edges)
        curve["fitted"] = [_short(points) for points in fitted]
    return curve


def _short(numbers: Any) -> list[float]:
    return [int(x) if x % 1 == 0 and x < 1e15 else float(f"{x:.4g}") for x in numbers.tolist()]
