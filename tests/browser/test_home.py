import itertools

import pytest
from playwright.sync_api import expect

from tavla import Position

from support.browser import PHONE
from support.ladder import finish_on_server
from support.players import new_player, table_for
from support.positions import START
from support.server import PERSON, against


def test_resigning_resuming_results_and_deleting(visit, own_server):
    player = visit().sit(own_server.table(against(3), start=START.id, length=3))
    for resignation, headline in (
        ("Offer 1 point", "wins the game"),
        ("Give up 2 points (mars)", "wins the match"),
    ):
        player.button("Menu").click()
        player.button("Resign").click()
        player.do(resignation)
        player.sees(headline, ".banner")
        player.button("Home").click()
        if headline == "wins the game":
            player.page.locator(".resume a").click()
            player.settle()
            player.do("Next game")
    expect(player.page.locator(".results tbody tr > *")).to_have_text(
        ["Computer: Regular, level 3", "0", "1", "0"]
    )
    player.button("Delete this match").click()
    player.button("Delete").click()
    expect(player.page.locator(".history section:visible")).to_have_count(0)
    assert own_server.listed() == []


def test_lists_are_paged_and_the_last_match_lies_on_the_board(visit, own_server):
    tables = [own_server.table([{"name": f"\u202eNo. {n}"}, PERSON]) for n in range(25)]
    player = visit(PHONE)
    page, asked = player.altered_page(), []
    page.on("request", lambda request: "/api/v1/tables" in request.url and asked.append(request))
    rows = player.go().page.locator(".resume li a")
    expect(rows).to_have_count(3)
    assert max(len(request.response().json()) for request in asked) < 10
    expect(rows.first).not_to_contain_text("\u202e")
    last = page.locator(".last-match a")
    expect(last).to_have_attribute("href", f"#/table/{tables[-1]}")
    expect(last).to_be_in_viewport(ratio=1)
    for count in (23, 25):
        player.press(player.button("Show more"))
        expect(rows).to_have_count(count)
    expect(player.button("Show more")).to_be_hidden()
    links = rows.evaluate_all("(rows) => rows.map((row) => row.hash)")
    assert links == [f"#/table/{table}" for table in reversed(tables)]


def test_the_colour_of_your_checkers_does_not_change_who_won(visit, own_server):
    table = own_server.table(
        [PERSON, PERSON], start=Position.from_points({1: 1}, {6: 15}).id, length=1
    )
    own_server.act(table, "throw")
    own_server.act(table, "play", play="1/off")
    player = visit(settings={"colour": "black"}).go()
    player.sees("2–0Player 1 – Player 2", ".finished")
    player.sees("Player 1 – Player 2100", ".results")
    player.button("Review").click()
    player.sees("Player 1 wins 2 points", ".moves")
    expect(player.page.locator(".moves .chip")).to_have_accessible_name("Black")
    player.button("Settings").click()
    player.page.get_by_role("radio", name="White, home right").check()
    expect(player.page.locator(".moves .chip")).to_have_attribute("aria-label", "White")
    player.sees("Player 1 wins 2 points", ".moves")


def test_a_server_s_page_loads_nothing_of_a_device(visit):
    player = visit()
    player.altered_page().add_init_script("performance.setResourceTimingBufferSize(1000)")
    player.go("learn/moving").page.locator(".can-move").first.wait_for()
    player.go().choose("Play")
    player.settle()
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    assert any("table/screen.js" in name for name in loaded)
    assert [name for name in loaded if "device" in name and "account" not in name] == []


@pytest.mark.parametrize(("width", "height", "language"), [(360, 740, "tr"), (320, 568, "nl")])
def test_a_phone_shows_the_board_and_its_three_ways_above_the_main_links(
    visit, server, width, height, language
):
    device = PHONE | {"viewport": {"width": width, "height": height}}
    page = visit(device, settings={"language": language}, token=new_player(server).token).go().page
    expect(page.locator(".sections a")).to_have_count(5)
    parts = page.locator(".picture, .start .primary, .chosen, .doors, .sections")
    links, *boxes = (part.bounding_box() for part in parts.all())
    assert len(boxes) == 4
    for upper, lower in itertools.pairwise([*boxes, links]):
        assert upper["y"] + upper["height"] <= lower["y"] + 0.5
    assert links["y"] + links["height"] == height
    assert page.locator(".sections").evaluate("(links) => links.scrollWidth") <= width


def test_the_main_links_mark_the_section_and_ask_before_a_rated_match_is_left(visit, server):
    one, other = new_player(server), new_player(server)
    player = visit(token=one.token).sit(table_for(one, other))
    player.choose("Menu")
    player.follow("Club")
    player.press(player.page.get_by_role("link", name="Ranking"))
    expect(player.page.locator("nav [aria-current]")).to_have_text(["Club", "Ranking"])
    player.sees("Back to the match", ".match-bar")
    player.follow("Home")
    player.choose("Cancel")
    player.go("learn/moving")
    player.choose("Home", "Cancel", "Menu")
    player.follow("Home")
    player.sees("Back to the match", ".match-bar")
    player.press(player.page.locator("dialog .commands button").first)
    expect(player.page.locator("nav [aria-current]")).to_have_text(["Home"])


def test_the_next_level_is_offered_until_she_answers_and_taken_with_one_press(visit, server):
    client = server.stranger()
    for _ in range(3):
        finish_on_server(client, 1, hinted=True)
    player = visit(PHONE, settings={"level": 1}, token=client.token).go()
    page = player.page
    player.sees("You won 3 of your last 3. Ready for the Apprentice?", ".next-level")
    player.choose("Not yet")
    with player.terms() as terms:
        expect(terms.locator(".record").first).to_have_text("3 won, 0 lost")
        expect(page.locator(".next-level")).to_be_empty()
    for wins in (4, 5, 6):
        player.sit(finish_on_server(client, 1)).sees(f"Level 1{wins}–0", ".rungs")
        expect(page.locator(".question")).to_have_count(int(wins == 6))
    player.choose("Play level 2")
    player.sees("Apprentice", ".seat-1")
    player.go().sees("Computer, level 2", ".chosen")

    for _ in range(3):
        finish_on_server(client, 2)
    player.reload()
    player.choose("Play level 3")
    player.sees("Regular", ".seat-1")
