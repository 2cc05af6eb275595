"""Seeded nonsense in two tabs, while checkers slide and dice tumble."""

import random

import pytest

from support.positions import START
from support.server import TWO_PEOPLE, against, eventually

AUTOMATIC = {"autoRoll": True, "autoForced": True}


def fidget(player, chance):
    page = player.page
    source = chance.choice(player.movable() or range(26))
    primary = page.locator(".buttons .primary")
    chance.choice(
        [
            *[lambda: player.tap(source)] * 4,
            *[lambda: primary.click(force=True)] * 3,
            lambda: primary.dblclick(force=True),
            lambda: page.mouse.dblclick(*player.place(source)),
            lambda: player.drag(source, chance.randrange(26)),
            lambda: page.keyboard.press(chance.choice(["u", "s", "h", "Enter", "3", "ArrowLeft"])),
        ]
    )()


@pytest.mark.parametrize(
    ("seats", "settings", "actions"),
    [
        (against(1), {"tutor": True}, 25),
        pytest.param(against(1), {"tutor": True}, 100, marks=pytest.mark.thorough),
        pytest.param(TWO_PEOPLE, AUTOMATIC, 100, marks=pytest.mark.thorough),
    ],
    ids=["short", "computer", "friend"],
)
def test_both_tabs_end_up_showing_what_the_server_has(visit, server, seats, settings, actions):
    chance = random.Random(1)
    table = server.table(seats, start=START.id, secret=b"restless", length=25)
    tabs = [visit(settings={"speed": "fast", **settings}).sit(table) for _ in range(2)]
    for count in range(500):
        # How many presses come too early to count depends on the machine.
        if count >= actions and len(server.view(table)["turns"]) > actions // 50:
            break
        (tab,) = chance.choices(tabs, [4, 1])
        fidget(tab, chance)
        assert [sum(side) for side in tab.sides()] == [15, 15]

    def agrees(tab):
        tab.settle()
        tab.page.keyboard.press("Backspace")
        return tab.sides() == server.view(table)["sides"]

    for tab in tabs:
        eventually(lambda tab=tab: agrees(tab), seconds=30)
        # The tab that loses a race for a hint is told so, and the browser logs that answer.
        tab.forget("status of 409")
    assert len(server.view(table)["turns"]) > actions // 50
