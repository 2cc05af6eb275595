"""The owner's link and page, and copying a club."""

import re

import pytest

from tavla.rules.errors import TavlaError
from tavla.server.db.connect import open_database
from tavla.server.db.schema.people import players
from tavla.server.owner.copying import copy_players
from tavla.server.players import store

from support.accounts import (
    ME,
    Owner,
    assert_closes,
    contents,
    new_device,
    new_key,
    rename,
    say,
    stored,
    use_key,
)
from support.command import tavla
from support.lobby import offer
from support.matches import SLOPPY_GAME
from support.players import block, new_player, resign, table_for
from support.push import PushService
from support.reviews import collection_of, finished, name_as_own, practise, reviewed
from support.seasons import new_season, played_night
from support.server import TABLES, against, code, eventually
from support.tournaments import between, do, enter, started


@pytest.fixture
def owner(own_server):
    return Owner(own_server)


def test_only_the_newest_link_from_the_terminal_makes_the_owner(own_server, owner):
    ayse, old = new_player(own_server), owner.key
    assert owner.post("club").status_code == 200
    printed = tavla(
        "owner", "--database", own_server.database, "--public-url", "https://tavla.example"
    )
    owner.key = re.fullmatch(r"https://tavla.example/#/owner/([\w-]+)\n", printed.stdout)[1]
    assert owner.post("club").status_code == 200
    routes = {"member": {"player": ayse.id, "barred": True}, "link": {"player": ayse.id}}
    routes |= {route: {} for route in ("club", "invitation", "members", "ratings")}
    for key in (old, "", new_key(ayse, "recovery"), owner.do("invitation")["code"]):
        for route, body in routes.items():  # all of these come from a loopback address
            own_server.clock.skip(60)  # for the limit on guesses
            assert code(owner.post(route, key=key, **body)) == (403, "not_owner")
    assert ayse.request("GET", ME).status_code == 200


def test_guessing_the_owners_key_is_limited_without_locking_him_out(own_server, owner):
    def ask(key):
        return guesser.request("POST", "/api/owner/club", json={"key": key})

    guesser = own_server.stranger("192.0.2.15")
    assert ask(owner.key).status_code == 200
    assert [code(ask(f"guess {n}")) for n in range(11)][-1] == (429, "limit_keys")
    assert ask(owner.key).status_code == 200


def test_the_owner_finds_renames_bars_and_helps_a_player(own_server, owner):
    isil, daan = new_player(own_server, "Işıl %100"), new_player(own_server)
    table, key = table_for(isil, daan), new_key(isil, "recovery")
    for search, found in (("İŞİL", [isil.id]), ("%", [isil.id]), ("\a", [])):
        assert [row["player"]["id"] for row in owner.do("members", search=search)] == found
    assert code(owner.post("member", player=isil.id, name=daan.name)) == (409, "name_taken")
    assert code(owner.post("member", player=isil.id, name=" ")) == (400, "name_empty")
    assert code(owner.post("link", player="0")) == (404, "unknown_player")
    owner.do("member", player=isil.id, name="Işıl")
    assert daan.view(table)["setup"]["seats"][0]["name"] == "Işıl"

    with isil.live(table) as socket:
        owner.do("member", player=isil.id, barred=True)
        assert_closes(socket)
    assert code(isil.request("GET", TABLES)) == (403, "barred")
    assert code(use_key(own_server.stranger(), key)) == (403, "barred")
    assert isil.request("POST", "/api/visitor").json()["news"] == "barred"
    own_server.plain.cookies.clear()
    owner.do("member", player=isil.id, barred=False)
    use_key(phone := own_server.stranger(), owner.do("link", player=isil.id)["code"])
    assert isil.listed() == phone.listed() == [table]


def test_a_club_by_invitation_takes_one_player_for_each(own_server, owner):
    member, guest, other = new_player(own_server), own_server.stranger(), own_server.stranger()
    owner.do("club", by_invitation=True)
    first, second = (owner.do("invitation")["code"] for _ in range(2))
    assert code(rename(guest, "Misafir")) == (403, "by_invitation")
    assert guest.create(against(1)).status_code == 201
    assert code(rename(guest, member.name, invitation=first)) == (409, "name_taken")
    assert rename(guest, "Misafir", invitation=first).status_code == 200
    assert code(rename(other, "Öteki", invitation=first)) == (403, "invitation_used")
    assert rename(new_device(member), "Eski üye").status_code == 200
    assert owner.do("club")["invitations"] == 1
    assert owner.do("club", withdraw_invitations=True)["invitations"] == 0
    assert code(rename(other, "Öteki", invitation=second)) == (403, "invitation_used")


def test_the_owner_recomputes_the_ratings(own_server, owner):
    ayse, daan = new_player(own_server), new_player(own_server)
    resign(daan, table_for(ayse, daan))
    ayse.request("GET", ME)
    with stored(own_server.database) as connection:
        store.change_player(connection, ayse.id, rating=2000)
    assert owner.do("ratings")["matches"] == 1
    assert ayse.request("GET", ME).json()["rating"] == 1510


def test_a_copy_has_every_lasting_row(own_server, owner, postgres):
    ayse, daan = new_player(own_server), new_player(own_server)
    offer(ayse, opponent=new_player(own_server).name, slow=True)
    with PushService() as service:
        own_server.settings |= service.settings
        own_server.restart()
        service.subscribe(own_server.stranger(), kinds=[])
    say(ayse, table := table_for(ayse, daan), "Rastgele").raise_for_status()
    resign(daan, table)
    new_key(new_device(ayse), "recovery")
    block(ayse, daan)
    owner.do("club", by_invitation=True)
    owner.do("ratings")
    name_as_own(ayse, "Ayşe")
    star = {"review_id": reviewed(ayse, SLOPPY_GAME), "game": 0, "turn": 0, "note": "Kapı"}
    ayse.request("PUT", "/api/stars", json=star).raise_for_status()
    practise(ayse, "answer", puzzle=practise(ayse, "next")["puzzle"]["id"])
    collection_of(ayse, "Kapı")
    finished(daan, daan.request("POST", f"/api/tables/{table}/review").json()["id"])
    night = started(ayse, ["Can"], linked=[daan, ayse], format="league")
    do(ayse, night, "table", pairing=(pairing := between(night, ayse.name, daan.name))["id"])
    enter(ayse, night, pairing, [5, 3]).raise_for_status()
    played_night(ayse, new_season(ayse), ["Can", "Emre"])
    owner.do("ratings")
    queues = {"review_jobs", "unreviewed", "outdated_reviews"}
    eventually(lambda: not any(map(contents(own_server.database).get, queues)))
    target = postgres.new_database()
    assert "Players copied: " in tavla("copy", target, "--database", own_server.database).stdout
    copied, original = contents(target), contents(own_server.database)
    for name in original.keys() - {"lobby_presence", "lobby_leases", "recounts", *queues}:
        assert copied[name] == original[name] != [], name


def test_a_copy_neither_undoes_a_deletion_nor_takes_a_name(tmp_path):
    old, new = (open_database(str(tmp_path / name)) for name in ("old", "new"))

    def add(database, name, key):
        with database.begin() as connection:
            player_id = store.add_player(connection, key, name, 0)
            store.add_device(connection, player_id, key, "", 0)
        return player_id

    ayse = add(old, "Ayşe", b"1")
    assert copy_players(old, new) == 1
    with new.begin() as connection:
        store.erase_player(connection, ayse)
    assert copy_players(old, new) == 0
    for player in ((old, "Emre", b"2"), (old, "Daan", b"3"), (new, "DAAN", b"4")):
        add(*player)
    with pytest.raises(TavlaError, match=r"nothing was copied.*'Daan'"):
        copy_players(old, new)
    with new.begin() as connection:
        assert {row.name for row in connection.execute(players.select())} == {None, "DAAN"}
        assert store.devices_of(connection, ayse) == []
    old.dispose()
    new.dispose()
