import re

import pytest
from playwright.sync_api import expect

from tavla import Position

import bot
from support.browser import PHONE
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, GUEST

CLOCK = {"delay": 0, "reserve": 600}
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_claim_counts_down_asks_first_and_has_no_key(visit, server):
    table = server.table(BY_LINK, start=START.id)
    server.act(table, "throw")
    guest = visit(PHONE, token=GUEST).go(f"table/{table}")
    server.stranger().view_when(table, lambda view: view["begun"])
    guest.sees(re.compile(r"Ayşe is away. You can claim the game in 0:\d\d"), ".question")
    expect(guest.button("Claim the game")).to_be_disabled()
    server.clock.skip(60)
    with server.stranger().live(table):  # a watcher brings everyone a new view
        guest.sees("Wait, or claim the game", ".question")
    guest.page.keyboard.press("h")
    guest.press(guest.button("Claim the game"))
    guest.sees("The score becomes 2–0", "dialog")
    with server.live(table):
        expect(guest.page.locator("dialog, .question")).to_have_count(0)
        assert server.view(table)["results"] == []
    guest.sees("You can claim the game in", ".question")
    server.clock.skip(60)
    with server.stranger().live(table):
        guest.press(guest.button("Claim the game"))
    guest.do("Claim 2 points")
    guest.sees("Ayşe was away. The score is 2–0")
    expect(guest.page.locator(".question")).to_have_count(0)


def test_a_host_in_another_app_is_not_on_the_clock(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    host = visit().sit(table)
    host.sees("The clock starts when both players are here")
    host.page.evaluate(HIDE, True)
    server.stranger().view_when(table, lambda view: not view["seats"][0]["present"])
    with server.guest.live(table) as guest:
        host.sees("167 pips", ".seat-1")
        assert not server.guest.view(table)["clock"]["started"]
        host.page.evaluate(HIDE, False)
        guest.until(lambda view: view["clock"]["running"] == 0)


def test_a_reader_of_the_rules_stays_at_the_table_and_sees_her_clock(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    with server.guest.live(table) as guest:
        host = visit(PHONE).sit(table)
        guest.until(lambda view: view["clock"]["started"])
        guest.heard.clear()
        host.choose("Menu", "Rules")
        host.sees("Your turnBack to the match", ".match-bar")
        host.sees(re.compile(r"9:\d\d"), ".match-bar .clock:visible")
        guest.ask({"kind": "ping"})
        assert not any('"present":false' in text for text in guest.heard)
        host.reload()
        host.page.get_by_text("Back to the match").click()
        host.settle()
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
        host.leave()
    host.forget("DISCONNECTED")


@pytest.mark.parametrize("how", ["closed", "hidden", "closed until the result"])
def test_one_who_was_away_sees_how_the_game_ended_before_the_next_begins(visit, server, how):
    start = Position.from_points({1: 1}, {6: 15}).id
    table = server.table(BY_LINK, start=start, rolls=[(2, 1)], clock=CLOCK)
    guest = visit(PHONE, token=GUEST, settings={"autoRoll": True})
    if how == "hidden":
        guest.go(f"table/{table}").sees("Ayşe to roll")
        guest.page.evaluate(HIDE, True)
    with server.live(table) as host:
        server.act(table, **bot.next_action(server.act(table, "throw")))
        if how == "closed until the result":
            guest.go(f"table/{table}").sees("Last play: Ayşe, 2-1: 24/off", ".banner")
            return
        server.act(table, "next_game")
        if how == "hidden":
            server.view_when(table, lambda view: view["awaited"] == 0)
            server.act(table, **bot.next_action(server.act(table, "throw")))
            guest.page.locator('.stage[data-sequence="5"][data-busy="false"]').wait_for()
            guest.page.evaluate(HIDE, False)
        else:
            guest.go(f"table/{table}")
        guest.sees("Mars! Ayşe wins 2 points", "dialog")
        guest.sees("Last play: Ayşe, 2-1: 24/off", "dialog")
        assert not server.view(table)["begun"]
        guest.press(guest.button("Continue"))
        host.until(lambda view: view["game"] == 2 and view["clock"]["started"])


def test_a_page_that_lost_on_time_waits_for_a_press(visit, server):
    table = server.table(BY_LINK, start=START.id, clock=CLOCK)
    with server.guest.live(table) as guest:
        host = visit().go(f"table/{table}")
        guest.until(lambda view: view["clock"]["started"])
        server.clock.skip(CLOCK["reserve"])
        host.sees("You ran out of time")
        server.guest.act(table, "next_game")
        host.sees("You ran out of time. The score is 0–2", "dialog")
        assert not server.guest.view(table)["begun"]


def test_her_turn_says_when_it_only_lets_the_other_roll(visit, server):
    host = server.stranger()
    table = host.create().json()["id"]
    for player in (host, server.guest):
        player.act(table, "sit")
    server.guest.act(table, "link")
    player = visit(PHONE, token=host.token).go()
    player.sees("Open it, so that your opponent can roll", ".urgent")
    expect(player.page.locator(".urgent")).not_to_contain_text("lose")


def test_leaving_a_rated_match_asks_first_and_the_other_can_claim_it_whole(visit, server):
    players = [new_player(server, name) for name in ("Ece", "Daan")]
    resign(players[0], table := table_for(*players, length=5))
    stayer, leaver = (visit(token=one.token).sit(table) for one in players)
    leaver.sees("ten minutes between games", ".notice")
    leaver.press(leaver.button("Home"))
    leaver.sees("your opponent can claim all of it", "dialog")
    leaver.press(leaver.button("Leave"))
    leaver.sees("you can lose the match", ".urgent")
    stayer.sees(re.compile(r"Daan is away. You can claim the match in (9:|10:)"), ".question")
    server.clock.skip(600)
    with server.stranger().live(table):
        stayer.press(stayer.button("Claim the match"))
    stayer.do("Win the match")
    stayer.sees("Daan was away. The score is 6–2")
