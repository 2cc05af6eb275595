from playwright.sync_api import expect

from tavla import Position

from support.positions import START
from support.server import BY_LINK

LAST_CHECKER = Position.from_points({1: 1}, {6: 15}).id


def test_an_offer_leaves_the_play_and_the_buttons_alone_and_each_hears_their_part(visit, server):
    table = server.table(BY_LINK, start=START.id, rolls=[(3, 1)], teaching=True)
    host, watcher = visit().sit(table), visit(token=None).go(f"table/{table}")
    host.do("Roll")
    host.tap(8, 6)
    placed = host.sides()
    server.guest.act(table, "resign", player=1, points=1)
    host.sees("Take 1 point, or play on?", ".question")
    watcher.sees("offers to resign for 1 point", "h1")
    expect(host.page.locator(".buttons .primary")).to_have_text("Confirm")
    for key in ("Enter", "u"):
        host.page.keyboard.press(key)
    assert (server.view(table)["phase"], host.sides()) == ("answer", placed)
    host.do("Play on")
    watcher.sees("Ayşe declines the offer", ".notice")
    expect(host.page.locator(".notice")).to_be_empty()
    host.button("Confirm").click()
    assert server.view_when(table, lambda view: view["turns"])["turns"][0]["play"] == "8/5 6/5"

    server.guest.act(table, "throw")
    server.act(table, "take_back", player=0)
    watcher.sees("Ayşe took back a play", ".notice")


def test_a_dialog_does_not_outlive_its_game(visit, server):
    table = server.table(BY_LINK, start=START.id)
    host = visit().sit(table)
    host.choose("Menu", "Resign")
    expect(host.button("Give up 2 points (mars)")).to_be_visible()
    server.guest.act(table, "resign", player=1, points=2)
    server.guest.act(table, "next_game")
    expect(host.page.locator("dialog")).to_have_count(0)


def test_a_rematch_is_spoken_of_only_while_it_is_on(visit, server):
    def play_out(table):
        server.guest.act(table, "link")
        server.act(table, "throw")
        server.act(table, "play", play="1/off")

    play_out(table := server.table(BY_LINK, start=LAST_CHECKER, length=1))
    host, watcher = visit().sit(table), visit(token=None).go(f"table/{table}")
    rematch = server.guest.act(table, "rematch")["rematch"]
    host.sees("A rematch is waiting for you")
    watcher.sees("A rematch has been offered")
    for player in (server, server.guest):
        player.act(rematch, "sit")
    play_out(rematch)
    host.reload()
    host.settle()
    host.sees("The score is 2–0")
    host.button("Rematch").click()
    host.sees("Waiting for")
    assert host.table_id not in (table, rematch)
