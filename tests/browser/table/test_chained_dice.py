"""Matches on chained dice, through all that can happen to a browser's key."""

import json
import re

import pytest
from playwright.sync_api import expect

from tavla import Position
from tavla.formats.proof import uncovered_throws, verify
from tavla.formats.record import read_record
from tavla.text import message

import bot
from support.browser import KEYS, PHONE, play_until
from support.chains import Seated
from support.players import new_player
from support.server import BY_LINK, GUEST, against

BEARING_OFF = Position.from_points({3: 13}, {3: 13}).id  # seven turns at least


def two_seated(visit, server, token=GUEST, **setup):
    table = server.create(BY_LINK, **{"start": BEARING_OFF, "length": 1} | setup).json()["id"]
    host = visit(at=server).go(f"table/{table}")
    host.sees("Invite", "dialog")
    guest = visit(at=server, token=token).go(f"table/{table}")
    guest.page.locator("dialog").get_by_role("button", name="Take the seat").click()
    server.view_when(table, lambda view: view["scheme"] == "chained")
    return table, [host, guest]


def turns(count):
    return lambda view: len(view["turns"]) >= count


def confirmed_by_all(server, table, players, throws=7):
    """Each browser, and the record, must confirm a finished match. Gives the uncovered throws."""
    for player in players:
        player.sees("Dice checked ✓")
    record = read_record(server.get(table, "record").text)
    assert verify(record) >= throws
    return uncovered_throws(record)


def play_on_and_resign(server, table, players):
    """Each has another turn, and then the host gives up."""
    count = max(4, len(server.view(table)["turns"]) + 2)
    play_until(server, table, players, turns(count))
    server.act(table, "resign", player=0, points=2)
    return confirmed_by_all(server, table, players, count)


def sent_by(visitor):
    """A list that grows with all that a browser sends."""
    sent = []
    visitor.context.on("request", lambda r: sent.append(f"{r.url.partition('#')[0]} {r.post_data}"))
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    return sent


def shared(visitor):
    return visitor.page.locator("dialog .link :is(input, textarea)").input_value()


def from_menu(player, command):
    player.press(player.button("Menu"))
    player.press(player.page.locator("dialog").get_by_role("button", name=command))


def test_reloads_a_crash_a_take_back_and_a_moved_seat_leave_every_throw_covered(visit, own_server):
    table, players = two_seated(visit, own_server, teaching=True)
    host, guest = players
    play_until(own_server, table, players, turns(1))
    guest.page.reload()
    play_until(own_server, table, players, turns(2))
    own_server.stop()
    host.sees("does not answer", ".notice")
    own_server.start()
    for player in players:
        expect(player.page.locator(".notice")).to_be_empty(timeout=30_000)
    before = play_until(own_server, table, players, turns(4))
    host.settle()
    from_menu(host, "Take back")
    host.changing(lambda: host.button(message("take_back.confirm")).click())
    after = play_until(own_server, table, players, turns(4))
    assert [turn["roll"] for turn in after["turns"]] == [turn["roll"] for turn in before["turns"]]

    sent = sent_by(guest)
    from_menu(guest, "Move to another device")
    link, players[1] = shared(guest), (phone := visit(PHONE, at=own_server, token=None))
    sent_from_phone = sent_by(phone)
    phone.page.goto(link)
    phone.press(phone.button("Play on this device"))
    play_until(own_server, table, players, lambda view: view["phase"] == "over")
    assert confirmed_by_all(own_server, table, players) == []
    key = link.rpartition(".")[2]
    assert (len(key), [text for text in sent + sent_from_phone if key in text]) == (32, [])
    guest.sees("Dice checked ✓")
    for player in (host, guest):
        player.forget_killed_server()


@pytest.mark.parametrize("way", ["Add a device", "Make a recovery key"])
def test_a_players_key_reaches_her_next_device_but_not_the_server(visit, server, way):
    table, players = two_seated(visit, server, new_player(server).token, slow=True)
    laptop, phone = players[1], visit(token=None)
    play_until(server, table, players, turns(2))
    sent = [sent_by(laptop), sent_by(phone)]
    laptop.go("me").press(laptop.button(way))
    if way == "Add a device":
        phone.page.goto(shared(laptop))
    else:
        field = phone.go("me").page.get_by_role("textbox", name="Recovery key")
        first, second = shared(laptop).lower().replace("0", "o").split()
        field.fill(second)
        field.press("Enter")
        phone.sees("Type the first line too", "main")
        field.fill(f"{second} {first}")
        field.press("Enter")
    key = laptop.page.evaluate("(name) => localStorage[name]", KEYS)
    laptop.context.close()
    phone.page.get_by_role("button", name="Continue as").click()
    phone.page.wait_for_url("**/#/")
    players[1] = phone.go(f"table/{table}")
    assert play_on_and_resign(server, table, players) == []
    letters = re.sub(r"\W", "", json.dumps(sent).upper())
    assert (len(key), key.replace("-", "")[:8] in letters) == (24, False)


def test_a_device_that_came_without_the_key_is_told_and_can_get_it_later(visit, server):
    table, (host, laptop) = two_seated(visit, server, new_player(server).token, slow=True)
    play_until(server, table, [host, laptop], turns(1))
    laptop.go("me").press(laptop.button("Make a recovery key"))
    key, phone = shared(laptop), visit(token=None)
    laptop.press(laptop.button("I have saved it"))
    field = phone.go("me").page.get_by_role("textbox", name="Recovery key")
    field.fill(key[:-1] + ("2" if key[-1] == "3" else "3"))
    field.press("Enter")
    phone.sees("missing or mistyped", "main")
    phone.page.get_by_role("button", name="Continue as").click()
    phone.page.wait_for_url("**/#/")
    phone.go(f"table/{table}").sees("lacks your dice key", ".notice")
    for giver, taker in ((phone, laptop), (laptop, phone)):  # the wrong way round first
        giver.go("me").press(giver.button("Add a device"))
        taker.page.goto(shared(giver))
        taker.press(taker.button("Use that dice key"))
        taker.press(taker.button("Close"))
    phone.go(f"table/{table}").sees("Ayşe", ".seat-1")
    expect(phone.page.locator(".notice")).to_be_empty()


def test_a_lost_key_costs_one_throw_and_both_are_told(visit, server):
    table, players = two_seated(visit, server)
    host, guest = players
    play_until(server, table, players, turns(3))
    guest.page.evaluate("localStorage.clear()")
    guest.page.reload()
    guest.sees("This device lacks your dice key", ".notice")
    guest.do("Roll")
    host.sees("so the last throw was not covered", ".notice")
    (sentence,) = play_on_and_resign(server, table, players)
    assert sentence.startswith("throw 3 ")
    for player, words in ((host, "Your friend had no dice key"), (guest, "You had no")):
        player.sees("(1 throw not covered)")
        player.button("Dice").click()
        player.sees("Game 1, throw 4 (", ".gaps")
        player.sees(words, ".gaps")


def test_a_games_first_throws_wait_for_the_others_browser_but_for_no_press(visit, server):
    table = server.create(BY_LINK, length=3, slow=True).json()["id"]
    host = visit().go(f"table/{table}")
    host.sees("Invite", "dialog")
    host.go()
    host.page.reload()
    guest = visit(token=GUEST).go(f"table/{table}")
    guest.page.locator("dialog").get_by_role("button", name="Take the seat").click()
    guest.sees("Waiting for Ayşe")
    players = [host.go(f"table/{table}"), guest]
    play_until(server, table, players, turns(2))
    server.act(table, "resign", player=0, points=2)
    server.view_when(table, lambda view: not view["chains"]["seats"][0]["due"])
    host.context.close()
    guest.do("Next game")
    assert guest.do("Roll") == "play"
    assert server.view(table)["chains"]["uncovered"] == 0


def test_two_without_their_keys_can_still_begin(visit, server):
    table = server.create(BY_LINK).json()["id"]
    for client, digit in ((server, "a"), (server.guest, "b")):
        client.act(table, "sit", seed=digit * 64, chained=True)
    host, guest = visit().go(f"table/{table}"), visit(token=GUEST).go(f"table/{table}")
    host.press(host.button("Continue"))
    expect(guest.button("Throw")).to_be_enabled(timeout=30_000)
    guest.press(guest.button("Throw"))
    chains = server.view_when(table, lambda view: view["throws"])["chains"]
    assert chains["last"]["links"] == [None, None]


def test_a_link_whose_reply_was_lost_is_sent_again_alike(visit, server):
    table = server.create(against(1), start=BEARING_OFF, length=1).json()["id"]
    player, lost = visit(), []

    def lose_first_throw(route):
        upstream = route.connect_to_server()

        def forward(text):
            if '"throw"' in text and len(lost) < 2:  # the first on its way there, the second back
                lost.append(text)
                if len(lost) == 2:
                    upstream.on_message(lambda _: route.close())
                    return upstream.send(text)
                return route.close()
            return upstream.send(text)

        route.on_message(forward)

    player.page.route_web_socket(re.compile(r"/live\?"), lose_first_throw)
    player.sit(table)
    while len(lost) < 2:  # a press while the socket is closed sends nothing
        player.page.evaluate("document.querySelector('.buttons .primary').click()")
        player.page.wait_for_timeout(500)
    player.page.locator('.stage[data-phase="play"] .can-move').first.wait_for()
    while player.take_turn() != "over":
        pass
    assert (lost[0], confirmed_by_all(server, table, [player])) == (lost[1], [])


@pytest.mark.thorough
def test_a_match_that_a_restore_sets_back_is_not_called_a_cheat(visit, own_server, tmp_path):
    table, players = two_seated(visit, own_server)
    play_until(own_server, table, players, turns(1))
    own_server.stop()
    files = {path: path.read_bytes() for path in tmp_path.glob("tavla.db*")}
    own_server.start()
    for player in players:
        player.page.reload()
    play_until(own_server, table, players, turns(4))
    own_server.stop()
    for path in tmp_path.glob("tavla.db*"):
        path.unlink()
    for path, content in files.items():
        path.write_bytes(content)
    own_server.start()
    for player in players:
        player.page.reload()
    play_until(own_server, table, players, turns(4))
    assert play_on_and_resign(own_server, table, players) == []
    players[1].button("Dice").click()
    players[1].sees("had your number too early", ".gaps")
    for player in players:
        player.forget_killed_server()


def test_a_link_that_the_server_draws_out_early_is_noticed(visit, server):
    table = server.create(BY_LINK, start=BEARING_OFF, length=1).json()["id"]
    host, guest, early = Seated(server, table, "host"), visit(token=GUEST), []

    def meddle(route):
        def answer(text):
            view = json.loads(text).get("table")
            if view and (view["phase"], view["player"]) == ("play", 0) and not early:
                route.send(json.dumps({"type": "table", "table": view | {"phase": "roll"}}))
            route.send(text)

        def ask(text):
            if (sent := json.loads(text))["kind"] != "link" or not sent["sequence"]:
                return upstream.send(text)
            early.append(sent["link"])
            return route.send('{"type": "done"}')

        upstream = route.connect_to_server()
        upstream.on_message(answer)
        route.on_message(ask)

    guest.page.route_web_socket(re.compile(r"/live\?"), meddle)
    guest.go(f"table/{table}").page.locator("dialog").get_by_text("Take the seat").click()
    while host.view()["awaited"] != 0:
        guest.page.wait_for_timeout(50)
    view = host.act("throw")
    while not early:
        guest.page.wait_for_timeout(50)
    host.act(**bot.next_action(view))
    guest.settle()
    guest.do("Roll")
    assert host.view()["chains"]["last"]["links"][1] == early[0]
    from_menu(guest, "Check the dice")
    guest.sees("Game 1, throw 2 (", ".gaps")


def test_against_a_program_without_a_chain_her_own_covers_every_throw(visit, server):
    table = server.create(BY_LINK, start=BEARING_OFF, length=1).json()["id"]
    host = visit().go(f"table/{table}")
    host.sees("Invite", "dialog")
    server.guest.act(table, "sit", seed="1b")
    for _ in range(2):
        host.settle()
        host.do("Roll")
        while movable := host.movable():
            host.tap(max(movable))
        host.press(host.button("Confirm"))
        server.view_when(table, lambda view: view["awaited"] == 1)
        server.guest.act(table, **bot.next_action(server.guest.act(table, "throw")))
    expect(host.page.locator(".notice")).to_be_empty()
    server.guest.act(table, "resign", player=1, points=2)
    assert confirmed_by_all(server, table, [host], 4) == []
    expect(host.page.locator(".stage")).not_to_contain_text("not covered")


@pytest.mark.parametrize("link_is_older", [pytest.param(False, marks=pytest.mark.thorough), True])
def test_a_seat_that_moves_takes_its_rematchs_key_along(visit, server, link_is_older):
    table, (host, guest) = two_seated(visit, server)
    server.act(table, "resign", player=0, points=2)

    def make_link():
        guest.go(f"table/{table}").sees("You win the match")
        from_menu(guest, "Move to another device")
        link = shared(guest)
        guest.press(guest.button("Close"))
        return link

    link = link_is_older and make_link()
    for player in (host, guest):
        player.press(player.button("Rematch"))
    rematch = server.view_when(table, lambda view: view["rematch"])["rematch"]
    server.view_when(rematch, lambda view: view["chains"])
    phone = visit(token=None)
    phone.page.goto(link or make_link())
    phone.press(phone.button("Play on this device"))
    server.view_when(rematch, lambda view: not server.guest.view(view["id"])["you"])
    assert play_on_and_resign(server, rematch, [host, phone.go(f"table/{rematch}")]) == []


def test_a_signed_in_player_gets_her_dice_key_back_from_her_recovery_key(visit, server):
    table, (host, guest) = two_seated(visit, server, new_player(server).token, slow=True)
    play_until(server, table, [host, guest], turns(1))
    guest.go("me").press(guest.button("Make a recovery key"))
    key = shared(guest)
    guest.page.evaluate("localStorage.clear()")
    guest.go(f"table/{table}").page.reload()
    guest.sees("lacks your dice key", ".notice")
    field, sent = guest.go("me").page.get_by_label("Your recovery key"), sent_by(guest)
    for typed, words in ((key[:-2], "missing or mistyped"), (key, "now has your dice key")):
        field.fill(typed)
        field.press("Enter")
        guest.sees(words, "main")
    assert play_on_and_resign(server, table, [host, guest.go(f"table/{table}")]) == []
    assert key.split()[1] not in json.dumps(sent)
