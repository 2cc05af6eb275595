from playwright.sync_api import expect

from tavla.text import message

from support.positions import START


def test_the_page_outlives_its_server(visit, own_server):
    player = visit(at=own_server).sit(own_server.table(start=START.id, rolls=[(3, 1)]))
    player.do("Roll")
    player.tap(8, 6)
    own_server.kill()
    player.sees("The server does not answer", ".notice")
    own_server.start()
    expect(player.page.locator(".notice")).to_be_empty(timeout=30_000)
    player.do("Confirm")
    player.sees("17/20 19/20", ".moves")
    player.problems[:] = [text for text in player.problems if "ERR_CONNECTION" not in text]


def test_a_link_to_no_table_says_so_and_leads_home(visit):
    player = visit().go("table/0123456789abcdef")
    player.sees(message("error.unknown_table"), "h1")
    player.page.locator(".buttons .primary").click()
    expect(player.button("Play")).to_be_visible()
