"""A screen with a board takes the keys at once, without a Tab."""

from support.positions import START


def test_a_lesson_is_set_up_and_played_from_its_first_key(visit):
    player = visit().go("learn/setup")
    page = player.page
    page.locator('.buttons .primary[aria-disabled="false"]').wait_for()
    for _ in range(1 + 4):  # past the introduction, and then a press for each stack
        page.keyboard.press("Enter")
    assert sum(player.sides()[0]) == 15
    for keys, point in ((["6"], 18), (["Enter"], 18), (["ArrowRight", "ArrowRight", "5"], 8)):
        player.go("rules").go("learn/moving").page.locator(".can-move").first.wait_for()
        before = player.sides()[0]
        for key in keys:
            page.keyboard.press(key)
        assert player.sides()[0][point] == before[point] + 1


def test_a_die_is_played_by_its_key_after_a_roll_with_the_mouse(visit, server):
    player = visit().sit(server.table(start=START.id, rolls=[(3, 1)]))
    player.take_turn()
    player.page.keyboard.press("1")
    assert player.sides()[0][23] == 1
