import pytest
from playwright.sync_api import expect

from tavla import Position

from support.browser import BAR, OFF, PHONE
from support.finger import Finger, centre
from support.positions import HITTER_STAYS, START
from support.server import against


@pytest.fixture
def rolled(visit, server):
    def sit_and_roll(position, roll, level=None, **options):
        seats = {"seats": against(level)} if level else {}
        table = server.table(**seats, start=position.id, rolls=[roll])
        server.act(table, "throw")
        return visit(**options).sit(table)

    return sit_and_roll


def test_a_tap_plays_the_next_die_the_dice_swap_and_number_keys_choose(rolled):
    player = rolled(START, (4, 2))
    sent = player.sent()
    for key in ("ArrowRight", "2"):
        player.page.keyboard.press(key)
    assert player.sides()[0][22] == 1
    player.page.keyboard.press("u")
    assert player.sides()[0][24] == 2
    player.tap(13)
    assert player.sides()[0][9] == 1
    player.button("Undo").click()
    player.page.locator(".dice .reach").first.click()
    assert player.faces() == [2, 4]
    player.tap(13)
    assert player.sides()[0][9:12] == [0, 0, 1]
    assert [text for text in sent if "/api/" in text] == []


def test_targets_light_up_a_drag_plays_both_dice_and_enter_confirms(rolled, server):
    player = rolled(START, (6, 5))
    player.page.mouse.move(*player.place(24))
    expect(player.page.locator(".target")).to_have_count(2)
    player.drag(24, 19)
    player.sees("19-point is blocked", ".notice")
    player.drag(24, 13)
    player.changing(lambda: player.page.keyboard.press("Enter"))
    assert server.view(player.table_id)["turns"][0]["play"] == "24/13"


def test_a_finger_drags_too(rolled):
    player = rolled(START, (6, 5), device=PHONE)
    touch = player.tools()
    for kind, spots in (
        ("touchStart", [24]),
        ("touchMove", [18]),
        ("touchMove", [13]),
        ("touchEnd", []),
    ):
        points = [dict(zip("xy", player.place(spot), strict=True)) for spot in spots]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(player.page.locator('[data-at="0:13"]')).to_have_count(6)


def test_undoing_a_hit_during_its_animation_loses_no_checker(rolled, server):
    player = rolled(HITTER_STAYS, (3, 1), settings={"speed": "slow"})
    for _ in range(3):
        player.tap(8)
        assert player.sides()[1][BAR] == 1
        player.page.keyboard.press("u")
    assert player.sides() == server.view(player.table_id)["sides"]


def test_double_clicks_act_once(rolled, server):
    player = rolled(START, (3, 1))
    player.tap(8, 6)
    finger, place = Finger(player), centre(player.button("Confirm"))
    player.changing(lambda: finger.tap(place))
    finger.tap(place, after=0.3, count=2)  # where Roll has come up
    assert server.view(player.table_id)["sequence"] == 2
    player.changing(lambda: finger.double_tap(place))
    assert server.view(player.table_id)["sequence"] == 3


def test_clicks_during_the_computers_play_do_nothing_and_the_play_stays_marked(visit, server):
    table = server.table(against(4), start=START.id, typed_dice=True)
    server.act(table, "throw", dice=[3, 1])
    server.act(table, "play", play="8/5 6/5")
    player = visit(settings={"speed": "slow"}, clock=True).sit(table)
    player.stop_time()
    server.act(table, "throw", dice=[4, 2])
    player.sees("Computer is playing")
    for spot in (13, 24, 19):
        player.page.mouse.click(*player.place(spot))
    player.page.locator(".buttons .caption").click(force=True)
    player.page.clock.resume()
    assert player.settle() == "roll"
    view = server.view(table)
    assert (view["sequence"], player.sides()) == (4, view["sides"])
    expect(player.page.locator(".arrived")).to_have_count(2)
    player.sees("17/21 19/21", ".moves")  # its 8/4 6/4, in the numbers that the board bears


def test_a_second_tab_follows_and_cannot_play_twice(rolled, visit, server):
    first = rolled(HITTER_STAYS, (3, 1))
    second = visit().sit(first.table_id)
    second.tap(8)  # a hit, never confirmed
    first.drag(8, 4)
    second.changing(lambda: first.do("Confirm"))
    view = server.view(first.table_id)
    assert first.sides() == second.sides() == view["sides"]
    assert (len(view["turns"]), view["sides"][1][BAR]) == (1, 0)


def test_a_blocked_turn_is_shown_for_either_side_and_tall_stacks_bear_their_count(rolled):
    closed = dict.fromkeys(range(1, 7), 2)
    player = rolled(Position.from_points({BAR: 1, 6: 9}, closed | {13: 3}), (6, 5))
    player.sees("Gele!", ".status")
    counts = player.page.locator(".count").all_text_contents()
    assert sorted(filter(None, counts)) == ["5", "9"]  # those that are off are counted too
    assert player.do("Pass") == "roll"
    player = rolled(Position.from_points(closed | {13: 3}, {BAR: 1}), (2, 1), level=1)
    player.tap(13, 13)
    with player.glimpsing(".plaque", "Gele!"):
        player.button("Confirm").click()


def test_automatic_rolls_forced_turns_and_bearing_off(visit, server):
    start = Position.from_points({12: 1, 2: 3, 1: 3}, {6: 15})
    table = server.table(against(1), start=start.id, rolls=[(6, 6)], length=1)
    player = visit(settings=dict.fromkeys(["autoRoll", "autoForced", "autoBearOff"], True))
    player.go(f"table/{table}").sees("You win the match", ".banner")
    assert player.sides()[0][OFF] == 15


def test_reduced_motion_moves_nothing(rolled):
    player, animations = rolled(START, (3, 1), settings={"speed": "slow"}), []
    for preference, spot in (("reduce", 8), ("no-preference", 6)):
        player.page.emulate_media(reduced_motion=preference)
        player.page.evaluate("window.n = 0; Element.prototype.animate = () => { window.n++; }; 0")
        player.tap(spot)
        animations.append(player.page.evaluate("window.n"))
    assert animations[1] > animations[0] == 0
