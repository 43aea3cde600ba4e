"""Voitalov et al.'s classes, and the words that go with them."""

from collections.abc import Iterable, Iterator, Sequence

from hubtail.methods.tail_index.result import Classification, Estimate, Spread

TITLES = {"hill": "Hill", "moments": "moments", "kernel": "kernel"}
DISAGREEMENT = 0.25
"""A gap in xi as wide as the whole hardly-power-law class."""


def classify(estimates: Sequence[Estimate]) -> tuple[Classification, str]:
    """The class, and its reason. One estimate of ``xi <= 0`` outranks another's failure."""
    missing = [estimate for estimate in estimates if not estimate.available]
    if missing and len({estimate.reason for estimate in estimates}) == 1:
        return "unavailable", str(missing[0].reason)
    thin = [e for e in estimates if e.xi is not None and e.xi <= 0]
    if thin and all(estimate.attempts for estimate in missing):
        return "not-power-law", (
            f"By {_named(thin)}, large values become rare faster than any power law allows."
            f"{_thin_evidence(thin)}"
        )
    if missing:
        return "unavailable", str(min(missing, key=lambda estimate: estimate.attempts).reason)
    if steep := [e for e in estimates if e.xi is not None and e.xi <= 1 / 4]:
        return "hardly-power-law", (
            f"By {_named(steep)}, the tail is so steep (an exponent of 5 or more) that a power "
            f"law can hardly be told from a thin tail.{_thin_evidence(steep)}"
        )
    gammas = [estimate.gamma for estimate in estimates if estimate.gamma is not None]
    low, high = f"{min(gammas):.2f}", f"{max(gammas):.2f}"
    exponent = f"of {low}" if low == high else f"from {low} to {high}"
    heavy = ", so heavy that the largest values dominate the variance" * diverges(estimates)
    return "power-law", (
        f"All three estimators find a power-law tail with an exponent {exponent}{heavy}."
    )


def diverges(estimates: Iterable[Estimate]) -> bool:
    return all(estimate.xi is not None and estimate.xi > 1 / 2 for estimate in estimates)


def cautions(estimates: Sequence[Estimate], spread: Spread | None) -> Iterator[str]:
    for estimate in estimates:
        if estimate.few_points:
            title = TITLES[estimate.name]
            yield f"The {title} estimate rests on only the {estimate.k} largest values."
    found = [estimate.xi for estimate in estimates if estimate.xi is not None]
    if found and max(found) > 1 / 4 and max(found) - min(found) > DISAGREEMENT:
        yield f"The estimators disagree: xi runs from {min(found):.2f} to {max(found):.2f}."
    if spread and max(spread.classifications.values()) < len(spread.seeds):
        counts = ", ".join(f"{n} {name}" for name, n in spread.classifications.items() if n)
        yield f"The class depends on the seed: of {len(spread.seeds)} seeds, {counts}."


def _thin_evidence(deciding: Sequence[Estimate]) -> str:
    """A further sentence, if the estimates that decide the class all rest on a few points."""
    if not all(estimate.few_points for estimate in deciding):
        return ""
    k = max(estimate.k or 0 for estimate in deciding)
    return f" But this class rests on only the {k} largest values, so it is weak evidence."


def _named(estimates: Sequence[Estimate]) -> str:
    if len(estimates) == len(TITLES):
        return "all three estimators"
    titles = " and ".join(TITLES[estimate.name] for estimate in estimates)
    return f"the {titles} estimator{'s' * (len(estimates) > 1)}"
