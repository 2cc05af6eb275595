"""The table on a small screen: nothing that a player needs is covered or cut off."""

from tavla import Position

from support.browser import PHONE, PHONE_SIDEWAYS
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import TABLES, against

SIZES = [(360, 640), (390, 844), (640, 360), (844, 390)]
LOW_WINDOWS = [(1100, 541), (1100, 641), (1100, 761)]  # the lowest of each layout
TWO_FRAMES = "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
LONG_NAME = "W" * 30

# The boxes of an element's text, or with `whole` of the element itself.
BOXES = """(elements, whole) => elements.filter((e) => e.checkVisibility()).map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return (whole ? element : range).getBoundingClientRect().toJSON();
})"""
# The line and the place in it of a name's first letter, the figure 2 and the next word.
PLACES = """({ firstChild: text }, letter) => [letter, "2", "y"].map((sought) => {
    const [range, index] = [new Range(), text.data.indexOf(sought)];
    range.setStart(text, index);
    range.setEnd(text, index + 1);
    const { x, y } = range.getBoundingClientRect();
    return [Math.round((y - text.parentNode.getBoundingClientRect().y) / 20), x];
})"""
ASK = """() => {
    document.querySelector(".panel").innerHTML = `<div class="question">
        <p>1 punt accepteren, of doorspelen?</p>
        <div class="answers"><button>Doorspelen</button><button>Accepteren</button></div></div>`;
}"""


def each_size(player, sizes=SIZES):
    for width, height in sizes:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate(TWO_FRAMES)  # the board is drawn in the frame after the resize
        yield {"left": 0, "top": 0, "right": width, "bottom": height}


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


def test_the_dice_pad_and_the_hints_leave_the_game_in_view(visit, server):
    resign(server, server.table(against(1), start=START.id, length=1))  # for a tally line
    table = server.table(against(1), start=START.id, typed_dice=True)
    server.act(table, "throw", dice=[3, 1])
    server.act(table, "play", play="8/5 6/5")
    server.act(table, "throw", dice=[6, 6])
    server.view_when(table, lambda view: len(view["turns"]) == 2)
    player = visit(PHONE, settings={"language": "tr"}).sit(table)
    player.sees("Bilgisayar, 6-6: ", ".status")
    player.page.locator(".tally").wait_for(state="attached")
    for screen in each_size(player):
        needed = boxes(player, ".status :is(h1, p), .buttons button, .player, .checker .body")
        assert overlapping(boxes(player, ".dice-pad"), needed) == []
        assert len(boxes(player, ".status p")) == 1
        assert outside(boxes(player, ".dice-pad button"), screen) == []
        name = ".player.seat-1 strong"
        assert boxes(player, name, whole=False)[0]["right"] <= boxes(player, name)[0]["right"]
    player.changing(lambda: player.page.keyboard.type("21"))
    player.page.locator(".aid").click()
    player.page.locator(".hints").wait_for()
    for screen in each_size(player, SIZES + LOW_WINDOWS):
        hints = boxes(player, ".hints > button")
        assert len(hints) == 4
        assert outside(hints, screen) == outside(hints, boxes(player, ".hints")[0]) == []
        assert overlapping(hints, boxes(player, ".buttons button, .player, .checker .body")) == []


def test_a_question_a_clock_and_the_boards_texts_cover_nothing(visit, server):
    seats = [{"name": LONG_NAME}, {"invite": True}]
    clock = {"delay": 15, "reserve": 600}
    table = server.table(seats, start=START.id, length=25, clock=clock, rolls=[(5, 4)])
    with server.guest.live(table):
        player = visit(PHONE, settings={"language": "nl", "numbers": True}).sit(table)
        player.take_turn()
        player.page.locator(".clock.running").wait_for()
        for screen in each_size(player):
            assert overlapping(boxes(player, ".clock"), boxes(player, ".score")) == []
            assert (
                overlapping(boxes(player, ".plaque"), boxes(player, ".checker .body, .die")) == []
            )
            (plaque,) = boxes(player, ".plaque")
            assert plaque["width"] > plaque["height"]
            if screen["bottom"] > screen["right"]:
                inlay = boxes(player, '.box [fill="url(#mosaic)"]')
                assert overlapping(boxes(player, ".numbers text"), inlay) == []
            steady = ".board, .status h1, .buttons button"
            before = boxes(player, steady)
            player.page.evaluate(ASK)
            assert boxes(player, steady) == before
            (question,) = boxes(player, ".question")
            assert overlapping([question], boxes(player, ".status, .checker .body, .clock")) == []
            assert outside(boxes(player, ".question :is(p, button)"), question) == []
            player.page.evaluate("document.querySelector('.panel').replaceChildren()")


def test_a_bubble_the_tally_and_a_mars_cover_nothing(visit, server):
    own, other = new_player(server, LONG_NAME), new_player(server)
    resign(own, table_for(own, other))
    table = table_for(own, other, clock={"delay": 15, "reserve": 600})
    player = visit(PHONE, settings={"language": "nl"}, token=own.token).go(f"table/{table}")
    player.sees("1", ".seat-1 .wins")
    steady = ".board, .player, .status h1, .buttons button"
    before = [boxes(player, steady) for _ in each_size(player)]
    player.page.evaluate("() => { window.setTimeout = () => 0; }")  # so that the bubble stays
    other.request("POST", f"{TABLES}/{table}/remarks", json={"text": "W" * 140})
    player.page.locator(".bubble").wait_for()
    for screen, unmoved in zip(each_size(player), before, strict=True):
        assert boxes(player, steady) == unmoved
        bubble = boxes(player, ".bubble")
        assert overlapping(bubble, boxes(player, "button, .board, .clock, .status")) == []
        assert outside(bubble + boxes(player, ".tools button"), screen) == []
        for card in (".seat-0", ".seat-1"):
            parts = boxes(player, f"{card} :is(.chip, strong, .wins)")
            assert outside(parts, boxes(player, card)[0]) == []
    player.page.locator(".talk-button").click()
    for screen in each_size(player):
        assert outside(boxes(player, "dialog :is(button, input)"), screen) == []
    resign(other, table)
    player.page.reload()
    player.sees("Onderlinge stand: 1–1", ".banner:has(.of-mars)")
    for _ in each_size(player):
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
    for screen in each_size(player):
        text, (status,) = boxes(player, ".status > *", whole=False), boxes(player, ".status")
        assert outside(text, status) == outside([status], screen) == []
        assert overlapping(text, boxes(player, ".buttons button, .player")) == []
