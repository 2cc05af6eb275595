"""A command that was confirmed is carried out, or the page says why not."""

import pytest
from playwright.sync_api import expect

from support.browser import PHONE
from support.positions import START
from support.server import BY_LINK, GUEST, TABLES, against


@pytest.mark.parametrize(
    ("labels", "event"),
    [
        (("Resign", "Give up 2 points (mars)"), "resigned"),
        (("Take back the last play", "Take it back"), "taken_back"),
    ],
)
def test_a_command_counts_while_the_computers_play_is_still_shown(visit, server, labels, event):
    table = server.table(against(1), start=START.id, rolls=[(3, 1)])
    server.act(table, "throw")
    player = visit(settings={"speed": "slow"}, clock=True).sit(table)
    player.tap(8, 6)
    player.stop_time()  # and so the replay
    player.button("Confirm").dispatch_event("click")
    server.view_when(table, lambda view: len(view["turns"]) == 2)
    player.page.locator('.stage[data-sequence="3"]').wait_for()
    for label in ("Menu", *labels):
        player.button(label).dispatch_event("click")
    assert player.page.locator(".stage").get_attribute("data-sequence") == "3"
    server.view_when(table, lambda view: view["event"] == event)


def test_a_command_that_no_longer_applies_is_refused_aloud(visit, server):
    table, player = server.table(BY_LINK, start=START.id), visit()

    def resign_first(message):
        if message["kind"] == "resign":
            server.guest.act(table, "resign", player=1, points=2)

    player.meddle(asks=resign_first)
    player.sit(table).choose("Menu", "Resign", "Give up 2 points (mars)")
    player.sees("That was not done", ".notice")
    assert server.view(table)["score"] == [2, 0]


def test_a_tutor_that_never_answers_does_not_hold_up_the_play(visit, server):
    table = server.table(start=START.id, rolls=[(3, 1)])
    player = visit(settings={"tutor": True}, clock=True).sit(table)
    player.page.route("**/tutor", lambda _: None)
    player.do("Roll")
    player.tap(8, 6)
    with player.page.expect_request("**/tutor"):
        player.press(player.button("Confirm"))
    player.page.clock.fast_forward(15_000)
    player.sees("The tutor does not answer", ".notice")
    assert player.do("Confirm") == "roll"


def test_on_one_screen_the_side_that_is_not_on_roll_can_resign(visit, server):
    player = visit(PHONE).sit(server.table(start=START.id))
    player.choose("Menu", "Resign")
    player.press(player.page.locator("dialog").get_by_label("Daan"))
    player.do("Give up 2 points (mars)")
    player.sees("Daan resigned. The score is 2–0")


def test_a_deleted_invitation_says_so_and_offers_no_seat(visit, server):
    table = server.create(BY_LINK).json()["id"]
    guest = visit(token=GUEST).go(f"table/{table}")
    guest.sees("Take the seat", "dialog")
    guest.may_miss(table)
    server.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    guest.sees("There is no such match")
    expect(guest.page.locator("dialog, .notice p")).to_have_count(0)
