"""A tournament on a television and on paper. With TAVLA_SCREENSHOTS, each page is saved there."""

import itertools
import re
import time

import pytest
from playwright.sync_api import expect

from support.browser import SCREENSHOTS
from support.players import new_player
from support.tournaments import create, do, enter, playable, start, started

SIZES = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
TELEVISION = {"viewport": SIZES[1]}
TURN = 9000
TITLE = "WWW Amsterdam Tavla Derneği Büyük Sonbahar Turnuvası, Mehmet Ali Bey’in anısına"
# The middle of each line of text must be in every box around it, and so must both its ends.
CUT = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const cut = new Set();
    for (const range = new Range(); texts.nextNode(); ) {
        range.selectNode(texts.currentNode);
        for (let around = texts.currentNode; (around = around.parentElement) !== document.body; ) {
            const { display, position } = getComputedStyle(around);
            if (position === "absolute") break;
            if (display === "inline") continue;
            const box = around.getBoundingClientRect();
            for (const { left, right, top, bottom, height } of range.getClientRects()) {
                const isIn = left > box.left - 1 && right < Math.min(box.right, innerWidth) + 1
                    && top + height / 4 > box.top && bottom - height / 4 < box.bottom;
                if (!isIn) cut.add(`${texts.currentNode.data} leaves ${around.localName}`);
            }
        }
    }
    return [...cut];
}"""
SMALLEST = """(name) => Math.min(...[...document.querySelectorAll(".fitted > span")]
    .filter((one) => one.textContent === name)
    .map((one) => parseFloat(getComputedStyle(one).fontSize) / innerHeight))"""
RESIZED = "new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"
USUAL = "Mehmet Demir"

_pictures = itertools.count()


def names(count):
    """Of twelve letters, and of the thirty that a name may have, in wide ones."""
    kinds = ["Mohammed W{}", "Ayşe Karaosmanoğlu {}", "WM" * 14 + "{}", "İpek {}"]
    return [USUAL, *(kinds[number % 4].format(number + 10) for number in range(count - 1))]


def all_pages(television, sizes=SIZES):
    """Look at each page in turn, and give the text of each panel's pages."""
    page, seen = television.page, ["", ""]
    counts = page.locator(".tv > section > small").all_inner_texts()
    for _ in range(max((int(count.split("/")[1]) for count in counts), default=1)):
        if SCREENSHOTS:
            page.screenshot(path=f"{SCREENSHOTS}/tv-{next(_pictures):03}.png")
        for size in sizes:
            page.set_viewport_size(size)
            page.evaluate(RESIZED)
            assert page.evaluate(CUT) == []
            assert page.evaluate(SMALLEST, USUAL) > 0.021  # 23 pixels of 1080
        seen = list(map(str.__add__, seen, page.locator(".tv > section").all_inner_texts()))
        page.clock.fast_forward(TURN)
    return seen


def switch_on(visit, night, language="en"):
    television = visit(TELEVISION, token=None, settings={"language": language}, clock=True)
    television.go(f"tv/{night['id']}").sees(night["name"], "h1")
    television.stop_time()
    return television


def play_on(host, night, draws):
    while matches := [one for one in playable(night) if one["draw"] in draws]:
        night = enter(host, night, matches[0], [matches[0]["length"], 10]).json()
    return night


def test_64_entrants_are_all_shown_whole_and_print(visit, server):
    entrants = names(64)
    night = started(new_player(server), entrants, name=TITLE, format="groups", length=9)
    television = switch_on(visit, night, "nl")
    page = television.page
    panels = all_pages(television, SIZES[1:])
    assert [name for name in entrants for panel in panels if name not in panel] == []

    page.locator("h1 span span").evaluate("(text) => { text.style.fontSize = '100%' }")
    assert f"{TITLE} leaves h1" in page.evaluate(CUT)  # so the check can fail

    page.clock.resume()
    for what, pages in (("draw", range(4, 8)), ("sheets", range(6, 10))):
        television.go(f"print/{night['id']}/{what}").sees(entrants[63], ".paper")
        assert page.evaluate(CUT) == []
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) in pages


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.parametrize(("count", "language"), [(5, "en"), (20, "tr"), (64, "nl")])
@pytest.mark.parametrize("kind", ["knockout", "league", "swiss", "groups"])
def test_no_text_is_cut_from_the_entries_to_the_winner(visit, server, kind, count, language):
    host, entrants = new_player(server), names(count)
    terms = {"length": 11, "semi_final_length": 13, "consolation": True, "hit_and_run": True}
    terms |= {"rated": False, "clock": {"delay": 15, "reserve": 180}, "rounds": 2, "seeded": True}
    night = create(host, entrants, name=TITLE, format=kind, **terms).raise_for_status().json()
    television = switch_on(visit, night, language)

    def look():
        television.page.clock.resume()
        television.reload()
        television.sees(TITLE, "h1")
        television.stop_time()
        return all_pages(television)[1]

    for _ in ("entries", "draw"):
        shown = look()
        assert [name for name in entrants if name not in shown] == []
        night = start(host, night).json() if night["phase"] == "entry" else night
    if kind == "league":
        do(host, night, "finish")  # all share the first place
    else:
        night = play_on(host, night, {"group"})
        look()
        night = play_on(host, night, {"main"})
        look()
        assert play_on(host, night, {"consolation"})["phase"] == "over"
    look()


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_deadline_passes_on_the_television_and_a_final_has_no_winner(visit, renew):
    host = new_player(renew(public_url="https://tavla.example"))
    night = started(host, ["Ayşe", "Daan"])
    television = switch_on(visit, night)
    page, (final,) = television.page, night["pairings"]
    now = page.evaluate("Date.now() / 1000")
    page.clock.resume()
    do(host, night, "round", draw="main", round=1, length=7, deadline=max(now, time.time()) + 3600)
    expect(page.locator(".tv .qr")).to_be_visible()
    expect(page.locator(".boards")).not_to_contain_text("Overdue")
    page.clock.fast_forward(3_700_000)
    television.sees("Overdue", ".boards")
    do(host, night, "walkover", pairing=final["id"], winner=None)
    television.sees("There is no winner", ".honours")


def test_a_night_that_is_over_leads_on_to_its_seasons_table(visit, server):
    host = new_player(server)
    season = host.request(
        "POST", "/api/seasons", json={"name": "Winter", "members": ["Ece"]}
    ).json()
    night = started(host, ["Ayşe", "Daan"], season=season["id"])
    television = visit(TELEVISION, token=None, clock=True).go(f"tv/{night['id']}")
    television.sees("Daan", ".boards")
    (final,) = night["pairings"]
    enter(host, night, final, [5, 1]).raise_for_status()
    television.sees("/3", ".tv > section > small")
    television.stop_time()
    pages = "".join(all_pages(television, SIZES[1:])[1].split())
    assert re.search(r"WinterPoints.*1{}11\d+2{}7\d+–Ece0".format(*final["names"]), pages)
