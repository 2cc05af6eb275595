import collections
import itertools
import shutil

import pytest
import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.server.db.schema import seats, tables

from support.browser import DESKTOP, Profile, Visitor
from support.clock import SkippingClock
from support.server import TABLES, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory, loaded_engine):
    """The browsers' server. It keeps its port, since a browser's cache goes by the address."""
    with Server(tmp_path_factory.mktemp("browsers") / "tavla.db", engine=loaded_engine) as running:
        yield running


@pytest.fixture
def renew(server, tmp_path):
    """Start `server` again for this test alone: empty or on a copy, and with these settings."""
    usual, numbers = (server.database, server.settings, server.clock), itertools.count()

    def start_on(database, settings, clock):
        server.stop()
        server.database, server.settings, server.clock = database, settings, clock
        return server.start()

    def start_anew(copy_of=None, **settings):
        database = tmp_path / f"{next(numbers)}.db"
        if copy_of:
            shutil.copy(copy_of, database)
        return start_on(Server(database).database, settings, SkippingClock())

    yield start_anew
    start_on(*usual)


@pytest.fixture
def own_server(renew):
    return renew()


@pytest.fixture(scope="session")
def idle_profiles():
    """By whether they have touch, and a clock."""
    return collections.defaultdict(list)


def leave_running_clocks(server):
    """Those that earlier tests have left to the two usual visitors would show on every screen."""
    query = sa.select(seats.c.table_id).join(tables).where(tables.c.clock_reserve.is_not(None))
    for client in (server, server.guest):
        with server.stored.connect() as connection:
            held = connection.scalars(query.where(seats.c.identity == hashed(client.token))).all()
        for table in held:
            client.request("DELETE", f"{TABLES}/{table}")


@pytest.fixture
def visit(browser, server, idle_profiles, request):
    """Open a page in a profile with nothing stored. A console error fails the test.

    With `clock` it has Playwright's clock. With `options`, which are those of a Playwright
    context, the profile is new and so has no cache.
    """
    if "renew" in request.fixturenames:
        request.getfixturevalue("renew")  # so that it outlives the pages
    leave_running_clocks(server)
    visitors = []

    def open_page(device=DESKTOP, at=server, url=None, clock=False, options=None, **person):
        url = url or at.url
        idle = idle_profiles["has_touch" in device, clock]
        if url != server.url or options:
            idle = None
        profile = idle.pop() if idle else Profile(browser, url, clock, **device | (options or {}))
        visitors.append((visitor := Visitor(profile, at, device, url=url, **person), idle))
        return visitor

    yield open_page
    problems = [problem for visitor, _ in visitors for problem in visitor.problems]
    for visitor, idle in reversed(visitors):
        if idle is None:
            visitor.context.close()
        else:
            visitor.hand_back()
            idle.append(visitor.profile)
    assert problems == []
