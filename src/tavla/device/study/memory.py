"""The study's tables in memory: filled from documents, and turned back into those that changed."""

import json
import re
import sqlite3
from typing import Any

import sqlalchemy as sa

from tavla.device.core import IDENTITY
from tavla.device.storage import Value
from tavla.device.study.documents import (
    BLOB_TABLES,
    BLOBS,
    DAMAGE,
    KINDS,
    ROWS,
    split,
    tables_in,
)
from tavla.study.store.schema import metadata

_PLACEHOLDER = BLOBS.encode()  # compressed bytes never begin so
_EVENTS = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}


class Memory:
    """Files and judged games are most of the bytes, so a row has only their key in their place.

    A query gets those that are in `blobs`. For any other it gets no bytes, and adds to `missing`.
    """

    def __init__(self) -> None:
        self.blobs: dict[str, Value] = {}
        self.missing: set[str] = set()
        self._touched: set[str] = set()
        self._sqlite = sqlite3.connect(":memory:")
        self._sqlite.execute("PRAGMA foreign_keys = ON")
        self._sqlite.create_function("touch", 1, self._touched.add)
        self._cursor = self._sqlite.cursor()  # it gets the rows as they are
        self._sqlite.row_factory = self._with_blobs
        database = sa.create_engine(
            "sqlite://", creator=lambda: self._sqlite, poolclass=sa.StaticPool
        )
        self.connection = database.connect()
        with self.connection.begin():
            for kind, tables in KINDS.items():
                for table, column in tables.items():
                    self._create(metadata.tables[table])
                    self._watch(kind, table, column)

    def begin(self) -> sa.RootTransaction:
        """A transaction, whose `changes` are noted."""
        self.missing.clear()
        self._touched.clear()
        return self.connection.begin()

    def clear(self) -> None:
        """Delete all rows."""
        with self._sqlite:
            for tables in KINDS.values():
                for table in tables:
                    self._cursor.execute(f"DELETE FROM {table}")

    def put(self, key: str, document: Value | None) -> None:
        """Take a document's rows in the place of its earlier ones. A damaged one is left out."""
        kind, name = split(key)
        if kind not in KINDS:
            return
        with self._sqlite:
            for table, by in KINDS[kind].items():
                query = f"DELETE FROM {table} WHERE {_in_document(table, by)}"
                self._cursor.execute(query, {"own": IDENTITY, "name": name})
        try:
            with self._sqlite:
                found = tables_in(document or "{}")
                for table in filter(found.__contains__, KINDS[kind]):
                    self._insert(table, *found[table])
        except (*DAMAGE, sqlite3.Error):
            pass

    def changes(self) -> dict[str, Value | None]:
        """What the transaction has changed. Its new blobs leave the memory with this."""
        changes: dict[str, Value | None] = dict.fromkeys(self._touched)
        for key in [key for key in changes if key.startswith(ROWS)]:
            kind, name = split(key)
            tables = {table: self._rows(table, by, name) for table, by in KINDS[kind].items()}
            if document := {table: rows for table, rows in tables.items() if len(rows) > 1}:
                changes[key] = json.dumps(document, separators=(",", ":"))
            if kind == "review":
                changes |= self._take_blobs(name)
        return changes

    def _create(self, table: sa.Table) -> None:
        """Without what a server in the same process, as in the tests, has added to the schema."""
        own = [key for key in table.foreign_key_constraints if key.column_keys != ["table_id"]]
        self.connection.execute(sa.schema.CreateTable(table, include_foreign_key_constraints=own))
        for index in sorted(table.indexes, key=lambda index: str(index.name)):
            index.create(self.connection)

    def _watch(self, kind: str, table: str, column: str) -> None:
        keys = [f"'{ROWS}{kind}/' || {{row}}.{column}"]
        keys += [_key_of_blob(table)] if table in BLOB_TABLES else []
        for event, rows in _EVENTS.items():
            calls = ", ".join(f"touch({key.format(row=row)})" for row in rows for key in keys)
            trigger = f"{table}_{event} AFTER {event} ON {table} BEGIN SELECT {calls}; END"
            self._cursor.execute(f"CREATE TRIGGER {trigger}")

    def _insert(self, table: str, columns: list[str], *rows: list[Any]) -> None:
        known = metadata.tables[table].c
        if "identity" in known:
            columns, rows = [*columns, "identity"], tuple([*row, IDENTITY] for row in rows)
        if table in BLOB_TABLES:
            column, template = BLOB_TABLES[table]
            keys = (template.format_map(dict(zip(columns, row, strict=True))) for row in rows)
            rows = tuple([*row, key.encode()] for row, key in zip(rows, keys, strict=True))
            columns = [*columns, column]
        names, marks = _listed([known[one].name for one in columns]), ",".join("?" * len(columns))
        self._cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", rows)

    def _rows(self, table: str, by: str, name: str) -> list[Any]:
        known = metadata.tables[table].c
        columns = [one.name for one in known if not isinstance(one.type, sa.LargeBinary)]
        query = f"SELECT {_listed(columns)} FROM {table} WHERE {_in_document(table, by)}"
        return [columns, *self._cursor.execute(query, {"own": IDENTITY, "name": name})]

    def _take_blobs(self, review_id: str) -> dict[str, bytes]:
        taken: dict[str, bytes] = {}
        for table, (column, _) in BLOB_TABLES.items():
            key = _key_of_blob(table).format(row=table)
            is_new = f"review_id = ? AND {column} != CAST({key} AS BLOB)"
            query = f"SELECT {key}, {column} FROM {table} WHERE {is_new}"
            taken.update(self._cursor.execute(query, [review_id]))
            emptying = f"UPDATE {table} SET {column} = CAST({key} AS BLOB) WHERE {is_new}"
            self._cursor.execute(emptying, [review_id])
        return taken

    def _with_blobs(self, _: sqlite3.Cursor, row: tuple[Any, ...]) -> tuple[Any, ...]:
        if bytes not in map(type, row):
            return row
        return tuple(self._blob(value) if isinstance(value, bytes) else value for value in row)

    def _blob(self, value: bytes) -> Value:
        if not value.startswith(_PLACEHOLDER):
            return value
        if (key := value.decode()) not in self.blobs:
            self.missing.add(key)
        return self.blobs.get(key, b"")


def _in_document(table: str, by: str) -> str:
    is_owned = "identity" in metadata.tables[table].primary_key.columns  # its index begins so
    return f"identity = :own AND {by} = :name" if is_owned else f"{by} = :name"


def _key_of_blob(table: str) -> str:
    """SQL for the key of the row that `{row}` names."""
    return "'" + re.sub(r"{(\w+)}", r"' || {row}.\1 || '", BLOB_TABLES[table].key) + "'"


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
