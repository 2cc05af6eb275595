"""The browser's part in the dice, through a lying server and all that can happen to its key."""

import contextlib
import hmac
import json
import shutil

import pytest

from tavla import Position
from tavla.formats.proof import uncovered_throws, verify
from tavla.formats.record import read_record
from tavla.rules.dice import keyed_dice, parse_roll

import bot
from support.chains import Seated
from support.device import OFFLINE, Device, play_until
from support.server import BY_LINK, against

BEARING_OFF = Position.from_points({3: 13}, {3: 13}).id  # seven turns at least
TWO_ROLLS = Position.from_points({6: 5}, {6: 15}).id
OTHER = "0" * 64


@pytest.fixture
def device(node, server):  # noqa: ARG001
    """Open a table on a device that has stored this."""
    with contextlib.ExitStack() as stack:

        def open_table(client, table, stored=None):
            socket = stack.enter_context(client.live(table, max_queue=None))
            opened = Device(node, client, table, socket, stored or {})
            return stack.enter_context(contextlib.closing(opened))

        yield open_table


def new_table(host, seats=BY_LINK, **setup):
    return host.create(seats, **{"start": BEARING_OFF, "length": 1} | setup).json()["id"]


def two_seated(device, server, **setup):
    table = new_table(host := server.stranger(), **setup)
    players = [device(client, table) for client in (host, server.stranger())]
    assert [player.sit() for player in players] == [None, None]
    return players


def turns(count):
    return lambda view: len(view["turns"]) >= count


def is_over(view):
    return view["phase"] == "over"


def resign(player):
    assert player.act("resign", player=0, points=2) is None  # on her screen she is player 0


def gaps_of(*players):
    """Each device, and the record, must confirm a finished match. Gives each device's gaps."""
    checks = [player.check() for player in players]
    assert {check["verdict"] for check in checks} == {"verified"}
    assert verify(record_of(players[0])) == checks[0]["count"] > 1
    return [check["gaps"] for check in checks]


def record_of(player):
    return read_record(player.client.get(player.table, "record").text)


def assert_all_covered(*players):
    assert not any(gaps_of(*players))
    assert uncovered_throws(record_of(players[0])) == []


def tell(lie, view):
    """The computer has seat 1."""
    chains, has_thrown = view["chains"], view["roll"] and view["player"] == 1
    if lie == "secret" and is_over(view):
        view["proof"]["secret"] = OTHER
    elif lie == "commitment" and not is_over(view):
        view["proof"]["commitment"] = OTHER
    elif lie == "roll" and has_thrown:
        view["roll"] = [6, 6] if view["roll"] != [6, 6] else [2, 1]
    elif lie == "promise" and chains:
        chains["promise"] = OTHER
    elif lie in ("link", "server's link") and has_thrown:
        last = chains["last"]
        last |= {"links": [OTHER, None]} if lie == "link" else {"server": OTHER}
        key = hmac.digest(bytes.fromhex(last["server"]), f"{last['links'][0]}:".encode(), "sha256")
        view["roll"] = parse_roll(keyed_dice(key)(0))


@pytest.mark.parametrize(
    ("lie", "is_seen_at_once"),
    [(lie, False) for lie in (None, "commitment", "secret", "seed")]
    + [(lie, True) for lie in ("roll", "promise", "link", "server's link")],
)
def test_a_server_that_lies_is_caught(device, server, lie, is_seen_at_once):
    player = device(server, new_table(server, against(1), start=TWO_ROLLS))
    player.hears, send = lambda view: tell(lie, view), player.send
    if lie == "seed":
        swapped = {"chained": False, "seed": "00"}
        player.send = lambda sent: send(sent | swapped if sent["kind"] == "sit" else sent)
    player.sit()
    play_until([player], turns(2))
    assert player.dice_hold != is_seen_at_once
    play_until([player], is_over)
    assert player.check()["verdict"] == ("failed" if lie else "verified")


def test_a_seed_that_never_arrived_is_not_called_cheating(device, server):
    player = device(server, table := new_table(server, against(1), start=TWO_ROLLS))
    player.send = lambda _: OFFLINE
    assert player.sit() == "offline"
    del player.send
    server.act(table, "sit", seed="ab")  # the same player, on another device
    play_until([player], is_over)
    assert player.check()["verdict"] == "unseeded"


def test_reloads_a_take_back_and_a_moved_seat_leave_every_throw_covered(device, server):
    host, guest = two_seated(device, server, teaching=True)
    play_until([host, guest], turns(1))
    guest = device(guest.client, guest.table, guest.stored)
    before = play_until([host, guest], turns(4))
    assert host.act("take_back", player=0) is None
    after = play_until([host, guest], turns(4))
    assert [turn["roll"] for turn in after["turns"]] == [turn["roll"] for turn in before["turns"]]

    phone = device(server.stranger(), host.table)
    link = seat_link(guest)
    phone.look()
    assert phone.do("recover", link, None) is None
    play_until([host, phone], is_over)
    assert_all_covered(host, phone, guest)
    assert link.partition(".")[2] not in json.dumps(guest.sent + phone.sent)


def seat_link(player):
    """What follows the table in the link that moves her seat."""
    code = player.client.request("POST", f"/api/v1/tables/{player.table}/recovery").json()["code"]
    return f"{code}.{player.ask('seatKeyOf')}"


@pytest.mark.parametrize("link_is_older", [False, True])
def test_a_seat_that_moves_takes_its_rematchs_key_along(device, server, link_is_older):
    host, guest = two_seated(device, server)
    resign(host)
    link = link_is_older and seat_link(guest)
    for player in (host, guest):
        rematch = player.client.act(player.table, "rematch")["rematch"]
    again = [device(player.client, rematch, player.stored) for player in (host, guest)]
    assert [player.sit() for player in again] == [None, None]
    phone = device(server.stranger(), host.table)
    phone.look()
    assert phone.do("recover", link or seat_link(guest), None) is None
    players = [again[0], device(phone.client, rematch, phone.stored)]
    play_until(players, turns(4))
    resign(players[0])
    assert_all_covered(*players)


def test_a_players_key_covers_her_throws_on_her_next_device(device, server):
    host, laptop = two_seated(device, server)
    play_until([host, laptop], turns(1))
    phone = device(laptop.client, host.table)
    assert (laptop.ask("lacksKey"), phone.ask("lacksKey")) == (False, True)
    link = laptop.call("proof/keys.js", "keysForLink")
    keys = phone.call("proof/keys.js", "splitCode", link)["diceKeys"]
    phone.call("proof/keys.js", "adoptKeys", keys)
    play_until([host, phone], turns(5))
    resign(host)
    assert_all_covered(host, phone)


def test_a_lost_key_costs_one_throw_and_both_know_which(device, server):
    host, guest = two_seated(device, server)
    play_until([host, guest], turns(3))
    guest = device(guest.client, guest.table)
    play_until([host, guest], turns(6))
    resign(host)
    assert gaps_of(host, guest) == [[{"number": 3, "seat": 1}], [{"number": 3, "seat": 0}]]
    (sentence,) = uncovered_throws(record_of(host))
    assert sentence.startswith("throw 3 ")


def test_a_games_first_throws_wait_for_the_others_device_but_for_no_press(device, server):
    host, guest = two_seated(device, server, start=None, length=3, slow=True)
    assert guest.act("throw") is None
    assert guest.look()["throws"] == 0
    host.look()
    assert guest.act("throw") is None
    play_until([host, guest], turns(2))
    resign(host)
    host.look()  # and then she leaves
    assert [guest.act("next_game"), guest.act("throw")] == [None, None]
    assert (guest.look()["phase"], guest.view["chains"]["uncovered"]) == ("play", 0)


def test_a_link_whose_reply_was_lost_is_sent_again_alike(device, server):
    player, lost = device(server, new_table(server, against(1))), []
    player.sit()
    send = player.send
    for lose in (lost.append, lambda sent: [lost.append(sent), send(sent)]):  # there, and back
        player.send = lambda sent, lose=lose: [lose(sent), OFFLINE][1]
        assert player.act("throw") == "offline"
    player.send = send
    play_until([player], is_over)
    assert lost[0] == lost[1]
    assert_all_covered(player)


def test_a_link_that_the_server_draws_out_early_is_noticed(device, server):
    table = new_table(server)
    host, guest, early = Seated(server, table, "host"), device(server.stranger(), table), []
    guest.sit()
    guest.look()
    view = host.act("throw")
    guest.look()
    guest.send = early.append
    guest.show(guest.view | {"phase": "roll"})
    del guest.send
    host.act(**bot.next_action(view))
    guest.act("throw")
    assert host.view()["chains"]["last"]["links"][1] == early[0]["link"]
    assert guest.check()["gaps"] == [{"number": 1, "seat": None}]


def test_a_match_that_a_restore_sets_back_is_not_called_a_cheat(node, own_server, tmp_path):
    table, stored = new_table(own_server), [{}, {}]

    @contextlib.contextmanager
    def sitting():
        with contextlib.ExitStack() as stack:
            players = []
            for client, kept in zip((own_server, own_server.guest), stored, strict=True):
                socket = stack.enter_context(client.live(table, max_queue=None))
                players.append(Device(node, client, table, socket, kept))
                stack.callback(players[-1].close)
            yield players
            stored[:] = [player.stored for player in players]

    def copy(source, target):
        own_server.stop()
        shutil.copy(source, target)
        own_server.start()

    with sitting() as players:
        assert [player.sit() for player in players] == [None, None]
        play_until(players, turns(1))
    copy(own_server.database, backup := tmp_path / "backup")
    with sitting() as players:
        play_until(players, turns(4))
    copy(backup, own_server.database)
    with sitting() as players:
        assert len(players[0].look()["turns"]) == 1
        play_until(players, turns(6))
        resign(players[0])
        assert {gap["seat"] for gaps in gaps_of(*players) for gap in gaps} == {None}
        assert uncovered_throws(record_of(players[0])) == []


def test_against_a_program_without_a_chain_her_own_covers_every_throw(device, server):
    host, guest = device(server, table := new_table(server)), server.stranger()
    host.sit()
    guest.act(table, "sit", seed="1b")
    for _ in range(2):
        assert [host.go_on(), host.go_on()] == [None, None]
        guest.act(table, **bot.next_action(guest.act(table, "throw")))
    resign(host)
    assert_all_covered(host)
