"""Reading networks and samples from files and objects."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hubtail.formats.hints import FORMATS, Hints

if TYPE_CHECKING:
    from hubtail.formats.reader import read, read_sample

__all__ = ["FORMATS", "Hints", "read", "read_sample"]


def __getattr__(name: str) -> Any:
    # The command line builds its options from Hints, and must not wait for NumPy to do so.
    if name in ("read", "read_sample"):
        return getattr(import_module("hubtail.formats.reader"), name)
    raise AttributeError(f"module 'hubtail.formats' has no attribute {name!r}")
