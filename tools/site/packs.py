"""The packs: Python and its modules, as they lie in its library folder on a device."""

from importlib.metadata import version
from pathlib import Path

from tools.site.bytecode import Module, compiled, module_name
from tools.site.cache import ROOT, Files, cached, digest, digest_of, read_folder
from tools.site.libraries import interpreter, standard_library, wheel_files
from tools.site.modules import STAND_INS, chosen, is_left_out
from tools.site.pieces import gzip, pieces, zstd


def packs() -> dict[str, list[bytes]]:
    """Each pack's pieces. What changes seldom is apart, so that an upgrade need not fetch it."""
    modules = all_modules()
    files = {
        pack: {modules[name].path: modules[name].content for name in names if modules[name].content}
        for pack, names in chosen(modules).items()
    }
    table, study = files["table"], files["study"]
    standard = {path: table.pop(path) for path in list(table) if path[:-1] in standard_library()}
    ours, ours_for_study = _take_ours(table), _take_ours(study)
    return {
        "table": [
            *pieces(interpreter(), gzip),
            *pieces(standard, gzip),
            *pieces(table, zstd),
            *pieces(ours | _own("*.json") | _own("*.css"), zstd),
        ],
        "engine": [
            *pieces(files["engine"], zstd),
            *pieces(_own("*.npz"), gzip),
            *pieces(_kernels(), gzip),
        ],
        "study": [*pieces(study, zstd), *pieces(ours_for_study, zstd)],
    }


def _take_ours(files: Files) -> Files:
    return {path: files.pop(path) for path in list(files) if path.startswith("tavla/")}


def all_modules() -> dict[str, Module]:
    """Every module that a pack can have, by name."""
    theirs = _without_left_out(standard_library() | wheel_files())
    sources = {path: content for path, content in theirs.items() if path.endswith(".py")}
    return (
        {module_name(p): Module(p, c, []) for p, c in theirs.items() if p.endswith(".so")}
        | compiled(sources | STAND_INS, optimize=2)
        | compiled(_without_left_out(_own("*.py")), optimize=0)
    )


def _without_left_out(files: Files) -> Files:
    return {path: content for path, content in files.items() if not is_left_out(module_name(path))}


def _own(pattern: str) -> Files:
    files = read_folder(ROOT / "src", pattern)
    return {path: files[path] for path in files if not path.startswith("tavla/client/")}


def _kernels() -> Files:
    def make(folder: Path) -> None:
        from tools.site.kernels import SIDE_MODULE, build_kernels  # Numba is slow to load

        print("Compiling the engine's kernels")
        (folder / SIDE_MODULE).parent.mkdir(parents=True)
        build_kernels(folder / SIDE_MODULE)

    engine = ROOT / "src" / "tavla" / "engine"
    sources = [digest_of(read_folder(engine / part, "*.py")) for part in ("compiler", "kernels")]
    tools = [version(name) for name in ("numba", "llvmlite", "ziglang")]
    builder = Path(__file__).with_name("kernels.py").read_bytes()
    weights = (engine / "weights.py").read_bytes()  # it gives the kernels' arguments their types
    return cached("kernels", digest(builder, weights, *map(str.encode, sources + tools)), make)
