import pytest
from playwright.sync_api import expect

from tavla import Position

from support.browser import PHONE
from support.server import Client, against

BLOT_AT_HOME = Position.from_points({24: 2, 13: 5, 8: 3, 6: 5}, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5})
LATE = Position.from_points({8: 1, 4: 2}, {8: 1, 4: 5}).id


def test_turns_by_clicking_with_a_reload_and_a_refused_hit_and_run(visit, server):
    table = server.table(against(2), start=BLOT_AT_HOME.id, rolls=[(3, 1)], length=1)
    player = visit().sit(table)
    player.do("Roll")
    player.tap(8)
    expect(player.page.locator(".held")).to_have_count(1)
    player.drag(5, 4)
    player.sees("the checker that hit on your 5-point must stay there this turn", ".notice")
    assert player.sides()[0][4:6] == [0, 1]
    for _ in range(4):
        player.take_turn()
    before = player.sides(), player.faces()
    player.reload()
    assert player.settle() == "play"
    assert (player.sides(), player.faces()) == before
    player.take_turn()
    assert player.sides() == server.view(table)["sides"] != before[0]


@pytest.mark.parametrize("throws", [3, pytest.param(9999, marks=pytest.mark.thorough)])
def test_a_match_by_mouse_from_the_first_screen_with_the_default_settings(visit, server, throws):
    """After so many throws she gives up each game."""
    player = visit(token=None, settings={"speed": "normal"}).go()
    player.button("Play").click()
    player.settle()
    table, own = player.table_id, Client(server, player.token)
    while (phase := player.settle()) != "over":
        if phase in ("roll", "play") and own.view(table)["throws"] > throws:
            player.choose("Menu", "Resign")
            player.changing(player.page.locator("dialog .commands button").nth(-2).click)
        else:
            player.take_turn()
    assert max(own.view(table)["score"]) >= 5
    player.sees("Dice checked ✓")
    player.sees("the match", ".banner")
    player.button("Rematch").click()
    player.sees("Who starts?")
    assert player.table_id != table


@pytest.mark.parametrize("start", [LATE, pytest.param(None, marks=pytest.mark.thorough)])
def test_a_game_by_touch_on_a_phone(visit, server, start):
    table = server.table(against(4), start=start, length=1, secret=b"phone")
    player = visit(PHONE, settings={"autoRoll": False}).sit(table)
    while player.take_turn() != "over":
        pass
    assert player.sides() == server.view(table)["sides"]


@pytest.mark.parametrize("start", [LATE, pytest.param(None, marks=pytest.mark.thorough)])
def test_a_match_by_keyboard_with_rolls_and_plays_announced(visit, server, start):
    player = visit(settings={"length": 1}).go()
    keyboard = player.page.keyboard
    expect(player.button("Play")).to_be_visible()
    while player.page.evaluate("document.activeElement.textContent") != "Play":
        keyboard.press("Tab")
    keyboard.press("Enter")
    if start:
        player.settle()
        player.sit(server.table(against(2), start=start, length=1)).reload()
    while player.settle() != "over":
        while player.movable():
            keyboard.press("ArrowRight")
            keyboard.press("Enter")
        player.changing(lambda: keyboard.press("Enter"))
    announced = player.page.locator("#announcements").text_content()
    last_roll = server.view(player.table_id)["turns"][-1]["roll"]
    assert "{}-{}, ".format(*last_roll) in announced
    assert " off" in announced
    assert "the match" in announced
