"""Chooses the modules of each pack.

A module is shipped if any import statement that can run leads to it, also one in a function. A
library is shipped whole, since libraries also import by computed names. Only `LEFT_OUT` cuts this
short, so whatever is missing on a device is missing by a line there.
"""

from collections.abc import Iterable, Iterator, Mapping

from tools.site.bytecode import Module


def _inside(package: str, names: str) -> list[str]:
    return [f"{package}.{name}" for name in names.split()]


PACKS = {
    "table": [
        *("tavla.device", "pydantic", "pydantic_core", "pyodide", "_pyodide", "compression.zstd"),
        # The interpreter and its built-in modules import these, from C or by computed names.
        *("encodings", "site", "zipimport", "copyreg", "_compat_pickle", "_strptime", "_pylong"),
        "_sysconfigdata__emscripten_wasm32-emscripten",
    ],
    "engine": ["numpy"],
    "study": [
        *_inside("tavla.device", "backup backup_file restoring study"),
        *("genanki", "cached_property", "chevron", "yaml"),
        "sqlalchemy",
        "sqlite3",
        "fsrs",
        "bs4",
        "soupsieve",
        "gvformat",
        "importlib.metadata",
    ],
}
"""The packages that each pack has whole, less those inside them that another pack names.

A pack adds what they import, unless `table` has that.
"""

LEFT_OUT = [
    # For a terminal, for developers, or for other systems
    "chevron.main",
    *("_pyrepl", "argparse", "bdb", "cmd", "doctest", "pdb", "pydoc", "py_compile", "unittest"),
    *("tracemalloc", "plistlib", "pyodide.console", "bs4.diagnose", "sqlalchemy.testing"),
    *("sqlalchemy.dialects.sqlite.provision", "sqlalchemy.util.tool_support", "sqlite3.__main__"),
    *_inside("asyncio", "windows_events windows_utils"),
    *_inside("encodings", "mbcs oem"),
    *_inside("ctypes", "_aix macholib"),
    *_inside("numpy", "_configtool _pyinstaller conftest f2py testing typing.mypy_plugin"),
    *_inside("numpy", "_core.cversions ma.testutils"),
    *_inside("pydantic", "deprecated.json mypy v1"),
    # Of Beautiful Soup only the decoder is used, and no parser.
    *_inside("bs4.builder", "_html5lib _lxml"),
    # Pyodide has these built in.
    *("_py_abc", "_pydatetime", "_threading_local"),
    # A worker has no sockets and no other processes, and installs no packages.
    *("ftplib", "http.client", "http.cookiejar", "multiprocessing", "urllib.request", "tarfile"),
    *_inside("concurrent", "futures.interpreter futures.process interpreters"),
    *("pydantic.networks", "pyodide.http"),
    # The study uses SQLite, through SQLAlchemy's core.
    *_inside("sqlalchemy", "ext orm"),
    *_inside("sqlalchemy.dialects", "mssql mysql oracle postgresql"),
    "fsrs.optimizer",
    # The engine does no such mathematics.
    *_inside("numpy", "fft matlib polynomial linalg._umath_linalg linalg.lapack_lite"),
    # The kernels are compiled at the build.
    *_inside("tavla.engine.compiler", "code_cache instructions native"),
    *_inside("tavla", "cli installation server training rl.game rl.vector"),
]

STAND_INS = {
    # genanki imports it for note types that are given in YAML, which ours is not.
    "yaml.py": b"",
    # It also imports chevron's command, which needs argparse.
    "chevron/__init__.py": b"from chevron.renderer import render",
    # NumPy imports it as it starts, for `linalg` alone. It is a megabyte of LAPACK.
    "numpy/linalg/_umath_linalg.py": b"",
    # There are no plug-ins, and the search for them would load a tenth of the standard library.
    "pydantic/plugin/_loader.py": b"def get_plugins(): return ()",
}
"""Sources that take the place of a library's module."""


def is_within(name: str, packages: Iterable[str]) -> bool:
    """Whether a module is one of these, or inside one."""
    return any(name == package or name.startswith(f"{package}.") for package in packages)


def is_left_out(name: str) -> bool:
    """Whether a module is never shipped. Nor are the libraries' own tests and examples."""
    is_test = name.endswith("_tests") or not {"tests", "_examples"}.isdisjoint(name.split("."))
    return is_test or is_within(name, LEFT_OUT)


def chosen(modules: Mapping[str, Module]) -> dict[str, set[str]]:
    """The names of each pack's modules."""
    table = _reached(modules, "table")
    return {pack: table if pack == "table" else _reached(modules, pack) - table for pack in PACKS}


def _reached(modules: Mapping[str, Module], pack: str) -> set[str]:
    found, waiting = set[str](), [name for name in modules if _pack_of(name) == pack]
    while waiting:
        for name in _with_parents(waiting.pop()):
            if name in modules and name not in found and _pack_of(name) in (pack, None):
                found.add(name)
                waiting += modules[name].imports
    return found


def _pack_of(name: str) -> str | None:
    """The pack that names a module, or else the nearest package around it."""
    return next((pack for one in _with_parents(name) for pack in PACKS if one in PACKS[pack]), None)


def _with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]
