"""Compiles the engine's kernels to one WebAssembly module, which Pyodide loads as a library.

Numba writes their LLVM code as it does for this machine. They allocate nothing and call only
`exp`, so that code needs no more than another target and an entry for each kernel.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np

from tavla.engine.compiler import browser, native
from tavla.engine.compiler.target import TARGET_VARIABLE, WEBASSEMBLY
from tavla.engine.kernels import bearoff, search
from tavla.engine.kernels.layout import Goal, new_scratch
from tavla.engine.weights import shipped_weights

SIDE_MODULE = Path("tavla/engine/compiler", browser.SIDE_MODULE.name)
"""Where the engine looks for the module, from the folder that holds the package."""

_TRIPLE = "wasm32-unknown-emscripten"
# Safari 16.4 has all of these. It has no relaxed SIMD, and so no fused multiply-add.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def build_kernels(target: Path) -> None:
    """Write the module. A process compiles for one target, so this takes a new one."""
    environment = os.environ | {TARGET_VARIABLE: WEBASSEMBLY}
    subprocess.run([sys.executable, "-P", __file__, str(target)], env=environment, check=True)


def _examples() -> list[tuple[Any, Sequence[Any]]]:
    """Each kernel that the device calls, with arguments of the types that it is called with."""
    model = shipped_weights().model_without_tables
    scratch, goal = new_scratch(model), Goal(True, 1.0, 1.0)
    board, boards, chances = _array(np.int8, 1), _array(np.int8, 2), _array(np.float64, 2)
    plays, seen, keep = _array(np.int64, 1), _array(np.int32, 1), search.FIRST_REPLIES
    return [
        (search.list_results, (scratch, board, 0, True, plays, boards)),
        (search.glance, (model, scratch, boards, True, chances)),
        (search.look_ahead, (model, scratch, boards, goal, 1, keep, chances)),
        (search.list_replies, (model, scratch, board, goal, keep, plays, boards, chances)),
        (search.play_out, (model, scratch, board, goal, _array(np.int64, 2), 0, chances)),
        (bearoff.fill_one_sided, (boards, model.one_sided, _array(np.float64, 2), plays, seen)),
        (bearoff.list_small_plays, (boards, _array(np.int16, 3), plays, seen)),
        (bearoff.fill_two_sided, (model.two_sided, _array(np.int16, 3), 0, 0)),
    ]


def _array(item: type, dimensions: int) -> Any:
    return np.zeros((2,) * dimensions, item)


def _code_with_entry(kernel: Any, arguments: Sequence[Any], export: str) -> str:
    """A kernel's LLVM code, with a function that calls it on the values in a frame."""
    compiled: Any = native.inlined(kernel.py_func)
    compiled.compile(tuple(map(numba.typeof, arguments)))
    (result,) = compiled.overloads.values()
    if result.signature.return_type not in (numba.none, numba.int64):
        raise TypeError(f"in a browser, {kernel.__name__} can return only a count")
    function = result.library.get_function(result.fndesc.mangled_name)
    # Numba's first two parameters are the places for the result and for an exception.
    types = [str(parameter.type) for parameter in function.arguments][2:]
    lines = [f"define i32 @{export}(ptr %frame) {{", "%result = alloca i64", "%error = alloca ptr"]
    for slot, kind in enumerate(types):
        lines.append(f"%at{slot} = getelementptr i64, ptr %frame, i32 {slot}")
        lines.append(f"%value{slot} = load {kind}, ptr %at{slot}, align 1")
    values = ", ".join(f"{kind} %value{slot}" for slot, kind in enumerate(types))
    lines.append(f'call i32 @"{function.name}"(ptr %result, ptr %error, {values})')
    lines += ["%count = load i32, ptr %result", "ret i32 %count", "}"]
    return "\n".join([result.library.get_llvm_str(), *lines])


def _compile(folder: Path) -> list[str]:
    """Write `kernels.o`, and return its exports."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    header = f'target datalayout = "{machine.target_data}"\ntarget triple = "{_TRIPLE}"\n'
    module, exports = llvm.parse_assembly(header), []
    for kernel, arguments in _examples():
        exports.append(browser.export_name(kernel.__name__, arguments))
        code = _code_with_entry(kernel, arguments, exports[-1])
        module.link_in(llvm.parse_assembly(header + re.sub(r"(?m)^target .*", "", code)))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exports:
            value.linkage = llvm.Linkage.internal
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    (folder / "kernels.o").write_bytes(machine.emit_object(module))
    return exports


def _build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        exports = [f"--export={name}" for name in _compile(Path(folder))]
        options = ["--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"]
        link = [sys.executable, "-m", "ziglang", "wasm-ld", *options, *exports, "kernels.o"]
        subprocess.run([*link, "-o", target.resolve()], cwd=folder, check=True)


if __name__ == "__main__":
    _build(Path(sys.argv[1]))
