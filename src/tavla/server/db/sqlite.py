"""Opening an SQLite file. Nothing is written to it until it has been read and found sound."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from tavla.installation import tavla_command
from tavla.server.common.errors import StoreError
from tavla.server.common.log import log
from tavla.server.db.migrate import is_up_to_date, migrate

# Checking every page of a larger file would make each start slow.
_ALWAYS_CHECKED_BYTES = 16 * 2**20
_CHECKPOINT_SECONDS = 1
_WAL_FLAG = slice(18, 19)  # in the file's header; it is 1 unless the file uses a -wal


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


def beside(path: Path, suffix: str) -> Path:
    """One of the files that SQLite keeps beside a database, such as its `-wal`."""
    return Path(f"{path.resolve()}{suffix}")


def open_file(path: Path, *, create: bool) -> sa.Engine:
    """Open and migrate a file. A new one is readable by its owner only."""
    with reporting(f"cannot open the database {path}"):
        if create and not path.exists():
            if (wal := beside(path, "-wal")).exists() and wal.stat().st_size:
                advice = "put that back beside it, or delete this file to start anew"
                raise StoreError(f"{wal} has the latest changes of a missing database: {advice}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with _unchanging(path) as reader:
            if (replaced := _changed_after_its_wal(path)) or _is_small(path):
                if replaced:
                    log.info("Checking all of %s, which is newer than its -wal file", path)
                _check_pages(reader, path)
            with reader.connect() as connection:
                is_up_to_date(connection, str(path), may_be_empty=create)
        database = _engine(path, "mode=rw")
        with database.begin() as connection:
            migrate(connection)
        with database.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("SELECT 1 FROM tables LIMIT 1")  # takes the file's lock
    _stop_at_damage(database, path)
    return database


@contextlib.contextmanager
def reading_file(path: Path) -> Iterator[sa.Engine]:
    """A file to read, which stays as it is. One of an older Tavla is read from a migrated copy."""
    with contextlib.ExitStack() as stack:
        with reporting(f"cannot open the database {path}"):
            database = stack.enter_context(_unchanging(path))
            if _is_small(path):
                _check_pages(database, path)
            with database.connect() as connection:
                up_to_date = is_up_to_date(connection, str(path), may_be_empty=False)
            if not up_to_date:
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "migrated")
                _copy_pages(database, copy)
                stack.callback((database := open_file(copy, create=False)).dispose)
        yield database


def copy_checked(path: Path, copy: Path) -> int:
    """Copy a database as it is at one moment into one file, check that, and count its matches."""
    with _unchanging(path) as database:
        with database.connect() as connection:
            is_up_to_date(connection, str(path), may_be_empty=False)
        _copy_pages(database, copy)
    with _unchanging(copy) as database, database.connect() as connection:
        _check_pages(database, path)
        return int(connection.exec_driver_sql("SELECT count(*) FROM tables").scalar_one())


def _check_pages(database: sa.Engine, path: Path) -> None:
    """Read the whole database, and refuse it if it is damaged."""
    with database.connect() as connection:
        finding = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    if finding != "ok":
        raise _damaged(path, str(finding).splitlines()[-1])


@contextlib.contextmanager
def reporting(failure: str) -> Iterator[None]:
    """Raise an error of the system or of SQLite as a `StoreError` that begins with `failure`."""
    try:
        yield
    except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
        reason = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise StoreError(f"{failure}: {reason}") from error


@contextlib.contextmanager
def _unchanging(path: Path) -> Iterator[sa.Engine]:
    """Connections that change neither the file nor its `-wal`, and leave no new `-wal`."""
    if not path.exists():
        raise StoreError(f"there is no database at {path}")
    wal = beside(path, "-wal")
    writable = os.access(path, os.W_OK) and os.access(wal.parent, os.W_OK)
    with contextlib.ExitStack() as stack:
        if not wal.exists():
            database = _engine(path, "mode=rw" if writable else "immutable=1")
        else:
            _refuse_foreign_wal(path, wal)
            readable = path
            if not (writable or beside(path, "-shm").exists()):  # SQLite would have to make it
                folder = stack.enter_context(tempfile.TemporaryDirectory())
                readable = shutil.copyfile(path, Path(folder, "copy"))
                shutil.copyfile(wal, beside(readable, "-wal"))
            # On closing, a connection that may write would merge the -wal into the file.
            database = _engine(readable, "mode=ro")
        stack.callback(database.dispose)
        try:
            yield database.execution_options(reads_only=True)
        except sa.exc.DBAPIError as error:
            if _is_damage(error.orig):
                raise _damaged(path, str(error.orig)) from error
            raise


def _refuse_foreign_wal(path: Path, wal: Path) -> None:
    with path.open("rb") as file:
        uses_wal = file.read(_WAL_FLAG.stop)[_WAL_FLAG] == b"\2"
    if wal.stat().st_size and not uses_wal:
        raise StoreError(
            f"{wal} belongs to another database than {path}, and both were left as they are: "
            f"put a backup in place with `{tavla_command('restore')}`, or move the -wal file away"
        )


def _changed_after_its_wal(path: Path) -> bool:
    """Whether the file may have been replaced after a kill, so that the `-wal` no longer fits."""
    wal, file = beside(path, "-wal"), path.stat()
    if not (wal.exists() and wal.stat().st_size):
        return False
    return max(file.st_mtime, file.st_ctime) > wal.stat().st_mtime + _CHECKPOINT_SECONDS


def _is_small(path: Path) -> bool:
    return path.stat().st_size <= _ALWAYS_CHECKED_BYTES


def _copy_pages(database: sa.Engine, copy: Path) -> None:
    copy.touch(mode=0o600)
    with database.connect() as source, contextlib.closing(sqlite3.connect(copy)) as target:
        source.connection.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def _engine(path: Path, option: str) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        uri = f"{path.resolve().as_uri()}?{option}"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    # The driver would run schema changes outside any transaction, and a kill could split one.
    def begin(connection: sa.Connection) -> None:
        reads_only = connection.get_execution_options().get("reads_only")
        connection.exec_driver_sql("BEGIN" if reads_only else "BEGIN IMMEDIATE")

    database = sa.create_engine(sa.URL.create("sqlite", database=str(path)), creator=connect)
    sa.event.listen(database, "begin", begin)
    return database


def _stop_at_damage(database: sa.Engine, path: Path) -> None:
    """Once a query has met damage, refuse all others, since a write could spread it."""
    damaged = False

    def note(context: sa.engine.ExceptionContext) -> None:
        nonlocal damaged
        if _is_damage(context.original_exception):
            log.error("%s is damaged, and no longer used: see `%s`", path, tavla_command("restore"))
            damaged = True

    def refuse(*_: object) -> None:
        if damaged:
            raise StoreError.of("store", reason="it is damaged")

    sa.event.listen(database, "handle_error", note)
    sa.event.listen(database, "begin", refuse, insert=True)


def _is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def _damaged(path: Path, detail: str) -> StoreError:
    return StoreError(
        f"the database {path} is damaged, and was left as it is ({detail}); "
        f"`{tavla_command('restore')}` puts a sound backup in place"
    )
