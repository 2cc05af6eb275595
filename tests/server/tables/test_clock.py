import time

import pytest

from tavla import Position
from tavla.rules import events
from tavla.server.tables.model import clock
from tavla.server.tables.model.clock import Time, Uptime
from tavla.server.tables.model.setup import Setup
from tavla.server.tables.model.state import TableState

from support.positions import START
from support.server import BY_LINK, Server, code, with_limits

ONE_OFF = Position.from_points({6: 14}, {6: 15}).id


def test_the_delay_goes_first_and_comes_back_each_turn_and_the_reserve_each_game():
    setup = Setup(seats=BY_LINK, start=START.id, clock={"delay": 10, "reserve": 60})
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


def test_a_frozen_server_counts_two_seconds(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(clock.time, "monotonic", lambda: now[0])
    uptime = Uptime()
    for seconds in (0.25, 3600, 0.25):
        now[0] += seconds
        uptime.tick()
    assert uptime.now() == 2.5


@pytest.mark.parametrize(("start", "points"), [(START.id, 2), (ONE_OFF, 1)])
def test_a_fallen_flag_costs_two_while_a_mars_is_possible(server, start, points):
    table = server.table(BY_LINK, start=start, clock={"delay": 0, "reserve": 1})
    with server.guest.live(table) as guest:
        results = guest.until(lambda view: view["results"])["results"]
    assert results == [{"winner": 1, "points": points, "resigned": False, "forfeit": "time"}]
    assert code(server.post(table, kind="throw", sequence=0)) == (409, "stale")


def test_downtime_is_not_charged_but_time_used_before_it_is(own_server):
    table = own_server.table(BY_LINK, start=START.id, clock={"delay": 0, "reserve": 600})
    own_server.view(table)
    time.sleep(0.3)
    before = own_server.act(table, "throw")["clock"]["reserves"][0]
    own_server.kill()
    own_server.start().http.get("/health")
    asked = time.monotonic()
    after = own_server.view(table)["clock"]["reserves"][0]
    assert before - (time.monotonic() - asked) <= after < 599.71


def test_a_game_is_claimed_only_from_one_who_is_away_and_holds_it_up(tmp_path):
    with Server(tmp_path / "tavla.db", with_limits(CLAIM_SECONDS=1)) as server:
        table = server.table(BY_LINK, start=START.id, rolls=[(3, 1)])
        with server.live(table) as host:
            assert host.table["claim_in"] is None  # it is the host's own turn
            with server.guest.live(table):
                server.act(table, "throw")
                server.act(table, "play", play="8/4")
                time.sleep(1.1)
                assert host.ask({"kind": "claim", "sequence": 2}) == "no_claim"
            assert host.until(lambda view: view["claim_in"] is not None)["claim_in"] > 0
            server.view_when(table, lambda view: view["claim_in"] == 0)
            assert host.ask({"kind": "claim", "sequence": 2}) is None
        assert (host.table["score"], host.table["results"][0]["forfeit"]) == ([2, 0], "absence")
