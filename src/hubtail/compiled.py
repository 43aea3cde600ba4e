"""The one way that numeric kernels are compiled, and their cache on disk."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

# Division follows NumPy: by zero it gives inf or NaN, and never raises.
_SETTINGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
# Code that makes no arrays need not count references to them. It compiles and runs sooner.
_LEAN = _SETTINGS | {"_nrt": False, "no_rewrites": True}

unsaved: set[str] = set()
"""The kernels that found nowhere to keep a cache, and so compile in every process."""


class _RepairedCache(FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so neither damage to it nor a full disk may stop a run."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba would first load its whole compiler, a quarter of a small analysis's time.
            # Compiled code needs only the runtime, unless it hashes strings.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:
            unsaved.add(self._name)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk.

    Numba checks a cached kernel against its own file only, so kernels that call each other must
    share a file. The caller provides every array.
    """
    return _cached(function, _LEAN)


def allocating_kernel(function: Function) -> Function:
    """As ``kernel``, for a function that makes arrays of its own."""
    return _cached(function, _SETTINGS)


def _cached(function: Function, settings: dict[str, Any]) -> Function:
    compiled = njit(function, **settings)
    try:
        compiled._cache = _RepairedCache(function)
    except RuntimeError:
        unsaved.add(function.__qualname__)
    return cast(Function, compiled)


def inner_kernel(function: Function) -> Function:
    """Compile a function that only kernels call, which takes less time. Python must not call it."""
    return cast(Function, njit(function, no_cpython_wrapper=True, **_LEAN))


def vector_kernel(function: Function) -> Function:
    """Compile an inner kernel whose loops, or its callers', are to work on several numbers at once.

    It is copied into each caller, its arithmetic may be regrouped, and it must never meet a NaN.
    """
    regrouping = {"reassoc", "contract", "nsz", "nnan"}
    settings = _LEAN | {"no_cpython_wrapper": True, "forceinline": True, "fastmath": regrouping}
    return cast(Function, njit(function, **settings))
