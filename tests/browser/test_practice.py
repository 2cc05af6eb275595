from support.matches import SLOPPY_GAME


def test_mistakes_are_practised_as_puzzles(visit, server):
    player = visit(token=server.stranger().token).go("review")
    player.upload(SLOPPY_GAME[: SLOPPY_GAME.index("  3)")])
    player.button("Ayşe").first.click()
    player.button("Practise my mistakes").click()
    for taps, verdict in (
        ((24, 21), "It is not 24/20.The best play makes your 5-point"),
        ((8, 6), "8/5 6/5 is the best play"),
    ):
        player.page.locator(".can-move").first.wait_for()
        player.tap(*taps)
        player.button("Confirm").click()
        player.sees(verdict)
    player.button("Next").click()
    player.sees("Exercise 2 of 2")
    player.page.locator(".can-move").first.wait_for()
    player.tap(13)
    sides = player.sides()
    player.button("Settings").click()
    player.page.get_by_label("Nederlands").check()
    player.sees("Zoek de beste zet")
    player.page.keyboard.press("Escape")
    player.sees("Opgave 2 van 2")
    assert player.sides() == sides
    player.tap(8)
    player.button("Bevestigen").click()
    player.button("Volgende").click()
    player.sees("1 van 2 in één keer goed")
    player.button("Terug naar de analyse").click()
    player.sees("Ayşe, 3-1", ".heading")
