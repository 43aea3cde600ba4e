"""The errors that hubtail raises on purpose, and the checks of options that raise them."""

import inspect
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import wraps
from numbers import Integral
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Habits from other libraries, which no likeness of spelling would find.
_ELSEWHERE_CALLED = {
    "seed": "rng",
    "random_state": "rng",
    "n_jobs": "workers",
    "threads": "workers",
    "sep": "delimiter",
    "threshold": "min_weight",
}


class HubtailError(Exception):
    """The root of every error that hubtail raises on purpose."""


class InputError(HubtailError, ValueError):
    """The data cannot be analysed. The message says where, what was found and what to do."""


class NoEstimateError(InputError):
    """The data are valid, but no exponent can be estimated from them, as when all are equal."""


class OptionError(HubtailError, ValueError):
    """An option has a value that makes no sense, whatever the data."""


def whole_number(name: str, value: object, *, minimum: int = 1) -> int:
    """Return the option ``name`` as an int, accepting a float such as ``1e4``."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise OptionError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    return int(value)


def finite_number(name: str, value: Any) -> float:
    """Return the option ``name`` as a float, accepting the text of a command line or manifest."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and math.isfinite(number := float(value)):
            return number
    raise OptionError(f"{name} must be a number, such as 700 or 0.4, not {value!r}.")


def refuse_unknown(given: Iterable[str], known: Iterable[str], *, kind: str = "option") -> None:
    """Raise an OptionError for the first name in ``given`` that is not ``known``.

    >>> refuse_unknown(["replicate"], ["replicates", "rng"])
    Traceback (most recent call last):
    hubtail.errors.OptionError: There is no option 'replicate'. Did you mean 'replicates'?
    """
    known = list(known)
    for name in given:
        if name not in known:
            near = _nearest(str(name), known)
            advice = f"Did you mean {near!r}?" if near else f"Choose from {', '.join(known)}."
            raise OptionError(f"There is no {kind} {name!r}. {advice if known else ''}".strip())


def _nearest(name: str, known: list[str]) -> str | None:
    if _ELSEWHERE_CALLED.get(name) in known:
        return _ELSEWHERE_CALLED[name]
    return next(iter(get_close_matches(name.lower(), known, n=1)), None)


def checks_option_names(function: Function) -> Function:
    """Make a misspelt keyword an OptionError with the nearest name, and not a TypeError."""
    known = [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]

    @wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        refuse_unknown(options, known)
        return function(*arguments, **options)

    return cast(Function, checked)
