"""The one way that numeric kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk.

    Numba checks a cached kernel against its own file only, so kernels that call each other must
    share a file. Division follows NumPy: by zero it gives inf or NaN, and never raises.
    """
    try:
        return cast(Function, njit(function, nogil=True, cache=True, error_model="numpy"))
    except RuntimeError:  # Nowhere to write a cache: compile in every process instead.
        return cast(Function, njit(function, nogil=True, error_model="numpy"))
