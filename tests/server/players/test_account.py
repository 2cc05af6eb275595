"""Choosing a name, changing it, and leaving."""

import json
import shutil
from pathlib import Path

from tavla.formats.record import read_record

from support.accounts import (
    ME,
    contents,
    link_match,
    new_device,
    new_key,
    rename,
    say,
    use_key,
)
from support.players import new_player, resign, table_for
from support.server import TABLES, TWO_PEOPLE, Client, Server, against, code

RELEASE = Path(__file__).parents[2] / "released" / "0.1.0"


def names_at(client, table):
    return [seat["name"] for seat in client.view(table)["setup"]["seats"]]


def test_a_visitor_becomes_a_player_and_a_refusal_changes_nothing(server):
    ilgin, other = server.stranger(), server.stranger()
    assert code(rename(Client(server, None), "Ilgın")) == (401, "no_token")
    assert code(ilgin.request("PUT", ME, json={"avatar": 1})) == (400, "name_empty")
    assert code(ilgin.request("GET", ME)) == (404, "no_player")
    me = rename(ilgin, " Ilgın ", avatar=11).json()
    fresh = {"rating": 1500, "experience": 0, "bot": False}
    assert me == {"id": me["id"], "name": "Ilgın", "avatar": 11, **fresh}
    assert code(rename(other, "İLGİN")) == (409, "name_taken")
    assert code(rename(ilgin, "x" * 31)) == (400, "name_long")
    assert code(rename(ilgin, "Yeni", avatar=12)) == (400, "malformed")
    assert ilgin.request("GET", ME).json() == me

    assert rename(ilgin, "ILGIN").json() == me | {"name": "ILGIN"}
    assert ilgin.request("PUT", ME, json={"avatar": 0}).json()["name"] == "ILGIN"
    rename(ilgin, "Ilgaz").raise_for_status()
    assert rename(other, "ilgin").json()["id"] != me["id"]
    assert code(rename(ilgin, "Ilgın")) == (409, "name_taken")


def test_a_new_name_reaches_only_her_seats_opposite_other_people(server):
    ayse, daan = new_player(server), new_player(server)
    by_link, listed = link_match(ayse, daan), table_for(daan, ayse)
    at_one_screen = ayse.create(TWO_PEOPLE).json()["id"]
    with daan.live(by_link) as socket:
        rename(ayse, "Ayşe Teyze").raise_for_status()
        socket.until(lambda view: view["setup"]["seats"][0]["name"] == "Ayşe Teyze")
    assert names_at(daan, by_link) == ["Ayşe Teyze", daan.name]
    assert names_at(daan, listed) == [daan.name, "Ayşe Teyze"]
    assert names_at(ayse, at_one_screen) == ["Ayşe", "Daan"]


def test_an_export_has_her_own_things_and_no_secret(server):
    ayse, daan = new_player(server), new_player(server)
    finished, running = table_for(ayse, daan), link_match(daan, ayse)
    daan.create(against(1))
    resign(daan, finished)
    say(ayse, running, "Kolay gelsin").raise_for_status()
    say(daan, running, "Dank je").raise_for_status()
    data = ayse.request("GET", f"{ME}/export").json()
    assert (data["player"]["name"], data["won"], data["history"]) == (ayse.name, 1, [1510])
    assert [(m["id"], m["you"]) for m in data["matches"]] == [(finished, [0]), (running, [1])]
    records = [read_record(json.dumps(match["record"])) for match in data["matches"]]
    assert [record.proof.secret is None for record in records] == [False, True]
    assert [remark["text"] for remark in data["remarks"]] == ["Kolay gelsin"]


def test_a_deleted_player_leaves_only_her_opponents_results(server):
    ayse, daan = new_player(server, "Silinecek Ayşe"), new_player(server)
    phone, key = new_device(ayse), new_key(ayse, "recovery")
    rated, hidden = table_for(ayse, daan), table_for(ayse, daan)
    for table in (rated, hidden):
        resign(ayse, table)
    for player in (ayse, daan):
        player.request("DELETE", f"{TABLES}/{hidden}").raise_for_status()
    by_link = link_match(ayse, daan, seats=[{"name": ayse.name}, {"invite": True}])
    alone = ayse.create([{"name": ayse.name}, {"level": 1}]).json()["id"]
    say(ayse, by_link, "Silinecek söz").raise_for_status()
    rating = daan.request("GET", ME).json()["rating"]

    assert phone.request("DELETE", ME).status_code == 204
    assert "silinecek" not in str(contents(server.database)).lower()
    assert code(daan.request("GET", f"{TABLES}/{alone}")) == (404, "unknown_table")
    assert code(daan.request("GET", f"/api/v1/players/{ayse.id}")) == (404, "unknown_player")
    assert code(use_key(server.stranger(), key)) == (403, "unknown_key")
    assert set(daan.listed()) == {rated, by_link}
    assert daan.view(by_link)["seats"][0]["gone"]
    profile = daan.request("GET", f"/api/players/{daan.id}/profile").json()
    assert (profile["won"], profile["player"]["rating"]) == (2, rating)
    assert ayse.listed() == phone.listed() == []
    again = rename(ayse, ayse.name).json()
    assert (again["id"] != ayse.id, again["rating"]) == (True, 1500)
    assert code(phone.request("GET", ME)) == (404, "no_player")


def test_the_matches_of_a_released_database_follow_their_holder(tmp_path):
    released = json.loads((RELEASE / "tables.json").read_text("utf-8"))
    seats = {table: seen["view"]["you"] for table, seen in released["tables"].items()}

    def seats_of(client):
        return {table: client.view(table)["you"] for table in client.listed()}

    with Server(shutil.copy(RELEASE / "tavla.sqlite3", tmp_path)) as host:
        guests = seats_of(host.guest)
        assert seats_of(host) == seats
        rename(host, "Ayşe").raise_for_status()
        assert seats_of(host) == seats_of(phone := new_device(host)) == seats
        assert phone.act(released["unfinished"], "throw")["roll"] == released["next_roll"]
        assert seats_of(host.guest) == guests
        assert seats_of(new_player(host)) == {}
