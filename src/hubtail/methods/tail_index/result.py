"""What the tail-index estimators return."""

import math
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.results import Result

Classification: TypeAlias = Literal["not-power-law", "hardly-power-law", "power-law", "unavailable"]

FEW_POINTS = 50


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Estimate(Result):
    """One estimator's extreme-value index, or the reason that it has none."""

    _exported: ClassVar[tuple[str, ...]] = ("gamma", "available", "few_points")

    name: str
    """One of "hill", "moments" and "kernel"."""
    xi: float | None = None
    k: int | None = None
    """How many of the largest values the estimate rests on."""
    attempts: int = 0
    """How many times the double bootstrap was run."""
    reason: str | None = None
    """Why there is no estimate, as a sentence."""
    curve_k: Ints = field(repr=False, default_factory=lambda: np.empty(0, np.int64))
    """A few hundred ascending values of k, the chosen one among them."""
    curve_xi: Floats = field(repr=False, default_factory=lambda: np.empty(0))
    """The estimate at each of ``curve_k``."""

    def __post_init__(self) -> None:
        self.curve_k.flags.writeable = self.curve_xi.flags.writeable = False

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

    classification: Classification
    reason: str
    """The class in plain words, which say so if it rests on a few points."""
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
    cautions: tuple[str, ...] = ()
    spread: Spread | None = None

    @property
    def estimates(self) -> tuple[Estimate, Estimate, Estimate]:
        return self.hill, self.moments, self.kernel
