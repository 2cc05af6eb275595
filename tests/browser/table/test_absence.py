import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE
from support.clock import Clock
from support.positions import START
from support.server import BY_LINK, GUEST, Server

CLOCK = {"delay": 0, "reserve": 600}
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def clock(tmp_path):
    return Clock(tmp_path)


def test_a_claim_counts_down_asks_first_and_has_no_key(visit, tmp_path, clock):
    with Server(tmp_path / "tavla.db", clock=clock) as server:
        table = server.table(BY_LINK, start=START.id)
        guest = visit(PHONE, at=server, token=GUEST).go(f"table/{table}")
        guest.sees(re.compile(r"Ayşe is away. You can claim the game in 0:\d\d"), ".question")
        expect(guest.button("Claim the game")).to_be_disabled()
        clock.skip(60)
        with server.stranger().live(table):  # a watcher brings everyone a new view
            guest.sees("Wait, or claim the game", ".question")
        guest.page.keyboard.press("h")
        guest.press(guest.button("Claim the game"))
        guest.sees("The score becomes 2–0", "dialog")
        with server.live(table):
            expect(guest.page.locator("dialog, .question")).to_have_count(0)
            assert server.view(table)["results"] == []
        guest.sees("You can claim the game in", ".question")
        clock.skip(60)
        with server.stranger().live(table):
            guest.press(guest.button("Claim the game"))
        guest.do("Claim 2 points")
        guest.sees("Ayşe was away. The score is 2–0")
        expect(guest.page.locator(".question")).to_have_count(0)
        guest.context.close()


def test_a_host_in_another_app_is_not_on_the_clock(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    host = visit().sit(table)
    host.sees("The clock starts when both players are here")
    with host.page.expect_websocket(lambda socket: "hidden" in socket.url) as opened:
        host.page.evaluate(HIDE, True)
    with server.guest.live(table) as guest:
        host.sees("167 pips", ".seat-1")
        assert opened.value.is_closed() is False
        assert not server.guest.view(table)["clock"]["started"]
        host.page.evaluate(HIDE, False)
        guest.until(lambda view: view["clock"]["running"] == 0)


def test_a_reader_of_the_rules_stays_at_the_table_and_sees_her_clock(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    with server.guest.live(table) as guest:
        host = visit(PHONE).sit(table)
        guest.until(lambda view: view["clock"]["started"])
        guest.heard.clear()
        for name in ("Menu", "Rules"):
            host.press(host.button(name))
        host.sees(re.compile(r"Your turn9:5\dBack to the match"), ".match-bar")
        host.page.wait_for_timeout(2500)  # the table's own socket has now closed
        guest.ask({"kind": "ping"})
        assert not any('"present":false' in text for text in guest.heard)
        host.page.reload()
        host.page.get_by_text("Back to the match").click()
        host.settle()
        expect(host.page.locator(".match-bar")).to_have_count(0)
        guest.ask({"kind": "ping"})
        for name in ("Menu", "All matches"):
            host.press(host.button(name))
        guest.until(lambda view: not view["seats"][0]["present"])
        expect(host.page.locator(".match-bar")).to_have_count(0)


def test_offline_the_clock_runs_on_and_the_page_says_so(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    with server.guest.live(table):
        host = visit().sit(table)
        host.do("Roll")
        host.context.set_offline(True)
        host.sees("The clock keeps running", ".notice")
        host.tap(max(host.movable()))
        face = host.page.locator(".clock.running")
        expect(face).not_to_have_text(face.inner_text())
        host.sees("The clock keeps running", ".notice")
        host.context.close()
    host.forget("DISCONNECTED")
