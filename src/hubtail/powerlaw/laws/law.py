"""What every law offers: the methods of a scipy.stats distribution, conditional on the tail."""

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hubtail.arrays import Floats
from hubtail.errors import InputError, OptionError, whole_number
from hubtail.powerlaw.laws.quantiles import Distribution, log_below_and_above, search_quantiles
from hubtail.powerlaw.laws.tail import Tail
from hubtail.powerlaw.other_names import LAW_NAMES, no_attribute
from hubtail.powerlaw.rules import as_float
from hubtail.replicates import Seed, resolve_seed
from hubtail.results import Result
from hubtail.sample import LARGEST_INTEGER

Limit: TypeAlias = Literal["pareto", "two-point", "exponential"]
MOST_DRAWS = 100_000_000


class Numerics(Distribution, Protocol):
    def quantiles(self, p: Floats) -> Floats | None:
        """The quantiles, if they have a closed form."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Law(Result):
    """A distribution on ``xmin <= x <= xmax``: on the integers there, if ``discrete``.

    Methods take a number or an array, and are named as in ``scipy.stats``. Every probability is
    conditional on the tail: multiply by ``n_tail / n`` to lay it over the whole sample.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    """The name, as it reads in a sentence."""
    _parameter_names: ClassVar[tuple[str, ...]]
    whole_numbers_only: ClassVar[bool] = False
    _nests: ClassVar[tuple[str, ...]] = ()
    """The names of the families that are this one with a parameter fixed."""
    _exported = ("name", "label", "parameters", "at_limit")

    xmin: float
    xmax: float = math.inf
    discrete: bool = False
    stderr: dict[str, float | None] = field(default_factory=dict)
    """A fitted law's standard errors, given xmin; ``None`` for a parameter at its limit."""
    limit: Limit | None = field(default=None, init=False)
    """Where the likelihood is greatest, if not inside the family: at a pure power law
    (``"pareto"``), at an ``"exponential"`` law, or with all mass on the two adjacent integers
    observed (``"two-point"``)."""
    limit_alpha: float | None = field(default=None, init=False)
    """The exponent of the power law at the ``"pareto"`` limit."""
    _numerics: Numerics = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.discrete, bool | np.bool_):
            raise OptionError(f"discrete must be True or False, not {self.discrete!r}.")
        self._check_kind(self.discrete)
        xmin = self._number("xmin", above=0)
        if self.xmax is None or self.xmax == math.inf:
            object.__setattr__(self, "xmax", math.inf)
        else:
            self._number("xmax", above=xmin)
        if self.discrete and (xmin % 1 or (self.xmax < math.inf and self.xmax % 1)):
            raise OptionError(
                f"A discrete law needs whole numbers for xmin and xmax, not {xmin} and {self.xmax}."
            )
        if self.discrete and xmin > LARGEST_INTEGER:
            raise OptionError(
                f"A discrete law's xmin is at most {LARGEST_INTEGER:,}, not {xmin:g}. "
                "Use a continuous law for larger values."
            )
        object.__setattr__(self, "_numerics", self._build())

    @classmethod
    def _check_kind(cls, discrete: bool) -> None:
        if cls.whole_numbers_only and not discrete:
            raise OptionError(
                f"The {cls.label.removesuffix(' law')} law is for discrete data. "
                "Choose another law for continuous data."
            )

    def _build(self) -> Numerics:
        """Check the parameters, and turn them into numerics."""
        raise NotImplementedError

    @classmethod
    def _fit(cls, tail: Tail) -> "Law":
        """The member of the family, or its limit, that gives ``tail`` the greatest likelihood."""
        raise NotImplementedError

    def contains(self, other: "Law") -> bool:
        """Whether this law's family holds ``other``, so that a comparison of the two is nested."""
        # A rising exponential, which xmax allows, belongs to no larger family.
        return other.name in self._nests and other.parameters.get("rate", 0) >= 0

    def _number(self, name: str, *, above: float = -math.inf, hint: str = "") -> float:
        """Check the field ``name``, and store it as a float."""
        value = getattr(self, name)
        if not (isinstance(value, float | Real) and above < as_float(value) < math.inf):
            wanted = f" above {above:g}{hint}" if above > -math.inf else ""
            raise OptionError(
                f"The {self.label} needs a finite number{wanted} for {name}, not {value!r}."
            )
        object.__setattr__(self, name, float(value))
        return float(value)

    @classmethod
    def _fitted(cls, tail: Tail, numerics: Numerics, **fields: Any) -> Self:
        """Build from the fit's own numerics, which the usual parameters cannot always express."""
        law = object.__new__(cls)
        support = {"xmin": float(tail.xmin), "xmax": float(tail.xmax), "discrete": tail.discrete}
        for name, value in {"limit": None, "limit_alpha": None, **support, **fields}.items():
            object.__setattr__(law, name, value)
        object.__setattr__(law, "_numerics", numerics)
        return law

    @property
    def parameters(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in self._parameter_names}

    @property
    def at_limit(self) -> bool:
        """Whether the best fit is a limit of the family; ``limit`` says which."""
        return self.limit is not None

    @property
    def _support(self) -> tuple[float, float]:
        """The first and last values that have any probability."""
        start = self._numerics.start
        return start, start + 1 if self.limit == "two-point" else self.xmax

    if not TYPE_CHECKING:  # Or every misspelt attribute would pass a type check.

        def __getattr__(self, name: str) -> Any:
            raise no_attribute(self, name, LAW_NAMES)

    def __repr__(self) -> str:
        shown = {**self.parameters, "xmin": self.xmin}
        if self.xmax < math.inf:
            shown["xmax"] = self.xmax
        if self.limit_alpha is not None:
            shown["limit_alpha"] = self.limit_alpha
        numbers = ", ".join(f"{name}={value:.7g}" for name, value in shown.items())
        limit = f", limit={self.limit!r}" if self.limit else ""
        return f"{type(self).__name__}({numbers}{limit}, discrete={self.discrete})"

    def logpdf(self, x: ArrayLike) -> Any:
        """The logarithm of ``pdf``, which stays finite where that underflows."""
        points = _floats(x)
        first, last = self._support
        inside = (points >= first) & (points <= last) & (points < math.inf)
        if self.discrete:
            inside &= points == np.floor(points)
        logs = np.where(np.isnan(points), np.nan, -np.inf)
        logs[inside] = self._numerics.log_density(points[inside])
        return logs[()]

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x or, for a discrete law, P(X = x)."""
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(x))

    logpmf = logpdf
    pmf = pdf

    def logcdf(self, x: ArrayLike) -> Any:
        """The logarithm of ``cdf``."""
        return self._log_sides(x)[0]

    def logsf(self, x: ArrayLike) -> Any:
        """The logarithm of ``sf``, which stays finite where that underflows."""
        return self._log_sides(x)[1]

    def cdf(self, x: ArrayLike) -> Any:
        """P(X <= x)."""
        return np.exp(self.logcdf(x))

    def sf(self, x: ArrayLike) -> Any:
        """P(X > x). For a discrete law, P(X >= k) is ``sf(k - 1)``."""
        return np.exp(self.logsf(x))

    def _log_sides(self, x: ArrayLike) -> tuple[Any, Any]:
        points = _floats(x)
        known = ~np.isnan(points)
        distinct, position = np.unique(points[known], return_inverse=True)
        below, above = np.full(points.shape, np.nan), np.full(points.shape, np.nan)
        sides = log_below_and_above(self._numerics, distinct)
        below[known], above[known] = sides[0][position], sides[1][position]
        return below[()], above[()]

    def ppf(self, q: ArrayLike) -> Any:
        """The least x in the law's range with ``cdf(x) >= q``; NaN unless 0 <= q <= 1."""
        levels, numerics = _floats(q), self._numerics
        first, last = self._support
        x = np.where(levels == 0, first, np.where(levels == 1, last, np.nan))
        inner = (levels > 0) & (levels < 1)
        found = numerics.quantiles(levels[inner])
        if found is None:
            found = search_quantiles(numerics, levels[inner])
        x[inner] = found.clip(first, last)
        return x[()]

    def rvs(
        self,
        size: int | tuple[int, ...] | None = None,
        *,
        rng: Seed = None,
        random_state: Seed | np.random.RandomState = None,
    ) -> Any:
        """Draw values, with no truncation. ``random_state`` is scipy's name for ``rng``.

        A discrete law gives int64, unless a draw is too large for that type.
        """
        if rng is not None and random_state is not None:
            raise OptionError("Pass rng or random_state, not both: they mean the same.")
        source: Any = random_state if rng is None else rng
        generator = np.random.default_rng(resolve_seed(source))
        lengths = size if isinstance(size, tuple | list) else () if size is None else (size,)
        shape = tuple(whole_number("size", length, minimum=0) for length in lengths)
        if math.prod(shape) > MOST_DRAWS:
            raise OptionError(f"size is {size!r}, but at most {MOST_DRAWS:,} values can be drawn.")
        draws = self.ppf(generator.random(shape))
        return draws.astype(np.int64) if self.discrete and np.all(draws < 2.0**63) else draws


def _floats(numbers: ArrayLike) -> Floats:
    try:
        return np.asarray(numbers, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"A law takes a number or an array of numbers: {error}.") from None
