"""Backups, and what happens to a file that is damaged, replaced or read-only."""

import contextlib
import json
import os
import shutil
import sqlite3
import stat
import sys
from pathlib import Path, PureWindowsPath

import pytest

from tavla import TavlaError
from tavla.cli.matches import matches
from tavla.server.db.backup import back_up, restore
from tavla.server.db.connect import open_database, reading_database
from tavla.server.db.sqlite import damage
from tavla.server.db.sqlite.files import uri_of
from tavla.server.tables.listing import summaries
from tavla.server.tables.store import TableStore
from tavla.table.state import TableState

from support.command import tavla
from support.positions import START
from support.server import TWO_PEOPLE, Server, code, eventually, setup_of

RELEASE = Path(__file__).parents[2] / "released" / "0.1.0"
OLD = RELEASE / "tavla.sqlite3"


def contents(folder):
    """SQLite rebuilds a `-shm` file whenever it reads, and a `-lock` file is empty."""
    files = (path for path in folder.iterdir() if path.is_file())
    return {
        path.name: path.read_bytes() for path in files if not path.name.endswith(("-shm", "-lock"))
    }


def listed(path):
    with reading_database(str(path)) as database:
        return {summary.id for summary in summaries(database, None)}


def add_tables(path, count, *, killed=False):
    """With `killed`, the new tables stay in the `-wal` file, as after a kill."""
    with contextlib.closing(TableStore(open_database(str(path)))) as store:
        tables = [TableState.new(setup_of(TWO_PEOPLE), b"host") for _ in range(count)]
        for table in tables:
            store.create(table)
        left = {file: file.read_bytes() for file in (path, Path(f"{path}-wal")) if killed}
    for file, content in left.items():
        file.write_bytes(content)
    return {table.id for table in tables}


def tear(path, table):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(query, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 100)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tavla.db"


@pytest.fixture
def as_if_large(monkeypatch):
    monkeypatch.setattr(damage, "_SMALL_BYTES", 0)


def test_a_running_server_is_backed_up_and_restored_only_once_it_has_stopped(own_server, tmp_path):
    backup, database = tmp_path / "backup.db", own_server.database
    with pytest.raises(TavlaError, match="in use: stop the server"):  # before its first request
        restore(str(database), shutil.copy(OLD, tmp_path / "old.db"))
    table = own_server.table(start=START.id)
    thrown = own_server.act(table, "throw")
    assert tavla("backup", backup, "--database", database).stdout.endswith(": 1.\n")
    later = own_server.create().json()["id"]
    own_server.stop()
    said = tavla("restore", backup, "--database", database).stdout
    assert (own_server.start().listed(), own_server.view(table)) == ([table], thrown)
    assert listed(Path(said.split("kept in ")[1].strip(), "tavla.db")) == {table, later}
    if sys.platform != "win32":
        files = backup, database, Path(f"{database}-wal")
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_new_database_is_private(path):
    add_tables(path, 1)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_refused_backup_or_restore_changes_nothing(path, tmp_path):
    add_tables(path, 1, killed=True)
    add_tables(torn := tmp_path / "torn.db", 1)
    tear(torn, "events")
    (empty := tmp_path / "empty.db").touch()
    before = contents(tmp_path)
    for command, location, file, words in [
        (back_up, path, torn, "there already"),
        (back_up, torn, tmp_path / "new.db", "torn.db is damaged"),
        (back_up, path, tmp_path / "absent" / "new.db", "No such file"),
        (back_up, "postgresql://db/club", tmp_path / "new.db", "pg_dump"),
        (restore, path, torn, "torn.db is damaged"),
        (restore, path, empty, "is empty"),
        (restore, path, RELEASE / "match.json", "not a database"),
        (restore, path, tmp_path / "absent.db", "no database at"),
        (restore, path, path, "the database itself"),
        (restore, "postgresql://db/club", torn, "pg_restore"),
    ]:
        with pytest.raises(TavlaError, match=words):
            command(str(location), file)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("by_tavla", [True, False])
def test_a_backup_copied_over_a_killed_database_is_refused_untouched(path, tmp_path, by_tavla):
    backup, first = tmp_path / "backup.db", add_tables(path, 1)
    back_up(str(path), backup) if by_tavla else shutil.copy(path, backup)
    add_tables(path, 100)
    add_tables(path, 1, killed=True)
    shutil.copy(backup, path)
    before = contents(tmp_path)
    with pytest.raises(TavlaError, match=r"left as .*tavla restore"):
        open_database(str(path))
    assert contents(tmp_path) == before
    kept = contents(restore(str(path), backup).kept)
    assert (listed(path), kept | {"backup.db": before["backup.db"]}) == (first, before)


@pytest.mark.parametrize("start", [b"", b"\xff" * 200], ids=["emptied", "no header"])
def test_a_backup_replaces_what_is_no_database_any_more_and_keeps_its_files(path, tmp_path, start):
    add_tables(path, 1, killed=True)
    path.write_bytes(start and start + path.read_bytes()[len(start) :])
    before = contents(tmp_path)
    assert contents(restore(str(path), shutil.copy(OLD, tmp_path / "old.db")).kept) == before
    assert listed(path)


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize("opening", [open_database, listed])
def test_the_wal_of_a_missing_database_is_not_thrown_away(path, tmp_path, opening, emptied):
    add_tables(path, 1, killed=True)
    path.write_bytes(b"") if emptied else path.unlink()
    before = contents(tmp_path)
    with pytest.raises(TavlaError, match="put that back beside it"):
        opening(str(path))
    assert contents(tmp_path) == before


def test_a_large_database_is_checked_once_its_server_has_started(path, caplog):
    add_tables(path, 1)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE ballast AS SELECT zeroblob(17000000)")
    tear(path, "ballast")  # no query reads it
    with Server(path) as server:
        eventually(lambda: server.http.get("/health").status_code == 503, 30)
        eventually(lambda: "tavla.db is damaged" in caplog.text, 30)
        assert code(server.create()) == (503, "store")


@pytest.mark.usefixtures("as_if_large")
def test_stopping_ends_the_check_and_a_sound_database_stays_in_use(path, monkeypatch, caplog):
    (table,) = add_tables(path, 1)
    endless = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    monkeypatch.setattr(damage, "_CHECK", endless)
    with contextlib.closing(TableStore(open_database(str(path)))) as store:
        with damage.checking_if_large(store.database):
            store.create(TableState.new(setup_of(TWO_PEOPLE), b"host"))
        assert (store.load(table).id, caplog.text) == (table, "")


@pytest.mark.usefixtures("as_if_large")
def test_a_large_database_is_no_longer_written_once_damage_is_met(path):
    (table,) = add_tables(path, 1)
    tear(path, "sqlite_autoindex_events_1")
    before = path.read_bytes()
    with contextlib.closing(TableStore(open_database(str(path)))) as store:
        with pytest.raises(TavlaError, match="malformed"):
            store.load(table)
        with pytest.raises(TavlaError, match="it is damaged"):
            store.create(TableState.new(setup_of(TWO_PEOPLE), b"host"))
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", ["released", "stopped", "killed"])
@pytest.mark.parametrize("writable", [True, False])
def test_listing_changes_nothing_and_needs_no_right_to_write(
    path, tmp_path, monkeypatch, kind, writable
):
    if kind == "released":
        shutil.copy(OLD, path)
        tables = set(json.loads((RELEASE / "tables.json").read_text("utf-8"))["tables"])
    else:
        tables = add_tables(path, 2, killed=kind == "killed")
    before, names = contents(tmp_path), set(tmp_path.iterdir())
    # A file's mode would not bind root.
    monkeypatch.setattr(os, "access", lambda _, mode: writable or mode != os.W_OK)
    assert listed(path) == tables
    assert contents(tmp_path) == before
    assert writable or set(tmp_path.iterdir()) == names


def test_a_list_does_not_wait_for_a_write_and_can_be_paged(path, capsys):
    add_tables(path, 3)
    with contextlib.closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        matches(database=str(path))
        everything = capsys.readouterr().out.splitlines()
        matches(database=str(path), limit=1, offset=1)
    assert (len(everything), capsys.readouterr().out.splitlines()) == (3, everything[1:2])


@pytest.mark.parametrize(
    ("location", "words"),
    [
        ("~nobody-here/x.db", "unknown user"),
        ("x" * 300, "too long"),
        ("sqlite:///q.db?timeout=30", "takes no options"),
    ],
    ids=["home", "long", "options"],
)
@pytest.mark.parametrize("opening", [open_database, listed])
def test_a_bad_location_is_refused_and_makes_no_file(
    tmp_path, monkeypatch, opening, location, words
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TavlaError, match=words):
        opening(location)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="elsewhere these are names of plain files")
@pytest.mark.parametrize("name", [r"\\nas\club\tavla.db", r"C:\Users\Ayşe\50% #1?.db"])
def test_sqlite_is_given_a_windows_path_as_it_is(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(uri_of(PureWindowsPath(name), "mode=rwc"), uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [name]
