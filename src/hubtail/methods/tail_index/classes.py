"""Voitalov et al.'s classes."""

from collections.abc import Iterable, Sequence

from hubtail.methods.tail_index.result import Classification, Estimate

HARDLY_XI = 1 / 4
"""A tail with no larger xi, and so an exponent of 5 or more, is hardly a power law."""


def classify(estimates: Sequence[Estimate]) -> Classification:
    """One estimate of ``xi <= 0`` outranks another's failure, if that one could be attempted."""
    missing = [estimate for estimate in estimates if not estimate.available]
    if at_most(estimates, 0) and all(estimate.attempts for estimate in missing):
        return "not-power-law"
    if missing:
        return "unavailable"
    return "hardly-power-law" if at_most(estimates, HARDLY_XI) else "power-law"


def at_most(estimates: Iterable[Estimate], xi: float) -> list[Estimate]:
    return [estimate for estimate in estimates if estimate.xi is not None and estimate.xi <= xi]


def diverges(estimates: Iterable[Estimate]) -> bool:
    return all(estimate.xi is not None and estimate.xi > 1 / 2 for estimate in estimates)
