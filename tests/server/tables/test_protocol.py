import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosedError

from tavla.server.web.limits import MAX_MESSAGE_BYTES
from tavla.table.schemas import TableView

from support.positions import START
from support.server import BY_LINK, TABLES, code

ROOT = Path(__file__).parents[3]
PLAY = {"kind": "play", "play": "8/5 6/5", "sequence": 1}


@pytest.fixture
def rolled(server):
    table = server.table(BY_LINK, start=START.id, rolls=[(3, 1)])
    server.act(table, "throw")
    server.guest.view_when(table, lambda view: view["begun"])
    return table


def bot(address):
    command = [sys.executable, ROOT / "examples" / "bot.py", address]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_the_example_bot_plays_a_match_against_the_computer(server):
    table = re.search(r"Match (\w+) ended", bot(server.url).communicate(timeout=120)[0])[1]
    assert max(server.view(table)["score"]) >= 3


def test_a_play_reaches_the_opponent_and_only_the_mover_gets_the_steps(server, rolled):
    with server.live(rolled) as host, server.guest.live(rolled) as guest:
        assert (bool(host.table["choices"]), guest.table["choices"]) == (True, None)
        assert host.ask(PLAY) is None
        assert host.table["awaited"] == 1
        assert guest.until(lambda table: table["turns"])["turns"][0]["play"] == "8/5 6/5"
        assert host.ask(PLAY) == "stale"
        assert host.ask({"kind": "throw", "sequence": 2}) == "not_your_turn"
        assert host.ask({"kind": "ping"}) is None
    assert server.view(rolled)["sequence"] == 2


def test_presence(server, rolled):
    def present(table):
        return [seat["present"] for seat in table["seats"]], table["watchers"]

    with server.live(rolled) as host:
        assert present(host.table) == ([True, False], 0)
        with server.guest.live(rolled), server.stranger().live(rolled):
            host.until(lambda table: present(table) == ([True, True], 1))
        host.until(lambda table: present(table) == ([True, False], 0))


REFUSED = [
    ("guest", PLAY, "not_your_turn"),
    ("guest", {"kind": "resign", "player": 0, "points": 2, "sequence": 1}, "not_your_seat"),
    ("watcher", PLAY, "not_seated"),
    ("host", PLAY | {"sequence": 0}, "stale"),
    ("host", PLAY | {"sequence": 2}, "stale"),
    ("host", PLAY | {"play": "8/5"}, "both_dice"),
    ("host", {"kind": "claim", "sequence": 1}, "no_claim"),
    ("host", {"kind": "sit", "seed": "not hex"}, "malformed"),
    ("host", {"kind": "play", "play": "8/4"}, "malformed"),
    *[
        ("host", text, "malformed")
        for text in ("", "{", "[]", "null", "[" * 4000, b"\xff", '{"kind": "\\ud800"}')
    ],
]


def test_a_refused_message_changes_nothing(server, rolled):
    before = server.view(rolled)["revision"]
    visitors = {"host": server, "guest": server.guest, "watcher": server.stranger()}
    for name, visitor in visitors.items():
        with visitor.live(rolled) as socket:
            for _, message, refusal in (case for case in REFUSED if case[0] == name):
                assert socket.ask(message) == refusal, message
            assert socket.ask({"kind": "ping"}) is None
    assert server.view(rolled)["revision"] == before


def test_an_oversized_frame_or_body_is_refused(server, rolled):
    padded = json.dumps(PLAY) + " " * MAX_MESSAGE_BYTES
    with server.live(rolled) as socket, pytest.raises(ConnectionClosedError, match="1009"):
        socket.ask(padded)
    for content in (padded, (letter.encode() for letter in padded)):
        response = server.http.post(f"{TABLES}/{rolled}/actions", content=content)
        assert code(response) == (413, "limit_size")
    assert server.view(rolled)["sequence"] == 1


def test_a_socket_to_no_table_is_told_so(server):
    with server.live("0" * 20) as socket:
        assert json.loads(socket.heard[0])["error"]["code"] == "unknown_table"


def test_the_socket_sends_what_openapi_and_the_manual_describe(server, rolled):
    description = server.http.get("/api/v1/openapi.json").json()
    assert all(path.startswith(("/api/v1/", "/health")) for path in description["paths"])
    with server.live(rolled) as socket:
        assert TypeAdapter(TableView).validate_python(socket.table, extra="forbid")
    assert set(description["components"]["schemas"]["TableView"]["required"]) == set(socket.table)
    actions = description["paths"][f"{TABLES}/{{table_id}}/actions"]["post"]["requestBody"]
    kinds = actions["content"]["application/json"]["schema"]["discriminator"]["mapping"]
    manual = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    assert [name for name in (*socket.table, *kinds) if f"`{name}`" not in manual] == []


def test_every_answer_has_a_strict_policy(server):
    for path in ("/", "/js/main.js", "/nowhere", TABLES):
        policy = server.http.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'self'")
        assert "unsafe" not in policy
