import re

from playwright.sync_api import expect

from tavla import Position
from tavla.formats.reading import read_match
from tavla.formats.record import write_record

from support.browser import downloaded
from support.matches import HOSTILE_NAMES, SLOPPY_GAME, played_match
from support.server import against

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.bin"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_file_is_stepped_through_and_looked_into(visit):
    player = visit().go()
    page = player.page
    player.button("Play").wait_for()
    page.evaluate(DROP, SLOPPY_GAME)
    player.sees("western backgammon", ".notes")
    player.sees("Ayşe, 3-1 ?? very bad", ".heading")
    assert [len(player.drawn(arrows, "d")) for arrows in (".marks > .arrow", ".other .arrow")] == [
        2,
        2,
    ]
    player.sees("Judged at 2 plies, unless a play says otherwise.", ".ranking")
    player.sees("· at 0 plies", ".ranking")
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
    player.sees("Each played on for 7 turns", ".ranking")
    expect(player.button("Rollout")).to_be_enabled()
    place = player.button("Rollout").bounding_box()
    player.button("Rollout").dblclick()
    page.keyboard.press("Enter")
    player.sees("Each played out 36 times", ".ranking")
    assert player.button("Rollout").bounding_box() == place
    expect(player.button("Rollout")).to_be_disabled()
    player.button("Cancel").click()
    expect(player.button("Rollout")).to_be_enabled()
    player.button("It is Tavla").click()
    player.sees("dropped.bin, line 8, game 1: “21: 6/4*/3”: the checker that hit", ".notes")


def test_a_finished_match_is_one_click_from_its_review_and_can_be_saved(visit, server):
    table = server.table(against(1), start=Position.from_points({1: 1}, {6: 15}).id, length=1)
    player = visit().sit(table)
    player.take_turn()
    player.take_turn()
    player.button("Review").click()
    player.sees(re.compile("You.*Computer"), ".summary")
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
