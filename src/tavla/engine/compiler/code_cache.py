"""Keeps kernels' machine code on disk. A file that is damaged is compiled and written anew.

Numba's own cache has no checksum, and raises an error when it cannot read or write.
"""

import contextlib
import hashlib
import inspect
import pickle
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from tavla.engine.compiler.cache_folder import cache_folder
from tavla.files import replacing


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each signature and processor, compressed for the sake of zlib's checksum."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        """What was compiled for a signature, or None."""
        if path := self._path(signature, context):
            with contextlib.suppress(OSError, zlib.error):
                content = zlib.decompress(path.read_bytes())
                context.refresh()
                return CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        """Keep what was compiled, if the disk allows it."""
        if path := self._path(signature, result.target_context):
            with contextlib.suppress(OSError), replacing(path) as file:
                file.write(zlib.compress(dumps(result._reduce())))

    def _path(self, signature: Any, context: Any) -> Path | None:
        folder = cache_folder()
        if folder is None:
            return None
        versions = sys.version, numba.__version__, llvmlite.__version__
        key = f"{signature} {context.codegen().magic_tuple()} {versions}".encode()
        digest = hashlib.sha256(key + Path(inspect.getfile(self._function)).read_bytes())
        return folder / f"{self._function.__name__}-{digest.hexdigest()[:16]}.kernel"
