import time

import pytest

from tavla import Position
from tavla.rules import events
from tavla.server.tables.model.clock import Time
from tavla.server.tables.model.state import TableState

from support.clock import Clock
from support.positions import START
from support.server import BY_LINK, Server, code, setup_of

ONE_OFF = Position.from_points({6: 14}, {6: 15}).id


@pytest.fixture
def clock(tmp_path):
    return Clock(tmp_path)


@pytest.fixture
def timed_server(tmp_path, clock, server):  # noqa: ARG001
    with Server(tmp_path / "tavla.db", clock=clock) as running:
        yield running


def test_the_delay_goes_first_and_comes_back_each_turn_and_the_reserve_each_game():
    setup = setup_of(BY_LINK, start=START.id, clock={"delay": 10, "reserve": 60})
    waiting = TableState.new(setup, b"host")
    assert waiting.charged(100).clock == (Time(10, 60),) * 2
    state = waiting.with_holder([0, 1], seed="").charged(4).after(events.Thrown((3, 1)))
    assert state.clock == (Time(6, 60), Time(10, 60))
    state = state.charged(11).after(events.Played("8/4"))
    assert state.clock == (Time(10, 55), Time(10, 60))
    state = state.after(events.Resigned(1, 1)).charged(15)
    assert state.clock == (Time(0, 50), Time(10, 60))
    state = state.after(events.ResignationAnswered(accepted=True)).charged(1000)
    assert state.clock == (Time(0, 50), Time(10, 60))
    assert state.after(events.GameStarted()).clock == (Time(10, 60),) * 2


@pytest.mark.parametrize(("start", "points"), [(START.id, 2), (ONE_OFF, 1)])
def test_a_fallen_flag_costs_two_while_a_mars_is_possible(server, start, points):
    table = server.table(BY_LINK, start=start, clock={"delay": 0, "reserve": 1})
    with server.guest.live(table) as guest:
        results = guest.until(lambda view: view["results"])["results"]
    assert results == [{"winner": 1, "points": points, "resigned": False, "forfeit": "time"}]
    assert code(server.post(table, kind="throw", sequence=0)) == (409, "stale")


def test_downtime_is_not_charged_but_time_used_before_it_is(timed_server, clock):
    table = timed_server.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    timed_server.view(table)
    clock.skip(0.3)
    before = timed_server.act(table, "throw")["clock"]["reserves"][0]
    timed_server.kill()
    clock.skip(100)
    timed_server.start().http.get("/health")
    asked = time.monotonic()
    after = timed_server.view(table)["clock"]["reserves"][0]
    assert before - (time.monotonic() - asked) <= after < 599.71


def test_a_game_is_claimed_only_from_one_who_is_away_and_holds_it_up(timed_server, clock):
    table = timed_server.table(BY_LINK, start=START.id, rolls=[(3, 1)])
    with timed_server.live(table) as host:
        assert host.table["claim_in"] is None  # it is the host's own turn
        with timed_server.guest.live(table):
            timed_server.act(table, "throw")
            timed_server.act(table, "play", play="8/4")
            clock.skip(61)
            assert host.ask({"kind": "claim", "sequence": 2}) == "no_claim"
        assert host.until(lambda view: view["claim_in"] is not None)["claim_in"] > 0
        clock.skip(60)
        timed_server.view_when(table, lambda view: view["claim_in"] == 0)
        assert host.ask({"kind": "claim", "sequence": 2}) is None
    assert (host.table["score"], host.table["results"][0]["forfeit"]) == ([2, 0], "absence")
