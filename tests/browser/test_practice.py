from support.matches import SLOPPY_GAME


def test_mistakes_are_practised_as_puzzles(visit):
    player = visit().go("review")
    player.upload(SLOPPY_GAME[: SLOPPY_GAME.index("  3)")])
    player.button("Practise my mistakes").click()
    for taps, verdict in (((24, 21), "That gives up"), ((8, 6), "That is the best play")):
        player.page.locator(".can-move").first.wait_for()
        player.tap(*taps)
        player.button("Confirm").click()
        player.sees(verdict)
    player.button("Next").click()
    player.sees("2/2 · 6-1")
    player.page.locator(".can-move").first.wait_for()
    player.tap(13, 8)
    player.button("Confirm").click()
    player.button("Next").click()
    player.sees("1 of 2 right at the first try")
    player.button("Back to the review").click()
    player.sees("Ayşe, 3-1", ".heading")
