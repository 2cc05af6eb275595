"""Recognising a database as Tavla's, and bringing its schema up to date."""

import enum
import functools

import alembic.command
import alembic.config
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tavla.api.errors import StoreError

OLDER_SERVER = "it has to be upgraded, so stop the older Tavla first"


class Schema(enum.Enum):
    """How far a database is migrated."""

    EMPTY = enum.auto()
    OLDER = enum.auto()
    CURRENT = enum.auto()


def schema_of(connection: sa.Connection, name: str, *, may_be_empty: bool) -> Schema:
    """Another program's database, or a newer Tavla's, is refused."""
    if not (tables := sa.inspect(connection).get_table_names()):
        if may_be_empty:
            return Schema.EMPTY
        raise StoreError(f"the database {name} is empty")
    if "alembic_version" not in tables:
        raise StoreError(f"{name} is another program's database")
    found = MigrationContext.configure(connection).get_current_heads()
    if not set(found) <= set(_revisions()):
        raise StoreError(f"{name} was written by a newer Tavla, or another program")
    return Schema.CURRENT if found == _revisions()[:1] else Schema.OLDER


def migrate(connection: sa.Connection) -> None:
    """Run the migrations that are due, inside the connection's transaction."""
    alembic.command.upgrade(_config(connection), "head")


@functools.cache
def _revisions() -> tuple[str, ...]:
    """The newest first. Alembic loads every script anew each time that it is asked."""
    scripts = ScriptDirectory.from_config(_config(None))
    return tuple(script.revision for script in scripts.walk_revisions())


def _config(connection: sa.Connection | None) -> alembic.config.Config:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tavla.server.db:migrations")
    return config
