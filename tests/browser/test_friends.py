import hashlib
import hmac
import json
import re
import socket

import pytest
from playwright.sync_api import expect

from tavla import Position

from support.browser import HOME_NETWORK, PHONE
from support.positions import START
from support.server import BY_LINK, GUEST, Server, against, with_limits

NAME = "<img src=x onerror=f()>Işıl"
TWO_ROLLS = Position.from_points({6: 5}, {6: 15}).id


@pytest.fixture
def home_network(tmp_path, server):  # noqa: ARG001
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://{HOME_NETWORK}:{port}"
    running = Server(tmp_path / "tavla.db", with_limits(CLAIM_SECONDS=1), ["--public-url", url])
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

    def play_until(done):
        while not done(view := server.view(table)):
            player = [host, guest][view["awaited"] or 0]
            player.page.locator(f'.stage[data-sequence="{view["sequence"]}"]').wait_for()
            player.settle()
            while movable := player.movable():
                player.tap(max(movable))
            player.page.locator(".buttons .primary").click()
            player.page.locator(f'.stage:not([data-sequence="{view["sequence"]}"])').wait_for()
        return view

    view = play_until(lambda view: view["turns"] and (view["phase"], view["player"]) == ("play", 1))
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
    guest.problems[:] = [text for text in guest.problems if "DISCONNECTED" not in text]

    if play_until(lambda view: view["results"] or len(view["turns"]) == turns)["phase"] != "over":
        for name in ("Menu", "Resign", "Give up 2 points (mars)"):
            guest.button(name).click()
    view = server.view_when(table, lambda view: view["phase"] == "over")
    assert all(re.fullmatch("[0-9a-f]{32}", seed) for seed in view["proof"]["seeds"])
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


def test_a_seat_moves_to_a_phone_which_claims_a_game_and_resigns_one(visit, home_network):
    server = home_network
    table = server.table(BY_LINK, start=START.id, clock={"delay": 20, "reserve": 600})
    laptop = visit(at=server, token=GUEST).go(f"table/{table}")
    laptop.sees(re.compile(r"10:00 \+\d+"), ".seat-1")
    laptop.button("Menu").click()
    laptop.button("Move to another device").click()
    phone = visit(PHONE, at=server, url=server.public_url, token=None)
    phone.page.goto(laptop.page.get_by_label("Link", exact=True).input_value())
    phone.button("Play on this device").click()
    laptop.sees("You are watching")
    assert phone.page.url.endswith(table)
    phone.do("Claim the game")
    phone.sees("Ayşe left. The score is 2–0")
    phone.do("Next game")
    for name in ("Menu", "Resign"):
        phone.button(name).click()
    phone.button("Give up 2 points (mars)").click()
    server.view_when(table, lambda view: view["score"] == [2, 2])


def test_on_loopback_the_invitation_says_how_to_open_up(visit):
    player = visit(settings={"opponent": "link"}).go()
    player.button("Play").click()
    player.sees("tavla serve --host 0.0.0.0", "dialog")


@pytest.mark.parametrize("lie", [None, "roll", "commitment", "seed", "secret"])
def test_the_browser_catches_a_server_that_lies(visit, server, lie):
    table, player = server.create(against(1), start=TWO_ROLLS, length=1).json()["id"], visit()

    def alter(text):
        message = json.loads(text)
        view = message.get("table")
        if view and view["phase"] == "over":
            view["proof"]["secret"] = "0" * 64 if lie == "secret" else view["proof"]["secret"]
        elif view and lie == "roll" and view["roll"] and view["player"] == 1:
            view["roll"] = [6, 6] if view["roll"] != [6, 6] else [2, 1]
        elif view and lie == "commitment":
            view["proof"]["commitment"] = "0" * 64
        return json.dumps(message)

    def meddle(route):
        upstream = route.connect_to_server()
        upstream.on_message(lambda text: route.send(alter(text)))
        if lie == "seed":
            route.on_message(lambda text: upstream.send(re.sub('"seed":"\\w+', '"seed":"00', text)))

    player.page.route_web_socket(re.compile("/live$"), meddle)
    player.sit(table)
    while player.take_turn() != "over":
        pass
    player.sees("The dice check failed" if lie else "Dice checked ✓")


def test_the_browsers_hashes_are_the_standard_ones(visit):
    sizes = [0, 1, 32, 55, 56, 63, 64, 65, 119, 120, 300]
    found = (
        visit()
        .go()
        .page.evaluate(
            """async (sizes) => {
            const { hmac, sha256, toHex } = await import("./js/proof/hashes.js");
            const bytes = (size) => Array.from({ length: size }, (_, n) => (n * 7) % 256);
            return sizes.map((n) => [sha256(bytes(n)), hmac(bytes(n), "ş".repeat(n))].map(toHex));
        }""",
            sizes,
        )
    )
    for size, (digest, signature) in zip(sizes, found, strict=True):
        data = bytes(n * 7 % 256 for n in range(size))
        assert digest == hashlib.sha256(data).hexdigest()
        assert signature == hmac.digest(data, ("ş" * size).encode(), "sha256").hex()
