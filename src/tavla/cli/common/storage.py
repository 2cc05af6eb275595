"""Opening the files and databases that a command names."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tavla.formats.decoding import decode, read_bytes
from tavla.formats.record import Record, read_record
from tavla.rules.errors import FileError, TavlaError

if TYPE_CHECKING:
    from tavla.server.tables.store import TableStore


def database_location(option: str | None) -> str:
    """`--database`, or else what the settings say."""
    from tavla.server.common.settings import load_settings

    return load_settings(database=option or None).database


@contextlib.contextmanager
def existing_store(option: str | None) -> "Iterator[TableStore]":
    """The store at `--database`, for reading. A missing one is refused."""
    from tavla.server.db.connect import reading_database
    from tavla.server.tables.store import TableStore

    with reading_database(database_location(option)) as database:
        yield TableStore(database)


def record_in(path: Path) -> Record:
    """The record in a file, or an error that names the file."""
    try:
        return read_record(decode(read_bytes(path)))
    except TavlaError as error:
        raise FileError(f"{path}: {error}") from error
