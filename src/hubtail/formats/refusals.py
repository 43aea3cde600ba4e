"""Refusals of an input, which carry the reading options that they suggest."""

from collections.abc import Mapping
from typing import Any, Protocol

from hubtail.errors import InputError
from hubtail.formats.hints import spell


class Advice:
    """What to do about a refusal. Each ``{}`` in the text stands for one choice of options.

    >>> print(Advice("Pass {} to skip the row.", {"header": True}))
    Pass header=True (command line: --header) to skip the row.
    """

    def __init__(self, text: str, *choices: Mapping[str, Any]) -> None:
        self.text, self.choices = text, choices

    def __add__(self, other: "Advice") -> "Advice":
        return Advice(self.text + other.text, *self.choices, *other.choices)

    def __str__(self) -> str:
        return self.text.format(*(spell(**choice) for choice in self.choices))


class ReadingError(InputError):
    """An input cannot be read as it is, or not without an option."""

    problem: str
    """Where and what, without the advice that names options."""
    options: tuple[dict[str, Any], ...] = ()
    """Each choice of reading options that the message suggests. ``...`` is for the user to fill."""


class Fail(Protocol):
    """Makes the error for a fault in one input."""

    def __call__(self, problem: str, /, *, advice: Advice | None = None) -> InputError: ...


def refusal(place: str, problem: str, advice: Advice | None = None) -> ReadingError:
    error = ReadingError(f"{place}: {problem} {advice}" if advice else f"{place}: {problem}")
    error.problem = f"{place}: {problem}"
    error.options = tuple(map(dict, advice.choices)) if advice else ()
    return error


def failure(kind: str) -> Fail:
    """What makes the errors for an object in memory, such as a ``"NetworkX graph"``."""
    return lambda problem, advice=None: refusal(f"The {kind}", problem, advice)
