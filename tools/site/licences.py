"""The licences of all that the site carries."""

import json
import re

from tools.site.cache import ROOT
from tools.site.libraries import PYODIDE, wheel_files


def licences() -> bytes:
    """One text, with a heading for each."""
    wheels = wheel_files()
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    # Pyodide's package holds neither its own licence nor Python's, but these two have the same.
    mozilla = (ROOT / "node_modules" / "axe-core" / "LICENSE").read_bytes()
    python = next(wheels[p] for p in wheels if re.fullmatch("typing_extensions-.*/LICENSE", p))
    source = (
        "Its source, with the licences of the libraries that are built into it, is at\n"
        f"https://github.com/pyodide/pyodide/tree/{version}\n\n"
    )
    texts = {
        "Tavla": (ROOT / "LICENSE").read_bytes(),
        f"Pyodide {version}": source.encode() + mozilla,
        "Python, which Pyodide holds": python,
    }
    for path, text in wheels.items():
        if found := re.fullmatch(r"(.*)\.dist-info/(?:licenses/(.*)|(LICENSE.*))", path):
            texts[f"{found[1]}: {found[2] or found[3]}"] = text
    rule = "=" * 79
    return b"\n".join(f"{rule}\n{name}\n{rule}\n\n".encode() + texts[name] for name in texts)
