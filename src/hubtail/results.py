"""What every result shares: plain data for JSON, a figure and a notebook view."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """Base of the frozen dataclasses that hubtail returns."""

    __slots__ = ()
    _exported: ClassVar[tuple[str, ...]] = ()
    """Properties that ``to_dict`` includes, after the fields."""

    _pictured_in: ClassVar[str] = "plots.kinds"
    """The module of ``hubtail.present`` that registers its pictures."""

    def to_dict(self) -> dict[str, Any]:
        """The result as strict JSON data. Bulky arrays are left out, and infinity is ``None``."""
        return plain(entries_of(self))

    def _more_entries(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._exported}

    def plot(self, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw the result on ``ax``, or on a new figure, and return the axes."""
        return presenter("plots").plot(self, ax, **options)

    def _repr_html_(self) -> str:
        return presenter("html.notebook").as_html(self)


def presenter(name: str) -> Any:
    """Load a module of ``hubtail.present``: the one call that runs against the flow of imports."""
    return import_module(f"hubtail.present.{name}")


def plain(value: Any) -> Any:
    """Convert to the types of strict JSON."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "to_dicts"):  # A Polars table, known without importing Polars.
        return plain(value.to_dicts())
    if is_dataclass(value):
        return plain(entries_of(value))
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value]


def entries_of(record: Any) -> dict[str, Any]:
    """What JSON and notebooks show of a dataclass: the fields in its repr, and what it exports."""
    shown = {f.name: getattr(record, f.name) for f in fields(record) if f.repr}
    return shown | (record._more_entries() if isinstance(record, Result) else {})
