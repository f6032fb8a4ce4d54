"""The ways that kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit

from bgvision.engine.compiling.kernel_cache import KernelCache

OPTIONS: dict[str, Any] = {"fastmath": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, unless the cache has it."""
    compiled = njit(**OPTIONS | options)(function)
    compiled._cache = KernelCache(function)
    return compiled


def lean_kernel(function: Callable[..., Any]) -> Any:
    """For a kernel that allocates nothing: without reference counting it compiles and runs much faster."""
    return kernel(function, _nrt=False)


def exact_kernel(function: Callable[..., Any]) -> Any:
    """For a lean kernel that must give the same bits on every processor, and in the TypeScript engine."""
    return kernel(function, _nrt=False, fastmath=False)


def inlined_kernel(function: Callable[..., Any]) -> Any:
    """For an exact kernel so small or so hot that passing its arrays would cost as much as its work."""
    return kernel(function, _nrt=False, fastmath=False, forceinline=True)
