"""Nobody waits for Python, and nothing is lost: with real workers, tabs and IndexedDB."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tavla

from support.browser import downloaded
from support.matches import SLOPPY_GAME

pytestmark = pytest.mark.thorough

STORAGE = Path(tavla.__file__).with_name("client") / "js/device/storage.js"
TWO_PEOPLE = {"opponent": "friend", "length": 1}
# Twenty writers on two connections, each of which expects the key to be free.
RACE = """async () => {
    const tabs = await Promise.all([import("/a/storage.js"), import("/b/storage.js")]);
    const write = (_, n) => tabs[n % 2].write([["r", `${n}`], [`r/${n}`, ""]], [["r", undefined]]);
    return (await Promise.all(Array.from({ length: 20 }, write))).map(({ value }) => value);
}"""
ROOM = 40_000_000
# Chromium looks at the quota again only once a write exceeds the room that it found last time.
USE_UP = """(size) => new Promise((refused) => {
    indexedDB.open("tavla-device").onsuccess = ({ target }) => {
        const writing = target.result.transaction("entries", "readwrite");
        writing.objectStore("entries").put(new Blob([new Uint8Array(size)]), "filling");
        writing.onabort = () => refused();
    };
})"""
# As Safari does to a page in the background.
DROP_CONNECTION = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...given);
    };
}"""


def move_all(player):
    while movable := player.movable():
        player.tap(max(movable))


@pytest.mark.before_release
def test_a_match_begins_and_is_resumed_before_python_is_there(alone, site):
    player = alone(**TWO_PEOPLE)
    page = player.page
    with player.holding(json.loads((site / "site.json").read_text())["packs"]["table"][-1]):
        player.go().button("Play").dblclick()
        player.sees("Setting up the match")
        player.reload()
        player.sees(re.compile(r"Starting Tavla…Downloading: \d\.\d of \d\.\d MB"), ".waiting-line")
        assert len(player.drawn(".checker", "data-at")) == 30
    player.roll()
    assert list(player.stored("summary/")) == [f"summary/{player.table_id}"]
    before, sides = player.view(), player.sides()
    with player.holding("device/worker.js"):
        player.go().reload()
        player.press(page.locator(".resume a"))
        assert (player.settle(), player.sides()) == ("play", sides)
        move_all(player)
        moved = player.sides()
        player.choose("Confirm")
        expect(page.locator(".stage")).to_have_attribute("data-busy", "true")
        assert player.view() == before
    assert (player.settle(), player.view()["sides"]) == ("roll", moved)
    expect(page.locator(".waiting-line")).to_be_hidden()

    page.workers[0].evaluate(DROP_CONNECTION)
    assert player.do("Roll") == "play"
    with player.glimpsing(".notice", "Tavla has stopped on this device"), page.expect_worker():
        page.workers[0].evaluate("void setTimeout(() => { throw new Error('No memory'); })")
    expect(page.locator(".stage .notice")).to_be_empty()
    player.forget("No memory")
    assert player.take_turn() == "roll"


@pytest.mark.before_release
def test_a_deletion_shows_at_once_and_takes_the_dice_pad_from_another_tab(alone):
    player = alone(**TWO_PEOPLE, typedDice=True).start_match()
    other = player.new_tab()
    with player.holding("device/worker.js"):
        other.goto(player.url + "/")
        other.get_by_role("button", name="Delete this match").click()
        other.get_by_role("button", name="Delete", exact=True).click()
        expect(other.locator(".resume li")).to_have_attribute("inert", "")
        expect(player.page.locator(".dice-pad")).to_be_visible()
    player.sees("This device has no such match")
    expect(player.page.locator(".dice-pad")).to_have_count(0)
    expect(other.locator(".resume")).to_be_hidden()


def test_two_tabs_stay_in_step_and_only_one_of_two_writers_wins(alone):
    player = alone(**TWO_PEOPLE).start_match()
    player.roll()
    one, other = player.page, player.new_tab()
    move_all(player)  # and left unconfirmed
    player.page = other
    other.goto(one.url)
    player.settle()
    player.take_turn()
    player.do("Roll")
    view, player.page = player.view(), one
    expect(one.locator(".stage")).to_have_attribute("data-sequence", str(view["sequence"]))
    assert (player.settle(), player.sides(), len(view["turns"])) == ("play", view["sides"], 1)
    other.goto(f"{player.url}/#/")
    other.get_by_role("button", name="Delete this match").click()
    other.get_by_role("button", name="Delete", exact=True).click()
    player.sees("This device has no such match")

    one.route("**/storage.js", lambda route: route.fulfill(path=STORAGE))
    winner = str(one.evaluate(RACE).index(True))
    assert player.stored("r") == {"r": winner, f"r/{winner}": ""}


def test_a_full_device_says_so_and_goes_on_once_there_is_room(alone):
    player = alone(**TWO_PEOPLE).go()
    tools, origin = player.tools(), player.page.evaluate("origin")

    def allow(size):
        tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})

    player.page.locator(".invitation").wait_for()
    allow(1)
    player.choose("Play")
    player.sees("no room left", ".stage .notice")
    allow(ROOM)
    player.choose("Try again")
    player.roll()
    before = player.view()
    allow(1)
    player.page.evaluate(USE_UP, ROOM)
    move_all(player)
    player.choose("Confirm")
    player.sees("no room left", ".stage .notice")
    assert player.view() == before
    allow(ROOM)
    moved = player.sides()
    assert (player.do("Confirm"), player.view()["sides"]) == ("roll", moved)


@pytest.mark.before_release
def test_a_refusal_of_protection_is_told_once(alone):
    player = alone(**TWO_PEOPLE)
    page = player.page
    page.add_init_script("navigator.storage.persist = async () => !(localStorage.asked += 'x')")
    player.go().page.evaluate("localStorage.asked = ''")
    player.start_match().roll()
    assert page.evaluate("localStorage.asked") == "x"
    player.go().press(page.get_by_role("link", name="Keep a copy"))
    player.sees("Not protected", "main")
    player.choose("Ask the browser to protect it")
    player.sees("The browser said no", "main")
    player.go().sees("Resume a match", "main")
    expect(page.locator(".unprotected")).to_have_count(0)


def test_one_file_takes_everything_to_another_device(alone):
    old = alone(**TWO_PEOPLE, lessonsDone="moving").start_match()
    old.roll()
    table, view = old.table_id, old.view()
    old.go("review").upload(SLOPPY_GAME)
    backup = downloaded(old.page, old.go("device").button("Save everything"))
    old.leave()

    new = alone(lessonsDone="ban")

    def pick(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        new.page.set_input_files("input[type=file]", file)

    new.go("review")
    pick("renamed.bin", backup)
    new.press(new.page.locator(".upload-report").get_by_role("link", name="This device"))
    new.sees("no match of yours yet", "main")
    pick("cut.tavla", backup[:-20])
    new.sees("damaged", "main")
    pick("whole.tavla", backup)
    new.sees(re.compile(r"Restored: 1 match, 1 review\..*1 match is stored"), "main")
    pick("whole.tavla", backup)
    new.sees("has all of that already", "main")
    settings = new.page.evaluate("JSON.parse(localStorage['tavla.settings.1'])")
    assert (settings["opponent"], settings["lessonsDone"]) == ("friend", "ban moving")
    new.go("review").sees("Ayşe – Daan", ".kept")
    assert new.sit(table).view() == view
    new.take_turn()
    new.do("Roll")
    new.choose("Menu", "Resign")
    new.changing(lambda: new.page.locator("dialog .commands button").nth(-2).click())
    new.sees("Dice checked ✓")
