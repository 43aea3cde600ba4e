"""The power law and the four alternatives that are members, or limits, of one curve."""

import math
from dataclasses import dataclass, field

from hubtail.errors import OptionError
from hubtail.powerlaw.laws.curve import Curve, shape_of
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.quadrature import INTEGRATED, LINEAR, SUMMED, Shape

_UNLESS_BOUNDED = ", unless xmax is given,"


def _curve(law: Law, shape: Shape, rule: int, centre: float) -> Curve:
    if not all(map(math.isfinite, shape)):
        raise OptionError(f"{law!r} is too narrow to compute with. Check its parameters.")
    return Curve(shape, rule, centre, law.xmin, law.xmax + law.discrete, law.discrete)


def _nearest(law: Law, x: float) -> float:
    return min(max(x, law.xmin), law.xmax, 1e308)


def exp_or_inf(x: float) -> float:
    return math.exp(x) if x < 709.78 else math.inf


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class PowerLaw(Law):
    """p(x) proportional to x^-alpha. Without ``xmax``, alpha must be above 1.

    >>> law = PowerLaw(alpha=2, xmin=1, discrete=True)
    >>> print(law.pmf([1, 2]).round(4), law.sf(2).round(4))
    [0.6079 0.152 ] 0.2401
    """

    name = "power-law"
    label = "power law"
    _parameter_names = ("alpha",)

    alpha: float = field(repr=False)

    def _build(self) -> Curve:
        least = 1 if self.xmax == math.inf else -math.inf
        alpha = self._number("alpha", above=least, hint=_UNLESS_BOUNDED)
        rule = SUMMED if self.discrete else INTEGRATED
        centre = self.xmin if alpha >= 1 else self.xmax
        return _curve(self, shape_of(alpha - 1, 0.0, 0.0), rule, centre)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Exponential(Law):
    """p(x) proportional to exp(-rate x): geometric, if discrete. With ``xmax``, any real rate.

    >>> print(Exponential(rate=math.log(2), xmin=3, discrete=True).pmf([3, 4, 5]).round(6))
    [0.5   0.25  0.125]
    """

    name = "exponential"
    label = "exponential"
    _parameter_names = ("rate",)

    rate: float = field(repr=False)

    def _build(self) -> Curve:
        least = 0 if self.xmax == math.inf else -math.inf
        rate = self._number("rate", above=least, hint=_UNLESS_BOUNDED)
        centre = _nearest(self, 1 / rate) if rate > 0 else self.xmax
        return _curve(self, shape_of(rate * centre, 0.0, 0.0), LINEAR, centre)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Lognormal(Law):
    """ln x is normal with mean ``mu`` and deviation ``sigma``, before the cut to the tail.

    The discrete law gives k the probability of [k, k + 1).

    >>> print(Lognormal(mu=0, sigma=1, xmin=1).cdf(math.e).round(4))
    0.6827
    """

    name = "lognormal"
    label = "log-normal"
    _parameter_names = ("mu", "sigma")

    mu: float = field(repr=False)
    sigma: float = field(repr=False)

    def _build(self) -> Curve:
        mu, sigma = self._number("mu"), self._number("sigma", above=0)
        centre = _nearest(self, exp_or_inf(mu))
        bend = 1 / sigma / sigma
        return _curve(self, shape_of((math.log(centre) - mu) * bend, bend, 0.0), INTEGRATED, centre)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Weibull(Law):
    """The stretched exponential: P(X > x) = exp(-(x / scale)^shape), before the cut to the tail.

    The discrete law gives k the probability of [k, k + 1).

    >>> print(Weibull(shape=0.5, scale=1, xmin=1).logsf(9).round(6))
    -2.0
    """

    name = "weibull"
    label = "Weibull"
    _parameter_names = ("shape", "scale")

    shape: float = field(repr=False)
    scale: float = field(repr=False)
    log_scale: float = field(init=False)
    """ln(scale). Near a power law, the scale itself is too small for a float, and shows as 0."""

    def _build(self) -> Curve:
        shape, scale = self._number("shape", above=0), self._number("scale", above=0)
        object.__setattr__(self, "log_scale", math.log(scale))
        centre = _nearest(self, scale)
        hazard = shape * exp_or_inf(shape * (math.log(centre) - self.log_scale))
        return _curve(self, shape_of(hazard - shape, hazard * shape, shape), INTEGRATED, centre)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Cutoff(Law):
    """p(x) proportional to x^-alpha exp(-rate x), for any real alpha. Rate 0 is the power law.

    >>> print(Cutoff(alpha=1, rate=math.log(2), xmin=1, discrete=True).pmf(1).round(4))
    0.7213
    """

    name = "cutoff"
    label = "power law with cutoff"
    _parameter_names = ("alpha", "rate")

    alpha: float = field(repr=False)
    rate: float = field(repr=False)

    def _build(self) -> Curve:
        alpha = self._number("alpha")
        pure = self._number("rate") == 0 and (alpha > 1 or self.xmax < math.inf)
        rate = 0.0 if pure else self._number("rate", above=0)
        centre = _nearest(self, (1 - alpha) / rate if rate else self.xmin)
        shape = shape_of(alpha - 1 + rate * centre, rate * centre, 1.0)
        return _curve(self, shape, SUMMED if self.discrete else INTEGRATED, centre)
