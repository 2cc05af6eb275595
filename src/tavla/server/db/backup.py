"""Backing an SQLite database up into one file, and putting such a file in its place."""

import contextlib
import datetime
import itertools
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tavla.server.common.errors import StoreError
from tavla.server.db import postgres, sqlite

_SUFFIXES = ("", "-wal", "-shm", "-journal")


class Restored(NamedTuple):
    """The number of matches in a restored backup, and where the replaced files are kept."""

    matches: int
    kept: Path | None


def back_up(location: str, backup: Path) -> int:
    """Write a checked backup, while a server may be running. Returns its number of matches."""
    path = _file_at(location, "pg_dump")
    with sqlite.reporting(f"cannot back {path} up to {backup}"):
        if there := _files_of(backup):
            raise StoreError(f"{there[0]} is there already: choose another name")
        with _checked_copy(path, backup.parent) as (copy, matches):
            copy.rename(backup)
    return matches


def restore(location: str, backup: Path) -> Restored:
    """Check a backup, and only then move the database aside and put a copy in its place."""
    path = _file_at(location, "pg_restore").resolve()
    with sqlite.reporting(f"cannot restore {backup} to {path}"):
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
    return sqlite.path_of(location)


def _files_of(path: Path) -> list[Path]:
    return [file for suffix in _SUFFIXES if (file := sqlite.beside(path, suffix)).exists()]


@contextlib.contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[tuple[Path, int]]:
    with tempfile.TemporaryDirectory(prefix=".tavla-", dir=folder) as partial:
        copy = Path(partial, "copy")
        yield copy, sqlite.copy_checked(source, copy)


@contextlib.contextmanager
def _unused(path: Path) -> Iterator[None]:
    """Refuse if a process has the database open, and keep others from opening it meanwhile.

    This takes the lock without SQLite, which would fail on a damaged file, or merge its `-wal`.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32" and path.exists():  # Windows does not move an open file
            import fcntl

            file = stack.enter_context(path.open("r+b"))
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise StoreError(f"{path} is in use: stop the server first") from None
        yield


def _move_aside(path: Path) -> Path | None:
    """Move the database and its `-wal` into a new folder, where they still open together."""
    if not (files := _files_of(path)):
        return None
    stem = f"{path.name}.replaced-{datetime.date.today()}"
    names = (path.with_name(f"{stem}-{number}") for number in itertools.count(1))
    folder = next(name for name in names if not name.exists())
    folder.mkdir(mode=0o700)
    for file in files:
        file.rename(folder / file.name)
    return folder
