import contextlib

import pytest

from tavla import Position
from tavla.rules import events
from tavla.server.db.connect import open_database
from tavla.server.tables.store import TableStore
from tavla.table.clock import Time
from tavla.table.state import TableState

from support.news import page_of
from support.positions import START
from support.server import BY_LINK, code, eventually, setup_of

ONE_OFF = Position.from_points({6: 14}, {6: 15}).id


def test_the_delay_goes_first_and_comes_back_each_turn_and_the_reserve_each_game():
    setup = setup_of(BY_LINK, start=START.id, clock={"delay": 10, "reserve": 60})
    waiting = TableState.new(setup, b"host")
    assert waiting.charged(100).clock == (Time(10, 60),) * 2
    seated = waiting.with_holder([0, 1], seed="")
    assert seated.charged(100).clock == (Time(10, 60),) * 2
    state = seated.with_game_begun().charged(4).after(events.Thrown((3, 1)))
    assert state.clock == (Time(6, 60), Time(10, 60))
    state = state.charged(11).after(events.Played("8/4"))
    assert state.clock == (Time(10, 55), Time(10, 60))
    state = state.after(events.Resigned(1, 1)).charged(15)
    assert state.clock == (Time(0, 50), Time(10, 60))
    state = state.after(events.ResignationAnswered(accepted=True)).charged(1000)
    assert state.clock == (Time(0, 50), Time(10, 60))
    assert state.after(events.GameStarted()).charged(1000).clock == (Time(10, 60),) * 2


@pytest.mark.parametrize(("start", "points"), [(START.id, 2), (ONE_OFF, 1)])
def test_a_fallen_flag_costs_two_while_a_mars_is_possible(clocked_server, start, points):
    server = clocked_server
    table = server.table(BY_LINK, start=start, clock={"delay": 0, "reserve": 60})
    with server.live(table), server.guest.live(table) as guest:
        guest.until(lambda view: view["clock"]["started"])
        server.clock.skip(60)
        results = guest.until(lambda view: view["results"])["results"]
    assert results == [{"winner": 1, "points": points, "resigned": False, "forfeit": "time"}]
    assert code(server.post(table, kind="throw", sequence=0)) == (409, "stale")


def test_a_clock_starts_once_both_are_looking_and_then_decides_alone(own_server):
    guest = own_server.guest
    table = own_server.create(start=START.id, clock={"delay": 0, "reserve": 60}).json()["id"]
    own_server.act(table, "sit")
    guest.act(table, "sit")
    guest.act(table, "link")
    with guest.live(table) as waiting, own_server.live(table, "?hidden=true"):
        own_server.clock.skip(100)
        assert waiting.ask({"kind": "claim", "sequence": 0}) == "no_claim"
        view = guest.view(table)
        assert (view["clock"]["running"], view["clock"]["reserves"]) == (None, [60, 60])
        assert (view["claim_in"], view["seats"][0]["present"]) == (None, False)
        with own_server.live(table):
            assert waiting.until(lambda view: view["clock"]["started"])["clock"]["running"] == 0
    own_server.clock.skip(50)
    assert code(guest.post(table, kind="claim")) == (400, "no_claim")
    own_server.clock.skip(10)
    assert guest.view_when(table, lambda view: view["results"])["results"][0]["forfeit"] == "time"


def test_a_restart_neither_charges_the_downtime_nor_refunds_the_turn(own_server):
    table = own_server.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    own_server.guest.view(table)  # programs without a socket meet by their requests
    own_server.view_when(table, lambda view: view["clock"]["started"])
    own_server.clock.skip(100)
    with contextlib.closing(TableStore(open_database(str(own_server.database)))) as store:
        eventually(lambda: store.load(table).elapsed >= 100)
    own_server.stop()
    own_server.clock.skip(300)
    assert 450 < own_server.start().view(table)["clock"]["reserves"][0] <= 500
    own_server.act(table, "throw")
    own_server.stop()
    assert 450 < own_server.start().view(table)["clock"]["reserves"][0] <= 500


def test_her_other_pages_hear_that_a_clock_has_started_and_where_one_runs(own_server):
    host, guest = own_server, own_server.guest
    table = host.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    unclocked = host.table(BY_LINK, start=START.id)

    def running():
        return guest.request("GET", "/api/turns").json()["running"]

    with host.live(unclocked), guest.live(unclocked) as seen:
        seen.until(lambda view: view["begun"])
    with page_of(guest) as page, host.live(table):
        page.follow(1, "turns")
        assert running() == []
        with guest.live(table):
            assert page.next(1)["detail"] == table
        assert running() == [table]  # though it is the host's turn
        host.act(table, "resign", player=0, points=2)
        assert running() == []
