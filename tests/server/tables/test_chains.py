"""Chained dice with the computer, across a restart, and in stored matches."""

import json
import shutil
from pathlib import Path

import sqlalchemy as sa

from tavla import Position
from tavla.formats.proof import seeded_dice, uncovered_throws, verify
from tavla.formats.record import read_record
from tavla.server.db import schema

import bot
from support.accounts import stored
from support.chains import Chain, Seated, is_over, play_until, turns
from support.positions import START
from support.server import BY_LINK, Server, against

FEW_TURNS = Position.from_points({6: 13}, {6: 13}).id


def seated(server, **setup):
    table = server.create(BY_LINK, **{"start": FEW_TURNS, "length": 1} | setup).json()["id"]
    return [Seated(server, table, "host"), Seated(server.guest, table, "guest")]


def record_of(player):
    return read_record(player.client.get(player.table, "record").text)


def test_a_take_back_brings_the_same_dice_also_past_a_lost_key_and_a_restart(own_server):
    host, guest = players = seated(own_server, start=START.id, teaching=True)
    view = play_until(players, turns(3))
    guest.chain = Chain.named("another", start=view["throws"] + 1)
    guest.client.act(guest.table, "throw", head=guest.chain.head)
    before = play_until(players, turns(5))
    for _ in range(3):
        host.act("take_back", player=0)
    own_server.restart()
    after = play_until(players, turns(5))
    assert [turn["roll"] for turn in after["turns"]] == [turn["roll"] for turn in before["turns"]]
    assert after["chains"] == before["chains"]
    play_until(players, turns(7))
    host.act("resign", player=0, points=2)
    assert (verify(record_of(host)), len(uncovered_throws(record_of(host)))) == (7, 1)


def test_a_list_says_when_a_games_first_throw_waits_for_her_link(server):
    host, guest = seated(server, start=None, length=3)
    play_until([host, guest], turns(2))
    guest.act("resign", player=1, points=2)
    host.act("next_game")
    assert guest.client.request("GET", "/api/v1/tables?limit=1").json()[0]["your_turn"]


def test_the_computer_throws_only_once_it_has_the_players_link(server):
    table = server.create(against(1)[::-1], start=FEW_TURNS, length=1).json()["id"]
    player = Seated(server, table, "host")
    assert (player.view()["player"], player.view()["awaited"]) == (0, 1)
    player.act("link")
    while not is_over(view := server.view_when(table, lambda view: view["awaited"] != 0)):
        player.act(**bot.next_action(view))
    record = record_of(player)
    assert (verify(record), uncovered_throws(record)) == (view["throws"], [])
    assert record.proof.links[:3] == tuple((None, player.chain.link(n)) for n in range(3))


def test_a_seat_that_sat_without_a_chain_can_begin_one_that_outlasts_a_restart(own_server):
    table = own_server.create(BY_LINK, start=START.id).json()["id"]
    own_server.act(table, "sit", seed="ab")
    guest, late = Seated(own_server.guest, table, "guest"), Chain.named("late", start=1)
    guest.act("link")
    before = own_server.act(table, "throw", head=late.head)
    own_server.stop()
    assert own_server.start().view(table)["chains"] == before["chains"]
    own_server.act(table, **bot.next_action(before))
    chains = guest.act("throw")["chains"]
    assert (chains["last"]["links"][0], chains["uncovered"]) == (late.link(1), 0)


def test_a_stored_seeded_match_finishes_and_verifies_and_what_follows_is_chained(tmp_path):
    release = Path(__file__).parents[2] / "released" / "0.1.0"
    stored = json.loads((release / "tables.json").read_text("utf-8"))
    with Server(shutil.copy(release / "tavla.sqlite3", tmp_path)) as server:
        table, players = stored["unfinished"], [server, server.guest]
        while not is_over(view := server.view(table)):
            player = players[view["awaited"] or 0]
            if view["phase"] == "roll" and len(view["turns"]) > 2:
                server.act(table, "resign", player=0, points=2)
            else:
                player.act(table, **bot.next_action(player.view(table)))
        record = read_record(server.get(table, "record").text)
        assert (view["scheme"], verify(record), record.proof.links) == (
            "seeded",
            view["throws"],
            None,
        )
        rematch = server.act(table, "rematch")["rematch"]
        invitation = next(t for t in server.listed() if server.view(t)["seats"][1]["open"])
        for waiting in (rematch, invitation):
            for player in players:
                player.post(waiting, kind="sit")
            assert server.view(waiting)["scheme"] == "chained"


def test_a_throw_by_a_process_of_0_1_0_is_not_covered_and_no_cheat(own_server):
    host, _ = players = seated(own_server, teaching=True)
    view = play_until(players, turns(1))
    own_server.stop()
    with stored(own_server.database) as connection:
        secret = connection.scalar(sa.select(schema.tables.c.dice_secret))
        dice = seeded_dice(secret, view["proof"]["seeds"])(1)
        event = {"table_id": host.table, "sequence": 2, "at": 0, "kind": "thrown"}
        connection.execute(schema.events.insert(), event | {"data": {"dice": dice}})
        connection.execute(schema.tables.update().values(sequence=3))
    own_server.start()
    assert host.view()["chains"]["last"] is None
    host.act("take_back", player=0)
    view = play_until(players, is_over)
    assert (verify(record_of(host)), view["chains"]["uncovered"]) == (view["throws"], 1)
    assert len(uncovered_throws(record_of(host))) == 1
