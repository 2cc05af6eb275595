"""The store itself, on each kind of database."""

import contextlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest

from tavla import TavlaError
from tavla.api.errors import LockedError, StaleError, UnknownTableError
from tavla.rules.events import Helped, Played, Resigned, Thrown
from tavla.server.db import schema
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.tables.listing import results, summaries
from tavla.server.tables.store import Change, TableStore, delete_table
from tavla.table.state import TableState

from support.command import tavla
from support.positions import START
from support.server import BY_LINK, TWO_PEOPLE, against, setup_of

RELEASE = Path(__file__).parents[2] / "released" / "0.1.0"


def opened(location):
    return contextlib.closing(TableStore(open_database(str(location))))


@pytest.fixture
def store(location):
    with opened(location) as store:
        yield store


def created(store, host=b"host"):
    setup = setup_of(BY_LINK, start=START.id, clock={"delay": 5, "reserve": 60})
    store.create(state := TableState.new(setup, host).with_holder([0, 1], seed=""))
    return state


def with_events(state, *events):
    return Change(state, replace(state.after(*events), revision=state.revision + 1))


def test_a_table_comes_back_as_it_was_saved_whole_or_from_where_it_was_known(store):
    first = with_events(created(store), Thrown((1, 3)))
    second = with_events(first.after.with_holder([1], identity=b"\0\xff"), Played("8/5 6/5"))
    store.save([first])
    store.save([Change(first.after, second.after)])
    table = first.after.id
    assert store.load(table) == store.load(table, first.after) == second.after
    assert store.load(table, second.after) is second.after


@pytest.mark.parametrize("plays", [[], ["24/20"], ["24/20", "24/20"]])
def test_a_known_state_that_the_store_has_lost_is_not_built_on(store, plays):
    start = created(store)
    known = with_events(start, Thrown((1, 3)), Played("8/5 6/5")).after
    events = [event for play in plays for event in (Thrown((1, 3)), Played(play))]
    stored = replace(start.after(*events), revision=5)
    store.save([Change(start, stored)])
    assert store.load(start.id, known) == stored


def finished(store, seats, loser, *first, holders=(b"host", None)):
    state = TableState.new(setup_of(seats, start=START.id, length=1), holders[0])
    store.create(state := state.with_holder([1], identity=holders[1]))
    store.save([with_events(state, *first, Resigned(loser, 2))])
    return state.id


def test_a_list_is_paged_and_filtered_and_results_count_every_match(store):
    done = [
        finished(store, against(3), 0),
        finished(store, against(3), 1, Thrown((1, 3)), Helped()),
        finished(store, BY_LINK, 0, holders=(b"other", b"host")),
        finished(store, TWO_PEOPLE, 0, holders=(b"host", b"host")),
    ][::-1]
    going_on = created(store).id

    def listed(**page):
        return [summary.id for summary in summaries(store.database, b"host", **page)]

    assert (listed(), listed(finished=False)) == ([going_on, *done], [going_on])
    assert listed(finished=True, limit=2, offset=1) == done[1:3]
    with store.database.connect() as connection:
        assert [tuple(row.values()) for row in results(connection, b"host")] == [
            (3, "", None, False, False, 1, 1, 1),
            (None, "Ayşe", None, False, False, 1, 0, 0),
            (None, "Daan", "Ayşe", False, False, 0, 1, 0),
        ]


def test_one_stale_change_undoes_its_whole_batch(store):
    fresh, stale = (with_events(created(store), Thrown((1, 3))) for _ in range(2))
    store.save([stale])
    with pytest.raises(StaleError):
        store.save([fresh, stale])
    assert store.load(fresh.before.id) == fresh.before


def test_of_racing_batches_exactly_one_is_stored(store):
    tables = [created(store) for _ in range(4)]

    def race(die):
        with contextlib.suppress(StaleError, LockedError):
            store.save([with_events(t, Thrown((die, die))) for t in tables[:: (-1) ** die]])
            return die

    with ThreadPoolExecutor(6) as pool:
        (winner,) = filter(None, pool.map(race, range(1, 7)))
    assert {store.load(table.id).events for table in tables} == {(Thrown((winner, winner)),)}


def test_visitors_list_their_own_tables_and_a_deleted_one_is_gone_whole(store):
    own, other = created(store), created(store, b"other")
    store.save([with_events(other, Thrown((1, 3)))])
    assert [summary.id for summary in summaries(store.database, b"host")] == [own.id]
    with transaction(store.database) as connection:
        delete_table(connection, other.id)
    with pytest.raises(UnknownTableError):
        store.load(other.id)
    with store.database.connect() as connection:
        assert connection.execute(schema.events.select()).all() == []


def test_a_released_sqlite_store_is_copied_whole_and_only_once(postgres, tmp_path):
    source, target = shutil.copy(RELEASE / "tavla.sqlite3", tmp_path), postgres.new_database()
    tables = json.loads((RELEASE / "tables.json").read_text("utf-8"))["tables"]
    first, again = (tavla("copy", target, "--database", source).stdout for _ in range(2))
    assert f"copied: {len(tables)}. There already: 0. Not copied: 0." in first
    assert f"copied: 0. There already: {len(tables)}." in again
    with opened(source) as old, opened(target) as new:
        assert [new.load(table) for table in tables] == [old.load(table) for table in tables]
        assert [*summaries(new.database, None)] == [*summaries(old.database, None)]


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://tavla@127.0.0.1:{port},127.0.0.1:{port}/{name}",
        "postgresql://tavla@{quoted}:{port}/{name}",
        "postgres:///{name}?host={folder}&port={port}&user=tavla",
        "postgresql+psycopg://tavla:a%2Fb%25c@127.0.0.1:{port}/{name}",
    ],
)
def test_the_urls_of_libpq_open(postgres, form):
    name, folder = postgres.new_database().rpartition("/")[2], postgres.folder
    url = form.format(name=name, port=postgres.port, folder=folder, quoted=quote(folder, safe=""))
    with opened(url) as store:
        assert store.revisions() == {}


def test_a_postgresql_that_cannot_be_used_is_named_without_its_password(postgres):
    location = postgres.url("absent").replace("tavla@", "tavla:hunter2@")
    with pytest.raises(TavlaError, match=r"cannot open .*absent.* does not exist") as refusal:
        open_database(location)
    assert "hunter2" not in str(refusal.value)
