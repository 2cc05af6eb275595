import re

import pytest
from playwright.sync_api import expect

from tavla import read_match
from tavla.engine import Engine

from support.browser import PHONE
from support.layout import IN_VIEW
from support.matches import SLOPPY_GAME
from support.positions import ALLOWED, START
from support.reviews import reviewed
from support.server import eventually


def opened(visit, server, place, *device):
    student = server.stranger()
    review = reviewed(student, SLOPPY_GAME)
    player = visit(*device, token=student.token).go(f"reviews/{review}/{place}")
    player.page.get_by_text("Roll by roll").click()
    return player


def throw(player, name):
    return player.page.get_by_role("button", name=re.compile(f"^{name}: [^/]*$")).first


def test_a_press_shows_each_plays_reply_on_a_board_that_is_in_view(visit, server):
    player = opened(visit, server, "0-2", PHONE)
    page = player.page
    tabs, replies = page.locator(".sheets > button"), page.locator(".replies > button")
    expect(tabs).to_contain_text(["13/7 8/7", "13/7 6/5", "Difference"])
    # The map is at 2 plies, and a marked play's listed loss has had a deeper look.
    turn = read_match(SLOPPY_GAME.encode()).games[0].turns[2]
    found = Engine(ALLOWED).compare(turn.position, turn.roll, turn.play, away=None, shown=1)
    expect(tabs.last).to_contain_text(f"mean +{found.loss:.3f}")
    listed = page.locator(".hints > button:has(em) > span").text_content()
    assert float(listed.lstrip("\N{MINUS SIGN}")) == pytest.approx(found.loss, abs=0.02)
    before = player.sides()
    assert throw(player, "6-3").evaluate(IN_VIEW)
    throw(player, "6-3").tap()
    expect(replies).to_contain_text(["6-3: 24/15", "6-3: 24/18* 8/5*"])
    assert (player.sides()[0][7], player.faces()) == (2, [6, 3])
    assert (len(player.drawn(".marks > .arrow", "d")), player.drawn(".other .arrow", "d")) == (
        2,
        [],
    )
    replies.last.tap()
    expect(replies.last).to_have_attribute("aria-pressed", "true")
    assert [player.sides()[0][point] for point in (7, 5)] == [1, 1]
    for size in [(360, 640), (320, 568), (640, 360)]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        throw(player, "6-6").evaluate("(cell) => cell.scrollIntoView({ block: 'nearest' })")
        page.wait_for_function(f"() => ({IN_VIEW})(document.querySelector('.board'))")
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    page.get_by_text("Roll by roll").click()
    expect(page.locator(".roll-map")).to_have_attribute("hidden", "")
    assert (player.sides(), player.faces()) == (before, [6, 1])


def test_a_press_shows_the_rankings_best_reply_and_no_other_before_it(visit):
    engine = Engine()
    after = START.after(START.parse_play("24/21 13/9", "43"))
    bests = {
        mapped: engine.rank_plays(after, mapped.roll, plies=2, away=(4, 2))[0]
        for mapped in engine.roll_map(after, plies=1, away=(4, 2)).rolls
    }
    mapped, best = next(pair for pair in bests.items() if pair[0].play != pair[1].play)
    roll = f"{max(mapped.roll)}-{min(mapped.roll)}"
    player, held = visit().go(f"position/{START.xgid}?roll=43&away=2-4"), []
    page = player.page
    page.get_by_role("button", name="24/21 13/9").click()
    page.get_by_label("Roll by roll").first.check()
    page.route("**/api/analysis/rank", lambda route: held.append(route), times=1)
    throw(player, roll).click()
    player.sees(f"{roll}: …", ".replies [aria-pressed=true]")
    assert player.drawn(".arrow", "d") == []
    eventually(lambda: page.title() and held)[0].continue_()
    equity = f"{-best.equity:+.3f}".replace("-", "\N{MINUS SIGN}")
    shown = f"{roll}: {best.play} after 24/21 13/9 {equity} at 2 plies"
    player.sees(shown, ".replies [aria-pressed=true]")
    assert player.drawn(".arrow", "d")
    player.choose("Step on")
    player.sees(f"{best.play}best", ".hints")


def test_the_keys_move_in_the_map_and_a_step_maps_the_other_sides_turn(visit, server):
    player = opened(visit, server, "0-2")
    page = player.page
    page.get_by_label("Compare with").select_option("no other play")
    player.sees("The replies to 13/7 8/7 · mean", ".sheets")
    throw(player, "1-1").focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    player.sees("3-2: ", ".replies")
    player.sees("3-2: ", "#announcements")
    player.sees("Ayşe, 6-1", ".heading")
    assert page.locator(".roll-map td [tabindex='0']").count() == 1
    page.keyboard.press("Escape")
    assert player.faces() == [6, 1]
    page.keyboard.press("Enter")
    page.route("**/api/analysis/rolls", lambda route: route.abort(), times=1)
    player.button("Next play").click()
    player.sees("Daan, ", ".heading")
    player.sees("worse for Black", ".colour-key")
    player.forget("ERR_FAILED")
    player.sees("Press a roll", ".replies")
    white = player.sides()[0]
    throw(player, "2-1").click()
    assert (player.faces(), sum(player.sides()[1])) == ([2, 1], 15)
    assert player.sides()[0][7] == white[7] == 1
