"""Broido and Clauset's categories, from the votes of a network's degree sequences."""

from collections.abc import Sequence
from dataclasses import dataclass

from hubtail.powerlaw.goodness import PLAUSIBLE_FROM
from hubtail.results import Result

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
class Criterion:
    """One line of the checklist: a category needs ``percent`` of the sequences to pass."""

    category: str
    requirement: str
    percent: int
    passing: int
    met: bool


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Taxonomy(Result):
    """The highest category reached, and all five flags, since Super-Weak overlaps the others."""

    category: str | None
    """``None`` if no sequence has a vote."""
    reason: str
    """What kept the network from the next category."""
    super_weak: bool
    weakest: bool
    weak: bool
    strong: bool
    strongest: bool
    n_votes: int
    criteria: tuple[Criterion, ...]


_UNBEATEN = "no alternative law that fits better"
_STRONG = "a plausible, unbeaten power law on 50 nodes or more, with 2 < alpha < 3"
_CHECKLIST = (
    ("super-weak", "unbeaten", 50, _UNBEATEN),
    ("weakest", "plausible", 50, "a plausible power law (p ≥ 0.1)"),
    ("weak", "weak", 50, "a plausible power law on 50 nodes or more"),
    ("strong", "strong", 50, _STRONG),
    ("strongest", "strong", 90, _STRONG),
    ("strongest", "unbeaten", 95, _UNBEATEN),
)
_FAILINGS = {
    "plausible": "the power law is rejected",
    "large_tail": "the tail has under 50 nodes",
    "unbeaten": "another law fits better",
    "alpha_in_range": "alpha is not between 2 and 3",
}


def classify(votes: Sequence[Vote]) -> Taxonomy:
    """Apply the taxonomy to the voting sequences of one network.

    >>> classify([Vote.of(pvalue=0.4, n_tail=30, alpha=2.5, beaten=False)]).category
    'weakest'
    """
    criteria = []
    for category, test, percent, requirement in _CHECKLIST:
        passing = sum(getattr(vote, test) for vote in votes)
        met = bool(votes) and 100 * passing >= percent * len(votes)
        criteria.append(
            Criterion(
                category=category,
                requirement=requirement,
                percent=percent,
                passing=passing,
                met=met,
            )
        )
    unmet = {criterion.category for criterion in criteria if not criterion.met}
    highest = next(name for name in CATEGORIES if name not in unmet)
    return Taxonomy(
        category=highest if votes else None,
        reason=_obstacle(highest, criteria, votes),
        n_votes=len(votes),
        criteria=tuple(criteria),
        **{flag: flag.replace("_", "-") not in unmet for flag in FLAGS},
    )


def category_title(category: str | None) -> str:
    """The category as the paper writes it."""
    if category is None:
        return "No category"
    return "Not Scale Free" if category == "not-scale-free" else category.title()


def _obstacle(category: str, criteria: Sequence[Criterion], votes: Sequence[Vote]) -> str:
    if not votes:
        return (
            "No degree sequence has a vote: the taxonomy counts only those whose mean degree is "
            "from 2 to the square root of the number of nodes."
        )
    if category == "strongest":
        return "Every criterion is met."
    above = CATEGORIES[CATEGORIES.index(category) - 1]
    missed = next(c for c in criteria if c.category == above and not c.met)
    needs = f"{category_title(above)} needs {missed.requirement}"
    if len(votes) > 1:
        needs += f" in {missed.percent}% of the {len(votes)} voting sequences"
    return f"{needs}, but {_failings(above, votes)}."


def _failings(category: str, votes: Sequence[Vote]) -> str:
    """Count each failing sequence under the first of the category's tests that it fails."""
    tests = {
        "super-weak": ["unbeaten"],
        "weakest": ["plausible"],
        "weak": ["plausible", "large_tail"],
    }.get(category, list(_FAILINGS))
    causes = [_first_failing(vote, tests) for vote in votes]
    return "; ".join(
        cause if len(votes) == 1 else f"in {causes.count(cause)} {cause}"
        for cause in dict.fromkeys(causes)
        if cause
    )


def _first_failing(vote: Vote, tests: Sequence[str]) -> str | None:
    if not vote.fitted:
        return "no power law can be fitted"
    return next((_FAILINGS[test] for test in tests if not getattr(vote, test)), None)
