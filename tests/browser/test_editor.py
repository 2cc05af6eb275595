import re

from playwright.sync_api import expect

from tavla import Position
from tavla.formats.reading import read_match

from support.browser import PHONE
from support.layout import IN_VIEW
from support.positions import START
from support.server import eventually


def shows(player, position):
    """Wait until the ID's field holds this board."""
    field = player.page.get_by_label("GNU ID, XGID or OGID")
    expect(field).to_have_value(re.compile(re.escape(position.xgid.partition(":")[0])))


def chosen(player):
    return player.page.locator('.hints > [aria-pressed="true"]')


def can_move(player):
    player.page.locator(".can-move").first.wait_for()


def test_a_position_is_set_up_shared_and_played_on(visit):
    player = visit().go("position")
    page, pasted = player.page, player.page.get_by_label("GNU ID, XGID or OGID")
    shows(player, START)
    pasted.fill(START.xgid.replace(":00:0:0:0:0:", ":31:1:3:0:5:"))
    pasted.press("Enter")
    player.sees("8/5 6/5best", ".hints")
    player.tap(1)  # takes one of the opponent's off
    player.drag(24, 25)
    page.get_by_role("radio", name="Black").check()
    player.tap(5)
    mine, theirs = {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}
    position = Position.from_points(mine, theirs)
    shows(player, position)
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
    shows(player, START)
    expect(player.button("Undo")).to_be_disabled()
    start = player.sides()
    player.drag(24, 20)
    moved = player.sides()
    page.locator(".turn-bar select").select_option("3-1")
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
    expect(page.locator(".reading progress")).to_be_visible()
    for _ in range(2):
        player.button("Play on").click(force=True)
    eventually(lambda: page.title() and held)  # Playwright hears of routes only while it is asked
    held[0].continue_()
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
    page.get_by_label("Set up").check()
    expect(page.get_by_label("White needs")).to_have_value("3")
    page.get_by_label("White needs").select_option("1")
    expect(note).to_be_hidden()


def test_a_play_on_the_board_is_scored_among_more_plays_and_rolled_out(visit):
    player = visit(PHONE).go(f"position/{START.xgid}?roll=31")
    page, rows = player.page, player.page.locator(".hints > button")
    expect(chosen(player)).to_have_text(re.compile(r"8/5 6/5best\+0\.\d{3}(\d+\.\d){3}$"))
    can_move(player)
    player.drag(13, 12)
    player.sees("12", ".editor > .notice")  # the other side holds that point
    player.tap(6, 3)
    expect(chosen(player)).to_contain_text(re.compile(r"6/2played\u22120\.\d{3}"))
    player.sees("6/2 is much worse. The best play makes", ".why")
    for part in (".hints > [aria-pressed=true]", ".heads", ".board"):
        assert page.locator(part).evaluate(IN_VIEW), part
    player.choose("Show all 16 plays")
    expect(rows).to_have_count(16)
    expect(chosen(player)).to_contain_text("6/2")
    player.press(rows.nth(9))
    player.sees("worse. The best play", ".why")
    assert player.sides() == [list(START.mover.counts)] * 2
    picked = chosen(player).locator("strong").inner_text()
    player.choose("Rollout")
    expect(rows.filter(has_text="±")).to_have_count(5)
    player.choose("Cancel")
    rolled_out = rows.filter(has_text="±").locator("strong").all_text_contents()
    assert {picked, "6/2played", "8/5 6/5"} < set(rolled_out)
    assert rows.count() == 16


def test_a_play_on_the_board_that_is_far_down_the_list_gets_its_reasons(visit):
    player = visit().go(f"position/{START.xgid}?roll=31")
    player.choose("Show all 16 plays")
    expect(player.page.locator(".hints > button")).to_have_count(16)
    can_move(player)
    player.tap(6, 3)
    player.sees("6/2 is much worse. The best play makes", ".why")


def test_a_line_is_followed_and_found_again_after_a_reload_or_back(visit, server):
    player = visit().go(f"position/{START.xgid}?roll=31&away=2-4")
    page = player.page
    page.get_by_role("button", name="24/23 13/10").click()
    player.choose("Step on")
    player.sees("Black to roll\N{NO-BREAK SPACE}· 4 to go against 2", ".terms-line")
    player.sees("lose mars", ".worth")
    assert player.sides()[0][23] == 1  # White stays below
    page.locator(".turn-bar select").select_option("6-1")
    can_move(player)
    player.tap(12, 17)
    expect(chosen(player)).to_contain_text("13/7 8/7playedbest")
    link, sent = page.url, player.sent()
    player.reload()
    player.sees("3-1: 24/23 13/10", ".trail")
    player.go("rules").back()
    player.choose("Step back")
    expect(chosen(player)).to_contain_text("24/23 13/10")
    page.keyboard.press("ArrowRight")
    expect(chosen(player)).to_contain_text("13/7 8/7playedbest")
    for language, line in [("Türkçe", "Siyah 6-1 oynayacak"), ("English", "Black to play 6-1")]:
        page.locator(".masthead button").click()
        page.get_by_label(language, exact=True).check()
        player.sees(line, ".terms-line")
        page.keyboard.press("Escape")
        player.sees("3-1: 24/23 13/10", ".trail")
        expect(chosen(player)).to_contain_text("13/7 8/7")
    assert not [request for request in sent if "api/analysis/rank" in request]

    friend = visit(token=(client := server.stranger()).token)
    friend.open(link)
    friend.sees("Black to play 6-1", ".terms-line")
    assert friend.sides()[0][23] == 1
    friend.choose("Play on")
    friend.settle()
    view = client.view(friend.table_id)  # Black's play is made, and she has White
    assert (view["setup"]["seats"][1]["level"] is not None, view["score"]) == (True, [3, 1])


def test_a_link_holds_a_gnu_id_with_slashes_and_a_phone_has_a_way_back(visit):
    player = visit(PHONE).go("position/4P8BgAb/PyAAAA?roll=43&ban=off")
    player.sees("8/5*/1best", ".hints")
    player.go("position/4P8BgAb%2FPyAAAA?roll=43").sees("8/5*best", ".hints")
    study = player.page.get_by_role("link", name="Study")
    assert study.evaluate(IN_VIEW)
    study.tap()
    player.page.locator(".drop").wait_for()


def test_the_last_play_says_so_and_an_impossible_score_is_named(visit):
    last = Position.from_points({2: 1}, {6: 15})
    player = visit().go(f"position/{last.xgid}?roll=65&away=0-99")
    for _ in range(2):
        player.sees("This play ends the game: White wins a mars", ".findings")
        player.sees("score is impossible: each side must need 1 to 25", ".editor > .notice")
        expect(player.button("Step on")).to_be_disabled()
        player.reload()
