"""A club night. With TAVLA_SCREENSHOTS set to a folder, each step is saved there."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, SCREENSHOTS, downloaded
from support.players import new_player
from support.server import Client, eventually
from support.tournaments import enter, playable, read, started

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
OUTSIDE = """() => [...document.querySelectorAll(".tv :is(li, tr, h1)")].filter((element) => {
    const { right, bottom } = element.getBoundingClientRect();
    const isSmall = parseFloat(getComputedStyle(element).fontSize) < 30;
    return right > innerWidth || bottom > innerHeight || isSmall;
}).map((element) => element.textContent)"""

_steps = itertools.count()


def look(visitor):
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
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
    page.reload()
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
    organiser.sees("has sent 7–6 for Daan", ".match-rows")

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
            assert television.page.evaluate(OUTSIDE) == []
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


@pytest.mark.parametrize("kind", ["knockout", "swiss"])
def test_64_entrants_fit_a_television_in_turns_and_print(visit, server, kind):
    names = [f"{MEMBERS[number % 22]} {number + 10}" for number in range(64)]
    night = started(new_player(server), names, format=kind, length=9)
    television = visit(TELEVISION, token=None, settings={"language": "tr"}, clock=True)
    page, seen = television.page, ["", ""]
    television.go(f"tv/{night['id']}").sees("1/4", "main")
    for _ in range(4):
        assert page.evaluate(OUTSIDE) == []
        seen = list(map(str.__add__, seen, page.locator(".tv > section").all_inner_texts()))
        look(television)
        page.clock.fast_forward(9000)
    assert all(name in panel for name in names for panel in seen)
    for what, pages in (
        ("draw", {"knockout": [3], "swiss": [2, 3]}[kind]),
        ("sheets", range(6, 9)),
    ):
        television.go(f"print/{night['id']}/{what}").sees(names[63], "main")
        look(television)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) in pages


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


def test_the_television_keeps_its_qr_code_after_the_draw(visit, renew):
    night = started(new_player(renew(public_url="https://tavla.example")), MEMBERS[:4])
    television = visit(TELEVISION, token=None).go(f"tv/{night['id']}")
    expect(television.page.locator(".tv .qr")).to_be_visible()
