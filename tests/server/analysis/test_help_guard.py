"""A seated player gets no help with a live match from any route. Everyone else may study it."""

import json

import pytest

from tavla import Position

from support.accounts import contents
from support.positions import START
from support.reviews import listed
from support.server import BY_LINK, Server, code, eventually

REFUSED = (403, "live_match")


@pytest.fixture(scope="module")
def club(tmp_path_factory, server):  # noqa: ARG001
    """Its own server, since a live match would bar other tests' positions."""
    with Server(tmp_path_factory.mktemp("guard") / "tavla.db") as running:
        yield running


@pytest.fixture
def live(club):
    """The guest is to play 6-5. It is resigned afterwards."""
    table = club.table(BY_LINK, length=1, start=START.id, rolls=[(3, 1), (6, 5)])
    club.act(table, "throw")
    club.act(table, "play", play="8/5 6/5")
    yield club.guest.act(table, "throw")
    club.post(table, kind="resign", player=0, points=2)


def study(visitor, route, position, **more):
    roll = {} if route == "evaluate" else {"roll": [6, 5]}
    body = {"position": position, **roll, **more}
    return visitor.request("POST", f"/api/analysis/{route}", json=body)


def upload(visitor, content):
    return visitor.request("POST", "/api/v1/reviews", content=content)


def test_the_live_position_is_refused_at_any_score_until_the_match_is_over(club, live):
    position = Position.from_id(live["position"])
    turned = Position(position.opponent, position.mover)
    after = position.after(position.parse_play("24/13", (6, 5)))
    for player in (club, club.guest):
        for route in ("rank", "deep", "evaluate", "figures"):
            assert code(study(player, route, position.id)) == REFUSED
        assert code(study(player, "rollout", position.id, plays=["24/13"])) == REFUSED
        assert code(study(player, "more", position.id, count=20)) == REFUSED
        judged = {"play": "24/13", "equity": 0, "win": 0.5, "win_mars": 0, "lose_mars": 0}
        assert code(study(player, "reasons", position.id, plays=[judged])) == REFUSED
        assert code(study(player, "rank", position.xgid, away=[3, 4], hit_and_run=True)) == REFUSED
        assert [code(study(player, "evaluate", near.id)) for near in (turned, after)] == [
            REFUSED
        ] * 2
    assert study(club, "rank", START.id).is_success
    assert study(club.stranger(), "rank", position.id).is_success
    club.act(live["id"], "resign", player=0, points=2)
    assert study(club, "rank", position.id).is_success


def test_no_map_gives_away_the_plays_of_the_live_position(club, live):
    def mapped(visitor, position, **turn):
        return visitor.request("POST", "/api/analysis/rolls", json={"position": position} | turn)

    last_play = {"roll": [3, 1], "play": "8/5 6/5"}
    for player in (club, club.guest):
        assert code(mapped(player, live["position"])) == REFUSED
        assert code(mapped(player, live["position"], roll=[2, 1], play="13/10")) == REFUSED
        assert code(mapped(player, START.id, **last_play)) == REFUSED
        assert mapped(player, START.id, roll=[3, 1], play="24/20").is_success
    assert mapped(club.stranger(), START.id, **last_play).is_success


def test_the_live_record_is_refused_in_each_format_and_with_a_play_added(club, live):
    record = club.get(live["id"], "record").json()
    mat = club.request("GET", f"/api/tables/{live['id']}/mat").content
    longer = record | {"events": [*record["events"], {"kind": "played", "play": "24/13"}]}
    for content in (mat, json.dumps(record), json.dumps(longer)):
        assert code(upload(club.guest, content)) == REFUSED
    assert upload(club.stranger(), mat).is_success


def test_a_table_that_is_set_up_at_the_live_position_gives_no_help(club, live):
    copy = club.table(length=1, start=live["position"], rolls=[(6, 5)])
    club.act(copy, "throw")
    assert code(club.post(copy, "hint")) == REFUSED
    assert code(club.post(copy, "tutor", play="24/13")) == REFUSED
    club.act(copy, "play", play="24/13")
    assert code(club.request("POST", f"/api/tables/{copy}/review")) == REFUSED
    club.act(copy, "resign", player=0, points=2)
    eventually(lambda: copy not in str(contents(club.database)["unreviewed"]))
    assert copy not in str(listed(club))


@pytest.mark.parametrize("teaching", [False, True])
def test_at_the_starting_position_only_the_live_roll_is_refused(club, teaching):
    table = club.table(BY_LINK, length=1, start=START.id, rolls=[(6, 5)], teaching=teaching)
    assert study(club, "rank", START.id).is_success
    club.act(table, "throw")
    assert study(club, "rank", START.id).is_success == teaching
    assert study(club, "rank", START.id, roll=[2, 1]).is_success
    club.act(table, "resign", player=0, points=2)
