"""Text that cannot be stored is refused before any route sees it."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tavla.server.openapi import full_description
from tavla.server.study.routes.reviews import UPLOAD_PATHS

from support.players import new_player
from support.server import code

JSON = {"content-type": "application/json"}


def send(client, method, path, content=None):
    return client.server.plain.request(method, path, content=content, headers=client.headers | JSON)


def refuses(response, character):
    is_malformed = code(response) == (400, "malformed")
    return is_malformed and f"(U+{ord(character):04X})" in response.json()["error"]["message"]


def test_every_route_refuses_it_in_its_path_its_query_and_its_body(server):
    routes = full_description()["paths"]
    assert "/api/own-names" in routes
    for number, (template, methods) in enumerate(routes.items()):
        visitor, path = server.stranger(f"198.51.100.{number}"), re.sub(r"{.*?}", "1", template)
        for method in methods:
            for address in (f"{path}%00", f"{path}?name=a%00", f"{path}?%00"):
                assert refuses(send(visitor, method, address), "\0"), (method, address)
            if "requestBody" in methods[method] and path not in UPLOAD_PATHS:
                for bad in "\0\ud800":
                    for body in ({"names": ["Ali", f"a{bad}"]}, {"a": {bad: 1}}):
                        assert refuses(send(visitor, method, path, json.dumps(body)), bad), path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_surrogate_is_refused_however_it_is_encoded(server, encoding):
    content = '{"names": ["\udc00"]}'.encode(encoding, "surrogatepass")
    assert refuses(send(server.stranger(), "PUT", "/api/own-names", content), "\udc00")


def test_whole_pairs_and_text_that_only_looks_like_an_escape_pass(server):
    content = json.dumps({"names": ["Ayşe \N{GAME DIE}", "\\ud800", "\\u0000"]})
    assert send(server.stranger(), "PUT", "/api/own-names", content).status_code == 204


def test_a_header_or_a_query_cannot_carry_a_surrogate(server):
    player, encoded = new_player(server), "\ud800".encode(errors="surrogatepass")
    for name, status in (("user-agent", 200), ("cookie", 200), ("origin", 403), ("host", 403)):
        headers = player.headers | {name: encoded}
        assert server.plain.get("/api/v1/me", headers=headers).status_code == status
    assert code(player.request("GET", "/api/v1/players/%ED%A0%80")) == (404, "unknown_player")


def test_a_socket_refuses_it_in_its_address(server):
    with pytest.raises(InvalidStatus, match="403"), server.live("%00"):
        pass


def test_a_socket_refuses_it_in_a_message_and_stays_open(server):
    with server.live(server.table()) as socket:
        for bad in "\0\ud800":
            assert socket.ask({"kind": "recover", "code": bad}) == "malformed"
            assert f"U+{ord(bad):04X}" in socket.heard[-1]
