"""An upgrade keeps a copy, and neither it nor a restore happens under an older server."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import alembic.command
import alembic.config
import psycopg
import pytest
import sqlalchemy as sa

from tavla import TavlaError, __version__
from tavla.cli.copy import copy
from tavla.cli.matches import matches
from tavla.cli.owner import owner
from tavla.server.db.backup import back_up, restore
from tavla.server.db.connect import open_database, serving_database
from tavla.server.db.sqlite import opening

from support.server import eventually

RELEASED = Path(__file__).parents[2] / "released"
OLD = RELEASED / "0.1.0" / "tavla.sqlite3"
# It stores each line that it is given, and knows nothing of a `-lock` file.
OLDER_SERVER = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("PRAGMA journal_mode = WAL")
for line in sys.stdin:
    connection.execute("UPDATE seats SET name = ?", [line.strip()])
    if sys.argv[2] == "dropped":
        open(sys.argv[1], "rb").close()
    print(flush=True)
"""


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def serve(location):
    with serving_database(str(location)) as database:
        database.dispose()


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(OLD, tmp_path))


def kept_beside(path):
    return sorted(path.parent.glob("*.before-upgrade-*"))


@pytest.mark.parametrize("upgrade", [serve, lambda path: owner(str(path))], ids=["server", "owner"])
def test_each_upgrade_keeps_one_copy(path, upgrade):
    before = dump(path)
    for count in (1, 2):
        upgrade(path)
        upgrade(path)
        assert dump(path) != before
        assert [dump(kept) for kept in kept_beside(path)] == [before] * count
        restore(str(path), kept_beside(path)[0])
        assert dump(path) == before


def test_a_failed_upgrade_changes_nothing(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE tournaments (id)")  # a late migration makes it too
    before = dump(path)
    with pytest.raises(TavlaError, match=r"cannot upgrade .* already exists"):
        serve(path)
    assert (dump(path), kept_beside(path)) == (before, [])


def test_without_a_copy_there_is_no_upgrade(path, monkeypatch):
    before = dump(path)
    monkeypatch.setattr(opening, "new_name_beside", lambda *_: path.parent / "absent" / "copy")
    with pytest.raises(TavlaError, match="cannot upgrade"):
        serve(path)
    assert dump(path) == before


@pytest.mark.parametrize("locks", ["held", "dropped"])  # as plain `tavla` of 0.2.0 drops them
def test_nothing_upgrades_or_replaces_what_an_older_server_has_open(
    path, tmp_path, monkeypatch, locks
):
    def store(name):
        print(name, file=server.stdin, flush=True)
        assert server.stdout.readline()

    if locks == "held":  # as if it ran in another container
        monkeypatch.setattr("psutil.process_iter", list)
    command, pipe = [sys.executable, "-c", OLDER_SERVER, path, locks], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        store("Before")
        back_up(str(path), backup := tmp_path / "backup.db")
        matches(database=str(path))
        for refused in (
            lambda: serve(path),
            lambda: owner(str(path)),
            lambda: matches("0" * 20, database=str(path)),
            lambda: copy(str(path), str(backup)),
            lambda: restore(str(path), backup),
        ):
            with pytest.raises(TavlaError, match=r"is in use by .* stop the"):
                refused()
        store("After")
        server.kill()
    assert kept_beside(path) == []
    assert dump(path) == [line.replace("'Before'", "'After'") for line in dump(backup)]


def test_on_postgresql_nothing_upgrades_beside_an_older_server_and_a_copy_is_kept(postgres):
    location = postgres.new_database()
    url = location.replace("postgresql:", "postgresql+psycopg:")
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tavla.server.db:migrations")
        alembic.command.upgrade(config, "1")

    def revisions():
        with psycopg.connect(location, application_name=f"tavla {__version__}") as reader:
            query = "SELECT schemaname FROM pg_tables WHERE tablename = 'alembic_version'"
            schemas = sorted(name for (name,) in reader.execute(query))
            return [reader.execute(f"TABLE {name}.alembic_version").fetchone() for name in schemas]

    def may_upgrade():  # a session outlives its connection for a moment
        with contextlib.suppress(TavlaError), ThreadPoolExecutor(2) as pool:
            return list(pool.map(serve, [location] * 2))

    with psycopg.connect(location, autocommit=True):
        for refused in (serve, open_database, owner, lambda location: matches(database=location)):
            with pytest.raises(TavlaError, match=r"is in use: .* stop the older"):
                refused(location)
    assert revisions() == [("1",)]
    eventually(may_upgrade, 10)
    kept, upgraded = revisions()
    assert kept == ("1",) != upgraded
