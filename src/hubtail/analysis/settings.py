"""The options of an analysis, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from hubtail.errors import OptionError, whole_number
from hubtail.methods.price.procedure import checked_options
from hubtail.powerlaw.goodness import FEWEST_REPLICATES
from hubtail.replicates import Seed, resolve_seed

METHODS = ("broido-clauset", "price", "tail-index")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Everything but the data that decides a result."""

    methods: tuple[str, ...]
    replicates: int
    price_cutoff: int | Literal["auto"]
    sensitivity: float
    seeds: int
    seed: int

    @classmethod
    def of(
        cls,
        *,
        methods: str | Iterable[str] | None = None,
        replicates: int = 1000,
        price_cutoff: int | Literal["auto"] = "auto",
        sensitivity: float = 0.015,
        seeds: int = 1,
        rng: Seed = None,
    ) -> Self:
        cutoff, sensitivity = checked_options(price_cutoff, sensitivity)
        return cls(
            methods=_methods(methods),
            replicates=whole_number("replicates", replicates, minimum=FEWEST_REPLICATES),
            price_cutoff="auto" if cutoff is None else cutoff,
            sensitivity=sensitivity,
            seeds=whole_number("seeds", seeds),
            seed=resolve_seed(rng),
        )


def _methods(methods: str | Iterable[str] | None) -> tuple[str, ...]:
    if methods is None:
        return METHODS
    listed = (
        methods if isinstance(methods, Iterable) and not isinstance(methods, str) else [methods]
    )
    names = {part.strip().lower() for name in listed for part in str(name).split(",")} - {""}
    if not names or not names <= set(METHODS):
        raise OptionError(f"methods must be among {', '.join(METHODS)}, not {methods!r}.")
    return tuple(method for method in METHODS if method in names)
