"""The cube in a western match, and the score at which it leaves each turn."""

import pytest

from tavla import Cube, Rules, read_match
from tavla.formats.cube import stakes_of

from support.matches import CUBED_MATCH


def stakes(text, *rules):
    games, problems = read_match(text.encode(), *rules)
    assert problems == []
    return [[game.stakes(turn.player, n) for n, turn in enumerate(game.turns)] for game in games]


@pytest.mark.parametrize(
    ("length", "score", "cube", "away", "is_live"),
    [
        (5, (4, 4), Cube(), (1, 1), False),
        (5, (3, 3), Cube(), (2, 2), True),
        (5, (3, 3), Cube(2, 0), (1, 1), False),
        (5, (3, 0), Cube(2, 0), (1, 3), False),
        (5, (3, 0), Cube(2, 1), (1, 3), True),
        (5, (4, 1), Cube(), (1, 4), True),
        (5, (4, 1), Cube(barred=True), (1, 4), False),
        (0, (4, 1), Cube(64, 0), None, True),
        (49, (0, 0), Cube(), None, True),
    ],
)
def test_the_cube_is_live_while_somebody_who_may_turn_it_needs_more(
    length, score, cube, away, is_live
):
    assert stakes_of(length, score, cube) == (away, is_live)
    assert stakes_of(length, score, cube, player=1) == (away and away[::-1], is_live)


def test_each_turn_has_its_own_stakes():
    assert stakes(CUBED_MATCH) == [
        [((5, 5), True), ((3, 3), True), ((2, 2), True), ((2, 2), True)],
        [((5, 1), False), ((1, 5), False)],
        [((1, 3), True), ((2, 1), False), ((1, 2), False)],
    ]


def test_a_file_that_is_read_as_tavla_has_no_cube():
    assert stakes(CUBED_MATCH, Rules())[0] == [((5, 5), False)] * 4


@pytest.mark.parametrize(
    ("tags", "scores", "is_live"),
    [
        ("", ["1 3", "1 4"], False),
        ("", ["1 4", "2 4"], True),
        ("", ["0 4"], False),
        ("", ["1 4"], True),  # it may be after the Crawford game
        ("", ["1 4 (Crawford)"], False),
        ('; [Crawford "Off"]\n', ["1 3", "1 4"], True),
        ('; [CubeLimit "1"]\n', ["0 0"], False),
    ],
)
def test_the_crawford_game_is_the_first_at_match_point(tags, scores, is_live):
    games = (
        "Game {}\nA : {}   B : {}\n1) 31: 8/5 6/5\n".format(number, *score.split(" ", 1))
        for number, score in enumerate(scores, start=3)
    )
    assert stakes(f"{tags}5 point match\n{''.join(games)}")[-1][0].is_live == is_live
