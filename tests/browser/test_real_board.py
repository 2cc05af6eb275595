"""At my board: keeping score, and asking what to play."""

import json

import pytest
from playwright.sync_api import expect

from tavla import Position
from tavla.engine import Engine

from support.browser import BAR, PHONE
from support.positions import START
from support.released import releases_with

# From one of the engine's games, with 16 stacks and a checker on the bar.
MIDDLE_GAME = Position.from_points(
    {25: 1, 22: 1, 13: 3, 8: 2, 6: 3, 5: 2, 4: 2, 9: 1},
    {24: 1, 23: 1, 13: 2, 8: 2, 7: 2, 6: 3, 5: 2, 4: 2},
)
READING_ORDER = [*range(13, 25), *range(12, 0, -1)]
HIDDEN = """() => [...document.querySelectorAll(".at-board :is(button, .board, .answer, h2)")]
    .filter((element) => element.checkVisibility())
    .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isCut = element.matches(".answer") && element.scrollHeight > element.clientHeight + 1;
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || isCut;
    })
    .map((element) => element.textContent)"""
LOSE_THE_ROLL = """const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
    text.includes('"throw"') ? this.close() : send.call(this, text);
};"""


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def counts_of(position):
    return [list(position.mover.counts), list(position.opponent.counts)]


def points(player):
    return player.page.locator(".standing b")


def test_a_middle_game_goes_from_the_first_screen_to_its_answer_in_30_taps(visit):
    player = visit(phone(360, 740)).go()
    page = player.page
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    player.press(page.get_by_role("link", name="At my board"))
    player.choose("What should I play?")
    for point in READING_ORDER:  # as a newcomer would, who skips nothing
        own, other = MIDDLE_GAME.mover[point], MIDDLE_GAME.opponent[BAR - point]
        player.choose(f"{own} white" if own else f"{other} black" if other else "Empty")
    player.sees("White has 14 of 15 checkers", "h1")
    player.choose("On the bar (hit)", "3", "4")
    best, second, *_ = Engine().rank_plays(MIDDLE_GAME, (4, 3))
    player.sees(str(best.play), ".answer h2")
    player.sees(f"Compared with {second.play}, the best play", ".answer p")
    assert page.evaluate("taps") <= 30
    assert player.sides() == counts_of(MIDDLE_GAME)
    assert len(player.drawn(".arrow", "transform")) == 2
    for width, height in ((360, 740), (320, 568), (667, 331)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(HIDDEN) == []


def test_a_slip_is_corrected_and_the_game_goes_on_from_question_to_question(visit):
    player = visit(PHONE, settings={"home": "left"}).go("board/ask")
    player.sees("Point 24", "h1")
    assert player.place(24)[0] < player.place(13)[0]  # it lies, on an upright phone
    player.choose("Opening position")
    player.tap(6)
    player.choose("7+ white", "8 white")
    player.sees("That is 3 too many", ".says")
    player.choose("Undo", "Cancel", "1", "3")
    player.sees("8/5 6/5", ".answer h2")
    player.reload()
    player.choose("Make the play", "6", "1")
    player.sees("13/7 8/7", ".answer h2")
    expect(player.page.locator('.numbers [data-spot="12"]')).to_have_text("13")
    player.drag(1, 7)  # Black has played something else
    player.sees("What did White roll?", "h1")
    after = START.after(START.parse_play("8/5 6/5", "31"))
    moved = Position.from_points({24: 1, 18: 1, 13: 5, 8: 3, 6: 5}, {})
    assert player.sides() == [list(after.opponent.counts), list(moved.mover.counts)]


@pytest.mark.parametrize("opponent", ["For two", "Against the computer"])
def test_the_far_sides_question_goes_on_at_a_table_with_its_roll_and_score(visit, server, opponent):
    player = visit(settings={"firstName": "Ayşe", "secondName": "<b>Daan"}).go("board/score")
    player.choose("Start", "Ayşe: Mars +2", "What should I play?", "Opening position")
    player.drag(13, 9)
    sides = player.sides()
    player.sees("Ayşe 2 <b>Daan 0", ".terms")
    player.page.get_by_label("Black to play").check()
    with player.page.expect_request("**/api/analysis/rank") as asked:
        player.page.keyboard.type("56")
    assert asked.value.post_data_json["away"] == [5, 3]
    player.choose("Play on from here", opponent)
    player.settle()
    view = server.view(player.table_id)
    assert (view["score"], view["setup"]["typed_dice"]) == ([0, 2], True)
    assert counts_of(Position.from_id(view["setup"]["start"])) == sides[::-1]
    assert player.sides()[0][9] == 1  # White is still on the near side
    if opponent == "For two":
        player.sees("<b>Daan", "h1")
        player.take_turn()
    turn = server.view_when(player.table_id, lambda view: view["turns"])["turns"][0]
    assert (turn["player"], turn["roll"]) == (0, [6, 5])


def test_a_match_is_scored_with_a_clock_that_runs_on_through_a_reload(visit):
    player = visit(PHONE, clock=True).go("board/score")
    page, faces = player.page, player.page.locator(".clock-face")
    page.get_by_label("Player 2").fill("Daan")
    page.get_by_label("Match to").select_option("3 points")
    page.get_by_label("Clock").select_option("10 s a turn + 1:00 a game")
    player.choose("Start")
    player.sees("Each throws one die", ".says")
    player.stop_time()
    player.press(faces.first)
    page.clock.fast_forward(25_000)
    player.reload()
    expect(faces.locator("b")).to_have_text(["1:00", "0:45"])
    player.sees("Game 1", "h1")
    page.clock.fast_forward(45_000)
    player.sees("Daan is out of time", "h1")
    for _ in range(2):  # a second apart, which is too slow to be a double tap anywhere else
        player.button("Player 1: Mars +2").tap(force=True)
    expect(points(player)).to_have_text(["2", "0"])
    player.sees("Player 1 starts", "h1")
    page.clock.resume()
    other_tab = player.new_tab()
    other_tab.goto(page.url)
    other_tab.get_by_role("button", name="Player 1: Win +1").tap()
    player.sees("Player 1 wins the match", "h1")
    player.choose("Next match")
    player.sees("matches 1–0", ".terms")
    player.choose("Undo", "Undo")
    expect(points(player)).to_have_text(["2", "0"])


@releases_with("real-board.json")
def test_a_released_score_and_question_open(visit, release):
    player = visit()
    stored = json.loads((release / "real-board.json").read_text("utf-8"))
    player.profile.reset({key: json.dumps(value) for key, value in stored.items()})
    player.go("board/score").sees("Game 3", "h1")
    expect(points(player)).to_have_text(["1", "2"])
    expect(player.page.locator(".clock-face b")).to_have_text(["2:41", "3:00 +9"])
    player.choose("What should I play?")
    player.sees("Daan 2 Ayşe 1", ".terms")
    player.sees("8/5 6/5", ".answer h2")


def test_a_roll_that_is_lost_on_its_way_to_the_table_is_asked_for_there(visit, server):
    client = server.stranger()
    player = visit(token=client.token)
    player.altered_page().add_init_script(LOSE_THE_ROLL)
    player.go("board/ask").choose("Opening position", "3", "1", "Play on from here", "For two")
    expect(player.page.locator(".dice-pad")).to_be_visible()
    assert len(client.request("GET", "/api/v1/tables").json()) == 1


def test_the_way_round_follows_the_settings(visit):
    player = visit().go("board")
    player.choose("Settings")
    player.page.locator("dialog .ways input").first.check()
    expect(player.page.locator(".way input").first).to_be_checked()
