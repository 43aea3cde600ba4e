"""What the tail-index estimators return."""

import math
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.results import Result, presenter

Classification: TypeAlias = Literal["not-power-law", "hardly-power-law", "power-law", "unavailable"]

ESTIMATORS = ("hill", "moments", "kernel")
FEW_POINTS = 50


class Failure(NamedTuple):
    """Why an estimator has no answer, with the figure that shows it, if there is one."""

    cause: Literal[
        "constant",
        "constant-but-zeros",
        "too-few",
        "too-many",
        "too-few-above-one",
        "too-few-for-kernel",
        "no-usable-k",
        "no-convergence",
        "tied",
    ]
    found: float = 0


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Estimate(Result):
    """One estimator's extreme-value index, or the reason that it has none."""

    _exported: ClassVar[tuple[str, ...]] = ("reason", "gamma", "available", "few_points")
    _pictured_in = "methods.tail_index.plots"

    name: str
    """One of "hill", "moments" and "kernel"."""
    xi: float | None = None
    k: int | None = None
    """How many of the largest values the estimate rests on."""
    attempts: int = 0
    """How many times the double bootstrap was run."""
    failure: Failure | None = field(repr=False, default=None)
    curve_k: Ints = field(repr=False, default_factory=lambda: np.empty(0, np.int64))
    """A few hundred ascending values of k, the chosen one among them."""
    curve_xi: Floats = field(repr=False, default_factory=lambda: np.empty(0))
    """The estimate at each of ``curve_k``."""

    def __post_init__(self) -> None:
        self.curve_k.flags.writeable = self.curve_xi.flags.writeable = False

    @property
    def reason(self) -> str | None:
        """Why there is no estimate, as a sentence."""
        return presenter("methods.tail_index.words").no_estimate(self)

    @property
    def available(self) -> bool:
        return self.xi is not None

    @property
    def gamma(self) -> float | None:
        """The exponent of the density, ``1 + 1/xi``. It is infinite unless ``xi`` is positive."""
        if self.xi is None:
            return None
        return 1 + 1 / self.xi if self.xi > 0 else math.inf

    @property
    def few_points(self) -> bool:
        """Whether the estimate rests on fewer than 50 values."""
        return self.k is not None and self.k < FEW_POINTS


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Spread(Result):
    """Each estimator's xi under each of ``seeds`` (``None`` where it had none)."""

    seeds: tuple[int, ...]
    hill: tuple[float | None, ...]
    moments: tuple[float | None, ...]
    kernel: tuple[float | None, ...]
    classifications: dict[str, int]
    """How many seeds gave each of the four classes."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class TailIndex(Result):
    """Three estimates of a tail's index, and the class that they give together."""

    _exported = ("reason", "cautions")
    _pictured_in = "methods.tail_index.plots"

    classification: Classification
    divergent_second_moment: bool
    """Whether every estimate has ``xi > 1/2``, which is ``gamma < 3``."""
    hill: Estimate
    moments: Estimate
    kernel: Estimate
    n: int
    """The number of values above zero, which are the ones used."""
    n_zeros: int
    discrete: bool
    """Whether the values were jittered."""
    resamples: int
    seed: int
    spread: Spread | None = None
    n_distinct: int = field(repr=False)

    @property
    def estimates(self) -> tuple[Estimate, Estimate, Estimate]:
        return self.hill, self.moments, self.kernel

    @property
    def reason(self) -> str:
        """The class in plain words, which say so if it rests on a few points."""
        return presenter("methods.tail_index.words").reason(self)

    @property
    def cautions(self) -> tuple[str, ...]:
        return tuple(presenter("methods.tail_index.words").cautions(self))
