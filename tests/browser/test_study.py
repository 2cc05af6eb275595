import re
from pathlib import Path

from playwright.sync_api import expect

from tavla import Position
from tavla.formats.reading import read_match
from tavla.formats.record import write_record

from support.matches import HOSTILE_NAMES, SLOPPY_GAME, played_match
from support.positions import START
from support.server import against

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.bin"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_bytes()


def test_a_dropped_file_is_stepped_through_and_looked_into(visit):
    player = visit().go()
    page = player.page
    player.button("Play").wait_for()
    page.evaluate(DROP, SLOPPY_GAME)
    player.sees("western backgammon", ".notes")
    player.sees("Ayşe, 3-1 ?? very bad", ".heading")
    assert [page.locator(arrows).count() for arrows in (".marks > .arrow", ".other .arrow")] == [
        2,
        2,
    ]
    page.keyboard.press("ArrowRight")
    player.sees("Daan, 4-2", ".heading")
    assert player.sides()[0][20] == 1
    page.keyboard.press("ArrowDown")
    player.sees("Ayşe, 6-1", ".heading")
    page.locator(".graph").click(
        position={"x": page.locator(".graph").bounding_box()["width"] - 5, "y": 9}
    )
    player.sees("Daan, 5-3", ".heading")
    player.button("Look deeper").click()
    player.sees("Judged at 3 plies", ".ranking")
    player.button("Rollout").click()
    player.sees("Each played out 36 times", ".ranking")
    player.button("Cancel").click()
    expect(player.button("Rollout")).to_be_visible()
    player.button("It is Tavla").click()
    player.sees("dropped.bin, line 8, game 1: “21: 6/4*/3”: the checker that hit", ".notes")


def test_mistakes_are_practised_as_puzzles(visit):
    player = visit().go("review")
    player.upload(SLOPPY_GAME[: SLOPPY_GAME.index("  3)")])
    player.button("Practise my mistakes").click()
    for taps, verdict in (((24, 21), "That gives up"), ((8, 6), "That is the best play")):
        player.page.locator(".can-move").first.wait_for()
        player.tap(*taps)
        player.button("Confirm").click()
        player.sees(verdict)
    player.button("Next").click()
    player.sees("2/2 · 6-1")
    player.page.locator(".can-move").first.wait_for()
    player.tap(13, 8)
    player.button("Confirm").click()
    player.button("Next").click()
    player.sees("1 of 2 right at the first try")
    player.button("Back to the review").click()
    player.sees("Ayşe, 3-1", ".heading")


def test_a_finished_match_is_one_click_from_its_review_and_can_be_saved(visit, server):
    table = server.table(against(1), start=Position.from_points({1: 1}, {6: 15}).id, length=1)
    player = visit().sit(table)
    player.take_turn()
    player.take_turn()
    player.button("Review").click()
    player.sees(re.compile("You.*Beginner"), ".summary")
    player.sees("1/off", ".moves")
    player.button("Save the match").click()
    record, mat = (downloaded(player.page, link) for link in player.page.locator("dialog a").all())
    assert read_match(record) == read_match(mat)


def test_names_stay_text_and_a_foreign_file_is_refused_by_name(visit):
    player = visit().go("review")
    player.upload(write_record(played_match(4, HOSTILE_NAMES, length=1)))
    assert player.page.locator(".summary th span:last-child").all_text_contents() == [
        *HOSTILE_NAMES
    ]
    assert player.page.locator("#screen script").count() == 0
    player.go("review").upload("Dear diary", "diary.txt")
    player.sees(re.compile("diary.txt.*holds no match"), "main")
    assert "400" in player.problems.pop()


def test_a_position_is_set_up_shared_saved_and_played_on(visit):
    player = visit().go("position")
    page, pasted = player.page, player.page.get_by_label("GNU ID or XGID")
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
    friend.page.goto(page.get_by_label("Link").input_value())
    friend.sees("bar/24 8/5*", ".hints")
    expect(friend.page.get_by_label("Black needs")).to_have_value("2")
    friend.page.get_by_role("button", name="bar/24 8/5*").click()
    friend.button("Play on").click()
    friend.settle()
    after = position.after(position.parse_play("bar/24 8/5*", "31"))
    view = friend.server.view(friend.table_id)
    assert (Position.from_id(view["setup"]["start"]), view["turns"][0]["player"]) == (after, 0)
