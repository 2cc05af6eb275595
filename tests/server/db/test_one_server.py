"""An SQLite file has one server. test_crashes.py shows that a kill frees it for the next."""

import subprocess
import sys

import pytest

from tavla import TavlaError
from tavla.server.db.connect import is_served, open_database, serving_database

from support.command import run_process
from support.hosting import Desktop

TAKE_THE_FILE = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], timeout=0)
connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
"""


def test_a_second_server_is_refused_under_any_name_of_the_file_until_the_first_ends(tmp_path):
    (link := tmp_path / "link.db").symlink_to(path := tmp_path / "tavla.db")
    assert not is_served(str(path))
    with serving_database(str(path)) as database:
        assert is_served(str(link))
        open_database(str(link)).dispose()
        with pytest.raises(TavlaError, match="another Tavla is serving"):
            serving_database(f"sqlite:///{link}").__enter__()
        database.dispose()
    assert not is_served(str(path))


def test_plain_tavla_keeps_its_locks_and_a_second_one_with_its_database_opens_it(tmp_path):
    with Desktop(path := tmp_path / "tavla.db") as desktop:
        taken = subprocess.run([sys.executable, "-c", TAKE_THE_FILE, path], capture_output=True)
        assert b"database is locked" in taken.stderr
        second = run_process("--port", desktop.port, "--database", path, BROWSER="true")
        assert (second.returncode, second.stderr) == (0, "")
        key = second.stdout.split("/#/start/")[1].strip()
        assert desktop.http.post("/api/owner/browser", json={"key": key}).json()["is_owner"]
