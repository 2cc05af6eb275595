import functools
import re

import pytest
from playwright.sync_api import expect

import bot
from support.browser import HOME_NETWORK, PHONE, play_until
from support.positions import START
from support.server import GUEST

NAME = "<img src=x onerror=f()>Işıl"


def pasted(player):
    page = player.page
    page.keyboard.press("Escape")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea')))")
    page.locator("textarea").press("ControlOrMeta+v")
    return page.locator("textarea").evaluate("area => (area.remove(), area.value)")


@pytest.mark.parametrize("turns", [2, pytest.param(1000, marks=pytest.mark.thorough)])
def test_two_friends_play_a_match_on_a_plain_http_network(visit, server, renew, turns):
    renew(public_url=(url := f"http://{HOME_NETWORK}:{server.port}"))
    host = visit(settings={"length": 1, "opponent": "link"}, url=url, token=None).go()
    assert host.page.evaluate("[isSecureContext, crypto.subtle, navigator.clipboard]") == [
        False,
        None,
        None,
    ]
    with host.terms() as terms:
        terms.get_by_label("Your name").fill("Ayşe")
    host.button("Play").click()
    expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    with host.glimpsing("dialog", "Copied"):
        host.button("Copy").click()
    table, link = host.table_id, pasted(host)
    assert link == f"{url}/#/table/{table}"

    guest, watcher = visit(url=url, token=None), visit(token=None).go(f"table/{table}")
    guest.open(link)
    for visitor in (watcher, guest):
        visitor.sees("Ayşe invites you", "dialog")
    assert server.view(table)["seats"][1]["open"]
    guest.page.get_by_label("Your name").fill(NAME)
    guest.page.keyboard.press("Enter")
    host.sees(NAME, ".seat-1")
    guest.sees(NAME, ".seat-0")
    watcher.sees("You are watching")
    expect(watcher.page.locator("dialog")).to_have_count(0)
    watcher.leave()

    play = functools.partial(play_until, server, table, [host, guest])
    view = play(lambda view: view["turns"] and (view["phase"], view["player"]) == ("play", 1))
    guest.page.locator(f'.stage[data-sequence="{view["sequence"]}"]').wait_for()
    guest.settle()
    guest.tap(*guest.movable()[-1:])
    before = guest.sides(), guest.faces()
    guest.context.set_offline(True)
    guest.sees("does not answer", ".notice")
    host.sees("away", ".seat-1")
    guest.context.set_offline(False)
    expect(guest.page.locator(".notice")).to_be_empty()
    expect(host.page.locator(".away")).to_have_count(0)
    assert (guest.sides(), guest.faces()) == before
    assert server.view(table)["roll"] == view["roll"]
    guest.forget("DISCONNECTED")

    if play(lambda view: view["results"] or len(view["turns"]) >= turns)["phase"] != "over":
        guest.choose("Menu", "Resign", "Give up 2 points (mars)")
    view = server.view_when(table, lambda view: view["phase"] == "over")
    assert (view["scheme"], view["chains"]["uncovered"]) == ("chained", 0)
    for player, sides in ((host, view["sides"]), (guest, view["sides"][::-1])):
        player.sees("Dice checked ✓")
        assert player.sides() == sides
    guest.button("Dice").click()
    guest.sees(f"checked all {view['throws']} throws", "dialog")
    guest.page.keyboard.press("Escape")
    guest.button("Rematch").click()
    guest.sees("Waiting for Ayşe")
    host.sees("A rematch is waiting")
    host.button("Rematch").click()
    for player in (host, guest):
        player.sees("Each throws one die")
    assert host.table_id == guest.table_id != table


def test_a_seat_moves_with_its_dice_key_to_a_phone_which_resigns_a_game(visit, server):
    table = server.create(start=START.id, clock={"delay": 60, "reserve": 600}).json()["id"]
    for client, kind in ((server, "sit"), (server.guest, "sit"), (server.guest, "link")):
        client.act(table, kind)
    server.act(table, **bot.next_action(server.act(table, "throw")))
    laptop, phone = visit(token=GUEST), visit(PHONE, token=None)
    sent = [laptop.sent(), phone.sent()]
    with server.live(table):
        laptop.go(f"table/{table}").sees(re.compile(r"10:00 \+\d+"), ".seat-0")
    laptop.choose("Menu", "Move to another device")
    phone.open(link := laptop.shared())
    expect(phone.button("Play on this device")).to_be_visible()
    phone.reload()
    phone.choose("Play on this device")
    laptop.sees("Your seat has moved to another device", ".notice")
    laptop.sees("You are watching")
    expect(laptop.page.locator("dialog")).to_have_count(0)
    expect(phone.page).to_have_url(re.compile(f"{table}$"))
    phone.settle()
    phone.do("Roll")
    assert server.view(table)["chains"]["uncovered"] == 0
    phone.choose("Menu", "Resign", "Give up 2 points (mars)")
    server.view_when(table, lambda view: view["score"] == [2, 0])
    code, key = link.rpartition("/")[2].split(".")
    assert (code in str(sent), len(key), key in str(sent)) == (True, 32, False)


def test_on_loopback_a_visitor_who_is_not_the_owner_is_told_how_to_open_up(visit):
    player = visit(settings={"opponent": "link"}).go()
    player.button("Play").click()
    player.sees("start Tavla once more", "dialog")
    expect(player.button("Open to my network")).to_have_count(0)
