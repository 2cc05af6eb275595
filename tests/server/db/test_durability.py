import contextlib
import os
import resource
import sqlite3

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tavla import TavlaError
from tavla.server.db import schema
from tavla.server.db.connect import open_database

from support.positions import START
from support.server import TABLES, Server, ServerProcess, against, code


def execute(location, statement):
    path = str(location).removeprefix("sqlite:///")
    connect = psycopg.connect if path.startswith("postgresql:") else sqlite3.connect
    with contextlib.closing(connect(path)) as connection:
        connection.execute(statement)
        connection.commit()


@pytest.mark.thorough
def test_play_while_the_engine_compiles_outlasts_a_kill_and_no_dice_are_thrown_again(tmp_path):
    """test_crashes.py kills at random moments, and on PostgreSQL too."""
    cold = os.environ | {"TAVLA_CACHE_DIR": str(tmp_path / "cache")}
    with ServerProcess(path := tmp_path / "tavla.db", env=cold) as server:
        thrown, played = (
            server.table(against(4), start=START.id, rolls=[(3, 1), (6, 5)]) for _ in range(2)
        )
        rolled = server.act(thrown, "throw")
        server.act(played, "throw")
        assert server.act(played, "play", play="8/5 6/5")["player"] == 1
        assert "<title>Tavla" in server.http.get("/").text
        assert server.http.get("/health").json()["engine"] == "loading"
    with Server(path) as server:
        assert server.view(thrown) == rolled
        turns = server.view_when(played, lambda view: len(view["turns"]) == 2)["turns"]
        assert [turn["roll"] for turn in turns] == [[3, 1], [6, 5]]


def test_a_failed_write_is_reported_and_changes_nothing(either_server):
    table = either_server.table(start=START.id, rolls=[(3, 1)])
    before = either_server.view(table)
    execute(either_server.database, "ALTER TABLE events RENAME TO elsewhere")
    response = either_server.post(table, kind="throw")
    assert (response.status_code, response.json()["error"]["code"]) == (503, "store")
    assert either_server.view(table) == before
    execute(either_server.database, "ALTER TABLE elsewhere RENAME TO events")
    assert either_server.act(table, "throw")["roll"] == [3, 1]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.usefixtures("loaded_engine")
def test_a_full_disk_is_reported_and_play_goes_on_once_there_is_room(tmp_path):
    no_limit = resource.RLIM_INFINITY
    with ServerProcess(path := tmp_path / "tavla.db") as server:
        table = server.table(start=START.id, rolls=[(3, 1)])
        rolled = server.act(table, "throw")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, no_limit))
        assert code(server.post(table, kind="play", play="8/4")) == (503, "store")
        assert code(server.create()) == (503, "store")
        assert server.view(table) == rolled
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        played = server.act(table, "play", play="8/5 6/5")
    with Server(path) as server:
        assert (server.view(table), server.listed()) == (played, [table])


def test_a_damaged_match_is_named_and_the_others_go_on(either_server):
    damages = [
        "DELETE FROM events WHERE sequence = 0",
        "DELETE FROM events WHERE sequence = 1",
        "UPDATE events SET data = '[]' WHERE sequence = 1",
        'UPDATE events SET data = \'{"play": "8/1"}\' WHERE sequence = 1',
        "UPDATE events SET kind = 'doubled' WHERE sequence = 1",
        "DELETE FROM seats WHERE seat = 1",
    ]
    if either_server.database.startswith("sqlite"):  # PostgreSQL would refuse to store it
        damages.append("UPDATE events SET data = '{' WHERE sequence = 1")
    sound, *damaged = (either_server.table(start=START.id, rolls=[(3, 1)]) for _ in [0, *damages])
    for table in damaged:
        either_server.act(table, "throw")
        either_server.act(table, "play", play="8/4")
    either_server.stop()
    for table, damage in zip(damaged, damages, strict=True):
        execute(either_server.database, f"{damage} AND table_id = '{table}'")
    either_server.start()
    for table in damaged:
        assert code(either_server.post(table, kind="throw", sequence=2)) == (503, "damaged_table")
        assert table in either_server.http.get(f"{TABLES}/{table}").json()["error"]["message"]
    assert either_server.act(sound, "throw")["roll"] == [3, 1]
    assert sound in either_server.listed()


def test_a_table_that_the_database_has_set_back_is_reloaded_and_shown(either_server):
    table = either_server.table(start=START.id, rolls=[(3, 1)])
    with either_server.live(table) as socket:
        for action in ({"kind": "throw"}, {"kind": "play", "play": "8/4"}):
            assert socket.ask(action | {"sequence": socket.table["sequence"]}) is None
        seen = socket.table
        execute(either_server.database, "DELETE FROM events WHERE sequence = 1")
        execute(either_server.database, "UPDATE tables SET revision = 1, sequence = 1")
        assert socket.ask({"kind": "throw", "sequence": 2}) == "stale"
        assert (socket.table["sequence"], socket.table["roll"]) == (1, [3, 1])
        assert socket.table["revision"] > seen["revision"]
        assert socket.ask({"kind": "play", "play": "8/5 6/5", "sequence": 1}) is None
    assert either_server.get(table, "record").json()["events"][1]["play"] == "8/5 6/5"


def test_the_migrations_make_the_schema(location):
    with open_database(location.replace("/tavla.db", "/new/tavla.db")).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def from_the_future(path):
    open_database(str(path)).dispose()
    execute(path, "UPDATE alembic_version SET version_num = '999'")


def with_a_torn_page(path):
    open_database(str(path)).dispose()
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 100)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text("not a database" * 100), "file is not a database"),
        (lambda path: execute(path, "CREATE TABLE recipes (name)"), "another program's database"),
        (with_a_torn_page, "damaged|malformed"),
        (from_the_future, "newer Tavla"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(tmp_path, make, words):
    path = tmp_path / "other.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(TavlaError, match=words):
        open_database(str(path))
    assert path.read_bytes() == before
