"""A club night. With TAVLA_SCREENSHOTS set to a folder, each step is saved there."""

import itertools
import re
import time

import pytest
from playwright.sync_api import expect

from support import seasons
from support.accounts import Owner
from support.browser import PHONE, SCREENSHOTS, downloaded
from support.players import new_player
from support.server import Client, eventually
from support.tournaments import between, create, do, enter, playable, read, start, started

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
FIRST = [
    "Ayşe",
    "Mehmet",
    "Zeynep",
    "Mustafa",
    "Elif",
    "Ahmet",
    "Fatma",
    "Hüseyin",
    "İpek",
    "Çağrı",
    "Daan",
]
MEMBERS = [f"{first} {last}" for last in ("Yılmaz", "Karaosmanoğlu") for first in FIRST]

_steps = itertools.count()


def look(visitor):
    # Not `innerWidth`, which on a phone grows with a page that is too wide.
    width = visitor.page.evaluate("document.documentElement.scrollWidth")
    assert width <= visitor.page.viewport_size["width"]
    if SCREENSHOTS:
        visitor.page.screenshot(path=f"{SCREENSHOTS}/{next(_steps):02}.png")


def choose_name(visitor, name):
    visitor.page.get_by_role("dialog").get_by_role("textbox").fill(name)
    visitor.page.keyboard.press("Enter")


def fill_in(visitor, winner, conceded, send):
    dialog = visitor.page.locator("dialog.result")
    dialog.locator(".winners input").nth(winner).check()
    dialog.get_by_label(str(conceded), exact=True).check()
    dialog.get_by_role("button", name=re.compile(send)).click()


def open_match(visitor, pairing):
    visitor.page.locator(f'[data-pairing="{pairing["id"]}"] > button').first.click()


@pytest.mark.parametrize("by_phone", [1, pytest.param(99, marks=pytest.mark.thorough)])
def test_a_knockout_of_22_runs_to_its_end_from_a_phone(visit, own_server, by_phone):
    """`by_phone` is how many of the ordinary results are entered on the page."""
    club = own_server
    organiser = visit(PHONE).go()
    page = organiser.page
    page.get_by_role("link", name="Run a tournament").click()
    organiser.button("New tournament").click()
    page.get_by_label("A consolation draw").check()
    page.get_by_label("Seeded").check()
    page.get_by_label("Names:").fill(
        "\n".join(f"{n}. {name}" for n, name in enumerate(MEMBERS[:21], 1))
    )
    organiser.reload()
    organiser.sees("21 names", ".name-preview")
    look(organiser)
    organiser.button("Create the tournament").click()
    choose_name(organiser, "Kemal")
    page.wait_for_url("**/tournament/*")
    night = {"id": page.url.rpartition("/")[2]}
    television = visit(TELEVISION, token=None).go(f"tv/{night['id']}")
    newcomer, member = (visit(PHONE, token=None).go(f"tournament/{night['id']}") for _ in "12")
    look_when(newcomer, "Do you play?")
    newcomer.button("Join as a new player").click()
    choose_name(newcomer, MEMBERS[21])
    member.button("My name is on the list").click()
    member.button(MEMBERS[10]).click()
    choose_name(member, "Daan")
    look_when(organiser, f"Daan says: I am {MEMBERS[10]}")
    organiser.button("Approve").click()
    look_when(television, MEMBERS[21])
    organiser.button("Make the draw").click()
    page.get_by_role("dialog").get_by_role("button", name="Make the draw").click()
    look_when(member, re.compile(f"You play {MEMBERS[21]}Board \\d"))
    look_when(television, "Boards")
    look_when(organiser, "Press a match")

    newcomer.button("Play online").first.click()
    member.button("Go to your table").click()
    table = eventually(
        lambda: next((p["table"] for p in playable(read(club, night)) if p["table"]), None)
    )
    look_when(television, "0–0")
    no_show, mistaken, *_ = (p for p in playable(read(club, night)) if not p["table"])
    open_match(organiser, no_show)
    page.locator(".winners input").first.check()
    look(organiser)
    organiser.button(f"Walkover: {no_show['names'][1]} did not come").click()
    open_match(organiser, mistaken)
    fill_in(organiser, 1, 3, "Save 7–3")
    expect(page.locator("dialog")).to_have_count(0)

    club.stop()
    look_when(television, "does not answer")
    club.start()
    loser = Client(club, newcomer.token)
    while (view := loser.view(table))["phase"] != "over":
        kind = {"opening": "throw", "next_game": "next_game"}.get(view["phase"])
        loser.post(
            table, **({"kind": kind} if kind else {"kind": "resign", "player": 1, "points": 2})
        )
    look_when(member, "Tournament")
    member.button("Tournament").click()
    look_when(member, f"You play {MEMBERS[5]}")
    member.button("Enter the score").click()
    fill_in(member, 1, 6, "Send 7–6")
    look_when(member, "waits to be confirmed")
    organiser.sees(f"{MEMBERS[10]} reports winning 7–6", ".match-rows")

    following = next(p for p in playable(read(club, night)) if mistaken["names"][1] in p["names"])
    open_match(organiser, following)
    fill_in(organiser, 0, 0, "Save 7–0")
    page.get_by_role("combobox").select_option("Latest results")
    open_match(organiser, mistaken)
    fill_in(organiser, 0, 3, "Save 7–3")
    look_when(organiser, "{} – {} 7–0".format(*following["names"]), ".undone")
    organiser.button("Change it all the same").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("combobox").select_option("To play now")

    for visitor in (newcomer, member, television):
        visitor.leave()
    for number in itertools.count():
        if not (left := playable(read(club, night))):
            break
        if number < by_phone:
            open_match(organiser, left[0])
            fill_in(organiser, 0, 4, "Save")
            expect(page.locator("dialog")).to_have_count(0)
        else:
            if number == by_phone:
                organiser.leave()
            enter(club, night, left[0], [left[0]["length"], 4]).raise_for_status()
        if number == 8:
            look_when(television.go(f"tv/{night['id']}"), left[-1]["names"][0])
            television.leave()
    television.go(f"tv/{night['id']}")
    look_when(television, re.compile(f"Winner: {MEMBERS[0]}Consolation: "))
    organiser.go(f"tournament/{night['id']}").page.get_by_label("Draw", exact=True).check()
    look_when(organiser, "Consolation: Final")
    page.get_by_label("Log", exact=True).check()
    look_when(organiser, "Kemal", ".log")
    organiser.button("Menu").click()
    assert MEMBERS[0].encode() in downloaded(page, organiser.button("Standings for Excel (CSV)"))
    look_when(organiser.go("tournaments"), f"Winner: {MEMBERS[0]}")
    for visitor in (organiser, television, newcomer, member):
        visitor.forget_stopped_server()
        visitor.forget("status of 409")


def look_when(visitor, text, where="main"):
    visitor.sees(text, where)
    look(visitor)


def test_a_swiss_that_is_ended_early_keeps_the_table_on_the_screen(visit, server):
    player = new_player(server)
    night = started(player, MEMBERS[:5], format="swiss")
    for _ in range(3):
        night = enter(player, night, playable(night)[0], [5, 2]).json()
    organiser = visit(PHONE, token=player.token).go(f"tournament/{night['id']}/standings")
    page, table = organiser.page, organiser.page.locator("table.standings")
    shown = table.text_content()
    organiser.button("Menu").click()
    organiser.button("End the tournament now").click()
    look_when(organiser, "become final", "dialog")
    organiser.button("End the tournament now").click()
    look_when(organiser, "Ended early")
    assert table.text_content() == shown
    organiser.button("Menu").click()
    organiser.context.set_offline(True)
    look_when(organiser, "does not answer")
    organiser.button("Resume the tournament").click()
    expect(page.locator("main > .notice")).to_have_text(["", "The server does not answer."])
    organiser.context.set_offline(False)
    organiser.button("Menu").click()
    organiser.button("Resume the tournament").click()
    expect(page.locator(".honour")).to_have_count(0)
    organiser.forget("ERR_INTERNET_DISCONNECTED")


def rarely(test):
    return pytest.mark.thorough(pytest.mark.before_release(test))


def rating(player):
    return player.request("GET", f"/api/v1/players/{player.id}").json()["rating"]


def click(visitor, *names):
    """These buttons in turn, with the mouse that `fill_in` uses too."""
    for name in names:
        visitor.button(name).click()


def closed(visitor):
    expect(visitor.page.locator("dialog")).to_have_count(0)


def test_she_is_asked_about_changed_terms_and_can_dispute_a_score(visit, server):
    boss, she = new_player(server), new_player(server)
    terms = {"name": "Tavla gecesi", "format": "league", "double": True}
    night = create(boss, [], **terms, length=1, rated=False).json()
    for player in (boss, she):
        do(player, night, "join")
    phone = visit(PHONE, token=she.token).go(f"tournament/{night['id']}")
    page = phone.page
    phone.sees("You are entered", ".own")
    do(boss, night, "terms", terms=terms | {"length": 25})
    expect(page.locator(".consent .new")).to_have_text(["Match to 25", "Rated"], ignore_case=True)
    first = playable(start(boss, night).json())[0]
    enter(boss, night, first, [25 * (name == boss.name) for name in first["names"]])
    look_when(phone, f"That includes: You 0–25 {boss.name}", ".consent")
    assert rating(she) == 1500
    phone.choose("Play unrated")
    phone.reload()
    phone.sees("You play", ".own")
    expect(phone.button("Agree")).to_be_hidden()
    phone.press(page.get_by_text("You are playing unrated"))
    phone.choose("Agree")
    expect(page.locator(".consent")).to_be_hidden()
    assert rating(she) < 1500

    phone.press(page.get_by_role("link", name="All tournaments"))
    second = playable(read(boss, night))[0]
    enter(boss, night, second, [25 * (name == boss.name) for name in second["names"]])
    look_when(phone, "2 scores were entered", ".top-bar")
    phone.choose("Open")
    for count in (1, 2):
        phone.press(page.get_by_role("button", name="counts for your rating").first)
        look_when(phone, "unless you dispute it", "dialog")
        phone.choose("It is wrong: dispute it")
        expect(page.get_by_role("button", name="you dispute it")).to_have_count(count)
        expect(page.locator(".top-bar .call")).to_be_hidden()
    look_when(phone, "Tavla gecesi")
    assert rating(she) == 1500


@rarely
def test_an_organiser_sees_a_dispute_lists_and_deletes_and_she_unlinks(visit, server):
    boss, she, rival = (new_player(server) for _ in range(3))
    night = started(boss, MEMBERS[:2], [she, rival], format="league", name=boss.name)
    match = between(night, she.name, rival.name)
    enter(boss, night, match, [5, 1])
    phone, organiser = (
        visit(PHONE, token=one.token).go(f"tournament/{night['id']}") for one in (she, boss)
    )
    phone.press(phone.page.locator(".own-scores summary"))
    look_when(phone, "nothing to do")
    phone.press(phone.page.locator(".own-scores button"))
    phone.choose("It is wrong: dispute it")
    click(organiser, "A score is disputed")
    look_when(organiser, f"Disputed by {she.name}")
    open_match(organiser, match)
    look_when(organiser, "stands in the tournament, but is unrated", "dialog")
    fill_in(organiser, 1, 1, "Save 5–1")
    expect(organiser.page.locator(".disputes")).to_be_hidden()

    phone.choose("Menu", "Withdraw", "Withdraw")
    phone.sees("You have withdrawn", ".own")
    phone.choose("Menu", "Unlink my phone")
    look_when(phone, "stay in the ratings", "dialog")
    phone.choose("Unlink my phone")
    phone.sees("Do you play?", ".own")
    assert rating(she) != 1500
    stranger = visit(PHONE, token=None).go(f"player/{rival.id}")
    stranger.sees(she.name, ".listed-matches")
    expect(stranger.page.locator(".listed-matches li > a[href]")).to_have_count(0)

    phone.go("tournaments").sees("only if their organisers list them", "main")
    expect(phone.page.locator("[aria-busy=true]")).to_have_count(0)
    expect(phone.page.get_by_role("link", name=boss.name)).to_have_count(0)
    click(organiser, "Menu", *["Show it in the club’s list"] * 2)
    organiser.sees("in the club’s list", "main > header")
    phone.reload()
    look_when(phone, boss.name)
    phone.go(f"tournament/{night['id']}").sees(MEMBERS[0], "main")

    click(organiser, "Menu", *["End the tournament now"] * 2)
    organiser.sees("Ended early", "main")
    click(organiser, "Menu", "Delete the tournament")
    look_when(organiser, "1 of them leaves this server’s ratings", "dialog")
    click(organiser, "Delete it for good")
    organiser.page.wait_for_url("**/tournaments")
    phone.sees("no such tournament", "main")
    expect(phone.page.locator("main")).not_to_contain_text(MEMBERS[0])
    for visitor in (phone, organiser):
        visitor.forget("status of 404")
    assert rating(she) == 1500


@rarely
def test_a_night_takes_late_members_and_guests_and_keeps_a_round(visit, server):
    boss, she = new_player(server), new_player(server)
    season = seasons.new_season(boss, MEMBERS[:20])
    night = started(boss, MEMBERS[:8], format="swiss", season=season["id"])
    first = playable(night)
    for match in first:
        enter(boss, night, match, [5, 2])
    second = [match["names"] for match in playable(read(boss, night))]
    organiser = visit(PHONE, token=boss.token).go(f"tournament/{night['id']}")
    page = organiser.page
    page.get_by_role("combobox").select_option("Latest results")
    open_match(organiser, first[0])
    fill_in(organiser, 1, 2, "Save 5–2")
    look_when(organiser, "Keep the round as it is drawn?", "dialog:has(.undone)")
    click(organiser, "Keep these matches")
    closed(organiser)
    expect(page.locator(".match-rows li").last).to_contain_text("2–5")  # where it was
    night = read(boss, night)
    assert between(night, *first[0]["names"])["score"] == [2, 5]
    assert [match["names"] for match in playable(night)] == second

    page.get_by_label("Players", exact=True).check()
    click(organiser, "Add names")
    page.get_by_role("checkbox", name=MEMBERS[8]).click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Piet")
    page.get_by_role("button", name="guest").click()
    look_when(organiser, "Add 2 players", "dialog")
    click(organiser, "Add 2 players", "Draw them again")
    organiser.sees("Pietguest", ".entrant-rows")
    click(organiser, "I play too", MEMBERS[0])
    look_when(organiser, "You play")

    phone = visit(PHONE, token=she.token).go(f"tournament/{night['id']}")
    phone.choose("My name is on the list")
    look_when(phone, "all nights of the season", "dialog")
    phone.choose(MEMBERS[1])
    look_when(organiser, "for the whole season")
    click(organiser, "Approve")
    look_when(phone, "Keep score at the board")
    linked = {row["name"]: row["player"] for row in seasons.table(boss, season) if row["player"]}
    assert linked == {MEMBERS[0]: boss.id, MEMBERS[1]: she.id}
    page.get_by_role("link", name=MEMBERS[8]).click()
    page.wait_for_url("**/member/**")
    phone.page.get_by_role("link", name=season["name"]).click()
    phone.page.wait_for_url("**/season/**")
    organiser.assert_only_refusals(409, 409)


@rarely
def test_a_match_becomes_overdue_by_itself_and_is_pressed_in_the_draw(visit, server):
    boss = new_player(server)
    night = started(boss, MEMBERS[:4])
    do(boss, night, "round", draw="main", round=1, length=5, deadline=time.time() + 3600)
    visitor = visit(PHONE, token=None, clock=True).go(f"tournament/{night['id']}")
    visitor.sees("Board 1", ".match-rows")
    expect(visitor.page.locator(".match-rows .warning")).to_have_count(0)
    visitor.page.clock.fast_forward(3_601_000)
    expect(visitor.page.locator(".match-rows .warning")).to_have_count(2)
    visitor.page.get_by_label("Draw", exact=True).check()
    visitor.page.locator(".bracket button").first.focus()
    enter(boss, night, playable(night)[1], [5, 3])
    visitor.sees("3", ".bracket")
    visitor.page.keyboard.press("Enter")
    look_when(visitor, "overdue since", "dialog")


@rarely
def test_the_owner_voids_a_tournament_and_appoints_organisers(visit, own_server):
    boss, heir = new_player(own_server, "Kemal"), new_player(own_server, "Nermin")
    night = started(boss, MEMBERS[:4])
    season = seasons.new_season(boss, MEMBERS[:4])
    boss.request("DELETE", "/api/v1/me").raise_for_status()
    owner = visit(PHONE, token=None).go(f"owner/{Owner(own_server).key}")
    for event in (night, season):
        owner.choose(f"Manage {event['name']}", "Give it a new organiser")
        owner.page.get_by_role("dialog").get_by_role("combobox").fill(heir.name)
        owner.choose("Make organiser")
        closed(owner)
    for view in (read(heir, night), seasons.page(heir, season)):
        assert heir.id in [one["id"] for one in view["organisers"]]
    owner.choose(f"Manage {night['name']}", *["Void the tournament"] * 2)
    look_when(owner, "Void")
    organiser = visit(PHONE, token=heir.token).go(f"tournament/{night['id']}")
    look_when(organiser, "has voided this tournament")
    organiser.page.get_by_label("Draw", exact=True).check()
    organiser.page.locator(".bracket button").first.click()
    organiser.sees("Semi-finals", "dialog")
    expect(organiser.page.locator("dialog.result")).to_have_count(0)
    owner.choose(f"Manage {night['name']}", *["Let it count again"] * 2)
    expect(organiser.page.locator("main")).not_to_contain_text("has voided")


@rarely
def test_nobody_comes_to_the_final_and_the_consolation_is_ended(visit, server):
    boss = new_player(server)
    night = started(boss, MEMBERS[:4], consolation=True)
    for match in playable(night):
        enter(boss, night, match, [5, 0])
    final = next(one for one in playable(read(boss, night)) if one["draw"] == "main")
    organiser = visit(PHONE, token=boss.token).go(f"tournament/{night['id']}")
    organiser.page.get_by_label("Draw", exact=True).check()
    box = organiser.page.locator(f'button[data-pairing="{final["id"]}"]')
    expect(box).to_be_in_viewport(ratio=0.9)
    box.click()
    organiser.page.get_by_text("More", exact=True).click()
    click(organiser, "Neither came")
    look_when(organiser, "There is no winner")
    click(organiser, "Menu", *["End the consolation now"] * 2)
    look_when(organiser, "The consolation was ended early")


@rarely
def test_a_winner_is_asked_about_the_correction_of_a_score_that_both_sent(visit, server):
    boss, she, rival = (new_player(server) for _ in range(3))
    match = playable(night := started(boss, [], [she, rival], format="league"))[0]
    for player in (she, rival):
        enter(player, night, match, [5 if name == she.name else 2 for name in match["names"]])
    enter(boss, night, match, [2 if name == she.name else 5 for name in match["names"]])
    phone = visit(PHONE, token=she.token).go("me")
    phone.sees("A score was entered", ".top-bar")
    phone.press(phone.page.get_by_role("link", name="Your scores from real boards"))
    phone.press(phone.page.get_by_role("button", name="is that right?"))
    look_when(phone, "your win stays in the ratings", "dialog")
    assert rating(she) > 1500
    phone.choose("Agree to the correction")
    look_when(phone, f"You 2–5 {rival.name}")
    assert rating(she) < 1500
