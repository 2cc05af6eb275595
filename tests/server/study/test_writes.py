"""Reads write nothing, and nothing is written for a player who has been deleted."""

import asyncio

import pytest

from tavla.server.db.transactions import transaction
from tavla.server.study.routes import progress, reviews
from tavla.server.web import dependencies

from support.accounts import ME, contents
from support.matches import SLOPPY_GAME
from support.players import new_player
from support.positions import START
from support.reviews import name_as_own, opening, practise, reviewed, send
from support.server import code


def test_every_read_is_answered_while_nothing_can_be_written(own_server, gate):
    name_as_own(own_server, "Ayşe")
    done = reviewed(own_server, SLOPPY_GAME)
    waiting = send(own_server, opening(1, 2, ("Held", "Ece"))).json()["id"]
    gate.reached.wait(60)
    routes = reviews.router.routes + reviews.private_router.routes + progress.router.routes
    paths = {
        route.path.format(review_id=review)
        for route in routes
        for review in (done, waiting)
        if "GET" in route.methods
    }
    assert len(paths) > 10
    with transaction(own_server.stored):  # SQLite has one writer
        for path in paths:
            own_server.request("GET", path, params={"limit": 9, "first": 0}).raise_for_status()
        assert practise(own_server, "round")["left"] > 0


@pytest.mark.usefixtures("shallow")
@pytest.mark.parametrize("write", ["file", "table", "names", "star", "answer"])
def test_a_request_that_her_deletion_overtakes_stores_nothing(own_server, monkeypatch, write):
    async def identify_and_delete(database, sender):
        monkeypatch.undo()
        visitor = await dependencies.identify(database, sender)
        await asyncio.to_thread(player.request, "DELETE", ME)
        before.update(contents(own_server.database))
        return visitor

    player, before = new_player(own_server, "Leyla"), {}
    table, shared = own_server.table(start=START.id), reviewed(own_server, opening(1, 1))
    own_server.request("PATCH", f"/api/reviews/{shared}", json={"shared": True})
    answer = {"deck": "openings", "utc_offset": 0, "puzzle": f"{START.id}:3:1:0:0:0"}
    method, path, body = {
        "file": ("POST", "/api/v1/reviews", None),
        "table": ("POST", f"/api/tables/{table}/review", None),
        "names": ("PUT", "/api/own-names", {"names": ["Leyla"]}),
        "star": ("PUT", "/api/stars", {"review_id": shared, "game": 0, "turn": 0, "note": ""}),
        "answer": ("POST", "/api/practice/answer", answer),
    }[write]
    content = SLOPPY_GAME if write == "file" else None
    monkeypatch.setattr(dependencies, "identify", identify_and_delete)
    refusal = player.request(method, path, json=body, content=content)
    assert code(refusal)[1] in ("signed_out", "account_changed")
    assert contents(own_server.database) == before
