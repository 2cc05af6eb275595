from playwright.sync_api import expect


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
