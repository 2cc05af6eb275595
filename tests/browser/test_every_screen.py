import re
import secrets
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tavla import Position

from support.browser import DESKTOP, PHONE
from support.ladder import finish_on_server
from support.layout import faults
from support.matches import SLOPPY_GAME
from support.players import link_due, new_player, resign, table_for
from support.positions import START
from support.reviews import name_as_own
from support.seasons import do, new_season, played_night
from support.server import BY_LINK, TABLES, against
from support.tournaments import started

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}
LOWEST = PHONE | {"viewport": {"width": 667, "height": 331}}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
CLIPPED = """() => [...document.querySelectorAll(".row > button")]
    .filter((button) => button.scrollWidth > button.clientWidth + 1)
    .map((button) => button.textContent)"""

WITHOUT_CALLS = re.compile(r"the next level.*|the terms of Play|a season.*|#/(lobby|tv/.*)?")
UNDER_THE_BAR = """() => {
    const bar = document.querySelector(".top-bar").getBoundingClientRect();
    const parts = "#screen :is(.board, button, a, input), dialog";
    return [...document.querySelectorAll(parts)].filter((part) => {
        const { top, left, right, height } = part.getBoundingClientRect();
        const scrolled = part.closest(".page") ? scrollY : 0;
        const isInList = part.closest(".moves, .beside, .panel");
        const isBeside = right < bar.left + 1 || left > bar.right - 1;
        return height && !isInList && !isBeside && top + scrolled < bar.bottom - 1;
    }).map((part) => part.outerHTML.slice(0, 80));
}"""


def screens(player, server):
    """Go through every screen and dialog, yielding at each."""
    page = player.page
    wins = [finish_on_server(server, 2) for _ in range(3)]
    player.sit(wins[-1]).page.locator(".question").wait_for()
    yield "the next level"
    player.go().page.locator(".next-level p").wait_for()
    yield "the next level, on the first screen"
    with player.terms() as terms:
        terms.locator(".recent").first.wait_for()
        yield "the terms of Play"
    for table in wins:  # or later tests would meet the offer
        server.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    # From here on, the top bar has her turn at a slow table.
    link_due(new_player(server, f"Abdurrahman Karaosmanoğlu {secrets.token_hex(2)}"), server)
    player.sit(server.table(start=Position.from_points({1: 1}, {6: 15}).id, length=1))
    player.take_turn()
    player.take_turn()
    yield "the end of a match"
    page.locator(".undo").click()
    page.locator(".figures").wait_for()
    yield "the dice"
    player.go("review").upload(SLOPPY_GAME)
    page.keyboard.press("ArrowDown")
    yield "a review"
    player.press(player.page.locator(".rolls > summary"))
    player.press(player.page.locator(".roll-map td button").last)
    yield "a map of rolls"
    player.press(player.page.locator(".rolls > summary"))
    for name, opener in (("a note", ".heading .icon"), ("a review's options", ".summary .icon")):
        page.locator(opener).first.click()
        yield name
        page.keyboard.press("Escape")
    page.locator(".summary .icon").first.click()
    page.locator("dialog .export").click()
    yield "exporting"
    page.keyboard.press("Escape")
    page.locator(".summary .primary").click()
    page.locator(".can-move").first.wait_for()
    yield "practice"
    for host, name in ((server, "inviting"), (server.stranger(), "being invited")):
        player.go(f"table/{host.create().json()['id']}").page.locator(
            "dialog input"
        ).first.wait_for()
        yield name
    player.sit(server.table(BY_LINK, start=START.id, clock={"delay": 15, "reserve": 600}))
    yield "a clock"
    player.sit(table := server.table(BY_LINK, start=START.id, rolls=[(6, 5)]))
    with server.guest.live(table) as guest:
        guest.until(lambda view: view["begun"])
    player.take_turn()
    while movable := player.movable():
        player.tap(max(movable))
    page.locator(".buttons .primary").click()
    page.locator(".question").wait_for()
    yield "an absent opponent"
    page.locator(".talk-button").click()
    yield "talk"
    player.sit(server.table(typed_dice=True))
    yield "typing dice"
    player.sit(server.table(against(2), start=START.id, rolls=[(3, 1)]))
    player.take_turn()
    yield "a turn"
    player.tap(6, 3)
    player.take_turn()
    yield "the tutor"
    page.locator(".aid").click()
    yield "hints"
    for name, opener in (
        ("settings", ".tools > :nth-child(3)"),
        ("menu", ".tools > :last-child"),
    ):
        page.keyboard.press("Escape")
        page.locator(opener).click()
        yield name
    page.locator(".giving-up button").click()
    yield "resigning"
    winner, loser = new_player(server), new_player(server)
    resign(loser, table_for(winner, loser))
    name_as_own(server, "Ayşe")
    names = [f"Abdurrahman Karaosmanoğlu {number}" for number in range(5)]
    night, league = (started(winner, names, format=one)["id"] for one in ("knockout", "league"))
    groups = started(winner, [*names, "Ayşe"], format="groups")["id"]
    for route, ready in (
        ("", ".finished"),
        ("lobby", ".lists section:visible"),
        ("ranking", ".player-rows"),
        (f"player/{winner.id}", ".listed-matches li"),
        ("tournaments/new", "textarea"),
        (f"tournament/{night}", ".match-rows li"),
        (f"tournament/{night}/draw", ".bracket"),
        (f"tournament/{league}/standings", ".standings"),
        (f"tournament/{groups}/standings", ".standings"),
        (f"tv/{night}", ".bracket"),
        ("me", "main input"),
        ("rules", "figure"),
        ("board", ".ways"),
        ("board/score", ".score-terms"),
        ("board/ask", ".count-pad"),
        ("learn", ".proposal a"),
        ("learn/moving", ".can-move"),
        ("glossary/prime", ".entry figure"),
        ("review", ".losses"),
        ("search/phases=opening&pattern=own.points.6-6.1-15", ".positions img"),
        (f"position/{START.xgid}?roll=31", ".hints > button"),
    ):
        player.go(route).page.locator(ready).first.wait_for()
        yield f"#/{route}"
    yield from search_screens(player)


def search_screens(player):
    page = player.go("search").page
    page.locator(".positions li").first.wait_for()
    for topic in page.locator(".topics button").all():
        topic.click()
        expect(page.locator("dialog .on-its-way")).to_have_count(0)
        yield f"a filter: {topic.inner_text()}"
        page.keyboard.press("Escape")
    page.locator(".topics button").first.click()
    page.locator(".pattern-tools > button").click()
    page.locator(".condition .spots").wait_for()
    yield "a condition"
    for _ in range(2):
        page.keyboard.press("Escape")
    page.locator(".uses button").nth(1).click()
    page.locator("dialog form .primary").click()
    page.locator(".positions li > button").first.wait_for()
    yield "a collection"


def seasons_screens(visitor, secretary, server):
    """The same for a season, as its organiser sees it."""
    names = [f"Abdurrahman Karaosmanoğlu {number}" for number in range(5)]
    season = new_season(secretary, names, best=2)
    played_night(secretary, season, names[:3], guests=["Joost"])
    do(new_player(server), season, "ask", member=1)
    for route, ready in (
        ("seasons/new", ".places"),
        ("season/{id}", ".season-table"),
        ("season/{id}/members", ".entrant-rows"),
        ("season/{id}/night", ".ticks button"),
        ("member/{id}/1", "dl"),
    ):
        visitor.go(route.format(**season)).page.locator(ready).first.wait_for()
        yield f"a season: {route}"


def assert_fits(player, name):
    page, size = player.page, player.page.viewport_size
    scroll = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert scroll[0] <= size["width"] + 1, name  # an emulated phone rounds an odd size up
    assert page.evaluate(CLIPPED) == [], name
    if not WITHOUT_CALLS.fullmatch(name):
        expect(page.locator(".top-bar .call")).to_be_in_viewport(ratio=1)
        assert page.evaluate(UNDER_THE_BAR) == [], name
    if page.locator(".stage").count():
        page.locator(".spots").wait_for()  # the board is drawn in the next frame
        board = page.locator(".spots").bounding_box()
        assert scroll[1] <= size["height"] + 1, name
        room = size["width"] * page.locator(".stage").bounding_box()["height"]
        least = 0.5 if size["width"] >= 360 else 0.4  # the top bar costs the smallest board most
        assert board["width"] * board["height"] > least * room, name
        assert faults(player, may_scroll=True) == [], name


@pytest.mark.parametrize(
    ("device", "language", "theme"),
    [
        (PHONE, "nl", "dark"),  # Dutch has the longest words
        pytest.param(DESKTOP, "en", "light", marks=pytest.mark.before_release),
        pytest.param(SMALLEST, "tr", "light", marks=pytest.mark.before_release),
        pytest.param(LOWEST, "nl", "dark", marks=pytest.mark.before_release),
    ],
    ids=["phone-nl", "desktop", "phone-tr", "sideways"],
)
@pytest.mark.thorough
def test_nothing_spills_and_axe_finds_nothing_serious(
    visit, server, require, device, language, theme
):
    found, secretary = {}, new_player(server)

    def go_through(walk, *others, **person):
        player = visit(device, settings={"tutor": True, "language": language}, **person)
        player.page.emulate_media(color_scheme=theme)
        player.go().page.evaluate(AXE.read_text() if AXE.exists() else "0")
        for name in walk(player, *others):
            assert_fits(player, name)
            found[name] = AXE.exists() and player.page.evaluate(SERIOUS)

    go_through(screens, server, painted=True)
    go_through(seasons_screens, secretary, server, painted=True, token=secretary.token)
    require(AXE.exists(), "axe-core, from `npm install`")
    assert {name: violations for name, violations in found.items() if violations} == {}


@pytest.mark.parametrize("language", ["en", "tr", "nl"])
def test_the_rules_print_on_one_page(visit, language):
    page = visit(settings={"language": language}).go("rules").page
    page.locator(".box g").first.wait_for()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
