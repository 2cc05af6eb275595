"""Opening the database that a path or a URL names."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sa

from tavla.server.db import postgres
from tavla.server.db.sqlite import locks
from tavla.server.db.sqlite.files import path_of
from tavla.server.db.sqlite.opening import open_file, reading_file


def open_database(location: str, *, create: bool = True) -> sa.Engine:
    """Open a database for a command that writes. It is migrated only if nobody else has it open.

    One that is damaged or not Tavla's is refused unchanged.
    """
    if postgres.is_url(location):
        return postgres.open_url(location, create=create)
    return open_file(path_of(location), create=create)


@contextlib.contextmanager
def serving_database(location: str) -> Iterator[sa.Engine]:
    """The same for a server. An SQLite file has only one, since nothing tells it of changes."""
    if postgres.is_url(location):
        yield postgres.open_url(location, create=True)
        return
    path = path_of(location)
    with locks.server_lock(
        path, f"another Tavla is serving {path}: use that one, or stop it first"
    ):
        yield open_file(path, create=True)


def is_served(location: str) -> bool:
    """Whether this is an SQLite file that has its server."""
    return not postgres.is_url(location) and locks.is_served(path_of(location))


@contextlib.contextmanager
def reading_database(location: str) -> Iterator[sa.Engine]:
    """An existing database, for a command that only reads. A file may be read-only."""
    with contextlib.ExitStack() as stack:
        if postgres.is_url(location):
            database = postgres.open_url(location, create=False)
            stack.callback(database.dispose)
        else:
            database = stack.enter_context(reading_file(path_of(location)))
        yield database
