"""Likeness, against the manual's description of it."""

import random

import numpy as np
import pytest

from tavla.formats.record_games import games_of
from tavla.rules.position import Position, has_contact
from tavla.study.records import Part
from tavla.study.schemas.search import Query
from tavla.study.search.filters import RECORD
from tavla.study.search.ranking import Ranking

from support.matches import played_match


def plain_likeness(first, second):
    if has_contact(first) != has_contact(second):
        return 0
    pips = shape = 0
    for sides in ((first.mover, second.mover), (first.opponent, second.opponent)):
        checkers = [[n for n in range(26) for _ in range(side[n])] for side in sides]
        pips += sum(abs(one - other) for one, other in zip(*checkers, strict=True))
        shape += sum(abs(one - other) for one, other in zip(*map(shape_of, sides), strict=True))
    return 0.5 ** ((pips + shape) / 200 if has_contact(first) else pips / 40)


def shape_of(side):
    yield 40 * sum(side[point] > 1 for point in range(19, 25))
    yield [0, 24, 36, 44][min(side.bar, 3)]
    for point in range(1, 25):
        made = 18 if point >= 18 else 12 if 3 <= point <= 8 else 6
        yield made * [0, 2, 6, 7, 8][min(side[point], 4)] // 6


def most_alike(positions, target):
    """The index and the likeness of each hit, with a hundred positions to a match."""
    records = np.zeros(len(positions), RECORD)
    records["turn"] = range(len(positions))
    records["has_contact"] = list(map(has_contact, positions))
    records["board"] = [16 * np.array(p.opponent.counts) + p.mover.counts for p in positions]
    ranking = Ranking(Query(like=target.id), 99)
    for start in range(0, len(positions), 100):
        ranking.add([Part(start, records[start : start + 100].tobytes(), ())])
    return [(hit.turn, hit.likeness) for hit in ranking.result(0)[0]]


def test_the_fifty_most_alike_are_found_although_most_boards_are_given_up_early():
    games = [game for seed in range(4) for game in games_of(played_match(seed)).games]
    positions, sizes = [turn.position for game in games for turn in game.turns], set()
    for target in [Position.start(), *random.Random(1).sample(positions, 12)]:
        plain = [plain_likeness(target, one) for one in positions]
        found = most_alike(positions, target)
        expected = sorted((one for one in plain if one >= 0.5), reverse=True)[:50]
        assert [likeness for _, likeness in found] == pytest.approx(expected)
        assert [plain[number] for number, _ in found] == pytest.approx(expected)
        sizes.add((has_contact(target), len(found) == 50))
    assert {(True, True), (True, False), (False, False)} <= sizes


def test_a_holding_game_is_more_like_another_than_like_one_that_has_lost_its_anchor():
    other, rest = {13: 2, 8: 3, 7: 3, 6: 4, 4: 3}, {8: 3, 6: 4, 5: 2, 4: 2}
    holding, moved_on, split, race = (
        Position.from_points(back | rest, other)
        for back in ({20: 2, 13: 2}, {20: 2, 9: 2}, {23: 1, 20: 1, 13: 2}, {11: 2, 9: 2})
    )
    assert [number for number, _ in most_alike([race, split, moved_on], holding)] == [2, 1]
