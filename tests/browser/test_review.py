import re

from playwright.sync_api import expect

from tavla import Position
from tavla.formats.reading import read_match
from tavla.formats.record import write_record

from support.browser import PHONE, downloaded
from support.matches import CUBED_MATCH, HOSTILE_NAMES, SLOPPY_GAME, played_match
from support.reviews import reviewed
from support.server import against

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.bin"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_file_is_stepped_through_and_looked_into(visit, server):
    player = visit(token=server.stranger().token).go()
    page = player.page
    player.button("Play").wait_for()
    page.evaluate(DROP, SLOPPY_GAME)
    player.sees("western backgammon", ".notes")
    player.sees("Ayşe, 3-1 ?? very bad", ".heading")
    player.sees("cube left out", ".heading")
    player.sees("Where the cube is live", ".summary")
    assert [len(player.drawn(arrows, "d")) for arrows in (".marks > .arrow", ".other .arrow")] == [
        2,
        2,
    ]
    player.sees("Judged at 6 plies, unless a play says otherwise.", ".ranking")
    player.sees("· at 0 plies", ".ranking")
    page.keyboard.press("ArrowRight")
    player.sees("Daan, 4-2", ".heading")
    assert player.sides()[0][20] == 1
    page.keyboard.press("ArrowDown")
    player.sees("Ayşe, 6-1", ".heading")
    player.sees("Missed point. The best play makes your 7-point", ".reasons")
    page.wait_for_url(re.compile("/0-2-0$"))
    player.reload()
    player.sees("Ayşe, 6-1", ".heading")
    player.sees("Daan played better.", ".outcome")
    player.button("Worst mistake").click()
    losses = page.locator(".moves li:has([aria-label=White]) b").all_text_contents()
    player.sees(max(loss.split()[1] for loss in losses), ".moves [aria-current]")
    for _ in range(3):
        player.button("Next mistake").click()
        player.sees("Ayşe,", ".heading")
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
    player.sees(re.compile(r"Each played out \d+ times"), ".ranking")
    assert player.button("Rollout").bounding_box() == place
    expect(player.button("Rollout")).to_be_disabled()
    player.button("Cancel").click()
    expect(player.button("Rollout")).to_be_enabled()
    player.button("Change").click()
    page.get_by_label("Read another").select_option("Tavla")
    player.sees("dropped.bin, line 8, game 1: “21: 6/4*/3”: the checker that hit", ".notes")


def test_the_reason_follows_the_best_play_of_a_closer_look(visit, server):
    student = server.stranger()
    player = visit(token=student.token).go(f"reviews/{reviewed(student, SLOPPY_GAME)}/0-2")
    page, reasons = player.page, player.page.locator(".reasons")
    expect(reasons).to_contain_text("makes your 7-point")
    player.sees("Choose a play to see why", ".why")
    page.locator(".hints > button").nth(1).click()
    player.sees("worse. The best play", ".why")

    def roll_out_against(*plays):
        """The server is asked about other plays, so that another one comes out best."""

        def change(route):
            asked = route.request.post_data_json
            route.continue_(post_data=asked | {"plays": [*plays, asked["play"]]})

        page.route("**/api/analysis/rollout", change, times=1)
        player.button("Rollout").click()
        expect(page.locator(".hints > button")).to_have_count(len(plays) + 1)

    roll_out_against("20/13")
    expect(reasons).not_to_contain_text("makes your 7-point")
    expect(reasons).to_contain_text("brings a back checker out")
    player.button("Cancel").click()
    roll_out_against()
    expect(reasons).to_be_empty()
    expect(page.locator(".heading")).not_to_contain_text("bad")


def test_a_finished_match_is_one_click_from_its_review_and_can_be_saved(visit, server):
    table = server.table(against(1), start=Position.from_points({1: 1}, {6: 15}).id, length=1)
    player = visit().sit(table)
    player.take_turn()
    player.take_turn()
    player.button("Review").click()
    player.sees(re.compile("You.*Computer"), ".summary")
    player.sees("1/off", ".moves")
    player.button("This review").click()
    player.button("Save the match").click()
    record, mat = (downloaded(player.page, link) for link in player.page.locator("dialog a").all())
    assert read_match(record) == read_match(mat)


def test_a_files_match_is_saved_as_it_was_given_or_as_a_mat(visit, server):
    player = visit(PHONE, token=server.stranger().token).go("review")
    links = player.page.locator("dialog a[href]")
    player.upload(CUBED_MATCH, "club.txt")
    player.choose("This review", "Save the match")
    expect(links).to_have_count(2)
    expect(links.last).to_have_attribute("download", "club.mat")
    given, mat = (downloaded(player.page, link) for link in links.all())
    assert (given, read_match(mat)) == (CUBED_MATCH.encode(), read_match(given))
    player.reload()
    player.page.route("**/mat", lambda route: route.abort())
    player.choose("This review", "Save the match")
    player.sees("does not answer", "dialog[open] .notice p")
    expect(links).to_have_count(1)
    player.forget("ERR_FAILED")


def test_names_stay_text_and_a_foreign_file_is_refused_by_name(visit, server):
    player = visit(token=server.stranger().token).go("review")
    player.upload(write_record(played_match(2, HOSTILE_NAMES, length=1)))
    shown = player.page.locator(".summary th button span:last-child").all_text_contents()
    assert shown == [name.replace("\n", " ") for name in HOSTILE_NAMES]
    assert player.page.locator("#screen script").count() == 0
    player.go("review").upload("Dear diary", "diary.txt")
    player.sees(re.compile("diary.txt.*holds no match"), "main")


def test_on_a_phone_a_shared_review_fits_and_a_tapped_move_shows_its_board(visit, server):
    owner = server.stranger()
    review = reviewed(owner, SLOPPY_GAME.replace("Game 1", "Game 128").replace(": 0", ": 104"))
    friend = visit(PHONE, token=None, settings={"language": "nl"}).go(f"reviews/{review}")
    friend.sees("niet gedeeld", "main")
    friend.assert_only_refusals(404)
    owner.request("PATCH", f"/api/reviews/{review}", json={"shared": True})
    friend.reload()
    friend.press(friend.page.locator(".moves button").nth(5))
    expect(friend.page.locator(".board")).to_be_in_viewport(ratio=0.95)
    assert friend.page.evaluate("document.documentElement.scrollWidth") == 360
