"""The editor's counts, its IDs and its picture."""

import contextlib
import struct

import pytest
from playwright.sync_api import expect

from tavla import Position, Situation, read_situation

from support.browser import HOME_NETWORK, PHONE, downloaded
from support.other_browsers import Firefox, WebKit
from support.picture import COLOURS, copy_id_and_picture
from support.plain_player import PlainPlayer
from support.positions import START
from support.server import eventually

CUBED = START.xgid.replace(":0:0:1:00:0:0:0:0:", ":1:1:1:31:1:3:0:9:")
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def id_field(player):
    return player.page.get_by_label("GNU ID, XGID or OGID")


def paste(player, text):
    id_field(player).fill(text)
    id_field(player).press("Enter")


def test_the_counts_follow_the_chosen_play_and_a_race_has_effective_pips(visit):
    contact = Position.from_points({13: 1, 2: 14}, {18: 1, 3: 14})
    player = visit(PHONE).go(f"position/{contact.xgid}?roll=31")
    lines = player.page.locator(".side-counts p")
    for play, hits in (("13/9", 12), ("13/10 2/1", 14)):
        player.press(player.page.locator(".hints > button", has_text=play))
        expect(lines).to_have_text(
            ["41 pips, 19 ahead · 17 of 36 rolls hit", f"60 pips · then {hits} of 36 hit"]
        )
    race = Position.from_points({13: 2, 8: 3, 6: 5, 5: 3, 4: 2}, {6: 5, 5: 5, 3: 4})
    player.go(f"position/{race.xgid}")
    expect(lines).to_have_text(
        [
            "103 pips · EPC ≈110.2 (+7.2)",
            "67 pips, 36 ahead · EPC 75.4 (+8.4)",
        ]
    )


def test_a_pasted_id_stays_until_a_change_and_either_kind_is_copied(visit):
    player = visit(options=CLIPBOARD).go("position")

    def copied(label):
        expect(player.button(label)).to_be_enabled()
        player.choose(label)
        player.button("Copied").wait_for()
        return player.page.evaluate("navigator.clipboard.readText()")

    paste(player, f"Look at {CUBED}!")
    expect(id_field(player)).to_have_value(CUBED)
    assert copied("Copy XGID") == CUBED
    gnu_id = copied("Copy GNU ID")
    assert read_situation(gnu_id) == Situation(START, (3, 1), (4, 3), is_cube_live=True)
    player.page.locator(".turn-bar select").select_option("6-5")
    expect(id_field(player)).to_have_value(f"{START.id}:cAmXABAAAAAE")
    assert read_situation(copied("Copy XGID")) == Situation(START, (6, 5), (4, 3), True)
    paste(player, CUBED.replace(":1:3:0:9:", ":9:3:0:9:"))
    player.sees("the score 9–3 in a match to 9", ".editor")
    player.assert_only_refusals(400)


def test_without_a_clipboard_an_id_is_still_copied_and_the_picture_is_saved(visit, server, renew):
    renew(public_url=(url := f"http://{HOME_NETWORK}:{server.port}"))
    player = visit(PHONE, url=url).go("position")
    page = player.page
    assert page.evaluate("navigator.clipboard") is None
    expect(player.button("Copy GNU ID")).to_be_enabled()
    player.choose("Copy GNU ID")
    expect(player.button("Copied")).to_be_focused()
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("Control+v")
    expect(page.locator("textarea")).to_have_value(f"{START.id}:cAkAAAAAAAAE")
    player.choose("Picture")
    expect(page.locator(".position-picture .row button")).to_have_text(["Save PNG", "Save SVG"])
    png = downloaded(page, player.button("Save PNG"))
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1176,))


def test_the_picture_has_the_best_play_even_before_the_editor_has_and_is_copied(visit):
    player = visit(options=CLIPBOARD)
    page, held = player.page, []
    page.route("**/api/analysis/rank", lambda route: held.append(route), times=1)
    player.go(f"position/{START.xgid}?roll=31&away=3-5")
    eventually(lambda: page.evaluate("true") and held)
    player.choose("Picture")
    expect(page.locator(".position-picture img")).to_have_attribute(
        "alt",
        "White to play 3-1. White: 167 pips\xa0· needs 3 points. "
        "Black: 167 pips\xa0· needs 5 points. No hit-and-run at home",
    )
    assert min(page.evaluate(COLOURS)) > 1000
    player.choose("Copy")
    player.button("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.read().then(([one]) => one.types)") == ["image/png"]


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_other_browsers_copy_an_id_and_the_picture(kind, server, tmp_path, require):
    require(kind.program, kind.__name__)
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(f"{server.url}/#/position/{START.xgid}?roll=31")
        player.find(".hints", "8/5 6/5")
        copy_id_and_picture(player)
