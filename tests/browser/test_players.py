from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player, resign, table_for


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
