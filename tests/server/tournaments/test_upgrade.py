import contextlib
import shutil
import sqlite3
from pathlib import Path

import alembic.command
import alembic.config
import sqlalchemy as sa

from tavla.server.db.migrate import migrate

from support.accounts import contents
from support.server import Server
from support.tournaments import read

SAMPLE = Path(__file__).parents[2] / "released" / "0.2.0" / "tavla.sqlite3"
AYSE, ISIL, NIGHT = "45026ca0c6d13337", "540e496696ef2388", "a219b2f9fbde"
# Nobody has read a rating since two results. Işıl joined under another name, and Ayşe is linked.
EARLIER = f"""
    DELETE FROM ratings;
    UPDATE results SET number = NULL;
    UPDATE players SET rating = 1500, experience = 0;
    INSERT INTO tournament_results
        (tournament_id, id, finished_at, length, winner, player_0, player_1, score_0, score_1)
        VALUES ('{NIGHT}', 'x', 2e9, 1, 1, '{ISIL}', '{AYSE}', 0, 1);
    UPDATE entrants SET name = 'Eski ad' WHERE id = 4;
    UPDATE entrants SET player_id = '{AYSE}' WHERE id = 1;
"""


def upgrade_on_postgresql(path, location):
    """Give an empty database the schema and the rows of a file of 0.2.0, and migrate it."""
    url = location.replace("postgresql:", "postgresql+psycopg:")
    old, new = (sa.create_engine(one, poolclass=sa.NullPool) for one in (f"sqlite:///{path}", url))
    with old.connect() as source, new.begin() as target:
        config = alembic.config.Config(attributes={"connection": target})
        config.set_main_option("script_location", "tavla.server.db:migrations")
        alembic.command.upgrade(config, "9")
        (schema := sa.MetaData()).reflect(target, only=lambda name, _: name != "alembic_version")
        for part in schema.sorted_tables:
            for row in source.execute(part.select()).mappings():
                target.execute(part.insert(), {k: v for k, v in row.items() if v is not None})
        migrate(target)


def test_an_upgrade_counts_waiting_results_and_keeps_only_typed_names(location, tmp_path):
    path = shutil.copy(SAMPLE, tmp_path / "tavla.db")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(EARLIER)
    if location.startswith("postgresql"):
        upgrade_on_postgresql(path, location)
    with Server(location) as server:
        profile = server.request("GET", f"/api/players/{AYSE}/profile").json()
        assert profile["history"] == [1510, 1519.87]
        assert (profile["player"]["rating"], profile["player"]["experience"]) == (1519.87, 2)
        view = read(server, {"id": NIGHT})
        assert {row["name"] for row in view["standings"]} == {"Daan", "Ömer", "Şule", "Işıl"}
        assert any(pairing["score"] for pairing in view["pairings"])
    assert "Eski ad" not in str(contents(location))
