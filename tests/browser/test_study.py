import re

from playwright.sync_api import expect

from support.browser import PHONE
from support.matches import SLOPPY_GAME
from support.reviews import damaged, mat, practise, zipped


def add_files(page, files):
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    page.set_input_files("input[type=file]", chosen)


def test_a_student_brings_her_matches_practises_and_finds_it_all_again(visit, own_server):
    files = {
        "old.zip": zipped({"a.mat": mat(1, ("Ayşe", "Can"), "2025.01.05"), "b.txt": "Dear diary"}),
        "new.mat": SLOPPY_GAME.encode(),
        "copy.txt": SLOPPY_GAME.upper().encode(),
    }
    player = visit(PHONE).go("review")
    page = player.page
    add_files(page, files)
    player.sees(re.compile(r"2 matches added\. 1 file is of.*old\.zip/b\.txt: the"), ".news")
    player.press(player.button("Choose my names"))
    page.get_by_label("Ayşe (2)").check()
    player.press(player.button("Save"))
    expect(page.locator(".trend circle")).to_have_count(2)
    player.sees("5 Jan 2025", ".trend")
    costliest = page.locator(".kinds strong").first.inner_text()
    player.press(page.locator(".kinds a").first)
    player.press(page.locator(".positions li a").first)
    player.sees(costliest, ".reasons")
    player.press(player.button("Star and note"))
    page.get_by_role("textbox").fill("<b>Dikkat</b>")
    page.keyboard.press("Escape")
    player.press(player.button("Star and note"))
    player.press(player.button("Star this position"))
    player.sees("<b>Dikkat</b>", ".reasons")
    player.go("review").press(page.locator(".daily button"))
    player.sees("Exercise 1 of 10")
    page.locator(".can-move").first.wait_for()
    failed = player.sides()
    player.press(player.button("Show me"))
    player.sees("The best play is")
    player.leave()
    own_server.restart()
    player.go("practise/daily").sees("Exercise 2 of 10")
    assert practise(own_server, "round")["results"] == [False]
    player.go("positions/starred").sees("<b>Dikkat</b>", ".positions")
    own_server.clock.skip(25 * 3600)
    player.go("review").sees(costliest, ".kinds")
    player.press(page.locator(".daily button"))
    player.sees("Exercise 1 of 10")
    page.locator(".can-move").first.wait_for()
    assert player.sides() == failed


def test_the_report_of_a_drop_names_each_fault_and_stays_until_it_is_closed(visit, server):
    player = visit(token=server.stranger().token).go("review")
    page, fault = player.page, "read in part, line 7, game 1"
    torn = damaged(SLOPPY_GAME.partition("  5)")[0], 3) + "  5) Resigns\n"
    add_files(page, {"torn.mat": torn.encode(), "diary.txt": b"Dear diary"})
    player.sees(fault, ".kept li")
    page.get_by_role("link", name="torn.mat", exact=True).click()
    player.sees("result unknown", ".moves")
    player.back()
    player.reload()
    player.sees(re.compile(f"torn.mat: {fault}.*diary.txt: the file"), ".upload-report")
    add_files(page, {"repaired.mat": SLOPPY_GAME.encode()})
    player.sees("Ayşe wins", ".moves")
    player.back()
    player.sees(re.compile(r"1 file replaces its original\.diary"), ".upload-report")
    expect(page.locator(".kept li")).to_have_text(re.compile(r"repaired\.mat$"))
    player.button("Close").click()
    player.reload()
    player.sees("repaired.mat", ".kept")
    expect(page.locator(".upload-report")).to_be_empty()
