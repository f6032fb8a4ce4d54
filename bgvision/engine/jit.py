"""The two ways that kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit

OPTIONS = {"fastmath": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, and cache beside the source or in the user's cache folder, if either is writable."""
    try:
        return njit(cache=True, **OPTIONS, **options)(function)
    except RuntimeError:
        return njit(**OPTIONS, **options)(function)


def lean_kernel(function: Callable[..., Any]) -> Any:
    """For a kernel that allocates nothing: without reference counting it compiles and runs much faster."""
    return kernel(function, _nrt=False)
