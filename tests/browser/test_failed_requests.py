"""No screen stays dead after a request has failed."""

import contextlib

from playwright.sync_api import expect

from support.matches import SLOPPY_GAME
from support.positions import START


@contextlib.contextmanager
def failing(player, address, notice="body"):
    """Requests fail until the page has said so. It must then take that back by itself."""
    tools = player.tools()  # unlike a route, this leaves the cache on
    tools.send("Network.enable")
    tools.send("Network.setBlockedURLs", {"urls": [f"*/{address}"]})
    yield
    said = player.page.locator(notice).get_by_text("The server does not answer").first
    expect(said).to_be_visible()
    tools.send("Network.setBlockedURLs", {"urls": []})
    expect(said).to_be_hidden()
    player.forget("ERR_BLOCKED")


def test_the_start_the_lists_and_a_change_of_language_come_back(visit, server):
    server.table()
    player = visit()
    with failing(player, "text/*"):
        player.go()
    with failing(player, "visitor"):
        player.reload()
    player.go("review").button("Choose files").wait_for()
    with failing(player, "v1/tables?*", ".resume"):
        player.go()
    player.sees("Ayşe – Daan", ".resume")
    player.button("Settings").click()
    with failing(player, "text/*", "dialog"):
        player.page.get_by_label("Türkçe", exact=True).check()
    player.sees("Ayarlar", "dialog")


def test_a_lesson_a_review_a_puzzle_and_the_editor_come_back(visit, server):
    player = visit(token=server.stranger().token)
    page = player.page
    with failing(player, "rules/turn"):
        player.go("learn/moving")
    page.locator(".can-move").first.wait_for()
    with failing(player, "reviews?name=*"):
        player.go("review").upload(SLOPPY_GAME[: SLOPPY_GAME.index("  3)")])
    with failing(player, "practice/next"):
        player.button("Practise the mistakes").click()
    page.locator(".can-move").first.wait_for()
    with failing(player, "analysis/read"):
        player.go(f"position/{START.xgid}?roll=31")
    player.sees("8/5 6/5best", ".hints")
    with failing(player, "analysis/rank"):
        page.locator(".turn-bar select").select_option("4-2")
    player.sees("8/4 6/4best", ".hints")
    with failing(player, "analysis/evaluate"):
        page.locator(".turn-bar select").select_option("None")
    player.sees("lose mars", ".worth")
