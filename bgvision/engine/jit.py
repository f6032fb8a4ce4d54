"""The two ways that kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core import event

OPTIONS: dict[str, Any] = {"fastmath": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, and cache beside the source or in the user's cache folder, if either is writable."""
    try:
        return njit(cache=True, **OPTIONS, **options)(function)
    except RuntimeError:
        return njit(**OPTIONS, **options)(function)


def lean_kernel(function: Callable[..., Any]) -> Any:
    """For a kernel that allocates nothing: without reference counting it compiles and runs much faster."""
    return kernel(function, _nrt=False)


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce: Callable[[], None] | None = announce

    def on_start(self, started: event.Event) -> None:
        if self.announce and started.data["dispatcher"].py_func.__module__.startswith("bgvision."):
            self.announce()
            self.announce = None

    def on_end(self, ended: event.Event) -> None:
        """Nothing needs saying once it is done."""


def announce_compiling(announce: Callable[[], None]) -> None:
    """Call `announce` if one of our kernels turns out not to be in the cache."""
    event.register("numba:compile", _FirstCompile(announce))
