"""The search's screen, and collections."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, downloaded
from support.matches import SLOPPY_GAME
from support.positions import START
from support.reviews import get, mistakes, name_as_own, opening, reviewed

RIVAL = "<b>Can</b>/Öz"
ROWS = ".positions li"


@pytest.fixture(scope="module")
def student(server):
    """She has more decisions than one page shows, against two opponents."""
    student = server.stranger()
    name_as_own(student, "Ayşe")
    reviewed(student, opening(1, 24, ("Ayşe", RIVAL), "2025.01.05"))
    reviewed(student, opening(2, 24, ("Daan", "Ayşe"), "2025.03.09"))
    return student


def counted(student, **query):
    return mistakes(student, **{"least_loss": None} | query)["total"]


def sees_count(player, count):
    expect(player.page.locator(".result-head strong")).to_have_text(
        re.compile(f"^{count} decisions?$")
    )
    expect(player.page.locator(".positions:not([inert]) li")).to_have_count(min(count, 20))


def choose(player, topic, *pills):
    player.press(player.page.locator(".topics").get_by_role("button", name=topic))
    for pill in pills:
        player.press(player.page.locator("dialog").get_by_role("button", name=pill, exact=True))


def show(player):
    player.press(player.page.locator("dialog footer button"))
    expect(player.page.locator("dialog")).to_have_count(0)


def test_filters_are_chips_in_the_address_and_back_returns_to_the_same_place(visit, student):
    player = visit(PHONE, token=student.token).go("review")
    page, everything = player.page, counted(student)
    player.press(page.get_by_role("link", name="Search"))
    sees_count(player, everything)
    player.press(player.button("Show more"))
    (row := page.locator(ROWS).nth(25)).scroll_into_view_if_needed()
    before, play = row.bounding_box(), row.locator("strong").inner_text()
    player.press(row.locator("a"))
    player.sees(f"Ayşe, {play[:3]}", "main")
    for returning in (player.back, player.reload):
        returning()
        expect(row).to_be_in_viewport()
        assert row.bounding_box() == pytest.approx(before, abs=1)

    choose(player, "Board", "I have a checker on the bar")
    player.choose("Another condition…")
    page.locator(".condition .spots").wait_for()
    player.tap(12, 7)
    page.get_by_label("Of what").select_option("blots")
    player.choose("Add")
    expect(page.locator("dialog")).to_have_count(1)
    show(player)
    choose(player, "Opponent", f"{RIVAL} (1)")
    player.back()  # which closes the dialog, and keeps its choice
    page.wait_for_url(re.compile("opponent="))
    player.reload()
    expect(page.locator(".chips li")).to_have_text(
        [
            "I have a checker on the bar",
            "I have at least 1 blot on my points 7 to 12",
            f"Against {RIVAL}",
        ]
    )
    pattern = [
        {"side": "own", "place": "bar", "least": 1},
        {"side": "own", "place": [7, 12], "count": "blots", "least": 1},
    ]
    narrow, wider = (counted(student, pattern=pattern, opponent=one) for one in (RIVAL, None))
    assert 0 < narrow < wider < everything
    sees_count(player, narrow)
    player.choose(f"Remove the filter: Against {RIVAL}")
    sees_count(player, wider)
    choose(player, "Date")
    page.get_by_label("Up to").fill("2025-01-04")
    player.sees("Nothing matches", "dialog footer")
    show(player)
    player.choose("Remove all filters")
    sees_count(player, everything)
    page.wait_for_url(re.compile("#/search$"))
    player.sees("PR", ".result-head")
    choose(player, "Loss", "Any mistake")
    sees_count(player, counted(student, least_loss=0.03))
    expect(page.locator(".result-head")).not_to_contain_text("PR")


def test_a_board_that_the_network_has_lost_comes_when_it_is_back(visit, student):
    player = visit(token=student.token)
    page = player.page
    page.route("**/api/analysis/diagram?*", lambda route: route.abort(), times=1)
    player.go("search/rolls=21,31,41,51,61")
    page.locator(ROWS).first.wait_for()
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    player.forget("ERR_FAILED")


@pytest.mark.thorough
def test_a_row_of_where_she_loses_most_opens_as_many_mistakes_as_it_counts(visit, student):
    player = visit(token=student.token)
    page, progress = player.page, get(student, "/api/progress")
    phase = progress["phases"][0]
    for row in (".kinds a", ".losses > ul:last-child a"):
        link = player.go("review").page.locator(row).first
        count = int(re.search(r"(\d+) mistake", link.locator("small").inner_text())[1])
        link.click()
        sees_count(player, count)
    player.go(f"positions/phase-{phase['phase']}")  # as an older release links to it
    page.wait_for_url(re.compile("#/search/"))
    sees_count(player, phase["mistakes"])
    player.choose("Practise")
    page.locator(".can-move").first.wait_for()
    player.back()
    sees_count(player, phase["mistakes"])


def test_a_result_is_kept_and_then_renamed_thinned_exported_practised_and_deleted(visit, student):
    player = visit(PHONE, token=student.token)
    page = player.go(f"position/{START.xgid}").page
    player.press(player.button("Find similar"))
    player.sees("% alike", f"{ROWS} >> nth=0")
    sees_count(player, count := counted(student, like=START.id))
    player.choose("Keep")
    expect(page.get_by_role("textbox")).to_have_value("Like this position")
    player.choose("Save")
    player.sees(f"{count} positions", ".result-head")
    player.choose("Rename")
    page.get_by_role("textbox").fill("=<i>Açılış</i>")
    page.keyboard.press("Enter")
    player.sees("=<i>Açılış</i>", "h1")
    player.button("Remove from this collection").last.press("Enter")
    player.choose("Remove")
    expect(page.locator(ROWS)).to_have_count(count - 1)
    expect(page.locator(f"{ROWS} a").last).to_be_focused()
    player.choose("Export")
    table = downloaded(page, page.locator("dialog").get_by_role("button", name="CSV"))
    assert len(list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))) == count - 1
    player.go("review").press(page.locator(".collections a"))
    player.sees("=<i>Açılış</i>", "h1")
    address = page.url
    player.choose("Practise")
    player.sees(f"Exercise 1 of {count - 1}")
    player.back()
    player.choose("Delete this collection", "Delete")
    player.sees("keep a result here", ".collections")
    player.open(address)
    page.locator(".notice p").wait_for()
    expect(player.button("Practise")).to_be_disabled()
    player.assert_only_refusals(404)


@pytest.mark.thorough
def test_a_damaged_empty_or_outdated_search_says_what_to_do(visit, server):
    newcomer = server.stranger()
    player = visit(token=newcomer.token)
    for address in ("rolls=3", "phases=cube", "pattern=own.points.0-30.1-15"):
        player.go(f"search/{address}").sees("This link is damaged", "main")
        player.page.get_by_role("link", name="Start a new search").click()
        player.sees("Finish a match, or add your match files", "main")
    player.forget("status of 4")
    reviewed(newcomer, SLOPPY_GAME)
    player.choose("Choose my names")
    player.page.get_by_label("Ayşe (1)").check()
    player.choose("Save")
    player.page.locator(ROWS).first.wait_for()
    sees_count(player, before := counted(newcomer))
    reviewed(newcomer, opening(3, names=("Ayşe", "Can")))
    expect(player.button("Show the newer result")).to_be_visible()
    sees_count(player, before)
    player.choose("Show the newer result")
    sees_count(player, counted(newcomer))
