"""The options of an analysis, each declared once.

The fields of ``Options`` give the signatures of ``analyze`` and ``run_corpus``, the options of
their commands, a result's provenance and the key under which a corpus stores it. ``--help`` reads
this module, so it must not import NumPy.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import partial, wraps
from numbers import Real
from typing import Any, Literal, Self, cast

from hubtail.errors import Function, OptionError, refuse_unknown, whole_number

METHOD_NAMES = ("broido-clauset", "price", "tail-index")
"""Each has a package in ``methods/`` and a view in ``present/methods/``, with _ in place of -."""
FEWEST_REPLICATES = 10
"""With fewer, p could never fall below 0.1, and every law would pass."""
FEWEST_NETWORKS = 19
"""With fewer, the Price test's p could never fall to 0.05."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    """All that is known of one option."""

    default: Any
    check: Callable[[str, Any], Any]
    """From its name and a user's value to the value in one spelling, or an OptionError."""
    help: str
    metavar: str | None = None
    """None for a switch, which has the forms --NAME and --no-NAME."""
    parse: Callable[[str], Any] | None = None
    """Reads it from the command line, if the type of the default does not."""
    method: str | None = None
    """The one method whose results it changes. With ``None`` it may change anything."""
    in_corpus: bool = True
    corpus_default: Any = None
    """Where it differs from ``default``."""


def checked_cutoff(name: str, cutoff: Any) -> int | Literal["auto"]:
    if not isinstance(cutoff, str):
        return whole_number(name, cutoff, minimum=0)
    if cutoff != "auto":
        raise OptionError(f"{name} must be 'auto' or a whole number, not {cutoff!r}.")
    return "auto"


def checked_sensitivity(name: str, share: Any) -> float:
    if not isinstance(share, Real) or not 0 < float(share) < 1:
        raise OptionError(
            f"{name} is a share of the tail, and must lie between 0 and 1 (0.05 means 5%), "
            f"not {share!r}."
        )
    return float(share)


def checked_choice(name: str, choice: Any) -> bool | None:
    if choice not in (None, True, False):
        raise OptionError(f"{name} must be True, False or None, not {choice!r}.")
    return None if choice is None else bool(choice)


def _checked_methods(name: str, methods: Any) -> tuple[str, ...]:
    if methods is None:
        return METHOD_NAMES
    several = isinstance(methods, Iterable) and not isinstance(methods, str)
    parts = ",".join(map(str, methods if several else [methods])).split(",")
    chosen = {part.strip().lower() for part in parts} - {""}
    if not chosen or not chosen <= set(METHOD_NAMES):
        raise OptionError(f"{name} must be among {', '.join(METHOD_NAMES)}, not {methods!r}.")
    return tuple(method for method in METHOD_NAMES if method in chosen)


def _parsed_cutoff(text: str) -> int | str:
    if text.lower() != "auto" and not text.isdecimal():
        raise ValueError(f"{text!r} is neither 'auto' nor a whole number.")
    return int(text) if text.isdecimal() else "auto"


def _option(default: Any, check: Callable[[str, Any], Any], **about: Any) -> Any:
    return field(metadata={"option": Option(default=default, check=check, **about)})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Everything but the data that decides a result. Make one with ``of``.

    >>> Options.of(methods="price", rng=1).affecting("price")
    {'strength': None, 'price_cutoff': 'auto', 'sensitivity': 0.015, 'price_replicates': 200}
    """

    methods: tuple[str, ...] = _option(
        None,
        _checked_methods,
        metavar="A,B",
        help=f"Any of {', '.join(METHOD_NAMES)}. Default: all.",
    )
    strength: bool | None = _option(
        None,
        checked_choice,
        help="Conclude from the sums of each node's weights. Default: if degrees are saturated.",
    )
    replicates: int = _option(
        1000,
        partial(whole_number, minimum=FEWEST_REPLICATES),
        method="broido-clauset",
        metavar="N",
        help="For the goodness of fit.",
    )
    price_cutoff: int | Literal["auto"] = _option(
        "auto",
        checked_cutoff,
        method="price",
        corpus_default=10,  # That of Artico and colleagues.
        parse=_parsed_cutoff,
        metavar="DEGREE",
        help="Where the Price test's tail starts, or 'auto' to choose by power.",
    )
    sensitivity: float = _option(
        0.015,
        checked_sensitivity,
        method="price",
        metavar="H",
        help="The share of the tail whose loss the Price test should detect.",
    )
    price_replicates: int = _option(
        200,
        partial(whole_number, minimum=FEWEST_NETWORKS),
        method="price",
        metavar="N",
        help="The number of networks that the Price test grows.",
    )
    seeds: int = _option(
        1,
        whole_number,
        method="tail-index",
        in_corpus=False,  # Its tables have no place for the spread.
        metavar="N",
        help="Show the tail estimators' spread over this many seeds.",
    )
    seed: int

    @classmethod
    def of(cls, *, rng: Any = None, **given: Any) -> Self:
        """Check options as a user gives them, fill in the defaults, and fix the seed."""
        from hubtail.replicates import resolve_seed

        refuse_unknown(given, [*OPTIONS, "rng"])
        values = DEFAULTS | given
        checked = {name: option.check(name, values[name]) for name, option in OPTIONS.items()}
        return cls(**checked, seed=resolve_seed(rng))

    def to_dict(self) -> dict[str, Any]:
        """Every option but the seed."""
        return {name: getattr(self, name) for name in OPTIONS}

    def affecting(self, method: str) -> dict[str, Any]:
        """The options that, with the seed and the data, decide one method's results."""
        return {
            name: getattr(self, name)
            for name, option in OPTIONS.items()
            if option.method in (None, method) and name != "methods"
        }


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Options) if f.metadata}
DEFAULTS = {name: option.default for name, option in OPTIONS.items()}
CORPUS_DEFAULTS = {
    name: option.default if option.corpus_default is None else option.corpus_default
    for name, option in OPTIONS.items()
    if option.in_corpus
}


def takes_options(
    defaults: Mapping[str, Any], *, hints: Iterable[str] = ()
) -> Callable[[Function], Function]:
    """Give a function that has ``**options`` these keywords, and the reading options ``hints``.

    They appear in its signature, it always receives every one of ``defaults``, and any other
    keyword is refused with the nearest name.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        added = [keyword(name, default=default) for name, default in defaults.items()]
        known = list(dict.fromkeys([*(parameter.name for parameter in own + added), *hints]))
        if hints:
            added.append(inspect.Parameter("hints", inspect.Parameter.VAR_KEYWORD))

        @wraps(function)
        def with_options(*arguments: Any, **given: Any) -> Any:
            refuse_unknown(given, known)
            return function(*arguments, **{**defaults, **given})

        vars(with_options)["__signature__"] = signature.replace(parameters=own + added)
        return cast(Function, with_options)

    return decorate


def pop_options(given: dict[str, Any], rng: Any) -> Options:
    """Remove the options of an analysis from ``given``, which leaves the reading options."""
    return Options.of(rng=rng, **{name: given.pop(name) for name in OPTIONS if name in given})
