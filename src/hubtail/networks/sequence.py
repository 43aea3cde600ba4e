"""A degree sequence, and whether it has a vote."""

from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from hubtail.reading import Reading
from hubtail.sample import Sample

Role = Literal[
    "degree",
    "in-degree",
    "out-degree",
    "total degree",
    "side",
    "projection",
    "strength",
    "excess strength",
]


class NoVote(NamedTuple):
    """Why a sequence has no say in Broido and Clauset's category."""

    kind: str
    figures: str = ""
    """What shows it, for this sequence."""


class DegreeSequence(Sample):
    """The degrees of one simple graph that was derived from a network. ``name`` says how.

    >>> sequence = DegreeSequence([2, 2, 2, 2], name="degree")
    >>> sequence.votes, sequence.whole, sequence.role
    (True, True, 'degree')
    """

    role: Role
    whole: bool
    """Whether it describes the whole graph: all layers merged, and every node and edge kept."""
    no_vote: NoVote | None

    def __init__(
        self,
        values: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        name: str = "degree",
        role: Role = "degree",
        whole: bool = True,
        no_vote: NoVote | None = None,
        reading: Reading | None = None,
    ) -> None:
        super().__init__(values, counts=counts, name=name, reading=reading)
        self.role = role
        self.whole = whole
        self.no_vote = no_vote

    @property
    def quantity(self) -> Literal["degree", "strength", "excess strength"]:
        return self.role if self.role in ("strength", "excess strength") else "degree"

    @property
    def votes(self) -> bool:
        return self.no_vote is None

    @property
    def no_vote_reason(self) -> str | None:
        """Why it has no vote, as a phrase. ``None`` if it has one."""
        return ": ".join(filter(None, self.no_vote)) if self.no_vote else None


def density_objection(degrees: Sample) -> NoVote | None:
    """The reason that a mean degree below 2 or above sqrt(n) has no vote, tested in integers."""
    total, n = int(degrees.values @ degrees.counts), degrees.n
    if total < 2 * n:
        mean, _ = _told_apart(total / n, 2)
        return NoVote("too sparse", f"the mean degree, {mean}, is below 2")
    if total**2 > n**3:
        mean, root = _told_apart(total / n, n**0.5)
        return NoVote(
            "too dense", f"the mean degree, {mean}, is above {root}, the root of the node count"
        )
    return None


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Round as far as leaves the two different, so that a tree's 1.998 never reads as 2."""
    places = next((p for p in range(2, 12) if round(first, p) != round(second, p)), 12)
    return f"{first:,.{places}f}", f"{second:,.{places}f}"
