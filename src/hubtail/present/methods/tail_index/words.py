"""The tail estimators' class, failures and cautions, in plain words."""

from collections.abc import Iterator, Sequence

from hubtail.methods.tail_index import Estimate, TailIndex
from hubtail.methods.tail_index.classes import HARDLY_XI, at_most
from hubtail.methods.tail_index.double_bootstrap import FEWEST_FOR_KERNEL
from hubtail.methods.tail_index.procedure import FEWEST_SEARCHED, FEWEST_VALUES, MOST_VALUES

CLASS_TITLES = {
    "power-law": "power law",
    "hardly-power-law": "hardly power law",
    "not-power-law": "not power law",
    "unavailable": "unavailable",
}
_TITLES = {"hill": "Hill", "moments": "moments", "kernel": "kernel"}
_DISAGREEMENT = HARDLY_XI
"""A gap in xi as wide as the whole hardly-power-law class."""
_NO_ANSWER = "The {title} estimator has no answer: "
_FAILURES = {
    "constant": "Every value is {found:g}, so there is no tail to measure.",
    "constant-but-zeros": "Every non-zero value is {found:g}, so there is no tail to measure.",
    "too-few": (
        f"Too few values are above zero ({{found}}): an estimate needs {FEWEST_VALUES}, and a "
        f"class needs {FEWEST_FOR_KERNEL}."
    ),
    "too-many": (
        f"The estimators take at most {MOST_VALUES:,} values above zero, and found {{found:,}}."
    ),
    "too-few-above-one": (
        f"The estimators need at least {FEWEST_SEARCHED} values above 1, and found {{found}}."
    ),
    "too-few-for-kernel": (
        f"{_NO_ANSWER}it needs {FEWEST_FOR_KERNEL} values above zero, and there are {{found}}."
    ),
    "no-usable-k": (
        f"{_NO_ANSWER}the bootstrap did not converge, as no k was usable in every resample."
    ),
    "no-convergence": f"{_NO_ANSWER}the bootstrap did not converge in {{found}} attempts.",
    "tied": f"{_NO_ANSWER}the largest values are all equal.",
}


def no_estimate(estimate: Estimate) -> str | None:
    if estimate.failure is None:
        return None
    cause, found = estimate.failure
    return _FAILURES[cause].format(title=_TITLES[estimate.name], found=found)


def reason(index: TailIndex) -> str:
    if index.classification == "unavailable":
        missing = [estimate for estimate in index.estimates if not estimate.available]
        return str(no_estimate(min(missing, key=lambda estimate: estimate.attempts)))
    if index.classification == "not-power-law":
        thin = at_most(index.estimates, 0)
        return (
            f"By {_named(thin)}, large values become rare faster than any power law allows."
            f"{_thin_evidence(thin)}"
        )
    if index.classification == "hardly-power-law":
        steep = at_most(index.estimates, HARDLY_XI)
        return (
            f"By {_named(steep)}, the tail is so steep (an exponent of 5 or more) that a power "
            f"law can hardly be told from a thin tail.{_thin_evidence(steep)}"
        )
    gammas = [estimate.gamma for estimate in index.estimates if estimate.gamma is not None]
    low, high = f"{min(gammas):.2f}", f"{max(gammas):.2f}"
    exponent = f"of {low}" if low == high else f"from {low} to {high}"
    if index.divergent_second_moment:
        exponent += ", so heavy that the largest values dominate the variance"
    return f"All three estimators find a power-law tail with an exponent {exponent}."


def cautions(index: TailIndex) -> Iterator[str]:
    for estimate in index.estimates:
        if estimate.few_points:
            title = _TITLES[estimate.name]
            yield f"The {title} estimate rests on only the {estimate.k} largest values."
    found = [estimate.xi for estimate in index.estimates if estimate.xi is not None]
    if found and max(found) > HARDLY_XI and max(found) - min(found) > _DISAGREEMENT:
        yield f"The estimators disagree: xi runs from {min(found):.2f} to {max(found):.2f}."
    if (spread := index.spread) and max(spread.classifications.values()) < len(spread.seeds):
        counts = ", ".join(f"{n} {name}" for name, n in spread.classifications.items() if n)
        yield f"The class depends on the seed: of {len(spread.seeds)} seeds, {counts}."
    tied = not index.discrete and 2 * index.n_distinct < index.n
    if tied and index.classification != "unavailable":
        yield "Most values are tied, but were treated as continuous: ties distort xi."


def _thin_evidence(deciding: Sequence[Estimate]) -> str:
    """A further sentence, if the estimates that decide the class all rest on a few points."""
    if not all(estimate.few_points for estimate in deciding):
        return ""
    k = max(estimate.k or 0 for estimate in deciding)
    return f" But this class rests on only the {k} largest values, so it is weak evidence."


def _named(estimates: Sequence[Estimate]) -> str:
    titles = [_TITLES[estimate.name] for estimate in estimates]
    if len(titles) == 1:
        return f"the {titles[0]} estimator"
    return (
        f"the {titles[0]} and {titles[1]} estimators"
        if len(titles) == 2
        else "all three estimators"
    )
