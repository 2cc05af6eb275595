import contextlib
import json

import pytest

from tavla import Position
from tavla.formats.reading import read_match
from tavla.server.common.settings import Settings

from support.command import tavla
from support.matches import SLOPPY_GAME
from support.positions import START
from support.server import BY_LINK, code, eventually

ROLLOUT = {"position": START.id, "roll": [6, 5], "plays": ["24/13", "13/2"]}


def messages(response):
    return [json.loads(event[5:]) for event in response.raise_for_status().text.split("\n\n")[:-1]]


def test_a_match_by_link_is_reviewed_only_once_it_is_over(server, tmp_path):
    table = server.table(BY_LINK, start=Position.from_points({1: 1}, {6: 15}).id, length=1)
    assert code(server.request("POST", f"/api/tables/{table}/review")) == (403, "no_help")
    server.act(table, "throw")
    server.act(table, "play", play="1/off")
    _, game, sums = messages(server.guest.request("POST", f"/api/tables/{table}/review"))
    assert game["game"]["result"] == {"winner": 0, "points": 2}
    assert [player["name"] for player in sums["players"]] == ["Ayşe", "Player 2"]
    for name in ("m.json", "m.mat"):
        assert tavla("export", table, tmp_path / name, "--database", server.database).stderr == ""
    saved = [read_match((tmp_path / name).read_bytes()) for name in ("m.json", "m.mat")]
    assert saved == [read_match(server.request("GET", f"/api/tables/{table}/mat").content)] * 2
    assert "is there already" in tavla("export", tmp_path / "m.json", tmp_path / "m.mat").stderr


def test_a_file_may_be_larger_than_a_message_but_not_than_the_limit(server):
    def upload(size):
        return server.request("POST", "/api/study/file", content=SLOPPY_GAME.ljust(size).encode())

    assert messages(upload(2 * Settings().max_message_bytes))[0]["games"] == 1
    assert code(upload(Settings().max_upload_bytes + 1)) == (413, "file_too_large")


@pytest.mark.parametrize(("route", "plies"), [("rank", 2), ("deep", 7)])
@pytest.mark.parametrize("play", [None, "6/2"])
def test_the_listed_plays_are_judged_alike(server, route, plies, play):
    asked = {"position": START.id, "roll": [3, 1], "play": play}
    (found,) = messages(server.request("POST", f"/api/study/{route}", json=asked))
    assert [entry["plies"] for entry in found["plays"]] == [plies] * 5


def test_hanging_up_ends_a_rollout_and_frees_its_place(server):
    visitor = server.stranger("203.0.113.9")

    def review():
        return visitor.request("POST", "/api/study/file", content=SLOPPY_GAME.encode())

    with contextlib.ExitStack() as rollouts:
        for _ in range(Settings().max_studies_per_visitor):
            asked = {"json": ROLLOUT, "headers": visitor.headers}
            rollouts.enter_context(server.plain.stream("POST", "/api/study/rollout", **asked))
        assert code(review()) == (429, "limit_engine")
    eventually(lambda: review().is_success, seconds=20)  # the rollouts would take minutes
