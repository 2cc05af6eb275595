import json
import random
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tavla.club.rating import Standing, after_match
from tavla.server.players.ratings.recount import recount_all

from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, TABLES, ServerProcess, against, code


def read(client, path):
    return client.request("GET", f"/api{path}").raise_for_status().json()


def standing(player, at=None):
    found = read(at or player, f"/v1/players/{player.id}")
    return found["rating"], found["experience"]


def test_a_rated_match_counts_once_and_deleting_it_only_hides_it(server):
    ayse, daan = new_player(server), new_player(server)
    resign(daan, table_for(ayse, daan, rated=False))
    assert (standing(ayse), standing(daan)) == ((1500, 0), (1500, 0))
    resign(daan, table := table_for(ayse, daan))
    assert (standing(ayse), standing(daan)) == ((1510, 1), (1490, 1))
    people = read(daan, f"/tables/{table}/people")
    assert (people["changes"], people["tally"]) == ([10, -10], [2, 0])
    assert read(server.stranger(), f"/tables/{table}/people")["tally"] is None

    daan.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    assert [row["change"] for row in read(server, f"/players/{ayse.id}/matches")] == [10, None]
    assert [row["score"] for row in read(server, f"/players/{daan.id}/matches")] == [[0, 2]]
    ayse.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    assert recount_all(server.stored) >= 1
    profile = read(server, f"/players/{ayse.id}/profile")
    assert (profile["before"], profile["history"], profile["marses"]) == (1500, [1510], 2)
    assert [(o["opponent"]["id"], o["won"], o["lost"]) for o in profile["opponents"]] == [
        (daan.id, 2, 0)
    ]
    ranked = [player["id"] for player in read(server, "/v1/players?limit=200")]
    assert ranked.index(ayse.id) < ranked.index(daan.id)


def test_neither_leaving_nor_moving_a_seat_sheds_a_loss(server):
    ayse, daan, other = (new_player(server) for _ in range(3))
    left = table_for(ayse, daan)
    daan.request("DELETE", f"{TABLES}/{left}").raise_for_status()
    ayse.act(left, "claim")
    moved = table_for(ayse, daan)
    other.act(moved, "recover", code=daan.post(moved, "recovery").json()["code"])
    resign(other, moved)
    assert (standing(daan)[1], standing(other)) == (2, (1500, 0))
    assert read(server, f"/players/{ayse.id}/profile")["marses"] == 1  # a forfeit is none


def test_a_rematch_is_rated_too_and_keeps_the_names(server):
    ayse, daan = new_player(server), new_player(server)
    resign(daan, table := table_for(ayse, daan))
    view = daan.act(ayse.act(table, "rematch")["rematch"], "sit", name="Somebody else")
    assert (view["rated"], view["setup"]["seats"][1]["name"]) == (True, daan.name)


def test_private_matches_are_in_the_tally_but_on_no_profile(server):
    ayse, daan = new_player(server), new_player(server)
    for seats, loser, tally in (
        (BY_LINK, ayse, [0, 1]),
        (BY_LINK, daan, [1, 1]),
        (against(1), ayse, [0, 1]),
    ):
        table = ayse.create(seats, length=1, start=START.id).json()["id"]
        for player in (ayse, daan) if seats is BY_LINK else (ayse,):
            player.act(table, "sit")
        resign(loser, table)
        assert read(ayse, f"/tables/{table}/people")["tally"] == tally
    assert read(server, f"/players/{ayse.id}/profile")["opponents"] == []
    assert read(server, f"/players/{ayse.id}/matches") == []
    assert code(server.request("GET", "/api/v1/players/%07")) == (404, "unknown_player")


def test_a_slow_table_has_no_claims_and_the_list_says_whose_turn_it_is(server):
    host, guest = server.stranger(), server.stranger()

    def turns():
        return [who.request("GET", TABLES).json()[0]["your_turn"] for who in (host, guest)]

    clock = {"delay": 5, "reserve": 60}
    assert code(host.create(slow=True, clock=clock)) == (400, "setup_slow")
    table = host.create(slow=True, start=START.id, length=1).json()["id"]
    guest.act(table, "sit")
    assert turns() == [True, False]
    host.act(table, "sit")
    guest.act(table, "link")
    assert (turns(), guest.view(table)["claim_in"]) == ([True, False], None)
    guest.act(table, "resign", player=1, points=2)
    assert turns() == [False, False]


def test_processes_that_read_at_once_count_each_result_once(postgres):
    location = postgres.new_database()
    with (
        ServerProcess(location) as first,
        ServerProcess(location) as second,
        ThreadPoolExecutor(6) as pool,
    ):
        ayse, daan = new_player(first), new_player(first)
        expected = Standing(), Standing()
        for _ in range(3):
            resign(daan, table_for(ayse, daan))
            expected = after_match(*expected, 1)
        found = set(pool.map(lambda server: standing(ayse, server), [first, second] * 3))
        assert found == {(round(expected[0].rating, 2), 3)}
        assert read(second, f"/players/{daan.id}/profile")["lost"] == 3
        assert len(read(second, f"/players/{daan.id}/matches")) == 3


def test_kills_at_the_last_play_neither_lose_nor_double_a_result(tmp_path, request):
    chance, kills = random.Random(1), request.config.getoption("--kills")
    with ServerProcess(tmp_path / "tavla.db") as server, ThreadPoolExecutor(1) as pool:
        ayse, daan = new_player(server), new_player(server)
        expected = Standing(), Standing()
        for played in range(1, kills + 1):
            table = table_for(ayse, daan)
            with daan.live(table) as socket:
                last = {"kind": "resign", "player": 1, "points": 2}
                socket.connection.send(json.dumps(last | {"sequence": socket.table["sequence"]}))
                asked = pool.submit(standing, ayse)  # so that some kills fall within the counting
                time.sleep(chance.expovariate(100))
                server.process.kill()
            wait([asked])  # closing its client now would leave it waiting for its time-out
            server.kill()
            if server.start().view(table)["phase"] != "over":
                assert standing(ayse)[1] == played - 1
                resign(daan, table)
            expected = after_match(*expected, 1)
            for player, due in zip((ayse, daan), expected, strict=True):
                assert standing(player) == (pytest.approx(due.rating, abs=0.01), played)
