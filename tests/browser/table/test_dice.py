"""What the screen says about chained dice. tests/client/test_dice.py has the chains themselves."""

import re

from playwright.sync_api import expect

from support.accounts import new_device
from support.browser import KEYS
from support.players import link_due, new_player
from support.positions import START
from support.server import BY_LINK, GUEST, against

LACKS_KEY = "This device lacks your dice key"


def has_key(visitor, table):
    visitor.sit(table)
    return LACKS_KEY not in visitor.page.locator(".notice").inner_text()


def test_a_false_roll_is_called_out_at_once_and_at_the_end(visit, server):
    def lie(message):
        if (view := message.get("table")) and view["roll"]:
            view["roll"] = [6, 6]

    player, table = visit(), server.table(against(1), start=START.id, rolls=[(3, 1)], length=1)
    player.meddle(hears=lie)
    player.sit(table).do("Roll")
    player.sees("The dice check failed", ".notice")
    player.changing(lambda: server.act(table, "resign", player=0, points=2))
    player.button("Dice").click()
    player.sees("The dice check failed", ".verdict")


def test_a_lost_key_costs_one_throw_and_both_are_told(visit, server):
    host, guest = server.stranger(), server.stranger()
    table = link_due(host, guest)
    other, loser = visit(token=host.token).go(f"table/{table}"), visit(token=guest.token)
    other.sees("to roll")
    loser.profile.blank.evaluate("(name) => delete localStorage[name]", KEYS)
    assert not has_key(loser, table)
    loser.do("Roll")
    other.sees("so the last throw was not covered", ".notice")
    host.act(table, "resign", player=0, points=2)
    for player, words in ((other, "Your friend had no dice key"), (loser, "You had no")):
        player.sees(re.compile(r"Dice checked ✓.*\(1 throw not covered\)"))
        player.button("Dice").click()
        player.sees(re.compile(rf"Game 1, throw 2 \(.*{words}"), ".gaps")


def test_two_without_their_keys_can_still_begin(visit, server):
    table = server.create(BY_LINK).json()["id"]
    for client, digit in ((server, "a"), (server.guest, "b")):
        client.act(table, "sit", seed=digit * 64, chained=True)
    host, guest = visit().go(f"table/{table}"), visit(token=GUEST).go(f"table/{table}")
    host.choose("Continue")
    guest.choose("Throw")
    chains = server.view_when(table, lambda view: view["throws"])["chains"]
    assert chains["last"]["links"] == [None, None]


def test_a_game_waits_for_the_device_of_a_host_who_has_left(visit, server):
    table = server.create(BY_LINK, slow=True).json()["id"]
    server.act(table, "sit")
    guest = visit(token=GUEST).go(f"table/{table}")
    guest.page.locator("dialog").get_by_role("button", name="Take the seat").click()
    guest.sees("Waiting for Ayşe")
    server.act(table, "link")
    expect(guest.button("Throw")).to_be_enabled()


def test_a_recovery_key_brings_the_dice_key_but_not_to_the_server(visit, server):
    player = new_player(server)
    table, laptop = link_due(server.stranger(), player), visit(token=player.token)
    phone = visit(token=None)
    sent = [laptop.sent(), phone.sent()]
    laptop.go("me").choose("Make a recovery key")
    code, dice_key = (whole := laptop.shared()).split()

    def type_in(typed, words):
        phone.page.get_by_role("textbox", name="Link or recovery key").fill(typed)
        phone.page.keyboard.press("Enter")
        phone.sees(words, "main")

    phone.go("me")
    type_in(dice_key, "Type the first line too")
    type_in(whole[:-2], "missing or mistyped")
    phone.page.get_by_role("button", name="Continue as").click()
    phone.page.wait_for_url("**/#/")
    assert not has_key(phone, table)
    phone.go("me")
    type_in(whole[:-2], "missing or mistyped")
    type_in(whole, "now has your dice key")
    assert has_key(phone, table)
    letters = re.sub(r"\W", "", str(sent).upper())
    assert [part.replace("-", "")[:8] in letters for part in (code, dice_key)] == [True, False]


def test_a_device_that_came_without_the_key_gets_it_by_a_link_in_either_order(visit, server):
    player = new_player(server)
    table = link_due(server.stranger(), player)
    laptop, phone = visit(token=player.token), visit(token=new_device(player).token)
    for giver, taker in ((phone, laptop), (laptop, phone)):
        giver.go("me").choose("Add a device")
        taker.open(giver.shared())
        taker.choose("Use that dice key", "Close")
    assert has_key(phone, table)
    assert has_key(laptop, table)
