"""Compiled kernels, kept in the user's cache folder under a key made from everything that went into them.

numba's own cache writes beside the source, misses an edit to a kernel in another file, and fails on a damaged file.
"""

import hashlib
import logging
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from bgvision.errors import BgvisionError
from bgvision.system.files import write_whole

UNUSED_DAYS = 14
"""Several installs may share the folder, so an old key goes only once nobody has used it for this long."""


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def _source(module: str) -> bytes:
    return Path(str(sys.modules[module].__file__)).read_bytes()


def _is_compiled_in(value: object) -> bool:
    return isinstance(value, Dispatcher | _Intrinsic) or (isinstance(value, type) and issubclass(value, tuple))


@cache
def _module_key(name: str) -> str:
    """Of a module's source, the constants that it holds, and the modules of the kernels and tuples that it imports."""
    parts: list[object] = [_source(name)]
    for _, value in sorted(vars(sys.modules[name]).items()):
        if isinstance(value, np.ndarray | np.number | int | float):
            parts.append((np.shape(value), np.asarray(value).tobytes()))
        elif isinstance(value, tuple) and all(isinstance(item, int | float) for item in value):
            parts.append(value)
        elif _is_compiled_in(value) and value.__module__ != name:
            parts.append(_module_key(value.__module__))
    return _digest(*parts)


def _cache_root() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "bgvision-kernels") if chosen else user_cache_path("bgvision") / "kernels"


@cache
def _drop_unused(root: Path) -> None:
    for folder in root.iterdir():
        if time.time() - folder.stat().st_mtime > UNUSED_DAYS * 24 * 3600:
            shutil.rmtree(folder, ignore_errors=True)


@cache
def _announce_compiling() -> None:
    logging.getLogger("bgvision").warning("Compiling for this computer, which takes up to 30 seconds, once.")


class KernelCache(NullCache):
    """Stands in for one dispatcher's cache. With no folder to write in, the kernel is compiled on every run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        _source(function.__module__)  # Read now, since the file may be edited before the kernel is first called.

    def _path(self, signature: Any, codegen: Any) -> Path:
        module = self._function.__module__
        compiler = _source("bgvision.engine.jit"), numba.__version__, np.__version__, sys.version
        variant = _digest(signature, codegen.magic_tuple(), *compiler)
        return _cache_root() / f"{module}-{_module_key(module)}" / f"{self._function.__name__}-{variant}"

    def load_overload(self, sig: Any, target_context: Any) -> CompileResult | None:
        target_context.refresh()
        path = self._path(sig, target_context.codegen())
        try:
            # zlib's checksum catches damage that would otherwise reach the processor as machine code.
            compiled = CompileResult._rebuild(target_context, *pickle.loads(zlib.decompress(path.read_bytes())))
        except Exception:
            _announce_compiling()
            return None
        with suppress(OSError):
            os.utime(path.parent)
        return compiled

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:
            with suppress(BgvisionError, OSError):
                write_whole(self._path(sig, cres.codegen), zlib.compress(dumps(cres._reduce()), 1))
                _drop_unused(_cache_root())
