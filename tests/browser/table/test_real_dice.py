from playwright.sync_api import expect

from support.positions import START


def test_beside_a_real_board(visit, server):
    player = visit().go()
    with player.terms() as terms:
        terms.get_by_label("Friend on this screen").check()
        terms.get_by_label("Player 2").fill("<b>Işıl</b>")
        terms.get_by_label("Use real dice").check()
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


def test_correct_dice_removes_one_thing_and_asks_before_a_confirmed_turn(visit, server):
    table = server.table(start=START.id, typed_dice=True)
    server.act(table, "throw", dice=[3, 1])
    server.act(table, "play", play="8/5 6/5")
    player = visit(clock=True).sit(table)
    keyboard = player.page.keyboard
    keyboard.press("4")
    player.sees("4 and the second die")
    for _ in range(5):  # held down
        keyboard.down("Backspace")
    keyboard.up("Backspace")
    player.sees("the first die")
    expect(player.page.locator("dialog")).to_have_count(0)

    player.changing(lambda: keyboard.type("65"))
    player.tap(max(player.movable()))
    player.stop_time()
    keyboard.type("uu")  # one Undo too many
    player.page.clock.resume()
    assert (player.settle(), server.view(table)["roll"]) == ("play", [6, 5])
    player.page.clock.fast_forward(900)
    player.do("Correct dice")
    player.button("Correct dice").click()
    player.sees("Ayşe, 3-1", "dialog")
    keyboard.press("Enter")  # Cancel has the focus
    assert len(server.view(table)["turns"]) == 1
    player.button("Correct dice").click()
    player.do("Remove this turn")
    assert (server.view(table)["turns"], server.view(table)["assisted"]) == ([], False)
