from playwright.sync_api import expect

from tavla import Position
from tavla.formats.reading import read_match

from support.browser import downloaded
from support.positions import START
from support.server import eventually


def test_a_position_is_set_up_shared_saved_and_played_on(visit):
    player = visit().go("position")
    page, pasted = player.page, player.page.get_by_label("GNU ID, XGID or OGID")
    expect(pasted).to_have_value(START.id)
    pasted.fill(START.xgid.replace(":00:0:0:0:0:", ":31:1:3:0:5:"))
    pasted.press("Enter")
    player.sees("8/5 6/5best", ".hints")
    player.tap(1)  # takes one of the opponent's off
    player.drag(24, 25)
    page.get_by_label("Black", exact=True).check()
    player.tap(5)
    mine, theirs = {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}
    position = Position.from_points(mine, theirs)
    expect(pasted).to_have_value(position.id)
    assert position.id.encode() in downloaded(page, player.button("Save SVG"))
    player.button("Share").click()
    friend = visit()
    friend.open(page.get_by_label("Link").input_value())
    friend.sees("bar/24 8/5*", ".hints")
    expect(friend.page.get_by_label("Black needs")).to_have_value("2")
    friend.page.get_by_role("button", name="bar/24 8/5*").click()
    friend.button("Play on").click()
    friend.settle()
    after = position.after(position.parse_play("bar/24 8/5*", "31"))
    view = friend.server.view(friend.table_id)
    assert (Position.from_id(view["setup"]["start"]), view["turns"][0]["player"]) == (after, 0)
    assert (view["setup"]["length"], view["score"]) == (5, [3, 1])
    saved = read_match(friend.server.get(friend.table_id, "record").content)
    assert saved.games[0].away(1) == (4, 2)


def test_changes_are_undone_one_by_one_also_after_a_change_of_language(visit):
    player = visit().go("position")
    page = player.page
    expect(page.get_by_label("GNU ID, XGID or OGID")).to_have_value(START.id)
    expect(player.button("Undo")).to_be_disabled()
    start = player.sides()
    player.drag(24, 20)
    moved = player.sides()
    page.get_by_label("Roll").select_option("3-1")
    player.button("Clear").click()
    player.button("Settings").click()
    page.get_by_label("Türkçe", exact=True).check()
    player.sees("Ayarlar", "dialog")
    page.keyboard.press("Escape")
    assert [side[0] for side in player.sides()] == [15, 15]
    page.keyboard.press("Control+z")
    assert (player.sides(), player.faces()) == (moved, [3, 1])
    player.button("Geri al").dblclick()
    assert (player.sides(), player.faces()) == (start, [])
    expect(player.button("Geri al")).to_be_disabled()


def test_play_on_waits_for_the_position_and_its_best_play_and_starts_one_match(visit, server):
    client = server.stranger()
    player, held = visit(token=client.token).go("review"), []
    page = player.page
    page.locator(".drop").wait_for()
    page.route("**/api/analysis/read", lambda route: held.append(route))
    position = START.after(START.parse_play("24/13", "65"))
    player.go(f"position/{position.xgid}?roll=31")
    for _ in range(2):
        player.button("Play on").click(force=True)
    eventually(lambda: page.title() and held)  # Playwright hears of routes only while it is asked
    held[0].continue_()  # the next, which comes before the plays, is never answered
    player.settle()
    start = client.view(player.table_id)["setup"]["start"]
    assert Position.from_id(start) == position.after(position.parse_play("8/5 6/5", "31"))
    assert client.listed() == [player.table_id]


def test_an_ids_cube_sets_the_score_and_a_live_one_is_named_also_in_the_link(visit):
    dead = "XGID=-AaB-BBAB---ca--abbcBb-AAA:1:1:1:31:3:3:0:5:10"
    player = visit().go(f"position/{dead}")
    page, note = player.page, player.page.get_by_text("The doubling cube is live")
    player.sees("bar/22 3/2*best", ".hints")
    expect(note).to_be_hidden()
    page.get_by_label("GNU ID, XGID or OGID").fill(dead.replace(":3:3:", ":0:3:"))
    page.keyboard.press("Enter")
    expect(note).to_be_visible()
    player.reload()
    expect(note).to_be_visible()
    expect(page.get_by_label("White needs")).to_have_value("3")
    page.get_by_label("White needs").select_option("1")
    expect(note).to_be_hidden()
