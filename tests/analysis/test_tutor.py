import pytest

from tavla import Position
from tavla.analysis.facts import compare_plays, shots
from tavla.analysis.tutor import object_to
from tavla.engine import Engine
from tavla.rules.events import Thrown
from tavla.rules.match import first_state

from support.positions import BAN, START


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3)]
)
def test_shots_at_a_lone_blot(distance, rolls):
    assert shots(Position.from_points({20: 1}, {5 + distance: 1}), BAN).anywhere == rolls


@pytest.mark.parametrize(
    ("position", "roll", "played", "best", "facts"),
    [
        (
            START,
            "31",
            "6/2",
            "8/5 6/5",
            [
                ("makes", {"point": 5}),
                ("shots_none", {"count": 11}),
                ("stays_in_play", {"count": 1}),
            ],
        ),
        (
            START,
            "11",
            "24/22(2)",
            "8/7(2) 6/5(2)",
            [("makes_two", {"point": 5, "other": 7})],
        ),
        (
            Position.from_points({13: 2, 6: 2}, {16: 1, 6: 5}),
            "42",
            "6/2 6/4",
            "13/9*/7",
            [
                ("hits", {"point": 9}),
                ("keeps", {"point": 6}),
                ("stays_in_play", {"count": 1}),
                ("starts", {"point": 7}),
            ],
        ),
        (
            Position.from_points({5: 2, 2: 2}, {6: 5}),
            "52",
            "5/off 5/3",
            "5/off 2/off",
            [("bears_off", {"count": 1})],
        ),
        (
            Position.from_points({9: 2, 6: 2}, {6: 5}),
            "43",
            "9/2",
            "9/5 9/6",
            [("comes_home", {"count": 1})],
        ),
    ],
)
def test_facts(position, roll, played, best, facts):
    plays = (position.parse_play(text, roll) for text in (played, best))
    assert [fact[:2] for fact in compare_plays(position, *plays, BAN)] == facts


def test_the_tutor_objects_to_blunders_only():
    state, engine = first_state(None, 5, START).after(Thrown((2, 1))), Engine()
    assert object_to(engine, state, START.parse_play("13/11 6/5", "21")) is None
    objection = object_to(engine, state, START.parse_play("8/7 6/4", "21"))
    assert objection.best.equity - objection.played.equity >= 0.08
