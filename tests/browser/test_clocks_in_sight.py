"""No clock of hers runs unseen, and she is asked before a second match."""

import re

import pytest
from playwright.sync_api import expect

from support import layout
from support.browser import PHONE
from support.finger import Finger
from support.players import new_player, play, running_table
from support.positions import START
from support.server import TWO_PEOPLE
from support.top_bar import LISTEN, is_ticking

CLOCK = {"delay": 0, "reserve": 600}
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}


def test_she_accepts_in_mid_match_sees_her_clock_and_goes_back_in_time(visit, server):
    she, rival, challenger = (new_player(server) for _ in range(3))
    first = running_table(she, rival, on_turn=she, clock=CLOCK)
    player = visit(NARROW, token=she.token).sit(first)
    terms = {"opponent": she.name, "clock": CLOCK}
    challenger.request("POST", "/api/v1/lobby/offers", json=terms).raise_for_status()
    player.choose("Accept")
    player.sees(re.compile(rf"{rival.name}\d+:\d\dYour clock keeps running"), "dialog")
    player.page.keyboard.press("Enter")  # the safe answer has the focus
    expect(player.page.locator("dialog")).to_have_count(0)
    assert she.listed() == [first]

    player.choose("Accept", "Play both")
    expect(player.page).not_to_have_url(re.compile(first))
    second = player.table_id
    player.sees(f"{rival.name}Your turn", ".match-bar")
    assert is_ticking(player.page.locator(".match-bar .clock:visible"))
    expect(player.page.locator(".top-bar").get_by_text(rival.name)).to_have_count(1)
    assert layout.faults(player) == []
    challenger.act(second, "sit")
    with challenger.live(second) as other:
        other.until(lambda view: view["begun"])

    player.press(player.page.locator(".match-bar a"))
    player.sees(challenger.name, ".match-bar")
    player.settle()
    player.do("Roll")
    while movable := player.movable():
        player.tap(max(movable))
    player.press(player.page.locator(".buttons .primary"))
    assert rival.view_when(first, lambda view: view["awaited"] == 1)["results"] == []


def test_clocks_from_another_device_come_into_sight_ring_and_cost_no_request(visit, server):
    she, one, other = (new_player(server) for _ in range(3))
    first = running_table(she, one, on_turn=one, clock=CLOCK)
    player = visit(NARROW, token=she.token, clock=True).go()
    rows = player.page.locator(".match-bar a")
    expect(rows).to_have_text([re.compile(f"{one.name}Their turn")])
    second = running_table(she, other, on_turn=other, clock=CLOCK)
    row, other_row = (rows.nth(sorted([first, second]).index(table)) for table in (first, second))
    expect(other_row).to_contain_text(f"{other.name}Their turn")
    expect(rows).to_have_count(2)
    assert [each.bounding_box()["y"] for each in rows.all()] == [0, 0]

    player.go("rules")
    player.page.evaluate(LISTEN)
    for _ in range(2):  # a read that is under way may be followed by one more
        player.page.evaluate("fetch('/health').then(() => {})")
        player.page.clock.fast_forward(1000)
    sent = player.sent()
    play(one, first)
    expect(row).to_contain_text("Your turn")
    player.page.wait_for_function("() => `${heard}` === 'call'")
    assert [request for request in sent if "/api/" in request] == []

    server.clock.skip(CLOCK["reserve"] - 30)
    with one.live(first):  # this brings everyone a new view
        player.page.wait_for_function("() => heard.includes('hurry')")
    server.clock.skip(30)
    expect(row).to_contain_text("Time ran out: 0–")
    one.act(first, "next_game")
    with one.live(first):
        expect(row.locator(".clock:visible")).to_have_count(0)
        assert not one.view(first)["begun"]
    one.request("DELETE", f"/api/v1/tables/{first}").raise_for_status()
    expect(row).to_contain_text("Has left the match")
    player.choose("Close")
    expect(rows).to_have_count(1)


def test_a_clock_comes_into_sight_although_her_finger_stays_on_the_board(visit, server):
    she, rival = new_player(server), new_player(server)
    table = she.create(TWO_PEOPLE, start=START.id).json()["id"]
    player = visit(NARROW, token=she.token).sit(table)
    player.do("Roll")
    finger, place = Finger(player), player.place(max(player.movable()))
    finger.send("Start", place)
    running_table(she, rival, on_turn=she, clock=CLOCK)
    expect(player.page.locator(".match-bar .clock:visible")).to_be_in_viewport(ratio=1)
    finger.send("End", place)


def test_a_press_before_her_matches_are_known_is_asked_about(visit, server):
    she, rival = new_player(server), new_player(server)
    first = running_table(she, rival, on_turn=she, clock=CLOCK)
    player, held = visit(token=she.token, clock=True), []
    player.page.route("**/api/turns", lambda route: held.append(route))
    player.stop_time()
    with player.page.expect_request("**/api/turns"):
        player.go()
    player.choose("Play")
    player.page.unroute("**/api/turns")  # the read goes on
    player.sees(rival.name, "dialog")
    assert she.listed() == [first]
    expect(player.page.locator(".turns a")).to_have_count(0)  # the bar has it


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_real_boards_clock_is_paused_when_she_takes_a_challenge(visit, server):
    she, challenger = new_player(server), new_player(server)
    player = visit(PHONE, token=she.token).go("board/score")
    player.page.get_by_label("Clock").select_option("30 s a turn + 10:00 a game")
    player.choose("Start")
    player.press(player.page.locator(".clock-face").first)
    expect(player.button("Pause")).to_be_enabled()
    challenger.request("POST", "/api/v1/lobby/offers", json={"opponent": she.name})
    player.choose("Accept")
    player.page.locator(".stage").wait_for()
    expect(player.go("board/score").button("Resume")).to_be_visible()


def test_a_link_in_a_new_tab_asks_before_its_game_begins(visit, server):
    she, rival, friend = (new_player(server) for _ in range(3))
    first = running_table(she, rival, on_turn=she, clock=CLOCK)
    second = friend.create(clock=CLOCK).json()["id"]
    with friend.live(second):
        friend.act(second, "sit")
        with she.live(second, "?hidden=true") as elsewhere:
            assert elsewhere.ask({"kind": "sit", "seed": "a" * 64, "chained": True}) is None
        player = visit(token=she.token).go(f"table/{second}")
        player.sees(rival.name, "dialog")
        assert not friend.view(second)["begun"]
        player.choose("Cancel")
        expect(player.page).to_have_url(re.compile(first))
        expect(player.page.locator(".match-bar")).to_have_count(0)
        assert not friend.view(second)["begun"]
        player.go(f"table/{second}").choose("Play both")
        friend.view_when(second, lambda view: view["begun"])


def test_without_a_clock_she_stays_at_the_table_until_the_first_screen(visit, server):
    she, rival = new_player(server), new_player(server)
    table = running_table(she, rival, on_turn=she)
    alone = she.create([{}, {"level": 1}]).json()["id"]
    with rival.live(table) as other:
        player = visit(PHONE, token=she.token).sit(table)
        other.until(lambda view: view["seats"][0]["present"])
        other.heard.clear()
        player.go(f"table/{alone}").sees("will be waiting for you", "dialog")
        player.choose("Play both")
        player.sees("Your turn", ".match-bar")
        other.ask({"kind": "ping"})
        assert not any('"present":false' in text for text in other.heard)
        player.go()
        other.until(lambda view: not view["seats"][0]["present"])
        expect(player.page.locator(".match-bar")).to_have_count(0)
