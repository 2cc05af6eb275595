from playwright.sync_api import expect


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
