import contextlib
import json

import pytest

from tavla.engine import Engine

from support.matches import SLOPPY_GAME
from support.positions import START
from support.reviews import messages, reviewed
from support.server import code, eventually

DECISION = {"position": START.id, "roll": [6, 5]}
ROLLOUT = DECISION | {"plays": ["24/13", "13/2", "24/18 13/8", "13/7 13/8"]}


@pytest.mark.parametrize(("route", "plies"), [("rank", 2), ("deep", 7)])
@pytest.mark.parametrize("play", [None, "6/2"])
def test_the_listed_plays_are_judged_alike(server, route, plies, play):
    asked = {"position": START.id, "roll": [3, 1], "play": play}
    (found,) = messages(server.request("POST", f"/api/analysis/{route}", json=asked))
    assert [entry["plies"] for entry in found["plays"]] == [plies] * (4 if play else 5)


def test_more_plays_are_judged_as_the_first_ones_up_to_all(server):
    def ask(route, **more):
        asked = {"position": START.id, "roll": [2, 2], "away": [2, 4], **more}
        (found,) = messages(server.request("POST", f"/api/analysis/{route}", json=asked))
        assert found["choices"] == len(START.legal_plays("22")) > 20
        assert {entry["plies"] for entry in found["plays"]} == {2}
        return {entry["play"]: entry["equity"] for entry in found["plays"]}

    first, twenty, every = ask("rank"), ask("more", count=20), ask("more", count=10_000)
    assert (len(twenty), len(every)) == (20, len(START.legal_plays("22")))
    assert list(every.values()) == sorted(every.values(), reverse=True)
    worst = list(every)[-1]
    for some in (first, twenty, ask("rank", play=worst)):
        assert some == pytest.approx({play: every[play] for play in some}, abs=1e-5)


def test_a_position_without_a_roll_has_its_equity_at_the_score(server):
    asked = {"position": START.id, "away": [1, 2]}
    found = server.request("POST", "/api/analysis/evaluate", json=asked).json()
    expected = Engine(threads=1).evaluate(START, plies=2, away=(1, 2)).equity
    assert found["equity"] == pytest.approx(expected, abs=1e-5)
    assert found["equity"] < 2 * found["win"] - 1 - 0.05  # only the other side's mars counts


@pytest.mark.parametrize("route", ["deep", "rollout"])
def test_a_closer_look_brings_the_reasons_for_its_own_best_play(server, route):
    def fault(play):
        asked = {"position": START.id, "roll": [3, 1], "play": play}
        asked |= {"plays": ["6/2", "8/5 6/5"]} if route == "rollout" else {}
        options = {"json": asked, "headers": server.stranger().headers}
        with server.plain.stream("POST", f"/api/analysis/{route}", **options) as reply:
            first = json.loads(next(reply.iter_lines()).removeprefix("data:"))
        assert first["plays"][0]["play"] == "8/5 6/5"
        return first["fault"]

    assert fault("6/2")["reasons"][0] == {"code": "makes", "details": {"point": 5}}
    assert fault("8/5 6/5") is None


def test_rollouts_hold_up_nobody_and_end_on_hanging_up(server):
    visitor = server.stranger("203.0.113.9")

    def ask(route):
        return visitor.request("POST", f"/api/analysis/{route}", json=DECISION)

    with contextlib.ExitStack() as rollouts:
        for _ in range(4):
            asked = {"json": ROLLOUT, "headers": visitor.headers}
            rollouts.enter_context(server.plain.stream("POST", "/api/analysis/rollout", **asked))
        assert messages(ask("rank"))[0]["plays"]
        assert reviewed(visitor, SLOPPY_GAME)
        assert code(ask("deep")) == (429, "limit_engine")
    eventually(lambda: ask("deep").is_success, seconds=20)  # the rollouts would take minutes
