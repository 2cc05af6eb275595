"""Keeping other processes from an SQLite file. The locks are SQLite's, so they end with a kill."""

import contextlib
import os
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil

from tavla.api.errors import StoreError
from tavla.server.db.sqlite.engines import connect
from tavla.server.db.sqlite.files import beside, is_error, reporting

_BUSY = "SQLITE_BUSY"
_WAIT_SECONDS = 0.5  # `is_served` holds the lock for a moment


@contextlib.contextmanager
def server_lock(path: Path, refusal: str) -> Iterator[None]:
    """Be the database's only server during the block, or refuse with these words.

    The lock is on an empty database beside it, so that commands can still use this one.
    """
    lock = beside(path, "-lock")
    with contextlib.ExitStack() as stack:
        with reporting(f"cannot lock the database with {lock}"):
            lock.parent.mkdir(parents=True, exist_ok=True)
            lock.touch(mode=0o600)
            if not stack.enter_context(_trying(lock, _WAIT_SECONDS)):
                raise StoreError(refusal)
        yield


def is_served(path: Path) -> bool:
    """Whether a server holds the database's lock."""
    with reporting(f"cannot open the database {path}"):
        if not (lock := beside(path, "-lock")).exists():
            return False
        with _trying(lock, 0) as is_free:
            return not is_free


@contextlib.contextmanager
def sole_use(path: Path, advice: str) -> Iterator[sqlite3.Connection]:
    """A connection that shuts all others out, also of a damaged file. Refused if one is open."""
    if program := _other_program_with(path):
        raise StoreError(f"{path} is in use by {program}: {advice}")
    with contextlib.closing(connect(path)) as connection:
        connection.execute("PRAGMA busy_timeout = 0")
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if is_error(error, _BUSY):
                raise StoreError(f"{path} is in use by another program: {advice}") from error
            if not is_error(error, "SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise
        yield connection


@contextlib.contextmanager
def _trying(lock: Path, seconds: float) -> Iterator[bool]:
    with contextlib.closing(sqlite3.connect(lock, seconds)) as connection:
        try:
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if not is_error(error, _BUSY):
                raise
        yield connection.in_transaction


def _other_program_with(path: Path) -> str | None:
    """Plain `tavla` of 0.2.0 has dropped its locks, except on Windows: only its open file tells."""
    if sys.platform != "win32":
        name = str(path.resolve())
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                if process.pid != os.getpid() and name in {f.path for f in process.open_files()}:
                    return f"{process.name()} (process {process.pid})"
    return None
