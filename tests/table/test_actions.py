"""Typed-in dice, offers to resign, and the dice's statistics."""

import pytest

from tavla import Position
from tavla.rules.events import Helped
from tavla.table.views import dice_view

from support.model import Table
from support.positions import START
from support.server import BY_LINK, TWO_PEOPLE, against

LAST_CHECKER = Position.from_points({1: 1}, {6: 15}).id


def test_a_slip_that_ended_the_game_can_be_corrected():
    host = Table(TWO_PEOPLE, start=LAST_CHECKER, typed_dice=True).host
    host.act("throw", dice=[2, 1])
    host.act("play", play="1/off")
    view = host.act("correct_dice")
    assert (view["phase"], view["score"], view["position"]) == ("roll", [0, 0], LAST_CHECKER)


@pytest.mark.parametrize("help_", [None, "hint", "take_back"])
def test_correcting_a_typed_die_is_no_help_and_hides_none(help_):
    host = Table(TWO_PEOPLE, start=START.id, typed_dice=True).host
    host.act("throw", dice=[3, 1])
    if help_ == "hint":
        host.table.state = host.table.state.after(Helped())
    host.act("play", play="8/4")
    if help_ == "take_back":
        host.act("take_back", player=0)
        host.act("play", play="8/5 6/5")
    host.act("throw", dice=[6, 6])
    host.act("correct_dice")
    assert host.act("correct_dice")["assisted"] == bool(help_)


def test_correcting_the_dice_of_a_play_that_was_taken_back_leaves_the_match_assisted():
    host = Table(TWO_PEOPLE, start=START.id, typed_dice=True).host
    host.act("throw", dice=[3, 1])
    host.act("play", play="8/4")
    host.act("take_back", player=0)
    view = host.act("correct_dice")
    assert (view["phase"], view["assisted"]) == ("roll", True)


def test_nobody_acts_for_the_computer():
    host = Table(against(1), rolls=[], start=START.id).host
    assert host.refusal("resign", player=1, points=2) == "not_your_seat"


def test_a_declined_offer_cannot_be_repeated_in_that_turn():
    table = Table(BY_LINK, start=START.id, rolls=[(3, 1)])
    host, guest = table.host, table.guest
    offer = {"kind": "resign", "player": 1, "points": 1}
    guest.act(**offer)
    assert guest.refusal("answer", accept=True) == "not_your_turn"
    host.act("answer", accept=False)
    host.act("throw")
    assert guest.refusal(**offer) == "offer_again"
    host.act("play", play="8/4")
    assert guest.act(**offer)["phase"] == "answer"


def test_statistics_count_a_throw_that_was_taken_back_once():
    on_the_bar = Position.from_points({25: 1, 13: 14}, {6: 5, 5: 5, 4: 5}).id
    host = Table(TWO_PEOPLE, start=on_the_bar, rolls=[(3, 3)]).host
    host.act("throw")
    for _ in range(2):
        host.act("play", play="bar/22 13/10(3)")
        host.act("throw")
        dice = dice_view(host.table.state)
        host.act("take_back", player=0)
    own = dice["statistics"][0]
    assert len(dice["throws"]) == 2
    assert [own[name]["found"] for name in ("rolls", "doubles", "pips", "entries", "3")] == [
        1,
        1,
        12,
        1,
        2,
    ]
    expected = [own[name]["expected"] for name in ("doubles", "pips", "entries", "3")]
    assert expected == pytest.approx([1 / 6, 49 / 6, 27 / 36, 1 / 3])
    assert own["doubles"]["deviation"] == pytest.approx(5**0.5 / 6)
