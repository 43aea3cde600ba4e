"""The options of an analysis, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from hubtail.errors import OptionError, whole_number
from hubtail.price import price_test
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
        # With nothing in the tail this only checks the options, before any long work starts.
        price = price_test([0], cutoff=price_cutoff, sensitivity=sensitivity, rng=0)
        return cls(
            methods=_methods(methods),
            replicates=whole_number("replicates", replicates, minimum=10),  # So p can be < 0.1.
            price_cutoff="auto" if price_cutoff == "auto" else price.cutoff,
            sensitivity=price.sensitivity,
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
