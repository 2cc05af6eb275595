"""Double taps, held keys and swipes."""

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE
from support.finger import Finger, centre
from support.matches import SLOPPY_GAME
from support.server import TWO_PEOPLE


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_the_second_half_of_a_double_tap_presses_nothing(visit, server, device):
    client = server.stranger()
    table = client.create(TWO_PEOPLE).json()["id"]
    player = visit(device, token=client.token).go()
    page, finger = player.page, Finger(player)
    player.button("Delete this match").scroll_into_view_if_needed()
    x, y = centre(player.button("Delete this match"))
    # The worst case: Delete comes up right under the finger.
    page.evaluate(
        """([x, y]) => new MutationObserver(() => {
            const button = document.querySelector("dialog .commands button");
            const style = `position: fixed; left: ${x - 30}px; top: ${y - 20}px`;
            if (button) button.style.cssText = style;
        }).observe(document.body, { childList: true })""",
        [x, y],
    )
    finger.double_tap((x, y))
    expect(player.button("Cancel")).to_be_focused()
    assert client.listed() == [table]
    finger.tap((x, y), after=0.4)
    expect(page.locator(".resume")).to_be_hidden()
    player.button("Play").scroll_into_view_if_needed()
    finger.double_tap(centre(player.button("Play")))
    assert player.settle() == "opening"
    assert client.listed() == [player.table_id]


def test_a_held_key_gives_one_command_but_still_types_and_steps(visit):
    player = visit(settings={"opponent": "link"}).go()
    page = player.page

    def hold(key):
        for _ in range(3):
            page.keyboard.down(key)
        page.keyboard.up(key)

    with player.terms() as terms:
        terms.get_by_label("Your name").click()
        hold("a")
        expect(terms.get_by_label("Your name")).to_have_value("aaa")
    page.locator("h1").dblclick(position={"x": 20, "y": 20})
    assert page.evaluate("String(getSelection())") == "Two"
    player.button("Settings").focus()
    hold("Enter")  # the second would press Close
    expect(page.locator("dialog")).to_be_visible()
    player.go("learn/doubles").page.locator(".can-move").first.wait_for()
    player.tap(13, 13, 13)
    hold("Backspace")
    assert player.sides()[0][9] == 2
    player.go("review").upload(SLOPPY_GAME[: SLOPPY_GAME.index("  3)")])
    page.keyboard.press("Home")
    hold("ArrowRight")
    player.sees("Daan, 3-2", ".heading")
    player.button("Previous play").dblclick()
    player.sees("Daan, 4-2", ".heading")


def test_in_the_editor_a_swipe_drags_and_two_taps_are_two(visit):
    player = visit(PHONE).go("position")
    page, finger = player.page, Finger(player)
    player.sees("White to roll", ".panel")
    finger.swipe(player.place(6), player.place(18))
    assert (player.sides()[0][18], page.evaluate("scrollY")) == (1, 0)
    finger.double_tap(player.place(1))
    assert player.sides()[1][24] == 0
