"""A club's season, from the secretary's phone. With TAVLA_SCREENSHOTS, each step is saved."""

import csv
import itertools
import random
import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, SCREENSHOTS, downloaded
from support.players import new_player
from support.server import Client, ServerProcess
from support.tournaments import create, enter, playable, read, start

FIRST = ["Ayşe", "Mehmet", "Zeynep", "Mustafa", "Elif", "Hüseyin", "Fatma", "İpek", "Çağrı", "Daan"]
MEMBERS = [f"{first} {last}" for last in ("Yılmaz", "Karaosmanoğlu") for first in FIRST]
SAME = "Next night: same as last week"
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
# Of a television's rows: what is cut, leaves the screen, or is too small for a room.
UNREADABLE = """() => [...document.querySelectorAll(".tv tbody :is(td, .fitted > *)")]
.filter((one) => {
    const [box, room] = [one, one.parentElement].map((each) => each.getBoundingClientRect());
    const isOutside = box.right > innerWidth || box.bottom > innerHeight;
    const least = one.textContent.length > 30 ? 16 : 28;
    const isSmall = parseFloat(getComputedStyle(one).fontSize) < least;
    return isOutside || isSmall || box.height > room.height + 1;
}).map((one) => one.textContent)"""

_steps = itertools.count()


def look(visitor, name):
    # Not `innerWidth`, which on a phone grows with a page that is too wide.
    width = visitor.page.evaluate("document.documentElement.scrollWidth")
    assert width <= visitor.page.viewport_size["width"]
    if SCREENSHOTS:
        visitor.page.screenshot(path=f"{SCREENSHOTS}/season-{next(_steps):02}-{name}.png")


def choose_name(visitor, name):
    visitor.page.get_by_role("dialog").get_by_role("textbox").fill(name)
    visitor.page.keyboard.press("Enter")


def in_dialog(visitor, name):
    dialog = visitor.page.locator("dialog[open]")
    visitor.press(dialog.get_by_role("button", name=name, exact=True))


def tick(visitor, name):
    return visitor.page.get_by_role("checkbox", name=name, exact=True)


def type_name(visitor, name):
    visitor.page.get_by_label("Find a name, or add").fill(name)


def tab(visitor, name):
    visitor.page.get_by_role("radio", name=name, exact=True).check()


def change_member(secretary, name, *commands):
    tab(secretary, "Members")
    secretary.choose(f"Change {name}")
    for command in commands:
        in_dialog(secretary, command)


def table_on(visitor):
    """Each name's place, points and nights."""
    script = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    visitor.page.locator(".season-table").wait_for()
    rows = visitor.page.locator(".season-table tbody tr").evaluate_all(script)
    return {name: (place, int(points), int(nights)) for place, name, points, nights, *_ in rows}


def separate_count(nights, members):
    """The same, from each night's places by name, for 10, 6, 3 and 1 for coming."""
    places = {name: [night[name] for night in nights if name in night] for name in members}
    points = {
        name: sum(1 + {1: 10, 2: 6, 3: 3}.get(p, 0) for p in places[name]) for name in members
    }
    merit = {name: [points[name], *map(places[name].count, range(1, 99))] for name in members}
    rank = {name: 1 + sum(other > merit[name] for other in merit.values()) for name in members}
    return {
        name: (str(rank[name]) if places[name] else "–", points[name], len(places[name]))
        for name in members
    }


def knockout_places(view):
    """From the scores alone: one is behind all who got to a later round, or won the final."""
    reached = defaultdict(int)
    for pairing in view["pairings"]:
        for side, name in enumerate(pairing["names"]):
            won = bool(pairing["score"]) and pairing["score"][side] == max(pairing["score"])
            reached[name] = max(reached[name], pairing["round"] + won)
    reached.pop(None, None)
    return {name: 1 + sum(o > far for o in reached.values()) for name, far in reached.items()}


def play_out(organiser, night, dice):
    while matches := playable(read(organiser, night)):
        for pairing in matches:
            score = [pairing["length"], dice.randrange(pairing["length"])]
            enter(organiser, night, pairing, dice.sample(score, 2)).raise_for_status()


def enter_on_screen(secretary, pairing, winner, *answers):
    page = secretary.page
    secretary.press(page.locator(f'[data-pairing="{pairing["id"]}"] > button').first)
    dialog = page.locator("dialog.result")
    dialog.locator(".winners input").nth(winner).check()
    dialog.get_by_label("3", exact=True).check()
    secretary.press(dialog.get_by_role("button", name=re.compile("^Save")))
    secretary.choose(*answers)
    expect(page.locator("dialog")).to_have_count(0)


def create_night(secretary):
    secretary.choose("Create the night")
    return opened_night(secretary)


def opened_night(secretary):
    secretary.page.wait_for_url("**/tournament/*")
    return {"id": re.search(r"tournament/(\w+)", secretary.page.url)[1]}


def client_of(visitor):
    return Client(visitor.server, visitor.token)


def link_phone(member, secretary, name):
    member.choose("This is me", name)
    choose_name(member, name.split()[0])
    member.sees("wait for an organiser", ".own")
    secretary.sees(f"{name.split()[0]} says: I am {name}", ".link-requests")
    look(secretary, "request")
    secretary.choose("Approve")
    member.sees(name, ".season-table [aria-current]")


def new_season(organiser, members, **terms):
    body = {"name": "Kış ligi", "members": members, **terms}
    return organiser.request("POST", "/api/seasons", json=body).raise_for_status().json()


def played_night(organiser, season, names):
    night = create(organiser, names, season=season["id"], length=3).raise_for_status().json()
    start(organiser, night).raise_for_status()
    play_out(organiser, night, random.Random(1))
    return knockout_places(read(organiser, night))


def season_page(client, season):
    return client.request("GET", f"/api/seasons/{season['id']}").raise_for_status().json()


@pytest.mark.thorough
def test_a_secretary_runs_five_nights_for_twenty_members_from_his_phone(visit, tmp_path):
    with ServerProcess(tmp_path / "club.db") as club:
        secretary, dice = visit(PHONE, at=club).go("tournaments"), random.Random(32)
        page, right, wrong = secretary.page, MEMBERS[5], "Huseyin Yilmas"
        secretary.choose("New season")
        page.get_by_label("The season’s name").fill("Kış ligi")
        page.locator("textarea").fill("\n".join(f"{n}. {m}" for n, m in enumerate(MEMBERS, 1)))
        secretary.sees(MEMBERS[19], "main .card:has(textarea)")
        look(secretary, "new")
        secretary.choose("Create the season")
        choose_name(secretary, "Kemal")
        secretary.choose("QR code for members")
        page.locator("dialog .link").wait_for()
        link = secretary.shared()
        in_dialog(secretary, "Close")
        phones = {name: visit(PHONE, at=club, token=None) for name in MEMBERS[:3]}

        def arrive(name):
            phones[name].open(link)
            link_phone(phones[name], secretary, name)

        arrive(MEMBERS[0])
        arrive(MEMBERS[1])
        nights, before = [], set()
        for week in range(1, 6):
            came = {*MEMBERS[:3], *dice.sample(MEMBERS[3:], 14)} | ({right} if week == 1 else set())
            if week == 1:
                secretary.choose("Start the first night", "Tick all")
                before = set(MEMBERS)
            else:
                secretary.choose(SAME)
            if week == 2:
                came -= {right}
            for name in sorted(came ^ before):
                secretary.press(tick(secretary, name))
            if week == 2:
                type_name(secretary, wrong)
                secretary.sees(f"Do you mean {right}?", ".who-came")
                look(secretary, "warning")
                secretary.choose(f"Add {wrong} as a new member")
                type_name(secretary, "Joost")
                secretary.choose("Add Joost as a guest")
            look(secretary, f"week-{week}")
            night = create_night(secretary)
            secretary.choose("Make the draw")
            in_dialog(secretary, "Make the draw")
            page.locator("[data-pairing]").first.wait_for()
            for pairing in (first := playable(read(client_of(secretary), night))[:2]):
                enter_on_screen(secretary, pairing, 0)
            if week == 2:
                page.get_by_role("combobox", name="Show").select_option("Latest results")
                enter_on_screen(secretary, first[0], 1, "Change it all the same")
                secretary.assert_only_refusals(409)  # that is how the page learns what to ask
            play_out(client_of(secretary), night, dice)
            nights.append(knockout_places(view := read(client_of(secretary), night)))
            assert set(nights[-1]) == came | ({wrong, "Joost"} if week == 2 else set())
            secretary.press(page.locator('main a[href^="#/season/"]').first)
            secretary.sees(f"After {week} night", ".season-table")
            before = came
            if week == 2:
                corrected = next(one for one in view["pairings"] if one["id"] == first[0]["id"])
                assert corrected["score"] == [3, 7]
                assert table_on(secretary) == separate_count(nights, [*MEMBERS, wrong])
                change_member(secretary, wrong, "Merge with another spelling")
                look(secretary, "merging")
                in_dialog(secretary, right)
                in_dialog(secretary, f"Keep “{right}”")
                secretary.sees(f"also spelt {wrong}", "main")
                tab(secretary, "Table")
                nights[-1][right], before = nights[-1].pop(wrong), came | {right}
            if week == 3:
                arrive(MEMBERS[2])
            assert table_on(secretary) == separate_count(nights, MEMBERS)
        look(secretary, "table")

        club.kill()
        secretary.sees("does not answer", "main")
        club.start()
        secretary.reload()
        counted = separate_count(nights, MEMBERS)
        assert table_on(secretary) == counted
        for name, phone in phones.items():
            phone.sees("After 5 nights", ".season-table")
            phone.sees(f"You have {counted[name][1]} points", ".own")
            assert table_on(phone) == counted
        look(phone, "own")
        phone.press(phone.page.locator(".own a"))  # she who linked hers in the third week
        expect(phone.page.locator(".member .matches li")).to_have_count(5)
        look(phone, "member")
        secretary.choose("Menu")
        lines = downloaded(page, secretary.button("Table for Excel (CSV)")).decode("utf-8-sig")
        rows = list(csv.DictReader(lines.splitlines()))
        assert {row["Name"]: int(row["Points"]) for row in rows} == {
            name: points for name, (_, points, _) in counted.items()
        }
        for visitor in (secretary, *phones.values()):
            visitor.open("about:blank")
            visitor.forget_stopped_server()


def test_the_second_week_outlives_a_reload_and_a_lost_answer(visit, server):
    organiser = new_player(server)
    season = new_season(organiser, MEMBERS[:5])
    first = played_night(organiser, season, MEMBERS[:4])
    secretary = visit(PHONE, token=organiser.token).go(f"season/{season['id']}")
    page = secretary.page
    assert table_on(secretary) == separate_count([first], MEMBERS[:5])
    secretary.choose(SAME)
    box = tick(secretary, MEMBERS[0]).bounding_box()
    assert box["y"] + box["height"] < page.locator("main footer").bounding_box()["y"]
    secretary.press(tick(secretary, MEMBERS[0]))
    type_name(secretary, "Elif Yilmas")
    secretary.sees("Do you mean Elif Yılmaz?", ".who-came")
    secretary.choose("Create the night")
    secretary.sees("is typed, but not added", "footer")
    secretary.press(tick(secretary, "Elif Yılmaz"))
    type_name(secretary, "Joost")
    secretary.choose("Add Joost as a guest")
    secretary.reload()
    secretary.sees("5 have come", "footer")

    page.route("**/api/v1/tournaments", lambda route: (route.fetch(), route.abort()), times=1)
    secretary.choose("Create the night")
    secretary.sees("does not answer", "footer")
    secretary.forget_stopped_server()
    night = read(organiser, create_night(secretary))
    assert {row["name"] for row in night["standings"]} == {*MEMBERS[1:5], "Joost"}
    assert night["terms"]["length"] == 3
    after = season_page(organiser, season)
    assert (len(after["nights"]), [one["name"] for one in after["guests"]]) == (2, ["Joost"])


@pytest.mark.thorough
def test_a_second_organiser_is_told_of_the_night_that_the_first_has_made(visit, server):
    organiser = new_player(server)
    season = new_season(organiser, MEMBERS[:4])
    secretary = visit(PHONE, token=organiser.token).go(f"season/{season['id']}/night")
    secretary.choose("Tick all")
    create(organiser, MEMBERS[:4], season=season["id"]).raise_for_status()
    secretary.sees("“Tavla gecesi” has been created", "main")
    secretary.choose("Create the night")
    look(secretary, "second-night")
    in_dialog(secretary, "Cancel")
    secretary.press(secretary.page.get_by_role("link", name="Go to that night"))
    assert [opened_night(secretary)["id"]] == [
        n["id"] for n in season_page(organiser, season)["nights"]
    ]


@pytest.mark.thorough
def test_members_and_terms_are_changed_and_the_next_season_takes_over(visit, server):
    organiser, second = new_player(server), new_player(server)
    season = new_season(organiser, [*MEMBERS[:5], "Ayse Yilmaz"])
    nights = [played_night(organiser, season, MEMBERS[:4])]
    nights.append(played_night(organiser, season, ["Ayse Yilmaz", *MEMBERS[1:4]]))
    secretary = visit(PHONE, token=organiser.token).go(f"season/{season['id']}")
    page, apart = secretary.page, separate_count(nights, [*MEMBERS[:5], "Ayse Yilmaz"])

    change_member(secretary, "Ayse Yilmaz")
    look(secretary, "member-dialog")
    choose_name(secretary, MEMBERS[0])
    in_dialog(secretary, f"Keep “{MEMBERS[0]}”")
    change_member(secretary, MEMBERS[0], "Undo the merge with “Ayse Yilmaz”")
    secretary.button("Change Ayse Yilmaz").wait_for()
    tab(secretary, "Table")
    assert table_on(secretary) == apart

    change_member(secretary, MEMBERS[1], "Make a guest")
    secretary.sees("A guest has no row", "main")
    change_member(secretary, MEMBERS[1], "Make a member")
    change_member(secretary, MEMBERS[4], "Remove from the season", "Remove from the season")
    change_member(secretary, MEMBERS[2], "Make anonymous")
    secretary.sees("cannot be undone", "dialog")
    look(secretary, "anonymous")
    in_dialog(secretary, "Make anonymous")
    secretary.choose("Add members")
    page.locator("dialog textarea").fill("Mehmed Yilmaz\nSanne")
    secretary.sees("2 names", "dialog")
    in_dialog(secretary, "Add members")
    secretary.sees("Mehmed Yilmaz is much like Mehmet Yılmaz", "dialog")
    in_dialog(secretary, "Add members")
    secretary.sees("Sanne", "main")
    look(secretary, "members")
    tab(secretary, "Table")
    table = table_on(secretary)
    assert (table["Anonymous 3"], table[MEMBERS[1]]) == (apart[MEMBERS[2]], apart[MEMBERS[1]])
    assert not {MEMBERS[2], MEMBERS[4]} & set(table)

    secretary.choose("Menu", "Name, points and listing")
    page.get_by_label("Place 4").fill("1.555")
    in_dialog(secretary, "Save")
    secretary.sees("“1.555” is not one", "dialog")
    page.get_by_label("Place 4").fill("1,5")
    page.get_by_label("Nights that count").select_option("The best one")
    page.get_by_label("List it").check()
    look(secretary, "terms")
    in_dialog(secretary, "Save")
    secretary.sees("10–6–3–1.5", "main")
    secretary.sees("1/2", ".season-table")
    assert season_page(organiser, season)["listed"]
    secretary.choose("Menu", "Organisers")
    page.get_by_role("combobox").fill(second.name)
    page.keyboard.press("Enter")
    secretary.sees(second.name, "main > header")
    secretary.sees(second.name, "dialog[open] .entrant-rows")
    secretary.press(page.locator("dialog li", has_text=organiser.name).get_by_role("button"))
    secretary.choose("Cancel")  # to the question whether he steps down
    in_dialog(secretary, "Close")

    secretary.choose("Menu", "Next season, with these members")
    secretary.sees("6 members come along", "main")
    secretary.choose("Create the season")
    secretary.sees("No night has ended yet", ".season-table")
    secretary.sees("10–6–3–1.5", "main")
    assert set(table_on(secretary)) == set(table) - {"Anonymous 3"}
    secretary.go(f"season/{season['id']}").choose("Menu", "Delete the season")
    secretary.sees("So do its 2 nights", "dialog")
    in_dialog(secretary, "Delete the season")
    page.wait_for_url("**/tournaments")
    assert organiser.request("GET", f"/api/seasons/{season['id']}").status_code == 404
    secretary.forget("status of (400|404)")


@pytest.mark.thorough
def test_a_television_shows_200_members_in_turn_and_paper_all_at_once(visit, server):
    names = [f"{name} {letter}" for letter in "ABCDEFGHIJ" for name in MEMBERS][:199]
    names.append("Abdurrahman Muhammed Şerafettinoğlu van der Wielen")
    organiser = new_player(server)
    season = new_season(organiser, names)
    television = visit(TELEVISION, token=None, clock=True).go(f"season/{season['id']}/tv")
    television.sees("No night has ended yet", ".tv")
    night = create(organiser, names[-6:], season=season["id"]).raise_for_status().json()
    television.press(television.page.get_by_role("link", name="Show tonight’s matches"))
    television.sees(names[-1], ".entered")
    television.back()
    start(organiser, night).raise_for_status()
    play_out(organiser, night, random.Random(1))
    television.sees("After 1 night", ".tv")
    look(television, "television")
    page, seen = television.page, set()
    television.stop_time()
    for _ in range(12):
        assert page.evaluate(UNREADABLE) == []
        seen |= set(page.locator(".tv tbody th").all_text_contents())
        page.clock.run_for(9000)
    assert seen == set(names)
    page.clock.resume()
    television.go(f"season/{season['id']}/print")
    expect(page.locator(".paper tbody tr")).to_have_count(200)
    look(television, "paper")


@pytest.mark.thorough
def test_a_member_links_her_phone_from_her_page_and_can_leave_again(visit, server):
    organiser, player = new_player(server), new_player(server)
    season = new_season(organiser, MEMBERS[:4])
    played_night(organiser, season, MEMBERS[:4])
    member = visit(PHONE, token=player.token).go(f"member/{season['id']}/2")
    actions = f"/api/seasons/{season['id']}/actions"
    for leaving in ("Unlink my phone", "Make me anonymous"):
        member.choose("This is me")
        member.sees(f"You have said that you are {MEMBERS[1]}", "main")
        approval = {"kind": "approve", "player_id": player.id, "member": 2}
        organiser.request("POST", actions, json=approval).raise_for_status()
        member.choose(leaving)
        in_dialog(member, leaving)
        expect(member.button(leaving)).to_have_count(0)
    member.sees("Anonymous 2", "h1")
    assert "Mehmet" not in member.page.locator("main").inner_text()
    organiser.request("DELETE", f"/api/seasons/{season['id']}").raise_for_status()
    member.page.locator(".notice.gone p").wait_for()
    assert not member.page.locator(".record").is_visible()
    member.forget("status of 404")
