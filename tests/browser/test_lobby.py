import re

from playwright.sync_api import expect

from tavla.server.lobby.store.quick import COMING_SECONDS

from support.browser import PHONE
from support.news import page_of
from support.players import block, new_player, resign, table_for

OFFERS, BAR = "/api/v1/lobby/offers", ".top-bar"


def offer(player, **terms):
    return player.request("POST", OFFERS, json=terms).raise_for_status().json()["id"]


def press_quick_game(visitor, name):
    visitor.press(visitor.button("Quick game"))
    visitor.page.get_by_role("dialog").get_by_role("textbox").fill(name)
    visitor.page.keyboard.press("Enter")


def test_two_strangers_meet_by_quick_game(visit, own_server):
    clients = own_server.stranger(), own_server.stranger()
    first = visit(token=clients[0].token)
    first.go().sees("The dice can be checked", "main")
    expect(first.button("Quick game")).to_be_hidden()
    expect(first.page.locator(".sections a")).to_have_text(["Home", "Learn", "My board", "Study"])
    first.press(first.page.get_by_role("link", name="Find an opponent in the lobby"))
    expect(first.page.locator(".lists section:visible")).to_have_class("quiet")
    press_quick_game(first, "Ayşe")
    first.sees("Waiting for an opponent With a clock", BAR)
    first.page.get_by_label("No clock").check()
    first.sees("Waiting for an opponent No clock", BAR)
    first.follow("Study")

    second = visit(PHONE, token=clients[1].token).go()
    second.sees("Somebody wants to play without a clock", ".company")
    second.sees("Club", ".sections")
    second.press(second.page.get_by_label("No clock"))
    press_quick_game(second, "Daan")
    for visitor in (first, second):
        expect(visitor.page).to_have_url(re.compile("#/table/"))
    assert clients[0].listed() == clients[1].listed() == [first.table_id] == [second.table_id]
    table = own_server.view_when(first.table_id, lambda view: view["phase"] != "waiting")
    assert (table["rated"], table["setup"]["clock"]) == (True, None)
    assert [seat["name"] for seat in table["setup"]["seats"]] == ["Ayşe", "Daan"]


def test_a_search_goes_on_when_the_opponent_does_not_come(visit, own_server):
    ayse, daan = new_player(own_server), new_player(own_server)
    player = visit(PHONE, token=ayse.token, settings={"quickClock": False}).go()
    player.choose("Quick game")
    player.sees("Waiting for an opponent", BAR)
    player.follow("Learn")
    offer(daan, length=3, rated=True, quick=True)
    player.sees(f"Waiting for {daan.name}")
    ayse.view_when(player.table_id, lambda view: view["seats"][0]["ready"])
    player.may_miss(player.table_id)
    with player.glimpsing(BAR, "Your opponent did not come. The search goes on."):
        own_server.clock.skip(COMING_SECONDS)
    player.page.wait_for_url("**/#/learn")
    assert ayse.listed() == daan.listed() == []
    offer(new_player(own_server), length=3, rated=True, quick=True)
    expect(player.page).to_have_url(re.compile("#/table/"))


def test_a_challenge_by_a_suggested_name_and_its_refusal_while_he_was_gone(visit, own_server):
    daan, ayse, pest = (new_player(own_server, name) for name in ("Daan", "Ayşe", "Pest"))
    block(daan, pest)
    player = visit(token=daan.token).go("lobby")
    page = player.page
    with page_of(pest) as news:
        news.follow(1, "yours")
        player.sees("Pestblocked", ".people")
        expect(page.locator(".people button")).to_have_count(0)
    player.choose("Challenge a player")
    page.get_by_role("combobox", name="Opponent’s name").fill("ayse")
    page.get_by_role("option", name="Ayşe").click()
    player.sees("Away", ".whereabouts")
    page.get_by_role("dialog").get_by_role("button", name="Challenge", exact=True).click()
    player.sees("Waiting for Ayşe Away", BAR)
    player.choose("Slow table instead")
    player.sees("Waiting for AyşeAway\xa0· match to 5\xa0· rated\xa0· slow table", ".own-offers")

    player.leave()
    (challenge,) = ayse.request("GET", "/api/v1/lobby").json()["yours"]["offers"]
    ayse.request("DELETE", f"{OFFERS}/{challenge['id']}").raise_for_status()
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        player.go("study").sees("Ayşe declined your challenge", BAR)
    assert daan.request("GET", "/api/v1/lobby").json()["yours"]["offers"] == []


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
    player.sees("Away. Choose a slow table", "dialog")
    page.get_by_label("Slow table").check()
    page.get_by_role("dialog").get_by_role("button", name="Challenge", exact=True).click()
    player.sees(f"Waiting for {father.name}", ".own-offers")
    player.go()
    (challenge,) = father.request("GET", "/api/v1/lobby").json()["yours"]["offers"]
    father.request("POST", f"{OFFERS}/{challenge['id']}/accept").raise_for_status()
    player.sees(f"{father.name}Waits for you to take your seatmatch to 5 · rated · slow", ".turns")
    expect(page).to_have_title("(1) Tavla")

    table = table_for(daughter, others[0], length=5, slow=True)
    others[0].act(table, "resign", player=1, points=1)  # which she must answer
    expect(page).to_have_title("(2) Tavla")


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
