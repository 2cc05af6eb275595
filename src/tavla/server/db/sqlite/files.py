"""The names of a database's files, and the errors in reaching them."""

import contextlib
import datetime
import itertools
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

import sqlalchemy as sa

from tavla.api.errors import StoreError


def path_of(location: str) -> Path:
    """The file that a path or an `sqlite:///` URL names."""
    if "://" not in location:
        try:
            return Path(location).expanduser()
        except RuntimeError:
            raise StoreError(f"{location} is in the home folder of an unknown user") from None
    scheme, _, path = location.partition(":///")
    if scheme not in ("sqlite", "sqlite+pysqlite") or path in ("", ":memory:"):
        raise StoreError(
            "the database must be a file's path, or a URL like sqlite:///tavla.db "
            "or postgresql://host/name"
        )
    if "?" in path:
        advice = "if the file has that name, give it as a plain path"
        raise StoreError(f"an sqlite:/// URL takes no options after a ?; {advice}")
    return Path(path)


def uri_of(path: PurePath, option: str) -> str:
    """A path as SQLite's URI. It refuses the host that `Path.as_uri` gives a network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{option}"


def beside(path: Path, suffix: str) -> Path:
    """One of the files that are kept beside a database, such as its `-wal`."""
    return Path(f"{path.resolve()}{suffix}")


def new_name_beside(path: Path, label: str) -> Path:
    """A name that nothing has yet, such as `tavla.db.replaced-2025-03-01-1`."""
    names = (beside(path, f".{label}-{datetime.date.today()}-{n}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def has_content(path: Path) -> bool:
    """Whether a file is there, and is not empty."""
    return path.exists() and path.stat().st_size > 0


def refuse_lone_wal(path: Path) -> None:
    """SQLite would delete the `-wal` file of a database that is missing or empty."""
    if not has_content(path) and has_content(wal := beside(path, "-wal")):
        advice = "put that back beside it, or delete this file to start anew"
        raise StoreError(f"{wal} has the latest changes of a missing database: {advice}")


@contextlib.contextmanager
def reporting(failure: str) -> Iterator[None]:
    """Raise an error of the system or of SQLite as a `StoreError` that begins with `failure`."""
    try:
        yield
    except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
        reason = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise StoreError(f"{failure}: {reason}") from error


def is_error(error: BaseException | None, *names: str) -> bool:
    """Whether SQLite's name for an error begins with one of these, such as `SQLITE_BUSY`."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "").startswith(names)
