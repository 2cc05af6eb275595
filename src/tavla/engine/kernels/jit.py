"""The two ways in which a function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from tavla.engine.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime (`_nrt`) arrays are not reference-counted, and allocating is a
# compile error. There is no `fastmath`: a sum must not depend on where it was inlined.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """Compile a helper that is too small, or too hot, to pay for a call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    folder = cache_folder()
    if folder is None:
        return cast(F, numba.njit(**_OPTIONS)(function))
    # Numba reads the setting while decorating; the host program gets its own back.
    config: Any = numba.config
    previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = previous
