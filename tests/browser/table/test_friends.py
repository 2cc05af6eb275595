import functools
import re

import pytest
from playwright.sync_api import expect

from support.browser import HOME_NETWORK, PHONE, play_until
from support.hosting import free_port
from support.positions import START
from support.server import BY_LINK, GUEST, ServerProcess

NAME = "<img src=x onerror=f()>Işıl"


@pytest.fixture
def home_network(tmp_path, server):  # noqa: ARG001
    port = free_port()
    url = f"http://{HOME_NETWORK}:{port}"
    running = ServerProcess(tmp_path / "tavla.db", settings={"public_url": url})
    running.port, running.public_url = port, url
    with running:
        yield running


def pasted(player):
    page = player.page
    page.keyboard.press("Escape")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea')))")
    page.locator("textarea").press("ControlOrMeta+v")
    return page.locator("textarea").evaluate("area => (area.remove(), area.value)")


@pytest.mark.parametrize("turns", [8, pytest.param(1000, marks=pytest.mark.thorough)])
def test_two_friends_play_a_match_on_a_plain_http_network(visit, home_network, turns):
    server, options = (
        home_network,
        {"at": home_network, "url": home_network.public_url, "token": None},
    )
    host = visit(settings={"length": 1, "opponent": "link"}, **options).go()
    assert host.page.evaluate("[isSecureContext, crypto.subtle, navigator.clipboard]") == [
        False,
        None,
        None,
    ]
    host.page.get_by_label("Your name").fill("Ayşe")
    host.button("Play").click()
    expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    host.button("Copy").click()
    expect(host.button("Copied")).to_be_visible()
    table, link = host.table_id, pasted(host)
    assert link == f"{server.public_url}/#/table/{table}"

    guest, watcher = visit(**options), visit(**options)
    for visitor in (watcher, guest):
        visitor.page.goto(link)
        visitor.sees("Ayşe invites you", "dialog")
    assert server.view(table)["seats"][1]["open"]
    guest.page.get_by_label("Your name").fill(NAME)
    guest.page.keyboard.press("Enter")
    host.sees(NAME, ".seat-1")
    guest.sees(NAME, ".seat-0")
    watcher.sees("You are watching")
    expect(watcher.page.locator("dialog")).to_have_count(0)
    watcher.context.close()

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
    expect(guest.page.locator(".notice")).to_be_empty(timeout=30_000)
    expect(host.page.locator(".away")).to_have_count(0)
    assert (guest.sides(), guest.faces()) == before
    assert server.view(table)["roll"] == view["roll"]
    guest.forget("DISCONNECTED")

    if play(lambda view: view["results"] or len(view["turns"]) == turns)["phase"] != "over":
        for name in ("Menu", "Resign", "Give up 2 points (mars)"):
            guest.button(name).click()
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


def test_a_seat_moves_to_a_phone_which_resigns_a_game(visit, home_network):
    server = home_network
    table = server.table(BY_LINK, start=START.id, clock={"delay": 20, "reserve": 600})
    laptop = visit(at=server, token=GUEST).go(f"table/{table}")
    with server.live(table):
        laptop.sees(re.compile(r"10:00 \+\d+"), ".seat-1")
    laptop.button("Menu").click()
    laptop.button("Move to another device").click()
    phone = visit(PHONE, at=server, url=server.public_url, token=None)
    phone.page.goto(laptop.page.get_by_label("Link", exact=True).input_value())
    expect(phone.button("Play on this device")).to_be_visible()
    phone.page.reload()
    phone.button("Play on this device").click()
    laptop.sees("Your seat has moved to another device", ".notice")
    laptop.sees("You are watching")
    expect(laptop.page.locator("dialog")).to_have_count(0)
    expect(phone.page).to_have_url(re.compile(f"{table}$"))
    for name in ("Menu", "Resign"):
        phone.button(name).click()
    phone.button("Give up 2 points (mars)").click()
    server.view_when(table, lambda view: view["score"] == [2, 0])


def test_on_loopback_a_visitor_who_is_not_the_owner_is_told_how_to_open_up(visit):
    player = visit(settings={"opponent": "link"}).go()
    player.button("Play").click()
    player.sees("start Tavla once more", "dialog")
    expect(player.button("Open to my network")).to_have_count(0)
