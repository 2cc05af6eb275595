"""What waits for a player reaches her on every screen, and causes no accident."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from support import layout, tournaments
from support.browser import PHONE
from support.finger import Finger, centre
from support.players import link_due, new_player, running_table
from support.positions import START
from support.server import TWO_PEOPLE
from support.top_bar import LISTEN, is_ticking

OFFERS = "/api/v1/lobby/offers"
CLOCK = {"delay": 0, "reserve": 600}
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
NOTE_BADGE = "navigator.setAppBadge = async (count) => { window.badge = count; }"
ALL_CLAIMED = """(count) => JSON.parse(localStorage["tavla.calls.1"] ?? "[]")
    .filter(([, memo]) => "heard" in memo).length === count"""


def challenge(maker, opponent, **terms):
    answer = maker.request("POST", OFFERS, json={"opponent": opponent.name, **terms})
    return answer.raise_for_status().json()["id"]


def offer_of(maker, offer_id):
    return maker.request("GET", f"{OFFERS}/{offer_id}").json()


def test_a_player_in_mid_match_and_one_who_studies_each_take_a_challenge(visit, server):
    ayse, daan, rival, first_maker, second_maker = (new_player(server) for _ in range(5))
    match = running_table(ayse, rival, on_turn=ayse, clock=CLOCK)
    playing = visit(NARROW, token=ayse.token).sit(match)
    studying = visit(token=daan.token).go("review")
    to_ayse = challenge(first_maker, ayse, length=3, clock=CLOCK)
    to_daan = challenge(second_maker, daan, length=7, rated=True, clock=CLOCK)

    studying.sees(re.compile(f"{second_maker.name}.*match to 7.*rated.*10:00 a game"), ".call")
    studying.sees(f"{second_maker.name} challenges you", "#announcements")
    expect(studying.page).to_have_title("● Tavla")
    studying.choose("Accept")
    studying.page.wait_for_url("**/table/*")
    assert studying.table_id == offer_of(second_maker, to_daan)["table"]
    expect(studying.page.locator(".player .clock:visible")).to_have_count(2)

    playing.sees(first_maker.name, ".call")
    assert layout.faults(playing) == []
    expect(playing.page.locator(".player .clock.running")).to_be_in_viewport(ratio=1)
    playing.choose("Accept")
    expect(playing.page.locator("dialog .clock:visible")).to_be_in_viewport(ratio=1)
    assert offer_of(first_maker, to_ayse)["state"] == "open"
    playing.choose("Play both")
    expect(playing.page).not_to_have_url(re.compile(match))
    assert playing.table_id == offer_of(first_maker, to_ayse)["table"]
    assert is_ticking(playing.page.locator(".match-bar .clock:visible"))
    expect(playing.page.locator(".call")).to_have_count(0)
    assert layout.faults(playing) == []


def test_the_bar_waits_for_her_hand_and_takes_no_tap_that_was_on_its_way(visit, server):
    she, maker = new_player(server), new_player(server, f"{'W' * 22}{secrets.token_hex(4)}")
    table = she.create(TWO_PEOPLE, start=START.id).json()["id"]
    player = visit(NARROW, token=she.token, clock=True).sit(table)
    page, finger, board = player.page, Finger(player), player.page.locator(".stage > .board")
    player.do("Roll")
    before, menu = board.bounding_box(), centre(page.locator(".tools > :last-child"))
    finger.send("Start", place := player.place(max(player.movable())))
    offer = challenge(maker, she, rated=True, clock=CLOCK)
    expect(page).to_have_title("● Tavla")
    player.stop_time()
    page.clock.run_for(2000)
    assert board.bounding_box() == before
    finger.send("End", place)
    page.clock.run_for(9000)  # she thinks about her second checker
    assert board.bounding_box() == before

    while not page.locator(".call").count():
        page.clock.run_for(300)
    for target in (centre(player.button("Accept")), (menu[0], 24)):
        finger.tap(target)
    page.clock.resume()
    expect(player.button("Decline")).to_be_enabled()
    assert offer_of(maker, offer)["state"] == "open"
    assert page.locator(".top-bar").bounding_box()["height"] == 48
    expect(board).to_have_class(re.compile("upright"))
    boards = layout.boards_if_all_fits(player, [(320, 568), (740, 360), (1280, 800)])

    page.locator(".tools > :last-child").tap()  # the bar works above a dialog too
    player.choose("Decline")
    expect(page.locator(".call")).to_have_count(0)
    assert offer_of(maker, offer)["state"] == "declined"
    assert layout.boards_if_all_fits(player, [(740, 360), (1280, 800)]) == boards[1:]


def test_the_most_urgent_comes_first_and_no_screen_says_a_thing_twice(visit, server):
    she, rival, organiser = (new_player(server) for _ in range(3))
    player = visit(PHONE, token=she.token).go("rules")
    page, row = player.page, player.page.locator(".top-bar .call")
    page.locator("figure .box g").first.wait_for()
    page.evaluate(f"scrollTo(0, 300); {NOTE_BADGE}")
    before = page.locator("figure").first.bounding_box()["y"]
    slow = link_due(rival, she)
    night = tournaments.started(organiser, [], linked=[she, rival])
    player.sees(re.compile(rf"You play {rival.name}\s*Board 1.*Tavla gecesi\+1"), ".call")
    assert page.locator("figure").first.bounding_box()["y"] == pytest.approx(before + 48, abs=1)
    expect(page).to_have_title("(2) Tavla")
    player.go(f"tv/{night['id']}")
    expect(row).to_have_count(0)
    expect(page).to_have_title("Tavla")
    player.go(f"tournament/{night['id']}")
    expect(row).to_have_text(re.compile(rf"^Your turn: {rival.name}[^+]*$"))
    player.go()
    expect(row).to_have_text(re.compile(r"^You play[^+]*$"))
    assert page.evaluate("badge") == 2

    player.go("rules").page.locator(".opener").click()
    page.locator(".call-list li", has_text="You play").get_by_text("Later").click()
    page.keyboard.press("Escape")
    expect(row).to_have_text(re.compile(r"^Your turn[^+]*$"))
    (pairing,) = night["pairings"]
    score = [5, 3] if pairing["names"][0] == rival.name else [3, 5]
    tournaments.enter(rival, night, pairing, score).raise_for_status()
    player.sees(f"Confirm the score You 3–5 {rival.name}", ".call")
    player.choose("Open", "Confirm", "To table")
    page.wait_for_url(f"**/table/{slow}")
    expect(page).to_have_title("● Tavla")  # the turn is on the screen now
    page.wait_for_function("() => badge === 1")


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_nameless_visitors_turn_sounds_in_one_tab_and_not_after_a_reload(visit, server):
    friend, she = server.stranger(), server.stranger()
    link_due(friend, she)
    player = visit(token=she.token).go("rules")
    tabs = [player.page, player.new_tab()]
    tabs[1].goto(player.page.url)
    for tab in tabs:
        tab.locator(".call").wait_for()
        tab.wait_for_function(ALL_CLAIMED, arg=1)
        tab.evaluate(LISTEN)
    link_due(friend, she)
    for tab in tabs:
        expect(tab).to_have_title("(2) Tavla")
    player.page.wait_for_function(ALL_CLAIMED, arg=2)
    assert [sound for tab in tabs for sound in tab.evaluate("heard")] == ["call"]

    tabs.pop().close()
    player.choose("Later")
    player.altered_page().add_init_script(f"addEventListener('DOMContentLoaded', {LISTEN})")
    player.reload()
    expect(player.page.locator(".call")).to_have_text(re.compile(r"^Your turn[^+]*$"))
    link_due(friend, she)
    player.page.wait_for_function(ALL_CLAIMED, arg=3)
    assert player.page.evaluate("heard") == ["call"]
