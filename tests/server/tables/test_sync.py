"""Two server processes on one PostgreSQL."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tavla.formats.proof import verify
from tavla.formats.record import read_record
from tavla.rules.events import Played, Thrown
from tavla.server.db.connect import open_database
from tavla.server.tables.store import Change, TableStore

import bot
from support.clock import Clock
from support.positions import START
from support.server import BY_LINK, TABLES, Server, against, code, eventually


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def club(postgres, clock, server):  # noqa: ARG001
    """They start at the same moment, so both find the database empty."""
    location = postgres.new_database()
    servers = [Server(location, settings={"claim_seconds": 1}, clock=clock) for _ in range(2)]
    with contextlib.ExitStack() as running, ThreadPoolExecutor(2) as pool:
        yield list(pool.map(running.enter_context, servers))


def play_by_link(host, guest, until):
    """Each acts on what its own socket tells it."""
    while not until(host.table):
        sequence = host.table["sequence"]
        guest.until(lambda view, sequence=sequence: view["sequence"] == sequence)
        mover, action = next((s, a) for s in (host, guest) if (a := bot.next_action(s.table)))
        assert mover.ask(action | {"sequence": sequence}) is None
        host.until(lambda view, sequence=sequence: view["sequence"] > sequence)


def kinds(server, table):
    return [event["kind"] for event in server.get(table, "record").json()["events"]]


def test_a_match_across_two_processes_outlives_one_of_them(club):
    first, second = club
    table = first.table(BY_LINK, length=1)
    with second.guest.live(table) as guest:
        with first.live(table) as host:
            play_by_link(host, guest, lambda view: len(view["turns"]) == 10)
            first.kill()
        with second.live(table) as returned:
            assert returned.table["turns"] == host.table["turns"]
            play_by_link(returned, guest, lambda view: view["phase"] == "over")
    assert verify(read_record(first.start().get(table, "record").text)) > 10


def test_a_player_at_the_other_process_is_present_and_cannot_be_claimed_from(club, clock):
    first, second = club
    table = first.table(BY_LINK, start=START.id)
    with second.guest.live(table) as guest:
        with first.live(table), first.stranger().live(table):
            guest.until(lambda view: view["seats"][0]["present"] and view["watchers"] == 1)
            clock.skip(1.2)
            assert guest.ask({"kind": "claim", "sequence": 0}) == "no_claim"
        guest.until(lambda view: not view["seats"][0]["present"])
        eventually(lambda: guest.ask({"kind": "claim", "sequence": 0}) is None)


def test_the_computer_plays_once_and_a_flag_falls_once(club):
    first, second = club
    clock = {"delay": 0, "reserve": 1}
    timed, duel = first.table(BY_LINK, start=START.id, clock=clock), first.table(against(5))
    with first.live(timed) as host, second.guest.live(timed) as guest:
        for socket in (host, guest):
            assert socket.until(lambda view: view["results"])["score"] == [0, 2]
    assert kinds(second, timed) == ["forfeited"]
    # Each look makes the second process try to play the computer's turn too.
    while len((view := second.view(duel))["turns"]) < 8 or view["awaited"] == 1:
        if action := bot.next_action(view):
            first.act(duel, **action, sequence=view["sequence"])
    assert kinds(first, duel).count("played") == len(view["turns"])


def test_a_process_that_comes_late_learns_how_long_the_clock_has_run(club):
    first, second = club
    table = first.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    first.view_when(table, lambda view: view["clock"]["reserves"][0] < 598.5)
    with second.live(table) as host:
        told = host.until(lambda view: view["clock"]["reserves"][0] < 598.5)
    assert told["clock"]["reserves"][0] > 500


def test_a_process_plays_the_computers_turn_that_another_left_undone(club):
    first, _ = club
    table = first.table(against(5), start=START.id)
    with (
        first.live(table) as socket,
        contextlib.closing(TableStore(open_database(first.database))) as dying,
    ):
        before = dying.load(table)
        after = before.after(Thrown((3, 1)), Played("8/5 6/5"))
        dying.save([Change(before, replace(after, revision=1))])
        socket.until(lambda view: len(view["turns"]) == 2)
    assert kinds(first, table) == ["thrown", "played"] * 2


def test_play_goes_on_after_the_database_restarts_and_no_time_is_lost(club, postgres):
    first, second = club
    table = first.table(BY_LINK, start=START.id, clock={"delay": 5, "reserve": 1})
    with first.live(table) as host, second.guest.live(table) as guest:
        postgres.stop()
        try:
            assert host.ask({"kind": "throw", "sequence": 0}) == "store"
            assert code(second.request("GET", TABLES)) == (503, "store")
            time.sleep(6)  # not skipped: the servers' real attempts to reconnect stop the clock
        finally:
            postgres.start()
        play_by_link(host, guest, lambda view: len(view["turns"]) == 2)
    assert kinds(second, table) == ["thrown", "played"] * 2


def test_a_match_that_is_deleted_at_one_process_is_gone_at_the_other(club):
    first, second = club
    with second.live(table := first.table()) as socket:
        first.request("DELETE", f"{TABLES}/{table}").raise_for_status()
        while (message := socket.hear())["type"] != "fault":
            pass
    assert message["error"]["code"] == "unknown_table"
