from playwright.sync_api import expect

from support.positions import START
from support.server import against


def test_a_hint_draws_arrows_and_can_be_played(visit, server):
    player = visit().sit(server.table(against(1), start=START.id, rolls=[(3, 1)]))
    player.do("Roll")
    player.tap(24)
    player.do("Hint")
    expect(player.page.locator(".hints > button").first).to_contain_text("8/5 6/5")
    expect(player.page.locator(".arrow")).to_have_count(2)
    player.sees("The best play makes your 5-point", ".hints .reason >> nth=0")
    player.choose("What do the figures mean?")
    player.sees("8 to 5, 6 to 5", "dialog")
    player.page.get_by_role("link", name="A short lesson on reading a hint").click()
    player.page.wait_for_url("**/course/reading")
    player.back()
    player.settle()
    player.choose("Hint")
    player.button("Play 8/5 6/5").click()
    player.do("Confirm")
    assert server.view(player.table_id)["turns"][0]["play"] == "8/5 6/5"
    player.sees("assisted", ".match-line")


def test_the_tutor_stops_a_blunder_once_and_a_take_back_keeps_the_dice(visit, server):
    table = server.table(against(1), start=START.id, rolls=[(3, 1)])
    player = visit(settings={"tutor": None}).sit(table)  # she has not chosen
    player.do("Roll")
    player.drag(6, 2)
    player.do("Confirm")
    player.sees("Look again. The best play makes your 5-point.", ".objection")
    assert player.sides() == [list(START.mover.counts)] * 2
    assert (len(player.drawn(".arrow", "class")), len(player.drawn(".other .arrow", "class"))) == (
        4,
        2,
    )
    player.choose("Tell me more")
    player.sees("leaves no shot (0 of 36 rolls instead of 11)", ".hints")
    player.drag(8, 4)
    player.do("Confirm")
    player.choose("Try again")
    expect(player.page.locator(".objection, .arrow")).to_have_count(0)
    assert (player.settle(), server.view(table)["turns"]) == ("play", [])
    player.drag(6, 2)
    player.do("Confirm")
    player.do("Play anyway")
    assert server.view(table)["turns"][0]["play"] == "6/2"
    player.button("Menu").click()
    player.button("Take back the last play").click()
    assert player.do("Take it back") == "play"
    assert (player.faces(), player.sides()) == ([3, 1], [list(START.mover.counts)] * 2)
