"""Writes the static site."""

import argparse
import hashlib
import json
import shutil
import sys
from pathlib import Path

from tavla.server.web.page.files import ClientFiles
from tools.site.cache import ROOT, Files, digest, digest_of, forget_unused, write_folder
from tools.site.client import minified
from tools.site.libraries import scripts
from tools.site.licences import licences
from tools.site.packs import packs

_NO_VERSION = "{version}"


def site() -> Files:
    """All files of the site, by path."""
    packed = {name: {_path(p, ".bin"): p for p in pieces} for name, pieces in packs().items()}
    # Not every host knows that `.mjs` is a script.
    paths = {name: _path(script, ".js") for name, script in scripts().items()}
    runtime = {paths[name]: script for name, script in scripts().items()}
    # In the order of the download: with the client kept, a reload needs no connection.
    files = _client(paths) | runtime | packed["table"] | packed["engine"] | packed["study"]
    version = digest_of(files)[:12]
    files["index.html"] = files["index.html"].replace(_NO_VERSION.encode(), version.encode())
    files = {path.replace(_NO_VERSION, version): content for path, content in files.items()}
    listing = {
        "format": 1,
        "version": version,
        "files": [
            {"path": path, "bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
            for path, content in files.items()
        ],
        "packs": {name: list(pieces) for name, pieces in packed.items()},
    }
    return files | {
        "licences.txt": licences(),
        ".nojekyll": b"",  # or GitHub Pages would take the folder for the source of a site
        "site.json": json.dumps(listing, separators=(",", ":")).encode(),
    }


def _client(runtime: dict[str, str]) -> Files:
    files, folder = ClientFiles().site(_NO_VERSION), f"client/{_NO_VERSION}/"
    inside = {p.removeprefix(folder): files.pop(p) for p in list(files) if p.startswith(folder)}
    return files | {folder + path: content for path, content in minified(inside, runtime).items()}


def _path(content: bytes, suffix: str) -> str:
    return f"packs/{digest(content)[:16]}{suffix}"


def main() -> None:
    """Build the site, and replace the one that was there."""
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "site")
    target = parser.parse_args().folder
    files = site()
    own = {path.partition("/")[0] for path in files}
    if others := sorted({path.name for path in target.glob("*")} - own):
        sys.exit(
            f"{target} holds other files than a site, such as {others[0]}. Name an empty folder."
        )
    shutil.rmtree(target, ignore_errors=True)
    write_folder(target, files)
    forget_unused()
    print(f"Wrote {target}: {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
