"""A weighted network at each of several thresholds."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
import polars as pl

from hubtail.analysis.inputs import Input
from hubtail.analysis.provenance import SCHEMA_VERSION
from hubtail.analysis.weighing import degrees_of, disagree, heaviest, weigh_nodes
from hubtail.arrays import Floats
from hubtail.conclusion import Judgement
from hubtail.errors import InputError
from hubtail.networks import Network
from hubtail.networks.thresholds import levels
from hubtail.networks.weights import note_strong_negatives, require_weights
from hubtail.replicates import report_progress
from hubtail.studies.columns import CONCLUSION_COLUMNS, conclusion_row
from hubtail.studies.study import Study, StudyProvenance

_STEPS = 10
_COLUMNS = {
    "threshold": pl.Float64,
    "n_edges": pl.Int64,
    "n_linked": pl.Int64,
    "about": pl.String,
    **CONCLUSION_COLUMNS,
    "reason": pl.String,
}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class ThresholdSweep(Study):
    """What ``hubtail.sweep`` found at each threshold. ``print`` it for a summary."""

    _view = "studies.sweep.thresholds"
    _pictured_in = "studies.sweep.plots"

    schema_version: int = SCHEMA_VERSION
    depends: bool | None
    """Whether two thresholds give answers or exponents that exclude each other.

    ``None`` if fewer than two give an answer.
    """
    table: pl.DataFrame
    """A row for each threshold, ascending."""
    input: Input
    provenance: StudyProvenance
    judgements: tuple[Judgement, ...] = field(repr=False)
    """One for each row."""

    def __repr__(self) -> str:
        return f"ThresholdSweep(depends={self.depends}, thresholds={len(self.table)})"


def sweep_thresholds(
    understood: Input, network: Network, thresholds: Sequence[float] | None, strength: bool | None
) -> ThresholdSweep:
    weights = require_weights(network, "A sweep of thresholds")
    if thresholds is None:
        thresholds = spread_thresholds(weights[network.sources != network.targets], network.n_nodes)
    lowest = min((threshold for threshold in thresholds if threshold > 0), default=0)
    if reading := note_strong_negatives(network, lowest).reading:
        understood = replace(understood, notes=reading.notes)
    rows, judgements = [], []
    for level in levels(network, thresholds):
        weighing = weigh_nodes(level.nodes, strength)
        about, judgement = heaviest(weighing.sequences if weighing else degrees_of(level.nodes))
        judgement = weighing.overruled(judgement) if weighing else judgement
        reason = judgement.reason if level.n_edges else "No edge is this heavy."
        if weighing and level.n_edges:
            reason += f" {weighing.explain(about, judgement)}"
        n_linked = np.count_nonzero(level.nodes.measures["degree"])
        rows.append(
            {"threshold": level.threshold, "n_edges": level.n_edges, "n_linked": n_linked}
            | {"about": about, "reason": reason, **conclusion_row(judgement)}
        )
        judgements.append(judgement)
        report_progress("thresholds", len(rows), len(thresholds))
    decided = [judgement for judgement in judgements if judgement.conclusion != "undetermined"]
    differ = any(disagree(*pair) for pair in combinations(decided, 2))
    digests = "".join(judgement.sample.digest() for judgement in judgements)
    return ThresholdSweep(
        depends=differ if len(decided) > 1 else None,
        table=pl.DataFrame(rows[::-1], _COLUMNS),
        input=understood,
        provenance=StudyProvenance(
            options={"thresholds": thresholds, "strength": strength, "reading": understood.hints},
            input_sha256=understood.sha256 or hashlib.sha256(digests.encode()).hexdigest(),
        ),
        judgements=tuple(judgements[::-1]),
    )


def spread_thresholds(weights: Floats, n_nodes: int) -> list[float]:
    """Round numbers that thin the edges by equal factors, from all to about one for each node.

    Sorts ``weights`` in place.

    >>> spread_thresholds(np.repeat([1.0, 2.0, 5.0], [900, 90, 10]), 10)
    [1.0, 2.0, 5.0]
    """
    if not weights.size:
        raise InputError("Every edge is a loop, so there is nothing to sweep.")
    weights.sort()

    def n_kept(threshold: float) -> int:
        return weights.size - int(weights.searchsorted(threshold))

    chosen: dict[int, float] = {}
    for count in np.geomspace(weights.size, max(min(n_nodes, weights.size / 5), 1), _STEPS):
        exact = float(weights[-round(count)])
        candidates = [float(f"{exact:.{digits}g}") for digits in range(1, 18)]
        slack = 0.05 * n_kept(exact)
        if not chosen:  # The first keeps every edge.
            candidates, slack = [*candidates[:3], min(0.0, exact)], 0
        rounded = next(each for each in candidates if abs(n_kept(each) - n_kept(exact)) <= slack)
        chosen.setdefault(n_kept(rounded), rounded)
    return sorted(chosen.values())
