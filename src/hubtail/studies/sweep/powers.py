"""A co-expression network at each soft-thresholding power, as WGCNA makes it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

from hubtail.analysis.inputs import Input, describe_table
from hubtail.analysis.provenance import SCHEMA_VERSION
from hubtail.analysis.weighing import common_floor, doubting_floor, heaviest, strength_sequence
from hubtail.arrays import Floats
from hubtail.conclusion import Judgement
from hubtail.errors import InputError, OptionError
from hubtail.formats import Expression
from hubtail.networks.network import DEFAULT_SIDE_NAMES
from hubtail.networks.nodes import Nodes
from hubtail.networks.strength import without_rounding_error
from hubtail.studies.columns import CONCLUSION_COLUMNS, conclusion_row
from hubtail.studies.study import Study, StudyProvenance
from hubtail.studies.sweep.connectivity import FEWEST_SHARED, Correlations, connectivities, pearson
from hubtail.studies.sweep.fit_index import R2_CUT, FitIndex, fit_index

WGCNA_POWERS = (*range(1, 11), *range(12, 21, 2))
_FEWEST_GENES = 3
_COLUMNS = {
    **dict.fromkeys(FitIndex._fields, pl.Float64),
    **dict.fromkeys(("mean_strength", "median_strength", "max_strength", "floor"), pl.Float64),
    **CONCLUSION_COLUMNS,
    "reason": pl.String,
}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class PowerSweep(Study):
    """What ``hubtail.sweep`` found at each power. ``print`` it for a summary."""

    _view = "studies.sweep.powers"
    _pictured_in = "studies.sweep.plots"

    schema_version: int = SCHEMA_VERSION
    power: float | None
    """WGCNA's choice: the first whose R² is above 0.85, if there is one."""
    signed: bool
    n_genes: int
    n_samples: int | None
    """``None`` for a matrix of correlations."""
    table: pl.DataFrame
    """A row for each power: WGCNA's figures, and hubtail's conclusion on the connectivities."""
    input: Input
    provenance: StudyProvenance
    judgements: tuple[Judgement, ...] = field(repr=False)
    """One for each row."""
    genes: pl.Series = field(repr=False)
    connectivities: Floats = field(repr=False)
    """A row for each power, and a column for each of ``genes``."""

    def hubs(self, n: int = 10, *, power: float | None = None) -> pl.DataFrame:
        """The genes with the greatest connectivity.

        Parameters
        ----------
        n : int
            How many.
        power : float, optional
            One of those that were swept. By default, the chosen one.

        Returns
        -------
        polars.DataFrame
            With the columns ``node`` and ``strength``.
        """
        swept = self.table["power"].to_list()
        if (power := self.power if power is None else power) not in swept:
            raise OptionError(f"Pass power=, as one of those that were swept: {swept}.")
        nodes = Nodes(
            names=self.genes,
            measures={"strength": self.connectivities[swept.index(power)]},
            sides=None,
            side_names=DEFAULT_SIDE_NAMES,
            signed=False,
        )
        return nodes.table(n, by="strength")

    def __repr__(self) -> str:
        return f"PowerSweep(power={self.power}, signed={self.signed}, powers={len(self.table)})"


def sweep_powers(
    expression: Expression,
    powers: Sequence[float],
    *,
    signed: bool,
    hints: dict[str, Any],
    workers: int,
) -> PowerSweep:
    usable, correlations, dropped = _usable_genes(expression)
    understood = describe_table(expression.reading, usable.size, hints, dropped)
    if usable.size < _FEWEST_GENES:
        raise InputError(
            f"Only {usable.size} of the {len(expression.values):,} genes vary and have enough "
            "values, so there is no network to make."
        )
    sums = connectivities(correlations, usable.size, powers, signed, workers)
    sums = without_rounding_error(sums[:, np.argsort(usable)])
    sums.flags.writeable = False
    floors = [common_floor(each) for each in sums]
    judgements = tuple(map(_judge, sums, floors))
    rows = [
        fit_index(each)._asdict()
        | {"mean_strength": each.mean(), "median_strength": np.median(each)}
        | {"max_strength": each.max(), "floor": floor, "reason": judgement.reason}
        | conclusion_row(judgement)
        for each, floor, judgement in zip(sums, floors, judgements, strict=True)
    ]
    whole = all(power % 1 == 0 for power in powers)
    table = pl.DataFrame(rows, _COLUMNS).drop("largest_degree")
    table.insert_column(0, pl.Series("power", powers).cast(pl.Int64 if whole else pl.Float64))
    return PowerSweep(
        power=next(iter(table.filter(pl.col("r2") > R2_CUT)["power"]), None),
        signed=signed,
        n_genes=usable.size,
        n_samples=None if expression.are_correlations else expression.values.shape[1],
        table=table,
        input=understood,
        provenance=StudyProvenance(
            options={
                "powers": table["power"].to_list(),
                "signed": signed,
                "reading": understood.hints,
            },
            input_sha256=understood.sha256
            or hashlib.sha256(np.ascontiguousarray(expression.values).data).hexdigest(),
        ),
        judgements=judgements,
        genes=expression.genes.gather(np.sort(usable)),
        connectivities=sums,
    )


def _judge(connectivity: Floats, floor: float) -> Judgement:
    _, judgement = heaviest([strength_sequence("strength", connectivity, floor)])
    # A tight module gives its genes like connectivities. That is no limit on collecting the data.
    return replace(doubting_floor(judgement), cap=None, pile_up=None)


def _usable_genes(expression: Expression) -> tuple[Any, Correlations, dict[str, int]]:
    """The rows to use, the correlations among them in that order, and the count of the others."""
    values = expression.values
    n_known = np.count_nonzero(~np.isnan(values), axis=1)
    if expression.are_correlations:
        usable = np.flatnonzero(n_known)
        dropped = {"genes with no correlations": len(values) - usable.size}
        return usable, lambda rows, columns: values[np.ix_(usable[rows], usable[columns])], dropped
    low, high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    few = n_known < FEWEST_SHARED
    constant = ~few & (high - low <= 1e-12 * np.abs(high))
    usable = np.flatnonzero(~few & ~constant)
    usable = usable[np.argsort(-n_known[usable], kind="stable")]
    dropped = {
        "constant genes": int(constant.sum()),
        f"genes with under {FEWEST_SHARED} values": int(few.sum()),
    }
    return usable, pearson(values[usable]), dropped
