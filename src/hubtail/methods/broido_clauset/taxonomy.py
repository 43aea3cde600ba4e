"""Broido and Clauset's categories, from the votes of a network's degree sequences."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hubtail.powerlaw.goodness import PLAUSIBLE_FROM
from hubtail.results import Result, presenter

MAX_ALPHA = 6.5
"""Without a bound, xmin climbs to the last few degrees, where nothing can be rejected."""
LEAST_TAIL = 50
CATEGORIES = ("strongest", "strong", "weak", "weakest", "super-weak", "not-scale-free")
FLAGS = ("super_weak", "weakest", "weak", "strong", "strongest")


@dataclass(frozen=True, slots=True, kw_only=True)
class Vote:
    """The criteria that one degree sequence meets. With no estimate, it meets none."""

    fitted: bool = False
    plausible: bool = False
    unbeaten: bool = False
    large_tail: bool = False
    alpha_in_range: bool = False

    @classmethod
    def of(cls, *, pvalue: float, n_tail: int, alpha: float, beaten: bool) -> "Vote":
        return cls(
            fitted=True,
            plausible=pvalue >= PLAUSIBLE_FROM,
            unbeaten=not beaten,
            large_tail=n_tail >= LEAST_TAIL,
            alpha_in_range=2 < alpha < 3,
        )

    @property
    def weak(self) -> bool:
        return self.plausible and self.large_tail

    @property
    def strong(self) -> bool:
        return self.weak and self.unbeaten and self.alpha_in_range


@dataclass(frozen=True, slots=True, kw_only=True)
class Criterion(Result):
    """One line of the checklist: a category needs ``percent`` of the sequences to pass."""

    _exported = ("requirement",)

    category: str
    test: str = field(repr=False)
    """The property of a ``Vote`` that it counts."""
    percent: int
    passing: int
    met: bool

    @property
    def requirement(self) -> str:
        return presenter("methods.broido_clauset.words").REQUIREMENTS[self.test]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Taxonomy(Result):
    """The highest category reached, and all five flags, since Super-Weak overlaps the others."""

    _exported = ("reason",)

    category: str | None
    """``None`` if no sequence has a vote."""
    super_weak: bool
    weakest: bool
    weak: bool
    strong: bool
    strongest: bool
    n_votes: int
    criteria: tuple[Criterion, ...]
    votes: tuple[Vote, ...] = field(repr=False)

    @property
    def reason(self) -> str:
        """What kept the network from the next category."""
        return presenter("methods.broido_clauset.words").obstacle(self)


# Each category, the property of a Vote that it counts, and the percentage that must have it.
_CHECKLIST = (
    ("super-weak", "unbeaten", 50),
    ("weakest", "plausible", 50),
    ("weak", "weak", 50),
    ("strong", "strong", 50),
    ("strongest", "strong", 90),
    ("strongest", "unbeaten", 95),
)


def classify(votes: Sequence[Vote]) -> Taxonomy:
    """Apply the taxonomy to the voting sequences of one network.

    >>> classify([Vote.of(pvalue=0.4, n_tail=30, alpha=2.5, beaten=False)]).category
    'weakest'
    """
    criteria = []
    for category, test, percent in _CHECKLIST:
        passing = sum(getattr(vote, test) for vote in votes)
        met = bool(votes) and 100 * passing >= percent * len(votes)
        criteria.append(
            Criterion(category=category, test=test, percent=percent, passing=passing, met=met)
        )
    unmet = {criterion.category for criterion in criteria if not criterion.met}
    highest = next(name for name in CATEGORIES if name not in unmet)
    return Taxonomy(
        category=highest if votes else None,
        n_votes=len(votes),
        criteria=tuple(criteria),
        votes=tuple(votes),
        **{flag: flag.replace("_", "-") not in unmet for flag in FLAGS},
    )
