from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from tavla import Position

from support.positions import HITTER_STAYS, START
from support.server import BY_LINK, PERSON, TWO_PEOPLE, against, code

LAST_CHECKER = Position.from_points({1: 1}, {6: 15}).id


@pytest.fixture
def rolled(server):
    table = server.table(start=HITTER_STAYS.id, rolls=[(3, 1)])
    server.act(table, "throw")
    return table


def test_a_refused_play_names_its_rule_and_changes_nothing(server, rolled):
    before = server.view(rolled)
    response = server.post(rolled, kind="play", play="8/5*/4")
    assert code(response) == (400, "hit_and_run")
    assert response.json()["error"]["details"]["point"] == 5
    assert server.view(rolled) == before


def test_racing_requests_apply_once(server, rolled):
    def send(_):
        return server.post(rolled, kind="play", play="8/4", sequence=1).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(send, range(6))) == [200] + [409] * 5
    assert len(server.view(rolled)["turns"]) == 1


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"kind": "throw"}, "awaiting_play"),
        ({"kind": "throw", "dice": [6, 6]}, "dice_not_typed"),
        ({"kind": "correct_dice"}, "dice_not_typed"),
        ({"kind": "next_game"}, "awaiting_play"),
        ({"kind": "play", "play": "<b>"}, "unreadable_play"),
        ({"kind": "play", "play": 5}, "malformed"),
        ({"kind": "play", "play": "8/4", "extra": 1}, "malformed"),
        ({"kind": "resign", "player": 0, "points": 3}, "resign_points"),
        ({"kind": "resign", "player": 2, "points": 1}, "malformed"),
        ({"kind": "answer", "accept": True}, "no_offer"),
        ({"kind": "double"}, "malformed"),
        ({}, "malformed"),
    ],
)
def test_bad_actions(server, rolled, body, expected):
    assert code(server.post(rolled, **body)) == (400, expected)
    assert server.view(rolled)["sequence"] == 1


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b"[" * 4000,
        b'{"kind":"play","sequence":1,"play":"\\ud800"}',
        b'{"kind":"\\ud800"}',
    ],
    ids=range(7),
)
def test_malformed_json(server, rolled, content):
    headers = {"content-type": "application/json"}
    response = server.http.post(
        f"/api/v1/tables/{rolled}/actions", content=content, headers=headers
    )
    assert response.status_code == 400
    assert response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ({"length": 26}, "match_length"),
        ({"length": 10**30}, "match_length"),
        ({"start": "4HPwATDgc"}, "id_length"),
        ({"start": Position.from_points({6: 15}, {}).id}, "game_over"),
        ({"seats": [{"level": 5}, {"level": 5}]}, "setup_no_host"),
        ({"seats": BY_LINK, "typed_dice": True}, "setup_link"),
        ({"clock": {"delay": 10, "reserve": 60}}, "setup_clock"),
        ({"seats": BY_LINK, "start_score": [1, 0]}, "setup_score"),
        ({"seats": [PERSON]}, "malformed"),
        ({"length": "5"}, "malformed"),
        ({"teaching": 1}, "malformed"),
        ({"seats": against(True)}, "malformed"),
        ({"seats": [PERSON, {"name": "x" * 31}]}, "malformed"),
        ({"seats": BY_LINK, "clock": {"delay": 601, "reserve": 60}}, "malformed"),
        ({"seats": against(6)}, "malformed"),
        ({"seats": [PERSON, {"name": "two\nlines"}]}, "malformed"),
    ],
)
def test_bad_setups(server, setup, expected):
    before = len(server.http.get("/api/v1/tables").json())
    response = server.http.post("/api/v1/tables", json={"seats": TWO_PEOPLE} | setup)
    assert code(response) == (400, expected)
    assert len(server.http.get("/api/v1/tables").json()) == before


def test_a_setup_names_an_unknown_field_and_trims_a_name(server):
    refusal = server.create([PERSON, {"colour": "black"}]).json()["error"]
    assert refusal["details"] == {"reason": "body.seats.1.colour: Extra inputs are not permitted"}
    seats = server.create([PERSON, {"name": " Daan "}]).json()["setup"]["seats"]
    assert seats[1] == {"name": "Daan", "level": None, "invite": False}


def test_a_finished_game_takes_no_play_hint_or_take_back(server):
    table = server.table(start=LAST_CHECKER, length=1)
    server.act(table, "throw")
    assert server.act(table, "play", play="1/off")["score"] == [2, 0]
    assert code(server.post(table, kind="play", play="6/1")) == (400, "awaiting_over")
    assert code(server.post(table, "hint")) == (400, "awaiting_over")
    assert code(server.post(table, kind="take_back", player=0)) == (400, "awaiting_over")


def test_help_marks_the_match_and_leaves_the_dice(server):
    table = server.table(against(4), start=START.id, rolls=[(3, 1)])
    server.act(table, "throw")
    assert server.post(table, "tutor", play="8/5 6/5").json()["objection"] is None
    assert not server.view(table)["assisted"]
    assert server.post(table, "hint").json()["plays"][0]["play"] == "8/5 6/5"
    assert server.view(table)["assisted"]
    replies = []
    for play in ("8/5 6/5", "24/20"):
        server.act(table, "play", play=play)
        replies.append(server.view_when(table, lambda v: len(v["turns"]) == 2)["turns"][1])
        assert server.act(table, "take_back", player=0)["roll"] == [3, 1]
    assert replies[0]["roll"] == replies[1]["roll"]


def test_typed_dice_can_be_corrected_even_after_the_computer_has_played(server):
    table = server.table(against(4), typed_dice=True)
    assert code(server.post(table, kind="throw")) == (400, "dice_needed")
    assert code(server.post(table, kind="throw", dice=[7, 1])) == (400, "no_such_die")
    assert server.act(table, "throw", dice=[5, 2])["player"] == 0
    assert server.act(table, "correct_dice")["phase"] == "opening"
    server.act(table, "throw", dice=[2, 5])
    for dice, play in (([6, 5], "24/13"), ([1, 3], "8/5 6/5")):
        server.act(table, "throw", dice=dice)
        assert server.view_when(table, lambda view: view["turns"])["turns"][0]["play"] == play
        assert server.act(table, "correct_dice")["position"] == START.id


def test_watchers_get_every_event_and_hear_of_a_deletion(server, rolled):
    with server.stranger().live(rolled) as socket:
        server.act(rolled, "play", play="8/4")
        assert server.http.delete(f"/api/v1/tables/{rolled}").status_code == 204
        assert socket.hear()["table"]["event"] == "played"
        assert socket.hear()["error"]["code"] == "unknown_table"
    assert code(server.http.get(f"/api/v1/tables/{rolled}")) == (404, "unknown_table")


def test_other_sites_are_refused(server, rolled):
    for headers in ({"origin": "https://other.example"}, {"host": "other.example"}):
        assert server.http.get("/api/v1/tables", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus), server.live(rolled, origin="https://other.example"):
        pass
    assert server.http.get("/api/v1/tables", headers={"origin": server.url}).status_code == 200
