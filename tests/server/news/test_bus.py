import asyncio
import contextlib

import psycopg
import pytest

from tavla.server.db.connect import open_database
from tavla.server.db.transactions import write
from tavla.server.news.bus import Bus, News, announce

from support.loop import run_async


@contextlib.asynccontextmanager
async def process(location, about=None):
    """A database with its bus, and the queue of the news about tables that it hears."""
    database, heard = open_database(location), asyncio.Queue()
    with (bus := Bus(database)).listening("table", about, heard.put_nowait), bus.running():
        if location.startswith("postgresql"):
            assert await heard.get() == News("table")  # it has connected
        yield database, heard
    database.dispose()


def test_a_listener_hears_once_of_her_own_id_and_only_after_a_commit(location):
    def refused(connection):
        announce(connection, News("table", "a", 1))
        raise ValueError("no")

    async def work():
        async with process(location, "a") as (database, heard):
            with pytest.raises(ValueError, match="no"):
                await write(database, refused)
            for news in (News("table", "b", 2), News("talk", "a"), News("table", "a", 3)):
                await write(database, lambda c, news=news: announce(c, news))
            return [heard.get_nowait() for _ in range(heard.qsize())]

    assert run_async(work()) == [News("table", "a", 3)]


def test_another_process_hears_much_news_in_order_and_after_a_gap_of_anything(postgres):
    location = postgres.migrated_database()
    news = [News("table", f"{number:064}", "x" * 198) for number in range(200)]

    async def work():
        async with process(location) as (database, _), process(location) as (_, heard):
            with psycopg.connect(location, autocommit=True) as other:
                other.execute("NOTIFY tavla_news, 'hello'")
                await write(database, lambda connection: announce(connection, *news))
                assert [await heard.get() for _ in news] == news
                other.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                    " WHERE datname = current_database() AND query LIKE 'LISTEN%'"
                )
            assert await heard.get() == News("table")

    run_async(work())
