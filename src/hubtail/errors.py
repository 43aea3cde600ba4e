"""The errors that hubtail raises on purpose, and the checks of options that raise them."""

from numbers import Integral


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
