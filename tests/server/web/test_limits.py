"""Past a limit comes a refusal, and other visitors go on. The limits are lowered to reach them."""

import contextlib
import itertools
import json
import socket

import pytest

from tavla.api.errors import LimitError
from tavla.server.common.clock import Clock
from tavla.server.common.settings import Settings
from tavla.server.web.auth import Visitor
from tavla.server.web.limits import Limits

from support.positions import START
from support.server import BY_LINK, Client, Server, against, code, eventually

LOW = {
    "request_burst": 300,
    "requests_per_second": 0,
    "new_table_burst": 2,
    "new_tables_per_second": 0,
    "engine_job_burst": 2,
    "engine_jobs_per_second": 0,
    "address_factor": 2,
    "max_watchers_per_table": 2,
    "max_sockets_per_address": 4,
    "max_tables_in_memory": 3,
}


@pytest.fixture(scope="module")
def strict(tmp_path_factory, loaded_engine):  # noqa: ARG001
    with Server(tmp_path_factory.mktemp("strict") / "tavla.db", settings=LOW) as running:
        yield running


def fault(live):
    return json.loads(live.heard[0])["error"]["code"]


def test_requests_and_messages_share_one_allowance(strict):
    table, flooder = strict.table(start=START.id), strict.stranger("127.0.0.2")
    with flooder.live(table) as live:
        answers = [live.ask({"kind": "ping"}) for _ in range(300)]
    assert answers == [None] * 299 + ["limit_requests"]
    assert code(flooder.request("GET", "/health")) == (429, "limit_requests")
    assert strict.act(table, "throw")["phase"] == "play"


def test_a_visitor_is_limited_first_and_new_tokens_do_not_lift_the_limit_by_address(strict):
    careless, neighbour, third = (strict.stranger("127.0.0.3") for _ in range(3))
    assert [careless.create().status_code for _ in range(6)] == [201] * 2 + [429] * 4
    assert [neighbour.create().status_code for _ in range(2)] == [201] * 2
    assert code(refused := third.create()) == (429, "limit_new_tables")
    assert refused.headers["retry-after"].isdigit()
    assert strict.stranger("127.0.0.4").create().status_code == 201


def test_sixty_people_at_one_address_meet_no_limit_beside_one_who_does():
    limits, address = Limits(Settings(), Clock()), "192.0.2.1"
    careless = Visitor(b"careless", address)
    for limit in (limits.requests, limits.new_tables, limits.engine_jobs):
        with pytest.raises(LimitError) as refusal:
            any(map(limit.spend, itertools.repeat(careless, 100_000)))
        assert refusal.value.retry_seconds == (10 if limit is limits.new_tables else 1)
    with contextlib.ExitStack() as held:
        for person in (Visitor(bytes([n]), address) for n in range(60)):
            for _ in range(150):  # the page's files
                limits.requests.spend_for_address(address)
            for _ in range(10):
                for limit in (limits.requests, limits.new_tables, limits.engine_jobs):
                    limit.spend(person)
                held.enter_context(limits.sockets.hold(person))
            held.enter_context(limits.long_analyses.hold(person))


def test_a_refused_play_is_not_charged_as_engine_work(strict):
    table = strict.table(against(1), start=START.id, rolls=[(3, 1)])
    careless = Client(strict, strict.token, "127.0.0.7")
    strict.act(table, "throw")
    for _ in range(3):
        assert code(careless.post(table, kind="play", play="8/4", sequence=0)) == (409, "stale")
        assert careless.post(table, kind="play", play="8/1").status_code == 400
        assert careless.post(table, "tutor", play="8/1").status_code == 400
    assert careless.post(table, kind="play", play="8/4").status_code == 200


def test_engine_work_and_events(strict, monkeypatch):
    monkeypatch.setattr("tavla.server.tables.live.MAX_EVENTS", 3)
    table = strict.table(against(1), start=START.id)
    greedy = Client(strict, strict.token, "127.0.0.5")
    strict.act(table, "throw")
    assert [greedy.post(table, "hint").status_code for _ in range(2)] == [200, 200]
    assert code(greedy.post(table, "hint")) == (429, "limit_engine")
    assert code(strict.post(table, "hint")) == (429, "limit_events")


def test_a_map_of_rolls_is_engine_work(strict):
    greedy, body = Client(strict, strict.token, "127.0.0.21"), {"position": START.id}
    replies = [greedy.request("POST", "/api/analysis/rolls", json=body) for _ in range(3)]
    assert [reply.status_code for reply in replies[:2]] == [200, 200]
    assert code(replies[2]) == (429, "limit_engine")


def test_watchers_cannot_crowd_out_a_player(strict):
    table = strict.table(BY_LINK)
    with contextlib.ExitStack() as stack:
        watchers = [stack.enter_context(strict.stranger().live(table)) for _ in range(3)]
        assert fault(watchers[2]) == "limit_watchers"
        players = [stack.enter_context(strict.guest.live(table)) for _ in range(3)]
        assert (players[1].table["you"], fault(players[2])) == ([1], "limit_sockets")


def test_idle_tables_leave_memory_and_make_room(strict):
    tables = [strict.table(start=START.id) for _ in range(4)]
    thrown = strict.act(tables[3], "throw")
    with contextlib.ExitStack() as stack:
        for table in tables[:3]:
            assert stack.enter_context(strict.stranger("127.0.0.6").live(table)).table
        assert code(strict.post(tables[3], kind="throw", sequence=0)) == (429, "limit_server")
    eventually(lambda: strict.clock.skip(121) or strict.http.get("/health").json()["tables"] == 0)
    assert strict.view(tables[3]) == thrown


def test_a_reader_who_stops_reading_is_dropped_and_stalls_nobody(server):
    table = server.table(BY_LINK, start=START.id, rolls=[(2, 2)])
    server.act(table, "throw")  # doubles make a large view
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    stuck = Client(server, server.token).live(table, sock=narrow, max_queue=1, close_timeout=0)
    with stuck, server.guest.live(table) as guest:
        assert guest.table["seats"][0]["present"]
        for _ in range(2000):
            guest.ask({"kind": "ping"})
            if not guest.table["seats"][0]["present"]:
                break
            with server.stranger().live(table):  # each watcher who comes or goes sends a view
                pass
        assert not guest.table["seats"][0]["present"]
        assert guest.ask({"kind": "resign", "player": 1, "points": 2, "sequence": 1}) is None
