"""The table on a small screen: nothing that a player needs is covered or cut off."""

import pytest

from tavla import Position

from support.browser import PHONE, PHONE_SIDEWAYS
from support.course import Pupil, plays_lesson, wrong
from support.layout import LARGER, LOW_WINDOWS, SMALL, boards_if_all_fits, each_size, faults
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import TABLES, against

SIZES = SMALL + LARGER[:2]
LONG_NAME = "W" * 30

# The boxes of an element's text, or with `whole` of the element itself.
BOXES = """(elements, whole) => elements.filter((e) => e.checkVisibility()).map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return (whole ? element : range).getBoundingClientRect().toJSON();
})"""
# The line and the place in it of a name's first letter, the figure 2 and the next word.
PLACES = """(headline, letter) => [letter, "2", "y"].map((sought) => {
    const texts = [...headline.childNodes].map((node) => node.firstChild ?? node);
    const text = texts.find(({ data }) => data.includes(sought));
    const [range, index] = [new Range(), text.data.indexOf(sought)];
    range.setStart(text, index);
    range.setEnd(text, index + 1);
    const { x, y } = range.getBoundingClientRect();
    return [Math.round((y - headline.getBoundingClientRect().y) / 20), x];
})"""


def boxes(player, selector, *, whole=True):
    found = player.page.locator(selector).evaluate_all(BOXES, whole)
    assert found, selector
    return found


def overlapping(some, others):
    return [
        (a, b)
        for a in some
        for b in others
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > 0.5
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.5
    ]


def outside(some, frame):
    return [
        box
        for box in some
        if any(box[edge] < frame[edge] - 0.5 for edge in ("left", "top"))
        or any(box[edge] > frame[edge] + 0.5 for edge in ("right", "bottom"))
    ]


@pytest.mark.parametrize(("language", "lying"), [("nl", False), ("tr", True)])
def test_no_panel_covers_anything_or_moves_the_board(visit, server, language, lying):
    resign(server, server.table(against(1), start=START.id, length=1))  # for a tally line
    table = server.table(against(1), start=START.id, typed_dice=True)
    server.act(table, "throw", dice=[4, 2])
    server.act(table, "play", play="8/4 6/4")
    server.act(table, "throw", dice=[6, 6])
    server.view_when(table, lambda view: len(view["turns"]) == 2)
    settings = {"language": language, "lying": lying, "tutor": True}
    player = visit(PHONE, settings=settings).sit(table)
    page, sizes = player.page, SMALL[:3] if lying else [*SMALL, LARGER[-1], *LOW_WINDOWS]
    player.sees(", 6-6: ", ".status")
    page.locator(".tally").wait_for(state="attached")
    boards = boards_if_all_fits(player, sizes)  # with the dice pad
    player.changing(lambda: page.keyboard.type("31"))
    player.tap(6, 3)
    page.locator(".buttons .primary").click()
    page.locator(".objection").wait_for()
    assert boards_if_all_fits(player, sizes) == boards
    for name in ("primary", "aid"):
        page.locator(f".buttons .{name}").click()
    page.locator(".hints > button").nth(3).click()
    assert boards_if_all_fits(player, sizes, may_scroll=True) == boards


def test_a_question_a_notice_a_clock_and_the_boards_texts_cover_nothing(visit, server):
    seats = [{"name": LONG_NAME}, {"invite": True}]
    clock = {"delay": 15, "reserve": 600}
    table = server.table(seats, start=START.id, length=25, clock=clock, rolls=[(5, 4)])
    with server.guest.live(table):
        player = visit(PHONE, settings={"language": "nl", "numbers": True}).sit(table)
        player.take_turn()
        player.page.locator(".clock.running").wait_for()
        player.drag(13, 12)
        player.page.locator(".notice p").wait_for()
        boards = []
        for screen in each_size(player, SIZES):
            assert faults(player) == []
            boards.append(player.page.locator(".board").bounding_box())
            (plaque,) = boxes(player, ".plaque")
            assert overlapping([plaque], boxes(player, ".checker .body, .die")) == []
            assert plaque["width"] > plaque["height"]
            if screen["bottom"] > screen["right"]:
                inlay = boxes(player, '.box [fill="url(#mosaic)"]')
                assert overlapping(boxes(player, ".numbers text"), inlay) == []
        player.tap(24)
        server.guest.act(table, "resign", player=1, points=1)
        player.page.locator(".question").wait_for()
        assert boards_if_all_fits(player, SIZES) == boards


def test_a_bubble_the_tally_and_a_mars_cover_nothing(visit, server):
    own, other = new_player(server, LONG_NAME), new_player(server)
    resign(own, table_for(own, other))
    table = table_for(own, other, clock={"delay": 15, "reserve": 600})
    player = visit(PHONE, settings={"language": "nl"}, token=own.token).go(f"table/{table}")
    player.sees("1", ".seat-1 .wins")
    steady = ".board, .player, .status h1, .buttons button"
    before = [boxes(player, steady) for _ in each_size(player, SIZES)]
    player.page.evaluate("() => { window.setTimeout = () => 0; }")  # so that the bubble stays
    other.request("POST", f"{TABLES}/{table}/remarks", json={"text": "W" * 140})
    player.page.locator(".bubble").wait_for()
    for screen, unmoved in zip(each_size(player, SIZES), before, strict=True):
        assert boxes(player, steady) == unmoved
        bubble = boxes(player, ".bubble")
        assert overlapping(bubble, boxes(player, "button, .board, .clock, .status")) == []
        assert outside(bubble + boxes(player, ".tools button"), screen) == []
        for card in (".seat-0", ".seat-1"):
            parts = boxes(player, f"{card} :is(.chip, strong, .wins)")
            assert outside(parts, boxes(player, card)[0]) == []
    player.page.locator(".talk-button").click()
    for screen in each_size(player, SIZES):
        assert outside(boxes(player, "dialog :is(button, input)"), screen) == []
    resign(other, table)
    player.reload()
    player.sees("Onderlinge stand: 1–1", ".banner:has(.of-mars)")
    for _ in each_size(player, SIZES):
        assert outside(boxes(player, ".banner"), boxes(player, ".board")[0]) == []


def won_by(name, server):
    start = Position.from_points({1: 1}, {6: 15}).id
    table = server.table([{"name": name}, {"name": "Daan"}], start=start, typed_dice=True)
    server.act(table, "throw", dice=[2, 1])
    server.act(table, "play", play="1/off")
    return table


def test_a_winners_name_stays_in_the_status_line_and_reorders_nothing(visit, server):
    player = visit(
        PHONE_SIDEWAYS, settings={"language": "tr"}
    )  # in Turkish the points follow the name
    for name in ("Ali\u202e", "محمد"):
        player.sit(won_by(name, server)).sees(name[:3], ".status h1")
        places = player.page.locator(".status h1").evaluate(PLACES, name[0])
        assert places == sorted(places)
    player.sit(won_by(LONG_NAME, server)).sees(LONG_NAME, ".status h1")
    for _ in each_size(player, SIZES):
        assert faults(player) == []


def test_a_long_name_keeps_to_one_line_and_a_mars_past_the_length_is_no_fraction(visit, server):
    start = Position.from_points({1: 1}, {6: 15}).id
    table = server.table([{"name": LONG_NAME}, {"name": "Daan"}], start=start, length=1)
    player = visit(PHONE, settings={"language": "nl"}).sit(table)
    scores = player.page.locator(".score")
    assert scores.all_text_contents() == ["0/1", "0/1"]
    for _ in ("to roll", "to play"):
        (headline,), (name,) = boxes(player, ".status h1"), boxes(player, ".status .name")
        assert headline["height"] < 1.5 * name["height"]
        player.take_turn()
    assert scores.all_text_contents() == ["0", "2"]


def test_a_wrong_answer_and_a_refusal_leave_a_lessons_board_where_it_is(visit, server):
    lesson = plays_lesson()
    player = visit(PHONE, token=server.stranger().token, settings={"language": "nl"})
    pupil, exercise = Pupil(player.go(f"course/{lesson.id}"), "nl"), lesson.exercises[0]
    pupil.press("practice.exercises")
    pupil.reads(exercise.task)
    boards = boards_if_all_fits(player)
    pupil.give(exercise, wrong(exercise))
    pupil.reads(exercise.notes[wrong(exercise)])
    player.page.locator(".can-move").first.wait_for()
    source = min(player.movable())
    player.drag(source, source + 1)
    player.page.locator(".notice p").wait_for()
    player.page.locator(".status p").evaluate("(text) => text.append(' lang'.repeat(50))")
    assert boards_if_all_fits(player, may_scroll=True) == boards
