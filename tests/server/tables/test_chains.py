"""Chained dice through the protocol."""

import hashlib
import hmac
import json
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from tavla import Position
from tavla.formats.proof import FailedProofError, seeded_dice, uncovered_throws, verify
from tavla.formats.record import read_record, write_record
from tavla.server.db import schema

import bot
from support.accounts import stored
from support.chains import Chain, Seated, play_until
from support.command import tavla
from support.positions import START
from support.server import BY_LINK, ServerProcess, against, code

FEW_TURNS = Position.from_points({6: 13}, {6: 13}).id


def seated(server, **setup):
    table = server.create(BY_LINK, **{"start": FEW_TURNS, "length": 1} | setup).json()["id"]
    return [Seated(server, table, "host"), Seated(server.guest, table, "guest")]


def is_over(view):
    return view["phase"] == "over"


def turns(count, phase="roll"):
    return lambda view: len(view["turns"]) == count and view["phase"] == phase


def record_of(player):
    return read_record(player.client.get(player.table, "record").text)


@pytest.fixture(scope="module")
def text(server):
    """The record of a match in which the guest has lost his key once."""
    host, guest = players = seated(server)
    view = play_until(players, turns(3))
    guest.chain = Chain.named("another", start=view["throws"] + 1)
    guest.client.act(guest.table, "throw", head=guest.chain.head)
    play_until(players, is_over)
    return server.get(host.table, "record").text


def test_each_throw_can_be_checked_as_it_comes(server):
    players = seated(server)
    for number in range(4):
        before = play_until(players, turns(number))
        view = play_until(players, turns(number, "play"))
        last = view["chains"]["last"]
        server_link = bytes.fromhex(last["server"])
        assert hashlib.sha256(server_link).hexdigest() == before["chains"]["promise"]
        assert last["links"] == [player.chain.link(number) for player in players]
        key = hmac.digest(server_link, ":".join(last["links"]).encode(), "sha256")
        dice = [byte % 6 + 1 for byte in hmac.digest(key, b"0:0", "sha256") if byte < 252][:2]
        assert (view["roll"], view["scheme"]) == (sorted(dice, reverse=True), "chained")


def test_a_link_is_not_shown_before_its_throw(server):
    host, guest = players = seated(server)
    play_until(players, turns(1))
    shown = [guest.client.get(guest.table, route).text for route in ("record", "dice")]
    assert host.chain.link(1) not in json.dumps([guest.view(), *shown])


@pytest.mark.parametrize(("count", "phase"), [(0, "play"), (1, "roll")])
def test_a_wrong_link_is_refused_and_changes_nothing(server, count, phase):
    players = seated(server)
    play_until(players, turns(count, phase))
    player, other = players[count], players[1 - count]
    before, links = player.view(), [player.chain.link(n) for n in range(3)]
    action = bot.next_action(before)
    wrong = ["0" * 64, links[0], links[2], player.chain.head, other.chain.link(1)]
    for fields in [*({"link": link} for link in wrong), {"link": links[1], "head": "0" * 64}]:
        assert code(player.client.post(player.table, **action, **fields)) == (400, "wrong_link")
    assert player.client.post(player.table, **action, link="xyz").status_code == 400
    assert player.view() == before
    assert player.act(**action)["sequence"] == before["sequence"] + 1


def test_a_chain_needs_a_whole_head_and_links_wait_for_both_players(server):
    table = server.create(BY_LINK).json()["id"]
    assert code(server.post(table, kind="sit", seed="0a", chained=True)) == (400, "no_head")
    host = Seated(server, table, "host")
    early = server.post(table, kind="link", link=host.chain.link(0))
    assert (code(early), host.view()["scheme"]) == ((400, "awaiting_players"), None)


def test_only_a_games_first_throws_wait_for_the_other_player(server):
    host, guest = players = seated(server, start=None, length=3)
    assert (guest.act("throw")["throws"], guest.view()["awaited"]) == (0, 0)
    assert (host.act("link")["throws"], host.view()["awaited"]) == (0, None)
    assert host.act("link", link=host.chain.link(0)) == host.view()  # a repeat
    assert guest.act("throw")["throws"] == 1
    play_until(players, turns(2))
    guest.act("resign", player=1, points=2)
    view = host.act("next_game")
    assert (view["player"], view["awaited"]) == (0, 1)
    assert code(host.client.post(host.table, kind="throw")) == (403, "not_your_turn")
    assert guest.client.request("GET", "/api/v1/tables?limit=1").json()[0]["your_turn"]
    assert (guest.act("throw")["roll"], host.view()["awaited"]) == (None, 0)
    assert host.act("throw")["chains"]["uncovered"] == 0


def test_a_take_back_brings_the_same_dice_also_past_a_lost_key_and_a_kill(either_server):
    host, guest = players = seated(either_server, start=START.id, teaching=True)
    view = play_until(players, turns(3))
    guest.chain = Chain.named("another", start=view["throws"] + 1)
    guest.client.act(guest.table, "throw", head=guest.chain.head)
    before = play_until(players, turns(5))
    for _ in range(3):
        host.act("take_back", player=0)
    either_server.stop()
    either_server.start()
    after = play_until(players, turns(5))
    assert [turn["roll"] for turn in after["turns"]] == [turn["roll"] for turn in before["turns"]]
    assert after["chains"] == before["chains"]
    play_until(players, turns(7))
    host.act("resign", player=0, points=2)
    assert (verify(record_of(host)), len(uncovered_throws(record_of(host)))) == (7, 1)


def test_a_key_that_is_lost_at_a_games_end_costs_one_throw_of_the_next(server):
    host, guest = players = seated(server, start=Position.from_points({1: 1}, {6: 14}).id, length=2)
    view = play_until(players, turns(0, "play"))
    host.chain = Chain.named("another", start=view["throws"] + 1)
    host.client.act(host.table, "play", play="1/off", head=host.chain.head)
    view = play_until(players, lambda view: view["game"] == 2 and view["roll"])
    assert view["chains"]["last"]["links"] == [None, guest.chain.link(2)]
    play_until(players, turns(3))
    guest.act("resign", player=1, points=2)
    assert verify(record_of(host)) == 4
    assert uncovered_throws(record_of(host)) == [
        "throw 1 (event 4, game 2, 'Ayşe') has no link of 'Ayşe'"
    ]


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


def test_a_program_without_a_chain_plays_on_the_others_chain(server):
    table = server.create(BY_LINK, length=1).json()["id"]
    host, program = Seated(server, table, "host"), server.guest
    view = program.act(table, "sit", seed="1b" * 32)
    assert (view["scheme"], view["chains"]["seats"][1]) == ("chained", None)
    assert program.act(table, "throw")["throws"] == 0  # no refusal, which would end the program
    while len((view := host.view())["turns"]) < 4:
        client = [server, program][view["awaited"] or 0]
        client.act(table, **bot.next_action(client.view(table)))
    host.act("resign", player=0, points=2)
    record = record_of(host)
    assert (verify(record), uncovered_throws(record)) == (view["throws"], [])
    assert record.proof.links == tuple((host.chain.link(n), None) for n in range(view["throws"]))
    assert view["chains"]["uncovered"] == 0


def test_two_programs_without_chains_finish_and_verify(server):
    table, programs = server.create(start=FEW_TURNS, length=1).json()["id"], [server, server.guest]
    for program in programs:
        view = program.act(table, "sit", seed="")
    while not is_over(view):
        program = programs[view["awaited"]]
        view = program.act(table, **bot.next_action(program.view(table)))
    assert view["scheme"] == "chained"
    assert verify(read_record(server.get(table, "record").text)) == view["throws"]


@pytest.mark.parametrize("again", ["link", "head"])
def test_a_withheld_link_ends_the_chain_and_only_one_new_one_can_follow(server, again):
    host, guest = players = seated(server, start=START.id)

    def roll(count, **fields):
        play_until(players, turns(count))
        view = guest.act("throw", **fields)
        return view["chains"]["last"]["links"][1], view["chains"]["seats"][1]["due"]

    second, third = Chain.named("second", start=6), Chain.named("third", start=10)
    assert roll(1, link=None) == (None, False)
    assert roll(3, link=guest.chain.link(3)) == (None, False)
    assert roll(5, head=second.head) == (None, True)
    assert roll(7) == (second.link(7), True)
    assert roll(9, **{again: third.head if again == "head" else None}) == (None, False)
    assert roll(11, head=Chain.named("fourth", start=12).head) == (None, False)
    assert roll(13, link=second.link(13)) == (None, False)
    view = host.act("resign", player=0, points=2)
    record = record_of(host)
    assert (verify(record), view["chains"]["uncovered"]) == (14, 2)
    assert [text.split()[1] for text in uncovered_throws(record)] == ["1", "9"]
    assert all(links[0] for links in record.proof.links)


def test_a_seat_that_sat_without_a_chain_can_begin_one_that_outlasts_a_kill(own_server):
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
    with ServerProcess(shutil.copy(release / "tavla.sqlite3", tmp_path)) as server:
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


def test_verify_names_the_throw_that_was_not_covered(text, tmp_path):
    (path := tmp_path / "match.json").write_text(text, "utf-8")
    proof = json.loads(text)["proof"]
    hashes = [word for one in (proof["commitment"], *proof["seeds"]) for word in ("--hash", one)]
    result = tavla("verify", path, *hashes)
    assert (result.returncode, "were chained" in result.stdout) == (0, True)
    assert result.stdout.count("Not covered") == 1
    assert "throw 3 (event 7, game 1, player 2) has no link of player 2" in result.stdout
    assert tavla("verify", path, *hashes[:2], "--hash", "0" * 64).returncode == 1
    assert write_record(read_record(text)) == text


def forgeries(text):
    """The record with each die, link or head changed in turn, and with a chain begun on the sly."""
    original = json.loads(text)
    throws = [n for n, event in enumerate(original["events"]) if "dice" in event]
    for index in throws:
        record = json.loads(text)
        record["events"][index]["dice"][0] = record["events"][index]["dice"][0] % 6 + 1
        yield record, rf"\(event {index + 1},.* but the secret and the links give"
    for number, seat in ((n, seat) for n in range(len(throws)) for seat in (0, 1)):
        record = json.loads(text)
        record["links"][number][seat] = "0" * 64
        yield record, f"link {number} is not in the chain"
    (head,) = original["heads"]
    yield original | {"heads": []}, "link 4 is not in the chain of player 2"
    yield original | {"heads": [head | {"value": "0" * 64}]}, "link 4 is not in the chain"
    yield original | {"heads": [head, head | {"number": 99}]}, "begins at link 99"
    yield original | {"links": []}, "secret gives"


def test_any_changed_throw_or_link_is_caught(text):
    found = list(forgeries(text))
    for record, words in found:
        with pytest.raises(FailedProofError, match=words):
            verify(read_record(json.dumps(record)))
    assert len(found) > 20
