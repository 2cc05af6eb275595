"""Each screen of the static site, answered by Python in its worker."""

import json
import re
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tavla.formats.reading import read_match

from support.browser import PLAY_HINT, downloaded
from support.course import Pupil, counts_lesson
from support.exports import Anki, rows_of
from support.matches import SLOPPY_GAME
from support.positions import START

pytestmark = pytest.mark.thorough

NOTE_MESSAGES = """() => {
    window.plainPost ??= Worker.prototype.postMessage;
    window.sent = [];
    Worker.prototype.postMessage = function (message, given) {
        sent.push(message);
        plainPost.call(this, message, given);
    };
}"""


def a_newcomer(player):
    """She has no review, so Learn does not ask for her progress, which would load the study."""
    page = player.go().page
    page.evaluate(NOTE_MESSAGES)
    player.go("learn").sees("0 of 14", ".overview main")
    yield "Learn"
    player.go("learn/moving").page.locator(".can-move").first.wait_for()
    routes = page.evaluate("sent.map(({ route }) => route)")
    assert "POST /api/rules/turn" in routes
    assert "GET /api/progress" not in routes


def a_match(player):
    """With the tutor, a hint and a take-back, to its end and its rematch."""
    page = player.page
    with player.go().terms() as terms:
        terms.get_by_label("Match to").select_option("1 point")
        terms.get_by_label("Champion").check()
        yield "the terms"
    player.start_match().roll()
    player.choose("Hint", PLAY_HINT)
    yield "a hint"
    player.do("Confirm")
    player.choose("Menu", "Take back the last play")
    player.changing(lambda: page.locator("dialog .commands button").first.click())
    assert (player.view()["event"], player.view()["assisted"]) == ("taken_back", True)
    player.choose("Menu")
    expect(player.button("Move to another device")).to_have_count(0)
    yield "the menu"
    player.choose("Check the dice")
    player.sees(re.compile(r"So far \d+ of.*nobody independent"), "dialog")
    yield "the dice"
    page.keyboard.press("Escape")
    player.choose("Hint", PLAY_HINT)  # the tutor might stop another, and leave nothing to review
    player.do("Confirm")
    player.choose("Menu", "Resign")
    player.changing(lambda: page.locator("dialog .commands button").nth(-2).click())
    player.sees("Dice checked ✓")
    expect(page.locator(".status")).not_to_contain_text("not covered")
    player.sees("Level 50–1", ".rungs")
    yield "the end"
    player.choose("Menu", "Save the match")
    for suffix in (".json", ".mat"):
        saved = downloaded(page, page.get_by_role("link", name=suffix))
        assert len(read_match(saved).games) == 1
    page.keyboard.press("Escape")
    first = player.table_id
    player.choose("Rematch")
    page.wait_for_url(lambda url: first not in url)
    assert player.settle() == "opening"
    player.go(f"review/{first}").page.locator(".graph").wait_for()
    yield "its review"
    player.go().sees("Champion", ".results")
    yield "the first screen"
    player.press(page.locator(".resume").get_by_role("button", name="Delete this match"))
    player.choose("Delete")
    expect(page.locator(".resume")).to_be_hidden()
    assert list(player.stored("summary/")) == [f"summary/{first}"]


def real_dice(player):
    page = player.go().page
    with player.terms() as terms:
        terms.get_by_label("Friend on this screen").check()
        terms.get_by_label("Player 1").fill("<b>Işıl</b>")
        terms.get_by_label("Use real dice").check()
    player.start_match()
    player.changing(lambda: page.keyboard.type("52"))
    player.sees("<b>Işıl</b> starts", "h1")
    yield "real dice"
    player.changing(lambda: page.keyboard.type("31"))
    player.tap(6, 3)
    player.choose("Confirm")
    page.locator(".objection").wait_for()
    yield "the tutor"


def check_exports(player):
    """Pyodide makes both files, without a connection."""
    player.context.set_offline(True)
    player.choose("Export to Anki or CSV")
    rows = rows_of(downloaded(player.page, player.button("Spreadsheet (.csv)")))
    marks = sum(bool(row["mark"]) for row in rows)
    deck = downloaded(player.page, player.button("Anki deck (.apkg)"))
    player.context.set_offline(False)
    with tempfile.TemporaryDirectory() as folder, Anki(folder) as anki:
        assert [anki.load(deck), anki.load(deck)] == [(marks, 0), (0, 0)]
        assert "Ayşe against Daan" in anki.cards[0].answer()
        anki.check_pictures()


def the_study(player):
    page = player.go("review").page
    player.upload(SLOPPY_GAME)
    player.press(player.button("Ayşe").first)
    page.keyboard.press("ArrowDown")
    yield "a file's review"
    player.press(page.locator(".rolls > summary"))
    player.press(page.locator(".roll-map td button").last)
    player.sees("6-6: ", ".replies")
    yield "its map of rolls"
    player.press(page.locator(".rolls > summary"))
    player.choose("Star and note", "Star this position")
    expect(page.locator("dialog")).to_have_count(0)
    player.press(page.locator(".summary .icon").first)
    expect(page.locator("dialog")).not_to_contain_text("link")
    yield "its options"
    player.choose("Save the match")
    expect(links := page.locator("dialog a[href]")).to_have_count(2)
    given, mat = (downloaded(page, link) for link in links.all())
    assert (given, read_match(mat)) == (SLOPPY_GAME.encode(), read_match(given))
    yield "saving its match"
    page.keyboard.press("Escape")
    check_exports(player)
    yield "exporting"
    page.keyboard.press("Escape")
    player.choose("Practise my mistakes")
    page.locator(".can-move").first.wait_for()
    player.tap(8, 6)
    player.choose("Confirm")
    player.sees("8/5 6/5 is the best play")
    yield "practice"
    lesson = counts_lesson()
    for step in Pupil(player.go(f"course/{lesson.id}")).do(lesson):
        if step in ("slide-1", "exercise-1-wrong", "end"):
            yield f"a lesson's {step}"
    player.go("review").page.locator(".losses").wait_for()
    yield "progress"
    player.press(page.locator(".kinds a").first)
    page.wait_for_function("() => document.querySelector('.positions img')?.naturalWidth")
    yield "a search"
    player.choose("Keep", "Save")
    player.button("Remove from this collection").first.wait_for()
    yield "a collection"
    player.go("learn").sees("You lose most by", ".proposal")
    yield "the lessons"
    player.go("positions/starred")
    page.wait_for_function("() => document.querySelector('.positions img')?.naturalWidth")
    yield "stars"


def the_rest(player):
    page = player.go("rules").page
    page.locator("figure").first.wait_for()
    player.go("learn/ban").page.locator(".can-move").first.wait_for()
    player.tap(8, 5, 6)
    expect(player.button("Next")).to_be_enabled()
    yield "a lesson"
    player.go(f"position/{START.xgid}?roll=31").sees("8/5 6/5best", ".hints")
    page.locator(".can-move").first.wait_for()
    player.tap(6, 3)
    player.sees("6/2 is much worse", ".why")
    player.choose("Show all 16 plays")
    expect(page.locator(".hints > button")).to_have_count(16)
    yield "a play in the editor"
    player.choose("Step on")
    player.sees("lose mars", ".worth")
    player.reload()
    player.choose("Step back")
    player.sees("6/2 is much worse", ".why")
    player.choose("Share")
    assert player.shared() == page.url
    yield "sharing a position"
    page.keyboard.press("Escape")
    page.evaluate(NOTE_MESSAGES)
    player.choose("Rollout")
    yield "the editor"
    player.choose("Play on")
    page.locator(".stage[data-phase]").wait_for()
    assert (player.settle(), len(player.view()["turns"])) == ("roll", 1)
    sent = page.evaluate("JSON.parse(JSON.stringify(sent))")  # less the engine's compiled code
    (rollout,) = (one["id"] for one in sent if one.get("route", "").endswith("rollout"))
    assert {"kind": "cancel", "id": rollout} in sent
    for route in ("lobby", "tournament/abc", "owner"):
        player.go("rules").go(route).sees("This needs other people", "h1")
    yield "a club's address"
    player.go("table/abc").sees("This device has no such match")
    player.go("device").sees("matches are stored in this browser", "main")
    yield "this device"


@pytest.mark.before_release
def test_study_can_be_left_for_the_editor_while_its_pack_loads(alone, site):
    player = alone()
    with player.holding(json.loads((site / "site.json").read_text())["packs"]["study"][-1]):
        player.go("review").sees("Loading the reviews…", ".waiting-line")
        player.sees("Daily practiceLoading…", "main")
        place = (editor := player.page.get_by_role("link", name="Editor")).bounding_box()
        player.press(editor)
        player.page.locator(".editor .checker").first.wait_for()
        player.back()
    player.button("Choose files").wait_for()
    assert editor.bounding_box() == place


def test_all_that_one_person_does(alone, site):
    player = alone(tutor=True)
    for part in (a_newcomer, a_match, real_dice, the_study, the_rest):
        for screen in part(player):
            assert "server" not in player.page.locator("body").inner_text(), screen
            width = player.page.evaluate("document.documentElement.scrollWidth")
            assert width <= player.page.viewport_size["width"], screen
    assert [path for path in player.host.requests if not Path(site, path).is_file()] == []
