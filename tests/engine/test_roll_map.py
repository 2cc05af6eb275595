import random
import threading

import pytest

from tavla import Position, TavlaError
from tavla.engine import Engine, SearchCancelledError
from tavla.engine.pieces import steps_of
from tavla.rules.dice import ALL_ROLLS

from support.positions import ALLOWED, BAN, HITTER_STAYS, START, scattered_position

SCORES = [None, (1, 1), (1, 2), (2, 1), (2, 4), (7, 3)]
CLOSED_OUT = Position.from_points({25: 1, 6: 5, 5: 5, 4: 4}, dict.fromkeys(range(1, 7), 2) | {9: 3})
LAST_ROLL = Position.from_points({5: 1, 2: 1}, {1: 1})
WON = Position.from_points({6: 1, 2: 2, 1: 2}, {6: 14})
SPECIAL = [
    START,
    HITTER_STAYS,
    CLOSED_OUT,
    Position(CLOSED_OUT.opponent, CLOSED_OUT.mover),
    Position.from_points({13: 2, 8: 4, 6: 5, 4: 4}, {11: 3, 7: 4, 6: 4, 3: 4}),  # a race
    Position.from_points({6: 4, 5: 4, 3: 4, 1: 3}, {6: 3, 4: 5, 2: 4}),  # a bear-off
    Position.from_points({3: 1, 2: 2}, {24: 1, 6: 14}),  # a shot, or a mars
    LAST_ROLL,
    WON,
]


def weighted(found):
    return sum(equity * len(set(roll)) / 36 for roll, _, equity in found.rolls)


def cell(found, roll):
    return found.rolls[ALL_ROLLS.index(roll)]


@pytest.mark.parametrize("rules", [BAN, ALLOWED], ids=["ban", "allowed"])
@pytest.mark.parametrize(("plies", "count"), [(0, 40), (1, 20), (2, 2)])
def test_the_mean_is_the_value_one_ply_deeper(decisions, rules, plies, count):
    engine, chance = Engine(rules, threads=1), random.Random(plies)
    played = [position for position, _ in chance.sample(decisions, count)]
    for position in [*SPECIAL, *played, *(scattered_position(chance) for _ in range(count))]:
        asked = {"away": chance.choice(SCORES)}
        found = engine.roll_map(position, plies=plies, **asked)
        deeper = engine.evaluate(position, plies=plies + 1, **asked).equity
        assert [found.mean, weighted(found)] == pytest.approx([deeper] * 2, abs=1e-6), position
        assert [roll for roll, *_ in found.rolls] == list(ALL_ROLLS)
        for roll, play, _ in found.rolls:
            legal = position.parse_play(str(play), roll, rules)
            assert position.after(legal) == position.after(play)


# At 1 ply the search looks at fewer replies than `evaluate` does, which can only favour the play.
@pytest.mark.parametrize(("plies", "favour"), [(0, 1e-6), (1, 0.05), (2, 1e-6)])
def test_each_equity_is_that_of_its_play(engine, plies, favour):
    for position in (HITTER_STAYS, SPECIAL[4]):
        for _, play, equity in engine.roll_map(position, plies=plies, away=(2, 4)).rolls:
            theirs = engine.evaluate(position.after(play), plies=plies, away=(4, 2))
            assert -1e-6 < equity + theirs.equity < favour


@pytest.mark.parametrize("plies", range(4))
def test_rolls_that_end_the_game_or_cannot_be_played(engine, plies):
    last = engine.roll_map(LAST_ROLL, plies=plies)
    assert last.mean == pytest.approx((19 - 17) / 36)
    assert [cell(last, roll).equity for roll in [(5, 2), (5, 1)]] == [1, -1]
    if plies < 3:
        assert {str(play) for _, play, _ in engine.roll_map(CLOSED_OUT, plies=plies).rolls} == {""}


@pytest.mark.parametrize("plies", range(3))
def test_in_a_decided_bear_off_the_plays_still_bear_off(engine, plies):
    sure = Position.from_points({2: 1, 1: 2}, {6: 14})
    assert str(cell(engine.roll_map(sure, plies=plies), (2, 1)).play) == "2/off 1/off"
    for roll, play, _ in engine.roll_map(WON, plies=plies).rolls:
        assert WON.after(play) == WON.after(engine.best_play(WON, roll, plies=0))


def test_a_device_makes_the_same_map_in_short_pieces(engine):
    steps, taken = steps_of(BAN, lambda own: own.roll_map(START)), 0
    with pytest.raises(StopIteration) as end:  # noqa: PT012
        while True:
            next(steps)
            taken += 1
    assert end.value.value == engine.roll_map(START)
    assert taken >= len(ALL_ROLLS)


def test_it_is_cancelled_and_refuses_what_it_cannot_map(engine):
    (cancel := threading.Event()).set()
    with pytest.raises(SearchCancelledError):
        engine.roll_map(START, cancel=cancel)
    with pytest.raises(TavlaError, match="from 0 to 3"):
        engine.roll_map(START, plies=4)
    with pytest.raises(TavlaError, match="the game is over"):
        engine.roll_map(Position.from_points({6: 15}, {}))
