import json
import subprocess
import sys

import pytest

from tavla import Position
from tavla.api.errors import error_body
from tavla.rules.errors import TavlaError

from support.loop import run_async
from support.phone import Phone
from support.positions import START
from support.reviews import messages

ENDING = Position.from_points({7: 1, 6: 2, 3: 2}, {6: 3, 2: 3})
TURN = {"position": START.id, "roll": [3, 1]}
START_OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N::W"
BEST = {"play": "8/5 6/5", "equity": 0.2, "win": 0.55, "win_mars": 0.2, "lose_mars": 0.1}
WITHOUT_ENGINE = [
    ("/api/rules/turn", TURN),
    ("/api/rules/why", TURN | {"taken": [], "source": 13, "target": 12}),
    ("/api/rules/why", TURN | {"taken": [[8, 3]], "source": 6}),
    ("/api/analysis/read", {"text": f"Position ID: {START.id}"}),
    ("/api/analysis/ids", TURN | {"away": [1, 4]}),
]


def on_device(route, body, items=None):
    """The reply, or the messages of a stream, of which at most so many are waited for."""

    async def scenario():
        tab, heard = Phone().tab(), []
        if items is None:
            return await tab.ask(f"POST {route}", body, heard.append) or heard
        stream = tab.stream(f"POST {route}", body)
        return [await stream.get() for _ in range(items)]

    return run_async(scenario())


@pytest.mark.parametrize(
    ("route", "body"),
    [
        *WITHOUT_ENGINE,
        ("/api/analysis/evaluate", {"position": START.id, "away": [2, 5], "hit_and_run": True}),
        ("/api/analysis/evaluate", {"position": ENDING.id}),
        ("/api/analysis/figures", TURN | {"play": "13/9"}),
        ("/api/analysis/figures", {"position": Position.from_points({13: 9, 6: 6}, {7: 1}).id}),
        ("/api/analysis/rolls", {"position": ENDING.id}),
        ("/api/analysis/rolls", TURN | {"play": "6/2", "away": [2, 5]}),
        ("/api/analysis/reasons", TURN | {"plays": [BEST, BEST | {"play": "6/2", "equity": 0}]}),
    ],
)
def test_a_reply_is_the_servers(server, route, body):
    assert on_device(route, body) == server.request("POST", route, json=body).json()


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/api/analysis/rank", TURN),
        ("/api/analysis/rank", TURN | {"play": "6/2", "away": [1, 2]}),
        ("/api/analysis/more", TURN | {"count": 20}),
        ("/api/analysis/deep", TURN | {"play": "24/20"}),
        (
            "/api/analysis/rollout",
            TURN | {"position": ENDING.id, "plays": ["6/2", "7/6 3/off"], "play": "6/2"},
        ),
    ],
)
def test_a_whole_stream_is_the_servers(server, route, body):
    expected = messages(server.request("POST", route, json=body))
    assert len(expected) == (36 if "plays" in body else 1)
    assert on_device(route, body) == expected


def test_a_rollout_from_the_start_begins_as_the_servers(server):
    route, body = "/api/analysis/rollout", TURN | {"plays": ["8/5 6/5"]}
    with server.plain.stream("POST", route, json=body, headers=server.stranger().headers) as reply:
        first = json.loads(next(reply.iter_lines()).removeprefix("data:"))
    assert on_device(route, body, items=1) == [first]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/api/rules/turn", TURN | {"roll": [7, 1]}),
        ("/api/analysis/read", {"text": "nothing"}),
        ("/api/analysis/evaluate", {"position": "?"}),
        ("/api/analysis/rolls", TURN),
        ("/api/analysis/rank", TURN | {"play": "24/13"}),
        ("/api/analysis/figures", TURN | {"play": "24/13"}),
        ("/api/analysis/ids", TURN | {"roll": [7, 1]}),
        ("/api/analysis/rollout", TURN | {"plays": ["24/13"]}),
        ("/api/analysis/rollout", TURN | {"plays": []}),
        ("/api/analysis/more", TURN | {"count": 0}),
        ("/api/analysis/reasons", TURN | {"plays": [BEST | {"play": "24/13"}]}),
    ],
)
def test_a_refusal_is_the_servers(server, route, body):
    with pytest.raises(TavlaError) as caught:
        on_device(route, body)
    assert error_body(caught.value) == server.request("POST", route, json=body).json()


def test_a_diagram_is_the_servers(server):
    query = {"position": START.id, "roll": "31", "play": "8/5 6/5", "dark": True}
    expected = server.request("GET", "/api/analysis/diagram", params=query)
    file = run_async(Phone().tab().ask("GET /api/analysis/diagram", **query))
    assert file == (expected.content, expected.headers["content-type"])


def test_the_rules_are_answered_without_the_engine():
    program = f"""
import asyncio, json, sys
from tavla.device.answers import answer
from tavla.device.core import Device
from tavla.device.routing import Request
for route, body in {WITHOUT_ENGINE}:
    request = Request("POST " + route, {{}}, json.dumps(body))
    assert asyncio.run(answer(Device(None, None, None), request, None))
assert not {{"numpy", "tavla.engine"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_an_opengammon_id_loads_the_pack_with_its_reader():
    tab = Phone().tab()
    for text, packs in [(START.id, set()), (START_OGID, {"study"})]:
        assert run_async(tab.ask("POST /api/analysis/read", {"text": text}))["id"] == START.id
        assert tab.packs == packs
