"""Copying an SQLite database as it is at one moment, into one file."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from tavla.server.db.sqlite.damage import check_pages, reporting_damage
from tavla.server.db.sqlite.engines import unchanging


@contextlib.contextmanager
def temporary_copy(database: sa.Engine, folder: Path | None = None) -> Iterator[Path]:
    """A private copy in a folder. It is removed when the block ends, unless it was renamed."""
    with tempfile.TemporaryDirectory(prefix=".tavla-", dir=folder) as partial:
        (copy := Path(partial, "copy")).touch(mode=0o600)
        with database.connect() as source, contextlib.closing(sqlite3.connect(copy)) as target:
            source.connection.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        yield copy


def check_copy(copy: Path, original: Path) -> int:
    """Check every page of a copy, and count its matches."""
    with unchanging(copy) as database, reporting_damage(original):
        check_pages(database, original)
        with database.connect() as connection:
            return int(connection.exec_driver_sql("SELECT count(*) FROM tables").scalar_one())
