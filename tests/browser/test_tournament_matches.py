"""A tournament's match under At my board, and at an online table."""

from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player
from support.tournaments import between, do, enter, read, started

FAST = {"delay": 10, "reserve": 60}


def count(player, *games):
    """Each is the winner's side on the sheet, and her points."""
    for side, points in games:
        player.page.locator(".scoring section").nth(side).locator(".win").nth(points - 1).tap()
        player.page.clock.fast_forward(1200)


def names(player):
    return player.page.locator(".scoring .standing h2")


def test_an_organiser_keeps_a_pairings_score_and_sends_it_whatever_happens(visit, server):
    host = new_player(server)
    terms = {"format": "league", "length": 2, "clock": FAST, "hit_and_run": True}
    night = started(host, ["Ayşe", "Daan", "Emre"], **terms)
    first, second, _ = night["pairings"]
    phone = visit(PHONE, token=host.token, clock=True).go(f"score/{night['id']}/{first['id']}")
    page = phone.page
    expect(names(phone)).to_have_text(list(first["names"]))
    phone.sees("match to 2\xa0· Hit-and-run allowed", ".terms")
    page.locator(".clock-face").nth(1).tap()
    page.clock.fast_forward(71_000)
    phone.sees(f"{first['names'][0]} is out of time", ".says")
    count(phone, (1, 1))

    phone.go(f"score/{night['id']}/{second['id']}").sees("Another score is being kept", "main")
    phone.choose("Go on with that score")
    do(host, night, "round", draw="main", round=first["round"], length=3, deadline=None)
    phone.sees("has made this a match to 3", ".says")
    phone.choose("Play to 3")
    count(phone, (1, 1), (0, 1), (1, 2))

    page.route("**/actions", lambda route: route.abort())
    phone.choose("Send 1–4")
    phone.sees("The score is kept here", ".says")
    phone.forget("net::ERR_")
    page.unroute("**/actions")
    phone.reload()
    phone.choose("Send 1–4")
    phone.sees("The tournament has this result", ".says")
    assert between(read(host, night), *first["names"])["score"] == [1, 4]

    phone.go(f"score/{night['id']}/{second['id']}")  # nothing is lost now, so nothing is asked
    expect(names(phone)).to_have_text(list(second["names"]))
    enter(host, night, second, [2, 0]).raise_for_status()
    phone.sees("another result already: {} 2–0 {}".format(*second["names"]), ".says")


def test_a_match_that_she_began_herself_goes_to_her_pairing_the_right_way_round(visit, server):
    host, player = new_player(server), new_player(server)
    night = started(host, ["Daan", "Emre"], [player], format="league", length=1)
    hers = [one for one in night["pairings"] if set(one["names"]) != {"Daan", "Emre"}]
    later = hers[-1]
    side = int(later["names"][0] in ("Daan", "Emre"))
    opponent = later["names"][1 - side]
    sheet_names = [opponent, "Me"] if side == 0 else ["Me", opponent]
    settings = dict(zip(("firstName", "secondName"), sheet_names, strict=True), length=1)
    phone = visit(PHONE, token=player.token, settings=settings, clock=True).go("board/score")
    phone.choose("Start")
    count(phone, (1 - side, 2))
    phone.choose("Send to a tournament", "I won: send 2–0")
    phone.sees("Sent. It counts once", ".says")
    report = between(read(host, night), *later["names"])["report"]
    assert report == {"side": side, "score": [2 * (side == 0), 2 * (side == 1)]}


def test_the_top_bar_does_not_call_her_to_the_match_whose_score_she_keeps(visit, server):
    host, player = new_player(server), new_player(server)
    night = started(host, ["Daan", "Emre", "Zeynep"], [player], format="league")
    phone = visit(PHONE, token=player.token).go("board")
    phone.sees("You play", ".top-bar")
    match = next(one for one in night["pairings"] if one["due"] and player.name in one["names"])
    phone.go(f"score/{night['id']}/{match['id']}")
    expect(names(phone)).to_have_text(list(match["names"]))
    expect(phone.page.locator(".top-bar .call")).to_be_hidden()
    for one in filter(lambda one: one["due"], night["pairings"]):
        enter(host, night, one, [5, 0]).raise_for_status()
    phone.sees("You play", ".top-bar")


def test_players_hear_at_once_that_their_online_table_is_dropped(visit, server):
    host, player, other = (new_player(server) for _ in range(3))
    night = started(host, [], [player, other], online=True)
    (final,) = night["pairings"]
    (final,) = do(player, night, "table", pairing=final["id"])["pairings"]
    phone = visit(PHONE, token=player.token).go(f"table/{final['table']}")
    phone.page.locator(".stage[data-phase]").wait_for()
    do(host, night, "walkover", pairing=final["id"], winner=0)
    phone.sees("no longer counts for the tournament", "dialog")
    phone.choose("Back to the tournament")
    phone.sees(night["name"], "h1")
