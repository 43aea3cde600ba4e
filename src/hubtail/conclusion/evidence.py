"""Everything that is measured before the rule is applied. None of it is random."""

from dataclasses import dataclass
from typing import Self

from hubtail.arrays import Floats
from hubtail.conclusion import hubs, oddities
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.contests import Contest, hold_contests
from hubtail.conclusion.ranks import Ranks

_ANCHOR_RANK = 15
"""A bend is measured over the decade below this node, or below five times the top few."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Evidence:
    ranks: Ranks
    """The positive values, less the outliers."""
    outliers: tuple[float, ...]
    pile_up: oddities.PileUp | None
    cap: oddities.Cap | None
    dispersions: tuple[hubs.Dispersion, ...]
    given_edges: Floats | None

    @classmethod
    def of(cls, ranks: Ranks, edges: Floats | None) -> Self:
        """With ``edges``, values are known only to their bins, which hide all oddities."""
        exact = edges is None
        outliers = oddities.outliers(ranks).tolist() if exact else []
        ranks = ranks.up_to(float(ranks.largest(len(outliers) + 1)))
        return cls(
            ranks=ranks,
            outliers=tuple(outliers),
            pile_up=oddities.pile_up(ranks) if exact else None,
            cap=oddities.cap(ranks) if exact else None,
            dispersions=hubs.dispersions(ranks),
            given_edges=edges,
        )

    @property
    def top_few(self) -> int:
        return oddities.top_few(self.ranks.n)

    def tails(self) -> tuple[Bins, tuple[Contest, ...]]:
        """The costly part, which a sample with no hubs is spared."""
        ranks, few = self.ranks, self.top_few
        bins = Bins.of(ranks, float(ranks.largest(few)), len(self.outliers), self.given_edges)
        return bins, hold_contests(ranks, bins, float(ranks.largest(max(_ANCHOR_RANK, 5 * few))))
