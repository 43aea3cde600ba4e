"""What the growth study returns."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from hubtail.analysis.inputs import Input
from hubtail.analysis.provenance import SCHEMA_VERSION
from hubtail.results import Result, presenter
from hubtail.studies.growth.contrasts import Contrasts
from hubtail.studies.growth.estimate import Estimate
from hubtail.studies.growth.implied_tail import ImpliedTail
from hubtail.studies.growth.mechanism import Finding, Mechanism
from hubtail.studies.study import Study, StudyProvenance


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Attachment(Result):
    """How one kind of degree grew: the degree, the in-degree, or that of one side."""

    _pictured_in = "studies.growth.plots"

    name: str
    mechanism: Mechanism
    finding: Finding
    """Where the rule stopped, which for "undetermined" is the cause."""
    beta: float
    """How well degree predicts new links. Alone it is no evidence of a cause."""
    low: float
    high: float
    """With ``low``, a 95% interval that allows for bursts, and covers ``settled_beta``'s too."""
    stderr: float
    """From the likelihood's curvature, as if links were independent. Quote the interval instead."""
    settled_beta: Estimate | None
    """Without nodes born in the same period as the link, or linked to over 5% of the others."""
    offset: float
    n_events: int
    implied_tail: ImpliedTail
    contrasts: Contrasts
    kernel: pl.DataFrame = field(repr=False)
    """For each bin of degree: its events, and its rate with a 95% band beside the fitted one."""
    snapshots: pl.DataFrame = field(repr=False)
    """The network as it accumulates: its size, conclusion and exponent."""

    @property
    def reason(self) -> str:
        """Why the mechanism is what it is, or cannot be told."""
        return presenter("studies.growth.words").reason(self)

    def _more_entries(self) -> dict[str, Any]:
        return {"reason": self.reason, "kernel": self.kernel, "snapshots": self.snapshots}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Growth(Study, Attachment):
    """What ``hubtail.growth`` found. ``print`` it for the command line's summary.

    For a two-mode network it is about the side with the larger hub.
    """

    _view = "studies.growth.view"

    other_side: Attachment | None
    """The same for the other side of a two-mode network, if its nodes gain links too."""
    input: Input
    provenance: StudyProvenance
    schema_version: int = SCHEMA_VERSION

    def to_frame(self) -> pl.DataFrame:
        """A row for each side, so that a loop over networks ends in one table."""
        columns = "name", "mechanism", "finding", "beta", "low", "high", "offset", "n_events"
        sides = filter(None, (self, self.other_side))
        return pl.DataFrame([{name: getattr(side, name) for name in columns} for side in sides])

    def __repr__(self) -> str:
        return (
            f"Growth(mechanism={self.mechanism!r}, beta={self.beta:.3f}, low={self.low:.3f}, "
            f"high={self.high:.3f}, name={self.name!r})"
        )
