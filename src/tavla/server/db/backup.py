"""Backing an SQLite database up into one file, and putting such a file in its place."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tavla.api.errors import StoreError
from tavla.server.db import postgres
from tavla.server.db.sqlite.copies import check_copy, temporary_copy
from tavla.server.db.sqlite.engines import unchanging
from tavla.server.db.sqlite.files import beside, has_content, new_name_beside, path_of, reporting
from tavla.server.db.sqlite.locks import server_lock, sole_use
from tavla.server.db.sqlite.opening import schema_in

_SUFFIXES = ("", "-wal", "-shm", "-journal")
_STOP_FIRST = "stop the server first"


class Restored(NamedTuple):
    """The number of matches in a restored backup, and where the replaced files are kept."""

    matches: int
    kept: Path | None


def back_up(location: str, backup: Path) -> int:
    """Write a checked backup, while a server may be running. Returns its number of matches."""
    path = _file_at(location, "pg_dump")
    with reporting(f"cannot back {path} up to {backup}"):
        if there := _files_of(backup):
            raise StoreError(f"{there[0]} is there already: choose another name")
        with _checked_copy(path, backup.parent) as (copy, matches):
            copy.rename(backup)
    return matches


def restore(location: str, backup: Path) -> Restored:
    """Check a backup, and only then move the database aside and put a copy in its place."""
    path = _file_at(location, "pg_restore").resolve()
    with reporting(f"cannot restore {backup} to {path}"):
        if backup.resolve() == path:
            raise StoreError(f"{backup} is the database itself")
        path.parent.mkdir(parents=True, exist_ok=True)
        with _checked_copy(backup, path.parent) as (copy, matches), _unused(path):
            kept = _move_aside(path)
            copy.rename(path)
    return Restored(matches, kept)


def _file_at(location: str, tool: str) -> Path:
    if postgres.is_url(location):
        raise StoreError(f"this command is for SQLite; for PostgreSQL, use its own {tool}")
    return path_of(location)


def _files_of(path: Path) -> list[Path]:
    return [file for suffix in _SUFFIXES if (file := beside(path, suffix)).exists()]


@contextlib.contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[tuple[Path, int]]:
    with contextlib.ExitStack() as stack:
        with unchanging(source) as database:
            schema_in(database, source)
            copy = stack.enter_context(temporary_copy(database, folder))
        yield copy, check_copy(copy, source)


@contextlib.contextmanager
def _unused(path: Path) -> Iterator[None]:
    """Refuse if a program has the database open, and keep a server from starting meanwhile."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(server_lock(path, f"{path} is in use: {_STOP_FIRST}"))
        if sys.platform != "win32" and has_content(path):  # Windows does not move an open file
            stack.enter_context(sole_use(path, _STOP_FIRST))
        yield


def _move_aside(path: Path) -> Path | None:
    """Move the database and its `-wal` into a new folder, where they still open together."""
    if not (files := _files_of(path)):
        return None
    folder = new_name_beside(path, "replaced")
    folder.mkdir(mode=0o700)
    for file in files:
        file.rename(folder / file.name)
    return folder
