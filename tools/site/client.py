"""The client's files, bundled and minified, since a plain host may compress nothing."""

import re
import subprocess
import tempfile
from pathlib import Path

from tavla.text import LANGUAGES
from tools.site.cache import ROOT, Files, read_folder, write_folder
from tools.site.pieces import gzip

_ESBUILD = [
    str(ROOT / "node_modules" / ".bin" / "esbuild"),
    *("--minify", "--charset=utf8", "--log-level=warning"),
    "--target=safari16,chrome110,firefox121",
]
_MODULES = ["--bundle", "--format=esm"]
# Only a server's page imports these.
_SERVER_ONLY = ["--external:./js/components/push/*", "--external:./js/app/club-screens.js"]
_SERVER_ONLY += ["--external:./js/features/real-board/tournament/*"]


def minified(files: Files, runtime: dict[str, str]) -> Files:
    """What goes into `client/VERSION/`. `runtime` has the site's paths of Pyodide's scripts.

    The modules find the other files from their own address, and expect to be two folders down. So
    all bundles go beside the worker, and `main.js` only imports them.
    """
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(source := Path(scratch, "source"), files)
        made = Path(scratch, "made")

        def build(*arguments: str) -> None:
            subprocess.run([*_ESBUILD, *arguments], cwd=source, check=True)

        python = source / "js" / "device" / "python.js"
        for name, path in runtime.items():
            text = python.read_text(encoding="utf-8")
            python.write_text(text.replace(f'"{name}";', f'"../../../../{path}";'), "utf-8")
        bundles = f"--outdir={made}/js/device"
        outside = [f"--external:*/{path}" for path in runtime.values()]
        build("js/device/worker.js", *_MODULES, *outside, bundles)
        splitting = "--splitting", "--chunk-names=[hash]"
        build("page=js/main.js", *_MODULES, *splitting, *_SERVER_ONLY, bundles)
        build("js/check-browser.js", "css/*.css", f"--outdir={made}")
        rest = {path: files[path] for path in files if not path.endswith((".js", ".css"))}
        built = read_folder(made)
    texts = {f"text/{code}.bin": gzip(files[f"text/{code}.json"]) for code in LANGUAGES}
    return rest | built | texts | {"js/main.js": _entry(built)}


def _entry(built: Files) -> bytes:
    """It names all bundles of the first screen, so that they are fetched side by side."""
    imports = re.findall(rb'(?:from|import)"\./(\w+\.js)"', built["js/device/page.js"])
    return b"".join(b'import"./device/%s";' % name for name in [*imports, b"page.js"])
