"""What a comparison of networks returns."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from hubtail.analysis.inputs import Input
from hubtail.analysis.provenance import SCHEMA_VERSION
from hubtail.conclusion import Judged, Judgement
from hubtail.results import presenter
from hubtail.studies.columns import CONCLUSION_COLUMNS, conclusion_row
from hubtail.studies.study import Study, StudyProvenance


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Compared(Judged):
    """One of the networks."""

    _exported = ("n", "conclusion", "power_law", "exponent", "answer")

    name: str
    sequence: str
    """Which of its degree sequences is compared."""
    about: str
    """The one on which its own conclusion rests."""
    shared_names: float | None
    """The share of its node names that another network has too. None if names are not known."""
    input: Input | None
    judgement: Judgement = field(repr=False)

    @property
    def n(self) -> int:
        return self.judgement.sample.n


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class NetworkComparison(Study):
    """What ``hubtail.compare`` found. ``print`` it for the command line's summary."""

    _view = "studies.compare.view"
    _pictured_in = "studies.compare.plots"

    schema_version: int = SCHEMA_VERSION
    difference: float | None
    """The first exponent minus the second, if there are just two networks and both have one."""
    low: float | None
    high: float | None
    """With ``low``, its 95% interval."""
    pvalue: float | None
    """For the hypothesis that the exponents are all equal. None unless two or more have one."""
    networks: tuple[Compared, ...]
    pairs: pl.DataFrame = field(repr=False)
    """Each pair with exponents: its difference, interval, p-value and Holm-adjusted p-value."""
    provenance: StudyProvenance

    @property
    def cautions(self) -> tuple[str, ...]:
        """What limits the test, such as nodes that the networks share."""
        return tuple(presenter(self._view).cautions(self))

    def to_frame(self) -> pl.DataFrame:
        """A row for each network, with its conclusion and exponent."""
        rows = [
            {"network": one.name, "sequence": one.sequence, "n": one.n}
            | conclusion_row(one.judgement)
            for one in self.networks
        ]
        return pl.DataFrame(rows, schema_overrides=CONCLUSION_COLUMNS)

    def _more_entries(self) -> dict[str, Any]:
        return {"pairs": self.pairs, "cautions": self.cautions}

    def __repr__(self) -> str:
        return (
            f"NetworkComparison(networks={[one.name for one in self.networks]}, "
            f"difference={self.difference}, pvalue={self.pvalue})"
        )

    def _inputs(self) -> list[Input | None]:
        return [network.input for network in self.networks]
