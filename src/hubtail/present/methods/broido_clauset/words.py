"""Broido and Clauset's categories, and what keeps a network from the next one, in plain words."""

from collections.abc import Sequence

from hubtail.methods.broido_clauset.taxonomy import CATEGORIES, Taxonomy, Vote

CATEGORY_MEANINGS = {
    "strongest": "Nearly every degree sequence has a power-law tail of the classic kind.",
    "strong": "At least half of the degree sequences have a power-law tail of the classic kind.",
    "weak": "A power law cannot be rejected, on tails of 50 nodes or more.",
    "weakest": "A power law cannot be rejected, but mostly on very short tails.",
    "super-weak": "The power law is mostly rejected, but no other law fits clearly better.",
    "not-scale-free": "There is no direct or indirect evidence of a power law.",
}
REQUIREMENTS = {
    "unbeaten": "no alternative law that fits better",
    "plausible": "a plausible power law (p ≥ 0.1)",
    "weak": "a plausible power law on 50 nodes or more",
    "strong": "a plausible, unbeaten power law on 50 nodes or more, with 2 < alpha < 3",
}
_FAILINGS = {
    "plausible": "the power law is rejected",
    "large_tail": "the tail has under 50 nodes",
    "unbeaten": "another law fits better",
    "alpha_in_range": "alpha is not between 2 and 3",
}


def category_title(category: str | None) -> str:
    """The category as the paper writes it."""
    if category is None:
        return "No category"
    return "Not Scale Free" if category == "not-scale-free" else category.title()


def obstacle(taxonomy: Taxonomy) -> str:
    category, votes = taxonomy.category, taxonomy.votes
    if category is None:
        return (
            "No degree sequence has a vote: the taxonomy counts only those whose mean degree is "
            "from 2 to the square root of the number of nodes."
        )
    if category == "strongest":
        return "Every criterion is met."
    above = CATEGORIES[CATEGORIES.index(category) - 1]
    missed = next(c for c in taxonomy.criteria if c.category == above and not c.met)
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
