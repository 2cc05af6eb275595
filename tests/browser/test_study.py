import contextlib
import re

from playwright.sync_api import expect

from support.browser import PHONE
from support.matches import SLOPPY_GAME
from support.reviews import damaged, mat, practise, reviewed, zipped

JANUARY = {"first": 1736078400, "last": 1736078400}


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


@contextlib.contextmanager
def held_back(player, address):
    """Requests to the address wait until the block ends."""
    held, is_open = [], False
    player.page.route(address, lambda route: route.continue_() if is_open else held.append(route))
    yield
    is_open = True
    for route in held:
        route.continue_()


def places_to_press(page):
    boxes = """(all) => all.filter((one) => one.checkVisibility({ visibilityProperty: true }))
        .map((one) => [one.textContent, one.getBoundingClientRect().toJSON()])"""
    return page.locator("main :is(a, button)").evaluate_all(boxes)


def test_while_study_loads_it_says_so_and_what_can_be_pressed_stays_in_its_place(visit, server):
    student = server.stranger()
    review = reviewed(student, SLOPPY_GAME)
    player = visit(PHONE, token=student.token)
    with held_back(player, "**/api/reviews?*"):
        with held_back(player, "**/app/screens.js"):
            player.go("review").sees("Loading…", "main")
        player.sees("Daily practiceLoading…", "main")
        early = places_to_press(player.page)
        assert [label for label, _ in early] == ["Search", "Editor", "Add matches"]
    player.button("Choose my names").wait_for()
    assert places_to_press(player.page)[:3] == early
    for address, route in ((f"reviews/{review}",) * 2, ("stars?*", "positions/starred")):
        with held_back(player, f"**/api/{address}"):
            player.go(route)
            expect(player.page.get_by_text("Loading…")).to_be_visible()
        expect(player.page.get_by_text("Loading…")).to_have_count(0)


def test_a_short_bad_match_is_named_under_the_graph_and_leaves_it_its_scale(visit, server):
    def point(pr, margin, decisions):
        return {"pr": pr, "margin": margin, "matches": 1, "decisions": decisions} | JANUARY

    def with_trend(route):
        trend = [point(14, 4, 110), point(11, 3, 90), point(152, 140, 4), point(6, 2, 120)]
        route.fulfill(json=route.fetch().json() | {"trend": trend, "current": trend[-1]})

    player = visit(PHONE, token=server.stranger().token)
    player.page.route("**/api/progress", with_trend)
    player.go("review").page.locator(".trend").wait_for()
    dots = player.page.locator(".trend circle").all()
    assert dots[0].bounding_box()["y"] - dots[-1].bounding_box()["y"] > 40
    player.sees("Off the scale: PR 152.0 ± 140.0 over 4 decisions, 5 Jan 2025", ".trend")
