import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavla.club.rating import Standing, after_match
from tavla.server.players.ratings.recount import recount_all

from support.accounts import ME
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, TABLES, Client, Server, ServerProcess, against, code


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


def test_leaving_sheds_no_loss(server):
    ayse, daan = new_player(server), new_player(server)
    left = table_for(ayse, daan)
    daan.request("DELETE", f"{TABLES}/{left}").raise_for_status()
    ayse.act(left, "claim")
    assert standing(daan) == (1490, 1)
    assert read(server, f"/players/{ayse.id}/profile")["marses"] == 0  # a forfeit is none


def test_an_old_result_keeps_its_ratings_and_its_opponent(server):
    ayse, daan = new_player(server), new_player(server)
    tables = []
    for rated in (False, True, True):
        resign(daan, table := table_for(ayse, daan, rated=rated))
        tables.append(table)
    shown = [read(server, f"/tables/{table}/people")["players"][1]["rating"] for table in tables]
    listed = [row["opponent"]["rating"] for row in read(server, f"/players/{ayse.id}/matches")]
    assert shown == listed[::-1] == [1500, 1490, 1480.13]
    daan.request("DELETE", ME).raise_for_status()
    resign(ayse, table_for(ayse, namesake := new_player(server, daan.name)))
    met = read(server, f"/players/{ayse.id}/profile")["opponents"]
    assert [(one["opponent"]["name"], one["won"]) for one in met] == [("", 3), (namesake.name, 0)]


def test_on_a_full_disk_ratings_can_be_read_and_no_match_ends_uncounted(own_server):
    ayse, daan = new_player(own_server), new_player(own_server)
    unfinished = table_for(ayse, daan)
    resign(daan, table := table_for(ayse, daan))
    with own_server.stored.begin() as connection:
        for name in ("players", "devices", "results", "ratings"):
            failure = "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
            connection.exec_driver_sql(
                f"CREATE TRIGGER no_{name} BEFORE UPDATE ON {name} {failure}"
            )
    assert ayse.request("POST", "/api/visitor", json={}).json()["player"]["rating"] == 1510
    for path in ("/v1/me", "/v1/players", "/v1/lobby", f"/tables/{table}/people"):
        assert ayse.request("GET", f"/api{path}").is_success
    assert code(daan.post(unfinished, kind="resign", player=1, points=2)) == (503, "store")
    assert (daan.view(unfinished)["phase"] == "over", standing(ayse)) == (False, (1510, 1))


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


def test_matches_that_end_at_once_in_two_processes_each_count_once(postgres):
    location = postgres.new_database()
    with Server(location) as first, Server(location) as second, ThreadPoolExecutor(4) as pool:
        ayse, daan = new_player(first), new_player(first)
        tables, expected = [table_for(ayse, daan) for _ in range(4)], (Standing(), Standing())
        list(pool.map(resign, [daan, Client(second, daan.token)] * 2, tables))
        for _ in tables:
            expected = after_match(*expected, 1)
        assert standing(ayse, second) == (round(expected[0].rating, 2), 4)
        assert read(second, f"/players/{daan.id}/profile")["lost"] == 4
        assert len(read(second, f"/players/{daan.id}/matches")) == 4


@pytest.mark.thorough
def test_kills_at_the_last_play_neither_lose_nor_double_a_result(tmp_path, request):
    chance, kills = random.Random(1), request.config.getoption("--kills")
    with ServerProcess(tmp_path / "tavla.db") as server:
        ayse, daan = new_player(server), new_player(server)
        expected = Standing(), Standing()
        for played in range(1, kills + 1):
            table = table_for(ayse, daan)
            with daan.live(table) as socket:
                last = {"kind": "resign", "player": 1, "points": 2}
                socket.connection.send(json.dumps(last | {"sequence": socket.table["sequence"]}))
                time.sleep(chance.expovariate(100))
                server.process.kill()
            server.kill()
            if server.start().view(table)["phase"] != "over":
                assert standing(ayse)[1] == played - 1
                resign(daan, table)
            expected = after_match(*expected, 1)
            for player, due in zip((ayse, daan), expected, strict=True):
                assert standing(player) == (pytest.approx(due.rating, abs=0.01), played)
