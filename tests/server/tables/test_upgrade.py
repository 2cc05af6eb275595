"""The tables and seats of each release's database, migrated on each kind of database."""

import contextlib

import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.server.db.connect import open_database
from tavla.server.db.schema import seats, tables
from tavla.server.tables import rows
from tavla.server.tables.store import TableStore

from support.accounts import ME, contents, rename
from support.released import as_released
from support.server import GUEST, HOST, TABLES, Client, Server, code

AYSE = "45026ca0c6d13337"


def test_what_the_first_revision_did_not_store_is_filled_in(location, tmp_path):
    as_released("0.1.0", location, tmp_path)
    with contextlib.closing(TableStore(open_database(location))) as store:
        with store.database.connect() as connection:
            found = connection.execute(tables.select()).all()
        for row in found:
            state = store.load(row.id)
            assert row.awaited == rows.changing_columns(state)["awaited"]
            assert (row.clock_started, state.scheme or "chained") == (
                bool(state.events),
                row.dice_source,
            )
    assert {row.awaited for row in found} == {0, rows.EITHER}
    assert {row.dice_source for row in found} == {"typed", "seeded", "chained"}


def test_a_players_seats_come_back_to_her_without_codes_or_copies_of_her_name(location, tmp_path):
    thief, old_code = "t" * 32, "an old code"
    listed, by_link = "dd6d", "906c"
    as_released(
        "0.2.0",
        location,
        tmp_path,
        f"UPDATE seats SET token_hash = x'{hashed(thief).hex()}' WHERE player_id = '{AYSE}'",
        f"UPDATE seats SET recovery_hash = x'{hashed(old_code).hex()}' WHERE level IS NULL",
        "UPDATE seats SET token_hash = NULL, recovery_hash = NULL, gone = 1, name = 'Işıl'"
        f" WHERE table_id LIKE '{by_link}%' AND seat = 1",
    )
    with Server(location) as server:
        ayse, isil = Client(server, HOST), Client(server, GUEST)
        ids = {table[:4]: table for table in ayse.listed()}
        assert (len(ids), Client(server, thief).listed()) == (3, [])
        for table in ids.values():
            refused = server.stranger().post(table, kind="recover", code=old_code)
            assert code(refused) == (403, "recovery_code")
        with server.stored.connect() as connection:
            assert "Ayşe" not in set(connection.scalars(sa.select(seats.c.name)))
        rename(ayse, "Teyze").raise_for_status()
        names = {
            one["id"][:4]: [seat["name"] for seat in one["setup"]["seats"]]
            for one in ayse.request("GET", TABLES).json()
        }
        assert names[listed] == names[by_link] == ["Teyze", "Işıl"]
        isil.request("DELETE", ME).raise_for_status()
        assert "Işıl" not in str(contents(location)["seats"])
