"""A second `tavla copy` adds what is new, and names whatever else has changed."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest
import typer

from tavla.cli.copy import copy
from tavla.server.db.connect import open_database
from tavla.server.players import store
from tavla.server.study import belongings as studies
from tavla.server.tables import belongings as seats

from support.accounts import contents, stored
from support.server import Server, eventually

CLUB = Path(__file__).parents[2] / "released" / "0.2.0" / "tavla.sqlite3"
MATCH = "906cd3fcf542e850af74"
AYSE = "45026ca0c6d13337"
STAR = """
    INSERT INTO stars (identity, position, roll, decision, note, created_at)
    SELECT identity, 'position', '{}', 'decision', '', 0 FROM players WHERE name = 'Ayşe'
"""


def execute(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        assert connection.execute(statement).rowcount > 0


def run_copy(old, new):
    with pytest.raises(typer.Exit) as end:
        copy(str(new), str(old))
    return end.value.exit_code


def delete_ayse(path):
    with stored(path) as connection:
        ayse = store.player(connection, AYSE)
        seats.erase(connection, ayse)
        studies.erase(connection, ayse)
        store.erase_player(connection, AYSE)


@pytest.fixture(scope="module")
def copied_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copied")
    open_database(str(old := shutil.copy(CLUB, folder / "old"))).dispose()
    execute(old, STAR.format("31"))
    assert run_copy(old, folder / "new") == 0
    return folder


@pytest.fixture
def both(copied_once, tmp_path):
    return [shutil.copy(copied_once / name, tmp_path) for name in ("old", "new")]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE pairings SET score = '[5, 4]' WHERE id = '2-2-3'", "tournament 'Tavla gecesi': d"),
        ("UPDATE players SET barred = 1 WHERE name = 'Işıl'", "player 'Işıl': different"),
        (f"UPDATE devices SET signed_out = 1 WHERE player_id = '{AYSE}'", "player 'Ayşe': diff"),
        ("DELETE FROM keys", "player 'Ayşe': different"),
        (f"UPDATE tables SET revision = 99 WHERE id = '{MATCH}'", f"match {MATCH}: different"),
        (f"DELETE FROM tables WHERE id = '{MATCH}'", f"match {MATCH}: only in the other"),
        ("DELETE FROM remarks", "match "),
        ("DELETE FROM tournaments", "tournament 'Tavla gecesi': only in the other"),
        ("DELETE FROM reviews WHERE table_id IS NULL", "review "),
        ("UPDATE reviews SET shared = NOT shared WHERE table_id IS NULL", "review "),
        ("UPDATE review_files SET content = x'00'", "review "),
        ("UPDATE stars SET note = 'Kapı'", "the stars of 'Ayşe': different"),
        ("DELETE FROM stars", "the stars of 'Ayşe': only in the other"),
        ("INSERT INTO club_settings VALUES ('by_invitation', 'true')", "the owner's link"),
    ],
    ids=lambda value: value[:24],
)
def test_a_later_change_is_named_and_nothing_is_overwritten(both, capsys, change, named):
    old, new = both
    before = contents(new)
    execute(old, change)
    assert run_copy(old, new) == 1
    said = capsys.readouterr()
    (line,) = said.err.splitlines()
    assert line.startswith(f"tavla: {named}")
    assert ("Not copied: 1." in said.out, contents(new)) == (True, before)


def test_what_is_new_is_added_and_a_visit_is_no_change(both, capsys):
    old, new = both
    execute(new, f"DELETE FROM tables WHERE id = '{MATCH}'")  # as if the first was cut short
    execute(old, STAR.format("65"))
    execute(old, "UPDATE devices SET seen_at = 5")
    assert run_copy(old, new) == 0
    assert capsys.readouterr() == ("Matches copied: 1. There already: 2. Not copied: 0.\n", "")
    assert contents(new)["stars"] == contents(old)["stars"]


@pytest.mark.parametrize("side", [0, 1], ids=["here", "there"])
def test_a_deleted_player_is_named_and_nothing_of_hers_comes_back(both, capsys, side):
    delete_ayse(both[side])
    before = contents(both[1])
    assert run_copy(*both) == 1
    assert "player 'Ayşe': different" in capsys.readouterr().err
    assert contents(both[1]) == before


def test_reviews_that_a_server_has_renewed_are_no_change(tmp_path, capsys):
    old, new = shutil.copy(CLUB.with_name("studies.sqlite3"), tmp_path), tmp_path / "new"
    assert run_copy(old, new) == 0
    before = contents(new)
    with Server(new):
        eventually(lambda: not contents(new)["outdated_reviews"])
    assert contents(new)["reviews"] != before["reviews"]
    assert (run_copy(old, new), capsys.readouterr().err) == (0, "")


def test_a_first_copy_joins_another_club_without_complaint(both, capsys):
    other = shutil.copy(CLUB.parents[1] / "0.1.0" / CLUB.name, Path(both[0]).with_name("other"))
    assert run_copy(other, both[1]) == 0
    assert capsys.readouterr().err == ""
