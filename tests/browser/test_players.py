from playwright.sync_api import expect

from support.accounts import say
from support.browser import PHONE
from support.players import block, new_player, resign, table_for, unblock
from support.tournaments import create


def test_the_ranking_leads_to_a_profile_and_that_to_a_match(visit, server):
    winner, loser = new_player(server, "<i>Şükrü</i> of the Long Name"), new_player(server)
    for _ in range(2):
        resign(loser, table := table_for(winner, loser))
    reader = visit(PHONE, token=None).go("ranking")
    reader.page.get_by_role("link", name=winner.name).click()
    reader.sees("From 1500 to 1520 in 2 rated matches", ".rating-graph")
    reader.sees("Games won by a mars100.0%", "dl")
    reader.sees("+10.0", ".listed-matches")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360
    reader.page.get_by_role("link", name="2–0").first.click()
    expect(reader.page).to_have_url(f"{server.url}/#/table/{table}")


def test_a_name_is_searched_by_keyboard_on_a_bad_network(visit, server):
    kemal = new_player(server)
    for name in ("Şükran", "Şükran Öz", "Şule"):
        new_player(server, name)
    player = visit(token=kemal.token).go(f"tournament/{create(kemal, ['Can', 'Ece']).json()['id']}")
    player.choose("Menu", "Organisers")
    page, held = player.page, []
    field, options = page.get_by_role("combobox"), page.get_by_role("option")

    page.route("**/api/players?name=sul", lambda route: held.append(route))
    with page.expect_event("requestfailed"):  # the older search is given up
        with page.expect_request("**/api/players?name=sul"):
            field.fill("sul")
        field.fill("sukran")
    expect(options).to_have_text(["Şükran", "Şükran Öz"])
    field.press("Escape")
    expect(field).to_have_attribute("aria-expanded", "false")

    page.route("**/api/players?*", lambda route: route.abort(), times=1)
    with player.glimpsing(".name-search p", "does not answer"):
        field.press("Enter")
    player.sees("Nobody is called “sukran”. Did you mean:", ".name-search")
    field.press("ArrowDown")
    expect(field).to_have_attribute("aria-activedescendant", options.last.get_attribute("id"))
    field.press("Enter")
    expect(field).to_have_value("Şükran Öz")
    field.press("Enter")
    player.sees("Şükran Öz", "dialog[open] .entrant-rows")
    player.forget("ERR_FAILED")
    player.assert_only_refusals(404)


def test_a_player_is_found_blocked_and_unblocked(visit, server):
    ayse, daan = new_player(server), new_player(server, "Gökhan Işık")
    table = table_for(daan, ayse, rated=False)
    say(daan, table, "Acemi!")
    player = visit(PHONE, token=ayse.token).go("ranking")
    page = player.page
    page.get_by_role("combobox", name="Find a player").fill("gokhan isik")
    page.get_by_role("option").tap()
    player.choose("Block")
    page.get_by_role("dialog").get_by_role("button", name="Block").tap()
    player.sees("You have blocked Gökhan Işık.", "main header")
    expect(page.get_by_role("link", name="Challenge")).to_be_hidden()

    player.go(f"table/{table}").choose("Talk")
    player.sees("Only the two of you", ".remarks")
    player.choose("Unblock")
    player.sees("Acemi!", ".remarks")
    block(ayse, daan)  # on another device
    player.sees("Only the two of you", ".remarks")
    player.choose("Close")

    resign(daan, table)
    with page.expect_response("**/api/v1/tables/*"):
        daan.act(daan.act(table, "rematch")["rematch"], "sit")
    player.settle()
    expect(page.locator(".stage")).not_to_contain_text("rematch")
    unblock(ayse, daan)
    player.sees("rematch")

    block(ayse, daan)
    player.go("me").choose("Unblock: Gökhan Işık")
    player.sees("You have blocked nobody.", ".blocked-players")
