"""Talk, players and ratings at a table, fast mode, and the called roll."""

from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, TABLES, against

VOICES = """
    window.calls = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.speak = ({ text, voice }) => text && calls.push([text, voice.name]);
    speechSynthesis.getVoices = () => [
        { name: "remote", lang: "tr-TR", localService: false },
        { name: "English", lang: "en-GB", localService: true },
        { name: "local", lang: "tr_TR", localService: true },
    ];"""


def test_two_players_talk_and_finish_a_rated_match(visit, server):
    daan, ayse = new_player(server), new_player(server)
    table = table_for(daan, ayse)
    one = visit(token=daan.token, settings={"speed": "slow"}).go(f"table/{table}")
    other = visit(PHONE, settings={"language": "tr"}, token=ayse.token).go(f"table/{table}")
    one.sees("rated", ".match-line")
    expect(one.page.locator(".seat-1 a")).to_have_attribute("href", f"#/player/{ayse.id}")
    one.button("Talk").click()
    other.sees(daan.name, ".seat-1")
    with other.glimpsing(".seat-1 .bubble", "Zar tutma!"):
        one.button("No fixing the dice!").dblclick()
    other.press(other.button("Sohbet: 1 yeni"))
    other.page.get_by_label("Sustur").check()

    one.button("Talk").click()
    field = one.page.get_by_label("Say something")
    one.page.keyboard.type("1u <b>")
    other.press(other.button("Sağ ol"))
    one.sees("Thanks", ".remarks")
    one.page.keyboard.insert_text("x" * 140)
    one.page.keyboard.press("Enter")
    one.sees("146 characters", "dialog .notice")
    one.reload()
    one.button("Talk").click()
    expect(field).to_have_value("1u <b>" + "x" * 140)

    def lose_the_reply(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    one.page.route("**/remarks", lose_the_reply)
    field.fill("<b>çay</b>")
    field.press("Enter")
    one.sees("does not answer", "dialog .notice")
    expect(field).to_have_value("<b>çay</b>")
    one.page.unroute("**/remarks")
    field.press("Enter")
    one.sees("<b>çay</b>", ".remarks")
    expect(field).to_have_value("")
    assert len(daan.get(table, "remarks").json()) == 3
    one.forget("ERR_FAILED")
    one.assert_only_refusals(400)  # the remark that was too long
    one.button("Close").click()

    other.reload()
    other.press(other.page.locator(".talk-button.muted"))
    expect(other.page.locator(".remark")).to_have_text(["Sen: Sağ ol"])
    other.page.get_by_label("Sustur").uncheck()
    expect(other.page.locator(".remark")).to_have_count(3)
    other.page.keyboard.press("Escape")

    ayse.request("PUT", "/api/v1/me", json={"name": (name := f"Ayşe {ayse.id}")})
    one.sees(name, ".seat-1")
    with one.glimpsing(".shower"):
        resign(ayse, table)
    one.sees("Your rating: 1510 (+10)Head to head: 1–0", ".banner:has(.of-mars)")
    other.sees("Çaylar senden.Puanın: 1490 (\u221210)Aranızdaki maçlar: 0–1", ".banner:has(.lost)")
    one.button("Lobby").click()
    one.page.wait_for_url("**/#/lobby")


def test_a_slow_table_takes_a_players_name_and_keeps_a_remark(visit, server):
    host, guest = new_player(server), new_player(server)
    table = host.create([{"name": host.name}, {"invite": True}], slow=True).json()["id"]
    host.act(table, "sit")
    host.request("POST", f"{TABLES}/{table}/remarks", json={"phrase": "hello"})
    player = visit(token=guest.token).go(f"table/{table}")
    player.sees(f"You play as{guest.name}Is this your own invitation?", "dialog")
    with player.glimpsing(".bubble", "Hello!"):
        player.page.locator("dialog .primary").click()
    player.sees("slow table", ".match-line")
    assert guest.view(table)["setup"]["seats"][1]["name"] == guest.name
    player.button("Menu").click()
    player.button("Move to another device").click()
    player.page.wait_for_url("**/#/me")
    assert player.page.evaluate("sessionStorage['tavla.table.1']") is None  # so it has no row


def test_fast_mode_confirms_by_itself_but_not_past_an_undo_or_the_tutor(visit, server):
    table = server.table(against(1), start=START.id, rolls=[(3, 1)])
    player = visit(settings={"noConfirm": True, "tutor": True}, clock=True).sit(table)
    page = player.page
    page.evaluate(f"() => {{ {VOICES} }}")
    player.do("Roll")
    assert page.evaluate("calls") == [["se yek", "local"]]
    player.drag(6, 2)
    page.clock.fast_forward(800)
    player.sees("The best play makes your 5-point", ".objection")
    player.button("Try again").click()
    player.tap(8)

    player.button("Settings").click()
    page.get_by_label("Green felt").check()
    page.get_by_label("Nederlands").check()
    player.sees("Instellingen", "dialog")
    page.keyboard.press("Escape")
    assert player.settle() == "play"
    assert player.sides()[0][5] == 1
    expect(page.locator('.box [fill="url(#field-felt)"]')).to_have_count(2)

    player.spot(6).evaluate("""(spot) => {
        spot.dispatchEvent(new MouseEvent("click"));
        document.querySelector(".undo").click();
    }""")
    page.clock.run_for(2000)
    assert (player.sides()[0][5], server.view(table)["turns"]) == (1, [])
    player.tap(6)
    assert server.view_when(table, lambda view: view["turns"])["turns"][0]["play"] == "8/5 6/5"


def test_nobody_is_away_at_a_slow_table(visit, server):
    player = visit()
    for slow in (False, True):
        player.sit(server.table(BY_LINK, slow=slow))
        player.sees("slow table" if slow else "match to", ".match-line")
        expect(player.page.locator(".away")).to_have_count(0 if slow else 1)
