"""Groups, then a knockout, on a phone."""

from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player
from support.tournaments import between, do, enter, playable, read, started

NAMES = ["Ayşe", "Daan", "Emre", "Fatma", "Gül", "Hasan"]


def beat(host, night, winner, loser):
    pairing = between(night, winner, loser)
    score = [5, 2] if pairing["names"][0] == winner else [2, 5]
    return enter(host, night, pairing, score).raise_for_status().json()


def test_groups_show_who_goes_on_and_then_the_final_places(visit, server):
    host = new_player(server)
    night = started(host, NAMES, format="groups", seeded=True)
    phone = visit(PHONE, token=host.token).go(f"tournament/{night['id']}/draw")
    page = phone.page
    phone.sees("Group A, no. 1", ".bracket")

    for winner, loser in [("Ayşe", "Fatma"), ("Fatma", "Gül"), ("Gül", "Ayşe")]:
        night = beat(host, night, winner, loser)
    hasan = next(row["entrant"] for row in night["standings"] if row["name"] == "Hasan")
    do(host, night, "withdraw", entrant=hasan)
    phone.go(f"tournament/{night['id']}/standings")
    first, second = (page.locator(".groups table").nth(n) for n in (0, 1))
    expect(first.get_by_text("by lot")).to_have_count(3)
    expect(first.get_by_role("img", name="goes on")).to_have_count(2)
    expect(second.get_by_role("row", name="Hasan")).to_contain_text("withdrawn")
    expect(second.get_by_role("img", name="goes on")).to_have_count(0)

    phone.go(f"tournament/{night['id']}/draw")
    night = beat(host, read(host, night), "Daan", "Emre")
    page.locator(".bracket button", has_text="Daan").press("Enter")
    phone.sees("Semi-finals", "dialog")
    page.keyboard.press("Escape")

    phone.go(f"tournament/{night['id']}/standings")
    while matches := playable(night):
        night = enter(host, night, matches[0], [5, 0]).json()
    places = page.locator("table.standings").first.locator("tbody td:last-child")
    reached = ["Winner", "Final", "Semi-finals", "Semi-finals", "Group A", "Group B"]
    expect(places).to_have_text(reached)
