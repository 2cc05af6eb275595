"""A match in Firefox and in WebKit. TAVLA_SCREENSHOTS names a folder for pictures of it."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest

from support.other_browsers import Firefox, WebKit
from support.server import eventually

PREPARE = """(() => {
    localStorage["tavla.settings.1"] = '{"speed":"instant","length":1,"level":1,"theme":"dark"}';
})()"""
WATCH = """(() => {
    // Events seem far apart, or a press could be the second half of a double one.
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return 1e4 * get.call(this); } });
    window.problems = [];
    addEventListener("error", ({ message }) => problems.push(message));
    addEventListener("unhandledrejection", ({ reason }) => problems.push(`${reason}`));
})()"""
# On a point, that is its first checker, which is clear of the dice.
PLACE = """(() => {
    const element = [...document.querySelectorAll(`%s`)].at(-1);
    if (!element || getComputedStyle(element).visibility === "hidden") return null;
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [x, y] = middle(element.getBoundingClientRect());
    const board = element.closest(".spots")?.getBoundingClientRect();
    return [x, board ? y + (y - middle(board)[1]) / 2 : y];
})()"""
READY = '.stage[data-busy="false"]'
NEXT = f'{READY} .can-move, {READY}:not(:has(.can-move)) .buttons .primary[aria-disabled="false"]'
STAGE = "({ ...document.querySelector('.stage')?.dataset })"


@pytest.mark.thorough
@pytest.mark.parametrize("events", [10, 1000])
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_match_against_the_computer(kind, events, server, tmp_path, require):
    require(shutil.which(kind.program), kind.program)

    def press(selector):
        browser.click(*eventually(lambda: browser.evaluate(PLACE % selector), 30))
        browser.evaluate("new Promise(requestAnimationFrame)")

    def look(name):
        if folder := os.environ.get("TAVLA_SCREENSHOTS"):
            Path(folder, f"{kind.__name__}-{name}.png").write_bytes(browser.screenshot())

    with contextlib.ExitStack() as stack:
        browser = kind(stack, tmp_path)
        browser.open(f"{server.url}/icon.svg")
        browser.evaluate(PREPARE)
        browser.open(server.url)
        browser.evaluate(WATCH)
        press(".hero .primary")
        for presses in range(600):
            eventually(lambda: browser.evaluate(PLACE % NEXT), 30)
            stage = browser.evaluate(STAGE)
            if stage["phase"] == "over" or int(stage["sequence"]) >= events:
                break
            if presses < 12 and browser.evaluate(PLACE % ".spent"):
                look("turn")
            press(NEXT)
        if stage["phase"] != "over":
            press(".tools > :last-child")
            look("dialog")
            press(".commands button:nth-child(2)")
            press(".commands button:nth-last-child(2)")
        eventually(lambda: "Dice checked ✓" in browser.evaluate("document.body.innerText"), 30)
        look("end")
        assert browser.evaluate("problems") == []
