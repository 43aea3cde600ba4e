"""Maximum-likelihood fits of the alternatives, reported in their usual parameters."""

import math
from collections.abc import Callable
from typing import Any

from hubtail.errors import NoEstimateError, OptionError
from hubtail.powerlaw.laws.families import Cutoff, Exponential, Lognormal, Weibull, exp_or_inf
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.likelihood import Optimum, best_curve, best_exponential, two_point_curve
from hubtail.powerlaw.laws.poisson import fit_poisson
from hubtail.powerlaw.laws.tail import Tail

ALTERNATIVES = ("exponential", "lognormal", "weibull", "cutoff")
"""The laws that Broido and Clauset set against the power law."""


def fit_law(name: str, tail: Tail) -> Law:
    """Fit the law ``name`` to a tail by maximum likelihood.

    The names are those in ``ALTERNATIVES``, and ``"poisson"`` for discrete data. No parameter has
    a bound beyond its family's own. If the likelihood has no maximum inside the family, the result
    is the distribution that the family tends to, and ``at_limit`` is set. Standard errors come
    from the observed information, and take xmin as known.

    >>> import numpy as np
    >>> tail = Tail(np.array([1.0, 2.0, 3.0, 40.0]), np.array([20, 5, 2, 1]), 1.0, discrete=True)
    >>> fit_law("exponential", tail)
    Exponential(rate=0.4595323, xmin=1, discrete=True)
    >>> fit_law("lognormal", tail).limit
    'pareto'
    """
    if not isinstance(name, str) or name not in _FITS:
        names = ", ".join(map(repr, _FITS))
        raise OptionError(f"There is no alternative called {name!r}. Choose from {names}.")
    if tail.values.size < 2:
        raise NoEstimateError("A law cannot be fitted to fewer than two distinct values.")
    return _FITS[name](tail)


def _fit_exponential(tail: Tail) -> Law:
    best = best_exponential(tail)
    curve = best.curve
    stderr = {"rate": best.stderr(1.0, 0.0) / curve.centre}
    return Exponential._fitted(tail, curve, rate=curve.shape[0] / curve.centre, stderr=stderr)


def _fit_lognormal(tail: Tail) -> Law:
    if _is_two_point(tail):
        return _at_two_points(Lognormal, tail, mu=math.log(tail.values[1]), sigma=0.0)
    best = best_curve(tail, 0.0)
    slope, bend = best.curve.shape[:2]
    if bend == 0:
        return _at_pareto(Lognormal, tail, best, mu=math.copysign(math.inf, -slope), sigma=math.inf)
    mu, sigma = math.log(best.curve.centre) - slope / bend, bend**-0.5
    stderr = {
        "mu": best.stderr(-1.0, slope / bend) / bend,
        "sigma": best.stderr(0.0, 1.0) * sigma / bend / 2,
    }
    return Lognormal._fitted(tail, best.curve, mu=mu, sigma=sigma, stderr=stderr)


def _fit_weibull(tail: Tail) -> Law:
    if _is_two_point(tail):
        scale = float(tail.values[1])
        return _at_two_points(Weibull, tail, shape=math.inf, scale=scale, log_scale=math.log(scale))
    best = best_curve(tail, None)
    slope, bend, shape, shape_by_bend = best.curve.shape
    if bend == 0:
        # A power law with alpha below 1, which needs xmax, is the limit of a growing scale.
        log_scale = math.copysign(math.inf, -slope)
        limits = {"shape": max(0.0, -slope), "scale": math.exp(log_scale), "log_scale": log_scale}
        return _at_pareto(Weibull, tail, best, **limits)
    shape_by_slope = -shape * shape_by_bend
    offset = (2 * math.log(shape) - math.log(bend)) / shape
    log_scale = math.log(best.curve.centre) + offset
    scale = exp_or_inf(log_scale)
    by_shape = (2 / shape - offset) / shape
    relative = best.stderr(by_shape * shape_by_slope, by_shape * shape_by_bend - 1 / bend / shape)
    stderr = {"shape": best.stderr(shape_by_slope, shape_by_bend), "scale": scale * relative}
    return Weibull._fitted(
        tail, best.curve, shape=shape, scale=scale, log_scale=log_scale, stderr=stderr
    )


def _fit_cutoff(tail: Tail) -> Law:
    if _is_two_point(tail):
        return _at_two_points(Cutoff, tail, alpha=-math.inf, rate=math.inf)
    best = best_curve(tail, 1.0)
    slope, bend = best.curve.shape[:2]
    alpha, centre = slope + 1 - bend, best.curve.centre
    if bend == 0:
        law = _at_pareto(Cutoff, tail, best, alpha=alpha, rate=0.0)
        law.stderr["alpha"] = best.stderr(1.0, 0.0)
        return law
    stderr = {"alpha": best.stderr(1.0, -1.0), "rate": best.stderr(0.0, 1.0) / centre}
    return Cutoff._fitted(tail, best.curve, alpha=alpha, rate=bend / centre, stderr=stderr)


def _is_two_point(tail: Tail) -> bool:
    """Whether a two-parameter law gains for ever by closing in on two adjacent integers."""
    adjacent = tail.discrete and tail.values.size == 2 and tail.values[1] - tail.values[0] == 1
    return bool(adjacent and tail.xmax > tail.xmin + 1)


def _at_two_points(family: type[Law], tail: Tail, **limits: Any) -> Law:
    stderr = dict.fromkeys(family._parameter_names)
    return family._fitted(tail, two_point_curve(tail), limit="two-point", stderr=stderr, **limits)


def _at_pareto(family: type[Law], tail: Tail, best: Optimum, **limits: Any) -> Law:
    stderr = dict.fromkeys(family._parameter_names)
    alpha = best.curve.shape[0] + 1
    return family._fitted(
        tail, best.curve, limit="pareto", limit_alpha=alpha, stderr=stderr, **limits
    )


_FITS: dict[str, Callable[[Tail], Law]] = {
    "exponential": _fit_exponential,
    "lognormal": _fit_lognormal,
    "weibull": _fit_weibull,
    "cutoff": _fit_cutoff,
    "poisson": fit_poisson,
}
