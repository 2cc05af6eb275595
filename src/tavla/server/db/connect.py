"""Opening the database that a path or a URL names."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sa

from tavla.server.db import postgres, sqlite


def open_database(location: str, *, create: bool = True) -> sa.Engine:
    """Open a database and migrate it. One that is damaged or not Tavla's is refused unchanged."""
    if postgres.is_url(location):
        return postgres.open_url(location, create=create)
    return sqlite.open_file(sqlite.path_of(location), create=create)


@contextlib.contextmanager
def reading_database(location: str) -> Iterator[sa.Engine]:
    """An existing database, for a command that only reads. A file may be read-only."""
    with contextlib.ExitStack() as stack:
        if postgres.is_url(location):
            database = postgres.open_url(location, create=False)
            stack.callback(database.dispose)
        else:
            database = stack.enter_context(sqlite.reading_file(sqlite.path_of(location)))
        yield database
