from playwright.sync_api import expect

from support.positions import START
from support.server import against


def test_resigning_resuming_results_and_deleting(visit, own_server):
    player = visit(at=own_server).sit(own_server.table(against(3), start=START.id, length=3))
    for resignation, headline in (
        ("Offer 1 point", "wins the game"),
        ("Give up 2 points (mars)", "wins the match"),
    ):
        player.button("Menu").click()
        player.button("Resign").click()
        player.do(resignation)
        player.sees(headline, ".banner")
        player.button("All matches").click()
        if headline == "wins the game":
            player.page.locator(".resume a").click()
            player.settle()
            player.do("Next game")
    expect(player.page.locator(".results tbody tr > *")).to_have_text(
        ["Regular, level 3", "0", "1", "0"]
    )
    player.button("Delete this match").click()
    player.button("Delete").click()
    expect(player.page.locator(".history section")).to_have_count(0)
    assert own_server.listed() == []
