"""The client's files, which are read once and served under a digest of them all.

A browser keeps them for good, and an upgrade changes every address, so old and new never mix.
"""

import functools
import gzip
import hashlib
import re
from pathlib import Path, PurePosixPath

import tavla
from tavla.server.web.page.texts import text_files

# Not from `mimetypes`, which on Windows believes whatever a program has put in the registry.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# A static site has no headers, so its page names this itself.
SITE_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
FOR_GOOD = {"cache-control": "private, max-age=31536000, immutable"}
_AT_THE_TOP = ("worker.js", "manifest.webmanifest", "icons/")  # their addresses outlast upgrades
_CLUB_SHEET = re.compile(r' *<link data-later="club" href="{files}/(.*)">\n')
_compressed = functools.cache(gzip.compress)


class ClientFiles:
    """`version` is the digest. A change on the disk counts from the server's next start."""

    def __init__(self) -> None:
        folder = Path(tavla.__file__).with_name("client")
        paths = sorted(path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES)
        self._files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self._files |= text_files(on_device=False)
        self._site_worker = self._files["worker.js"]
        self._files["worker.js"] += self._files.pop("push-worker.js")  # only a server can push
        self.version = hashlib.sha256(repr(self._files).encode()).hexdigest()[:12]

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def content(self, name: str, *, compressed: bool) -> tuple[bytes, str]:
        """A file and its media type."""
        content = self._files[name]
        media_type = MEDIA_TYPES[PurePosixPath(name).suffix]
        return _compressed(content) if compressed else content, media_type

    def page(self, origin: str, attribute: str = "") -> bytes:
        """`index.html`, with its blanks filled. A chat app needs the `origin` for its preview.

        An `attribute` of its root tells the client something before its first request.
        """
        page = self._files["index.html"].replace(b"{files}", f"/client/{self.version}".encode())
        if attribute:
            page = page.replace(b"<html ", f"<html {attribute} ".encode())
        return page.replace(b"{origin}", origin.encode())

    def site(self, version: str) -> dict[str, bytes]:
        """The client's part of the static site, by path. Every address in it is relative."""
        folder = f"client/{version}"
        page = self._files["index.html"].decode()
        left_out = {"index.html", "icons/preview.jpg", *_CLUB_SHEET.findall(page)}
        left_out |= {name for name in self._files if name.endswith(".club.json")}
        files = {
            name if name.startswith(_AT_THE_TOP) else f"{folder}/{name}": content
            for name, content in (self._files | text_files(on_device=True)).items()
            if name not in left_out
        }
        page = _CLUB_SHEET.sub("", page).replace("{files}", folder)
        policy = f'<meta http-equiv="content-security-policy" content="{SITE_POLICY}">'
        page = page.replace("<html ", '<html data-host="device" ')
        page = page.replace("16+", "16.4+").replace("Chrome 110+", "Chrome 112+")  # for Pyodide
        page = re.sub(r" *<meta .*{origin}.*\n", "", page)
        page = re.sub(
            r" *(?=<title>)", lambda indent: f"{indent[0]}{policy}\n{indent[0]}", page, count=1
        )
        return files | {"index.html": page.encode(), "worker.js": self._site_worker}
