"""Two servers on one PostgreSQL."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg
import pytest

from tavla.formats.proof import verify
from tavla.formats.record import read_record
from tavla.rules.events import Played, Thrown
from tavla.server.db.connect import open_database
from tavla.server.tables.store import Change, TableStore

import bot
from support.positions import START
from support.server import BY_LINK, TABLES, Server, ServerProcess, against, code, eventually


@pytest.fixture(scope="module")
def club(postgres, clock, loaded_engine):
    options = {"database": postgres.migrated_database(), "clock": clock, "engine": loaded_engine}
    with Server(**options) as first, Server(**options) as second:
        yield first, second


@pytest.fixture
def processes(postgres, loaded_engine):  # noqa: ARG001
    """They start at the same moment, so both find the database empty."""
    location = postgres.new_database()
    with contextlib.ExitStack() as running, ThreadPoolExecutor(2) as pool:
        yield list(pool.map(running.enter_context, [ServerProcess(location) for _ in range(2)]))


def play_by_link(host, guest, until):
    """Each acts on what its own socket tells it."""
    while not until(host.table):
        seen = host.table["revision"]
        guest.until(lambda view, seen=seen: view["revision"] >= seen)
        mover = (host, guest)[host.table["awaited"] or 0]
        action = bot.next_action(mover.table) | {"sequence": mover.table["sequence"]}
        assert mover.ask(action) is None
        host.until(lambda view, seen=mover.table["revision"]: view["revision"] >= seen)


def kinds(server, table):
    return [event["kind"] for event in server.get(table, "record").json()["events"]]


def test_a_match_across_two_processes_outlives_one_of_them(processes):
    first, second = processes
    table = first.table(BY_LINK, length=1)
    with second.guest.live(table) as guest:
        with first.live(table) as host:
            play_by_link(host, guest, lambda view: len(view["turns"]) == 10)
            first.kill()
        with second.live(table) as returned:
            assert returned.table["turns"] == host.table["turns"]
            play_by_link(returned, guest, lambda view: view["phase"] == "over")
    assert verify(read_record(second.get(table, "record").text)) > 10


def test_a_player_at_the_other_process_is_present_and_cannot_be_claimed_from(club, clock):
    first, second = club
    table = first.table(BY_LINK, start=START.id)
    first.act(table, "throw")
    with second.guest.live(table) as guest:
        with first.live(table), first.stranger().live(table):
            guest.until(lambda view: view["seats"][0]["present"] and view["watchers"] == 1)
            guest.until(lambda view: view["begun"])
            assert guest.table["claim_in"] is None
            assert guest.ask({"kind": "claim", "sequence": 1}) == "no_claim"
        guest.until(lambda view: not view["seats"][0]["present"])
        eventually(lambda: clock.skip(10) or guest.ask({"kind": "claim", "sequence": 1}) is None)


def test_the_computer_plays_once_and_a_flag_falls_once(club):
    first, second = club
    clock = {"delay": 0, "reserve": 60}
    timed, duel = first.table(BY_LINK, start=START.id, clock=clock), first.table(against(5))
    with first.live(timed) as host, second.guest.live(timed) as guest:
        host.until(lambda view: view["clock"]["started"])
        first.clock.skip(60)
        for socket in (host, guest):
            assert socket.until(lambda view: view["results"])["score"] == [0, 2]
    assert kinds(second, timed) == ["forfeited"]
    # Each look makes the second process try to play the computer's turn too.
    while len((view := second.view(duel))["turns"]) < 8 or view["awaited"] == 1:
        if action := bot.next_action(view):
            first.act(duel, **action, sequence=view["sequence"])
    assert kinds(first, duel).count("played") == len(view["turns"])


def test_a_process_that_comes_late_learns_how_long_the_clock_has_run(club, clock):
    first, second = club
    table = first.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    first.guest.view(table)
    first.view_when(table, lambda view: view["clock"]["started"])
    clock.skip(100)
    with second.live(table) as host:  # the two may differ by a tick, so leave a margin
        told = host.until(lambda view: view["clock"]["reserves"][0] < 510)
    assert told["clock"]["reserves"][0] > 400


def test_a_process_plays_the_computers_turn_that_another_left_undone(club):
    first, _ = club
    table = first.table(against(5), start=START.id)
    with (
        first.live(table) as socket,
        contextlib.closing(TableStore(open_database(first.database))) as dying,
    ):
        before = dying.load(table)
        rolled = before.with_link([0], None, None)
        after = rolled.after(Thrown((3, 1)), Played("8/5 6/5"))
        dying.save([Change(before, replace(after, revision=1))])
        socket.until(lambda view: view["turns"])
        first.clock.skip(2)
        socket.until(lambda view: len(view["turns"]) == 2)
    assert kinds(first, table) == ["thrown", "played"] * 2


def test_play_goes_on_after_the_database_restarts_and_no_time_is_lost(club, postgres, clock):
    first, second = club
    table = first.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 100})
    with first.live(table) as host, second.guest.live(table) as guest:
        for socket in (host, guest):
            socket.until(lambda view: view["clock"]["started"])
        postgres.stop()
        try:
            assert host.ask({"kind": "throw", "sequence": 0}) == "store"
            for refused in (second.request("GET", path) for path in (TABLES, "/health")):
                assert (*code(refused), refused.headers["retry-after"]) == (503, "store", "5")
                assert str(postgres.port) not in refused.text
                assert "127.0.0.1" not in refused.text
            assert refused.json()["app"] == "tavla"
            assert second.request("HEAD", "/health").status_code == 503
            clock.skip(101)
            for socket in (host, guest):  # each attempt to reconnect sets the clock back
                socket.ask({"kind": "ping"})
                while socket.hear()["type"] != "table":
                    pass
        finally:
            postgres.start()
        for socket in (host, guest):
            socket.ask({"kind": "ping"})  # passes over the faults of the outage
        play_by_link(host, guest, lambda view: len(view["turns"]) == 2)
    assert kinds(second, table) == ["thrown", "played"] * 2


def test_a_locked_match_is_refused_in_time_and_the_others_go_on_meanwhile(club):
    first, _ = club
    stuck, free = (first.table(start=START.id, rolls=[(3, 1)]) for _ in range(2))
    with psycopg.connect(first.database) as locker, first.live(stuck) as socket:
        locker.execute("SELECT 1 FROM tables WHERE id = %s FOR UPDATE", [stuck])
        socket.connection.send(json.dumps({"kind": "throw", "sequence": 0}))
        first.act(free, "throw")
        first.act(free, "play", play="8/4")
        with pytest.raises(TimeoutError):  # the stuck one is still waiting
            socket.connection.recv(0)
        while (answer := socket.hear())["type"] == "table":
            pass
        assert answer["error"]["code"] == "store"
    assert first.act(stuck, "throw")["roll"] == [3, 1]


def test_a_match_that_is_deleted_at_one_process_is_gone_at_the_other(club):
    first, second = club
    with second.live(table := first.table()) as socket:
        first.request("DELETE", f"{TABLES}/{table}").raise_for_status()
        while (message := socket.hear())["type"] != "fault":
            pass
    assert message["error"]["code"] == "unknown_table"
