"""The two ways in which a function is compiled.

Left alone, Numba optimizes each function and makes machine code of it, and then does both
again in every caller. Here that happens once, in the kernel, which takes half the time.
This uses Numba's private parts, so pyproject.toml bounds its version from above.
"""

import types
from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from tavla.engine.compiler.code_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime (`_nrt`) arrays are not reference-counted, and allocating is a
# compile error. There is no `fastmath`: a sum must not depend on where it was inlined.
_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, _Helper(function, forceinline=False))


def inlined(function: F) -> F:
    """Compile a helper that is too small, or too hot, to pay for a call."""
    return cast(F, _Helper(function, forceinline=True))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    compiled = CPUDispatcher(function, {}, dict(_OPTIONS), _compiler_with(_KernelCode))
    compiled._cache = KernelCache(function)
    return cast(F, compiled)


def uncompiled(function: F) -> F:
    """A helper as plain Python, for a formula that also works on arrays."""
    return cast(F, cast(Any, function).py_func)


class _Helper(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], *, forceinline: bool) -> None:
        options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": forceinline}
        super().__init__(function, {}, options, _compiler_with(_HelperCode))

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile once for all integers, not once for each constant that is passed."""
        return super().get_call_template([numba.types.unliteral(kind) for kind in args], kws)


class _HelperCode(JITCodeLibrary):  # type: ignore[misc]
    """Stays LLVM's intermediate code, for kernels to link in."""

    codegen = types.SimpleNamespace(set_env=lambda *_: None)

    def _optimize_functions(self, _: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelCode(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, _: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        """Helpers become private, so that LLVM drops the many arguments that they never read."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _compiler_with(library: type) -> type:
    class CompilerWithLibrary(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return CompilerWithLibrary
