from support.matches import SLOPPY_GAME
from support.reviews import collection_of, name_as_own, practise, reviewed

ONE_TURN = SLOPPY_GAME[: SLOPPY_GAME.index("  1)")] + "  1) 31: {}\n"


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


def test_practise_more_gives_a_position_when_the_days_round_is_over(visit, server):
    name_as_own(student := server.stranger(), "Ayşe")
    reviewed(student, ONE_TURN.format("24/20"))
    practise(student, "answer", puzzle=practise(student, "next")["puzzle"]["id"])
    player = visit(token=student.token).go("review")
    player.page.locator(".daily").get_by_role("button", name="Practise more").dblclick()
    player.sees("Exercise 1 of 1")


def test_a_collection_asks_what_she_played_well_and_leads_back_to_its_list(visit, server):
    name_as_own(student := server.stranger(), "Ayşe")
    reviewed(student, ONE_TURN.format("8/5 6/5"))
    kept = collection_of(student, "<b>Kapı</b>")
    player = visit(token=student.token).go(f"practise/collection-{kept}")
    player.sees("<b>Kapı</b>", "h2")
    player.choose("Show me")
    player.sees("In the match you played 8/5 6/5, which is good.")
    player.choose("Next", "Back to the collection", "Practise")
    player.sees("Exercise 1 of 1")
