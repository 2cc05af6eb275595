"""The lobby, talk, devices and ratings in one story. Each has quicker tests of its own."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, play_until


@pytest.mark.thorough
def test_two_strangers_meet_talk_change_device_and_finish_a_rated_match(visit, own_server):
    ayse, daan = (visit(token=None).go("lobby") for _ in range(2))
    for visitor, name in ((ayse, "Ayşe"), (daan, "Daan")):
        visitor.button("Quick game").click()
        visitor.page.get_by_role("dialog").get_by_role("textbox").fill(name)
        visitor.page.keyboard.press("Enter")
        visitor.page.locator(".top-bar .call, .stage").first.wait_for()
    expect(ayse.page).to_have_url(re.compile("#/table/"))
    table = ayse.table_id
    play_until(own_server, table, [ayse, daan], lambda view: len(view["turns"]) == 3)
    ayse.button("Talk").click()
    ayse.button("No fixing the dice!").click()
    daan.sees("No fixing the dice!", ".bubble")

    daan.go("me").button("Add a device").click()
    phone = visit(PHONE, token=None)
    phone.open(daan.shared())
    phone.press(phone.button("Continue as Daan"))
    phone.press(phone.page.locator(f'.match-bar a[href="#/table/{table}"]'))
    daan.leave()
    play_until(own_server, table, [ayse, phone], lambda view: len(view["turns"]) == 6)
    for game in range(2):
        if game:
            ayse.do("Next game")
            phone.page.locator('.stage[data-phase="roll"]').wait_for()
        phone.choose("Menu", "Resign", "Give up 2 points (mars)")
    ayse.sees("Your rating: 1517 (+17)")
    phone.sees("Your rating: 1483")
    ayse.sees("Dice checked ✓")
