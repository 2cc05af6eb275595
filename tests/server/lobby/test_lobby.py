import json
import time

import pytest

from tavla.server.db.connect import open_database
from tavla.server.db.schema import tables
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players

from support.accounts import Owner
from support.lobby import (
    LOBBY,
    OFFERS,
    accept,
    hear,
    in_lobby,
    listed,
    offer,
    read,
    remove,
)
from support.news import page_of
from support.players import new_player, resign, table_for, throw_for_the_start
from support.server import TABLES, Client, code


def change(server, statement):
    database = open_database(str(server.database))
    with database.begin() as connection:
        connection.execute(statement)
    database.dispose()


def test_programs_meet_without_a_socket_and_play_a_rated_match(club):
    maker, taker, late = (new_player(club) for _ in range(3))
    made, other = offer(maker, length=1, rated=True), offer(maker, length=3)
    slow, takers = offer(maker, slow=True), offer(taker)
    assert made["id"] in listed(Client(club, None))
    table = accept(taker, made).raise_for_status().json()
    assert (table["you"], table["rated"], table["setup"]["length"]) == ([1], True, 1)
    assert read(maker, made).items() >= {"state": "taken", "table": table["id"]}.items()
    assert [read(maker, o)["state"] for o in (other, takers, slow)] == ["ended", "ended", "open"]
    assert code(accept(late, made)) == code(remove(maker, made)) == (409, "offer_taken")
    assert code(accept(late, other)) == (409, "offer_ended")
    assert code(late.post(table["id"], kind="sit")) == (403, "seat_taken")
    for player in (maker, taker):
        player.act(table["id"], "sit")
    throw_for_the_start(table["id"], maker, taker)
    assert table["id"] in listed(late)
    resign(maker, table["id"])
    assert table["id"] not in listed(late)
    assert taker.request("GET", "/api/v1/me").json()["rating"] == 1510


def test_a_challenge_is_between_its_two_players(club):
    maker, father, other = new_player(club), new_player(club, "İsmail Amca"), new_player(club)
    with in_lobby(father, "?brief=true") as socket:
        first = offer(maker, opponent="ismail amca")
        assert hear(socket, "yours", first["id"])["offers"] == [first]
    made = offer(maker, opponent=father.name, slow=True)
    assert read(father, first)["state"] == "ended"
    assert made["id"] not in listed(other)
    assert code(accept(other, made)) == code(remove(other, made)) == (404, "offer_ended")
    remove(father, made).raise_for_status()
    assert read(maker, made)["state"] == "declined"
    assert code(accept(father, made)) == (409, "offer_ended")
    assert accept(father, offer(maker, opponent=father.name, slow=True)).json()["setup"]["slow"]


def test_bad_offers_are_refused(club):
    player, other = new_player(club), new_player(club)
    for terms, refusal in (
        ({"length": 0}, (400, "match_length")),
        ({"length": "5"}, (400, "malformed")),
        ({"slow": True, "clock": {"delay": 5, "reserve": 5}}, (400, "setup_slow")),
        ({"opponent": "no\abody"}, (404, "unknown_player")),
        ({"opponent": player.name}, (400, "own_offer")),
    ):
        assert code(player.request("POST", OFFERS, json=terms)) == refusal
    made = [offer(player) for _ in range(10)]
    assert code(player.request("POST", OFFERS, json={})) == (409, "too_many_offers")
    assert code(accept(player, made[0])) == (400, "own_offer")
    assert code(accept(club.stranger(), made[0])) == (404, "no_player")
    assert code(accept(other, {"id": "%07"})) == (404, "offer_ended")
    assert code(remove(other, made[0])) == (403, "offer_not_yours")
    change(club, offers.update().filter_by(maker_id=player.id).values(expires_at=time.time()))
    assert code(accept(other, made[0])) == (409, "offer_ended")
    flood = [player.request("POST", OFFERS, json={"opponent": other.name}) for _ in range(30)]
    assert code(flood[-1]) == (429, "limit_offers")


@pytest.mark.parametrize("gone", [{"barred": True}, {"name": None, "name_key": None}])
def test_barred_and_deleted_players_are_in_no_list(club, gone):
    player, other = new_player(club), new_player(club)
    table, made = table_for(player, other), offer(player)
    offer(player, opponent=other.name)
    with in_lobby(player):
        assert listed(other).count(player.id) == 4
        change(club, players.update().filter_by(id=player.id).values(gone))
        assert player.id not in listed(other)
        assert table not in listed(other)
        assert code(accept(other, made)) == (404, "offer_ended")
    challenge = other.request("POST", f"{LOBBY}/offers", json={"opponent": player.name})
    assert code(challenge) == (404, "opponent_barred" if "barred" in gone else "unknown_player")


def test_link_matches_and_abandoned_ones_are_not_listed(club):
    table, by_link = table_for(new_player(club), new_player(club)), club.create().json()["id"]
    for player in (club, club.guest):
        player.act(by_link, "sit")
    club.act(by_link, "throw")
    assert table in listed(club)
    change(club, tables.update().filter_by(id=table).values(updated_at=time.time() - 3600))
    assert table not in listed(club)
    assert by_link not in listed(club)


def test_a_table_is_listed_once_both_have_sat_down(club):
    maker, taker = new_player(club), new_player(club)
    table = accept(taker, offer(maker)).json()["id"]
    taker.act(table, "sit")
    assert table not in listed(club)
    seated = [who.request("GET", TABLES).json()[0]["seated"] for who in (maker, taker)]
    assert seated == [False, True]
    maker.act(table, "sit")
    assert table in listed(club)


def test_a_club_by_invitation_shows_its_lobby_to_no_stranger(own_server):
    member, stranger = new_player(own_server), own_server.stranger()
    made = offer(member)
    with in_lobby(stranger) as socket:
        Owner(own_server).do("club", by_invitation=True)
        assert hear(socket, "fault")["error"]["code"] == "members_only"
        with in_lobby(member) as inside:
            hear(inside, "offers", later := offer(member)["id"])
        socket.send('{"kind": "ping"}')
        assert json.loads(socket.recv(60)) == {"type": "done"}
    for path in (LOBBY, f"{OFFERS}/{made['id']}"):
        assert code(stranger.request("GET", path)) == (403, "members_only")
    with page_of(stranger) as page:
        assert page.ask("follow", channel=1, topic="lobby_brief") == "members_only"
    assert later in listed(member)


def test_an_offer_without_a_socket_leaves_the_others_lists_when_it_runs_out(own_server):
    made = offer(new_player(own_server))
    with in_lobby(own_server.stranger()) as socket:
        hear(socket, "offers", made["id"])
        own_server.clock.skip(120)
        assert hear(socket, "offers")["offers"] == []
