import pytest
from playwright.sync_api import expect

from support.positions import START
from support.server import against


def test_a_hint_draws_arrows_and_can_be_played(visit, server):
    player = visit().sit(server.table(against(1), start=START.id, rolls=[(3, 1)]))
    player.do("Roll")
    player.tap(24)
    player.do("Hint")
    expect(player.page.locator(".hints button").first).to_contain_text("8/5 6/5")
    expect(player.page.locator(".arrow")).to_have_count(2)
    player.button("Play this").click()
    player.do("Confirm")
    assert server.view(player.table_id)["turns"][0]["play"] == "8/5 6/5"
    player.sees("assisted", ".match-line")


def test_the_tutor_stops_a_blunder_once_and_a_take_back_keeps_the_dice(visit, server):
    table = server.table(against(1), start=START.id, rolls=[(3, 1)])
    player = visit(settings={"tutor": True}).sit(table)
    player.do("Roll")
    player.drag(6, 2)
    player.do("Confirm")
    player.sees("leaves 11 shots out of 36; the best play leaves none", ".objection")
    player.sees("The best play makes your 5-point", ".objection")
    assert server.view(table)["turns"] == []
    player.do("Play anyway")
    player.button("Menu").click()
    assert player.do("Take back the last play") == "play"
    assert (player.faces(), player.sides()) == ([3, 1], [list(START.mover.counts)] * 2)


def test_resigning_resuming_results_and_deleting(visit, own_server):
    player = visit(at=own_server).sit(own_server.table(against(3), start=START.id, length=3))
    for resignation, headline in (
        ("Offer 1 point", "wins the game"),
        ("Give up 2 points (mars)", "wins the match"),
    ):
        player.button("Menu").click()
        player.button("Resign").click()
        player.do(resignation)
        player.sees(headline, ".banner")
        player.button("All matches").click()
        if headline == "wins the game":
            player.page.locator(".resume a").click()
            player.settle()
            player.do("Next game")
    expect(player.page.locator(".results tbody tr > *")).to_have_text(
        ["Regular, level 3", "0", "1", "0"]
    )
    player.button("Delete this match").click()
    player.button("Delete").click()
    expect(player.page.locator(".history section")).to_have_count(0)
    assert own_server.listed() == []


def test_beside_a_real_board(visit, server):
    player = visit().go()
    player.page.get_by_label("Friend on this screen").check()
    player.page.get_by_label("Player 2").fill("<b>Işıl</b>")
    player.page.get_by_label("Use real dice").check()
    player.button("Play").click()
    player.settle()
    player.button("2").click()
    player.do("5")
    player.sees("<b>Işıl</b> starts", "h1")
    player.changing(lambda: player.page.keyboard.type("66"))
    player.do("Correct dice")
    player.changing(lambda: player.page.keyboard.type("31"))
    expect(player.page.locator('.numbers [data-spot="17"]')).to_have_text("8")
    player.tap(17, 19)
    player.do("Confirm")
    assert server.view(player.table_id)["turns"][0]["play"] == "8/5 6/5"


def test_settings_apply_at_once_and_are_remembered(visit, server):
    player = visit().sit(server.table())
    page = player.page
    assert player.place(1)[0] > player.place(12)[0]
    player.button("Settings").click()
    for label in ("Clockwise", "Black", "Dark"):
        page.get_by_role("radio", name=label, exact=True).check()
    for label in ("Point numbers", "Pip counts"):
        page.get_by_label(label).uncheck()
    page.get_by_label("Türkçe").check()
    player.sees("Ayarlar", "dialog")
    for _ in ("at once", "after a reload"):
        player.sees("Kim başlıyor?")
        assert player.place(1)[0] < player.place(12)[0]
        expect(page.locator('.black[data-at^="0:"]')).to_have_count(15)
        expect(page.locator(".numbers text, .pips")).to_have_count(0)
        expect(page.locator("body")).to_have_css("color", "rgb(243, 232, 212)")
        page.reload()


@pytest.mark.parametrize(
    ("locale", "word"), [("tr-TR", "Oyna"), ("nl-BE", "Spelen"), ("fr", "Play")]
)
def test_the_browser_chooses_the_language(visit, locale, word):
    expect(visit(locale=locale).go().button(word)).to_be_visible()


def test_the_page_outlives_its_server(visit, own_server):
    player = visit(at=own_server).sit(own_server.table(start=START.id, rolls=[(3, 1)]))
    player.do("Roll")
    player.tap(8, 6)
    own_server.kill()
    player.sees("The server does not answer", ".notice")
    own_server.start()
    expect(player.page.locator(".notice")).to_be_empty(timeout=30_000)
    player.do("Confirm")
    player.sees("17/20 19/20", ".moves")
    player.problems[:] = [text for text in player.problems if "ERR_CONNECTION" not in text]


def test_every_lesson_can_be_completed(visit):
    player = visit().go("learn")
    tasks = [
        ("Tap point 24", [24, 13, 8, 6]),
        ("play this 6-5", [24, 18]),
        ("Make your 5-point", [8, 6]),
        ("four 4s", [24, 24, 13, 13]),
        ("blot on point 9", [13, 13]),
        ("Now you were hit", [25, 13]),
        ("called gele", []),
        ("Try to move the hitter", [8, 5, 6]),
        ("Bear off two", [5, 3]),
        ("Bear off your last two", [3, 2]),
    ]
    for words, taps in tasks:
        player.sees(words, ".status")
        onward = player.page.locator(".buttons .primary")
        for spot in taps:
            player.page.locator(".can-move, .target").first.wait_for()
            expect(onward).to_be_disabled()
            player.tap(spot)
        expect(onward).to_be_enabled()
        finished = player.page.locator(".contents [role=img]").count()
        onward.click()
    assert finished == 8
    expect(player.button("Play")).to_be_visible()


def test_a_lesson_is_not_passed_by_another_legal_play(visit):
    player = visit().go("learn/hitting")
    player.page.locator(".can-move").first.wait_for()
    player.tap(24, 24)
    player.sees("not the task", ".notice")
    expect(player.button("Next")).to_be_disabled()
