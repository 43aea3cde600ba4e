"""The options of a fit, checked once and then applied to the data and to every replicate."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.errors import OptionError
from hubtail.sample import Sample, resolve_discrete

_AMPLE_SPAN, _LEAST_SPAN = 10.0, 2.0
_PRECISE = 0.05
"""A standard error of alpha that makes up for a short span."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """How to fit. xmin lies from ``low`` to ``high``, and a missing limit is zero or infinite."""

    discrete: bool
    fixed: bool
    low: float
    high: float
    xmax: float
    max_alpha: float


def resolve_rules(sample: Sample, discrete: Any, xmin: Any, xmax: Any, max_alpha: Any) -> Rules:
    """Check the options of ``hubtail.fit`` against each other and against the sample."""
    discrete = resolve_discrete(sample, discrete)
    is_range = isinstance(xmin, tuple | list) or np.ndim(xmin) > 0
    if is_range and len(xmin) != 2:
        raise OptionError(f"xmin must be one number or a (low, high) range, not {xmin!r}.")
    low, high = xmin if is_range else (xmin, xmin)
    low, high = _number("xmin", low, 0.0), _number("xmin", high, math.inf)
    top, ceiling = _number("xmax", xmax, math.inf), _number("max_alpha", max_alpha, math.inf)
    if not 0 <= low < math.inf or high <= 0:
        raise OptionError(f"xmin must be positive and finite, not {xmin!r}.")
    if low > high:
        raise OptionError(f"The range for xmin must run from low to high, not {xmin!r}.")
    if top <= low:
        raise OptionError(f"xmax must be greater than {low:g}, the least xmin, not {xmax!r}.")
    if ceiling == -math.inf or (ceiling <= 1 and top == math.inf):
        raise OptionError(
            f"max_alpha must be greater than 1, not {max_alpha!r}: "
            "only a law that ends at an xmax can be flatter."
        )
    fixed = low == high
    if discrete:
        low, top = float(math.ceil(low)), float(np.floor(top))
        high = low if fixed else float(np.floor(high))
        if min(high, top) < max(low, 1):
            raise OptionError(
                f"No positive whole number lies within xmin={xmin!r} and xmax={xmax!r}. "
                "Widen them, or fit the values as continuous."
            )
    return Rules(discrete=discrete, fixed=fixed, low=low, high=high, xmax=top, max_alpha=ceiling)


def highest_xmin(values: Floats, counts: Ints, rules: Rules) -> float:
    """Where the search for xmin ends, for the data and for every replicate.

    A few values just below xmax fit any exponent, often with the least distance of all. So a
    candidate must leave a factor of ten, or half of the whole range in logarithms, or else a
    factor of two with enough values to pin alpha down.
    """
    if rules.xmax == math.inf:
        return rules.high
    halfway = math.sqrt(values[0]) * math.sqrt(rules.xmax)
    spans = math.log(rules.xmax) - np.log(values)
    # The variance of ln x over a short span is about span^2 / 12, whatever alpha.
    information = counts[::-1].cumsum()[::-1] * spans * spans / 12
    precise = values[(information >= _PRECISE**-2) & (values <= rules.xmax / _LEAST_SPAN)]
    highest = max(rules.xmax / _AMPLE_SPAN, halfway, float(precise.max(initial=values[0])))
    if rules.discrete:  # A law on two integers matches any data exactly.
        highest = min(highest, rules.xmax - 2)
    return min(highest, rules.high)


def _number(name: str, value: Any, default: float) -> float:
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(as_float(value)):
        raise OptionError(f"{name} must be a number, not {value!r}.")
    return as_float(value)


def as_float(number: Any) -> float:
    """A float, which is infinite for an integer too large to be one."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf
