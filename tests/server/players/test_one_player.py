"""Only her own devices act as a player, her name is stored once, and people are told apart."""

import asyncio
import threading

import pytest
import sqlalchemy as sa

from tavla.server.db.schema import seats
from tavla.server.news.bus import Bus
from tavla.server.tables.store import TableStore
from tavla.server.web import dependencies

from support.accounts import (
    ME,
    Owner,
    assert_closes,
    contents,
    devices_of,
    link_match,
    new_device,
    new_key,
    rename,
    say,
    use_key,
)
from support.command import tavla
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, TABLES, TWO_PEOPLE, Client, Server, against, code
from support.tournaments import do, playable, read, started

OFFERS = "/api/v1/lobby/offers"


def seat_code(client, table):
    return client.request("POST", f"{TABLES}/{table}/recovery")


def remove(client, table):
    client.request("DELETE", f"{TABLES}/{table}").raise_for_status()


def name_at(client, table, seat):
    return client.view(table)["setup"]["seats"][seat]["name"]


def tables_with(server, name):
    return [table for table, rows in contents(server.database).items() if name in str(rows)]


def won_by(host, guest, name):
    """A finished match by link, at which the guest has typed this name."""
    table = host.create(start=START.id, length=1).json()["id"]
    host.act(table, "sit", seed="")
    guest.act(table, "sit", seed="", name=name)
    resign(guest, table)
    return table


def test_a_players_seat_has_no_recovery_code(server):
    ayse, guest = new_player(server), server.stranger()
    by_link = link_match(ayse, guest)
    own = [ayse.create(seats).json()["id"] for seats in (TWO_PEOPLE, against(1))]
    for table in (by_link, table_for(ayse, new_player(server)), *own):
        assert code(seat_code(ayse, table)) == (409, "player_seat")
    _, hers, his = tavla(
        "matches", "--recover", by_link, "--database", server.database
    ).stdout.splitlines()
    assert hers == f"{ayse.name} has an account: use Help back in, on the owner's page"
    assert server.stranger().act(by_link, "recover", code=his.rpartition("/")[2])["you"] == [1]
    with pytest.raises(sa.exc.IntegrityError), server.stored.begin() as connection:
        connection.execute(seats.update().filter_by(player_id=ayse.id), {"recovery_hash": b"x"})


@pytest.mark.parametrize("how", ["name", "link"])
def test_a_code_ends_when_its_seat_becomes_a_players(server, how):
    visitor, thief = server.stranger(), server.stranger()
    table = link_match(server.guest, visitor)
    made = seat_code(visitor, table).json()
    if how == "name":
        player = rename(visitor, f"Kodlu {table}").json()
    else:
        player = use_key(visitor, new_key(new_player(server))).json()
    assert code(thief.post(table, kind="recover", **made)) == (403, "recovery_code")
    assert (visitor.view(table)["you"], name_at(thief, table, 1)) == ([1], player["name"])


def test_a_seat_that_a_player_recovers_is_hers(server):
    ayse, visitor = new_player(server), server.stranger()
    table = link_match(server.guest, visitor)
    view = ayse.act(table, "recover", **seat_code(visitor, table).json())
    assert view["setup"]["seats"][1]["name"] == ayse.name
    assert code(seat_code(ayse, table)) == (409, "player_seat")


def test_her_name_is_stored_once_and_follows_her_to_matches_that_she_has_removed(either_server):
    server, ayse = either_server, either_server.stranger()
    daan = new_player(server, "Daan")
    tables = [won_by(daan, ayse, "Gizem") for _ in range(2)]
    remove(ayse, tables[0])  # before she had a name
    alone = ayse.create([{"name": "Gizem"}, {"level": 1}]).json()["id"]
    ayse.id = rename(ayse, "Gizem").json()["id"]
    tables += [won_by(daan, ayse, "Gizem") for _ in range(2)]
    remove(ayse, tables[2])
    assert tables_with(server, "Gizem") == ["players"]

    Owner(server).do("member", player=ayse.id, name="Sırlı")
    assert {name_at(daan, table, 1) for table in tables} == {name_at(ayse, alone, 0)} == {"Sırlı"}
    assert daan.get(tables[0], "record").text.count("Sırlı") == 1
    assert (tables_with(server, "Gizem"), tables_with(server, "Sırlı")) == ([], ["players"])

    ayse.request("DELETE", ME).raise_for_status()
    assert tables_with(server, "Sırlı") == []
    rename(ayse, "Yeni").raise_for_status()  # the same token is another player now
    for table in tables:
        assert (name_at(daan, table, 1), daan.view(table)["seats"][1]["deleted"]) == ("", True)
    assert [one["deleted"] for one in daan.request("GET", TABLES).json()] == [[1]] * 4
    (row,) = daan.request("GET", "/api/results").json()
    assert (row["name"], row["deleted"], row["won"]) == ("", True, 4)


def test_people_of_one_name_are_told_apart_and_a_renamed_one_is_not(either_server):
    server = either_server
    daan, ayse, other = new_player(server), new_player(server, "Ayşe"), server.stranger()
    people = [ayse, ayse, other, other, other, server.stranger()]
    tables = [won_by(daan, guest, "Ayşe") for guest in people]
    for guest, table in ((ayse, tables[0]), (other, tables[2])):
        remove(guest, table)

    def rows():
        found = daan.request("GET", "/api/results").json()
        return sorted((row["name"], row["won"]) for row in found)

    assert rows() == [("Ayşe", 1), ("Ayşe", 2), ("Ayşe", 3)]
    rename(ayse, "Teyze").raise_for_status()
    assert rows() == [("Ayşe", 1), ("Ayşe", 3), ("Teyze", 2)]
    tallies = [daan.request("GET", f"/api/tables/{t}/people").json()["tally"] for t in tables]
    assert tallies == [[2, 0]] * 2 + [[3, 0]] * 3 + [[1, 0]]


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen just after the server has looked up the next request's sender."""
    identify, due = dependencies.identify, []

    async def and_then(database, sender):
        visitor = await identify(database, sender)
        if due:
            await asyncio.to_thread(due.pop())
        return visitor

    monkeypatch.setattr(dependencies, "identify", and_then)
    return due.append


@pytest.mark.parametrize("request_", ["sit", "create", "recover", "say", "offer", "accept"])
def test_a_request_that_races_her_deletion_leaves_nothing(server, meanwhile, request_):
    ayse, daan, host = new_player(server), new_player(server), server.stranger()
    invitation, playing = host.create().json()["id"], link_match(ayse, daan)
    made, terms = seat_code(host, invitation).json(), {"length": 9, "slow": True}
    offer = daan.request("POST", OFFERS, json=terms | {"opponent": ayse.name}).json()["id"]
    send = {
        "sit": lambda: ayse.post(invitation, kind="sit", seed="", name=ayse.name),
        "create": lambda: ayse.create([{"name": ayse.name}, {"name": "Can"}]),
        "recover": lambda: ayse.post(invitation, kind="recover", **made),
        "say": lambda: say(ayse, playing, f"Ben {ayse.name}"),
        "offer": lambda: ayse.request("POST", OFFERS, json=terms),
        "accept": lambda: ayse.request("POST", f"{OFFERS}/{offer}/accept"),
    }[request_]
    meanwhile(lambda: ayse.request("DELETE", ME).raise_for_status())
    assert send().is_client_error
    assert (tables_with(server, ayse.name), ayse.listed()) == ([], [])


@pytest.mark.parametrize("request_", ["accept", "rematch"])
def test_no_table_is_made_for_an_opponent_who_has_just_deleted_herself(
    server, monkeypatch, request_
):
    ayse, daan, create = new_player(server), new_player(server), TableStore.create
    table = won_by(daan, ayse, ayse.name)
    offer = ayse.request("POST", OFFERS, json={"opponent": daan.name}).json()["id"]

    def too_late(*arguments):
        ayse.request("DELETE", ME).raise_for_status()
        return create(*arguments)

    monkeypatch.setattr(TableStore, "create", too_late)
    if request_ == "accept":
        assert daan.request("POST", f"{OFFERS}/{offer}/accept").is_client_error
    else:
        assert code(daan.post(table, kind="rematch")) == (409, "account_changed")
    assert (tables_with(server, ayse.name), daan.listed()) == ([], [table])


def test_a_seat_that_is_taken_while_she_chooses_a_name_is_hers(server, meanwhile):
    visitor, table = server.stranger(), server.guest.create().json()["id"]
    meanwhile(lambda: rename(visitor, f"Yeni {table}"))
    view = visitor.post(table, kind="sit", seed="", name="Eski").json()
    assert view["setup"]["seats"][1]["name"] == f"Yeni {table}"
    assert code(seat_code(visitor, table)) == (409, "player_seat")


def test_a_device_that_is_linked_meanwhile_takes_no_seat_that_nobody_could_use(server, meanwhile):
    phone, table = server.stranger(), server.guest.create().json()["id"]
    link = new_key(new_player(server))
    meanwhile(lambda: use_key(phone, link))
    assert code(phone.post(table, kind="sit", seed="")) == (409, "account_changed")
    assert phone.act(table, "sit")["you"] == [1]


def test_a_new_name_gives_no_time_back(own_server):
    ayse, daan = new_player(own_server), new_player(own_server)
    table = link_match(ayse, daan, start=START.id, clock={"delay": 0, "reserve": 600})
    daan.act(table, "link")
    ayse.view_when(table, lambda view: view["clock"]["running"] == 0)
    for number in range(4):
        own_server.clock.skip(0.5)  # too short for the running clock to be stored
        rename(ayse, f"Aceleci {number}").raise_for_status()
        left = ayse.view(table)["clock"]["reserves"][0]
    assert left <= 598


def test_a_barred_player_can_take_her_data_and_delete_it(server):
    ayse = new_player(server)
    table, phone = link_match(ayse, server.stranger()), new_device(ayse)
    Owner(server).do("member", player=ayse.id, barred=True)
    data = phone.request("GET", f"{ME}/export").json()
    assert (data["player"]["name"], [one["id"] for one in data["matches"]]) == (ayse.name, [table])
    assert code(rename(phone, "Başkası")) == (403, "barred")
    assert phone.request("DELETE", ME).status_code == 204
    assert tables_with(server, ayse.name) == []


def test_her_opponent_can_end_a_slow_match_for_as_long_as_she_is_barred(server):
    ayse, daan, owner = new_player(server), new_player(server), Owner(server)
    table = table_for(ayse, daan, slow=True, length=3)
    for barred in (True, False):
        owner.do("member", player=ayse.id, barred=barred)
        assert daan.view(table)["seats"][0]["gone"] == barred
    assert code(daan.post(table, kind="claim")) == (400, "no_claim")
    owner.do("member", player=ayse.id, barred=True)
    assert [daan.act(table, "claim")["phase"] for _ in range(2)] == ["next_game", "over"]
    assert code(daan.post(table, kind="rematch")) == (400, "opponent_gone")


@pytest.mark.parametrize("refusal", ["barred", "signed_out"])
def test_a_socket_cannot_act_on_what_it_missed_while_the_bus_reconnects(
    postgres, monkeypatch, refusal
):
    location, connect = postgres.new_database(), Bus._own_connection
    may_connect, waiting = threading.Event(), threading.Semaphore(0)
    listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"

    def held_up(bus):
        waiting.release()
        may_connect.wait(60)
        return connect(bus)

    with Server(location) as server:
        ayse = new_player(server)
        table = table_for(ayse, new_player(server))
        with ayse.live(table) as socket:
            monkeypatch.setattr(Bus, "_own_connection", held_up)
            with server.stored.begin() as connection:
                connection.execute(sa.text(f"SELECT pg_terminate_backend(pid) {listeners}"))
            assert waiting.acquire(timeout=60)
            with Server(location) as other:
                if refusal == "barred":
                    Owner(other).do("member", player=ayse.id, barred=True)
                else:
                    path = f"{ME}/devices/{devices_of(ayse)[0]['id']}"
                    Client(other, ayse.token).request("DELETE", path).raise_for_status()
                resigning = {"kind": "resign", "player": 0, "points": 2}
                assert socket.ask(resigning | {"sequence": socket.table["sequence"]}) == refusal
                may_connect.set()
                assert_closes(socket)


def test_a_club_by_invitation_shows_a_stranger_only_what_she_has_a_link_to(own_server):
    ayse, daan, stranger = new_player(own_server), new_player(own_server), own_server.stranger()
    table = table_for(ayse, daan)
    lists = ["/api/v1/players", f"/api/v1/players/{ayse.id}", "/api/v1/lobby"]
    lists += [f"/api/players/{ayse.id}/{part}" for part in ("profile", "matches")]
    assert {stranger.request("GET", path).status_code for path in lists} == {200}
    Owner(own_server).do("club", by_invitation=True)
    for path in lists:
        assert code(stranger.request("GET", path)) == (403, "members_only"), path
        assert code(own_server.plain.get(path)) == (403, "members_only")
        assert daan.request("GET", path).status_code == 200
    assert name_at(stranger, table, 0) == ayse.name
    assert stranger.act(ayse.create(BY_LINK).json()["id"], "sit")["you"] == [1]


def test_a_link_to_a_table_does_not_lead_a_stranger_to_its_tournament(own_server):
    ayse, daan, stranger = new_player(own_server), new_player(own_server), own_server.stranger()
    night = started(ayse, [], linked=[ayse, daan])
    table = playable(do(ayse, night, "table", pairing=playable(night)[0]["id"]))[0]["table"]
    Owner(own_server).do("club", by_invitation=True)
    people = [one.request("GET", f"/api/tables/{table}/people").json() for one in (daan, stranger)]
    assert [found["tournament"] for found in people] == [night["id"], None]
    assert read(stranger, night)["name"] == night["name"]
