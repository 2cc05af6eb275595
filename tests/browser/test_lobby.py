import re

from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player, resign, table_for

OFFERS = "/api/v1/lobby/offers"


def offer(player, **terms):
    return player.request("POST", OFFERS, json=terms).raise_for_status().json()["id"]


def press_quick_game(visitor, name):
    visitor.press(visitor.button("Quick game"))
    visitor.page.get_by_role("dialog").get_by_role("textbox").fill(name)
    visitor.page.keyboard.press("Enter")


def test_two_strangers_meet_by_quick_game(visit, own_server):
    clients = own_server.stranger(), own_server.stranger()
    first = visit(token=clients[0].token, clock=True)
    first.go().sees("The dice can be checked", "main")
    expect(first.button("Quick game")).to_be_hidden()
    expect(first.page.locator(".sections a")).to_have_text(["Home", "Learn", "My board", "Study"])
    first.press(first.page.get_by_role("link", name="Find an opponent in the lobby"))
    expect(first.page.locator(".lists section:visible")).to_have_class("quiet")
    press_quick_game(first, "Ayşe")
    first.sees("Waiting for an opponent", ".own-offers")
    first.page.clock.fast_forward(10_000)
    expect(first.page.locator(".instead button")).to_be_visible()

    second = visit(PHONE, token=clients[1].token).go()
    second.sees("1 other is here", ".company")
    second.sees("Club", ".sections")
    press_quick_game(second, "Daan")
    for visitor in (first, second):
        expect(visitor.page).to_have_url(re.compile("#/table/"))
    assert clients[0].listed() == clients[1].listed() == [first.table_id] == [second.table_id]
    table = own_server.view_when(first.table_id, lambda view: view["phase"] != "waiting")
    assert table["rated"]
    assert [seat["name"] for seat in table["setup"]["seats"]] == ["Ayşe", "Daan"]


def test_a_row_stays_under_the_finger_and_a_slow_challenge_leads_to_your_turn(visit, server):
    daughter, father, *others = (new_player(server) for _ in range(4))
    offers = [offer(other) for other in others]
    player = visit(token=daughter.token).go("lobby")
    page = player.page
    rows = page.locator(".offers li")
    expect(rows).to_have_count(2)
    upper, lower = offers[::-1]
    page.evaluate("void (window.seen = new Set())")
    page.evaluate("""() => new MutationObserver(() => {
        const rows = [...document.querySelectorAll(".offers li")];
        window.seen.add(rows.map((row) => row.inert || row.lastChild.ariaDisabled).join());
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    expect(rows.last.get_by_role("button")).to_be_enabled()
    others[1].request("DELETE", f"{OFFERS}/{upper}")
    expect(rows).to_have_count(1)
    # First the gone row kept its place, and then the row that moved into it took no press.
    assert {"true,", "true"} <= set(page.evaluate("[...window.seen]"))
    others[0].request("DELETE", f"{OFFERS}/{lower}")

    player.go(f"lobby/challenge/{father.id}")
    page.get_by_label("Slow table").check()
    page.get_by_role("dialog").get_by_role("button", name="Challenge", exact=True).click()
    player.sees(f"Waiting for {father.name}", ".own-offers")
    player.go().sees(father.name, ".own-offers")
    (challenge,) = father.request("GET", "/api/v1/lobby").json()["yours"]["offers"]
    father.request("POST", f"{OFFERS}/{challenge['id']}/accept").raise_for_status()
    player.sees(f"{father.name}Waits for you to take your seatmatch to 5 · rated · slow", ".turns")
    expect(page).to_have_title("(1) Tavla")

    table = table_for(daughter, others[0], length=5, slow=True)
    others[0].act(table, "resign", player=1, points=1)  # which she must answer
    expect(page).to_have_title("(2) Tavla")

    offer(others[1], opponent=daughter.name)
    player.sees(f"{others[1].name}challenges you", ".challenges")
    expect(page).to_have_title("● (2) Tavla")
    player.button("Accept").click()
    player.sees(others[1].name)
    expect(page).not_to_have_title(re.compile(r"\(\d\)"))


def test_a_look_at_a_rated_rematch_does_not_begin_it(visit, server):
    winner, loser = new_player(server), new_player(server)
    resign(loser, table := table_for(winner, loser))
    loser.act(rematch := loser.act(table, "rematch")["rematch"], "sit")
    player = visit(token=winner.token).go("lobby")
    player.page.locator(".turns a", has_text="Waits for you to take your seat").click()
    player.sees(f"{loser.name} invites you")
    assert loser.view(rematch)["phase"] == "waiting"
    player.button("Take the seat").click()
    loser.view_when(rematch, lambda view: view["phase"] == "opening")

    while loser.act(rematch, "throw")["phase"] == "opening":
        pass
    resign(loser, rematch)
    loser.act(third := loser.act(rematch, "rematch")["rematch"], "sit")
    player.go(f"table/{third}").button("Decline").click()
    player.page.wait_for_url("**/#/lobby")
    assert loser.view(third)["seats"][0]["gone"]
