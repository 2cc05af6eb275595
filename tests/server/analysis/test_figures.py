import threading

import pytest

from tavla import Position, Rules

from support.positions import START
from support.server import ENGINE, code


def figures(server, position, **more):
    return server.request("POST", "/api/analysis/figures", json={"position": position.id, **more})


def test_the_shots_are_those_on_roll_and_those_that_a_play_leaves(server):
    assert figures(server, START).json() == {
        "shots": {"on_roll": 0, "left": None},
        "effective": None,
    }
    # A blot 6 away is hit by 17 rolls, and one 2 away by 12.
    position = Position.from_points({13: 1, 2: 14}, {18: 1, 2: 14})
    found = figures(server, position, roll=[3, 1], play="13/9").json()
    assert found["shots"] == {"on_roll": 17, "left": 12}


@pytest.mark.parametrize(("hit_and_run", "shots"), [(False, 1), (True, 11)])
def test_the_shots_follow_the_rules_in_force(server, hit_and_run, shots):
    """Under the ban a hit on 6 would cost the other die, so only 1-1 may hit."""
    position = Position.from_points({7: 1}, {19: 1})
    assert figures(server, position, hit_and_run=hit_and_run).json()["shots"]["on_roll"] == shots


def test_a_race_has_each_sides_effective_pips(server):
    race = Position.from_points({8: 3, 7: 2, 6: 4, 5: 3, 4: 3}, {6: 5, 5: 5, 3: 4})
    found = figures(server, race, roll=[2, 1], play="8/6 7/6").json()
    assert found["shots"] is None
    assert found["effective"] == [
        pytest.approx({"count": 96.45, "wastage": 7.45, "is_exact": False}, abs=0.05),
        pytest.approx({"count": 75.39, "wastage": 8.39, "is_exact": True}, abs=0.001),
    ]


def test_a_races_count_does_not_use_the_thread_of_hints_and_rankings(server):
    free = threading.Event()
    hint = ENGINE.questions.submit(Rules(), lambda _: free.wait(30))
    try:
        assert figures(server, Position.from_points({1: 1}, {1: 1})).is_success
        assert not hint.done()
    finally:
        free.set()


def test_a_diagram_has_a_plays_arrows_and_the_movers_colour(server):
    def drawn(**query):
        query = {"position": START.id, "roll": "31"} | query
        return server.request("GET", "/api/analysis/diagram", params=query)

    assert [drawn(play=play).text.count("rotate(") for play in ("", "8/5 6/5")] == [0, 2]
    light, dark = (drawn(dark=dark).text for dark in (False, True))
    assert light != dark
    assert sorted(light) == sorted(dark)
    assert code(drawn(play="24/13"))[0] == code(drawn(play="8/5 6/5", roll=""))[0] == 400
