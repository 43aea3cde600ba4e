"""A degree sequence, and whether it has a vote."""

from typing import Literal

from numpy.typing import ArrayLike

from hubtail.reading import Reading
from hubtail.sample import Sample

Role = Literal["degree", "in-degree", "out-degree", "total degree", "side", "projection"]


class DegreeSequence(Sample):
    """The degrees of one simple graph that was derived from a network. ``name`` says how.

    >>> sequence = DegreeSequence([2, 2, 2, 2], name="degree")
    >>> sequence.votes, sequence.whole, sequence.role
    (True, True, 'degree')
    """

    role: Role
    whole: bool
    """Whether it describes the whole graph: all layers merged, and every node and edge kept."""
    no_vote_reason: str | None
    """Why it has no say in Broido and Clauset's category, as a phrase. ``None`` if it has one."""

    def __init__(
        self,
        values: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        name: str = "degree",
        role: Role = "degree",
        whole: bool = True,
        no_vote_reason: str | None = None,
        reading: Reading | None = None,
    ) -> None:
        super().__init__(values, counts=counts, name=name, reading=reading)
        self.role = role
        self.whole = whole
        self.no_vote_reason = no_vote_reason

    @property
    def votes(self) -> bool:
        return self.no_vote_reason is None


def density_objection(degrees: Sample) -> str | None:
    """The reason that a mean degree below 2 or above sqrt(n) has no vote, tested in integers."""
    total, n = int(degrees.values @ degrees.counts), degrees.n
    if total < 2 * n:
        mean, _ = _told_apart(total / n, 2)
        return f"too sparse: the mean degree, {mean}, is below 2"
    if total**2 > n**3:
        mean, root = _told_apart(total / n, n**0.5)
        return f"too dense: the mean degree, {mean}, is above {root}, the root of the node count"
    return None


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Round as far as leaves the two different, so that a tree's 1.998 never reads as 2."""
    places = next((p for p in range(2, 12) if round(first, p) != round(second, p)), 12)
    return f"{first:,.{places}f}", f"{second:,.{places}f}"
