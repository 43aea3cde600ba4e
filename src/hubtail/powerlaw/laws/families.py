"""The power law and the four alternatives that are members, or limits, of one density."""

import math
from dataclasses import dataclass, field
from typing import Any

from hubtail.errors import OptionError
from hubtail.powerlaw.laws.density import Density, shape_of
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.likelihood import (
    Optimum,
    best_density,
    best_exponential,
    best_power_law,
    two_point_density,
)
from hubtail.powerlaw.laws.quadrature import INTEGRATED, LINEAR, SUMMED, Shape
from hubtail.powerlaw.laws.tail import Tail

_UNLESS_BOUNDED = ", unless xmax is given,"


def _density(law: Law, shape: Shape, rule: int, centre: float) -> Density:
    if not all(map(math.isfinite, shape)):
        raise OptionError(f"{law!r} is too narrow to compute with. Check its parameters.")
    return Density(shape, rule, centre, law.xmin, law.xmax + law.discrete, law.discrete)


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

    def _build(self) -> Density:
        least = 1 if self.xmax == math.inf else -math.inf
        alpha = self._number("alpha", above=least, hint=_UNLESS_BOUNDED)
        rule = SUMMED if self.discrete else INTEGRATED
        centre = self.xmin if alpha >= 1 else self.xmax
        return _density(self, shape_of(alpha - 1, 0.0, 0.0), rule, centre)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        best = best_power_law(tail)
        stderr = {"alpha": best.stderr(1.0, 0.0)}
        return cls._fitted(tail, best.density, alpha=best.density.shape[0] + 1, stderr=stderr)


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

    def _build(self) -> Density:
        least = 0 if self.xmax == math.inf else -math.inf
        rate = self._number("rate", above=least, hint=_UNLESS_BOUNDED)
        centre = _nearest(self, 1 / rate) if rate > 0 else self.xmax
        return _density(self, shape_of(rate * centre, 0.0, 0.0), LINEAR, centre)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        best = best_exponential(tail)
        density = best.density
        stderr = {"rate": best.stderr(1.0, 0.0) / density.centre}
        return cls._fitted(tail, density, rate=density.shape[0] / density.centre, stderr=stderr)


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

    def _build(self) -> Density:
        mu, sigma = self._number("mu"), self._number("sigma", above=0)
        centre = _nearest(self, exp_or_inf(mu))
        bend = 1 / sigma / sigma
        return _density(
            self, shape_of((math.log(centre) - mu) * bend, bend, 0.0), INTEGRATED, centre
        )

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        if _is_two_point(tail):
            return _at_two_points(cls, tail, mu=math.log(tail.values[1]), sigma=0.0)
        best = best_density(tail, 0.0)
        slope, bend = best.density.shape[:2]
        if bend == 0:
            return _at_pareto(cls, tail, best, mu=math.copysign(math.inf, -slope), sigma=math.inf)
        mu, sigma = math.log(best.density.centre) - slope / bend, bend**-0.5
        stderr = {
            "mu": best.stderr(-1.0, slope / bend) / bend,
            "sigma": best.stderr(0.0, 1.0) * sigma / bend / 2,
        }
        return cls._fitted(tail, best.density, mu=mu, sigma=sigma, stderr=stderr)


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
    _nests = ("exponential",)

    shape: float = field(repr=False)
    scale: float = field(repr=False)
    log_scale: float = field(init=False)
    """ln(scale). Near a power law, the scale itself is too small for a float, and shows as 0."""

    def _build(self) -> Density:
        shape, scale = self._number("shape", above=0), self._number("scale", above=0)
        object.__setattr__(self, "log_scale", math.log(scale))
        centre = _nearest(self, scale)
        hazard = shape * exp_or_inf(shape * (math.log(centre) - self.log_scale))
        return _density(self, shape_of(hazard - shape, hazard * shape, shape), INTEGRATED, centre)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        if _is_two_point(tail):
            scale = float(tail.values[1])
            return _at_two_points(cls, tail, shape=math.inf, scale=scale, log_scale=math.log(scale))
        best = best_density(tail, None)
        slope, bend, shape, shape_by_bend = best.density.shape
        if bend == 0:
            # A power law with alpha below 1, which needs xmax, is the limit of a growing scale.
            log_scale = math.copysign(math.inf, -slope)
            limits = {
                "shape": max(0.0, -slope),
                "scale": math.exp(log_scale),
                "log_scale": log_scale,
            }
            return _at_pareto(cls, tail, best, **limits)
        shape_by_slope = -shape * shape_by_bend
        offset = (2 * math.log(shape) - math.log(bend)) / shape
        log_scale = math.log(best.density.centre) + offset
        scale = exp_or_inf(log_scale)
        by_shape = (2 / shape - offset) / shape
        relative = best.stderr(
            by_shape * shape_by_slope, by_shape * shape_by_bend - 1 / bend / shape
        )
        stderr = {"shape": best.stderr(shape_by_slope, shape_by_bend), "scale": scale * relative}
        return cls._fitted(
            tail, best.density, shape=shape, scale=scale, log_scale=log_scale, stderr=stderr
        )


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Cutoff(Law):
    """p(x) proportional to x^-alpha exp(-rate x), for any real alpha. Rate 0 is the power law.

    >>> print(Cutoff(alpha=1, rate=math.log(2), xmin=1, discrete=True).pmf(1).round(4))
    0.7213
    """

    name = "cutoff"
    label = "power law with cutoff"
    _parameter_names = ("alpha", "rate")
    _nests = ("power-law", "exponential")

    alpha: float = field(repr=False)
    rate: float = field(repr=False)

    def _build(self) -> Density:
        alpha = self._number("alpha")
        pure = self._number("rate") == 0 and (alpha > 1 or self.xmax < math.inf)
        rate = 0.0 if pure else self._number("rate", above=0)
        centre = _nearest(self, (1 - alpha) / rate if rate else self.xmin)
        shape = shape_of(alpha - 1 + rate * centre, rate * centre, 1.0)
        return _density(self, shape, SUMMED if self.discrete else INTEGRATED, centre)

    @classmethod
    def _fit(cls, tail: Tail) -> Law:
        if _is_two_point(tail):
            return _at_two_points(cls, tail, alpha=-math.inf, rate=math.inf)
        best = best_density(tail, 1.0)
        slope, bend = best.density.shape[:2]
        alpha, centre = slope + 1 - bend, best.density.centre
        if bend == 0:
            law = _at_pareto(cls, tail, best, alpha=alpha, rate=0.0)
            law.stderr["alpha"] = best.stderr(1.0, 0.0)
            return law
        stderr = {"alpha": best.stderr(1.0, -1.0), "rate": best.stderr(0.0, 1.0) / centre}
        return cls._fitted(tail, best.density, alpha=alpha, rate=bend / centre, stderr=stderr)


def _is_two_point(tail: Tail) -> bool:
    """Whether a two-parameter law gains for ever by closing in on two adjacent integers."""
    adjacent = tail.discrete and tail.values.size == 2 and tail.values[1] - tail.values[0] == 1
    return bool(adjacent and tail.widths is None and tail.xmax > tail.xmin + 1)


def _at_two_points(family: type[Law], tail: Tail, **limits: Any) -> Law:
    stderr = dict.fromkeys(family._parameter_names)
    return family._fitted(tail, two_point_density(tail), limit="two-point", stderr=stderr, **limits)


def _at_pareto(family: type[Law], tail: Tail, best: Optimum, **limits: Any) -> Law:
    stderr = dict.fromkeys(family._parameter_names)
    alpha = best.density.shape[0] + 1
    return family._fitted(
        tail, best.density, limit="pareto", limit_alpha=alpha, stderr=stderr, **limits
    )
